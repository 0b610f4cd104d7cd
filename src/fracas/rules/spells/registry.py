"""Every effect tag by name, and the plan of a spell whose tags are all applied."""

from functools import cache, lru_cache
from typing import NamedTuple

from fracas.books.spells import Spell
from fracas.books.tags import Tag, tags
from fracas.books.weapons import Harm
from fracas.model.figure import Figure
from fracas.rules.spells import (
    confusion,
    dispelling,
    healing,
    measures,
    minds,
    modifiers,
    protections,
    sight,
    slaying,
    snares,
    speed,
    wounding,
)
from fracas.rules.spells.working import Aim, Working

WORKINGS: dict[str, Working] = {
    name: working
    for home in (confusion, dispelling, healing, minds, modifiers, protections, sight, slaying, snares, speed, wounding)
    for name, working in home.WORKINGS.items()
}

# The table gives a reversed spell the tags of its original. These are what it does instead.
_REVERSED = {
    "curse": "modifier(who=foes,to_hit=-1,morale=-1,unless=in_melee)",
    "cause fear": "flee(duration=level)",
    "harm": "harm(all_but=1d4)",
    "poison": "poison",
}


class Plan(NamedTuple):
    """An automated spell as cast at one level. `spell.effect` has the tags that are applied."""

    spell: Spell
    level: int
    aim: Aim
    harm: Harm
    inches: float

    @property
    def tag(self) -> Tag:
        return self.spell.effect[0]

    def unfit(self, figure: Figure) -> str:
        """Why it cannot work on this sort of creature, or nothing."""
        return WORKINGS[self.tag.name].unfit(self.tag, figure)


def _reversed(spell: Spell) -> tuple[Tag, ...]:
    first = spell.effect[0]
    if spell.name in _REVERSED:
        return tags(_REVERSED[spell.name])
    if first.name == "heal":
        return tags(f"wounds(dice={first.get('dice')})")
    if first.name == "ward":
        return tags(str(first).replace("vs=evil", "vs=good"))
    return ()


def _is_applied(tag: Tag) -> bool:
    working = WORKINGS.get(tag.name)
    keys = {"N" if key[:1].isdigit() else key or "_" for key, _ in tag.arguments}
    return working is not None and keys <= set(working.arguments.split())


@cache
def applied(spell: Spell) -> tuple[Tag, ...]:
    """The spell's tags, or none unless every one of them and of their arguments is applied."""
    effect = _reversed(spell) if spell.reverse_of and spell.effect else spell.effect
    return effect if all(map(_is_applied, effect)) else ()


@lru_cache(maxsize=4096)
def plan(spell: Spell, level: int) -> Plan | None:
    """None for a spell that is left to the referee."""
    if not (effect := applied(spell)):
        return None
    spell = spell._replace(effect=effect)
    first = effect[0]
    working = WORKINGS[first.name]
    aim = working.aim(spell, first, level)
    kinds = {"spell", f"level_{spell.level}", spell.name.replace(",", "").replace(" ", "_"), *working.kinds.split()}
    kinds |= {first.get("type"), "dodge" if first.get("save") == "half" else "", "area" if aim.area.room else ""}
    harm = Harm(spell.name, frozenset(kinds - {""}), level=level)
    return Plan(spell, level, aim, harm, measures.inches(spell, level))
