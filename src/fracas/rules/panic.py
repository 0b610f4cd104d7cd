"""Being driven off for a time, by turning or by fear (ruling panic)."""

from dataclasses import dataclass

from fracas.model.conditions import FLED, FRIGHTENED
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules import position
from fracas.rules.state import lasting, lay


@dataclass(frozen=True, kw_only=True)
class Panic(Effect):
    """It is out of the fight while it runs. If the fight outlasts that, it has to come back on foot."""

    conditions: int = FLED | FRIGHTENED


def rout(fight: Fight, figure: Figure, rounds: int, name: str, source: str, level: int = 0) -> None:
    position.halt(fight, figure)
    figure.position += position.away(fight, figure) * figure.sheet.move * position.inch(fight) * rounds
    lay(fight, figure, Panic(name=name, rounds=lasting(fight, rounds), level=level), source)
