"""OSRIC's brawling and grappling: ordinary attacks, with real damage and no fending (ruling osric-grapple)."""

from collections.abc import Sequence
from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.weapons import Weapon
from fracas.model import marks
from fracas.model.conditions import DOWN, GRAPPLED, HELPLESS, KNEELING, PRONE
from fracas.model.declarations import GRAPPLE, OVERBEAR, PUMMEL, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.places import Slot
from fracas.model.rule import Roll, Rule
from fracas.model.ruleset import WeaponlessSystem
from fracas.rules.combat.attack import STRENGTH, roll_to_hit
from fracas.rules.combat.damage import wound
from fracas.rules.combat.melee import CHARGE
from fracas.rules.combat.slots import announce
from fracas.rules.field import crowding
from fracas.rules.state.changes import change, loosen
from fracas.rules.state.hooks import deflected, turn_hostile
from fracas.rules.state.spoiling import spoil
from fracas.rules.weaponless import holds
from fracas.rules.weaponless.bout import harm

DAMAGE = Roll("damage", "damage", "OSRIC")
STRUGGLE = Roll("struggle", "struggle", "ruling osric-grapple")
MIGHT = Rule("STR", "ruling osric-grapple")
BREAKS_FREE = Rule("{who} breaks free of {target}", "ruling osric-grapple")
STILL_HELD = Rule("{who} cannot break the hold of {target}", "ruling osric-grapple")

_DICE = {PUMMEL: Amount((2,)), GRAPPLE: Amount((2,), -1), OVERBEAR: Amount((2,), -1)}


@dataclass(frozen=True, kw_only=True)
class Pinned(holds.Held):
    """Whatever it meant to do, it can only try to get free."""

    id = "pinned"

    def compels(self, fight: Fight, me: Figure) -> Declaration:
        return Declaration(GRAPPLE, (self.by,))

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.settled & GRAPPLED and not me.marks & marks.LOOKS_BACK:
            me.declaration, me.target = self.compels(fight, me), self.by


class Brawling(WeaponlessSystem):
    group_modes = frozenset()
    standing_modes = frozenset({PUMMEL, GRAPPLE})
    cramping = DOWN & ~KNEELING
    subdues_by_halves = True

    def refusal(self, attacker: Figure, defender: Figure | None, mode: str) -> str:
        if mode == GRAPPLE and attacker.effect(Pinned):
            return ""
        if mode != OVERBEAR and attacker.sheet.shape != "humanoid":
            return f"{attacker.name} has no hands to {mode} with"
        if mode == OVERBEAR and (attacker.declaration.kind == OVERBEAR or attacker.settled & DOWN):
            return "under OSRIC an overbear comes at the end of a charge"
        if defender is None:
            return ""
        if defender.sheet.shape in ("bodiless", "shapeless"):
            return f"{defender.name} has no body to take hold of"
        return f"{defender.name} is already down" if mode == OVERBEAR and defender.settled & (DOWN | HELPLESS) else ""

    def hopeless(self, fight: Fight, attacker: Figure, defender: Figure, mode: str, charging: bool) -> bool:
        return mode == OVERBEAR and not charging

    def keep_hold(self, fight: Fight, holder: Figure, victim: Figure, rank: int) -> None:
        """It takes the holder's action, and does no more."""

    def attack(self, fight: Fight, batch: Sequence[tuple[Figure, Slot]], defender: Figure) -> None:
        for attacker, slot in batch:
            pinned = attacker.effect(Pinned) if attacker.settled & GRAPPLED else None
            if pinned is None:
                announce(fight, attacker, slot, defender)
                _brawl(fight, attacker, defender, attacker.declaration.attack)
            elif not attacker.marks & marks.HAS_COUNTERED:
                attacker.marks |= marks.HAS_COUNTERED  # One struggle, however many blows it had.
                announce(fight, attacker, slot._replace(role="struggle", routines=1), fight.figures[pinned.by])
                _struggle(fight, attacker, fight.figures[pinned.by])


def _brawl(fight: Fight, attacker: Figure, defender: Figure, mode: str) -> None:
    turn_hostile(fight, attacker)
    if deflected(fight, defender, attacker, harm(mode)):
        return
    sheet = attacker.sheet
    strong = sheet.strength_in_melee
    modifiers = {STRENGTH: sheet.strength_to_hit * strong, CHARGE: 2 if attacker.marks & marks.CHARGING else 0}
    facing, hand = crowding.facing(fight, attacker, defender), Weapon(mode, natural=True)
    if not defender.settled & HELPLESS and not roll_to_hit(fight, attacker, defender, hand, facing, modifiers)[0]:
        return
    points = fight.dice.roll(DAMAGE, attacker, _DICE[mode], {STRENGTH: sheet.strength_damage * strong}, defender, mode)
    wound(fight, defender, max(points, mode == PUMMEL), harm(mode), attacker)
    if mode == PUMMEL or defender.conditions & HELPLESS:
        return
    spoil(fight, defender, harmed=True)
    if mode == OVERBEAR:
        change(fight, defender, defender.conditions & ~KNEELING | PRONE, "OSRIC")
    elif not attacker.effect(Pinned):
        holds.seize(fight, attacker, defender, 0, "held", "OSRIC", Pinned)


def might(figure: Figure) -> int:
    sheet = figure.sheet
    return 10 + 2 * sheet.hit_dice.dice if sheet.hit_dice and not sheet.strength_in_melee else sheet.strength.score


def _struggle(fight: Fight, victim: Figure, holder: Figure) -> None:
    mine, his = (fight.dice.roll(STRUGGLE, one, Amount((6,)), {MIGHT: might(one)}) for one in (victim, holder))
    fight.note(BREAKS_FREE if mine > his else STILL_HELD, victim, holder)
    if mine > his:
        loosen(fight, holder, victim)
