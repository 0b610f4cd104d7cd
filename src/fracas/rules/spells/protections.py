"""Shield, protection from evil and from missiles, and resistance to fire and cold."""

from dataclasses import dataclass

from fracas.books.matrices import Save
from fracas.books.tags import Tag
from fracas.books.weapons import Harm
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule
from fracas.rules.spells.working import Cast, Enchantment, Working, at_friend, source

# One rule for each, so that the single and the ten-foot spell do not add up.
WARDS = {
    evil: Rule(f"protection from {word}", source("protection from evil")) for evil, word in enumerate(("good", "evil"))
}
CONJURED = ("demon", "devil", "elemental")  # ruling wards


@dataclass(frozen=True, kw_only=True)
class Warded(Enchantment):
    against_evil: bool = True
    to_hit: int = 0
    save: int = 0

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if blow.attacker.sheet.evil == self.against_evil:
            modifiers[WARDS[self.against_evil]] = self.to_hit

    def saving(self, fight: Fight, me: Figure, save: Save, harm: Harm, by: Figure | None, modifiers: Modifiers) -> None:
        if by is not None and by.sheet.evil == self.against_evil:
            modifiers[WARDS[self.against_evil]] = self.save

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        bodily = harm.kinds & {"natural", "weaponless"} and "missile" not in harm.kinds
        if not bodily or attacker.sheet.kind not in CONJURED:
            return False
        fight.note(self.rule("{who} is conjured, and cannot touch the warded {target}"), attacker, me)
        return True


def _ward(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    ward = Warded(against_evil=tag.get("vs") == "evil", to_hit=tag.number("to_hit"), save=tag.number("save"))
    words = f"against {tag.get('vs')}, attacks on {{what}} are at {ward.to_hit:+d} and saves at {ward.save:+d}"
    cast.bestow_all(subjects, ward, words)


@dataclass(frozen=True, kw_only=True)
class Shielded(Enchantment):
    hurled: int = 10
    shot: int = 10
    other: int = 10

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        flight = blow.weapon.missile.kind if blow.missile and blow.weapon.missile else ""
        given = self.hurled if flight == "hurled" else self.other if flight in ("", "boulder") else self.shot
        if blow.facing == "front" and given < ac:
            changes[self.rule(f"{self.spell} spell")] = given - ac


def _set_ac(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    shield = Shielded(hurled=tag.number("hurled"), shot=tag.number("shot"), other=tag.number("other"))
    words = f"from the front {{what}} is AC {shield.other} ({shield.shot} if shot at, {shield.hurled} if thrown at)"
    cast.bestow_all(subjects, shield, words)


@dataclass(frozen=True, kw_only=True)
class Blocks(Enchantment):
    """`what` is a kind of harm, or `normal_missiles`."""

    what: str = ""

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        return self.what in harm.kinds and self._stops(fight, me, harm)

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        normal = "missile" in harm.kinds and bool(harm.kinds & {"weapon", "natural"})
        if self.what != "normal_missiles" or not normal or harm.name in ("rock", "boulder"):
            return False
        # A strong monster's blow counts as magical, but its arrow does not.
        enchanted = any(weapon.plus > 0 for weapon in attacker.sheet.weapons if weapon.name == harm.name)
        return not enchanted and self._stops(fight, me, harm)

    def _stops(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        what = "missile" if "missile" in harm.kinds else harm.name
        fight.note(self.rule(f"{{who}}'s {self.spell} stops the {{what}}"), me, what=what)
        return True


def _blocks(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    cast.bestow_all(subjects, Blocks(what=tag.get()), f"{{what}} is proof against {tag.get().replace('_', ' ')}")


@dataclass(frozen=True, kw_only=True)
class Resistant(Enchantment):
    energy: str = ""
    save: int = 0

    def saving(self, fight: Fight, me: Figure, save: Save, harm: Harm, by: Figure | None, modifiers: Modifiers) -> None:
        if self.energy in harm.kinds:
            modifiers[self.rule()] = self.save

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        if self.energy not in harm.kinds:
            return points
        fight.note(self.rule("{what} halves the {number} damage to {who}"), me, what=self.spell, number=points)
        return points // 2


def _resist_energy(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    effect = Resistant(energy=tag.get("type"), save=tag.number("save"))
    cast.bestow_all(subjects, effect, f"{{what}} takes half damage from {effect.energy}, and saves at {effect.save:+d}")


WORKINGS = {
    "ward": Working(_ward, at_friend, "vs to_hit save bars radius"),
    "set_ac": Working(_set_ac, at_friend, "hurled shot other from"),
    "blocks": Working(_blocks, at_friend, "_"),
    "resist_energy": Working(_resist_energy, at_friend, "type save"),
}
