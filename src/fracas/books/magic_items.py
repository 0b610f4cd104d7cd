"""The magic items that have effects of their own, rather than a spell's."""

from functools import cache
from typing import NamedTuple

from fracas.books.tables import rows
from fracas.books.tags import Tag, tags


class MagicItem(NamedTuple):
    name: str
    kind: str
    source: str
    effect: tuple[Tag, ...]


@cache
def potions() -> dict[str, MagicItem]:
    found = (MagicItem(row["name"], row["kind"], row["source"], tags(row["effect"])) for row in rows("magic_items"))
    return {item.name: item for item in found if item.kind == "potion"}
