"""What stays with its bearer: by nature, while worn, or for as long as a spell lasts."""
