"""How long things last (ruling durations)."""

from fracas.model.fight import Fight


def lasting(fight: Fight, rounds: int) -> int:
    """The upkeeps that a duration sees: this round's, and then its own in full (ruling durations)."""
    return rounds + 1 if fight.round else rounds
