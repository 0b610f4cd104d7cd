"""Dice as the books write them: `2d4+1`, and the range `3-9`."""

import re
from functools import lru_cache
from typing import NamedTuple

MOST_DICE = 1000
MOST_SIDES = 1000
_LONGEST = 200
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_TERM = re.compile(r"([+-]?)(?:(\d{0,6})d(\d{1,6}|%)|(\d{1,6}))", re.ASCII)
_RANGE = re.compile(r"(\d{1,6})(?:-|to)(\d{1,6})([+-]\d{1,6})?", re.ASCII)
DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))


class Amount(NamedTuple):
    """Some dice, each given by its number of sides, and a number added to them."""

    dice: tuple[int, ...] = ()
    bonus: int = 0

    @property
    def least(self) -> int:
        return len(self.dice) + self.bonus

    @property
    def most(self) -> int:
        return sum(self.dice) + self.bonus

    @property
    def mean(self) -> float:
        return (len(self.dice) + sum(self.dice)) / 2 + self.bonus

    def plus(self, other: "Amount") -> "Amount":
        return Amount(self.dice + other.dice, self.bonus + other.bonus)

    def times(self, count: int) -> "Amount":
        return Amount(self.dice * count, self.bonus * count)

    def __str__(self) -> str:
        text = "+".join(f"{self.dice.count(sides)}d{sides}" for sides in dict.fromkeys(self.dice))
        if not text:
            return str(self.bonus)
        return f"{text}{self.bonus:+d}" if self.bonus else text


@lru_cache(maxsize=1024)
def amount(text: str) -> Amount:
    """Read dice text, or raise ValueError with the cause.

    >>> str(amount("2-8")), str(amount("d6 + 1"))
    ('2d4', '1d6+1')
    """
    unreadable = ValueError(f"'{text[:40]}' is not dice. Write it like 1d8, 2d4+1, 2-8 or 3.")
    if len(text) > _LONGEST or re.search(r"\d\s+\d", text):
        raise unreadable
    compact = "".join(text.lower().translate(DASHES).split())
    if span := _RANGE.fullmatch(compact):
        return from_range(int(span[1]), int(span[2])).plus(Amount((), int(span[3] or 0)))
    dice: list[int] = []
    bonus = place = 0
    while place < len(compact) or not place:
        term = _TERM.match(compact, place)
        if term is None or (place and not term[1]) or (term[3] and term[1] == "-"):
            raise unreadable
        place = term.end()
        if term[4]:
            bonus += int(term[1] + term[4])
        else:
            dice += _dice(int(term[2] or 1), 100 if term[3] == "%" else int(term[3]), len(dice))
    return Amount(tuple(dice), bonus)


def from_range(low: int, high: int) -> Amount:
    """The dice that give a printed range, preferring real dice with nothing added."""
    if high < low:
        raise ValueError(f"The range {low}-{high} runs backwards.")
    if high == low:
        return Amount((), low)
    even = low > 0 and high % low == 0
    if even and high // low in _REAL_DICE:
        return Amount(_dice(low, high // low))
    for count in range(1, min(max(low, 1), MOST_DICE) + 1):
        sides, left = divmod(high - low + count, count)
        if not left and (sides in _REAL_DICE or (count == 1 and sides < 4)):
            return Amount((sides,) * count, low - count)
    return Amount(_dice(low, high // low)) if even else Amount(_dice(1, high - low + 1), low - 1)


def _dice(count: int, sides: int, so_far: int = 0) -> tuple[int, ...]:
    if count + so_far > MOST_DICE:
        raise ValueError(f"That is more than {MOST_DICE:,} dice, the limit for one expression.")
    if count < 1 or not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"Dice come one or more at a time, with 1 to {MOST_SIDES:,} sides.")
    return (sides,) * count
