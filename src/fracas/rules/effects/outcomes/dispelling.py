"""Dispel magic (ruling dispel)."""

from dataclasses import dataclass

from fracas.books.arguments import Arguments
from fracas.model.conditions import CANNOT_ACT, SLOWED
from fracas.model.effects import Effect, Zone
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import Appraisal
from fracas.rules.field import zones
from fracas.rules.state.changes import lift
from fracas.rules.state.spoiling import spoil

DISPEL = Roll("dispel", "to dispel", "PHB, dispel magic", 100)


@dataclass(frozen=True, kw_only=True)
class Dispel(Outcome):
    """The chance changes by so much for each level `above` or `under` that of the spell's caster."""

    chance: int
    above: int
    under: int
    frees = True

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        """One roll for each spell, however many in the area bear it."""
        spells: dict[tuple[str, int, int], list[tuple[Figure, Effect]]] = {}
        for subject in victims:
            spoil(delivery.fight, subject, harmed=True)
            for effect in subject.effects:
                if effect.level:
                    spells.setdefault((effect.name, effect.by, effect.level), []).append((subject, effect))
        lying = self._zones(delivery, victims)
        for zone in lying:
            spells.setdefault((zone.name, zone.by, zone.level), [])
        if not spells:
            delivery.note("there is no spell there to dispel")
        for (name, by, level), borne in spells.items():
            bearers = [bearer for bearer, _ in borne]
            if by != delivery.by.index and not self._overpowers(delivery, name, level):
                if not bearers:
                    delivery.note("the {what} stays", what=name)
                delivery.note_all(f"the {name} stays on {{what}}", bearers)
                continue
            for zone in (zone for zone in lying if (zone.name, zone.by, zone.level) == (name, by, level)):
                delivery.note("the {what} is dispelled", what=name)
                zones.remove(delivery.fight, zone)
            delivery.note_all(f"the {name} is dispelled from {{what}}", bearers)
            for bearer, effect in borne:
                lift(delivery.fight, bearer, effect, delivery.source)
        return victims

    def _zones(self, delivery: Delivery, victims: list[Figure]) -> list[Zone]:
        """Those in which it falls, and any wall that it meets on the way. Aimed at nobody, it finds a wall."""
        fight = delivery.fight
        here = fight.field.where(delivery.by)
        spots = [fight.field.where(one) for one in (*victims, *(fight.figures[index] for index in delivery.aimed_at))]
        return [
            zone
            for zone in fight.field.zones
            if not zone.proof
            if any(zone.lies_between(here, spot) if zone.wall else zone.holds(spot) for spot in spots)
            or (zone.wall and not spots)
        ]

    def _overpowers(self, delivery: Delivery, name: str, level: int) -> bool:
        lead = (delivery.level or delivery.by.sheet.level) - level
        side, each = ("above", self.above) if lead > 0 else ("below", self.under)
        chance = {
            delivery.rule("base chance"): self.chance,
            delivery.rule(f"levels {side} its caster"): abs(lead) * each,
        }
        return delivery.fight.dice.at_most(DISPEL, delivery.by, chance, using=name)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        side = view.outlook.me.side
        bound = (
            one
            for one in figures
            if any(it.level and (it.conditions & (CANNOT_ACT | SLOWED) or one.side != side) for it in one.effects)
        )
        return sum(max(friend.hp, 0) for friend in bound) / 2


@kind("dispel")
def dispel(arguments: Arguments) -> tuple[Outcome]:
    above, under = arguments.number("above", 0, 100, 0), arguments.number("below", -100, 0, 0)
    return (Dispel(what="dispelling", chance=arguments.number("chance", 1, 100), above=above, under=under),)
