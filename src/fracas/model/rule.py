"""The named things that every number in a fight is traced to."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Rule:
    """A modifier, a reason or a consequence, with its book page or ruling.

    The name of a reason or a consequence has blanks, such as `{who}`, that narration fills from the event.
    """

    __slots__ = ("name", "source")

    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.source = source

    def __repr__(self) -> str:
        return f"Rule({self.name!r}, {self.source!r})"


Modifiers = dict[Rule, int]


@lru_cache(maxsize=4096)
def named(name: str, source: str) -> Rule:
    """The rule for a modifier whose name comes from data, such as a spell's."""
    return Rule(name, source)


@dataclass(frozen=True, slots=True, eq=False)
class Roll:
    """A kind of roll. `name` is its id in JSON and `label` is what a referee calls it.

    `base` names the table that a d20 test starts from. A `secret` roll is never shown to players.
    """

    name: str
    label: str
    source: str
    sides: int = 0
    base: str = ""
    secret: bool = False
    one_fails: bool = False


class Band(NamedTuple, Generic[T]):
    """A row of a table: the highest total that it covers, its name, and what it does."""

    top: float
    name: str
    result: T


@dataclass(frozen=True, slots=True, eq=False)
class Table(Generic[T]):
    """A table read with one modified roll. The last band's top is infinite."""

    roll: Roll
    bands: tuple[Band[T], ...]

    def read(self, total: int) -> Band[T]:
        return next(band for band in self.bands if total <= band.top)

    def chances(self, modifier: int) -> list[tuple[Band[T], float]]:
        """Each row that the die plus this modifier can reach, and how likely it is."""
        sides = self.roll.sides
        found = []
        below = 0.0
        for band in self.bands:
            faces = min(max(band.top - modifier, 0), sides)
            if faces > below:
                found.append((band, (faces - below) / sides))
            below = faces
        return found
