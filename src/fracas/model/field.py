"""The ground: one line of distances, and the zones that lie on it. Only the field reads or writes a position."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.books.units import FEET_TO_THE_INCH, SEGMENTS
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, GONE, PINNED
from fracas.model.effects import Zone
from fracas.model.figure import Figure

if TYPE_CHECKING:
    from fracas.model.fight import Fight

REACH = 10  # DMG 66


class Field:
    """A spot is so many feet along the line. A figure on the move has a speed, and gets further with each segment."""

    __slots__ = ("fight", "inch", "zones")

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.inch = FEET_TO_THE_INCH * (3 if fight.scene.outdoors else 1)  # Of range or movement (PHB 39).
        self.zones: tuple[Zone, ...] = ()

    @property
    def reach(self) -> int:
        """In a surprise segment an attacker may first step up."""
        return REACH if self.fight.round else 2 * REACH

    def where(self, figure: Figure) -> int:
        """Its spot after as much of its movement as the round has yet seen."""
        if not figure.speed:
            return figure.position
        spot = figure.position + int(figure.speed * min(self.fight.segment, SEGMENTS))
        return self._short_of_walls(figure, spot) if self.zones else spot

    def distance(self, one: Figure, other: Figure) -> int:
        if one.speed or other.speed:
            return abs(self.where(one) - self.where(other))
        return abs(one.position - other.position)

    def range_to(self, figure: Figure, target: Figure) -> int:
        """The distance for a shot or a spell, which the referee may have stated."""
        stated = figure.declaration.distance
        return self.distance(figure, target) if stated is None else stated

    def offset(self, one: Figure, other: Figure) -> int:
        """How far up the line the other stood, when each last stood still."""
        return other.position - one.position

    def heading(self, one: Figure, other: Figure) -> int:
        """1 if the other lies up the line, -1 if down it, and 0 if they share a spot."""
        return (other.position > one.position) - (other.position < one.position)

    def together(self, one: Figure, other: Figure) -> bool:
        """Standing still on one spot."""
        return one.position == other.position and not (one.speed or other.speed)

    def in_reach(self, one: Figure, other: Figure) -> bool:
        """Near enough to strike, with no wall between."""
        if one.position == other.position and not (one.speed or other.speed):
            return True
        return self.distance(one, other) <= self.reach and not (self.zones and self.walled_off(one, other))

    def within(self, radius: int, spot: int, figures: Iterable[Figure]) -> list[Figure]:
        return [figure for figure in figures if abs(self.where(figure) - spot) <= radius]

    def walled_off(self, one: Figure, other: Figure) -> bool:
        here, there = self.where(one), self.where(other)
        return any(zone.bars and zone.entry(here, there) is not None for zone in self.zones)

    def pace(self, figure: Figure, charging: bool = False) -> float:
        """Feet in a segment (PHB 39, DMG 66)."""
        feet = figure.quickened(figure.sheet.move) * self.inch / SEGMENTS
        for effect in figure.effects:
            feet = effect.pace(figure, feet)
        if not charging:
            return feet
        if not self.fight.scene.outdoors or self.fight.ruleset.initiative.moves_whole:
            return feet * 2
        return feet * 3 / 2 if figure.sheet.shape == "quadruped" or figure.sheet.mounted else feet * 4 / 3

    def stride(self, figure: Figure) -> int:
        """Feet that its rate has still to give, in this round or surprise segment."""
        return max(self._unspent(figure), 0)

    def _unspent(self, figure: Figure) -> int:
        pace = max(abs(figure.speed), self.pace(figure, bool(figure.marks & marks.CHARGING)))
        return int(pace * (SEGMENTS if self.fight.round else 1)) - figure.moved

    def is_moving(self, figure: Figure) -> bool:
        return bool(figure.speed)

    def closing_speed(self, mover: Figure, target: Figure) -> float:
        """Feet a segment by which the gap narrows."""
        return (mover.speed - target.speed) * self.heading(mover, target)

    def place(self, figure: Figure, spot: int) -> None:
        """Stand it there by the referee's word, or before the fight. That is no movement."""
        figure.position, figure.speed = spot, 0

    def set_out(self, figure: Figure, heading: int, pace: float) -> None:
        """It moves all round, until it halts."""
        figure.speed = min(pace, self.stride(figure) / SEGMENTS) * heading if figure.moved else pace * heading

    def halt(self, figure: Figure) -> None:
        if figure.speed:
            self._walk(figure, self.where(figure))

    def move(self, figure: Figure, feet: int) -> int:
        """So far up the line, or down it, as its rate and any wall allow. Gives the feet that it covered."""
        self.halt(figure)
        start, most = figure.position, self.stride(figure)
        self._walk(figure, start + max(-most, min(feet, most)))
        return abs(figure.position - start)

    def can_get_to(self, figure: Figure, other: Figure) -> bool:
        """The last step, from within reach, is no part of the rate; but a round has only one such step to give."""
        return abs(self.where(other) - figure.position) <= max(self._unspent(figure) + self.reach, 0)

    def go_to(self, figure: Figure, other: Figure) -> None:
        """To the other's spot, or as far towards it as its rate allows."""
        spot = self.where(other)
        if not self.can_get_to(figure, other):
            spot = figure.position + self.stride(figure) * (1 if spot > figure.position else -1)
        self._walk(figure, spot)

    def _walk(self, figure: Figure, spot: int) -> None:
        if self.zones:
            self._walk_through_zones(figure, self._short_of_walls(figure, spot))
        else:
            self._arrive(figure, spot)

    def _arrive(self, figure: Figure, spot: int) -> None:
        figure.moved += abs(spot - figure.position)
        figure.position, figure.speed = spot, 0

    def _ahead(self, figure: Figure, spot: int) -> list[tuple[int, Zone]]:
        """The zones that it would come into on the way there, nearest first, each with the spot where it would."""
        entries = ((zone.entry(figure.position + int(figure.speed * zone.since), spot), zone) for zone in self.zones)
        found = [(entry, zone) for entry, zone in entries if entry is not None]
        return sorted(found, key=lambda pair: abs(pair[0] - figure.position))

    def _short_of_walls(self, figure: Figure, spot: int) -> int:
        wall = next((entry for entry, zone in self._ahead(figure, spot) if zone.bars), None)
        return spot if wall is None else wall - (1 if spot > figure.position else -1)

    def _walk_through_zones(self, figure: Figure, spot: int) -> None:
        for entry, zone in self._ahead(figure, spot):
            before = figure.conditions
            self._arrive(figure, entry)
            self.expose(figure, zone)
            if figure.conditions & ~before & (CANNOT_ACT | PINNED):
                return
        self._arrive(figure, spot)

    def expose(self, figure: Figure, zone: Zone) -> None:
        """A zone works on a figure once in a round at most (ruling zones)."""
        if figure.index not in zone.touched and not figure.conditions & GONE:
            marked = replace(zone, touched=zone.touched | {figure.index})
            self.zones = tuple(marked if other is zone else other for other in self.zones)
            zone.touches(self.fight, figure)

    def recentre(self, figures: Iterable[Figure]) -> None:
        """Measure from the first of these, and forget where all the others are. Only distances matter."""
        kept = {figure.index: figure for figure in figures}
        origin = next(iter(kept.values())).position if kept and not self.zones else 0
        for figure in self.fight.figures if origin else ():
            figure.position = figure.position - origin if figure.index in kept else 0
