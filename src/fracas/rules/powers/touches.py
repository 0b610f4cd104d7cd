"""What a hit brings with it: poison, paralysis, petrification, a charm, or corrosion."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.matrices import Save
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import Sheet
from fracas.rules.combat.poison import POISON
from fracas.rules.combat.saves import saves
from fracas.rules.powers.afflictions import EFFECTS, Affliction, affliction
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import MM, Power, Words
from fracas.rules.powers.riders import Rider, damage_roll
from fracas.rules.powers.vocabulary import saving_throw
from fracas.rules.state.hooks import resisted

ADJUSTMENT = Rule("this poison", MM)


@dataclass(frozen=True, kw_only=True)
class Touch(Rider):
    what: str
    affliction: Affliction

    def lands(self, fight: Fight, blow: Blow) -> None:
        kinds = POISON.kinds if self.what == POISON.name else ()
        self.affliction.befall(fight, blow.attacker, blow.target, self.affliction.harm(self.what, *kinds))


@dataclass(frozen=True, kw_only=True)
class Sting(Rider):
    """The attack's own damage is its poison's, and a save cuts that to `on_save`."""

    save: Save | None
    adjustment: int
    on_save: Amount

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        me, victim = blow.attacker, blow.target
        if not self.rides(blow):
            return points
        spared = resisted(fight, victim, POISON)
        if spared or (self.save and saves(fight, victim, self.save, POISON, me, {ADJUSTMENT: self.adjustment})):
            return fight.dice.roll(damage_roll("lesser"), me, self.on_save, None, victim, POISON.name)
        return points


@dataclass(frozen=True, kw_only=True)
class Corrodes(Rider):
    """What is ruined, and how fast, differs with each creature. The referee is told when it could happen."""

    materials: Words

    def lands(self, fight: Fight, blow: Blow) -> None:
        sheet = blow.target.sheet
        if sheet.weapons or sheet.shield or (sheet.armour and sheet.armour.ac < 10):
            self._tell(fight, blow.attacker, f"it has touched the gear of {blow.target.name}")

    def fits(self, sheet: Sheet) -> bool:
        return True

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        if not blow.weapon.natural and not blow.missile:
            self._tell(fight, blow.target, f"{blow.attacker.name} has struck it with the {blow.weapon.title}")
        return False

    def _tell(self, fight: Fight, me: Figure, contact: str) -> None:
        fight.hand_over(me, "corrosion", f"{contact}, and it eats {' and '.join(self.materials)}")


def _touch(arguments: Arguments, what: str, effect: str, save: Save | None = None) -> tuple[Power, ...]:
    return (Touch(what=what, affliction=affliction(arguments, effect, save), attacks=arguments.attacks()),)


def poison(arguments: Arguments) -> tuple[Power, ...]:
    effect = arguments.choice("effect", (*EFFECTS, "damage"), "death")
    if effect != "damage":
        return _touch(arguments, POISON.name, effect, "poison")
    save, adjustment = saving_throw(arguments, "poison")
    on_save = arguments.dice("on_save") or Amount()
    return (Sting(save=save, adjustment=adjustment, on_save=on_save, attacks=arguments.attacks()),)


def paralysis(arguments: Arguments) -> tuple[Power, ...]:
    return _touch(arguments, "paralysis", "paralysis")


def petrify(arguments: Arguments) -> tuple[Power, ...]:
    return _touch(arguments, "petrification", "stone")


def charm_touch(arguments: Arguments) -> tuple[Power, ...]:
    return _touch(arguments, "charm", "charm")


def corrodes(arguments: Arguments) -> tuple[Power, ...]:
    arguments.leave("corrosion")
    return (Corrodes(materials=arguments.words("", "metal/wood"), attacks=arguments.attacks()),)
