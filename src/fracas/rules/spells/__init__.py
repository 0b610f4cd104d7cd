"""What spells do. Each effect tag has a `Working` in one of these modules, and `registry` lists them."""

from fracas.books.spells import Spell, spells, version
from fracas.model.declarations import CAST, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.spells import aiming, healing
from fracas.rules.spells.registry import WORKINGS, Plan, applied, plan
from fracas.rules.spells.working import Cast
from fracas.rules.state.hooks import turn_hostile


def is_automated(name: str) -> bool:
    """Whether this spell, as any class casts it, or this healing potion is applied in full."""
    if name in healing.POTIONS:
        return True
    versions = spells().find(name)
    return versions is not None and all(map(applied, versions))


def refusal(fight: Fight, caster: Figure, spell: Spell, level: int, declaration: Declaration) -> str:
    """Why it cannot be cast at these targets. The referee is the judge of a spell that is not automated."""
    planned = plan(spell, level)
    return aiming.refusal(fight, caster, planned, declaration) if planned else ""


def release(fight: Fight, caster: Figure, spell: Spell, level: int, declaration: Declaration) -> None:
    planned = plan(spell, level)
    if planned is None:
        fight.hand_over(caster, spell.name, _particulars(spell, level))
        return
    if planned.aim.hostile:
        turn_hostile(fight, caster)
    _work(fight, caster, planned, declaration, aiming.subjects(fight, caster, planned, declaration))


def drink(fight: Fight, drinker: Figure, potion: str, level: int) -> None:
    """A potion of a spell works as if that were cast on the drinker alone (ruling potions)."""
    if potion in healing.POTIONS:
        healing.drink(fight, drinker, potion)
        return
    spell = version(potion)
    planned = plan(spell, level)
    if planned is None or planned.aim.hostile or planned.aim.whom == "around" or planned.unfit(drinker):
        fight.hand_over(drinker, f"potion of {potion}", _particulars(spell, level))
    else:
        _work(fight, drinker, planned, Declaration(CAST, using=potion), [drinker])


def _work(fight: Fight, caster: Figure, planned: Plan, declaration: Declaration, subjects: list[Figure]) -> None:
    cast = Cast(fight, caster, planned.spell, planned.level, declaration, planned.harm)
    for tag in planned.spell.effect if subjects else ():
        WORKINGS[tag.name].apply(cast, tag, subjects)


def _particulars(spell: Spell, level: int) -> str:
    facts = {"range": spell.range, "area": spell.area, "duration": spell.duration, "save": spell.save}
    return "; ".join([f"cast at level {level}", *(f"{name} {words}" for name, words in facts.items() if words)])
