"""A fight played one question at a time: its record, its replay and undo."""
