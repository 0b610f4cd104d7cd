"""The systems that a table can choose between, and the one place where they are chosen."""
