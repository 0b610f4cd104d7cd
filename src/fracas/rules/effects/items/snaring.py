"""Ropes and nets, the oil that slips them, and what shows the unseen."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments, Time
from fracas.books.weapons import Harm
from fracas.model.conditions import ENTANGLED, INVISIBLE
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.items.protections import MISSED_ONCE, Displaced
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.outcomes.afflictions import Stunning
from fracas.rules.effects.outcomes.sight import Images
from fracas.rules.effects.outcomes.wounding import Damage
from fracas.rules.effects.power import Power
from fracas.rules.effects.sorts import sorts_of
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import Appraisal
from fracas.rules.state.changes import lay, lift, rid
from fracas.rules.state.stricken import Stricken

_AS_MEN = {"S": 1.5, "M": 1, "L": 0.375}  # How many of each size take the room of one man.


@dataclass(frozen=True, kw_only=True)
class Bind(Outcome):
    """It `holds` so many men, or so many of the `others`. One who is strong enough tears it."""

    holds: int
    others: tuple[tuple[str, int], ...]
    torn_by: int
    together = True

    def unfit(self, figure: Figure) -> str:
        return super().unfit(figure) or (
            "strong enough to tear it" * (0 < self.torn_by <= figure.sheet.full_strength[0])
        )

    def _within(self, victims: list[Figure]) -> list[Figure]:
        room, within = 1.0 + 1e-9, []
        for victim in victims:
            sorts, usual_number = sorts_of(victim.sheet), self.holds * _AS_MEN[victim.sheet.size]
            share = 1 / next((number for name, number in self.others if name in sorts), usual_number or 1)
            if not self.holds or share <= room:
                within.append(victim)
                room -= share
        return within

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        within = self._within(victims)
        delivery.note_all("it is too short for {what}", [one for one in victims if one not in within])
        return super().befall(delivery, within) if within else []

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        delivery.bestow_all(victims, Stricken(conditions=ENTANGLED), "it binds {what}", self.time)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return view.disabling(self, self._within(figures))


@kind("bind")
def bind(arguments: Arguments) -> tuple[Outcome]:
    others = tuple((name.replace("_", " "), int(arguments.measure("or", n)) or 1) for name, n in arguments.bands("or"))
    holds, torn_by = arguments.number("holds", 1, 100, 0), arguments.number("torn_by", 3, 25, 0)
    fields = usual(arguments, "bonds", "spell", "entangle", timed=True, moot=ENTANGLED)
    return (Bind(holds=holds, others=others, torn_by=torn_by, **fields),)


class Slippery(Power):
    id = "slippery"

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        if slips := "weaponless" in harm.kinds and attacker.declaration.attack == "grapple":
            fight.note(self.rule("{who} is too slippery to hold"), me)
        return slips

    def upkeep(self, fight: Fight, me: Figure) -> None:
        for grip in [effect for effect in me.effects if effect.grip]:
            fight.note(self.rule("{who} slips free"), me)
            lift(fight, me, grip, self.source)

    @property
    def words(self) -> str:
        return "nothing can keep hold of {what}"


@kind("slippery")
def slippery(arguments: Arguments) -> tuple[Power]:
    return (Slippery(),)


class Reveal(Outcome):
    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:
            rid(delivery.fight, victim, INVISIBLE, delivery.source)
            for images in victim.all_effects(Images):
                delivery.note("the images of {who} vanish", victim)
                lift(delivery.fight, victim, images, delivery.source)
            if victim.effect(Displaced) and MISSED_ONCE not in victim.effects:
                lay(delivery.fight, victim, MISSED_ONCE)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return view.disabling(self, [foe for foe in figures if foe.conditions & INVISIBLE or foe.effect(Images)], 0.3)


@kind("reveal")
def reveal(arguments: Arguments) -> tuple[Outcome]:
    return (Reveal(what="revealing"),)


@dataclass(frozen=True, kw_only=True)
class Sunburst(Outcome):
    """It burns the undead, and dazzles all others."""

    burn: Outcome
    dazzle: Outcome
    deadly = True

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        undead = [one for one in victims if one.sheet.kind == "undead"]
        living = [one for one in victims if one not in undead]
        return self.burn.befall(delivery, undead) + (self.dazzle.befall(delivery, living) if living else [])

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return self.burn.worth(view, [foe for foe in figures if foe.sheet.kind == "undead"])


@kind("sunburst")
def sunburst(arguments: Arguments) -> tuple[Outcome]:
    dazzle = Stunning(what="dazzling", save="spell", time=arguments.time("dazzles") or Time(Amount((6, 6)), "s"))
    return (Sunburst(what="sunburst", burn=Damage(dice=arguments.damage("dice")), dazzle=dazzle),)
