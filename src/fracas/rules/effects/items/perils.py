"""A staff that is broken, a weapon that burns the hand, and a blade that puts out a fire."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.books.units import FEET_TO_THE_INCH
from fracas.books.weapons import Harm
from fracas.model.conditions import FLED
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.combat.damage import slay, wound
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.items.magic_weapons import Held
from fracas.rules.effects.lasting.bonuses import Faced
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.outcomes.wounding import Damage
from fracas.rules.effects.power import Power
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field import zones
from fracas.rules.state.changes import inflict, lay

THROWN_CLEAR = Roll("chance", "to be thrown to another plane", "DMG", 100)
QUENCH = Roll("chance", "to put it out", "DMG", 100)

_FOR_EACH_CHARGE = (8, 6, 4)  # Within one, two and three inches.
_EVEN = 50


class Retribution(Outcome):
    """Tactics never think it worth while."""

    deadly = True

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        fight, me = delivery.fight, delivery.by
        staff = me.declaration.source
        charges = me.charges(staff)
        me.spend(staff, charges)
        delivery.note("{who} breaks the {what}, which has {number:charge}", me, charges, staff)
        for victim in (one for one in victims if one is not me and charges):
            band = min(max(fight.field.distance(me, victim) - 1, 0) // FEET_TO_THE_INCH, len(_FOR_EACH_CHARGE) - 1)
            Damage(dice=Amount((), charges * _FOR_EACH_CHARGE[band]), save="spell").befall(delivery, [victim])
        if fight.dice.at_most(THROWN_CLEAR, me, {delivery.rule(): _EVEN}):
            inflict(fight, me, FLED, delivery.source)
        else:
            slay(fight, me, delivery.source)
        return victims


@kind("retribution")
def retribution(arguments: Arguments) -> tuple[Outcome]:
    return (Retribution(what="retributive strike"),)


@dataclass(frozen=True, kw_only=True)
class Scorches(Held):
    """Once in a fight, when it is first in the hand."""

    dice: Amount

    def opening(self, fight: Fight, me: Figure) -> None:
        if self.in_hand(me) and (handled := Faced(what=self.cause)) not in me.effects:
            lay(fight, me, handled)
            fight.note(self.rule("the {what} burns the hand of {who}"), me, what=self.cause)
            delivery = Delivery(fight, me, Harm(self.cause), self.source)
            wound(fight, me, delivery.roll("damage", "damage", self.dice, me), delivery.harm)


@kind("scorches")
def scorches(arguments: Arguments) -> tuple[Power]:
    return (Scorches(dice=arguments.damage("dice"), attacks=arguments.attacks()),)


@dataclass(frozen=True, kw_only=True)
class Quench(Outcome):
    chance: int

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        fight, me = delivery.fight, delivery.by
        near = (
            it for it in fight.field.zones if abs(it.centre - fight.field.where(me)) <= it.radius + FEET_TO_THE_INCH
        )
        fires = [zone for zone in near if "fire" in zone.name.split()]
        if not fires:
            delivery.note("there is no fire within 10 ft")
        for fire in fires:
            if fight.dice.at_most(QUENCH, me, {delivery.rule(): self.chance}, using=fire.name):
                delivery.note("the {what} goes out", what=fire.name)
                zones.remove(fight, fire)
        return victims


@kind("quench")
def quench(arguments: Arguments) -> tuple[Outcome]:
    return (Quench(what="quenching", chance=arguments.number("chance", 1, 100)),)
