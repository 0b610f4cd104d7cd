"""Closing and charging (DMG 66)."""

from dataclasses import dataclass
from math import ceil

from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, DOWN, PINNED
from fracas.model.declarations import CHARGE, FLEE
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.combat import routines
from fracas.rules.field import crowding
from fracas.rules.field.crowding import REACH, SEGMENTS
from fracas.rules.state.changes import lay

ADVANCES = Rule("{who} is still {number} ft from {target}", "DMG 66")

ROUNDS_BETWEEN_CHARGES = 10


@dataclass(frozen=True, kw_only=True)
class Winded(Effect):
    """It has charged lately."""


def free_to_move(figure: Figure) -> bool:
    return not figure.settled & (CANNOT_ACT | DOWN | PINNED) and not figure.marks & marks.CASTING


def pace(fight: Fight, figure: Figure, charging: bool = False) -> float:
    """Feet in a segment."""
    feet = routines.quickened(figure, figure.sheet.move) * crowding.inch(fight) / SEGMENTS
    for effect in figure.effects:
        feet = effect.pace(figure, feet)
    if not charging:
        return feet
    if not fight.scene.outdoors:
        return feet * 2
    return feet * 3 / 2 if figure.sheet.shape == "quadruped" or figure.sheet.mounted else feet * 4 / 3


def _heading(mover: Figure, target: Figure) -> int:
    return (target.position > mover.position) - (target.position < mover.position)


def set_out(fight: Fight, mover: Figure, target: Figure) -> None:
    charging = mover.declaration.kind == CHARGE
    mover.marks |= marks.CHARGING if charging else marks.CLOSING
    if abs(target.position - mover.position) > REACH:
        mover.speed = pace(fight, mover, charging) * _heading(mover, target)
    if charging and fight.round:
        wind(fight, mover)


def wind(fight: Fight, charger: Figure) -> None:
    lay(fight, charger, Winded(rounds=ROUNDS_BETWEEN_CHARGES if fight.round else ROUNDS_BETWEEN_CHARGES - 1))


def contact(fight: Fight, mover: Figure, target: Figure) -> int | None:
    """The segment in which the mover comes within reach, if it does so this round (ordering, step 4)."""
    gap = abs(target.position - mover.position) - REACH
    if gap <= 0:
        return 1
    heading = _heading(mover, target)
    closing = (mover.speed - target.speed) * heading
    if target.declaration.kind == FLEE:
        closing -= pace(fight, target)
    segment = ceil(gap / closing - 1e-9) if closing > 0 else None
    return segment if segment is not None and segment <= SEGMENTS else None


def advance(fight: Fight, mover: Figure, target: Figure) -> None:
    """The end of a move that reaches nobody. A surprise segment allows one segment's worth."""
    if not fight.round:
        mover.position += int(pace(fight, mover, mover.declaration.kind == CHARGE)) * _heading(mover, target)
    crowding.halt(fight, mover)
    fight.note(ADVANCES, mover, target, number=crowding.distance(fight, mover, target))
