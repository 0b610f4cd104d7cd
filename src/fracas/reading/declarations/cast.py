"""Who is in a fight, by the names that people call them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fracas.books.names import fold, singulars, suggestion
from fracas.model.sheet import Sheet
from fracas.reading.values import quoted

if TYPE_CHECKING:
    from fracas.model.fight import Fight


class Named(NamedTuple):
    """The figures that a name stands for, and whether it is the name of a side or a group."""

    figures: tuple[int, ...]
    several: bool = False


class Cast:
    """`sheets` has each figure's sheet and side, in the order of the figures."""

    def __init__(self, sides: Sequence[str], sheets: Sequence[tuple[Sheet, int]]) -> None:
        self.sides = sides
        self.sheets = sheets
        self._sides = {fold(name): side for side, name in enumerate(sides)}
        self._figures = {fold(sheet.name): figure for figure, (sheet, _) in enumerate(sheets)}
        members: dict[str, list[int]] = {name: [] for name in sides}
        groups: dict[str, list[int]] = {}
        for figure, (sheet, side) in enumerate(sheets):
            members[sides[side]].append(figure)
            if sheet.group:
                groups.setdefault(sheet.group, []).append(figure)
        self.bands = list(dict.fromkeys((*sides, *groups)))
        # A figure's own name comes before a side's, and a side's before a group's.
        self._named = {fold(name): Named(tuple(band), True) for name, band in (*groups.items(), *members.items())}
        self._named |= {name: Named((figure,)) for name, figure in self._figures.items()}
        # A mount also answers to its own name, if nobody else has that.
        mounts = [(fold(one.name.removeprefix(f"{one.rider}'s ")), n) for n, (one, _) in enumerate(sheets) if one.rider]
        uses = Counter(name for name, _ in mounts)
        self._named = {name: Named((figure,)) for name, figure in mounts if uses[name] == 1} | self._named

    @classmethod
    def of(cls, fight: Fight) -> Cast:
        return cls(fight.sides, [(figure.sheet, figure.side) for figure in fight.figures])

    def find(self, name: str) -> Named | None:
        for written in (name, name[4:]) if name.lower().startswith("the ") else (name,):
            for form in singulars(written):
                if form in self._named:
                    return self._named[form]
        return None

    def named(self, name: str) -> Named:
        found = self.find(name)
        if found is None:
            raise self._stranger(name, self.bands)
        return found

    def find_side(self, name: str) -> int | None:
        return self._sides.get(fold(name))

    def side(self, name: str) -> int:
        side = self.find_side(name)
        if side is None:
            hint = suggestion(name, self.sides) or f" The sides are {', '.join(self.sides)}."
            raise ValueError(f"{quoted(name)} is not a side.{hint}")
        return side

    def roller(self, name: str) -> str:
        """The proper name of a side or a figure that rolls dice."""
        if fold(name) in self._figures:
            return self.sheets[self._figures[fold(name)]][0].name
        if fold(name) in self._sides:
            return self.sides[self._sides[fold(name)]]
        raise self._stranger(name, self.sides)

    def _stranger(self, name: str, others: Sequence[str]) -> ValueError:
        hint = suggestion(name, (*others, *(sheet.name for sheet, _ in self.sheets)))
        return ValueError(f"Nobody here is called {quoted(name)}.{hint}")
