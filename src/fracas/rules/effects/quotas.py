"""How many of those caught an outcome can take: by hit dice, by number or by hit points."""

from collections.abc import Iterator
from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.books.hit_dice import HitDice, hit_dice
from fracas.model.figure import Figure
from fracas.rules.effects.delivery import Delivery

Groups = Iterator[list[Figure]]
TOO_STRONG = "{who} has too many hit points for it"


def _size(figure: Figure) -> tuple[int, int]:
    """Its hit dice and their plus, or its level."""
    sheet = figure.sheet
    return (sheet.level, sheet.hit_dice.plus if sheet.hit_dice else 0)


@dataclass(frozen=True)
class Quota:
    """No limit at all."""

    def is_too_great(self, figure: Figure) -> bool:
        return False

    def groups(self, delivery: Delivery, victims: list[Figure], moot: int) -> Groups:
        """Those whom it tries to take, in the groups that are rolled for. None goes to waste on the `moot`."""
        yield victims

    def shares(self, foes: list[Figure]) -> Iterator[tuple[float, list[Figure]]]:
        """For tactics: those whom it might take, with the share of them that it can be expected to."""
        yield 1, foes


@dataclass(frozen=True)
class ByHitDice(Quota):
    """Each band has its own roll, and the weakest fall first (ruling sleep)."""

    bands: tuple[tuple[HitDice, Amount], ...]

    def is_too_great(self, figure: Figure) -> bool:
        return _size(figure) > self.bands[-1][0][:2]

    def _sorted(self, figures: list[Figure]) -> Iterator[tuple[HitDice, Amount, list[Figure]]]:
        left = sorted(figures, key=_size)
        for top, dice in self.bands:
            members = [figure for figure in left if _size(figure) <= top[:2]]
            left = left[len(members) :]
            if members:
                yield top, dice, members

    def groups(self, delivery: Delivery, victims: list[Figure], moot: int) -> Groups:
        fresh = [victim for victim in victims if not victim.conditions & moot]
        if not fresh:
            delivery.note("there is nobody there for it to take")
        for top, dice, members in self._sorted(fresh):
            delivery.note(f"it can take {{what}} of those with up to {top} hit dice", what=str(dice))
            yield members[: delivery.roll("affected", "number affected", dice)]

    def shares(self, foes: list[Figure]) -> Iterator[tuple[float, list[Figure]]]:
        return ((min(dice.mean / len(members), 1), members) for _, dice, members in self._sorted(foes))


@dataclass(frozen=True)
class Weakest(Quota):
    count: Amount

    def groups(self, delivery: Delivery, victims: list[Figure], moot: int) -> Groups:
        fresh = sorted((victim for victim in victims if not victim.conditions & moot), key=_size)
        yield fresh[: delivery.roll("affected", "number affected", self.count)]


@dataclass(frozen=True)
class HitDiceInAll(Quota):
    total: int

    def _within(self, victims: list[Figure]) -> list[Figure]:
        left, within = self.total, []
        for victim in victims:
            if (dice := max(victim.sheet.level, 1)) <= left:
                within.append(victim)
                left -= dice
        return within

    def groups(self, delivery: Delivery, victims: list[Figure], moot: int) -> Groups:
        within = self._within(victims)
        delivery.note_all("it has too few hit dice left for {what}", [one for one in victims if one not in within])
        yield within

    def shares(self, foes: list[Figure]) -> Iterator[tuple[float, list[Figure]]]:
        yield 1, self._within(foes)


@dataclass(frozen=True)
class ByHitPoints(Quota):
    """The `one` strong creature that it is aimed at, or else many weak ones up to a `total`."""

    one: int
    each: int
    total: int

    def groups(self, delivery: Delivery, victims: list[Figure], moot: int) -> Groups:
        if victims[0].hp > self.one:
            delivery.note(TOO_STRONG, victims[0])
        elif victims[0].hp > self.each:
            yield victims[:1]
        else:
            left = self.total
            for victim in victims:
                if victim.hp <= min(self.each, left):
                    left -= max(victim.hp, 0)
                    yield [victim]

    def shares(self, foes: list[Figure]) -> Iterator[tuple[float, list[Figure]]]:
        yield float(foes[0].hp <= self.one), foes[:1]


def quota(arguments: Arguments) -> Quota:
    if bands := arguments.bands("by_hd"):
        try:
            return ByHitDice(tuple((hit_dice(top), arguments.dice("by_hd", dice) or Amount()) for top, dice in bands))
        except ValueError as error:
            arguments.refuse(str(error))
    if count := arguments.dice("count"):
        return Weakest(count)
    if total := int(arguments.measure("total_hd")):
        return HitDiceInAll(total)
    if one := arguments.number("one_hp", 1, 1000, 0):
        return ByHitPoints(one, arguments.number("each_hp", 1, 1000, 0), arguments.number("total_hp", 1, 10000, 0))
    return Quota()
