"""A sheet in the making: what an entry stated, the creature that it starts from, and what has been settled."""

from dataclasses import dataclass, field
from typing import Any

from fracas.reading.entries.bestiary import Creature
from fracas.reading.entries.fields import Stated
from fracas.reading.entries.kit import Kit
from fracas.reading.library import Library

_LISTS = ("weapon", "weapons", "off_hand", "armour", "items")


@dataclass
class Draft:
    stated: Stated
    creature: Creature | None
    library: Library
    sheet: dict[str, Any] = field(default_factory=dict)  # Arguments for Sheet.
    assumed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def kits(self) -> list[Kit]:
        """Every list of equipment, since a shield or a potion may turn up in any of them."""
        return [self.stated[key] for key in _LISTS if key in self.stated]

    @property
    def is_person(self) -> bool:
        """A character or a 0-level man, and not something known by its hit dice."""
        return self.sheet["hit_dice"] is None or bool(self.sheet["classes"])
