"""Dice that give every outcome in turn, so that the rules themselves yield exact odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Any, TypeVar

from fracas.books.amounts import Amount
from fracas.model.dice import NATURAL_ONE, Dice, Leads, Roller
from fracas.model.figure import Figure
from fracas.model.rule import Band, Modifiers, Roll, Table
from fracas.odds.chain import TooBig

T = TypeVar("T")

Outcomes = Sequence[tuple[Any, float]]

_MOST_HANDFULS = 20_000
_MOST_SUMS = 10_000_000  # Twice the work of totalling some dice, which no budget interrupts.

# Higher, lower and equal, with faces that stand for each.
_TWO_SIDES: Outcomes = (([6, 1], 15 / 36), ([1, 6], 15 / 36), ([3, 3], 6 / 36))


@lru_cache(maxsize=1024)
def totals(dice: tuple[int, ...]) -> Outcomes:
    """Each total of these dice, and its chance. A die with negative sides is subtracted."""
    if sum(map(abs, dice)) ** 2 > _MOST_SUMS:
        raise TooBig
    chances = {0: 1.0}
    for sides in dice:
        after: dict[int, float] = {}
        for total, chance in chances.items():
            for face in range(1, sides + 1) if sides > 0 else range(sides, 0):
                after[total + face] = after.get(total + face, 0) + chance / abs(sides)
        chances = after
    return tuple(chances.items())


@lru_cache(maxsize=64)
def _handfuls(sides: int, count: int) -> Outcomes:
    """Each set of faces that so many like dice can show, and its chance."""
    if comb(sides + count - 1, count) > _MOST_HANDFULS:
        raise TooBig
    sets = combinations_with_replacement(range(1, sides + 1), count)
    return tuple((one, factorial(count) / prod(map(factorial, Counter(one).values())) / sides**count) for one in sets)


@lru_cache(maxsize=1024)
def _test(chance: float) -> Outcomes:
    return tuple(outcome for outcome in ((True, chance), (False, 1 - chance)) if outcome[1] > 1e-14)


class BranchingDice(Dice):
    """Each run of the same rules follows one path through the outcomes, as an odometer counts."""

    def __init__(self) -> None:
        self.forks: list[Outcomes] = []
        self.taken: list[int] = []
        self.depth = 0
        self.chance = 1.0
        self.owed: tuple[int, ...] = ()

    def paths(self, run: Callable[[], T]) -> Iterator[tuple[T, float]]:
        """Call `run` once for each way that the dice can fall, and give its result with that way's chance."""
        self.forks, self.taken = [], []
        forks, taken = self.forks, self.taken
        while True:
            self.depth, self.chance, self.owed = 0, 1.0, ()
            result = run()
            yield result, self.chance
            while taken and taken[-1] == len(forks[-1]) - 1:
                forks.pop()
                taken.pop()
            if not taken:
                return
            taken[-1] += 1

    def fork(self, outcomes: Outcomes) -> Any:
        depth = self.depth
        if depth == len(self.taken):
            self.forks.append(outcomes)
            self.taken.append(0)
        value, chance = outcomes[self.taken[depth]]
        self.depth = depth + 1
        self.chance *= chance
        return value

    def at_least(
        self,
        roll: Roll,
        who: Figure,
        base: int,
        modifiers: Modifiers,
        target: Figure | None = None,
        using: str = "",
        face_matters: bool = False,
    ) -> int:
        lowest = min(max(base - sum(modifiers.values()), 1 + roll.one_fails), roll.sides + 1)
        if not face_matters:
            return roll.sides if self.fork(_test((roll.sides + 1 - lowest) / roll.sides)) else 0
        faces = [(face, 1 / roll.sides) for face in range(lowest, roll.sides + 1)]
        return int(self.fork([*faces, (0, (lowest - 1) / roll.sides)] if lowest > 1 else faces))

    def natural(
        self, roll: Roll, who: Figure, base: int, modifiers: Modifiers, target: Figure, using: str, face_matters: bool
    ) -> int:
        lowest = base - sum(modifiers.values())
        face = self.at_least(roll, who, base, modifiers, target, using, face_matters)
        if not face:
            return NATURAL_ONE if self.fork(_test(1 / (lowest - 1))) else 0
        return face if face_matters or self.fork(_test(1 / (roll.sides + 1 - lowest))) else lowest

    def at_most(
        self, roll: Roll, who: Roller, chance: Modifiers, target: Figure | None = None, using: str = ""
    ) -> bool:
        need = sum(chance.values())
        owed, self.owed = self.owed, ()
        faces = sum(min(max(need + more, 0), roll.sides) * odds for more, odds in totals(owed))
        return bool(self.fork(_test(faces / roll.sides)))

    def towards_chance(self, roll: Roll, who: Figure, sides: int, modifiers: Modifiers, sign: int) -> int:
        # The die is folded into the coming test, which saves a branch for each of its faces.
        self.owed += (sign * sides,)
        return sign * sum(modifiers.values())

    def consult(self, table: Table[T], who: Figure, modifiers: Modifiers, target: Figure | None = None) -> Band[T]:
        self.owed = ()
        band: Band[T] = self.fork(_bands(table, sum(modifiers.values())))
        return band

    def margin(self, table: Table[T], who: Figure, chance: Modifiers) -> Band[T]:
        band: Band[T] = self.fork(_bands(table, -sum(chance.values())))
        return band

    def roll(
        self,
        roll: Roll,
        who: Roller,
        amount: Amount,
        modifiers: Modifiers | None = None,
        target: Figure | None = None,
        using: str = "",
    ) -> int:
        return self.total(amount) + (sum(modifiers.values()) if modifiers else 0)

    def each(
        self, roll: Roll, who: Roller, amount: Amount, modifiers: Modifiers, target: Figure | None, using: str
    ) -> tuple[int, tuple[int, ...]]:
        faces: tuple[int, ...] = ()
        for sides, count in Counter(amount.dice).items():
            faces += self.fork(_handfuls(sides, count))
        return sum(faces) + amount.bonus + sum(modifiers.values()), faces

    def total(self, amount: Amount) -> int:
        return int(self.fork(totals(amount.dice))) + amount.bonus if amount.dice else amount.bonus

    def pick(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        return options[int(self.fork(totals((len(options),)))) - 1]

    def initiative(self, sides: Sequence[str], faces_matter: bool) -> list[int]:
        if faces_matter or len(sides) != 2:
            return super().initiative(sides, faces_matter)
        return list(self.fork(_TWO_SIDES))

    def initiative_order(self, roll: Roll, rollers: Sequence[Roller], leads: Callable[[], Leads | None]) -> list[int]:
        added = leads() if roll.sides ** len(rollers) <= _MOST_HANDFULS else None
        if added is None:
            return self.initiative_each(roll, rollers)
        return list(self.fork(_orders(roll.sides, len(rollers), added)))


@lru_cache(maxsize=256)
def _orders(sides: int, count: int, leads: Leads) -> Outcomes:
    """Faces that stand for each order in which these totals can come, and its chance."""
    alike: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for faces in product(range(1, sides + 1), repeat=count):
        sums = [faces[die] + added for die, added in leads]
        alike.setdefault(tuple(map(sorted(sums).index, sums)), []).append(faces)
    return tuple((throws[0], len(throws) / sides**count) for throws in alike.values())


@lru_cache(maxsize=1024)
def _bands(table: Table[Any], modifier: int) -> Outcomes:
    return table.chances(modifier)
