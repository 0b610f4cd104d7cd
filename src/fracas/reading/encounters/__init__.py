"""Encounter files: their sides, rosters and scripts."""
