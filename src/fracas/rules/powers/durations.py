"""How long a power's work lasts."""

from functools import lru_cache

from fracas.model.effects import LASTING
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.powers.arguments import Time
from fracas.rules.powers.base import MM
from fracas.rules.state.durations import lasting

_UNITS = {"s": ("segments", 1), "r": ("rounds", 10), "t": ("turns", 100)}


@lru_cache(maxsize=256)
def _roll(unit: str, what: str) -> Roll:
    return Roll("duration", f"{unit} of {what}", MM, secret=True)


def in_rounds(count: int, unit: str) -> int:
    return -(-count * _UNITS[unit][1] // 10)


def rounds_of(fight: Fight, roller: Figure, time: Time, what: str) -> int:
    return in_rounds(fight.dice.roll(_roll(_UNITS[time.unit][0], what), roller, time.dice), time.unit)


def upkeeps_of(fight: Fight, roller: Figure, time: Time | None, what: str) -> int:
    """For an effect's `rounds`. With no time given, it lasts out the fight."""
    return lasting(fight, rounds_of(fight, roller, time, what)) if time else LASTING


def yet_to_run(rounds: int) -> str:
    if rounds == LASTING:
        return "it lasts until you rule that it ends"
    return f"it lasts {rounds} more round{'s' * (rounds > 1)}"
