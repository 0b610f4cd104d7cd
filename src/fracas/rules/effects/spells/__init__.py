"""Casting: what a spell takes, whom it falls on, and its going off."""
