"""Unearthed Arcana's Systems I and II (UA 106-108): one d20 attack in place of the DMG's two percentile rolls."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.weapons import Weapon, weapons
from fracas.model import marks
from fracas.model.conditions import DOWN, GONE, GRAPPLED, HELPLESS, KNEELING, PRONE, STUNNED, UNCONSCIOUS
from fracas.model.declarations import GRAPPLE, OVERBEAR, PUMMEL, PUMMELS
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.places import Slot
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.ruleset import WeaponlessSystem
from fracas.model.sheet import SIZES
from fracas.rules.combat import defence
from fracas.rules.combat.attack import DAMAGE, HAMPERED, STRENGTH, roll_to_hit
from fracas.rules.combat.damage import wound
from fracas.rules.combat.slots import announce, lapse, resume
from fracas.rules.field import crowding
from fracas.rules.state.changes import change, lay, loosen
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import deflected, turn_hostile
from fracas.rules.state.spoiling import spoil
from fracas.rules.state.stricken import Stricken
from fracas.rules.state.stunning import stun_briefly
from fracas.rules.weaponless import grapple, holds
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

    id = "hampered"
    conditions: int = GRAPPLED

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        grappling_back = blow.weapon.name == GRAPPLE and holds.hold_on(blow.attacker, blow.target)
        if blow.attacker.settled & GRAPPLED and not grappling_back:
            modifiers[HAMPERED] = -2


@dataclass(frozen=True, kw_only=True)
class Clutched(Hampered, holds.Held):
    """System II's hold, which a blow that lands on the holder breaks."""

    id = "clutched"

    def hit(self, fight: Fight, blow: Blow) -> None:
        if blow.target.index == self.by:
            loosen(fight, blow.target, blow.attacker)


class _OneRoll(WeaponlessSystem):
    """What the two systems share."""

    wounds_forestall = modifies_initiative = True

    def refusal(self, attacker: Figure, defender: Figure | None, mode: str) -> str:
        mine = attacker.sheet
        if mode != OVERBEAR and (mine.shape != "humanoid" or mine.intelligence < 2):
            return f"{attacker.name} cannot {mode}"
        if mode == PUMMEL and mine.kind == "undead" and mine.monster != "vampire":
            return f"{attacker.name} has no strength score to pummel with"
        if mode == OVERBEAR and attacker.settled & PRONE:
            return f"{attacker.name} cannot overbear from the ground"
        if defender is None:
            return ""
        down = mode == OVERBEAR and defender.settled & (DOWN | HELPLESS)
        return self._unfit(attacker, defender, mode) or (f"{defender.name} is already down" if down else "")

    def keep_hold(self, fight: Fight, holder: Figure, victim: Figure, rank: int) -> None:
        grapple.keep_hold(fight, holder, victim, rank)

    def forestalled(self, attacker: Figure) -> bool:
        return bool(attacker.marks & marks.HURT)

    def attack(self, fight: Fight, batch: Sequence[tuple[Figure, Slot]], defender: Figure) -> None:
        groups: dict[str, list[Figure]] = {}
        for attacker, slot in batch:
            if self.forestalled(attacker) and not attacker.marks & marks.UNDER_WAY:
                lapse(fight, attacker, HURT_FIRST)
                continue
            announce(fight, attacker, slot, defender)
            groups.setdefault(attacker.declaration.attack, []).append(attacker)
            if len(batch) > 1:
                fight.note(ONE_ROLL, what=attacker.declaration.attack)
        for mode, attackers in groups.items():
            self._resolve(fight, attackers, defender, mode)

    @abstractmethod
    def _unfit(self, attacker: Figure, defender: Figure, mode: str) -> str:
        """Why the mode cannot be used on this defender, or nothing."""

    @abstractmethod
    def _resolve(self, fight: Fight, attackers: Sequence[Figure], defender: Figure, mode: str) -> None:
        """One roll, and what comes of it."""


class SystemOne(_OneRoll):
    group_modes = frozenset()
    cramping = DOWN & ~KNEELING
    keeps_dexterity = GRAPPLED

    def initiative(self, fight: Fight, attacker: Figure, defender: Figure) -> int:
        return -2

    def refusal(self, attacker: Figure, defender: Figure | None, mode: str) -> str:
        return _not_a_person(attacker) or super().refusal(attacker, defender, mode)

    def _unfit(self, attacker: Figure, defender: Figure, mode: str) -> str:
        taller = defender.sheet.height * 4 > attacker.sheet.height * 5
        return _not_a_person(defender) or (
            f"{defender.name} is more than a quarter taller than {attacker.name}" if taller else ""
        )

    def _resolve(self, fight: Fight, attackers: Sequence[Figure], defender: Figure, mode: str) -> None:
        (attacker,) = attackers
        if _turned_aside(fight, attackers, attacker, defender, mode):
            return
        if not _lands(fight, attacker, defender, Weapon(mode, natural=True), {}, {}):
            return
        if mode == PUMMEL:
            _jab(fight, attacker, defender)
        elif mode == OVERBEAR:
            _fell(fight, defender)
        else:
            lay(fight, defender, Hampered(rounds=1), "UA 106")


class SystemTwo(_OneRoll):
    pummels = PUMMELS
    group_modes = frozenset({GRAPPLE, OVERBEAR})
    prone_to_hit = -2

    def initiative(self, fight: Fight, attacker: Figure, defender: Figure) -> int:
        mode = attacker.declaration.kind
        free = mode == PUMMEL and (attacker.sheet.monk_level or crowding.facing(fight, attacker, defender) == "rear")
        return (0 if free else {PUMMEL: -4, GRAPPLE: -1, OVERBEAR: 0}[mode]) + attacker.sheet.reaction

    def forestalled(self, attacker: Figure) -> bool:
        return bool(attacker.marks & (marks.HURT_BY_TARGET if attacker.declaration.attack == PUMMEL else marks.HURT))

    def _unfit(self, attacker: Figure, defender: Figure, mode: str) -> str:
        theirs = defender.sheet
        if theirs.shape in ("bodiless", "shapeless") or (mode == PUMMEL and theirs.lifeless):
            return f"{defender.name} is not a creature that one can {mode}"
        bigger = SIZES.index(theirs.size) > SIZES.index(attacker.sheet.size)
        if mode != OVERBEAR and bigger and not defender.settled & PRONE:
            return f"{defender.name} is too big to {mode} unless prone"
        return ""

    def _resolve(self, fight: Fight, attackers: Sequence[Figure], defender: Figure, mode: str) -> None:
        attackers = _who_fit(fight, attackers, defender) if mode == GRAPPLE else attackers
        attacker = max(attackers, key=lambda one: one.sheet.against_ac_10 - one.sheet.strength_to_hit)
        if _turned_aside(fight, attackers, attacker, defender, mode):
            return
        modifiers = {HELPERS: (len(attackers) - 1) * (2 if mode == GRAPPLE else 1)}
        behind = crowding.facing(fight, attacker, defender) == "rear"
        changes = _second_system(attacker, defender, mode, behind, modifiers)
        hand = Weapon(mode, natural=True, against_armour=weapons()["fist"].against_armour if mode == PUMMEL else ())
        if not _lands(fight, attacker, defender, hand, modifiers, changes):
            return
        if mode == PUMMEL:
            _pummel(fight, attacker, defender)
        elif mode == OVERBEAR:
            _fell(fight, defender)
        elif holds.hold_on(attacker, defender):
            loosen(fight, defender, attacker)
        else:
            defender.marks |= marks.NONE if defender.marks & (marks.UNDER_WAY | marks.LOOKS_BACK) else marks.SKIPS
            for one in attackers:
                holds.seize(fight, one, defender, 0, "held", "UA 107", Clutched)


def _not_a_person(figure: Figure) -> str:
    person = figure.sheet.kind in _PEOPLE and figure.sheet.shape == "humanoid"
    return "" if person else "System I is for humans, demi-humans and humanoids"


def _turned_aside(fight: Fight, attackers: Sequence[Figure], roller: Figure, defender: Figure, mode: str) -> bool:
    resume(fight, roller, defender, TOGETHER)
    for one in attackers:
        turn_hostile(fight, one)
    return deflected(fight, defender, roller, harm(mode))


def _lands(fight: Fight, attacker: Figure, defender: Figure, hand: Weapon, more: Modifiers, changes: Modifiers) -> bool:
    facing = crowding.facing(fight, attacker, defender)
    modifiers = {STRENGTH: attacker.sheet.strength_to_hit} | more
    if defender.settled & HELPLESS or roll_to_hit(fight, attacker, defender, hand, facing, modifiers, None, changes)[0]:
        spoil(fight, defender)
        return True
    return False


def _fell(fight: Fight, defender: Figure) -> None:
    change(fight, defender, defender.conditions & ~KNEELING | PRONE, "UA 106-108")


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
        modifiers[UNAWARES] = 2 if mine.level_as("thief", "assassin", "thief-acrobat") else 0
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
    strength = attacker.sheet.full_strength
    chance = most if strength > (18, 0) else min(most, strength.score * multiple)
    if not chance or defender.conditions & (HELPLESS | GONE):
        return
    if not fight.dice.at_most(STUN, attacker, {STUN_CHANCE: chance}, defender):
        return
    if defender.conditions & STUNNED:
        rounds = fight.dice.roll(OUT_TIME, attacker, Amount((4,)))
        lay(fight, defender, Stricken(conditions=UNCONSCIOUS, rounds=lasting(fight, rounds)), "UA 107")
    else:
        stun_briefly(fight, defender, fight.dice.roll(STUN_TIME, attacker, Amount((10,))), "UA 107")


def _protection(defender: Figure) -> int:
    """Its row of the stun table; where two fit, the weaker."""
    sheet = defender.sheet
    if sheet.armour is None:
        return 0 if sheet.ac >= 7 else 1 if sheet.ac >= 3 else 2
    return 0 if sheet.armour.ac >= 8 or sheet.worn_helmet == "none" else 1 if sheet.armour.ac >= 3 else 2
