"""What a fight leaves behind: ageing, disease and lycanthropy."""

from dataclasses import dataclass, replace

from fracas.books.amounts import Amount
from fracas.books.matrices import Save
from fracas.books.weapons import Harm
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat.damage import slay
from fracas.rules.combat.saves import saves
from fracas.rules.powers import immune_to
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import CHANCE, MM, Power
from fracas.rules.powers.riders import Rider
from fracas.rules.powers.vocabulary import saving_throw
from fracas.rules.state.changes import lay

AGEING = Roll("ageing", "ageing", MM)
INFECTS = Roll("disease", "to pass on disease", MM, 100, secret=True)
ADJUSTMENT = Rule("this disease", MM)
AGES = Rule("{who} ages {number:year}", MM)
OLD_AGE = Rule("that is more than a whole life", "ruling ageing")
INFECTED = Rule("{who} has caught a disease", MM)

DISEASE = Harm("disease", frozenset({"disease"}))
_LONGEST_LIFE = {"dwarf": 450, "elf": 1600, "gnome": 750, "half-elf": 325, "halfling": 200, "half-orc": 80}
_HUMAN_LIFE = 120


@dataclass(frozen=True, kw_only=True)
class Aged(Effect):
    years: int

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fight.hand_over(me, "ageing", f"{self.years} years older, with whatever that brings")


def grow_older(fight: Fight, victim: Figure, years: int) -> None:
    if victim.sheet.lifeless:
        return
    fight.note(AGES, victim, number=years)
    if before := victim.effect(Aged):
        years += before.years
        victim.swap(before, Aged(years=years))
    else:
        lay(fight, victim, Aged(years=years))
    if years > _LONGEST_LIFE.get(victim.sheet.race, _HUMAN_LIFE if victim.sheet.race else _LONGEST_LIFE["elf"]):
        fight.note(OLD_AGE)
        slay(fight, victim, "")


@dataclass(frozen=True, kw_only=True)
class Age(Rider):
    years: Amount
    times: int

    def lands(self, fight: Fight, blow: Blow) -> None:
        if not blow.target.sheet.lifeless:
            rolled = fight.dice.roll(AGEING, blow.attacker, self.years, None, blow.target)
            grow_older(fight, blow.target, rolled * self.times)


@dataclass(frozen=True, kw_only=True)
class Diseased(Effect):
    carrier: str
    ends_with_fight = False

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fight.hand_over(me, "disease", f"caught from the {self.carrier}; its course is yours")


@dataclass(frozen=True, kw_only=True)
class Disease(Rider):
    chance: int
    save: Save | None
    adjustment: int

    def lands(self, fight: Fight, blow: Blow) -> None:
        me, victim = blow.attacker, blow.target
        if victim.effect(Diseased) or immune_to(victim, DISEASE.kinds) or victim.sheet.level_as("paladin"):
            return
        if self.chance < 100 and not fight.dice.at_most(INFECTS, me, {CHANCE: self.chance}, victim):
            return
        if not (self.save and saves(fight, victim, self.save, DISEASE, me, {ADJUSTMENT: self.adjustment})):
            fight.note(INFECTED, victim, secret=True)
            lay(fight, victim, Diseased(carrier=me.sheet.monster or me.name))


@dataclass(frozen=True, kw_only=True)
class Bitten(Effect):
    """The damage that lycanthropes' teeth and claws have done it."""

    points: int

    def aftermath(self, fight: Fight, me: Figure) -> None:
        if 2 * self.points >= me.max_hp:
            fight.hand_over(me, "lycanthropy", "lost half or more of their hit points to a werebeast, and is infected")


class Lycanthropy(Rider):
    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        victim = blow.target
        if self.rides(blow) and victim.sheet.kind in ("men", "demi-human", "humanoid"):
            if bitten := victim.effect(Bitten):
                victim.swap(bitten, replace(bitten, points=min(bitten.points + points, victim.max_hp)))
            else:
                lay(fight, victim, Bitten(points=points))
        return points


def age(arguments: Arguments) -> tuple[Power, ...]:
    dice, multiplied, factor = arguments.text("years").partition("x")
    years = arguments.dice("years", dice) or arguments.missing("years", "1d4x10")
    times = arguments.dice("years", factor) if multiplied else Amount((), 1)
    if times is None or times.dice or not times.bonus:
        arguments.refuse("years must be dice, or dice times a number, like 1d4x10.")
    return (Age(years=years, times=times.bonus, attacks=arguments.attacks()),)


def disease(arguments: Arguments) -> tuple[Power, ...]:
    save, adjustment = saving_throw(arguments, None)
    chance = arguments.number("chance", 1, 100, 100)
    return (Disease(chance=chance, save=save, adjustment=adjustment, attacks=arguments.attacks()),)


def lycanthropy(arguments: Arguments) -> tuple[Power, ...]:
    return (Lycanthropy(attacks=arguments.attacks() or ("natural",)),)
