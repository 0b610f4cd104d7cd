"""The keys of an entry, and the sheets that they come to."""
