"""The printed tables: data files and typed look-ups, loaded on first use."""
