"""Exact odds, simulation, and their reports."""
