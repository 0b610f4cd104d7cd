"""Tactics where a wall or a cloud lies on the ground: get out of it, go for another foe, or wait it out."""

from collections.abc import Sequence

from fracas.model import declarations as d
from fracas.model.conditions import DOWN, PINNED
from fracas.model.declarations import Declaration
from fracas.model.effects import LASTING
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure

_TRIFLING = 0.2  # Of its hit points.
_PATIENCE = 30  # Rounds.


def deters(peril: float, rounds: int, figure: Figure) -> bool:
    """Only the mindless walk into what should kill them. Others wait for what would hurt, if it will not last long."""
    soon_over = rounds != LASTING and rounds <= _PATIENCE
    return bool(figure.sheet.intelligence) and (peril >= 1 or (peril > _TRIFLING and soon_over))


def _is_cut_off(fight: Fight, figure: Figure, foe: Figure) -> bool:
    here, there = fight.field.where(figure), fight.field.where(foe)
    for zone in fight.field.zones:
        if zone.entry(here, there) is None or zone.skirted(there):
            continue
        if fight.field.walled_off(figure, foe) or deters(zone.peril(fight, figure, False), zone.rounds, figure):
            return True
    return False


def heeding(fight: Fight, figure: Figure, foes: Sequence[Figure], choice: Declaration) -> Declaration:
    """What it does in place of this choice."""
    if figure.engaged or not fight.round:
        return choice
    if choice.kind in d.APPROACHES or choice.kind in d.MELEE:
        open_to_it = [foe for foe in foes if not _is_cut_off(fight, figure, foe)]
        if len(open_to_it) == len(foes):
            return choice
        in_front = (foe for foe in open_to_it if foe.rank == 1)
        foe = min(in_front, key=lambda foe: fight.field.distance(figure, foe), default=None)
        if foe and _can_move(figure) and fight.field.distance(figure, foe) > REACH:
            return Declaration(d.CLOSE, (foe.index,))
        if foe and choice.kind == d.STRIKE and fight.field.in_reach(figure, foe):
            return choice._replace(targets=(foe.index,))
        if not (open_to_it or figure.sheet.player) and _can_move(figure) and _outlasts_patience(fight):
            return Declaration(d.FLEE)
        choice = IDLE
    if choice.kind == d.WAIT and _can_move(figure) and figure.sheet.intelligence:
        here = fight.field.where(figure)
        if any(zone.peril(fight, figure, True) or (zone.opaque and zone.holds(here)) for zone in fight.field.zones):
            return Declaration(d.FALL_BACK)
    return choice


def _outlasts_patience(fight: Fight) -> bool:
    return any(zone.wall and not 0 <= zone.rounds <= _PATIENCE for zone in fight.field.zones)


def _can_move(figure: Figure) -> bool:
    return bool(figure.sheet.move) and not figure.conditions & (PINNED | DOWN)
