"""What every spell effect is built from: whom it is aimed at, the casting itself, and what it leaves behind."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

from fracas.books.amounts import Amount, amount
from fracas.books.matrices import Save
from fracas.books.spells import Spell
from fracas.books.tags import Tag
from fracas.books.weapons import Harm
from fracas.model.conditions import CANNOT_ACT, GONE, PINNED, SILENCED
from fracas.model.declarations import Declaration
from fracas.model.effects import LASTING, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.rules.combat.saves import saves
from fracas.rules.field.areas import roll_call
from fracas.rules.spells import measures
from fracas.rules.spells.measures import Area
from fracas.rules.state.changes import lay, lift
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import resisted
from fracas.rules.state.spoiling import spoil

DURATION = Roll("duration", "duration in rounds", "PHB")
AFFECTED = Roll("affected", "number affected", "PHB")
DISTRACTED = CANNOT_ACT | PINNED | SILENCED


class Aim(NamedTuple):
    """Whom a spell is cast on.

    A `friend` or `foe` is picked out, up to `most` of them. `friends` and `foes` are those of one side within
    the area, again up to `most`. An `area` takes whoever is there, and `around` is an area about the caster.
    """

    whom: Literal["self", "friend", "foe", "friends", "foes", "area", "around"]
    most: int = 1
    area: Area = Area(0, 0)
    burst: bool = False  # It fills its area, so that a caster in melee there is caught too.

    @property
    def hostile(self) -> bool:
        return self.whom in ("foe", "foes", "area")


def at_friend(spell: Spell, tag: Tag, level: int) -> Aim:
    if area := measures.area(spell, level):
        return Aim("friends", area.room, area)
    return Aim("self" if spell.range == "0" else "friend")


def at_foe(spell: Spell, tag: Tag, level: int) -> Aim:
    if area := measures.area(spell, level):
        return Aim("area", area.room, area)
    return Aim("foe")


class Working(NamedTuple):
    """One effect tag. `arguments` are the keys that it applies, where N stands for any number.

    `kinds` are the words that immunities and saves look for. `unfit` says why it cannot work on a creature.
    A spell's first tag gives its aim.
    """

    apply: Callable[["Cast", Tag, list[Figure]], None]
    aim: Callable[[Spell, Tag, int], Aim]
    arguments: str = ""
    kinds: str = ""
    unfit: Callable[[Tag, Figure], str] = lambda tag, figure: ""


@dataclass(frozen=True, kw_only=True)
class Enchantment(Effect):
    """What a spell leaves on a figure. Of several left by one spell, the first has the name and ends the rest."""

    spell: str = ""
    sustained: bool = False  # It needs its caster's concentration.

    def rule(self, words: str = "") -> Rule:
        return named(words or self.spell, source(self.spell))

    def in_force(self, fight: Fight) -> bool:
        return not (self.sustained and fight.figures[self.by].conditions & DISTRACTED)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        if self.name and not self.in_force(fight):
            end(fight, me, self)

    def ended(self, fight: Fight, me: Figure) -> None:
        for other in me.all_effects(Enchantment) if self.name else ():
            if not other.name and (other.spell, other.by) == (self.spell, self.by):
                lift(fight, me, other)


def source(spell: str) -> str:
    return f"PHB, {spell}"


def end(fight: Fight, figure: Figure, effect: Enchantment, why: str = "{what} ends for {who}") -> None:
    """End a spell before its time."""
    fight.note(effect.rule(why), figure, what=effect.spell)
    lift(fight, figure, effect, source(effect.spell))


@cache
def timespan(text: str) -> Amount:
    """The number in a tag's `2d4r` or `2d4s`."""
    return amount(text[:-1])


@dataclass(slots=True)
class Cast:
    """A spell at the moment that it goes off."""

    fight: Fight
    caster: Figure
    spell: Spell
    level: int
    declaration: Declaration
    harm: Harm
    enchanted: set[int] = field(default_factory=set)

    @property
    def source(self) -> str:
        return source(self.spell.name)

    @property
    def save(self) -> Save:
        return "wand" if self.declaration.source == "wand" else "spell"

    def rule(self, words: str = "") -> Rule:
        return named(words or self.spell.name, self.source)

    def note(self, words: str, who: Figure | None = None, number: int = 0, what: str = "") -> None:
        if self.fight.log:
            self.fight.note(self.rule(words), who, self.caster, what or self.spell.name, number)

    def note_all(self, words: str, figures: list[Figure], number: int = 0) -> None:
        """One line for them all, who fill the blank {what}."""
        if figures and self.fight.log:
            self.note(words, number=number, what=roll_call(figures))

    def roll(self, roll: Roll, dice: Amount, modifiers: Modifiers | None = None, target: Figure | None = None) -> int:
        return self.fight.dice.roll(roll, self.caster, dice, modifiers, target, self.spell.name)

    def rounds(self) -> int:
        """How long it lasts, or LASTING."""
        dice = measures.duration(self.spell, self.level)
        if dice is None:
            return LASTING
        return self.roll(DURATION, dice) if dice.dice else dice.bonus

    def reaches(self, victim: Figure) -> bool:
        """Whether it gets past immunity and magic resistance."""
        return not victim.conditions & GONE and not resisted(self.fight, victim, self.harm)

    def saved(self, victim: Figure, adjustment: int = 0, save: Save | None = None) -> bool:
        extra = {self.rule(): adjustment} if adjustment else None
        return saves(self.fight, victim, save or self.save, self.harm, self.caster, extra)

    def overcomes(self, victim: Figure, adjustment: int = 0) -> bool:
        """Whether it takes hold, for a spell that a save negates."""
        return self.reaches(victim) and not self.saved(victim, adjustment)

    def strikes(self, victim: Figure) -> bool:
        """Whether it takes hold, for a spell that allows no save."""
        if not self.reaches(victim):
            return False
        spoil(self.fight, victim)
        return True

    def bestow(self, figure: Figure, effect: Enchantment, rounds: int) -> None:
        """Lay the spell on a figure. It takes the place of an earlier casting by the same side."""
        first = figure.index not in self.enchanted
        if first:
            self.enchanted.add(figure.index)
            figure.effects = tuple(old for old in figure.effects if not self._renews(old, effect))
        stamped = replace(
            effect,
            spell=self.spell.name,
            name=self.spell.name if first else "",
            level=self.level if first else 0,
            by=self.caster.index,
            rounds=rounds if rounds == LASTING else lasting(self.fight, rounds),
            sustained=any(tag.name == "concentration" for tag in self.spell.effect),
        )
        lay(self.fight, figure, stamped, self.source)

    def bestow_all(self, figures: list[Figure], effect: Enchantment, words: str) -> None:
        """Lay it on them for its duration, and say what it does. `words` has the blank {what} for their names."""
        if not figures:
            return
        rounds = self.rounds()
        self.note_all(words if rounds == LASTING else words + ", for {number:round}", figures, rounds)
        for figure in figures:
            self.bestow(figure, effect, rounds)

    def _renews(self, old: Effect, new: Enchantment) -> bool:
        return (
            isinstance(old, Enchantment)
            and old.spell == self.spell.name
            and self.fight.figures[old.by].side == self.caster.side
            and not old.conditions & ~new.conditions
        )
