"""An effect that stays with its bearer, and how one picks out attacks and occasions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from fracas.books.arguments import Words
from fracas.books.weapons import Harm, Weapon
from fracas.model.conditions import CANNOT_ACT, PINNED, SILENCED
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import Sheet
from fracas.rules.combat import ammunition
from fracas.rules.combat.attack import harm_of, wielded

if TYPE_CHECKING:
    from fracas.rules.effects.worth import Appraisal

MM = "MM"
PAR_LEVEL = 11  # The caster that a magic resistance is stated against.
CHANCE = Rule("chance", MM)
DISTRACTED = CANNOT_ACT | PINNED | SILENCED
WHEN = ("sunlight", "darkness", "outdoors", "indoors")


@dataclass(frozen=True, kw_only=True)
class Power(Effect):
    """A figure has it by nature or by its gear or, if it has an `id`, by a spell."""

    sustained: bool = False  # It needs its caster's concentration.

    hinders: ClassVar[float] = 0.15  # To default tactics, the share of a foe's worth that it takes away.

    def in_force(self, fight: Fight) -> bool:
        return not (self.sustained and fight.figures[self.by].conditions & DISTRACTED)

    @property
    def words(self) -> str:
        """What the log says when a spell bestows it. The blank {what} is for the names."""
        return ""

    def worth(self, view: Appraisal, friend: Figure) -> float:
        """To default tactics, in hit points, if bestowed on this friend."""
        return 0

    def troubles(self, foe: Figure) -> bool:
        """To default tactics, whether it `hinders` this foe at all."""
        return True

    @property
    def sort(self) -> str:
        """What tells it from another power that is used by the same name."""
        return ""

    @property
    def threatens(self) -> frozenset[str]:
        """The kinds of harm that its bearer can do with it from afar, for foes to guard against."""
        return frozenset()

    def backfires(self, view: Appraisal) -> bool:
        """Whether, laid on foes, it would hinder the caster's own side more."""
        return False

    def fits(self, sheet: Sheet) -> bool:
        """Whether it could ever come into play for this figure."""
        return True

    def is_stranded(self, sheet: Sheet) -> bool:
        """Whether it does not fit, and the referee should know."""
        return not self.fits(sheet)


def carries(weapon: Weapon, attacks: Words) -> bool:
    """`sword` is any sword, `weapon` anything but claws and teeth, and `=title` that one. With none named, all do."""
    for word in attacks:
        if f" {word} " in f" {weapon.name} " or word == ("natural" if weapon.natural else "weapon"):
            return True
        if word[0] == "=" and word[1:] in (weapon.title, weapon.shot):
            return True
        if word == f"magic {weapon.name}" and (weapon.plus > 0 or weapon.source):
            return True
    return not attacks


def attacks_of(sheet: Sheet) -> list[Weapon]:
    shot = (ammunition.loaded(bow, one) for bow in sheet.weapons for one in ammunition.quiver(sheet, bow))
    return [*sheet.weapons, *(weapon for routine in sheet.routines for weapon in routine), *shot]


def is_so(fight: Fight, when: str) -> bool:
    return when in ("", fight.scene.light, "outdoors" if fight.scene.outdoors else "indoors")


def can_hurt(attacker: Figure, weapon: Weapon, target: Figure) -> bool:
    """Whether a hit with this would do any harm. It rolls nothing and logs nothing."""
    for effect in target.effects:
        if effect.turns_blows:
            break
    else:
        return True
    if attacker.sheet.weapons_vary:
        weapon = wielded(attacker, target, weapon, weapon.damage is None)
    if weapon.damage is None and (shot := ammunition.to_nock(attacker, weapon, target)):
        weapon = ammunition.loaded(weapon, shot)
    harm = harm_of(attacker, weapon, missile=weapon.damage is None)
    for effect in target.effects:
        if effect.turns_blows and (effect.stops(harm) or effect.keeps_off(attacker, harm)):
            return False
    return True


def immune_to(figure: Figure, harm: Harm) -> bool:
    for effect in figure.effects:
        if effect.stops(harm):
            return True
    return False
