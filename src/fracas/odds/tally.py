"""Counts of how many fights came out each way. They are whole numbers, so any order of adding gives the same."""

from collections import Counter
from dataclasses import dataclass, field

from fracas.model.conditions import DYING, FLED, LOST, SUBDUED, SURRENDERED
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY

# The columns of a figure's counts.
PRESENT, DROPS, DIES, HP, HP_SQUARED = range(5)
# The columns of a side's counts, and the name that each kind of fight is replayed by.
WINS, SOMEONE_DROPS, SOMEONE_DIES, ROUTED, WIPED_OUT = range(5)
KINDS = ("win", "drop", "death", "rout", "wipe-out")

_RAN_OR_YIELDED = FLED | SURRENDERED | SUBDUED


@dataclass
class Tally:
    sides: list[list[int]]
    figures: dict[str, list[int]] = field(default_factory=dict)
    rounds: Counter[int] = field(default_factory=Counter)
    unfinished: int = 0
    first: dict[tuple[int, int], int] = field(default_factory=dict)  # The first fight of each (side, kind).

    @classmethod
    def empty(cls, sides: int) -> "Tally":
        return cls([[0] * len(KINDS) for _ in range(sides)])

    @property
    def fights(self) -> int:
        return self.rounds.total()

    def count(self, fight: Fight, number: int) -> None:
        """A dying figure is taken to be bound in time, unless its side has lost."""
        self.rounds[fight.round] += 1
        winner = fight.winner if fight.over else None
        self.unfinished += not fight.over
        fallen = set(fight.fallen)
        happened = {(winner, WINS)} if winner is not None else set()
        gave_way = set()
        for figure in fight.figures:
            side = figure.side if figure.home is None else figure.home
            if side == NOBODY:
                continue  # It was summoned.
            counts = self.figures.get(figure.sheet.name) or self.figures.setdefault(figure.sheet.name, [0] * 5)
            counts[PRESENT] += 1
            hp = figure.max_hp - figure.real - figure.temporary
            conditions = figure.conditions
            if conditions & LOST or (conditions & DYING and fight.over and side != winner):
                counts[DIES] += 1
                counts[DROPS] += 1
                happened.add((side, SOMEONE_DIES))
                happened.add((side, SOMEONE_DROPS))
                continue
            if hp > 0:
                counts[HP] += hp
                counts[HP_SQUARED] += hp * hp
            if figure.index in fallen or conditions & DYING:
                counts[DROPS] += 1
                happened.add((side, SOMEONE_DROPS))
            if conditions & _RAN_OR_YIELDED:
                gave_way.add(side)
        if fight.over:
            for side in range(len(self.sides)):
                if side != winner:
                    happened.add((side, ROUTED if side in gave_way else WIPED_OUT))
        for key in happened:
            self.sides[key[0]][key[1]] += 1
            if key not in self.first:
                self.first[key] = number

    def plus(self, other: "Tally") -> "Tally":
        """A new tally, so that Ctrl-C cannot leave one half added."""
        figures = self.figures | {
            name: _sum(self.figures.get(name, [0] * 5), row) for name, row in other.figures.items()
        }
        sides = [_sum(mine, theirs) for mine, theirs in zip(self.sides, other.sides, strict=True)]
        return Tally(
            sides, figures, self.rounds + other.rounds, self.unfinished + other.unfinished, other.first | self.first
        )


def _sum(mine: list[int], theirs: list[int]) -> list[int]:
    return [a + b for a, b in zip(mine, theirs, strict=True)]
