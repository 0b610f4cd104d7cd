"""A combat referee for AD&D 1st edition."""
