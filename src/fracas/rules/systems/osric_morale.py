"""OSRIC's morale: one check at a quarter of the side lost, and one at half (ruling osric-morale)."""

from collections.abc import Sequence
from math import inf

from fracas.model.conditions import CANNOT_ACT, DEAD, DYING, FLED, OUT, OVERBORNE, SURRENDERED
from fracas.model.declarations import FLEE, SURRENDER, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Band, Modifiers, Roll, Rule, Table
from fracas.rules.combat.morale import FIGHTING_RETREAT, Broken, Course, Losses, Tested, can_surrender, checks_morale
from fracas.rules.state.changes import lay

_ROLL = Roll("morale", "morale", "OSRIC", 100, secret=True)
_FLIGHT: Course = (Declaration(FLEE),)
_STEADY: tuple[Band[Course], ...] = (Band(0, "holds", ()), Band(25, "falls back, fighting", (FIGHTING_RETREAT,)))
MORALE = Table(_ROLL, (*_STEADY, Band(50, "flees", _FLIGHT), Band(inf, "surrenders", (Declaration(SURRENDER),))))
_NO_SURRENDER = Table(_ROLL, (*_STEADY, Band(inf, "flees", _FLIGHT)))

SCORE = Rule("score", "OSRIC")
FRIENDS_LOST = Rule("friends lost", "OSRIC")
ENEMIES_LOST = Rule("enemies lost", "OSRIC")
QUARTER = Rule("a quarter lost", "OSRIC")
HALF = Rule("half lost", "OSRIC")
ENEMY_QUARTER = Rule("a quarter of the enemy lost", "OSRIC")
ENEMY_HALF = Rule("half the enemy lost", "OSRIC")
OUTNUMBERED = Rule("outnumbered", "OSRIC")
OUTNUMBERS = Rule("outnumbers the enemy", "OSRIC")
TWO_TO_ONE = Rule("outnumbered two to one", "OSRIC")
LEADER_DOWN = Rule("leader down", "OSRIC")

_LOST = DEAD | DYING | FLED | SURRENDERED


def score(figure: Figure) -> int:
    sheet = figure.sheet
    return 50 + 5 * (0 if sheet.under_one_hit_die else sheet.level) if sheet.morale is None else sheet.morale


def _is_lost(figure: Figure) -> bool:
    """One who has been cut down counts as killed, whether or not the wounds have since been bound."""
    return bool(figure.conditions & _LOST) or figure.real >= figure.max_hp


def _share_lost(band: Sequence[Figure]) -> float:
    """A lone creature counts its hit points."""
    if len(band) == 1 and not band[0].conditions & OUT:
        return 1 - band[0].hp / band[0].max_hp
    return sum(bool(figure.conditions & OUT) for figure in band) / max(len(band), 1)


def check_all(fight: Fight, arriving: Sequence[Figure] = ()) -> None:
    for side in sorted({figure.side for figure in arriving}) or range(len(fight.sides)):
        wavering = [one for one in arriving or fight.standing[side] if one.side == side and checks_morale(one.sheet)]
        if not wavering:
            continue
        band = [figure for figure in fight.present if figure.side == side]
        lost = _share_lost(band)
        triggers = (lost >= 0.25) | (lost >= 0.5) << 2
        plight = _plight(band, [figure for figure in fight.present if figure.side != side], lost) if triggers else {}
        for figure in wavering if triggers else ():
            if arriving:
                lay(fight, figure, Tested(triggers=triggers, losses=Losses()))
            elif not figure.conditions & CANNOT_ACT & ~OVERBORNE:
                _check(fight, figure, triggers, plight)


def _plight(band: Sequence[Figure], foes: Sequence[Figure], lost: float) -> Modifiers:
    """The book adds these to the roll; here they come off the chance."""
    ours, theirs = (sum(not figure.conditions & OUT for figure in side) for side in (band, foes))
    enemy_lost = _share_lost(foes)
    return {
        FRIENDS_LOST: -5 * sum(map(_is_lost, band)),
        ENEMIES_LOST: 5 * sum(map(_is_lost, foes)),
        QUARTER: -5 * (lost >= 0.25),
        HALF: -15 * (lost >= 0.5),
        ENEMY_QUARTER: 5 * (enemy_lost >= 0.25),
        ENEMY_HALF: 15 * (enemy_lost >= 0.5),
        OUTNUMBERED: -10 * (theirs > ours),
        OUTNUMBERS: 10 * (ours > theirs),
        TWO_TO_ONE: -20 * (theirs >= 2 * ours),
        LEADER_DOWN: -25 * any(figure.sheet.leader and figure.conditions & OUT for figure in band),
    }


def _check(fight: Fight, figure: Figure, triggers: int, plight: Modifiers) -> None:
    last = figure.effect(Tested)
    if (last and not triggers & ~last.triggers) or figure.effect(Broken):
        return
    tested = Tested(triggers=triggers, losses=Losses())
    if last:
        figure.swap(last, tested)
    else:
        lay(fight, figure, tested)
    chance = {SCORE: score(figure)}
    for effect in figure.effects:
        effect.morale(figure, chance)
    band = fight.dice.margin(MORALE if can_surrender(figure.sheet) else _NO_SURRENDER, figure, chance | plight)
    if band.result:
        lay(fight, figure, Broken(name="morale broken", course=band.result))
