"""What the three modes share: the two bodies, how they compare, and the bruises."""

from typing import Literal, NamedTuple

from fracas.books.amounts import Amount
from fracas.books.weaponless_terms import Term
from fracas.books.weapons import Harm
from fracas.model.conditions import GRAPPLED, HELPLESS, PRONE, SLOWED, STUNNED
from fracas.model.declarations import PUMMEL, Facing
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.rules.combat.damage import share, wound
from fracas.rules.state.stunning import stun

# What a row of a result table leads to.
Sequel = Literal["done", "another blow", "again", "counter"]

BRUISE = Roll("damage", "damage", "DMG 72-73")
ROW = Rule("from the table", "DMG 72-73")
STRENGTH_BONUS = Rule("STR", "ruling strength-damage")
UNFEELING = Rule("{who} feels only the real part of it, and cannot be stunned", "ruling unusual-targets")

STRENGTH = Rule("STR", "DMG 72-73")
TENTHS = Rule("exceptional STR", "DMG 72-73")
DEXTERITY = Rule("DEX", "DMG 72")
DEFENDER_STRENGTH = Rule("defender's STR", "DMG 73")
DEFENDER_TENTHS = Rule("defender's exceptional STR", "DMG 73")
DEFENDER_DEXTERITY = Rule("defender's DEX", "DMG 72-73")
DEFENDER_SHIELD = Rule("defender's shield", "DMG 72")
DEFENDER_ARMOUR = Rule("defender's armour", "DMG 72")
DEFENDER_SLOWED = Rule("defender slowed", "DMG 72-73")
DEFENDER_STUNNED = Rule("defender stunned", "DMG 72-73")
DEFENDER_HELPLESS = Rule("defender helpless", "DMG 72")
DEFENDER_HASTED = Rule("defender hasted", "DMG 72")
DEFENDER_FASTER = Rule("defender faster", "DMG 72; ruling base-movement")
WEIGHT = Rule("weight", "DMG 72-73")
HEIGHT = Rule("height", "DMG 72-73")

_ARMOURS = {"leather": "leather or padded", "chain": "studded to chain", "plate": "splint to plate"}


class Bout(NamedTuple):
    """One weaponless attack as it is made."""

    attacker: Figure
    defender: Figure
    facing: Facing = "front"
    using: str = ""
    charging: bool = False

    @property
    def active(self) -> bool:
        """Whether the defender's DEX and shield are any use to him (ruling active-defender)."""
        return "rear" not in self.facing and not self.defender.conditions & (STUNNED | HELPLESS)

    @property
    def shielded(self) -> bool:
        return self.active and self.facing == "front" and self.defender.has_shield

    @property
    def prone(self) -> bool:
        return bool(self.defender.conditions & PRONE)


def harm(mode: str) -> Harm:
    return Harm(mode, frozenset({"weaponless"}))


def implement(figure: Figure) -> str:
    """What it pummels with, if not the fist. A butt or pommel goes with the weapon, should that be lost."""
    using = figure.declaration.using if figure.declaration.kind == PUMMEL else ""
    return "" if using == "fist" or (using in ("butt", "pommel") and figure.weapon is None) else using


def dexterity(figure: Figure) -> int:
    """10 where none is stated (ruling missing-stats)."""
    return figure.sheet.full_dexterity or 10


def armour(figure: Figure, term: dict[str, Term]) -> int:
    """The list's line for its sort of armour, if it has one."""
    line = term.get(_ARMOURS.get(figure.sheet.armour.group, "")) if figure.sheet.armour else None
    return line.value if line else 0


def hampering_ac(figure: Figure) -> int:
    """Armour and carried shield, with no DEX or magic; hide counts as none (ruling grapple-ac)."""
    return (figure.sheet.armour.ac if figure.sheet.armour else 10) - figure.has_shield


def tenths_more(mine: int, theirs: int) -> int:
    """Whole tenths by which the attacker is the bigger, cut toward zero (ruling size-difference)."""
    steps = 10 * abs(mine - theirs) // theirs
    return steps if mine > theirs else -steps


def base_move(fight: Fight, figure: Figure) -> int:
    return figure.sheet.move if fight.rulings.base_movement == "armour" else figure.sheet.racial_move


def can_dodge(defender: Figure) -> bool:
    """Speed is no help to the prone, the held or the stunned."""
    return not defender.conditions & (PRONE | GRAPPLED | STUNNED | HELPLESS)


def plight(defender: Figure, term: dict[str, Term]) -> Modifiers:
    """The pummel's and the grapple's line for a defender in a bad way; the worst counts."""
    if defender.conditions & HELPLESS:
        return {DEFENDER_HELPLESS: term["defender helpless"].value}
    if defender.conditions & STUNNED:
        return {DEFENDER_STUNNED: term["defender stunned"].value}
    return {DEFENDER_SLOWED: term["defender slowed"].value} if defender.conditions & SLOWED else {}


def bruise(fight: Fight, bout: Bout, mode: str, points: int, parts: int) -> None:
    """A row's damage with the STR bonus, of which one part in `parts` is real."""
    if not points:
        return
    attacker, defender = bout.attacker, bout.defender
    if bonus := attacker.sheet.strength_damage:
        points = max(1, fight.dice.roll(BRUISE, attacker, Amount(), {ROW: points, STRENGTH_BONUS: bonus}, defender))
    if defender.sheet.lifeless:
        fight.note(UNFEELING, defender)
        points, parts = share(fight, points, parts), 1
    wound(fight, defender, points, harm(mode), attacker, parts)


def daze(fight: Fight, defender: Figure, source: str) -> None:
    if not defender.sheet.lifeless and not defender.conditions & HELPLESS:
        stun(fight, defender, 1, source)
