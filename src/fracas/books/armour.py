"""Suits of armour and shields (PHB 36, DMG 27)."""

from functools import cache
from typing import Literal, NamedTuple

from fracas.books.names import Index
from fracas.books.tables import items, rows


class Armour(NamedTuple):
    name: str
    ac: int
    move: int = 12

    @property
    def is_metal(self) -> bool:
        return self.ac < 8 and self.name != "studded leather"

    @property
    def group(self) -> Literal["none", "leather", "chain", "plate"]:
        """Its line in the weaponless lists (ruling armour-groups)."""
        return "none" if self.ac > 8 else "leather" if self.ac == 8 else "chain" if self.ac > 4 else "plate"


UNARMOURED = Armour("none", 10)


@cache
def suits() -> Index[Armour]:
    return Index(
        ((row["name"], *items(row["aliases"])), Armour(row["name"], int(row["ac"]), int(row["move_inches"])))
        for row in rows("armour")
        if row["kind"] == "armour"
    )


@cache
def shields() -> Index[str]:
    return Index(
        ((row["name"], *items(row["aliases"])), row["name"]) for row in rows("armour") if row["kind"] == "shield"
    )
