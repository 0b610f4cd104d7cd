"""A spell, a hit, a breath or a gaze, at the moment that it takes effect."""

from dataclasses import dataclass, field
from functools import lru_cache

from fracas.books.amounts import Amount
from fracas.books.arguments import Time
from fracas.books.matrices import Save
from fracas.books.weapons import Harm
from fracas.model.conditions import GONE
from fracas.model.effects import LASTING, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.rules.combat.saves import saves
from fracas.rules.field.areas import roll_call
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import resisted
from fracas.rules.state.spoiling import spoil

_UNITS = {"s": "segments", "r": "rounds", "t": "turns"}


@lru_cache(maxsize=1024)
def roll_named(name: str, label: str, source: str, secret: bool = False, sides: int = 0) -> Roll:
    """A roll cites the book alone: `PHB`, of `PHB, sleep`."""
    return Roll(name, label, source.partition(",")[0], sides, secret=secret)


def roll_time(fight: Fight, roller: Figure, time: Time | None, what: str, source: str) -> int:
    """In rounds, rolled in secret. With no time given, it lasts out the fight."""
    if time is None:
        return LASTING
    roll = roll_named("duration", f"{_UNITS[time.unit]} of {what}", source, secret=True)
    return time.in_rounds(fight.dice.roll(roll, roller, time.dice))


@dataclass(slots=True)
class Delivery:
    """`harm` names it and says what it is made of. With a caster's level there, it is magic and can be dispelled."""

    fight: Fight
    by: Figure
    harm: Harm
    source: str
    lasts: Time | None = None
    from_a_wand: bool = False
    aimed_at: tuple[int, ...] = ()
    lingering: bool = False  # It comes from what was left on the ground, and is no blow of whoever left it.
    on_saves: Modifiers = field(default_factory=dict)  # What the occasion adds to each.
    bestowed: set[int] = field(default_factory=set)
    resistance: dict[int, bool] = field(default_factory=dict)  # Who has rolled against this spell, and if it held.
    rolled: dict[Time | None, int] = field(default_factory=dict)  # The durations that its parts share.

    @property
    def name(self) -> str:
        return self.harm.name

    @property
    def level(self) -> int:
        return self.harm.level

    def rule(self, words: str = "") -> Rule:
        return named(words or self.name, self.source)

    def note(self, words: str, who: Figure | None = None, number: int = 0, what: str = "") -> None:
        """The blank {target} is whoever brought it about."""
        if self.fight.log:
            self.fight.note(self.rule(words), who, self.by, what or self.name, number)

    def note_all(self, words: str, figures: list[Figure], number: int = 0) -> None:
        """One line for them all, who fill the blank {what}."""
        if figures and self.fight.log:
            self.note(words, number=number, what=roll_call(figures))

    def roll(
        self, name: str, label: str, dice: Amount, target: Figure | None = None, modifiers: Modifiers | None = None
    ) -> int:
        return self.fight.dice.roll(roll_named(name, label, self.source), self.by, dice, modifiers, target, self.name)

    def rounds(self, time: Time | None = None, what: str = "", target: Figure | None = None) -> int:
        """This time, or else the spell's own duration; or LASTING."""
        time = time or self.lasts
        if not self.level or time is None:
            return roll_time(self.fight, self.by, time, what or self.name, self.source)
        return time.in_rounds(self.roll("duration", f"duration in {_UNITS[time.unit]}", time.dice, target))

    def reaches(self, victim: Figure) -> bool:
        """Whether it gets past immunity and magic resistance."""
        if victim.conditions & GONE:
            return False
        for effect in victim.effects:
            if effect.shuts_out(self.fight, victim, self.by, self.harm):
                return False
        if not (self.level and victim.effects) or any(effect.stops(self.harm) for effect in victim.effects):
            return not resisted(self.fight, victim, self.harm)
        if victim.index not in self.resistance:
            self.resistance[victim.index] = resisted(self.fight, victim, self.harm)
        return not self.resistance[victim.index]

    def category(self, save: Save) -> Save:
        return "wand" if save == "spell" and self.from_a_wand else save

    def saved(self, victim: Figure, save: Save | None, adjustment: int = 0) -> bool:
        """What allows no save spoils a spell, as a failed one does."""
        if save is None:
            spoil(self.fight, victim)
            return False
        extra = {self.rule("" if self.level else f"this {self.name}"): adjustment} if adjustment else {}
        return saves(self.fight, victim, self.category(save), self.harm, self.by, extra | self.on_saves)

    def bestow(self, figure: Figure, effect: Effect, rounds: int) -> None:
        """Of several effects that one spell leaves on a figure, the first has the name and the caster's level."""
        first = figure.index not in self.bestowed or not self.level
        if first and self.level:
            self.bestowed.add(figure.index)
            figure.effects = tuple(old for old in figure.effects if not self._renews(old, effect))
        stamped = effect.but(
            name=(self.name if self.level else effect.name or self.name) if first else "",
            level=self.level if first else 0,
            by=self.by.index,
            rounds=lasting(self.fight, rounds),
            cause=self.name,
            source=self.source,
        )
        lay(self.fight, figure, stamped, self.source)
        stamped.laid(self.fight, figure)

    def bestow_all(self, figures: list[Figure], effect: Effect, words: str, time: Time | None = None) -> None:
        """For its duration. A spell also says what it does, in `words` with the blank {what} for their names."""
        if not figures:
            return
        rounds = (self.level and self.rolled.get(time)) or self.rounds(time, effect.name)
        self.rolled[time] = rounds
        if words and self.level:
            self.note_all(words if rounds == LASTING else words + ", for {number:round}", figures, rounds)
        for figure in figures:
            self.bestow(figure, effect, rounds)

    def _renews(self, old: Effect, new: Effect) -> bool:
        """A second casting by the same side takes the place of the first."""
        return (
            old.cause == self.name
            and not old.innate
            and self.fight.figures[old.by].side == self.by.side
            and not old.conditions & ~new.conditions
        )
