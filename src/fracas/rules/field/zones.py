"""Raising walls and clouds, and what they do from round to round (ruling zones)."""

from dataclasses import replace

from fracas.model.effects import LASTING, Zone
from fracas.model.fight import Fight
from fracas.model.rule import Rule

RUNS_OUT = Rule("the {what} is gone", "ruling zones")


def raise_zone(fight: Fight, zone: Zone) -> None:
    """Those who are on the move have already come so far, and may be past it."""
    fight.field.zones += (replace(zone, since=fight.segment if fight.round else 0),)
    _work_on_those_in(fight, len(fight.field.zones) - 1)


def _work_on_those_in(fight: Fight, number: int) -> None:
    field = fight.field
    for figure in field.within(field.zones[number].radius, field.zones[number].centre, fight.present):
        field.expose(figure, field.zones[number])


def tend(fight: Fight) -> None:
    """At the end of a round."""
    for number in range(len(fight.field.zones)):
        _work_on_those_in(fight, number)
    kept = []
    for zone in fight.field.zones:
        if zone.rounds == LASTING or zone.rounds > 1:
            kept.append(replace(zone, rounds=max(zone.rounds - 1, LASTING), since=0, touched=frozenset()))
        else:
            fight.note(RUNS_OUT, what=zone.name)
    fight.field.zones = tuple(kept)
