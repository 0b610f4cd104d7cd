"""Powers that add to a roll, and the berserker's fury."""

from dataclasses import dataclass

from fracas.books.matrices import Save
from fracas.books.units import PERCENT_TO_THE_POINT
from fracas.books.weapons import Harm, Weapon, weapons
from fracas.model import marks
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule, named
from fracas.model.sheet import Sheet
from fracas.rules.combat.morale import checks_morale
from fracas.rules.powers import vocabulary
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import MM, WHEN, Power, Words, attacks_of, carries, is_one_of, is_so

BERSERK = Rule("berserk", MM)


@dataclass(frozen=True, kw_only=True)
class Bonus(Power):
    """So many `points`: against these `creatures`, with these `attacks` and `when` it is so, if those are given."""

    points: int
    label: str
    source: str = MM
    creatures: Words = ()
    attacks: Words = ()
    when: str = ""

    def add(self, modifiers: Modifiers) -> None:
        rule = named(self.label, self.source)
        modifiers[rule] = modifiers.get(rule, 0) + self.points

    def goes_with(self, weapon: Weapon) -> bool:
        return carries(weapon, self.attacks)

    def applies(self, fight: Fight, weapon: Weapon, foe: Figure) -> bool:
        if self.when and not is_so(fight, self.when):
            return False
        return self.goes_with(weapon) and (not self.creatures or is_one_of(foe.sheet, self.creatures))

    def fits(self, sheet: Sheet) -> bool:
        return not self.attacks or any(map(self.goes_with, attacks_of(sheet)))

    def is_stranded(self, sheet: Sheet) -> bool:
        """An elf with no bow is no news."""
        return not self.fits(sheet) and not any(carries(weapon, self.attacks) for weapon in weapons().entries)


class ToHit(Bonus):
    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.applies(fight, blow.weapon, blow.target):
            self.add(modifiers)


class DamageBonus(Bonus):
    def goes_with(self, weapon: Weapon) -> bool:
        """A bonus `with=weapon` is for strength, which listed damage already has (ruling monster-weapons)."""
        return super().goes_with(weapon) and not (weapon.listed and "weapon" in self.attacks)

    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.applies(fight, blow.weapon, blow.target):
            self.add(modifiers)


class HardToHit(Bonus):
    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.applies(fight, blow.weapon, blow.attacker):
            self.add(modifiers)


class Morale(Bonus):
    def morale(self, me: Figure, modifiers: Modifiers) -> None:
        self.add(modifiers)

    def fits(self, sheet: Sheet) -> bool:
        return checks_morale(sheet)

    def is_stranded(self, sheet: Sheet) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class SaveBonus(Bonus):
    against: Words = ()

    def saving(self, fight: Fight, me: Figure, save: Save, harm: Harm, by: Figure | None, modifiers: Modifiers) -> None:
        dangers = {save, "magic" if save in ("spell", "wand") else save, *harm.kinds}
        if not self.against or not dangers.isdisjoint(self.against):
            self.add(modifiers)


@dataclass(frozen=True, kw_only=True)
class Berserk(Power):
    """It takes its extra attacks when it can, and otherwise the bonus (ruling berserk)."""

    routines: int
    bonus: int

    def rate(self, me: Figure, routines: float) -> float:
        return max(routines, self.routines)

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not blow.missile and (self.routines == 1 or blow.attacker.marks & marks.CHARGING):
            modifiers[BERSERK] = self.bonus


def _narrowed(kind: type[Bonus], arguments: Arguments, points: int, foes: str, attacks: Words = ()) -> tuple[Power]:
    creatures, when = vocabulary.creatures(arguments, foes), arguments.choice("when", WHEN, "")
    if when:
        label = when
    elif kind is HardToHit:
        label = "hard to hit"
    else:
        label = "against this foe" if creatures else "with this attack" if attacks else "its own bonus"
    return (kind(points=points, label=label, creatures=creatures, attacks=attacks, when=when),)


def to_hit(arguments: Arguments) -> tuple[Power, ...]:
    return _narrowed(ToHit, arguments, arguments.number("bonus", -20, 20), "vs", arguments.attacks())


def damage_bonus(arguments: Arguments) -> tuple[Power, ...]:
    return _narrowed(DamageBonus, arguments, arguments.number("bonus", -100, 100), "vs", arguments.attacks())


def hard_to_hit(arguments: Arguments) -> tuple[Power, ...]:
    return _narrowed(HardToHit, arguments, -abs(arguments.number("penalty", -20, 20)), "by")


def morale(arguments: Arguments) -> tuple[Power, ...]:
    points = PERCENT_TO_THE_POINT * arguments.number("bonus", -20, 20)
    return (Morale(points=points, label="its own bonus", source="ruling morale-bonus"),)


def save_bonus(arguments: Arguments) -> tuple[Power, ...]:
    """`levels` moves it along the table, which the rule for saving throws sees to."""
    levels, bonus = arguments.number("levels", 1, 30, 0), arguments.number("bonus", -20, 20, 0)
    arguments.text("vs")
    dangers = dict.fromkeys(("magic", *vocabulary.SAVES, *vocabulary.KINDS))
    against = tuple(arguments.among("vs", word, dangers) for word in arguments.tag.words("vs"))
    if not levels and not bonus:
        arguments.missing("bonus", "+2")
    return (SaveBonus(points=bonus, label="its own bonus", against=against),) if bonus else ()


def berserk(arguments: Arguments) -> tuple[Power, ...]:
    return (Berserk(routines=arguments.number("attacks", 1, 10, 2), bonus=arguments.number("or_to_hit", 0, 20, 2)),)
