"""What does a creature no harm, less harm or more."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from fracas.books.arguments import Arguments
from fracas.books.harms import BLOWS
from fracas.books.matrices import Save
from fracas.books.weapons import Harm
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule, named
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import harm_of
from fracas.rules.effects.lasting.bonuses import Faced
from fracas.rules.effects.lasting.resistance import MagicResistance, shrugs_off
from fracas.rules.effects.lasting.vitality import Inert
from fracas.rules.effects.power import MM, Power, attacks_of
from fracas.rules.effects.sorts import Creatures, creatures
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import Appraisal
from fracas.rules.state.changes import lay

VULNERABLE = Rule("vulnerable", MM)
IMMUNE = Rule("{who} is immune to the {what}", MM)
NOT_ALIVE = Rule("{who} is not alive, and is untouched by the {what}", "ruling lifeless")
NEEDS_BETTER = Rule("it takes a {what} to harm {who}", MM)
HALVED = Rule("{who} takes only half damage from the {what}", MM)
WORSENED = Rule("{who} is vulnerable to the {what}, which does {number} more", MM)

_PROVOKED = Faced(what="attack from inside a ward")
_NOTHING_TO_THE_LIFELESS = frozenset({"sleep", "charm", "fear", "poison", "disease", "drain", "death"})


class Proof(Power):
    """Whatever it `stops` comes to nothing: the damage, and all that a blow would have brought with it."""

    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        if self.cause:
            fight.note(self.rule("{who}'s {what}"), me, what=f"{self.cause} stops the {harm.name}")
        else:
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

    @cached_property
    def turns_blows(self) -> bool:
        return not self.kinds.isdisjoint(
            {*BLOWS, "edged", "blunt", "piercing", "missile", "normal_missile", "silver", "iron"}
        )

    @property
    def named(self) -> str:
        return " and ".join(sorted(self.kinds)).replace("_", " ")


class Immune(Against, Proof):
    id = "immune"

    def stops(self, harm: Harm) -> bool:
        return self.concerns(harm)

    @property
    def tenacious(self) -> bool:
        return not self.kinds.isdisjoint({*BLOWS, "edged", "blunt", "piercing"})

    @property
    def words(self) -> str:
        return f"{{what}} is proof against {self.named}"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        share = 1 if "spell" in self.kinds else 0.3 if "mind" in self.kinds else 0
        return share * view.enemy_magic(friend) if share and friend is view.outlook.me else 0


@dataclass(frozen=True, kw_only=True)
class ImmuneToSome(Against):
    """Only when the spell or power comes from such `creatures`."""

    creatures: Creatures

    def shuts_out(self, fight: Fight, me: Figure, by: Figure, harm: Harm) -> bool:
        if stopped := self.concerns(harm) and self.creatures.include(by.sheet):
            fight.note(self.rule("{who} is immune to the {what} of {target}"), me, by, harm.name)
        return stopped


class Lifeless(Immune):
    def explain(self, fight: Fight, me: Figure, harm: Harm) -> None:
        fight.note(NOT_ALIVE, me, what=harm.name)


@dataclass(frozen=True, kw_only=True)
class Barrier(Against):
    """Such an attack, by such `creatures`, comes to nothing before it is rolled."""

    id = "barrier"
    creatures: Creatures = Creatures()
    until_attacked: bool = False  # It does not keep off one that has been attacked from inside it.

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.until_attacked and self.creatures.include(blow.target.sheet) and _PROVOKED not in blow.target.effects:
            lay(fight, blow.target, _PROVOKED)

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        if not self.keeps_off(attacker, harm):
            return False
        if self.creatures.only:
            fight.note(self.rule("{who} is kept at bay, and cannot touch the warded {target}"), attacker, me)
        else:
            what = "missile" if "missile" in harm.kinds else harm.name
            fight.note(self.rule("{who}'s {what}"), me, what=f"{self.cause or 'nature'} stops the {what}")
        return True

    @cached_property
    def turns_blows(self) -> bool:
        return True

    def keeps_off(self, attacker: Figure, harm: Harm) -> bool:
        provoked = self.until_attacked and _PROVOKED in attacker.effects
        return self.concerns(harm) and self.creatures.include(attacker.sheet) and not provoked

    @property
    def words(self) -> str:
        if self.creatures.only and "weapon" in self.kinds:
            return f"no {' or '.join(self.creatures.only)} can get at {{what}}"
        return "" if self.creatures.only else f"{{what}} is proof against {self.named}s"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        foes = view.outlook.foes
        if any(other.kinds == self.kinds for other in friend.all_effects(Barrier)):
            return 0
        if self.creatures.only:
            return view.guarding(friend, self.creatures.include(foes[0].sheet))
        bows = [foe.weapon.missile for foe in foes if foe.weapon and foe.weapon.damage is None and not foe.engaged]
        return sum(bow.damage.mean for bow in bows if bow) if friend is view.outlook.me else 0


def _halve(fight: Fight, me: Figure, harm: Harm, points: int, power: Power) -> int:
    if points > 0 and power.cause:
        fight.note(power.rule("{what} halves the {number} damage to {who}"), me, what=power.cause, number=points)
    elif points > 0:
        fight.note(HALVED, me, what=harm.name)
    return points // 2


class HalfDamage(Against):
    id = "half-damage"

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        return _halve(fight, me, harm, points, self) if self.concerns(harm) else points

    @property
    def words(self) -> str:
        return f"{{what}} takes half damage from {self.named}"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        powers = (effect for foe in view.outlook.foes for effect in foe.effects if isinstance(effect, Power))
        feared = any(not self.kinds.isdisjoint(power.threatens) for power in powers)
        return friend.hp / 2 if feared and friend is view.outlook.me else 0


@dataclass(frozen=True, kw_only=True)
class NeedsWeapon(Proof):
    """Below `plus`, only a material in `full` or `half` bites. `only` is the one edge that does."""

    plus: int
    full: frozenset[str]
    half: frozenset[str]
    half_below: int
    only: str

    @property
    def tenacious(self) -> bool:
        return True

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
        return _halve(fight, me, harm, points, self) if feeble and harm.kinds & BLOWS else points


@dataclass(frozen=True, kw_only=True)
class Resist(Against):
    chance: int

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        return self.concerns(harm) and shrugs_off(fight, me, harm, {named("resistance", self.source): self.chance})

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        return self.resists(fight, blow.target, harm_of(blow.attacker, blow.weapon, blow.missile))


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


@kind("needs_weapon", merit="special defence")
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


@kind("vulnerable")
def vulnerable(arguments: Arguments) -> tuple[Power, ...]:
    kinds = arguments.harms("to", required=True)
    times, per_die = arguments.number("times", 2, 10, 1), arguments.number("per_die", 1, 10, 0)
    save = arguments.number("save", -20, -1, 0)
    if times == 1 and not per_die and not save:
        arguments.missing("times", "2")
    return (Vulnerable(kinds=kinds, times=times, per_die=per_die, save=save),)


@kind("immune")
def immune(arguments: Arguments) -> tuple[Power]:
    kinds, excepted = arguments.harms("", required=True), arguments.harms("except")
    if (whose := creatures(arguments, "by", "")).only:
        return (ImmuneToSome(kinds=kinds, excepted=excepted, creatures=whose),)
    return (Immune(kinds=kinds, excepted=excepted),)


@kind("barrier")
def barrier(arguments: Arguments) -> tuple[Power]:
    kinds, excepted = arguments.harms("", required=True), arguments.harms("except")
    until = bool(arguments.choice("until", ("attacked",), ""))
    return (Barrier(kinds=kinds, excepted=excepted, creatures=creatures(arguments, "vs", ""), until_attacked=until),)


@kind("half_damage", merit="special defence")
def half_damage(arguments: Arguments) -> tuple[Power]:
    return (HalfDamage(kinds=arguments.harms("", required=True), excepted=arguments.harms("except")),)


@kind("resist")
def resist(arguments: Arguments) -> tuple[Power]:
    chance = int(arguments.measure("chance")) or arguments.missing("chance", "90")
    if chance < 1 or (chance > 100 and "level" not in arguments.text("chance")):
        arguments.refuse("chance must be a whole number from 1 to 100.")
    return (Resist(kinds=arguments.harms("to", required=True), chance=min(chance, 100)),)


@dataclass(frozen=True, kw_only=True)
class Evasion(Power):
    """Damage that a save would halve is escaped by one and, with `half_anyway`, halved without."""

    half_anyway: bool

    def evades(self, fight: Fight, me: Figure, saved: bool, points: int) -> int:
        if saved and points:
            fight.note(self.rule("{who} has saved, and so escapes all of the damage"), me)
        elif self.half_anyway and points:
            fight.note(self.rule("{who} takes only half, even without a save"), me)
        return 0 if saved else points // 2 if self.half_anyway else points


@kind("evasion")
def evasion(arguments: Arguments) -> tuple[Power]:
    return (Evasion(half_anyway=bool(arguments.choice("failed", ("half",), ""))),)


def by_nature(sheet: Sheet, powers: list[Power]) -> Iterator[Power]:
    """The defences that need no tag."""
    if sheet.lifeless:
        yield Lifeless(kinds=_NOTHING_TO_THE_LIFELESS, innate=True)
    if sheet.magic_resistance:
        yield MagicResistance(innate=True)
    if not sheet.move and not attacks_of(sheet) and any(isinstance(power, Immune) for power in powers):
        yield Inert(innate=True)
