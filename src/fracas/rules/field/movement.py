"""Closing and charging (DMG 66)."""

from dataclasses import dataclass
from math import ceil

from fracas.books.units import SEGMENTS
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, DOWN, PINNED
from fracas.model.declarations import CHARGE, CLOSE, FLEE
from fracas.model.effects import Effect
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Rule
from fracas.rules.field import crowding, flight
from fracas.rules.state.changes import lay

ADVANCES = Rule("{who} is still {number} ft from {target}", "DMG 66")

ROUNDS_BETWEEN_CHARGES = 10


@dataclass(frozen=True, kw_only=True)
class Winded(Effect):
    """It has charged lately."""

    id = "winded"


_WINDED = Winded(rounds=ROUNDS_BETWEEN_CHARGES)


def free_to_move(figure: Figure) -> bool:
    ridden = figure.saddle != NOBODY and figure.sheet.rider
    return not ridden and not figure.settled & (CANNOT_ACT | DOWN | PINNED) and not figure.marks & marks.CASTING


def can_tend(fight: Fight, figure: Figure, friend: Figure) -> bool:
    """Near enough to reach and tend in one round (ruling first-aid)."""
    free = not figure.engaged and free_to_move(figure)
    walk = fight.field.pace(figure) * (SEGMENTS / 2 if fight.round else 1) if free else 0
    return fight.field.distance(figure, friend) <= REACH + walk


def stops_short(fight: Fight, mover: Figure, target: Figure) -> int | None:
    """The feet that it means to go, if it is closing only to a stated distance."""
    declaration = mover.declaration
    if declaration.kind != CLOSE or (declaration.distance or 0) <= REACH or mover.engaged:
        return None
    return max(fight.field.along(mover, target) - (declaration.distance or 0), 0)


def set_out(fight: Fight, mover: Figure, target: Figure) -> None:
    charging = mover.declaration.kind == CHARGE
    field = fight.field
    if mover.declaration.distance and (feet := stops_short(fight, mover, target)) is not None:
        field.set_out(mover, field.heading(mover, target), min(field.pace(mover), feet / SEGMENTS))
        return
    mover.marks |= marks.CHARGING if charging else marks.CLOSING
    if field.along(mover, target) > REACH:
        field.set_out(mover, field.heading(mover, target), field.pace(mover, charging))
    if charging and mover.aloft > REACH:
        flight.stoop(fight, mover)
    if charging and fight.round:
        wind(fight, mover)


def wind(fight: Fight, charger: Figure) -> None:
    if flight.is_swooping(charger):
        return
    lay(fight, charger, _WINDED if fight.round else _WINDED.but(rounds=ROUNDS_BETWEEN_CHARGES - 1))


def contact(fight: Fight, mover: Figure, target: Figure) -> int | None:
    """The segment in which the mover comes within reach, if it does so this round (ordering, step 4)."""
    field = fight.field
    if mover.declaration.distance and stops_short(fight, mover, target) is not None:
        return None
    gap = field.along(mover, target) - REACH
    if field.zones and field.walled_off(mover, target):
        return None
    rise = field.segments_to_level(mover, target)
    if rise > SEGMENTS:
        return None
    soonest = max(ceil(rise - 1e-9), 1)
    if gap <= 0:
        return soonest
    closing = field.closing_speed(mover, target)
    if target.declaration.kind == FLEE:
        closing -= fight.field.pace(target)
    segment = ceil(gap / closing - 1e-9) if closing > 0 else None
    return max(segment, soonest) if segment is not None and segment <= SEGMENTS else None


def advance(fight: Fight, mover: Figure, target: Figure) -> None:
    """The end of a move that reaches nobody. A surprise segment allows one segment's worth."""
    field = fight.field
    if mover.declaration.distance and (feet := stops_short(fight, mover, target)) is not None:
        field.halt(mover)
        field.move(mover, min(feet, field.stride(mover)) * field.heading(mover, target))
    elif not field.level(mover, target):
        flight.make_for(fight, mover, target)
    elif not fight.round:
        field.move(mover, field.stride(mover) * field.heading(mover, target))
    field.halt(mover)
    fight.note(ADVANCES, mover, target, number=fight.field.distance(mover, target))


def away(fight: Fight, figure: Figure) -> int:
    """The direction of retreat: from the nearest foe or, in a melee, the way that its side came."""
    gap = min((fight.field.offset(foe, figure) for foe in crowding.foes_in_view(fight, figure)), key=abs, default=0)
    return (gap > 0) - (gap < 0) or (1 if figure.side % 2 else -1)
