"""A live fight: questions, answers, undo and saving. Both `fracas play` and `fracas serve` stand on this."""
