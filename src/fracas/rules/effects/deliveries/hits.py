"""What comes with a hit: any outcome, poison, or a doubled blow."""

from dataclasses import dataclass, replace

from fracas.books.amounts import Amount, amount
from fracas.books.arguments import Arguments, Words
from fracas.books.weapons import natural_attack, weapons
from fracas.model.conditions import GONE, SENSELESS
from fracas.model.effects import Blow, Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import harm_of
from fracas.rules.combat.damage import slay, wound
from fracas.rules.combat.poison import POISON, Poisoned, brewed
from fracas.rules.combat.saves import saves
from fracas.rules.effects.delivery import Delivery, roll_named
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.outcomes.wounding import damage_of
from fracas.rules.effects.power import MM, Power, attacks_of, carries
from fracas.rules.effects.vocabulary import kind, outcome_named
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting
from fracas.rules.state.hooks import resisted

ONSET = Roll("duration", "rounds until the venom works", "DMG 20", secret=True)
VENOM_TYPE = Rule("type of venom", "DMG 20")
WORN_OFF = Rule("half-strength venom", "ruling blade-venom")
DOUBLED = Rule("a natural {number} doubles the damage", MM)

# Save bonus, rounds of onset, and damage; type D kills within the round.
_VENOMS = {"a": (4, amount("1d4+1"), 15), "b": (3, amount("1d3"), 25), "c": (2, amount("1"), 35), "d": (1, Amount(), 0)}


def still_up(figure: Figure) -> bool:
    """Nobody goes on mauling a foe who has just dropped (ruling lethal-overflow)."""
    return not figure.conditions & (GONE | SENSELESS)


def both_hit(me: Figure, hits: Routine) -> bool:
    """A creature's forelimbs are the first two attacks of its routine."""
    return len(hits) > 1 and hits[:2] == me.sheet.natural[:2]


def maul(fight: Fight, by: Figure, victim: Figure, what: str, dice: Amount) -> int:
    """Damage done by the creature's own body, with no roll to hit. Returns what was taken."""
    points = fight.dice.roll(roll_named("damage", f"{what} damage", MM), by, dice, None, victim, what)
    return wound(fight, victim, points, harm_of(by, natural_attack(what, dice)), by)


@dataclass(frozen=True, kw_only=True)
class Rider(Power):
    """It comes with a hit by any of these `attacks` or, if none is named, with every hit."""

    attacks: Words = ()

    def carriers(self, sheet: Sheet) -> Words:
        return self.attacks

    def fits(self, sheet: Sheet) -> bool:
        return any(carries(weapon, self.carriers(sheet)) for weapon in attacks_of(sheet))

    def is_stranded(self, sheet: Sheet) -> bool:
        """A drow with no crossbow is no news."""
        is_kit = self.attacks and any(carries(weapon, self.attacks) for weapon in weapons().entries)
        return not self.fits(sheet) and not is_kit

    def rides(self, blow: Blow) -> bool:
        return carries(blow.weapon, self.carriers(blow.attacker.sheet))

    def hit(self, fight: Fight, blow: Blow) -> None:
        if self.rides(blow) and not blow.target.conditions & GONE:
            self.lands(fight, blow)

    def lands(self, fight: Fight, blow: Blow) -> None:
        """The blow that carries it has hit, and its victim is still there."""


@dataclass(frozen=True, kw_only=True)
class OnAHit(Rider):
    outcome: Outcome

    def lands(self, fight: Fight, blow: Blow) -> None:
        harm = self.outcome.harm(self.outcome.called or self.outcome.what)
        harm = harm if blow.weapon.natural else brewed(harm)
        self.outcome.afflict(Delivery(fight, blow.attacker, harm, self.source), [blow.target])


def on_a_hit(arguments: Arguments, outcome: Outcome) -> Power:
    return OnAHit(outcome=outcome, attacks=arguments.attacks())


class ExtraDamage(OnAHit):
    """With no kind of its own, it is of the same stuff as the blow."""

    def lands(self, fight: Fight, blow: Blow) -> None:
        if still_up(blow.target):
            own = self.outcome.harm(self.outcome.what)
            harm = own if own.kinds else harm_of(blow.attacker, blow.weapon)._replace(name="extra")
            self.outcome.afflict(Delivery(fight, blow.attacker, harm, self.source), [blow.target])


@kind("extra_damage")
def extra_damage(arguments: Arguments) -> tuple[Power]:
    damage = damage_of(arguments, "damage")
    label = f"{damage.what if damage.kinds else 'extra'} damage"
    return (ExtraDamage(outcome=replace(damage, label=label), attacks=arguments.attacks()),)


@dataclass(frozen=True, kw_only=True)
class DoubleDamage(Rider):
    on: int
    reads_face = True

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        if blow.face < self.on or not self.rides(blow):
            return points
        fight.note(DOUBLED, number=blow.face)
        return 2 * points


@kind("double_damage")
def double_damage(arguments: Arguments) -> tuple[Power]:
    return (DoubleDamage(on=arguments.number("on", 1, 20, 20), attacks=arguments.attacks()),)


@dataclass(frozen=True, kw_only=True)
class Sting(Rider):
    """The attack's own damage is its poison's, and a save cuts that to `on_save`."""

    poison: Outcome
    on_save: Amount

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        delivery = Delivery(fight, blow.attacker, POISON, self.source)
        if not self.rides(blow) or self.poison.befall(delivery, [blow.target]):
            return points
        return delivery.roll("damage", "lesser damage", self.on_save, blow.target)


@kind("poison", merit="exceptional")
def poison(arguments: Arguments) -> tuple[Outcome | Power]:
    arguments.usual_save = "poison"
    effect = arguments.text("effect").removesuffix("poison") or "death"
    if effect == "damage":
        venom = Outcome(**usual(arguments, POISON.name, "poison"))
        return (Sting(poison=venom, on_save=arguments.dice("on_save") or Amount(), attacks=arguments.attacks()),)
    # Another power that has `effect=poison` shares its arguments with this.
    outcome = outcome_named(arguments, "death" if effect == "poison" and arguments.tag.name != "poison" else effect)
    return (replace(outcome, called=POISON.name, kinds=outcome.kinds | POISON.kinds),)


@dataclass(frozen=True, kw_only=True)
class BladeVenom(Rider):
    """Full strength on the first hit, half on the second, and then gone (DMG 20)."""

    grade: str

    def lands(self, fight: Fight, blow: Blow) -> None:
        me, victim = blow.attacker, blow.target
        bonus, onset, points = _VENOMS[self.grade]
        hits = me.spent.count(self._dose(blow))
        if resisted(fight, victim, brewed(POISON)):
            return
        if saves(
            fight, victim, "poison", POISON, me, {VENOM_TYPE: bonus, WORN_OFF: 4 if hits > 1 and not points else 0}
        ):
            return
        if points:
            lay(
                fight, victim, Poisoned(rounds=lasting(fight, fight.dice.roll(ONSET, me, onset)), points=points // hits)
            )
        else:
            slay(fight, victim, "DMG 20")

    def hit(self, fight: Fight, blow: Blow) -> None:
        if self.rides(blow) and blow.attacker.spent.count(self._dose(blow)) < 2:
            blow.attacker.spend(self._dose(blow))
            super().hit(fight, blow)

    def _dose(self, blow: Blow) -> str:
        return f"venom on {blow.weapon.title}"


@kind("venom")
def venom(arguments: Arguments) -> tuple[Power]:
    return (BladeVenom(grade=arguments.choice("", _VENOMS), attacks=arguments.attacks()),)
