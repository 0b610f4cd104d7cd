"""A ring of spell turning sends part of a spell back at its caster (ruling spell-turning)."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.weapons import Harm
from fracas.model.conditions import GONE
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.power import Power
from fracas.rules.effects.spells import aiming, unfolding
from fracas.rules.effects.spells.magic import Magic
from fracas.rules.state.hooks import turn_hostile

TURNED = Roll("turned", "percent turned", "DMG 131", 100)
SPECIAL_SAVE = Roll("special save", "to escape a spell that allows no save", "DMG 131", 100)


class TurnsSpells(Power):
    """It is consulted as a spell goes off."""


@dataclass(frozen=True, kw_only=True)
class _Spared(Power):
    """Borne only while the one spell is being delivered."""

    percent: int

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        return points * (100 - self.percent) // 100


def turns(fight: Fight, caster: Figure, magic: Magic | None) -> bool:
    """Whether a ring has dealt with the spell that this caster has just finished."""
    declaration = caster.declaration
    if magic is None or magic.aim.whom != "foe" or magic.aim.touch or len(declaration.targets) != 1:
        return False
    wearer = fight.figures[declaration.targets[0]]
    ring = wearer.effect(TurnsSpells)
    if ring is None or wearer is caster or wearer.conditions & GONE or magic.unfit(wearer):
        return False
    if aiming.out_of_reach(fight, caster, magic, declaration, wearer):
        return False
    turn_hostile(fight, caster)
    face = fight.dice.roll(TURNED, wearer, Amount((100,)), target=caster, using=magic.name)
    back = (face + 4) // 10 * 10
    fight.note(ring.rule("{who}'s {what} sends {number}% of it back"), wearer, what=ring.cause, number=back)
    for victim, by, spared in ((wearer, caster, back), (caster, wearer, 100 - back)):
        if spared < 100 and not magic.unfit(victim):
            _deliver(Delivery(fight, by, magic.harm, magic.source, magic.lasts), magic, victim, ring, spared, face)
    return True


def _deliver(delivery: Delivery, magic: Magic, victim: Figure, ring: Power, spared: int, face: int) -> None:
    first = magic.outcomes[0]
    wounds = first.deadly and first.what != "death"
    special = spared and first.save is None and not wounds and 9 < face < 91
    if special and delivery.fight.dice.at_most(SPECIAL_SAVE, victim, {ring.rule(): spared // 2}, using=magic.name):
        return
    delivery.on_saves[ring.rule()] = spared // 10
    share = _Spared(percent=spared)
    victim.effects = (share, *victim.effects)
    try:
        unfolding.unfold(delivery, magic, [victim])
    finally:  # A question to the referee may break off in mid-spell.
        victim.effects = tuple(effect for effect in victim.effects if effect is not share)
