"""Which spell to cast, and at whom."""

from collections.abc import Sequence

from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure


def choose(fight: Fight, figure: Figure, foes: Sequence[Figure]) -> Declaration | None:
    return None
