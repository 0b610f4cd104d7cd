"""What the referee and the players are shown of a live fight."""
