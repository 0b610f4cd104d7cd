"""The lists of modifiers for pummelling, grappling and overbearing (DMG 72-73)."""

from functools import cache
from typing import NamedTuple

from fracas.books.tables import rows


class Term(NamedTuple):
    """A line of a list. It is worth `value` once, or for `each` unit, counting only those `over` a score if given."""

    value: int
    each: str
    over: int

    def of(self, units: int) -> int:
        return self.value * (max(0, units - self.over) if self.over else units)

    def when(self, applies: object) -> int:
        return self.value if applies else 0


@cache
def terms(mode: str, roll: str) -> dict[str, Term]:
    """By their wording, for the `chance` or the `result`."""
    listed = (row for row in rows("weaponless_modifiers") if (row["mode"], row["roll"]) == (mode, roll))
    return {row["term"]: Term(int(row["value"]), row["each"], int(row["over"] or 0)) for row in listed}
