"""An armed defender keeps a weaponless attacker off (DMG 73; rulings fend-cost and fend-eligibility)."""

from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, DOWN, GRAPPLED, OVERBORNE
from fracas.model.declarations import BLOWS
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat import melee, routines
from fracas.rules.combat.attack import melee_to_hit, roll_to_hit
from fracas.rules.state.surprised import Surprise
from fracas.rules.weaponless.bout import Bout
from fracas.rules.weaponless.overbear import has_downed

FEND_OFF = Roll("fend-off", "to fend off", "DMG 73", 20, base="matrix")
KEPT_OFF = Rule("{target} is kept off, and makes no weaponless attack this round", "DMG 73")
REAL_BLOW = Rule("{who} follows it with a real blow at {target}", "ruling fend-cost")

# Fending is free, so it is not among the actions that a knock-down takes away.
_CANNOT_FEND = CANNOT_ACT & ~OVERBORNE | GRAPPLED


def _can_fend(fight: Fight, bout: Bout) -> bool:
    attacker, defender = bout.attacker, bout.defender
    weapon = defender.melee_weapon
    if weapon is None or "rear" in bout.facing or defender.settled & _CANNOT_FEND:
        return False
    if defender.settled & DOWN and has_downed(attacker, defender):
        return False
    if routines.cramped(fight, defender) and not routines.is_dagger(weapon):
        return False
    if surprise := defender.effect(Surprise):
        # Unless the attacker has needed every segment of the surprise to get here.
        return surprise.segments == 1 and bool(attacker.marks & marks.FROM_AFAR)
    return True


def fends_off(fight: Fight, bout: Bout) -> bool:
    attacker, defender = bout.attacker, bout.defender
    weapon = defender.melee_weapon
    if weapon is None or not _can_fend(fight, bout):
        return False
    modifiers = melee_to_hit(defender.sheet, weapon)
    if not roll_to_hit(fight, defender, attacker, weapon, "front", modifiers, FEND_OFF)[0]:
        return False
    attacker.marks |= marks.FENDED_OFF
    fight.note(KEPT_OFF, defender, attacker)
    if _has_a_blow(defender) and fight.tactics.choose(fight, defender, attacker, "real blow", ("yes", "no")) == "yes":
        fight.note(REAL_BLOW, defender, attacker)
        defender.marks |= marks.HAS_STRUCK  # Beforehand, so that it is no backstab.
        melee.routine(fight, defender, attacker, "front")
        defender.blows = max(defender.blows - 1, 0)
    return True


def _has_a_blow(defender: Figure) -> bool:
    """Its normal attack, if it has not been used or given up for something else."""
    return defender.declaration.kind in BLOWS and defender.blows > 0 and not defender.settled & OVERBORNE
