"""Dice that put every roll, with its reasons, in the log."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from fracas.books.amounts import Amount
from fracas.model.dice import NATURAL_ONE, Dice, Roller, SeededDice
from fracas.model.events import Log, Request, Rolled
from fracas.model.figure import Figure
from fracas.model.rule import Band, Modifiers, Roll, Table

T = TypeVar("T")


class RecordedDice(Dice):
    """Subclasses take the faces from a script or a person by overriding `faces`."""

    def __init__(self, generator: Random, log: Log) -> None:
        self.machine = SeededDice(generator)
        self.log = log

    def faces(self, request: Request) -> tuple[int, ...]:
        return tuple(self.machine_face(sides) for sides in request.dice)

    def machine_face(self, sides: int) -> int:
        return int(self.machine.random() * sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return self.machine.pick(options)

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
        need = base - sum(modifiers.values())
        ac = target.sheet.ac if target and roll.base == "matrix" else None
        armour = self.log.armour(who.sheet, ac) if self.log.armour and ac is not None else ""
        request = _request(
            roll, who, (roll.sides,), modifiers, target, using, base=base, need=need, ac=ac, armour=armour
        )
        (face,) = self.faces(request)
        success = face >= need and not (face == 1 and roll.one_fails)
        self.log.add(Rolled(request, (face,), success, secret=roll.secret))
        return face if success else 0

    def natural(
        self, roll: Roll, who: Figure, base: int, modifiers: Modifiers, target: Figure, using: str, face_matters: bool
    ) -> int:
        face = self.at_least(roll, who, base, modifiers, target, using, face_matters=True)
        rolled = self.log.events[-1]
        return face or (NATURAL_ONE if isinstance(rolled, Rolled) and rolled.faces == (1,) else 0)

    def at_most(
        self, roll: Roll, who: Roller, chance: Modifiers, target: Figure | None = None, using: str = ""
    ) -> bool:
        need = sum(chance.values())
        request = _request(roll, who, (roll.sides,), chance, target, using, need=need)
        (face,) = self.faces(request)
        self.log.add(Rolled(request, (face,), face <= need, secret=roll.secret))
        return face <= need

    def consult(self, table: Table[T], who: Figure, modifiers: Modifiers, target: Figure | None = None) -> Band[T]:
        request = _request(table.roll, who, (table.roll.sides,), modifiers, target, "")
        (face,) = self.faces(request)
        total = face + sum(modifiers.values())
        band = table.read(total)
        self.log.add(Rolled(request, (face,), total=total, row=band.name, secret=table.roll.secret))
        return band

    def margin(self, table: Table[T], who: Figure, chance: Modifiers) -> Band[T]:
        need = sum(chance.values())
        request = _request(table.roll, who, (table.roll.sides,), chance, None, "", need=need)
        (face,) = self.faces(request)
        band = table.read(face - need)
        self.log.add(Rolled(request, (face,), face <= need, row=band.name, secret=table.roll.secret))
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
        request = _request(roll, who, amount.dice, modifiers or {}, target, using, bonus=amount.bonus)
        faces = self.faces(request) if amount.dice else ()
        total = sum(faces) + amount.bonus + sum(request.modifiers.values())
        if faces or request.modifiers:
            self.log.add(Rolled(request, faces, total=total, secret=roll.secret))
        return total

    def each(
        self, roll: Roll, who: Roller, amount: Amount, modifiers: Modifiers, target: Figure | None, using: str
    ) -> tuple[int, tuple[int, ...]]:
        total = self.roll(roll, who, amount, modifiers, target, using)
        rolled = (
            next(event for event in reversed(self.log.events) if isinstance(event, Rolled)) if amount.dice else None
        )
        return total, rolled.faces if rolled else ()


def _request(
    roll: Roll,
    who: Roller,
    dice: tuple[int, ...],
    modifiers: Modifiers,
    target: Figure | None,
    using: str,
    **rest: Any,
) -> Request:
    name, index = (who, None) if isinstance(who, str) else (who.name, who.index)
    counted = {rule: value for rule, value in modifiers.items() if value}
    return Request(roll, name, dice, counted, target.name if target else None, using, roller=index, **rest)
