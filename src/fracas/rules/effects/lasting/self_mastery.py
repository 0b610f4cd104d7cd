"""A paladin's hands, a monk's self-healing and quivering palm, and a druid's change of shape."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.model.conditions import GONE, HELPLESS, OUT
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.model.sheet import EMPTY_HANDED
from fracas.rules import targets
from fracas.rules.combat.attack import melee_to_hit, roll_to_hit
from fracas.rules.combat.damage import heal, slay
from fracas.rules.effects.delivery import roll_named
from fracas.rules.effects.feat import Feat
from fracas.rules.effects.power import Power, can_hurt
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import blow_worth
from fracas.rules.field import crowding, movement
from fracas.rules.state.hooks import turn_hostile

TENTHS_HEALED = Roll("healing", "tenths of the wounds healed", "PHB 21")
QUIVERS = Rule("{who} sets up the fatal vibrations in {target}, and wills its death", "ruling quivering-palm")

_LOOKED_TO = 8  # Friends.


@dataclass(frozen=True, kw_only=True)
class HealingTouch(Feat):
    called = "hands"
    uses = 1
    dice: Amount

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        patient = target or me
        if patient.conditions & GONE or not (patient.real or patient.temporary):
            return f"{patient.name} has no wounds that it could heal"
        return "" if movement.can_tend(fight, me, patient) else f"{patient.name} is too far away"

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        if target and not me.engaged:
            fight.field.go_to(me, target)
        roll = roll_named("healing", "healing", self.source)
        points = fight.dice.roll(roll, me, self.dice) if self.dice.dice else self.dice.bonus
        heal(fight, target or me, points, self.cause or "a healing touch")

    def _patients(self, fight: Fight, me: Figure) -> list[Figure]:
        return [me, *(one for one in fight.standing[me.side][:_LOOKED_TO] if one is not me and not one.sheet.rider)]

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        """For one who is down to a third, if that does more good than his blows would."""
        if not fight.round or self.usable in me.spent or (me.engaged and self.dice.mean < blow_worth(me)):
            return None
        for one in self._patients(fight, me):
            if 3 * one.hp <= one.max_hp and one.real >= self.dice.mean and not self.hindrance(fight, me, one):
                return self.at(None if one is me else one)
        return None


class SelfHealing(HealingTouch):
    called = "self-healing"

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        return super().hindrance(fight, me, None) if target in (None, me) else f"{me.name} can heal nobody else"

    def _patients(self, fight: Fight, me: Figure) -> list[Figure]:
        return [me]


@kind("healing_touch")
def healing_touch(arguments: Arguments) -> tuple[Power]:
    dice = (arguments.dice("dice") or Amount()).plus(Amount((), max(int(arguments.measure("points")), 0)))
    if not dice.dice and not arguments.text("points"):
        arguments.missing("points", "2/level")
    return ((SelfHealing if arguments.choice("on", ("self",), "") else HealingTouch)(dice=dice),)


class QuiveringPalm(Feat):
    called = "quivering palm"
    uses = 1

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        if target is None or target is me or target.conditions & GONE:
            return "the quivering palm needs a victim"
        hand = me.sheet.routines[EMPTY_HANDED]
        if not hand or target.sheet.lifeless or not can_hurt(me, hand[0], target):
            return f"{target.name} is proof against the quivering palm"
        if target.sheet.level > me.sheet.level or target.max_hp > 2 * me.max_hp:
            return f"{target.name} has too many hit dice or hit points for the quivering palm"
        near = target.index in me.engaged or targets.within_reach(fight, me, target)
        return "" if near else f"{target.name} is out of reach"

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        assert target
        hand = me.sheet.routines[EMPTY_HANDED][0]
        turn_hostile(fight, me)
        targets.join(fight, me, target)
        facing, modifiers = crowding.facing(fight, me, target), melee_to_hit(me.sheet, hand)
        if target.settled & HELPLESS or roll_to_hit(fight, me, target, hand, facing, modifiers)[0]:
            fight.note(QUIVERS, me, target)
            slay(fight, target, "PHB 31")

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        """On a foe who would stand up to three rounds of his blows."""
        for foe in (fight.figures[index] for index in me.engaged):
            stout = foe.hp > 3 * blow_worth(me) and not foe.conditions & OUT
            if stout and not me.sheet.orders.manner and not self.why_not(fight, me, foe):
                return self.at(foe)
        return None


@kind("quivering_palm")
def quivering_palm(arguments: Arguments) -> tuple[Power]:
    return (QuiveringPalm(),)


class ChangeShape(Feat):
    called = "shape"
    uses = 3

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        if me.real:
            heal(fight, me, me.real * fight.dice.roll(TENTHS_HEALED, me, Amount((6,))) // 10, "the change of shape")
        fight.hand_over(
            me,
            "change of shape",
            "a reptile, bird or mammal; its attacks and AC stay as they are until you change them",
        )


@kind("change_shape")
def change_shape(arguments: Arguments) -> tuple[Power]:
    return (ChangeShape(),)
