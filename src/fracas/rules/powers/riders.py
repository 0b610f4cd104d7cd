"""What the powers that come with a hit have in common."""

from dataclasses import dataclass
from functools import lru_cache

from fracas.books.amounts import Amount
from fracas.books.weapons import Harm, natural_attack
from fracas.model.conditions import GONE
from fracas.model.effects import Blow, Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import harm_of
from fracas.rules.combat.damage import wound
from fracas.rules.powers.base import MM, Power, Words, attacks_of, carries


@dataclass(frozen=True, kw_only=True)
class Rider(Power):
    """It comes with a hit by any of these `attacks` or, if none is named, with every hit."""

    attacks: Words = ()

    def carriers(self, sheet: Sheet) -> Words:
        return self.attacks

    def fits(self, sheet: Sheet) -> bool:
        return any(carries(weapon, self.carriers(sheet)) for weapon in attacks_of(sheet))

    def rides(self, blow: Blow) -> bool:
        return carries(blow.weapon, self.carriers(blow.attacker.sheet))

    def hit(self, fight: Fight, blow: Blow) -> None:
        if self.rides(blow) and not blow.target.conditions & GONE:
            self.lands(fight, blow)

    def lands(self, fight: Fight, blow: Blow) -> None:
        """The blow that carries it has hit, and its victim is still there."""


def both_hit(me: Figure, hits: Routine) -> bool:
    """A creature's forelimbs are the first two attacks of its routine."""
    return len(hits) > 1 and hits[:2] == me.sheet.natural[:2]


@lru_cache(maxsize=256)
def damage_roll(what: str) -> Roll:
    return Roll("damage", f"{what} damage", MM)


def deal(fight: Fight, by: Figure, victim: Figure, harm: Harm, dice: Amount) -> int:
    """Damage that needs no roll to hit. Returns what was taken."""
    return wound(fight, victim, fight.dice.roll(damage_roll(harm.name), by, dice, None, victim, harm.name), harm, by)


def maul(fight: Fight, by: Figure, victim: Figure, what: str, dice: Amount) -> int:
    """As `deal`, for damage done by the creature's own body."""
    return deal(fight, by, victim, harm_of(by, natural_attack(what, dice)), dice)
