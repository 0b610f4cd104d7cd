"""Being driven off for a time, by turning or by fear (ruling panic)."""

from dataclasses import dataclass

from fracas.model.conditions import FLED, FRIGHTENED, PINNED
from fracas.model.declarations import Declaration
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay, lift
from fracas.rules.state.durations import lasting


@dataclass(frozen=True, kw_only=True)
class Panic(Effect):
    """It is out of the fight while it runs. If the fight outlasts that, it has to come back on foot."""

    conditions: int = FLED | FRIGHTENED


@dataclass(frozen=True, kw_only=True)
class Cowering(Effect):
    """It would run but is held fast, so it does nothing until it is free to go."""

    conditions: int = FRIGHTENED

    def compels(self, fight: Fight, me: Figure) -> Declaration:
        return IDLE

    def opening(self, fight: Fight, me: Figure) -> None:
        if not me.conditions & PINNED:
            lift(fight, me, self)
            rout(fight, me, self.rounds - 1, self.name, "ruling panic", self.level)


def rout(fight: Fight, figure: Figure, rounds: int, name: str, source: str, level: int = 0) -> None:
    if figure.conditions & PINNED:
        lay(fight, figure, Cowering(name=name, rounds=lasting(fight, rounds), level=level), source)
        return
    crowding.halt(fight, figure)
    figure.position += crowding.away(fight, figure) * figure.sheet.move * crowding.inch(fight) * rounds
    lay(fight, figure, Panic(name=name, rounds=lasting(fight, rounds), level=level), source)
