"""One round's initiative dice, whoever rolled them: step 1 of the ordering algorithm."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from fracas.model.conditions import SLOWED
from fracas.model.declarations import VOLLEYS
from fracas.model.figure import Figure
from fracas.model.places import MIDDLE, ORDINARY, Place, Placed, Slot
from fracas.rules.combat import slots


class RolledDie(NamedTuple):
    """One die: the name of whoever rolled it, the side that it serves, and its face. The higher is the better."""

    name: str
    side: int
    face: int


class InitiativeDice:
    """`roller` gives the key in `rolled` of the die that a figure goes by. All who act must have one."""

    def __init__(self, rolled: dict[int, RolledDie], roller: Callable[[Figure], int]) -> None:
        self.rolled, self.roller = rolled, roller
        faces = [one.face for one in rolled.values()]
        self.highest = max(faces, default=0)
        self._unshared = faces.count(self.highest) == 1
        self._best_hostile = {
            side: max((one.face for one in rolled.values() if one.side != side), default=0)
            for side in {one.side for one in rolled.values()}
        }
        self.usual = {key: self._by_die(one.side, one.face) for key, one in rolled.items()}

    def face(self, figure: Figure) -> int:
        """As it was rolled; 0 for one who had no die."""
        one = self.rolled.get(self.roller(figure))
        return one.face if one else 0

    def die(self, figure: Figure) -> int:
        """With its DEX if it shoots or throws; 0 if slowed."""
        if figure.conditions & SLOWED:
            return 0
        sheet = figure.sheet
        nimble = sheet.reaction and figure.declaration.kind in VOLLEYS and (sheet.reaction < 0 or sheet.lightly_loaded)
        return self.face(figure) + sheet.reaction if nimble else self.face(figure)

    def ordinary(self, figure: Figure, die: int) -> Placed:
        """An act with nothing special about it: segment 0 for the winners, and the highest die for the rest."""
        key = self.roller(figure)
        return (
            self.usual[key] if key in self.rolled and die == self.rolled[key].face else self._by_die(figure.side, die)
        )

    def _by_die(self, side: int, die: int) -> Placed:
        return _by_die(die, self._best_hostile[side], self.highest, self._unshared)


@lru_cache(maxsize=4096)
def _by_die(die: int, against: int, highest: int, unshared: bool) -> Placed:
    segment = 0 if die > against or (die == highest and unshared) else highest
    why = slots.WON if die > against else slots.LOST if die < against else slots.TIED
    return Place(MIDDLE, segment, ORDINARY, minus_die=-die), Slot(segment, why, die, against)
