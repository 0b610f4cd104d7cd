"""Pasted text to entries."""
