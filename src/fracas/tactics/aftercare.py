"""Tactics towards the beaten: bind a dying friend, spare a foe who yields, and burn one who would rise again."""

from collections.abc import Sequence

from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import DYING, GONE, UNCONSCIOUS
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules import targets
from fracas.rules.combat import flasks, morale
from fracas.rules.sequence import chores


def first_aid(fight: Fight, figure: Figure) -> Declaration | None:
    """Bind a dying friend, unless someone has already set out to."""
    for friend in fight.dying:
        unattended = friend.side == figure.side and friend.conditions & DYING and not friend.marks & marks.CLAIMED
        if unattended and chores.can_get_to(fight, figure, friend):
            return Declaration(d.BIND, (friend.index,))
    return None


def is_yielding(figure: Figure) -> bool:
    broken = figure.effect(morale.Broken)
    return broken is not None and broken.course[0].kind == d.SURRENDER


def spares(fight: Fight, figure: Figure, foes: Sequence[Figure]) -> bool:
    """A player character holds off while all those it is fighting, or else all it can see, are giving up."""
    if not figure.sheet.player:
        return False
    return all(map(is_yielding, [fight.figures[index] for index in figure.engaged] or foes))


def _banes(figure: Figure) -> frozenset[str]:
    """What would finish it, if it is down and its wounds are closing."""
    if not figure.conditions & UNCONSCIOUS or figure.conditions & GONE:
        return frozenset()
    return frozenset().union(*(effect.banes for effect in figure.effects))


def burning(fight: Fight, figure: Figure) -> Declaration | None:
    """One flask at a time is enough for each."""
    carried = [name for name in flasks.CONTENTS if flasks.flasks_left(figure, name)]
    for foe in fight.figures if carried else ():
        name = next((name for name in carried if flasks.CONTENTS[name].kinds & _banes(foe)), None)
        unclaimed = foe.side != figure.side and not foe.marks & marks.CLAIMED
        if name and unclaimed and targets.in_range(fight, figure, foe, flasks.RANGES):
            return Declaration(d.THROW, (foe.index,), name)
    return None


def is_needed(fight: Fight) -> bool:
    return any(figure.conditions & DYING or _banes(figure) for figure in fight.figures)
