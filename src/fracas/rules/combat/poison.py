"""Deadly poison, and venom bought for a blade (DMG 20, 81)."""

from dataclasses import dataclass, replace

from fracas.books.amounts import Amount, amount
from fracas.books.weapons import Harm
from fracas.model.conditions import GONE, POISONED
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat.damage import slay, wound
from fracas.rules.combat.saves import saves
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import resisted

POISON = Harm("poison", frozenset({"poison"}))
ONSET = Roll("duration", "rounds until the venom works", "DMG 20", secret=True)
VENOM_TYPE = Rule("type of venom", "DMG 20")
WORN_OFF = Rule("half-strength venom", "ruling blade-venom")

# Save bonus, rounds of onset, and damage; type D kills within the round.
_VENOMS = {"A": (4, amount("1d4+1"), 15), "B": (3, amount("1d3"), 25), "C": (2, amount("1"), 35), "D": (1, Amount(), 0)}


@dataclass(frozen=True, kw_only=True)
class Poisoned(Effect):
    """Poison at work. When its time is up it deals `points` or, with none, kills."""

    name: str = "poison"
    points: int = 0
    ends_with_fight = False

    def expired(self, fight: Fight, me: Figure) -> None:
        if self.points:
            wound(fight, me, self.points, POISON)
        else:
            slay(fight, me, "ruling poison-onset")

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fate = f"takes {self.points} damage" if self.points else "dies"
        fight.hand_over(me, "poison", f"{fate} within {self.rounds} round(s) unless it is cured")


def succumb(fight: Fight, victim: Figure) -> None:
    """Helpless at once, and dead at the end of the next round."""
    if not victim.conditions & (POISONED | GONE):
        lay(fight, victim, Poisoned(rounds=lasting(fight, 1), conditions=POISONED), "ruling poison-onset")


@dataclass(frozen=True, kw_only=True)
class BladeVenom(Effect):
    """Full strength on the first hit, half on the second, and then gone."""

    weapon: str
    hits: int = 0
    ends_with_fight = False

    def hit(self, fight: Fight, blow: Blow) -> None:
        if blow.weapon.title != self.weapon or self.hits > 1 or not blow.weapon.venom:
            return
        blow.attacker.swap(self, replace(self, hits=self.hits + 1))
        bonus, onset, points = _VENOMS[blow.weapon.venom.upper()]
        victim = blow.target
        if victim.conditions & GONE or resisted(fight, victim, POISON):
            return
        modifiers = {VENOM_TYPE: bonus, WORN_OFF: 4 if self.hits and not points else 0}
        if saves(fight, victim, "poison", POISON, blow.attacker, modifiers):
            return
        if points:
            rounds = lasting(fight, fight.dice.roll(ONSET, blow.attacker, onset))
            lay(fight, victim, Poisoned(rounds=rounds, points=points // (self.hits + 1)))
        else:
            slay(fight, victim, "DMG 20")
