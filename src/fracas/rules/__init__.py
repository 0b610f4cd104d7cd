"""A module for each rule of the book. Rules do no I/O and draw no random numbers: they ask the fight's dice."""
