"""The bestiary, as rows of its data file."""

from functools import cache

from fracas.books.names import Index
from fracas.books.tables import Row, items, rows

AGES = ("very young", "young", "sub-adult", "young adult", "adult", "old", "very old", "ancient")  # Of dragons.
ADULT = AGES.index("adult") + 1


@cache
def monsters() -> Index[Row]:
    return Index(((row["name"], *items(row["aliases"])), row) for row in rows("monsters"))


@cache
def listed_experience() -> dict[str, tuple[int, int]]:
    """The base value of each creature that has one listed, and its points for each hit point."""
    return {row["name"]: (int(row["base_xp"]), int(row["xp_per_hp"])) for row in rows("listed_xp")}
