"""Raising walls and clouds, and what they do from round to round (rulings zones and walls)."""

from dataclasses import replace

from fracas.model.conditions import GONE
from fracas.model.effects import LASTING, Zone
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.field.movement import away

RUNS_OUT = Rule("the {what} is gone", "ruling zones")


def raise_zone(fight: Fight, zone: Zone) -> None:
    """Those who are on the move have already come so far, and may be past it."""
    number = max((other.number for other in fight.field.zones), default=0) + 1
    fight.field.zones += (replace(zone, number=number, since=fight.segment if fight.round else 0),)
    work_on_those_in(fight, number)


def work_on_those_in(fight: Fight, number: int) -> None:
    field = fight.field
    if zone := field.zone(number):
        for figure in field.within(zone.radius, zone.centre, fight.present):
            field.expose(figure, zone)


def remove(fight: Fight, zone: Zone) -> None:
    fight.field.zones = tuple(other for other in fight.field.zones if other.number != zone.number)
    zone.ended(fight, fight.figures[zone.by])


def tend(fight: Fight) -> None:
    """At the end of a round."""
    field = fight.field
    for number in [zone.number for zone in field.zones]:
        if zone := field.zone(number):
            zone.upkeep(fight, fight.figures[zone.by])
        work_on_those_in(fight, number)
    for zone in field.zones:
        if zone.rounds == LASTING or zone.rounds > 1:
            field.alter(zone, rounds=max(zone.rounds - 1, LASTING), since=0, touched=frozenset())
        else:
            fight.note(RUNS_OUT, what=zone.name)
            remove(fight, zone)


def outwards(fight: Fight, caster: Figure, target: Figure) -> int:
    """The direction from the caster to the target or, if they share a spot, that of the foe."""
    gap = fight.field.where(target) - fight.field.where(caster)
    return (gap > 0) - (gap < 0) or -away(fight, caster)


def wall_site(fight: Fight, caster: Figure, target: Figure) -> tuple[int, list[Figure]]:
    """Where a wall goes, and those at a melee's edge who must stand back behind it. Nothing is changed."""
    field, heading = fight.field, outwards(fight, caster, target)
    there = field.where(target) * heading
    ours = (field.where(friend) * heading for friend in (caster, *fight.standing[caster.side]))
    front = max((spot for spot in ours if spot <= there), default=there)
    if there - front > 1 and not target.engaged:
        return (there + front) // 2 * heading, []
    behind = [
        foe
        for foe in field.within(REACH, there * heading, fight.figures)
        if foe.side == target.side != caster.side and not (foe.engaged or foe.conditions & GONE)
    ]
    return (there + 1) * heading, [foe for foe in behind if field.where(foe) * heading <= there + 1]
