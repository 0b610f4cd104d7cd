"""Events to words."""
