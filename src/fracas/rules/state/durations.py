"""How long things last (ruling durations)."""

from fracas.model.effects import LASTING
from fracas.model.fight import Fight


def lasting(fight: Fight, rounds: int) -> int:
    """The upkeeps that a duration sees: this round's, and then its own in full."""
    return rounds + 1 if fight.round and rounds != LASTING else rounds


def yet_to_run(rounds: int) -> str:
    if rounds == LASTING:
        return "it lasts until you rule that it ends"
    return f"it lasts {rounds} more round{'s' * (rounds > 1)}"
