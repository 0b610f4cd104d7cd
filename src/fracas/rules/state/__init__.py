"""Changing a figure's conditions and effects, and all that follows from a change."""
