"""Unearthed Arcana's Systems I and II (UA 106-108): one d20 attack in place of the DMG's two percentile rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fracas.books.amounts import Amount
from fracas.books.weapons import Weapon, weapons
from fracas.model import marks
from fracas.model.conditions import DOWN, GONE, GRAPPLED, HELPLESS, KNEELING, PRONE, STUNNED, UNCONSCIOUS
from fracas.model.declarations import GRAPPLE, OVERBEAR, PUMMEL, WEAPONLESS
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.sheet import SIZES
from fracas.rules.combat import defence
from fracas.rules.combat.attack import DAMAGE, HAMPERED, STRENGTH, roll_to_hit
from fracas.rules.combat.damage import wound
from fracas.rules.combat.slots import Act, lapse, resume
from fracas.rules.field import crowding
from fracas.rules.state.changes import change, come_round, lay, loosen
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import deflected, turn_hostile
from fracas.rules.state.spoiling import spoil
from fracas.rules.state.stunning import stun_briefly
from fracas.rules.weaponless import holds
from fracas.rules.weaponless.bout import harm, implement

STUN = Roll("stun", "to stun", "UA 107", 100)
STUN_TIME = Roll("duration", "segments stunned", "UA 107")
OUT_TIME = Roll("duration", "rounds unconscious", "UA 107")
STUN_CHANCE = Rule("STR against this protection", "UA 107")
HELPERS = Rule("more attackers", "UA 107-108")
UNAWARES = Rule("unawares", "UA 106")
BARE_HANDED = Rule("a paladin bare-handed", "UA 106")
NO_ENCHANTMENT = Rule("armour's magic does not count", "UA 107")
SIZE = Rule("size", "UA 108")
LEGS = Rule("target's legs", "UA 108")
HOLDER_STRENGTH = Rule("holder's STR", "UA 107")
HURT_FIRST = Rule("was hurt earlier in the round, and loses the attack", "UA 106")
ONE_ROLL = Rule("one roll will serve for all who {what}", "UA 107-108")
TOGETHER = Rule("the weakest rolls for all", "UA 107-108")
NO_ROOM = Rule("there is no room for {who} to get a grip", "UA 107")
SHAKEN = Rule("{target}'s action comes a segment later", "UA 106")

# The modes in which several attackers make one roll between them.
GROUP_MODES = {"ua1": frozenset[str](), "ua2": frozenset({GRAPPLE, OVERBEAR})}

_PEOPLE = ("men", "demi-human", "humanoid")
_OVERBEAR_SIZE = {"S": (0, 2, 4), "M": (-4, 0, 2), "L": (-8, -4, 0)}
_LEGS = {"quadruped": -6, "many-legged": -8}
_OVER_SIX_LEGS = ("spider", "scorpion", "centipede", "crab", "crayfish", "tick", "crawler", "basilisk", "remorhaz")
_GRAPPLERS = {"S": (3, 2, 1), "M": (0, 3, 2), "L": (0, 0, 3), "prone": (8, 6, 4)}
# For each object: the sides of its damage die, and its column of the stun table.
_OBJECTS = {"": (2, 0), "kick": (2, 0), "mailed fist": (3, 1), "butt": (3, 1), "pommel": (3, 1)}
_OBJECTS |= {"body": (4, 1), "chair": (4, 2)}
# Exposed, partly exposed and protected: the multiple of STR, and the chance at 18/01 or more.
_STUNS = (((2, 40), (4, 75), (5, 95)), ((1, 20), (2, 40), (4, 75)), ((0, 0), (1, 20), (2, 40)))


@dataclass(frozen=True, kw_only=True)
class Hampered(Effect):
    """Grappled, it attacks at -2, unless it is grappling a System II holder back."""

    conditions: int = GRAPPLED

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        grappling_back = blow.weapon.name == GRAPPLE and holds.hold_on(blow.attacker, blow.target)
        if blow.attacker.settled & GRAPPLED and not grappling_back:
            modifiers[HAMPERED] = -2


@dataclass(frozen=True, kw_only=True)
class Clutched(Hampered, holds.Held):
    """System II's hold, which a blow that lands on the holder breaks."""

    def hit(self, fight: Fight, blow: Blow) -> None:
        if blow.target.index == self.by:
            loosen(fight, blow.target, blow.attacker)


@dataclass(frozen=True, kw_only=True)
class KnockedOut(Effect):
    conditions: int = UNCONSCIOUS

    def ended(self, fight: Fight, me: Figure) -> None:
        if me.hp < 1:
            change(fight, me, me.conditions | UNCONSCIOUS, "")
        else:
            come_round(fight, me)


def initiative(fight: Fight, figure: Figure, target: Figure) -> int:
    """What the attack adds to this figure's initiative die (ruling ua-initiative)."""
    mode = figure.declaration.kind
    if fight.rulings.weaponless_system == "ua1":
        return -2
    free = mode == PUMMEL and (figure.sheet.monk_level or crowding.facing(fight, figure, target) == "rear")
    return (0 if free else {PUMMEL: -4, GRAPPLE: -1, OVERBEAR: 0}[mode]) + figure.sheet.reaction


def refusal(fight: Fight, attacker: Figure, defender: Figure | None, mode: str) -> str:
    mine = attacker.sheet
    first = fight.rulings.weaponless_system == "ua1"
    if first and (mine.kind not in _PEOPLE or mine.shape != "humanoid"):
        return "System I is for humans, demi-humans and humanoids"
    if mode != OVERBEAR and (mine.shape != "humanoid" or mine.intelligence < 2):
        return f"{attacker.name} cannot {mode}"
    if mode == PUMMEL and mine.kind == "undead" and mine.monster != "vampire":
        return f"{attacker.name} has no strength score to pummel with"
    if mode == OVERBEAR and attacker.settled & PRONE:
        return f"{attacker.name} cannot overbear from the ground"
    if defender is None:
        return ""
    theirs = defender.sheet
    if first and (theirs.kind not in _PEOPLE or theirs.shape != "humanoid"):
        return "System I is for humans, demi-humans and humanoids"
    if first and theirs.height * 4 > mine.height * 5:
        return f"{defender.name} is more than a quarter taller than {attacker.name}"
    if theirs.shape in ("bodiless", "shapeless") or (mode == PUMMEL and not first and theirs.lifeless):
        return f"{defender.name} is not a creature that one can {mode}"
    if mode == OVERBEAR:
        return f"{defender.name} is already down" if defender.settled & (DOWN | HELPLESS) else ""
    if not first and SIZES.index(theirs.size) > SIZES.index(mine.size) and not defender.settled & PRONE:
        return f"{defender.name} is too big to {mode} unless prone"
    return ""


def _hurt(fight: Fight, attacker: Figure, mode: str) -> bool:
    second_pummel = fight.rulings.weaponless_system == "ua2" and mode == PUMMEL
    return bool(attacker.marks & (marks.HURT_BY_TARGET if second_pummel else marks.HURT))


def begin_together(fight: Fight, acts: tuple[Act, ...]) -> None:
    """These acts are level with a foe's, so only what came before them can cost the attack."""
    for index, _ in acts:
        figure = fight.figures[index]
        mode = figure.declaration.mode or figure.declaration.kind
        if mode in WEAPONLESS and not _hurt(fight, figure, mode):
            figure.marks |= marks.UNDER_WAY


def keeps_attack(fight: Fight, attacker: Figure, mode: str) -> bool:
    if _hurt(fight, attacker, mode) and not attacker.marks & marks.UNDER_WAY:
        lapse(fight, attacker, HURT_FIRST)
        return False
    return True


def attack(fight: Fight, attackers: Sequence[Figure], defender: Figure, mode: str) -> None:
    """One roll. Only System II's grapples and overbears have more than one attacker."""
    first = fight.rulings.weaponless_system == "ua1"
    attackers = attackers if first or mode != GRAPPLE else _who_fit(fight, attackers, defender)
    attacker = max(attackers, key=lambda one: one.sheet.against_ac_10 - one.sheet.strength_to_hit)
    resume(fight, attacker, defender, TOGETHER)
    for one in attackers:
        turn_hostile(fight, one)
    if deflected(fight, defender, attacker, harm(mode)):
        return
    facing = crowding.facing(fight, attacker, defender)
    modifiers = {STRENGTH: attacker.sheet.strength_to_hit}
    changes: Modifiers = {}
    hand = Weapon(mode, natural=True)
    if not first:
        modifiers[HELPERS] = (len(attackers) - 1) * (2 if mode == GRAPPLE else 1)
        changes = _second_system(attacker, defender, mode, facing == "rear", modifiers)
        hand = replace(hand, against_armour=weapons()["fist"].against_armour if mode == PUMMEL else ())
    helpless = defender.settled & HELPLESS
    if not helpless and not roll_to_hit(fight, attacker, defender, hand, facing, modifiers, ac_changes=changes)[0]:
        return
    spoil(fight, defender)
    if mode == PUMMEL:
        (_jab if first else _pummel)(fight, attacker, defender)
    elif mode == OVERBEAR:
        change(fight, defender, defender.conditions & ~KNEELING | PRONE, "UA 106-108")
    elif first:
        lay(fight, defender, Hampered(rounds=1), "UA 106")
    elif holds.hold_on(attacker, defender):
        loosen(fight, defender, attacker)
    else:
        defender.marks |= 0 if defender.marks & (marks.UNDER_WAY | marks.LOOKS_BACK) else marks.SKIPS
        for one in attackers:
            holds.seize(fight, one, defender, 0, "held", "UA 107", Clutched)


def _who_fit(fight: Fight, attackers: Sequence[Figure], defender: Figure) -> Sequence[Figure]:
    most = _GRAPPLERS["prone" if defender.settled & PRONE else defender.sheet.size]
    room = max(1, min(most[SIZES.index(one.sheet.size)] for one in attackers))
    for one in attackers[room:]:
        fight.note(NO_ROOM, one)
    return attackers[:room]


def _second_system(attacker: Figure, defender: Figure, mode: str, behind: bool, modifiers: Modifiers) -> Modifiers:
    """Adds to the attacker's `modifiers`, and gives the changes to the target's AC."""
    mine, theirs = attacker.sheet, defender.sheet
    if mode == OVERBEAR:
        legs = -10 if theirs.monster.endswith(_OVER_SIX_LEGS) else _LEGS.get(theirs.shape, 0)
        return {SIZE: _OVERBEAR_SIZE[theirs.size][SIZES.index(mine.size)], LEGS: legs}
    changes = {defence.NO_SHIELD: theirs.shield_bonus} if theirs.shield else {}
    if mode == GRAPPLE:
        plate = theirs.armour is not None and "plate" in theirs.armour.name
        changes[NO_ENCHANTMENT] = 0 if plate else theirs.armour_plus
        if holds.hold_on(attacker, defender):
            changes[HOLDER_STRENGTH] = -theirs.strength_to_hit
        return changes
    # The rear attack's own +2 is the one that System II gives for a pummel from behind.
    if behind:
        modifiers[UNAWARES] = 2 if mine.level_as("thief", "assassin") else 0
    elif defender.marks & marks.SURPRISED:
        modifiers[UNAWARES] = 2
    if mine.level_as("paladin") and not implement(attacker):
        modifiers[BARE_HANDED] = -2
    return changes


def _strike_for(fight: Fight, attacker: Figure, defender: Figure, sides: int, bonus: int) -> None:
    points = fight.dice.roll(DAMAGE, attacker, Amount((sides,)), {STRENGTH: bonus}, defender, PUMMEL)
    if wound(fight, defender, max(points, 1), harm(PUMMEL), attacker) and holds.hold_on(attacker, defender):
        loosen(fight, defender, attacker)


def _jab(fight: Fight, attacker: Figure, defender: Figure) -> None:
    hard = implement(attacker) not in ("", "kick")
    _strike_for(fight, attacker, defender, 2, attacker.sheet.strength_damage if hard else 0)
    if not defender.marks & marks.WAS_DELAYED and not defender.conditions & HELPLESS:
        defender.marks |= marks.DELAYED | marks.WAS_DELAYED
        fight.note(SHAKEN, target=defender)


def _pummel(fight: Fight, attacker: Figure, defender: Figure) -> None:
    sides, column = _OBJECTS[implement(attacker)]
    _strike_for(fight, attacker, defender, sides, attacker.sheet.strength_damage)
    multiple, most = _STUNS[_protection(defender)][column]
    strength = attacker.sheet.strength
    chance = most if strength > (18, 0) else min(most, strength.score * multiple)
    if not chance or defender.conditions & (HELPLESS | GONE):
        return
    if not fight.dice.at_most(STUN, attacker, {STUN_CHANCE: chance}, defender):
        return
    if defender.conditions & STUNNED:
        rounds = fight.dice.roll(OUT_TIME, attacker, Amount((4,)))
        lay(fight, defender, KnockedOut(rounds=lasting(fight, rounds)), "UA 107")
    else:
        stun_briefly(fight, defender, fight.dice.roll(STUN_TIME, attacker, Amount((10,))), "UA 107")


def _protection(defender: Figure) -> int:
    """Its row of the stun table; where two fit, the weaker."""
    sheet = defender.sheet
    if sheet.armour is None:
        return 0 if sheet.ac >= 7 else 1 if sheet.ac >= 3 else 2
    return 0 if sheet.armour.ac >= 8 or sheet.worn_helmet == "none" else 1 if sheet.armour.ac >= 3 else 2
