"""Cures, and potions of healing."""

from dataclasses import dataclass, replace

from fracas.books.amounts import amount
from fracas.books.tags import Tag
from fracas.books.units import ROUNDS_TO_THE_TURN
from fracas.model.conditions import BLIND, POISONED
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.combat.damage import Coma, heal, wound
from fracas.rules.combat.poison import POISON, Poisoned
from fracas.rules.spells.creatures import lifeless
from fracas.rules.spells.working import Cast, Enchantment, Working, at_friend
from fracas.rules.state.changes import come_round, lay, lift, relieve

HEALING = Roll("healing", "healing", "PHB")
UNHEALED = Roll("healing", "damage left unhealed", "PHB")
POTION = Roll("healing", "healing", "DMG")
POTIONS = {"healing": amount("2d4+2"), "extra-healing": amount("3d8+3")}

_CONDITIONS = {"poison": POISONED, "blindness": BLIND}


def drink(fight: Fight, drinker: Figure, potion: str) -> None:
    name = f"potion of {potion}"
    heal(fight, drinker, fight.dice.roll(POTION, drinker, POTIONS[potion], using=name), name)


def _heal(cast: Cast, tag: Tag, patients: list[Figure]) -> None:
    for patient in patients:
        if tag.get("dice"):
            heal(cast.fight, patient, cast.roll(HEALING, amount(tag.get("dice")), target=patient), cast.spell.name)
            continue
        goal = max(patient.max_hp - cast.roll(UNHEALED, amount(tag.get("all_but")), target=patient), 1)
        heal(cast.fight, patient, max(goal - patient.hp, 0), cast.spell.name)
        if coma := patient.effect(Coma):
            lift(cast.fight, patient, coma, "DMG 82")
            come_round(cast.fight, patient)


def _cure(cast: Cast, tag: Tag, patients: list[Figure]) -> None:
    for patient in patients:
        cured = [ill for ill in tag.words() if _rid_of(cast, patient, ill)]
        if cured:
            cast.note("{who} is cured of {what}", patient, what=" and ".join(cured))
        elif tag is cast.spell.effect[0]:
            cast.note("{who} has no {what} to cure", patient, what=tag.get())


def _rid_of(cast: Cast, patient: Figure, ill: str) -> bool:
    condition = _CONDITIONS.get(ill, 0)
    had = patient.conditions & condition
    causes = [effect for effect in patient.effects if effect.conditions & condition or ill in effect.name]
    for effect in causes:
        lift(cast.fight, patient, effect, cast.source)
    relieve(cast.fight, patient, condition, cast.source)
    if had & POISONED:
        come_round(cast.fight, patient)
    return bool(had or causes)


@dataclass(frozen=True, kw_only=True)
class SlowedPoison(Enchantment):
    """Holds back the poison that was at work, which takes up its course when the spell runs out."""

    held: tuple[tuple[int, int, int], ...] = ()  # Each poison's rounds, points and conditions.
    elapsed: int = 0
    ends_with_fight = False

    def upkeep(self, fight: Fight, me: Figure) -> None:
        me.swap(self, replace(self, elapsed=self.elapsed + 1))
        if self.elapsed % ROUNDS_TO_THE_TURN == ROUNDS_TO_THE_TURN - 1 and me.hp > 1:
            wound(fight, me, 1, POISON)

    def expired(self, fight: Fight, me: Figure) -> None:
        for rounds, points, conditions in self.held:
            lay(fight, me, Poisoned(rounds=rounds, points=points, conditions=conditions), "ruling poison-onset")

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fight.hand_over(me, "poison", f"is slowed for {self.rounds} more round(s), and must be cured by then")


def _suspend_poison(cast: Cast, tag: Tag, patients: list[Figure]) -> None:
    for patient in patients:
        poisons = patient.all_effects(Poisoned)
        earlier = [poison for slowed in patient.all_effects(SlowedPoison) for poison in slowed.held]
        if not poisons and not earlier:
            cast.note("{who} has no poison to slow", patient)
            continue
        held = (*earlier, *((poison.rounds, poison.points, poison.conditions) for poison in poisons))
        cast.bestow_all([patient], SlowedPoison(held=held), "the poison is held back in {what}")
        for poison in poisons:
            lift(cast.fight, patient, poison, cast.source)
        if any(poison.conditions for poison in poisons):
            come_round(cast.fight, patient)


WORKINGS = {
    "heal": Working(_heal, at_friend, "dice all_but", unfit=lifeless),
    "cure": Working(_cure, at_friend, "_"),
    "suspend_poison": Working(_suspend_poison, at_friend),
}
