"""The rules of the ground: closing and flight, crowding, ranks, areas and zones."""
