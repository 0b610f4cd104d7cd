"""What does a creature no harm, less harm or more; and magic resistance."""

from collections.abc import Iterator
from dataclasses import dataclass

from fracas.books.matrices import Save
from fracas.books.weapons import Harm
from fracas.model.conditions import FLED, OUT
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import harm_of
from fracas.rules.field import crowding
from fracas.rules.powers import can_hurt
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import MM, Power, attacks_of
from fracas.rules.powers.vocabulary import BLOWS, harms
from fracas.rules.state.changes import inflict

RESISTANCE = Roll("resistance", "to resist", MM, 100)
MAGIC_RESISTANCE = Rule("magic resistance", MM)
CASTER_LEVEL = Rule("caster's level", MM)
VULNERABLE = Rule("vulnerable", MM)
IMMUNE = Rule("{who} is immune to the {what}", MM)
NOT_ALIVE = Rule("{who} is not alive, and is untouched by the {what}", "ruling lifeless")
RESISTS = Rule("{who} shrugs off the {what}", MM)
NEEDS_BETTER = Rule("it takes a {what} to harm {who}", MM)
HALVED = Rule("{who} takes only half damage from the {what}", MM)
LEFT_ALONE = Rule("no weapon here can harm {who}, and it cannot follow, so it is left behind", "ruling inert")
WORSENED = Rule("{who} is vulnerable to the {what}, which does {number} more", MM)

PATIENCE = 3
PAR_LEVEL = 11  # The caster that a magic resistance is stated against.
_NOTHING_TO_THE_LIFELESS = frozenset({"sleep", "charm", "fear", "poison", "disease", "drain", "death"})


class Proof(Power):
    """Whatever it `stops` comes to nothing: the damage, and all that a blow would have brought with it."""

    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        fight.note(IMMUNE, me, what=harm.name)

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        stopped = self.stops(harm)
        if stopped:
            self.explain(fight, me, harm)
        return stopped

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        return self.resists(fight, blow.target, harm_of(blow.attacker, blow.weapon, blow.missile))

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        return 0 if points > 0 and self.resists(fight, me, harm) else points


@dataclass(frozen=True, kw_only=True)
class Against(Power):
    """A power that concerns some `kinds` of harm, but for any that is also of the `excepted` kinds."""

    kinds: frozenset[str]
    excepted: frozenset[str] = frozenset()

    def concerns(self, harm: Harm) -> bool:
        return not self.kinds.isdisjoint(harm.kinds) and self.excepted.isdisjoint(harm.kinds)


class Immune(Against, Proof):
    def stops(self, harm: Harm) -> bool:
        return self.concerns(harm)


class Lifeless(Immune):
    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        fight.note(NOT_ALIVE, me, what=harm.name)


class Divides(Immune):
    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        fight.hand_over(me, "dividing", f"the {harm.name} does no damage, and splits it into parts that each attack")


def _halve(fight: Fight, me: Figure, harm: Harm, points: int) -> int:
    if points > 0:
        fight.note(HALVED, me, what=harm.name)
    return points // 2


class HalfDamage(Against):
    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        return _halve(fight, me, harm, points) if self.concerns(harm) else points


@dataclass(frozen=True, kw_only=True)
class NeedsWeapon(Proof):
    """Below `plus`, only a material in `full` or `half` bites. `only` is the one edge that does."""

    plus: int
    full: frozenset[str]
    half: frozenset[str]
    half_below: int
    only: str

    def stops(self, harm: Harm) -> bool:
        if BLOWS.isdisjoint(harm.kinds):
            return False
        if self.only and self.only not in harm.kinds:
            return True
        return max(harm.plus, 0) < self.plus and harm.kinds.isdisjoint(self.full | self.half)

    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        sorts = " or ".join((f"+{self.plus}", *sorted(self.full | self.half)))
        fight.note(NEEDS_BETTER, me, what=" ".join(filter(None, (sorts, self.only, "weapon"))))

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        points = super().takes(fight, me, harm, points)
        feeble = harm.plus < max(self.plus, self.half_below) and harm.kinds.isdisjoint(self.full)
        return _halve(fight, me, harm, points) if feeble and harm.kinds & BLOWS else points


@dataclass(frozen=True, kw_only=True)
class Resist(Against):
    chance: int
    source: str = MM

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        return self.concerns(harm) and _shrugs_off(fight, me, harm, {named("resistance", self.source): self.chance})

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        return self.resists(fight, blow.target, harm_of(blow.attacker, blow.weapon, blow.missile))


class MagicResistance(Power):
    """5% better for each level that the caster is below the 11th, and 5% worse for each above."""

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        if "spell" not in harm.kinds:
            return False
        below_par = PAR_LEVEL - (harm.level or PAR_LEVEL)
        return _shrugs_off(fight, me, harm, {MAGIC_RESISTANCE: me.sheet.magic_resistance, CASTER_LEVEL: 5 * below_par})


def _shrugs_off(fight: Fight, me: Figure, harm: Harm, chance: Modifiers) -> bool:
    resisted = sum(chance.values()) > 0 and fight.dice.at_most(RESISTANCE, me, chance, using=harm.name)
    if resisted:
        fight.note(named(RESISTS.name, next(iter(chance)).source), me, what=harm.name)
    return resisted


@dataclass(frozen=True, kw_only=True)
class Vulnerable(Against):
    times: int
    per_die: int
    save: int

    def saving(self, fight: Fight, me: Figure, save: Save, harm: Harm, by: Figure | None, modifiers: Modifiers) -> None:
        if self.concerns(harm):
            modifiers[VULNERABLE] = self.save

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        if points <= 0 or not self.concerns(harm):
            return points
        more = points * (self.times - 1) + self.per_die * harm.dice
        if more:
            fight.note(WORSENED, me, what=harm.name, number=more)
        return points + more


@dataclass(frozen=True, kw_only=True)
class Inert(Power):
    """It can neither move nor strike, so foes who cannot hurt it soon walk away. `quiet` counts the rounds."""

    quiet: int = 0

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        me.swap(self, Inert())

    def upkeep(self, fight: Fight, me: Figure) -> None:
        if self.quiet < PATIENCE - 1:
            me.swap(self, Inert(quiet=self.quiet + 1))
            return
        foes = crowding.foes_in_view(fight, me)
        if not me.conditions & OUT and not any(can_hurt(foe, w, me) for foe in foes for w in attacks_of(foe.sheet)):
            fight.note(LEFT_ALONE, me)
            inflict(fight, me, FLED, "")


def by_nature(sheet: Sheet) -> Iterator[Power]:
    """The defences that need no tag."""
    if sheet.lifeless:
        yield Lifeless(kinds=_NOTHING_TO_THE_LIFELESS)
    if sheet.magic_resistance:
        yield MagicResistance()
    if not sheet.move and sheet.tag("immune") and not attacks_of(sheet):
        yield Inert()


def needs_weapon(arguments: Arguments) -> tuple[Power, ...]:
    materials = {material: arguments.choice(material, ("full", "half"), "") for material in ("silver", "iron")}
    return (
        NeedsWeapon(
            plus=arguments.number("plus", 1, 10, 1),
            full=frozenset(material for material, damage in materials.items() if damage == "full"),
            half=frozenset(material for material, damage in materials.items() if damage == "half"),
            half_below=arguments.number("half_below", 1, 10, 0),
            only=arguments.choice("only", ("blunt", "edged", "piercing"), ""),
        ),
    )


def immune(arguments: Arguments) -> tuple[Power, ...]:
    return (Immune(kinds=harms(arguments, "", required=True), excepted=harms(arguments, "except")),)


def half_damage(arguments: Arguments) -> tuple[Power, ...]:
    return (HalfDamage(kinds=harms(arguments, "", required=True), excepted=harms(arguments, "except")),)


def resist(arguments: Arguments) -> tuple[Power, ...]:
    return (Resist(kinds=harms(arguments, "to", required=True), chance=arguments.number("chance", 1, 100)),)


def vulnerable(arguments: Arguments) -> tuple[Power, ...]:
    kinds = harms(arguments, "to", required=True)
    times, per_die = arguments.number("times", 2, 10, 1), arguments.number("per_die", 1, 10, 0)
    save = arguments.number("save", -20, -1, 0)
    if times == 1 and not per_die and not save:
        arguments.missing("times", "2")
    return (Vulnerable(kinds=kinds, times=times, per_die=per_die, save=save),)


def divides(arguments: Arguments) -> tuple[Power, ...]:
    arguments.leave("dividing")
    return (Divides(kinds=harms(arguments, "by", required=True)),)
