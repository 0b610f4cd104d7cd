"""A monster's hit dice, and the bands that the tables sort them into."""

import re
from typing import NamedTuple

from fracas.books.amounts import DASHES, Amount, amount

MOST_HIT_DICE = 100
_FRACTIONS = {"1/2": 4, "½": 4, "0.5": 4, ".5": 4, "1/4": 2, "¼": 2, "0.25": 2, "1/8": 1}


class HitDice(NamedTuple):
    """`4+1` is (4, 1). Less than a whole die is (0, 0), with the hit points that it gives."""

    dice: int
    plus: int = 0
    part: Amount | None = None

    @property
    def under_one(self) -> bool:
        return self.dice < 1 or (self.dice == 1 and self.plus < 0)

    @property
    def hit_points(self) -> Amount:
        return self.part or Amount((8,) * self.dice, self.plus)

    @property
    def attack_column(self) -> int:
        """Its column on the monsters' matrix (DMG 75). A plus above +3 counts as another die."""
        dice = self.dice + (self.plus > 3)
        if dice > 1:
            return min(dice // 2 + 4, 12)
        if dice < 1 or self.plus < -1:
            return 1
        return 3 + (self.plus > 0) - (self.plus < 0)

    @property
    def strikes_as(self) -> int:
        """The plus of the magic weapon that its blows count as (DMG 75)."""
        return sum(self[:2] >= least for least in ((4, 1), (6, 2), (8, 3), (10, 4)))

    @property
    def save_level(self) -> int:
        """The fighter level it saves at (DMG 79): a level more for each four points of plus."""
        return 0 if self.under_one else self.dice + (max(self.plus, 0) + 3) // 4

    def __str__(self) -> str:
        if self.part is None:
            return f"{self.dice}{self.plus:+d}" if self.plus else str(self.dice)
        return f"{self.part.least}-{self.part.most} hp"


def hit_dice(text: str) -> HitDice:
    """Read `4+1`, `1-1`, `1/2` or `1-6 hp`, or raise ValueError."""
    compact = "".join(text[:60].lower().translate(DASHES).split())
    if compact in _FRACTIONS:
        return HitDice(0, 0, Amount((_FRACTIONS[compact],)))
    if points := re.fullmatch(r"(.+?)(?:hp|hitpoints?)", compact):
        return HitDice(0, 0, amount(points[1]))
    whole = re.fullmatch(r"(\d{1,4})(?:d8)?([+-]\d{1,3})?", compact, re.ASCII)
    if whole is None or not 1 <= int(whole[1]) <= MOST_HIT_DICE:
        raise ValueError(
            f"'{text[:40]}' is not hit dice. Write it like 4+1, 1-1, 1/2 or 1-6 hp, up to {MOST_HIT_DICE}."
        )
    return HitDice(int(whole[1]), int(whole[2] or 0))
