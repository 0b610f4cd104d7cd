"""Files and stat blocks to sheets."""
