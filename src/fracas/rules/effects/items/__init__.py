"""What only magic items do: to a blow, to their wearer, and when used."""
