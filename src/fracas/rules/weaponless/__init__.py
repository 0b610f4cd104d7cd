"""Pummelling, grappling and overbearing (DMG 72-73), and Unearthed Arcana's two replacements for them."""
