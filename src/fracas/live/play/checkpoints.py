"""What the table has seen at a question: the last moment between acts, and all that has happened since."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fracas.live.play.round_log import RoundLog, Turns
from fracas.live.play.round_queue import Agenda
from fracas.model.declarations import Declaration
from fracas.model.effects import Zone
from fracas.model.fight import Step
from fracas.model.figure import IDLE, Figure, freeze
from fracas.reading.entries.writing import differences


class Position(NamedTuple):
    """The fight at rest. Its figures are never changed: play goes on with copies."""

    sides: tuple[str, ...]
    figures: tuple[Figure, ...]
    real_dice: frozenset[int]
    round: int = 0
    carried: tuple[tuple[int, Declaration], ...] = ()
    zones: tuple[Zone, ...] = ()
    met: bool = False  # Surprise and distance are behind it.
    ended: bool = False  # Its outcome has been told.
    cut_short: bool = False  # It ended before the round's upkeep.
    stopped: bool = False  # By the referee, whoever is standing.
    goes_on: bool = False  # By the referee, though only one side is left.
    asks_all: bool = False  # Even for rolls that cannot fail, as the release that saved this round did.
    rewarded: tuple[str, ...] = ()  # Foes for whom experience has been given.


class Checkpoint(NamedTuple):
    """A round between acts. Nothing before it is ever worked out again."""

    position: Position
    agenda: Agenda = Agenda()
    segment: int = 0
    hits: tuple[int, ...] = ()
    unsettled: tuple[int, ...] | None = None
    tending: bool = False  # The fight goes on only for the sake of the fallen.
    rolled: tuple[str, ...] = ()  # `who/what` for each roll and choice so far.
    salt: int = 0  # For the machine's picks among targets.
    beats: int = 0
    looks_back: tuple[tuple[int, int], ...] = ()  # Figures, each with the beat that it looks back to.
    turns: Turns = Turns()
    logged: tuple[int, ...] = (0, 0, 0)  # The lengths of the round's log.
    first_step: int = 0  # Earlier steps of the referee's are done with,
    first_decree: int = 0  # and earlier overrulings are in the position.
    handed: tuple[str, ...] = ()  # What the last act left to the referee, for which play stops.
    # The engine's own queue and open look-backs, which save making them again. They are never saved.
    queue: tuple[tuple[Step, ...], int] | None = None


class Result(NamedTuple):
    """A roll or a choice, by its question's label. With no `outcome`, the dice stand but are to be read afresh."""

    asked: str
    faces: tuple[int, ...] = ()
    outcome: int | str | None = None


class Seen(NamedTuple):
    """With no `figures`, what follows the checkpoint has not been shown, or has been overruled."""

    checkpoint: Checkpoint
    results: tuple[Result, ...] = ()
    picks: tuple[int, ...] = ()
    asked: str = ""
    title: str = ""
    figures: tuple[Figure, ...] = ()
    zones: tuple[Zone, ...] = ()
    segment: int = 0
    hits: tuple[int, ...] = ()
    log: RoundLog = RoundLog()

    def overruled(self) -> "Seen":
        """An overruling comes before the act in progress, which is then made again with the same dice."""
        return Seen(self.checkpoint, tuple(Result(one.asked, one.faces) if one.faces else one for one in self.results))


def alike(one: Figure, other: Figure) -> bool:
    """Sheets compare by identity, but one that an act has changed is made anew each time that the act is."""
    if one.sheet is not other.sheet and not differences(one.sheet, other.sheet):
        one = replace(one, sheet=other.sheet)
    return freeze(one) == freeze(other)


def kept(figures: Sequence[Figure], earlier: Sequence[Figure]) -> tuple[Figure, ...]:
    """Copies that nothing will change. Each that is as it was `earlier` is shared, to save room and writing."""
    found = []
    for place, figure in enumerate(figures):
        frozen, old = freeze(figure), earlier[place] if place < len(earlier) else None
        same = old and frozen == freeze(old) and (figure.declaration is IDLE) == (old.declaration is IDLE)
        found.append(old if old and same else Figure(*frozen))
    return tuple(found)
