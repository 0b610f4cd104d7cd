"""Pummelling (DMG 72)."""

from math import inf
from typing import NamedTuple

from fracas.model.conditions import HASTED, HELPLESS, SLOWED, STUNNED
from fracas.model.fight import Fight
from fracas.model.rule import Band, Modifiers, Roll, Rule, Table
from fracas.rules.defence import armour_lost
from fracas.rules.spoiling import spoil
from fracas.rules.weaponless import bout as common
from fracas.rules.weaponless.bout import Bout, Sequel, over

ATTACKS = 2
MOST_BLOWS = 10  # ruling pummel-series

CHANCE = Roll("chance", "to land", "DMG 72", 100)
DEFENDER_AC = Rule("defender's AC x 10", "DMG 72")
OWN_AC = Rule("own AC", "DMG 72")
HARD_OBJECT = Rule("butt or mailed fist", "DMG 72")
POMMEL = Rule("pommel", "DMG 72")
DEFENDER_MAGIC = Rule("defender's cloak or ring", "DMG 72")
DEFENDER_HELMET = Rule("defender's helmet", "DMG 72")
HELPLESS_FOE = Rule("{target} is helpless, so the blows land without a roll", "DMG 72")
PRONE_FOE = Rule("{target} is prone, so the blows land without a roll", "ruling prone-pummel")
PRONE_UNARMED_FOE = Rule("{target} is prone and empty-handed, so the blows land without a roll", "DMG 72")

_ARMOUR = {"none": 0, "leather": -10, "chain": -20, "plate": -40}
_HELMET = {"none": 0, "open": -5, "nasal": -10, "visored": -20}


class Punch(NamedTuple):
    damage: int
    sequel: Sequel
    stuns: bool = False


PUMMELLING = Table(
    Roll("result", "result", "DMG 72", 100),
    (
        Band(0, "a miss", Punch(0, "counter")),
        Band(20, "harmless, but another blow follows", Punch(0, "another blow")),
        Band(40, "a light blow, and the last", Punch(2, "done")),
        Band(60, "a light blow, and another follows", Punch(4, "another blow")),
        Band(80, "a heavy blow, and the last", Punch(6, "done")),
        Band(100, "a heavy blow, and another follows", Punch(8, "another blow")),
        Band(inf, "a stunning blow", Punch(10, "done", stuns=True)),
    ),
)


def automatic(fight: Fight, bout: Bout) -> Rule | None:
    """Why no chance roll is needed, if none is."""
    defender = bout.defender
    if defender.conditions & HELPLESS:
        return HELPLESS_FOE
    if bout.prone and not defender.has_shield and defender.melee_weapon is None:
        return PRONE_UNARMED_FOE
    return PRONE_FOE if bout.prone and fight.rulings.prone_pummel == "always" else None


def chance(fight: Fight, bout: Bout) -> Modifiers:
    attacker, defender = bout.attacker, bout.defender
    ac = defender.sheet.ac + sum(armour_lost(fight, defender, bout.facing).values())
    fleet = common.base_move(fight, defender) > 12 and common.can_dodge(defender) and not defender.sheet.encumbered
    return {
        DEFENDER_AC: 10 * ac,
        common.DEXTERITY: common.dexterity(attacker),
        common.STRENGTH: over(attacker.sheet.strength.score, 15),
        OWN_AC: abs(common.hampering_ac(attacker)),
        common.DEFENDER_SLOWED: 10 if defender.conditions & SLOWED else 0,
        common.DEFENDER_STUNNED: 20 if defender.conditions & STUNNED else 0,
        common.DEFENDER_FASTER: -5 if fleet else 0,
        common.DEFENDER_HASTED: -10 if defender.conditions & HASTED else 0,
    }


def result_modifiers(fight: Fight, bout: Bout) -> Modifiers:
    attacker, defender = bout.attacker.sheet, bout.defender
    flat_on_the_floor = bout.prone and fight.rulings.prone_pummel == "always"
    guarding = bout.active and not flat_on_the_floor
    return {
        common.STRENGTH: over(attacker.strength.score, 12),
        common.TENTHS: 2 * attacker.strength.tenths,
        HARD_OBJECT: 5 if bout.using in ("butt", "mailed fist") else 0,
        POMMEL: 10 if bout.using == "pommel" else 0,
        **common.plight(defender),
        common.DEFENDER_DEXTERITY: -2 * over(common.dexterity(defender), 14) if guarding else 0,
        common.DEFENDER_SHIELD: -10 if guarding and bout.shielded else 0,
        common.DEFENDER_ARMOUR: _ARMOUR[common.armour_group(defender)],
        DEFENDER_MAGIC: -30 if defender.sheet.protection else 0,
        DEFENDER_HELMET: _HELMET[defender.sheet.worn_helmet],
    }


def result(fight: Fight, bout: Bout, variables: Modifiers) -> Sequel:
    modifiers = result_modifiers(fight, bout) | variables
    punch = fight.dice.consult(PUMMELLING, bout.attacker, modifiers, bout.defender).result
    if punch.damage:
        common.bruise(fight, bout, "pummel", punch.damage, parts=4)
        spoil(fight, bout.defender)
    if punch.stuns:
        common.daze(fight, bout.defender, "DMG 72")
    return punch.sequel
