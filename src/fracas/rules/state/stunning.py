"""Being stunned (rulings stun and short-stuns)."""

from dataclasses import dataclass

from fracas.books.units import SEGMENTS
from fracas.model.conditions import STUNNED
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting


@dataclass(frozen=True, kw_only=True)
class Stun(Effect):
    id = "stunned"
    conditions: int = STUNNED


def stun(fight: Fight, figure: Figure, rounds: int, source: str) -> None:
    """A new stun replaces a shorter one, and does not add to it (ruling stun)."""
    fresh = Stun(rounds=lasting(fight, rounds) or 1)
    old = figure.effect(Stun)
    if old is None:
        lay(fight, figure, fresh, source)
    elif old.rounds < fresh.rounds:
        figure.swap(old, fresh)


def stun_briefly(fight: Fight, figure: Figure, segments: int, source: str) -> None:
    """It costs the rest of this round, and the next only if it runs into it (ruling short-stuns)."""
    stun(fight, figure, int(min(fight.segment, SEGMENTS) + segments > SEGMENTS), source)
