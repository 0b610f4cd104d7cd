"""House rules for a natural 20 and a natural 1: sure hits and misses, criticals and fumbles."""

from dataclasses import dataclass

from fracas.books.weapons import Harm, Weapon
from fracas.model import marks
from fracas.model.declarations import PICK_UP, WAIT, Declaration
from fracas.model.dice import NATURAL_ONE
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.rulings import OWN_TABLE
from fracas.model.sheet import EMPTY_HANDED
from fracas.rules.combat.saves import saves
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.hands import lose_weapon

TWENTY_HITS = Rule("a natural 20 always hits", "ruling naturals")
ONE_MISSES = Rule("a natural 1 always misses", "ruling naturals")
DROPS = Rule("a fumble: {who} drops the {what}, and must spend the next round getting it back", "ruling fumbles")
STUMBLES = Rule("a fumble: {who} must save, or lose the next round", "ruling fumbles")

_FUMBLE = Harm("fumble")


@dataclass(frozen=True, kw_only=True)
class Fumbled(Effect):
    """It spends the next round finding its feet or, if it `dropped` one, its weapon."""

    id = "fumbled"
    name: str = "fumbled"
    dropped: bool = False

    def compels(self, fight: Fight, me: Figure) -> Declaration | None:
        if self.rounds > 1:
            return None
        if self.dropped:
            return Declaration(PICK_UP) if me.dropped != EMPTY_HANDED else None
        return Declaration(WAIT)


def roll_to_hit(
    fight: Fight,
    roll: Roll,
    attacker: Figure,
    base: int,
    modifiers: Modifiers,
    target: Figure,
    weapon: Weapon,
    face_matters: bool,
) -> int:
    """The face of a hit, or 0. A 20 is sure to be given as it fell."""
    need = base - sum(modifiers.values())
    if need > roll.sides:
        modifiers[TWENTY_HITS] = need - roll.sides
    elif need < 2:
        modifiers[ONE_MISSES] = need - 2
    face = fight.dice.natural(roll, attacker, base, modifiers, target, weapon.name, face_matters)
    if face == NATURAL_ONE and roll.name == "attack":
        _fumble(fight, attacker, weapon)
    return max(face, 0)


def _fumble(fight: Fight, attacker: Figure, weapon: Weapon) -> None:
    rule, held = fight.rulings.fumbles, attacker.weapon
    if rule == OWN_TABLE:
        fight.hand_over(attacker, "a fumble", "settle it by your own table")
    elif attacker.effect(Fumbled):
        return
    elif rule == "lose-round":
        fight.note(STUMBLES, attacker)
        if not saves(fight, attacker, "death", _FUMBLE):
            lay(fight, attacker, Fumbled(rounds=lasting(fight, 1)))
    elif rule == "drop" and held and held.title == weapon.title and attacker.declaration.kind != "throw":
        fight.note(DROPS, attacker, what=held.title)
        lose_weapon(fight, attacker)
        lay(fight, attacker, Fumbled(rounds=lasting(fight, 1), dropped=True))


def has_let_go(figure: Figure, index: int) -> bool:
    """Whether a fumble has just taken this weapon from its hand."""
    fumbled = figure.effect(Fumbled)
    return bool(fumbled and fumbled.dropped and (figure.dropped == index or figure.marks & marks.DISARMED))
