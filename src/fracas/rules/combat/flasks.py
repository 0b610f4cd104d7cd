"""Burning oil, holy water and acid (DMG 64-65)."""

from dataclasses import dataclass
from typing import NamedTuple

from fracas.books.amounts import Amount, amount
from fracas.books.weapons import Harm, Weapon
from fracas.model.conditions import GONE, HELPLESS
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat import missiles
from fracas.rules.combat.attack import roll_to_hit
from fracas.rules.combat.damage import wound
from fracas.rules.combat.saves import saves
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import deflected, resisted, turn_hostile

RANGES = (10, 20, 30)
SPLASH_FEET = 3
BURNS_ON = amount("1d6")

SCATTER = Roll("scatter", "feet astray", "DMG 64")
DIRECTION = Roll("direction", "direction", "DMG 64")
STAYS_WHOLE = Roll("flask", "for the flask to stay whole", "DMG 80", 20, base="table")
FLASK_DAMAGE = Roll("damage", "damage", "DMG 64")
LANDS = Rule("it lands {number} ft from {target}, {what}", "DMG 64")
UNBROKEN = Rule("the flask does not break", "DMG 80")
HARMLESS = Rule("{what} does {who} no harm", "DMG 65")

_DIRECTIONS = ("long right", "right", "short right", "short", "short left", "left", "long left", "long")


class Contents(NamedTuple):
    direct: Amount
    splash: Amount
    whole_on: int
    kinds: frozenset[str]


CONTENTS = {
    "oil": Contents(amount("2d6"), amount("1d3"), 18, frozenset({"fire", "normal_fire"})),
    "acid": Contents(amount("2d4"), amount("1"), 20, frozenset({"acid"})),
    "holy water": Contents(amount("1d6+1"), amount("2"), 19, frozenset({"holy"})),
    "unholy water": Contents(amount("1d6+1"), amount("2"), 19, frozenset({"unholy"})),
}


@dataclass(frozen=True, kw_only=True)
class Burning(Effect):
    """Oil that struck squarely burns on for a second round."""

    id = "burning"
    name: str = "burning"

    def expired(self, fight: Fight, me: Figure) -> None:
        _scald(fight, fight.figures[self.by], me, "oil", BURNS_ON)


_AS_WEAPONS = {name: Weapon(name) for name in CONTENTS}


def flasks_left(figure: Figure, name: str) -> int | None:
    """None when the sheet keeps no count of them."""
    return figure.charges(name) if name in figure.sheet.supplies else None


def harms(name: str, figure: Figure) -> bool:
    sheet = figure.sheet
    if name == "holy water":
        return sheet.kind in ("undead", "demon", "devil") and sheet.monster != "ghost"
    return name != "unholy water" or bool(sheet.level_as("paladin"))


def throw(fight: Fight, thrower: Figure, aimed_at: Figure, name: str) -> None:
    """Oil is thrown with a lit rag. Those fighting the target are near enough to be splashed (ruling splashes)."""
    contents = CONTENTS[name]
    if flasks_left(thrower, name) is not None:
        thrower.spend(name)
    turn_hostile(fight, thrower)
    target = missiles.struck_by(fight, aimed_at)
    if deflected(fight, target, thrower, Harm(name, contents.kinds | {"missile"})):
        return
    hit = bool(target.settled & HELPLESS) or _hits(fight, thrower, target, name)
    near = [fight.figures[index] for index in target.engaged]
    if not hit:
        feet = fight.dice.roll(SCATTER, thrower, amount("1d6"))
        direction = _DIRECTIONS[(fight.dice.roll(DIRECTION, thrower, amount("1d8")) - 1) % len(_DIRECTIONS)]
        fight.note(LANDS, target=target, what=direction, number=feet)
        near = [target] if feet <= SPLASH_FEET else []
    if fight.dice.at_least(STAYS_WHOLE, thrower, contents.whole_on, {}, using=name):
        fight.note(UNBROKEN)
        return
    if hit and _scald(fight, thrower, target, name, contents.direct) and name == "oil":
        lay(fight, target, Burning(rounds=lasting(fight, 1), by=thrower.index))
    for figure in near:
        if harms(name, figure) and not saves(fight, figure, "poison", Harm("splash"), thrower):
            _scald(fight, thrower, figure, name, contents.splash)


def _hits(fight: Fight, thrower: Figure, target: Figure, name: str) -> bool:
    modifiers = missiles.aim(fight, thrower, target, RANGES)
    cover = missiles.screen(fight, thrower.declaration, target)
    facing = thrower.declaration.facing or "front"
    return bool(
        roll_to_hit(fight, thrower, target, _AS_WEAPONS[name], facing, modifiers, ac_changes=cover, missile=True)[0]
    )


def _scald(fight: Fight, thrower: Figure, victim: Figure, name: str, dice: Amount) -> bool:
    harm = Harm("burning oil" if name == "oil" else name, CONTENTS[name].kinds, dice=len(dice.dice))
    if victim.conditions & GONE:
        return False
    if not harms(name, victim):
        fight.note(HARMLESS, victim, what=name)
        return False
    if resisted(fight, victim, harm):
        return False
    wound(fight, victim, fight.dice.roll(FLASK_DAMAGE, thrower, dice, None, victim, harm.name), harm, thrower)
    return True
