"""The whole state of a fight, and the queue of steps that it has still to take."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from fracas.model import conditions
from fracas.model.choices import Tactics
from fracas.model.dice import Dice
from fracas.model.effects import LASTING, Zone
from fracas.model.encounter import Scene
from fracas.model.events import Event, HandedOver, Log, Roster, Ruled, Status
from fracas.model.field import Field
from fracas.model.figure import Figure, FrozenFigure, freeze
from fracas.model.rule import Rule
from fracas.model.ruleset import Ruleset

T = TypeVar("T")

_NOBODY: frozenset[int] = frozenset()

Step = tuple[Callable[["Fight", Any], None], Any]


class Snapshot(NamedTuple):
    """All that changes in a fight, as one hashable value."""

    figures: tuple[FrozenFigure, ...]
    queue: tuple[Step, ...]
    round: int
    segment: int
    unsettled: tuple[int, ...] | None
    looking_back: int
    hits: tuple[int, ...]
    over: bool
    zones: tuple[Zone, ...] = ()


class Fight:
    __slots__ = (
        "aware",
        "dice",
        "dying",
        "fallen",
        "field",
        "figures",
        "hiding",
        "hits",
        "log",
        "looking_back",
        "lurking",
        "over",
        "queue",
        "round",
        "ruleset",
        "rulings",
        "scene",
        "segment",
        "sides",
        "standing",
        "stirring",
        "tactics",
        "unseen",
        "unsettled",
    )

    def __init__(
        self,
        sides: tuple[str, ...],
        figures: list[Figure],
        scene: Scene,
        ruleset: Ruleset,
        dice: Dice,
        tactics: Tactics,
        log: Log | None = None,
        aware: tuple[int, ...] = (),
    ) -> None:
        self.aware = aware  # Sides that know of the others.
        self.sides = sides
        self.scene = scene
        self.ruleset = ruleset
        self.rulings = ruleset.rulings
        self.dice = dice
        self.tactics = tactics
        self.log = log
        if log:
            log.cite, log.armour = ruleset.cite, ruleset.armour
        self.field = Field(self)
        self.restart(figures)

    def restart(self, figures: list[Figure]) -> None:
        self.figures = figures
        self.queue: list[Step] = []  # The next step is last.
        self.round = 0
        self.segment = 0  # Of the round or, in round 0, of surprise.
        # During a simultaneous group, the figures whose changes have yet to take effect; otherwise None.
        self.unsettled: tuple[int, ...] | None = None
        self.looking_back = 0  # Look-backs that are open. The fight cannot end during one.
        self.hits: tuple[int, ...] = ()  # Blows landed this round by each side, once any has; for morale.
        self.stirring = False  # Auras and gazes are at work, before anyone has declared. It is never so between steps.
        self.over = False
        self.field.zones = ()
        self.fallen: list[int] = []  # Who has dropped, for simulations to count. No rule reads it.
        self.count_standing()

    def count_standing(self) -> None:
        """List, by side, the figures that still count in the fight."""
        standing: list[list[Figure]] = [[] for _ in self.sides]
        self.dying: list[Figure] = []  # Some may since have been bound, or have died.
        self.hiding = False  # Whether anyone may be. It only saves looking.
        self.unseen = False  # Whether the referee has hidden anyone. It only saves looking.
        for figure in self.figures:
            if figure.sheet.hidden:
                self.unseen = True
            if not figure.settled & conditions.OUT:
                standing[figure.side].append(figure)
                if figure.conditions & conditions.HIDING:
                    self.hiding = True
            elif figure.settled & conditions.DYING:
                self.dying.append(figure)
        self.lurking = self._lurkers() if self.unseen else _NOBODY
        if self.lurking:
            standing = [[one for one in side if one.index not in self.lurking] for side in standing]
        self.standing = standing

    def _lurkers(self) -> frozenset[int]:
        """Those who are hidden and have orders to wait take no part, unless there would be no fight without them."""
        found = frozenset(one.index for one in self.figures if one.sheet.hidden and one.sheet.orders.manner == "wait")
        return found if len({one.own_side for one in self.figures if one.index not in found}) > 1 else _NOBODY

    @property
    def present(self) -> list[Figure]:
        """Everyone, standing or fallen, less those who are lurking."""
        return [one for one in self.figures if one.index not in self.lurking] if self.lurking else self.figures

    def about(self, figure: Figure, most: int) -> list[Figure]:
        """It, and so many on either hand in the list. Looking no further keeps a great battle cheap."""
        return self.figures[max(figure.index - most, 0) : figure.index + most + 1]

    def join(self, figure: Figure) -> None:
        """One more figure, whose index is the next."""
        self.figures.append(figure)
        self.standing[figure.side].append(figure)

    def then(self, step: Callable[["Fight", T], None], detail: T) -> None:
        """Take this step next. Of several, the one given last is taken first."""
        self.queue.append((step, detail))

    def step(self) -> None:
        step, detail = self.queue.pop()
        step(self, detail)

    @property
    def winner(self) -> int | None:
        found = None
        for side, figures in enumerate(self.standing):
            if figures:
                if found is not None:
                    return None
                found = side
        return found

    def snapshot(self) -> Snapshot:
        return Snapshot(
            tuple(map(freeze, self.figures)),
            tuple(self.queue),
            self.round,
            self.segment,
            self.unsettled,
            self.looking_back,
            self.hits,
            self.over,
            self.field.zones,
        )

    def restore(self, snapshot: Snapshot) -> None:
        figures, queue, self.round, self.segment, self.unsettled, self.looking_back, self.hits, self.over = snapshot[
            :-1
        ]
        self.field.zones = snapshot.zones
        self.figures = [Figure(*frozen) for frozen in figures]
        self.queue = list(queue)
        self.fallen = []
        self.count_standing()
        if self.log:
            self.log.round = self.round

    def tell(self, event: Event) -> None:
        if self.log:
            self.log.add(event)

    def note(
        self,
        rule: Rule,
        who: Figure | None = None,
        target: Figure | None = None,
        what: str = "",
        number: int = 0,
        secret: bool = False,
    ) -> None:
        """Log that a rule took effect."""
        if self.log:
            names = (who.name if who else "", target.name if target else "")
            self.log.add(Ruled(rule, *names, what, number, secret=secret))

    def hand_over(self, who: Figure, topic: str, detail: str = "") -> None:
        """Leave something to the referee."""
        if self.log:
            self.log.add(HandedOver(who.name, topic, detail, secret=True))

    def roster(self) -> Roster:
        lines = map(self.status, self.figures)
        if not self.log:
            return Roster(tuple(lines))
        # A line that has not changed is shared, so that a long fight's rosters take little room.
        known = self.log.statuses
        return Roster(tuple(known.setdefault(line, line) for line in lines))

    def status(self, figure: Figure) -> Status:
        sheet = figure.sheet
        effects = [(effect.name, effect.rounds) for effect in figure.effects if effect.name]
        return Status(
            sheet.name,
            self.sides[figure.side],
            sheet.player,
            figure.ac,
            figure.hp,
            figure.max_hp,
            figure.temporary,
            conditions.names(figure.conditions),
            tuple((name, None if rounds == LASTING else rounds) for name, rounds in effects),
            figure.weapon.title if figure.weapon else "",
            self.field.where(figure),
            figure.rank,
            figure.aloft,
            guest=figure.home is not None,
        )
