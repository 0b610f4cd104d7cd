"""What can befall a figure, however it is delivered."""
