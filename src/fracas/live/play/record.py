"""What is kept of a live fight: how it was set up, where each round began, and what the referee did in it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.model.declarations import Declaration
from fracas.model.encounter import Scene
from fracas.model.figure import Figure
from fracas.model.rulings import Rulings
from fracas.model.sheet import Sheet
from fracas.narration.passages import Passage


class Refusal(Exception):
    """Why something that the referee asked for was not done. The fight is as it was."""


class Scripted(NamedTuple):
    round: int
    segment: int
    who: int
    declaration: Declaration


class Setup(NamedTuple):
    """`origin` is a digest of the encounter, by which an unfinished fight of it is found again."""

    title: str
    seed: int
    scene: Scene
    rulings: Rulings
    aware: tuple[int, ...] = ()
    script: tuple[Scripted, ...] = ()
    origin: str = ""


class Position(NamedTuple):
    """The fight between rounds. Its figures are never changed: play goes on with copies."""

    sides: tuple[str, ...]
    figures: tuple[Figure, ...]
    real_dice: frozenset[int]
    round: int = 0
    carried: tuple[tuple[int, Declaration], ...] = ()
    met: bool = False  # Surprise and distance are behind it.
    ended: bool = False  # Its outcome has been told.
    cut_short: bool = False  # It ended before the round's upkeep.
    stopped: bool = False  # By the referee, whoever is standing.
    goes_on: bool = False  # By the referee, though only one side is left.


class Step(NamedTuple):
    """One thing that the referee did, which one undo takes back.

    `at` counts the engine's steps in the round, and `asked` labels the question that was then on the screen.
    """

    kind: str
    at: int = 0
    asked: str = ""
    said: str = ""
    who: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    shown: tuple[int, ...] = ()  # The hit points on the screen, when they were overruled.
    word: str = ""
    number: int = 0
    rounds: int = 0
    why: str = ""
    declarations: tuple[Declaration, ...] = ()
    sheets: tuple[Sheet, ...] = ()


class Told(NamedTuple):
    """A line of the players' log."""

    text: str
    heading: bool = False


@dataclass(frozen=True, eq=False)
class Chapter:
    """A finished round. Its results are kept as they were told, and are never worked out again."""

    start: Position
    steps: tuple[Step, ...]
    passages: tuple[Passage, ...]
    told: tuple[Told, ...]
    facts: list[dict[str, Any]]


class Record(NamedTuple):
    """The whole fight. `start` and `steps` are those of the round in progress."""

    setup: Setup
    chapters: tuple[Chapter, ...]
    start: Position
    steps: tuple[Step, ...] = ()
