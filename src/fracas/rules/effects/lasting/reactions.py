"""Creatures that answer harm in their own way: they heal, slow, divide, burst or turn to mist."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments, Time
from fracas.books.harms import BLOWS
from fracas.books.units import FEET_TO_THE_INCH
from fracas.books.weapons import Harm
from fracas.model.conditions import FLED, OUT, SLOWED
from fracas.model.effects import Blow, Effect, Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat.damage import heal
from fracas.rules.effects.delivery import Delivery, roll_named, roll_time
from fracas.rules.effects.lasting.defences import Against, Immune
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.power import CHANCE, MM, Power
from fracas.rules.effects.vocabulary import kind, outcome_named
from fracas.rules.field import crowding
from fracas.rules.state.changes import inflict, lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.stricken import Stricken

FEEDS = Rule("the {what} does {who} nothing but good", MM)
GROWS = Rule("{who} grows by {number} hit points", MM)
SLOWS = Rule("the {what} slows {who} for {number:round}", MM)
GLANCES = Rule("the {what} does only {number} damage to {who}", MM)
SPLITS = Rule("the {what} does no damage, and {who} is now in {number} parts, which all attack", "ruling dividing")
HALF_A_JELLY = Rule("it is only a part of {who}, and does half damage", MM)
MIST = Rule("{who} is beaten, turns to mist, and drifts off to its coffin", MM)
SETS_OFF = Rule("that sets off the {what} of {who}", MM)
RELEASE = Roll("retort", "to set it off", MM, 100)

MOST_PARTS = 4


@dataclass(frozen=True, kw_only=True)
class Answers(Against):
    """Tactics take it for an immunity, though the harm is rolled."""

    def stops(self, harm: Harm) -> bool:
        return self.concerns(harm)


@dataclass(frozen=True, kw_only=True)
class HealedBy(Answers):
    per_die: int
    grows: Amount | None

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        if points <= 0 or not self.concerns(harm):
            return points
        fight.note(FEEDS, me, what=harm.name)
        if self.grows:
            gain = fight.dice.roll(roll_named("growth", "hit points gained", MM), me, self.grows)
            me.max_hp += gain
            fight.note(GROWS, me, number=gain)
        elif me.real:
            heal(fight, me, self.per_die * max(harm.dice, 1) or points, harm.name)
        return 0


@kind("healed_by", merit="special defence")
def healed_by(arguments: Arguments) -> tuple[Power]:
    kinds, per_die = arguments.harms("", required=True), arguments.number("per_die", 1, 10, 0)
    return (HealedBy(kinds=kinds, per_die=per_die, grows=arguments.dice("grows")),)


@dataclass(frozen=True, kw_only=True)
class SlowedBy(Answers):
    """With `damage` it takes that in place of the harm."""

    time: Time
    damage: Amount | None

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        if points <= 0 or not self.concerns(harm):
            return points
        if not me.conditions & SLOWED:
            rounds = roll_time(fight, me, self.time, "slowness", MM)
            fight.note(SLOWS, me, what=harm.name, number=rounds)
            lay(fight, me, Stricken(name="slowness", conditions=SLOWED, rounds=lasting(fight, rounds)), MM)
        return fight.dice.roll(roll_named("damage", "lesser damage", MM), me, self.damage) if self.damage else 0


@kind("slowed_by", changes="rate")
def slowed_by(arguments: Arguments) -> tuple[Power]:
    kinds, time = arguments.harms("", required=True), arguments.time("duration") or arguments.missing("duration", "3r")
    return (SlowedBy(kinds=kinds, time=time, damage=arguments.dice("damage")),)


class Glancing(Against):
    """A point from a blow, and a point a die from anything else."""

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        least = max(harm.dice, 1) if BLOWS.isdisjoint(harm.kinds) else 1
        if points <= least or not self.concerns(harm):
            return points
        fight.note(GLANCES, me, what=harm.name, number=least)
        return least


@kind("glancing", merit="special defence")
def glancing(arguments: Arguments) -> tuple[Power]:
    return (Glancing(kinds=arguments.harms("", required=True)),)


@dataclass(frozen=True, kw_only=True)
class Divided(Effect):
    id = "divided"
    parts: int = 1


@dataclass(frozen=True, kw_only=True)
class Divides(Immune):
    """The parts stay together as one figure, and share its hit points (ruling dividing)."""

    halved: bool

    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        parts = min((me.effect(Divided) or Divided()).parts + 1, MOST_PARTS)
        me.effects = tuple(effect for effect in me.effects if not isinstance(effect, Divided))
        lay(fight, me, Divided(name=f"in {parts} parts", parts=parts))
        fight.note(SPLITS, me, what=harm.name, number=parts)

    def routine(self, me: Figure, target: Figure, attacks: Routine) -> Routine:
        return attacks * (me.effect(Divided) or Divided()).parts

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        if not (self.halved and blow.attacker.effect(Divided)):
            return points
        fight.note(HALF_A_JELLY, blow.attacker)
        return max(points // 2, 1)


@kind("divides", merit="special defence")
def divides(arguments: Arguments) -> tuple[Power]:
    return (Divides(kinds=arguments.harms("by", required=True), halved=arguments.flag("halved")),)


class Mist(Power):
    def falls(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        if not me.conditions & FLED:
            fight.note(MIST, me)
            inflict(fight, me, FLED, MM)
        return True


@kind("mist", merit="special defence")
def mist(arguments: Arguments) -> tuple[Power]:
    return (Mist(),)


@dataclass(frozen=True, kw_only=True)
class Retort(Power):
    """What befalls the foes within so many `feet`, or else the attacker, `when` it is hit, touched or wounded."""

    called: str
    outcome: Outcome
    when: str
    feet: int
    chance: int

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        if self.when == "hit" or (self.when == "touched" and blow.weapon.natural and not blow.missile):
            self._go_off(fight, blow.target, [] if blow.missile else [blow.attacker])
        return False

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        if self.when == "wounded" and not me.conditions & OUT and self.called not in me.spent:
            me.spend(self.called)
            self._go_off(fight, me, [])

    def _go_off(self, fight: Fight, me: Figure, victims: list[Figure]) -> None:
        if self.feet:
            victims = fight.field.within(self.feet, fight.field.where(me), crowding.foes_in_view(fight, me))
        if victims and (self.chance == 100 or fight.dice.at_most(RELEASE, me, {CHANCE: self.chance})):
            fight.note(SETS_OFF, me, what=self.called)
            self.outcome.afflict(Delivery(fight, me, self.outcome.harm(self.called), self.source), victims)


@kind("retort", merit="special defence")
def retort(arguments: Arguments) -> tuple[Power]:
    called = " ".join(arguments.words("name", "spores,effect=death"))
    found = Retort(
        called=called,
        outcome=outcome_named(arguments, arguments.text("effect") or arguments.missing("effect", "death")),
        when=arguments.choice("when", ("hit", "touched", "wounded"), "hit"),
        feet=int(arguments.inches("radius") * FEET_TO_THE_INCH),
        chance=arguments.number("chance", 1, 100, 100),
    )
    if found.when == "wounded" and not found.feet:
        arguments.missing("radius", "2")
    return (found,)
