"""Declarations in words."""
