"""The numbers of the special classes: cavalier, barbarian, acrobat, bard, thief and assassin."""

from collections.abc import Sequence
from typing import Literal

from fracas.books.armour import Armour
from fracas.books.classes import character_class
from fracas.books.tables import rows
from fracas.books.weapons import Weapon

Skill = Literal["silent", "hide"]

# The level from which a cavalier has each weapon of choice, and what it may be (UA 14).
_CHOICES = (
    (1, ("light lance", "medium lance", "heavy lance")),
    (3, ("long sword", "broad sword", "scimitar")),
    (5, ("horseman's mace", "horseman's flail", "horseman's pick")),
)
_RACIAL_STEALTH = {"elf": (5, 10), "gnome": (5, 5), "half-elf": (0, 5), "halfling": (10, 15)}
_RACIAL_STEALTH |= {"drow": _RACIAL_STEALTH["elf"], "svirfneblin": _RACIAL_STEALTH["gnome"]}
_BARDS_CHARM = (15, 20, 22, 24, 30, 32, 34, 40, 42, 44, 50, 53, 56, 60, 63, 66, 70, 73, 76, 80, 84, 88, 95)
_HARDY_ABOVE = 14


def choice_bonus(weapon: Weapon, carried: Sequence[Weapon], level: int) -> int:
    """To hit with a weapon of choice: any lance, and the first listed of each other sort (ruling cavalier-choice)."""
    for first, names in _CHOICES:
        if weapon.name in names and level >= first:
            chosen = next((one.name for one in carried if one.name in names), "")
            return 1 + (level - first) // 6 if weapon.lance or weapon.name == chosen else 0
    return 0


def choice_rate(level: int) -> float:
    """With a weapon of choice, a cavalier strikes as often as one five levels higher (UA 15)."""
    return 3 if level >= 16 else character_class("cavalier").routines(level + 5)


def barbarian_defence(dexterity: int | None, armour: Armour | None) -> int:
    """Points of AC, in place of the usual ones for a DEX over 14 (UA 19)."""
    bulky = armour is not None and any(row["name"] == armour.name and row["bulk"] != "non" for row in rows("armour"))
    return max((dexterity or 0) - _HARDY_ABOVE, 0) * (1 if bulky else 2)


def barbarian_hardiness(constitution: int | None) -> int:
    """Hit points a die (UA 19)."""
    return 2 * max((constitution or 0) - _HARDY_ABOVE, 0)


def evasion(level: int, dexterity: int | None) -> tuple[int, int]:
    """An acrobat's percentage, and what his DEX adds (UA 24)."""
    by_level = 10 + 5 * (level - 6) if level <= 14 else min(50 + 2 * (level - 14), 60)
    return by_level, {16: 2, 17: 3, 18: 5}.get(min(dexterity or 0, 18), 0)


def bards_charm(level: int) -> int:
    return _BARDS_CHARM[min(max(level, 1), len(_BARDS_CHARM)) - 1]


def stealth(skill: Skill, level: int, race: str, dexterity: int | None) -> tuple[int, int, int]:
    """A thief's percentage, and what his race and his DEX add (PHB 28)."""
    table = rows("stealth")
    racial = _RACIAL_STEALTH.get(race, (0, 0))[skill == "hide"]
    return int(table[min(level, len(table)) - 1][skill]), racial, 5 * min(max((dexterity or 0) - 16, 0), 2)


def assassination(level: int, victim: int) -> int:
    """The percentage, by the assassin's level and his victim's (DMG 75)."""
    table = rows("assassination")
    chances = list(table[min(level, len(table)) - 1].values())[1:]
    return int(chances[min(victim // 2, len(chances) - 1)])
