"""Saved fights and parties: their format, its migrations, and where they are kept."""
