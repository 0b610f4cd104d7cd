"""Monsters' powers and the features of classes and races, as effects.

Each tag has a function of its own name, in the module that `HOMES` gives, which reads its arguments and returns
its effects. A module is imported only when some sheet needs it.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from fracas.books.gear import is_gear
from fracas.books.names import suggestion
from fracas.books.tags import Tag
from fracas.books.weapons import Harm, Weapon
from fracas.model.effects import Effect
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import harm_of
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import Power

_TAGS = {
    "traits": "surprises surprised_on never_surprised attacks_as saves_as casts strikes_last fearless damage_by_hd "
    "spells gate webs psionics referee",
    "bonuses": "to_hit damage_bonus hard_to_hit save_bonus morale berserk",
    "blows": "rake rend follow_up double_damage extra_damage heads",
    "touches": "poison paralysis petrify charm_touch corrodes",
    "drains": "drain",
    "taints": "age disease lycanthropy",
    "grips": "hug constrict blood_drain swallow",
    "breath": "breath",
    "presence": "gaze aura wail dragon",
    "hurling": "rocks volley",
    "vitality": "regenerate fights_on",
    "defences": "needs_weapon immune half_damage resist vulnerable divides",
}
HOMES = {name: module for module, names in _TAGS.items() for name in names.split()}

_RACES_WITH_FEATURES = ("dwarf", "gnome", "elf", "half-elf")


class _Reading(NamedTuple):
    effects: tuple[Power, ...]
    topics: tuple[str, ...]


@lru_cache(maxsize=1024)
def _read(tag: Tag) -> _Reading:
    if tag.name not in HOMES:
        hint = suggestion(tag.name, HOMES) or " To be reminded of one that fracas lacks, write referee(its name)."
        raise ValueError(f"'{tag.name}' is not a power.{hint}")
    build: Callable[[Arguments], tuple[Power, ...]] = getattr(import_module(f"{__name__}.{HOMES[tag.name]}"), tag.name)
    arguments = Arguments(tag)
    effects = build(arguments)
    arguments.close()
    return _Reading(effects, tuple(arguments.topics))


def from_tag(tag: Tag) -> tuple[Effect, ...]:
    """What one tag gives its bearer. Raises ValueError if it is unknown or badly written."""
    return _read(tag).effects


def effects_of(sheet: Sheet) -> tuple[Effect, ...]:
    """Everything special about a figure that could matter in a fight. For most, that is nothing."""
    return tuple(dict.fromkeys(power for power in _powers(sheet) if power.fits(sheet)))


def _powers(sheet: Sheet) -> Iterator[Power]:
    for tag in sheet.powers:
        yield from _read(tag).effects
    if sheet.magic_resistance or sheet.lifeless or not sheet.move:
        from fracas.rules.powers.defences import by_nature

        yield from by_nature(sheet)
    if sheet.classes and (sheet.race in _RACES_WITH_FEATURES or sheet.level_as("monk", "ranger")):
        from fracas.rules.powers.features import features

        yield from features(sheet)


def handed_over(sheet: Sheet) -> list[str]:
    """What this figure can do that the referee must settle."""
    topics: list[str] = []
    for tag in sheet.powers:
        effects, left = _read(tag)
        topics += left
        if any(power.is_stranded(sheet) for power in effects):
            topics.append(f"{tag}, for want of an attack to carry it")
    if sheet.tag("casts") and not sheet.spells:
        topics.append("its choice of spells")
    if sheet.level_as("paladin"):
        topics.append("a paladin's protection from evil")
    if sheet.monk_level:
        topics.append("a monk's escape from all damage on a made save")
    if sheet.mount:
        topics.append(f"its mount, {sheet.mount.name}")
    topics += [name for name in sheet.belongings if not is_gear(name)]
    return list(dict.fromkeys(topics))


def can_hurt(attacker: Figure, weapon: Weapon, target: Figure) -> bool:
    """Whether a hit with this would do any harm. It rolls nothing and logs nothing."""
    return not target.effects or not _stopped(target, harm_of(attacker, weapon, missile=weapon.damage is None))


def immune_to(figure: Figure, kinds: frozenset[str]) -> bool:
    """Whether harm of these kinds is sure to do nothing. It rolls nothing and logs nothing."""
    return bool(figure.effects) and _stopped(figure, Harm("", kinds))


def _stopped(figure: Figure, harm: Harm) -> bool:
    return any(isinstance(effect, Power) and effect.stops(harm) for effect in figure.effects)
