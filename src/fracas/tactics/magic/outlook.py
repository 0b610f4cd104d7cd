"""The field as a caster sees it when choosing a spell."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from fracas.books.units import SEGMENTS
from fracas.model.conditions import CANNOT_ACT, GONE, INVISIBLE
from fracas.model.declarations import CAST
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure

_NEIGHBOURS = 12  # On either hand in the list. In a host, a caster looks after those about it.
_CHANCE_TO_HIT = 0.5


class Outlook(NamedTuple):
    fight: Fight
    me: Figure
    foes: list[Figure]  # Those who can be seen and can still act, nearest first.
    friends: list[Figure]  # With itself and the fallen.
    contact: float  # Segments until the sides could be in melee.
    danger: float  # The foes' hit points for each of its own side's.
    frail: bool

    @classmethod
    def of(cls, fight: Fight, me: Figure, in_view: Sequence[Figure]) -> "Outlook":
        foes = [
            foe
            for foe in in_view
            if not foe.conditions & CANNOT_ACT and (foe.engaged or not foe.conditions & INVISIBLE)
        ]
        foes.sort(key=lambda foe: fight.field.distance(foe, me))
        about = fight.figures[max(me.index - _NEIGHBOURS, 0) : me.index + _NEIGHBOURS + 1]
        friends = [friend for friend in about if friend.side == me.side and not friend.conditions & GONE]
        able = [friend for friend in friends if not friend.conditions & CANNOT_ACT]
        danger = sum(foe.hp for foe in foes) / max(sum(friend.hp for friend in able), 1)
        frail = all(name in ("magic-user", "illusionist") for name, _ in me.sheet.classes) and bool(me.sheet.classes)
        return cls(fight, me, foes, friends, _contact(fight, me, able, foes), danger, frail)

    def being_cast(self, name: str) -> list[Figure]:
        """The friends who have already declared this spell."""
        return [
            friend
            for friend in self.friends
            if friend is not self.me and friend.declaration.kind == CAST and friend.declaration.using == name
        ]


def _contact(fight: Fight, me: Figure, friends: list[Figure], foes: list[Figure]) -> float:
    if not foes:
        return inf
    foe = foes[0]
    front = min(friends, key=lambda friend: (fight.field.distance(friend, foe), friend is me), default=me)
    speed = fight.field.pace(foe, True) if fight.round else 0
    speed += 0 if front is me else fight.field.pace(front, True)
    gap = fight.field.distance(front, foe) - REACH
    return 0 if gap <= 0 else gap / speed if speed else SEGMENTS * SEGMENTS


def blow_worth(figure: Figure) -> float:
    """The damage that a round of its melee can be expected to do."""
    sheet = figure.sheet
    routine = sum(weapon.damage.mean for weapon in sheet.routines[figure.wielding] if weapon.damage)
    return routine * sheet.rates[figure.wielding] * _CHANCE_TO_HIT
