"""Closing and charging (DMG 66); falling back, flight and pursuit (PHB 104-105, DMG 70)."""

from dataclasses import dataclass
from math import ceil

from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, DOWN, FLED, PINNED
from fracas.model.declarations import CHARGE, FLEE, MELEE, STRIKE
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules import melee, position, routines
from fracas.rules.position import REACH, SEGMENTS
from fracas.rules.state import able, disengage, inflict, lay, part

PURSUIT = Roll("pursuit", "to give chase", "DMG 63", 6)
EVEN_ODDS = Rule("even odds", "DMG 63")
ADVANCES = Rule("{who} is still {number} ft from {target}", "DMG 66")
FOLLOWS = Rule("{who} follows {target}", "PHB 104")
BACKS_OFF = Rule("{who} backs off {number} ft", "ruling fall-back")
FREE_BLOW = Rule("{who} gets a free attack as {target} turns to run", "DMG 70")
RUNS_DOWN = Rule("{who} is faster, and catches {target}", "DMG 70")
RUNS = Rule("{who} runs {number} ft", "PHB 39")

ROUNDS_BETWEEN_CHARGES = 10


@dataclass(frozen=True, kw_only=True)
class Winded(Effect):
    """It has charged lately."""


@dataclass(frozen=True, kw_only=True)
class Running(Effect):
    """It has broken away from these foes, and is gone at the round's end unless one of them catches it."""

    foes: tuple[int, ...]

    def expired(self, fight: Fight, me: Figure) -> None:
        if me.conditions & (CANNOT_ACT | DOWN) or me.engaged:
            return
        for foe in (fight.figures[index] for index in self.foes):
            if _gives_chase(fight, foe, me):
                fight.note(RUNS_DOWN, foe, me)
                foe.target = me.index
                position.engage(fight, foe, me)
                return
        inflict(fight, me, FLED, "DMG 70")


def _gives_chase(fight: Fight, foe: Figure, quarry: Figure) -> bool:
    if foe.engaged or not free_to_move(foe) or pace(fight, foe) <= pace(fight, quarry):
        return False
    if foe.sheet.orders.pursues:
        return True
    return not foe.sheet.player and fight.dice.at_most(PURSUIT, foe, {EVEN_ODDS: 3}, quarry)


def free_to_move(figure: Figure) -> bool:
    return not figure.settled & (CANNOT_ACT | DOWN | PINNED) and not figure.marks & marks.CASTING


def pace(fight: Fight, figure: Figure, charging: bool = False) -> float:
    """Feet in a segment."""
    feet = routines.quickened(figure, figure.sheet.move) * position.inch(fight) / SEGMENTS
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
    position.halt(fight, mover)
    fight.note(ADVANCES, mover, target, number=position.distance(fight, mover, target))


def fall_back(fight: Fight, figure: Figure) -> None:
    """Half rate, facing the foe. Those with nobody else to fight follow."""
    foes = [fight.figures[index] for index in figure.engaged]
    feet = int(pace(fight, figure) * (SEGMENTS if fight.round else 1) / 2)
    figure.position += feet * position.away(fight, figure)
    fight.note(BACKS_OFF, figure, number=feet)
    followers = []
    for foe in foes:
        keeps_up = pace(fight, foe) * 2 >= pace(fight, figure)
        if len(foe.engaged) == 1 and foe.declaration.kind in MELEE and free_to_move(foe) and keeps_up:
            foe.position = figure.position
            followers.append(foe)
            fight.note(FOLLOWS, foe, figure)
        else:
            part(fight, figure, foe)
    if followers and figure.declaration.also == STRIKE and routines.attacks(fight, figure):
        melee.routine(fight, figure, followers[0], "front")


def flee(fight: Fight, figure: Figure) -> None:
    """Each engaged foe has a free routine, and then it is away at full rate (ruling flee)."""
    foes = figure.engaged
    figure.marks |= marks.BREAKING_OFF
    for foe in (fight.figures[index] for index in foes):
        free = not foe.settled & CANNOT_ACT and not foe.marks & (marks.CASTING | marks.SURPRISED | marks.BREAKING_OFF)
        if free and not figure.conditions & CANNOT_ACT and routines.attacks(fight, foe):
            fight.note(FREE_BLOW, foe, figure)
            melee.routine(fight, foe, figure, "front")
    if figure.conditions & (CANNOT_ACT | DOWN | PINNED) or not able(figure):
        return
    figure.marks &= ~marks.BREAKING_OFF
    heading = position.away(fight, figure)
    disengage(fight, figure)
    if not fight.round:
        figure.position += int(pace(fight, figure)) * heading
        fight.note(RUNS, figure, number=int(pace(fight, figure)))
        if not foes and all(foe.marks & marks.SURPRISED for foe in position.foes_in_view(fight, figure)):
            inflict(fight, figure, FLED, "DMG 63")
        return
    # A step beyond reach at once, so that those it has left cannot also strike in their turn.
    figure.position += (REACH + 1) * heading if foes else 0
    figure.speed = pace(fight, figure) * heading
    lay(fight, figure, Running(rounds=1, foes=foes))
