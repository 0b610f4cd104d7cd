"""Closing and charging where a move is made all at once, in the mover's turn (rulings osric-charge and osric-set)."""

from typing import NamedTuple

from fracas.books.units import SEGMENTS
from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, OUT
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.places import Act, Slot
from fracas.model.rule import Rule
from fracas.rules import targets
from fracas.rules.combat import routines
from fracas.rules.combat.slots import lapse
from fracas.rules.field import movement
from fracas.rules.sequence.acts import CANNOT_MOVE, take

SET_FIRST = Rule("a set weapon strikes first", "ruling osric-set")
LONGER_FIRST = Rule("a longer weapon meets a charge first", "ruling osric-charge")
WAS_READY = Rule("stood ready, with nobody in reach until now", "ruling osric-charge")

_ANSWERS = (d.SET, d.STRIKE, d.SUBDUE, d.CLOSE, d.CHARGE)


class _Onset(NamedTuple):
    """A charge that has reached its goal. It is part of the charger's act, and no act of its own."""

    charger: int
    goal: int
    slot: Slot


def approach(fight: Fight, figure: Figure, slot: Slot) -> None:
    if not movement.free_to_move(figure):
        lapse(fight, figure, CANNOT_MOVE)
        return
    if figure.target == NOBODY or (fight.figures[figure.target].settled & OUT and not figure.marks & marks.FINISHING):
        figure.declaration = figure.declaration._replace(targets=())
        targets.pair(fight, [figure])
    if figure.target == NOBODY:
        take(fight, Act(figure.index, slot))
        return
    goal, charging = fight.figures[figure.target], figure.declaration.kind == d.CHARGE
    if movement.stops_short(fight, figure, goal) is not None:
        take(fight, Act(figure.index, slot._replace(role="move")))
        return
    start = fight.field.where(figure)
    movement.set_out(fight, figure, goal)
    fight.field.place(figure, start)  # None of the move is spread over the segments.
    if fight.log:
        fight.log.in_act = False  # Whatever it runs into on the way is no part of the last act.
    before = figure.conditions
    fight.field.go_to(figure, goal)
    if figure.conditions & ~before & CANNOT_ACT:
        figure.marks &= ~marks.CHARGING
        return
    arrived = fight.field.in_reach(figure, goal)
    if not (arrived and charging):
        take(fight, Act(figure.index, slot._replace(role="arrival" if arrived else "move")))
        figure.marks &= ~marks.CHARGING
        return
    onset = _Onset(figure.index, goal.index, slot)
    fight.then(_after_the_shock, onset)
    if goal.declaration.kind == d.SET:
        why = SET_FIRST
    elif figure.declaration.mode not in d.WEAPONLESS and routines.length(fight, goal) > routines.length(fight, figure):
        why = LONGER_FIRST
    else:
        why = None
    if why and _answers(fight, goal, figure):
        fight.then(_press_home, onset)
        _answer(fight, goal, figure, why)
    else:
        _strike_home(fight, onset)


def finish(fight: Fight, figure: Figure) -> None:
    """One who has set out goes the whole way at once."""
    segment, fight.segment = fight.segment, SEGMENTS
    fight.field.halt(figure)
    fight.segment = segment


def _answers(fight: Fight, figure: Figure, charger: Figure) -> bool:
    """It still has its act, and has not meant it for another."""
    if figure.marks & (marks.TURN_TAKEN | marks.SKIPS) or (figure.settled | charger.conditions) & CANNOT_ACT:
        return False
    declaration, strike = figure.declaration, Declaration(d.STRIKE, (charger.index,))
    if figure.side == charger.side or (figure.engaged not in ((), (charger.index,)) and declaration.kind != d.SET):
        return False
    if not routines.attacks(fight, figure) or any(effect.refuses(fight, figure, strike) for effect in figure.effects):
        return False
    if not targets.within_reach(fight, figure, charger):
        return False
    if figure.marks & marks.UNDECIDED:
        options = ("yes", "no") if figure.sheet.only_fights or figure.sheet.fighter_level else ("no", "yes")
        return fight.tactics.choose(fight, figure, charger, "meet charge", options) == "yes"
    return declaration.kind in _ANSWERS and not declaration.mode and declaration.targets[:1] in ((), (charger.index,))


def _answer(fight: Fight, figure: Figure, charger: Figure, why: Rule) -> None:
    if figure.marks & marks.UNDECIDED:
        figure.declaration, figure.blows = Declaration(d.STRIKE), routines.count(fight, figure, charger)
    elif figure.declaration.kind in d.APPROACHES:
        figure.declaration, figure.blows = Declaration(d.STRIKE), 1
    elif figure.marks & marks.READY and figure.declaration.kind != d.SET:
        figure.blows += 1  # The one that it had nobody to spend on.
    figure.marks = figure.marks & ~(marks.UNDECIDED | marks.READY) | marks.TURN_TAKEN
    figure.target = charger.index
    take(fight, Act(figure.index, Slot(0, why, role="answer", routines=max(figure.blows, 1))))


def _press_home(fight: Fight, onset: _Onset) -> None:
    """The blow that met it came first even within one count, and only that blow finds it off its guard."""
    if not fight.figures[onset.charger].conditions & CANNOT_ACT:
        _strike_home(fight, onset)


def _strike_home(fight: Fight, onset: _Onset) -> None:
    take(fight, Act(onset.charger, onset.slot._replace(role="arrival")))


def _after_the_shock(fight: Fight, onset: _Onset) -> None:
    charger, goal = fight.figures[onset.charger], fight.figures[onset.goal]
    charger.marks &= ~marks.CHARGING
    if goal.marks & marks.READY and _answers(fight, goal, charger):
        _answer(fight, goal, charger, WAS_READY)
