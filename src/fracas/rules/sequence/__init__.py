"""The order of things: meeting, declaring, initiative, acting and upkeep."""
