"""Reads what the referee types into steps."""
