"""Overbearing (DMG 73), as the walkthrough reads it and as the book prints it."""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from fracas.books.weaponless_terms import terms
from fracas.model import marks
from fracas.model.conditions import (
    DOWN,
    GONE,
    KNEELING,
    LEG_HELD,
    LEGS_HELD,
    OVERBORNE,
    PRONE,
    SENSELESS,
    SLOWED,
    STUNNED,
)
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Band, Modifiers, Roll, Rule, Table, named
from fracas.rules.state.changes import change, lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.hands import drop
from fracas.rules.state.spoiling import spoil
from fracas.rules.weaponless import bout as common
from fracas.rules.weaponless import grapple, holds
from fracas.rules.weaponless.bout import Bout, Sequel

REPEATS = (marks.OVERBORE_AGAIN, marks.OVERBORE_YET_AGAIN)  # ruling stagger
WALKTHROUGH = "ruling overbear-modifiers"

CHANCE = Roll("chance", "to bear down", "DMG 73", 100)
WALKTHROUGH_CHANCE = replace(CHANCE, source=WALKTHROUGH)
DROP = Roll("drop", "to drop what is held", "ruling drop-items", 100)
EVEN_ODDS = Rule("even odds", "ruling drop-items")
DEFENDER_HOBBLED = Rule("defender slowed or held by a foot", "DMG 73")
DEFENDER_PINNED = Rule("defender stunned or held by both feet", "DMG 73")
RUSH = Rule("charge", "DMG 73")
DEFENDER_BRACED = Rule("defender braced", "DMG 73")


class Fall(NamedTuple):
    damage: int
    sequel: Sequel = "done"
    leaves: int = 0  # The defender's posture.
    grabs: bool = False
    stuns: bool = False


OVERBEARING = Table(
    Roll("result", "result", "DMG 73", 100),
    (
        Band(20, "repulsed", Fall(0, "counter")),
        Band(40, "a leg grabbed, from the ground", Fall(0, grabs=True)),
        Band(60, "staggered", Fall(1, "again")),
        Band(80, "forced to the knees", Fall(2, leaves=KNEELING)),
        Band(100, "on hands and knees", Fall(3, leaves=PRONE)),
        Band(inf, "knocked flat", Fall(4, leaves=PRONE, stuns=True)),
    ),
)
# The same rows. The walkthrough reads them with a bare roll.
_BARE = Table(replace(OVERBEARING.roll, source=WALKTHROUGH), OVERBEARING.bands)


@dataclass(frozen=True, kw_only=True)
class Overbore(Effect):
    """It has just downed the figure `by`, and acts before him next round (ruling after-overbear)."""

    id = "overbore"
    sways = True


def has_downed(attacker: Figure, defender: Figure) -> bool:
    return any(effect.by == defender.index for effect in attacker.all_effects(Overbore))


def _as_walkthrough(fight: Fight) -> bool:
    return fight.rulings.overbear_modifiers == "walkthrough"


def chance_roll(fight: Fight) -> Roll:
    return WALKTHROUGH_CHANCE if _as_walkthrough(fight) else CHANCE


def _might(bout: Bout) -> Modifiers:
    """The book's list for the result, which the walkthrough puts on the chance."""
    attacker, defender = bout.attacker.sheet, bout.defender.sheet
    conditions = bout.defender.conditions
    pinned = conditions & (STUNNED | LEGS_HELD)
    hobbled = conditions & SLOWED or (conditions & LEG_HELD and not conditions & LEGS_HELD)
    braced = bout.defender.marks & marks.BRACED and not conditions & (DOWN | STUNNED)
    term = terms("overbear", "result")
    nimbleness = term["defender's DEX (half if prone)"].of(common.dexterity(bout.defender)) if bout.active else 0
    heavier = common.tenths_more(attacker.weight, defender.weight)
    taller = common.tenths_more(attacker.height, defender.height)
    return {
        common.STRENGTH: term["attacker's STR"].of(attacker.full_strength.score),
        common.TENTHS: term["attacker's exceptional STR"].of(attacker.full_strength.tenths),
        DEFENDER_HOBBLED: term["defender slowed or one foot held"].when(hobbled),
        RUSH: term["attacker charges"].when(bout.charging),
        DEFENDER_PINNED: term["defender stunned or both feet held"].when(pinned),
        common.WEIGHT: term["attacker heavier (minus if lighter)"].of(heavier),
        common.HEIGHT: term["attacker taller (minus if shorter)"].of(taller),
        common.DEFENDER_STRENGTH: term["defender's STR"].of(defender.full_strength.score),
        common.DEFENDER_TENTHS: term["defender's exceptional STR"].of(defender.full_strength.tenths),
        common.DEFENDER_DEXTERITY: nimbleness // (2 if bout.prone else 1),
        DEFENDER_BRACED: term["defender braced"].when(braced),
    }


def chance(fight: Fight, bout: Bout) -> Modifiers:
    if not _as_walkthrough(fight):
        return grapple.chance(fight, bout)
    moved = {named(rule.name, WALKTHROUGH): value for rule, value in _might(bout).items() if value}
    return {grapple.OWN_AC: terms("grapple", "chance")["attacker's AC"].of(common.hampering_ac(bout.attacker))} | moved


def result_modifiers(fight: Fight, bout: Bout) -> Modifiers:
    return {} if _as_walkthrough(fight) else _might(bout)


def result(fight: Fight, bout: Bout, variables: Modifiers) -> Sequel:
    attacker, defender = bout.attacker, bout.defender
    table = _BARE if _as_walkthrough(fight) else OVERBEARING
    fall = fight.dice.consult(table, attacker, result_modifiers(fight, bout) | variables, defender).result
    common.bruise(fight, bout, "overbear", fall.damage, parts=2)
    if fall.sequel != "counter":
        spoil(fight, defender, harmed=True)
    if defender.conditions & GONE:
        return "done"
    if fall.grabs:
        change(fight, attacker, attacker.conditions & ~KNEELING | PRONE, "ruling leg-grab")
        holds.seize(fight, attacker, defender, holds.LEG, "leg grabbed", "ruling leg-grab")
    if fall.leaves:
        _bear_down(fight, attacker, defender, fall)
    return fall.sequel


def _bear_down(fight: Fight, attacker: Figure, defender: Figure, fall: Fall) -> None:
    posture = PRONE if defender.conditions & PRONE else fall.leaves
    undaunted = holds.fights_open_handed(defender)
    now = defender.conditions & ~DOWN | posture | (0 if undaunted else OVERBORNE)
    change(fight, defender, now, "ruling knockdown-states")
    lay(fight, attacker, Overbore(by=defender.index, rounds=lasting(fight, 1)))
    if fall.stuns:
        common.daze(fight, defender, "DMG 73")
    if fall.leaves != PRONE or not fight.rulings.drop_items or not (defender.weapon or defender.has_shield):
        return
    if defender.conditions & SENSELESS or fight.dice.at_most(DROP, defender, {EVEN_ODDS: 50}):
        drop(fight, defender)
