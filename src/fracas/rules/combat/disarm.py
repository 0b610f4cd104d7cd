"""Disarming: UA 109's ladder of weapons, and the pole arms of PHB 38."""

from fracas.books.amounts import Amount
from fracas.books.matrices import to_hit
from fracas.books.weapons import Harm, Weapon
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat import routines
from fracas.rules.combat.attack import harm_of, melee_to_hit, roll_to_hit
from fracas.rules.combat.saves import saves
from fracas.rules.field import crowding
from fracas.rules.state.hands import lose_weapon
from fracas.rules.state.hooks import deflected, turn_hostile
from fracas.rules.state.spoiling import spoil

HOOK = Roll("attack", "to disarm, as if to hit AC 8", "PHB 38", 20, base="as against AC 8")
FLIGHT = Roll("distance", "feet that the weapon flies", "UA 109")
HOOKED = Rule("{who} is disarmed, and the {what} falls to the ground", "PHB 38")
AT_FEET = Rule("{who} is disarmed, and the {what} falls at their feet", "UA 109")
SENT_FLYING = Rule("{who} is disarmed, and the {what} lands {number} ft away", "UA 109")

_LADDER = (
    ("knife",),
    ("dagger",),
    ("horseman's mace",),
    ("short sword",),
    ("footman's mace",),
    ("broad sword", "long sword", "scimitar", "falchion", "khopesh"),
)


def _rung(weapon: Weapon) -> int | None:
    return next((rung for rung, names in enumerate(_LADDER) if weapon.name in names), None)


def refusal(fight: Fight, attacker: Figure, target: Figure) -> str:
    mine, theirs = attacker.melee_weapon, target.weapon
    if mine is None:
        return "disarming takes a weapon in hand"
    if routines.cramped(fight, attacker) and not routines.is_dagger(mine):
        return f"{attacker.name} is down or held, and cannot swing a {mine.name}"
    if theirs is None:
        return f"{target.name} holds no weapon"
    if theirs.hands > 1:
        return f"{target.name} has both hands on the {theirs.name}"
    if mine.disarms:
        return ""
    if not attacker.sheet.fighter_level or not mine.proficient:
        return "only a fighter proficient with the weapon can disarm"
    my_rung, their_rung = _rung(mine), _rung(theirs)
    if my_rung is None or their_rung is None or their_rung > my_rung:
        return f"a {mine.name} cannot disarm a {theirs.name}"
    return ""


def disarm(fight: Fight, attacker: Figure, target: Figure) -> None:
    mine, theirs = attacker.melee_weapon, target.weapon
    if mine is None or theirs is None:
        return
    turn_hostile(fight, attacker)
    if deflected(fight, target, attacker, harm_of(attacker, mine)):
        return
    modifiers = melee_to_hit(attacker.sheet, mine)
    if mine.disarms:
        base = to_hit(fight.ruleset.tables.against_ac_10(attacker.sheet), 8)
        hit = fight.dice.at_least(HOOK, attacker, base, modifiers, target, mine.name)
    else:
        hit, _ = roll_to_hit(fight, attacker, target, mine, crowding.facing(fight, attacker, target), modifiers)
    if not hit:
        return
    spoil(fight, target)
    if not mine.disarms and saves(fight, target, "petrification", Harm("disarming"), attacker):
        return
    lose_weapon(fight, target)
    if mine.disarms or _rung(mine) == _rung(theirs):
        fight.note(HOOKED if mine.disarms else AT_FEET, target, what=theirs.title)
    else:
        fight.note(SENT_FLYING, target, what=theirs.title, number=fight.dice.roll(FLIGHT, attacker, Amount((10,))))
