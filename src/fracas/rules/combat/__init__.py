"""Blows, missiles, wounds, saves, morale and turning."""
