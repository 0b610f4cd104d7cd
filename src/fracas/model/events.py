"""What happened, as facts. Figures appear by name; narration supplies the words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fracas.model.declarations import Declaration
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.sheet import Sheet

AND_THE_REST = " and the rest"  # After the name of one who rolls initiative for its group.


class Request(NamedTuple):
    """A roll that the rules want, with all that a person should see before making it.

    On a d20 test the modifiers add to the die, so `need` is `base` less their sum. On a d100 test they add
    up to the chance, so `need` is their sum. Otherwise they, and `bonus`, add to the total.
    """

    roll: Roll
    who: str
    dice: tuple[int, ...]
    modifiers: Modifiers
    target: str | None = None
    using: str = ""
    bonus: int = 0
    base: int | None = None
    need: int | None = None
    ac: int | None = None  # The row that an attack's `base` was read from.
    armour: str = ""  # That row in the table's own terms, if it shows armour class another way.
    roller: int | None = None  # The index of the figure, or None when a side rolls.

    @property
    def rolls_under(self) -> bool:
        return self.need is not None and self.base is None


class Status(NamedTuple):
    """A figure's line in the roster. `effects` gives each name with its rounds left, if it has an end."""

    name: str
    side: str
    player: bool
    ac: int
    hp: int
    max_hp: int
    temporary: int
    conditions: tuple[str, ...]
    effects: tuple[tuple[str, int | None], ...]
    weapon: str
    position: int
    rank: int
    aloft: int = 0
    guest: bool = False  # It was summoned or charmed onto its side.


@dataclass(slots=True)
class Event:
    """`beat` is 0 outside an act. A `secret` event is for the referee's eyes only."""

    round: int = field(default=0, kw_only=True)
    beat: int = field(default=0, kw_only=True)
    secret: bool = field(default=False, kw_only=True)


@dataclass(slots=True)
class Phase(Event):
    """A part of the fight begins. `number` is that of the round or the surprise segment."""

    name: Literal["meeting", "segment", "round", "upkeep", "aftermath"]
    number: int = 0


@dataclass(slots=True)
class Roster(Event):
    """Everyone as they stand, before the fight and after each round."""

    figures: tuple[Status, ...]


@dataclass(slots=True)
class Rolled(Event):
    """`total` is the dice and all that adds to them; a test has `success` instead, and a table its `row`."""

    request: Request
    faces: tuple[int, ...]
    success: bool | None = None
    total: int | None = None
    row: str = ""


@dataclass(slots=True)
class Surprised(Event):
    who: str
    segments: int


@dataclass(slots=True)
class Initiative(Event):
    dice: tuple[tuple[str, int], ...]


class Planned(NamedTuple):
    """An act's place in the round. `why` has the blanks {die}, {against}, {segment}, {factor} and {target}."""

    who: str
    declaration: Declaration
    targets: tuple[str, ...]
    using: str
    why: Rule
    segment: int = 0
    die: int = 0
    against: int = 0
    role: str = ""
    routine: int = 1
    routines: int = 1
    factor: int = 0


@dataclass(slots=True)
class Ordered(Event):
    """The round's acts, in the order that they will come."""

    acts: tuple[Planned, ...]


@dataclass(slots=True)
class Acted(Event):
    """An act begins. The events that follow, up to the next act or phase, belong to it.

    An act that `looks_back` to a beat is made whatever has been done to the figure since that beat.
    """

    act: Planned
    simultaneous: bool = False
    looks_back: int | None = None


@dataclass(slots=True)
class Resumed(Acted):
    """An act goes on, after others have come between its rolls."""


@dataclass(slots=True)
class Lapsed(Event):
    """An act's turn came, and it could not be made. `why` has the blank {what}."""

    who: str
    why: Rule
    what: str = ""


@dataclass(slots=True)
class Refused(Event):
    """A declaration was impossible, and the figure follows its tactics instead."""

    who: str
    declaration: Declaration
    targets: tuple[str, ...]
    reason: str


@dataclass(slots=True)
class Wounded(Event):
    who: str
    by: str | None
    cause: str
    real: int
    temporary: int
    hp: int
    max_hp: int


@dataclass(slots=True)
class Healed(Event):
    who: str
    cause: str
    points: int
    hp: int
    max_hp: int


@dataclass(slots=True)
class Changed(Event):
    """A figure's conditions have changed."""

    who: str
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    source: str


@dataclass(slots=True)
class SpellEnded(Event):
    who: str
    spell: str
    spoiled: bool
    source: str = field(default="DMG 65", kw_only=True)


@dataclass(slots=True)
class Ruled(Event):
    """A rule took effect. Its name has the blanks {who}, {target}, {what} and {number}."""

    rule: Rule
    who: str = ""
    target: str = ""
    what: str = ""
    number: int = 0


@dataclass(slots=True)
class HandedOver(Event):
    """Something that fracas does not automate, for the referee to settle."""

    who: str
    topic: str
    detail: str = ""


@dataclass(slots=True)
class Ended(Event):
    """`finished` is false when the fight was cut off undecided."""

    winner: str | None
    rounds: int
    finished: bool


@dataclass(slots=True)
class Experience(Event):
    """What each beaten foe is worth, and each survivor's share."""

    values: tuple[tuple[str, int], ...]
    shares: tuple[tuple[str, int], ...]
    source: str = field(default="DMG 85", kw_only=True)


class Log:
    """The events so far, and the round and beat that new ones are stamped with."""

    def __init__(self, beats: int = 0) -> None:
        self.events: list[Event] = []
        self.round = 0
        self.beats = beats
        self.in_act = False
        self.looks_back: dict[int, int] = {}  # The beat at which each figure last began to look back.
        self.statuses: dict[Status, Status] = {}
        self.armour: Callable[[Sheet, int], str] | None = None  # An attacker's row, in the table's own terms.
        self.cite: Callable[[Event], None] | None = None  # Puts in the source of a rule that is not the DMG's.

    def add(self, event: Event) -> None:
        event.round = self.round
        event.beat = self.beats if self.in_act else 0
        if self.cite:
            self.cite(event)
        self.events.append(event)
