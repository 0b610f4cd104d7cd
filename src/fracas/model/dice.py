"""Chance, as the rules ask for it: by outcome rather than by face wherever they can."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from fracas.books.amounts import Amount
from fracas.model.figure import Figure
from fracas.model.rule import Band, Modifiers, Roll, Table

T = TypeVar("T")

Roller = Figure | str  # A figure, or a side by name.
INITIATIVE = Roll("initiative", "initiative", "DMG 62", 6)
NATURAL_ONE = -1

Leads = frozenset[tuple[int, int]]  # Totals: which of several dice each is made from, and what is added to it.


class Dice(ABC):
    """`using` names the weapon, spell or danger that a roll concerns."""

    @abstractmethod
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
        """Test whether die + modifiers reaches `base`. 0 if not; else the face, if `face_matters`, or any other."""

    @abstractmethod
    def natural(
        self, roll: Roll, who: Figure, base: int, modifiers: Modifiers, target: Figure, using: str, face_matters: bool
    ) -> int:
        """As `at_least`, but the top face is given only when it fell, and a miss on a 1 is NATURAL_ONE."""

    @abstractmethod
    def at_most(
        self, roll: Roll, who: Roller, chance: Modifiers, target: Figure | None = None, using: str = ""
    ) -> bool:
        """Test whether the die is no more than the sum of `chance`."""

    @abstractmethod
    def consult(self, table: Table[T], who: Figure, modifiers: Modifiers, target: Figure | None = None) -> Band[T]:
        """The row that die + modifiers falls in."""

    @abstractmethod
    def margin(self, table: Table[T], who: Figure, chance: Modifiers) -> Band[T]:
        """As `at_most`, but gives the row for how far the die is over the chance."""

    @abstractmethod
    def roll(
        self,
        roll: Roll,
        who: Roller,
        amount: Amount,
        modifiers: Modifiers | None = None,
        target: Figure | None = None,
        using: str = "",
    ) -> int:
        """The total of some dice and modifiers."""

    @abstractmethod
    def pick(self, options: Sequence[T]) -> T:
        """One of these, evenly. It is never asked of a person or a script."""

    def each(
        self, roll: Roll, who: Roller, amount: Amount, modifiers: Modifiers, target: Figure | None, using: str
    ) -> tuple[int, tuple[int, ...]]:
        """As `roll`, but gives the faces too."""
        faces = tuple(self.roll(roll, who, Amount((sides,))) for sides in amount.dice)
        return sum(faces) + amount.bonus + sum(modifiers.values()), faces

    def towards_chance(self, roll: Roll, who: Figure, sides: int, modifiers: Modifiers, sign: int) -> int:
        """One die and its modifiers, whose only use is to be added to, or taken from, the next `at_most`."""
        return sign * self.roll(roll, who, Amount((sides,)), modifiers)

    def initiative(self, sides: Sequence[str], faces_matter: bool) -> list[int]:
        """A d6 for each side. Unless `faces_matter`, only their order will be read."""
        return [self.roll(INITIATIVE, side, Amount((6,))) for side in sides]

    def initiative_each(self, roll: Roll, rollers: Sequence[Roller]) -> list[int]:
        """One die for each of these."""
        die = Amount((roll.sides,))
        return [self.roll(roll, roller, die) for roller in rollers]

    def initiative_order(self, roll: Roll, rollers: Sequence[Roller], leads: Callable[[], Leads | None]) -> list[int]:
        """The same. Where `leads` gives any, nothing will be read but the order of those totals."""
        return self.initiative_each(roll, rollers)


class SeededDice(Dice):
    """Dice that keep no record. They draw exactly as recorded dice do, so any fight can be replayed."""

    def __init__(self, generator: Random) -> None:
        self.random = generator.random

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
        face = int(self.random() * roll.sides) + 1
        if modifiers:
            base -= sum(modifiers.values())
        return face if face >= base and not (face == 1 and roll.one_fails) else 0

    def natural(
        self, roll: Roll, who: Figure, base: int, modifiers: Modifiers, target: Figure, using: str, face_matters: bool
    ) -> int:
        face = int(self.random() * roll.sides) + 1
        return face if face + sum(modifiers.values()) >= base else NATURAL_ONE if face == 1 else 0

    def at_most(
        self, roll: Roll, who: Roller, chance: Modifiers, target: Figure | None = None, using: str = ""
    ) -> bool:
        return int(self.random() * roll.sides) < sum(chance.values())

    def consult(self, table: Table[T], who: Figure, modifiers: Modifiers, target: Figure | None = None) -> Band[T]:
        return table.read(int(self.random() * table.roll.sides) + 1 + sum(modifiers.values()))

    def margin(self, table: Table[T], who: Figure, chance: Modifiers) -> Band[T]:
        return table.read(int(self.random() * table.roll.sides) + 1 - sum(chance.values()))

    def roll(
        self,
        roll: Roll,
        who: Roller,
        amount: Amount,
        modifiers: Modifiers | None = None,
        target: Figure | None = None,
        using: str = "",
    ) -> int:
        dice, total = amount
        for sides in dice:
            total += int(self.random() * sides) + 1
        return total + sum(modifiers.values()) if modifiers else total

    def total(self, amount: Amount) -> int:
        """Dice that are no part of the fight, such as hit points."""
        return sum([int(self.random() * sides) + 1 for sides in amount.dice]) + amount.bonus

    def pick(self, options: Sequence[T]) -> T:
        count = len(options)
        return options[int(self.random() * count)] if count > 1 else options[0]

    def initiative(self, sides: Sequence[str], faces_matter: bool) -> list[int]:
        faces = []
        for _ in sides:
            faces.append(int(self.random() * 6) + 1)
        return faces
