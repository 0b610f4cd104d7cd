"""What all powers share, and how a tag picks out attacks, creatures and occasions."""

from functools import lru_cache

from fracas.books.weapons import Harm, Weapon
from fracas.model.conditions import GONE, SENSELESS
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import Sheet

Words = tuple[str, ...]

MM = "MM"
CHANCE = Rule("chance", MM)
WHEN = ("sunlight", "darkness", "outdoors", "indoors")
_KIN = {"ogre mage": "ogre", "half-orc": "orc"}


class Power(Effect):
    """An effect that a figure has by nature."""

    def fits(self, sheet: Sheet) -> bool:
        """Whether it could ever come into play for this figure."""
        return True

    def is_stranded(self, sheet: Sheet) -> bool:
        """Whether it does not fit, and the referee should know."""
        return not self.fits(sheet)

    def stops(self, harm: Harm) -> bool:
        """Whether this harm is sure to do nothing to the bearer."""
        return False


@lru_cache(maxsize=4096)
def _names(sheet: Sheet) -> frozenset[str]:
    own = sheet.monster or (sheet.group or sheet.name).lower()
    last_word = sheet.monster.rpartition(" ")[2]  # A dire wolf is a wolf, but a giant rat is no giant.
    names = {own, last_word, sheet.kind, sheet.race, "evil" if sheet.evil else ""}
    return frozenset(names | {_KIN.get(name, "") for name in names} | {name for name, _ in sheet.classes})


def is_one_of(sheet: Sheet, creatures: Words) -> bool:
    """By bestiary entry, group, race, class or, for a creature with no entry, name."""
    return not _names(sheet).isdisjoint(creatures)


def carries(weapon: Weapon, attacks: Words) -> bool:
    """`sword` is any sword, and `weapon` anything but claws and teeth. With no attacks named, all carry it."""
    for word in attacks:
        if f" {word} " in f" {weapon.name} " or word == ("natural" if weapon.natural else "weapon"):
            return True
    return not attacks


def attacks_of(sheet: Sheet) -> list[Weapon]:
    return [*sheet.weapons, *(weapon for routine in sheet.routines for weapon in routine)]


def is_so(fight: Fight, when: str) -> bool:
    return when in ("", fight.scene.light, "outdoors" if fight.scene.outdoors else "indoors")


def still_up(figure: Figure) -> bool:
    """Nobody goes on mauling a foe who has just dropped (ruling lethal-overflow)."""
    return not figure.conditions & (GONE | SENSELESS)
