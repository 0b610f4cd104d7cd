"""Losing hold of what is in hand."""

from fracas.model import marks
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import EMPTY_HANDED

DROPS = Rule("{who} drops the {what}", "ruling drop-items")


def lose_weapon(fight: Fight, figure: Figure) -> None:
    """It is struck from the hand: at once, or when a simultaneous group is done."""
    if fight.unsettled is not None:
        figure.marks |= marks.DISARMED
        fight.unsettled += (figure.index,)
    elif figure.weapon:
        figure.dropped, figure.wielding = figure.wielding, EMPTY_HANDED


def drop(fight: Fight, figure: Figure, rule: Rule = DROPS) -> None:
    """Let fall everything in hand."""
    held = [figure.weapon.title] if figure.weapon else []
    if figure.has_shield:
        held.append("shield")
        figure.shield_dropped = True
    if figure.weapon:
        figure.dropped, figure.wielding = figure.wielding, EMPTY_HANDED
    if held:
        fight.note(rule, figure, what=" and ".join(held))
