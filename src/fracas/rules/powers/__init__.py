"""Monsters' powers."""

from fracas.books.tags import Tag
from fracas.books.weapons import Weapon
from fracas.model.effects import Effect
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet


def from_tag(tag: Tag) -> tuple[Effect, ...]:
    return ()


def effects_of(sheet: Sheet) -> tuple[Effect, ...]:
    return ()


def handed_over(sheet: Sheet) -> list[str]:
    return []


def can_hurt(attacker: Figure, weapon: Weapon, target: Figure) -> bool:
    """Whether a hit with this would do any harm. It rolls nothing and logs nothing."""
    return True
