"""Being caught on a line, or lifted and dropped (rulings strands and beholder-eyes)."""

from dataclasses import dataclass

from fracas.books.abilities import Strength
from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.model.conditions import ENTANGLED, GONE, OUT, PRONE
from fracas.model.effects import LASTING, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat.damage import wound
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.lasting.bonuses import Enfeebled
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.vocabulary import kind
from fracas.rules.state.changes import inflict, lift

BREAK_FREE = Roll("escape", "to break free", "ruling strands", 6)
DOORS = Rule("chance to open doors", "PHB 9")
FREED = Rule("{who} is free of the {what}", "ruling strands")

_DOORS = ((Strength(18, 100), 5), (Strength(18, 51), 4), (Strength(16), 3), (Strength(8), 2))


@dataclass(frozen=True, kw_only=True)
class Tethered(Effect):
    id = "tethered"
    conditions: int = ENTANGLED

    def upkeep(self, fight: Fight, me: Figure) -> None:
        chance = next((chance for least, chance in _DOORS if me.sheet.strength >= least), 1)
        slack = fight.figures[self.by].conditions & OUT
        if slack or (not me.conditions & OUT and fight.dice.at_most(BREAK_FREE, me, {DOORS: chance})):
            fight.note(FREED, me, what=self.cause)
            lift(fight, me, self, "ruling strands")


@dataclass(frozen=True, kw_only=True)
class Tether(Outcome):
    weakens: bool

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:
            delivery.note("{who} is held fast by the {what} of {target}", victim)
            delivery.bestow(victim, Tethered(), LASTING)
            if self.weakens and not victim.effect(Enfeebled) and not victim.sheet.lifeless:
                delivery.note("{who} loses half their strength, and deals half damage", victim)
                delivery.bestow(victim, Enfeebled(name="weakened", percent=50), LASTING)


@kind("tether")
def tether(arguments: Arguments) -> tuple[Outcome]:
    return (Tether(weakens=arguments.flag("weakens"), **usual(arguments, "line", None, moot=ENTANGLED)),)


@dataclass(frozen=True, kw_only=True)
class Dash(Outcome):
    dice: Amount
    weight: int
    deadly = True

    def unfit(self, figure: Figure) -> str:
        return "too heavy" if figure.sheet.weight > self.weight else super().unfit(figure)

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:
            delivery.note("{who} is lifted and dashed to the ground", victim)
            points = delivery.roll("damage", "falling damage", self.dice, victim)
            wound(delivery.fight, victim, points, delivery.harm._replace(kinds=frozenset(), level=0), delivery.by)
            if not victim.conditions & (GONE | OUT):
                inflict(delivery.fight, victim, PRONE, delivery.source)


@kind("dash")
def dash(arguments: Arguments) -> tuple[Outcome]:
    weight = arguments.number("weight", 1, 10_000, 250)
    return (Dash(dice=arguments.damage("dice"), weight=weight, **usual(arguments, "fall", "spell")),)
