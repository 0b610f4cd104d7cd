"""Sheets, figures, the fight, declarations, events, rulings and dice."""
