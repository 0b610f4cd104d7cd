"""The tags that fix a fact about a figure once, and so need no effect in a fight."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from fracas.books.arguments import Arguments
from fracas.books.classes import classes
from fracas.books.hit_dice import MOST_HIT_DICE, HitDice, hit_dice
from fracas.books.innate_spells import InnateSpell, innate_spells
from fracas.books.spell_slots import CASTERS
from fracas.books.tags import Origin, Tag


class Traits(NamedTuple):
    """A level of 0 stands for its own."""

    surprises: Fraction | None = None
    surprises_outdoors: Fraction | None = None
    surprised_on: Fraction | None = None
    never_surprised: bool = False
    attacks_as: HitDice | None = None
    saves_as: tuple[tuple[str, int], ...] = ()  # Classes and levels.
    save_levels: tuple[tuple[int, frozenset[str]], ...] = ()  # Added to its hit dice, against these dangers or all.
    casts: tuple[tuple[str, int], ...] = ()
    innate_spells: tuple[InnateSpell, ...] = ()
    strikes_last: bool = False
    fearless: bool = False
    dragon: bool = False
    walks: int = 0
    strikes_as: int = 0
    guards_back: int = 0
    ambidextrous: bool = False
    light_shy: bool = False
    stealth: int = 0  # Its level as a thief.
    tumbling: int = 0  # Its level as an acrobat.


Facts = dict[str, Any]


def _chance(arguments: Arguments) -> Fraction:
    text = arguments.text("") or arguments.missing("", "1-3")
    if not re.fullmatch(r"(1-)?[1-6]|(100|[0-9]{1,2})%", text):
        arguments.refuse("the chance must be faces of a d6, like 1 or 1-4, or a percentage, like 95%.")
    if text.endswith("%"):
        return Fraction(int(text[:-1]) + arguments.number("per_level", -10, 10, 0) * arguments.origin.level, 100)
    return Fraction(int(text[-1]), 6)


def _surprises(arguments: Arguments) -> Facts:
    when = arguments.choice("when", ("outdoors", "no_metal"), "")
    return {"surprises_outdoors" if when == "outdoors" else "surprises": _chance(arguments)}


def _attacks_as(arguments: Arguments) -> Facts:
    text = arguments.text("hd") or arguments.missing("hd", "4")
    try:
        return {"attacks_as": hit_dice(text)}
    except ValueError as error:
        arguments.refuse(str(error))


def _saves_as(arguments: Arguments) -> Facts:
    kind = arguments.choice("class", [known.name for known in classes().entries], "")
    level = arguments.number("level", 1, MOST_HIT_DICE, 0)
    if not level and not kind:
        arguments.missing("level", "10")
    return {"saves_as": ((kind or "fighter", level),)}


def _save_bonus(arguments: Arguments) -> Facts:
    levels = arguments.number("levels", 1, 30, 0)
    return {"save_levels": ((levels, arguments.dangers("vs")),)} if levels else {}


def _casts(arguments: Arguments) -> Facts:
    kind, level = arguments.choice("class", CASTERS, ""), arguments.number("level", 1, MOST_HIT_DICE, 0)
    return {"casts": ((kind or "magic-user", level),), "saves_as": ((kind or "fighter", level),)}


TRAITS: dict[str, Callable[[Arguments], Facts]] = {
    "surprises": _surprises,
    "surprised_on": lambda arguments: {"surprised_on": _chance(arguments)},
    "never_surprised": lambda _: {"never_surprised": True},
    "attacks_as": _attacks_as,
    "saves_as": _saves_as,
    "save_bonus": _save_bonus,
    "casts": _casts,
    "spells": lambda arguments: {"innate_spells": innate_spells(arguments)},
    "strikes_last": lambda _: {"strikes_last": True},
    "fearless": lambda _: {"fearless": True},
    "dragon": lambda _: {"dragon": True},
    "walks": lambda arguments: {"walks": arguments.number("rate", 1, 100)},
    "strikes_as": lambda arguments: {"strikes_as": int(arguments.measure("plus") or arguments.missing("plus", "1"))},
    "guards_back": lambda it: {"guards_back": int(it.measure("chance") or it.missing("chance", "25"))},
    "ambidextrous": lambda _: {"ambidextrous": True},
    "light_shy": lambda _: {"light_shy": True},
    "stealth": lambda it: {"stealth": max(it.origin.level - it.number("below", 1, 20, 0), 1)},
    "tumbling": lambda arguments: {"tumbling": max(arguments.origin.level, 6)},
}


def traits_of(tags: Iterable[tuple[Tag, Origin]], in_metal: bool) -> Traits:
    found = (pair for pair in tags if pair[0].name in TRAITS)
    return _traits(tuple(pair for pair in found if not (in_metal and pair[0].get("when") == "no_metal")))


@lru_cache(maxsize=1024)
def _traits(tags: tuple[tuple[Tag, Origin], ...]) -> Traits:
    """Lists add up. Of two chances to surprise the better stands, and of two other values the first."""
    facts: Facts = {}
    for tag, origin in tags:
        for name, value in TRAITS[tag.name](Arguments(tag, origin)).items():
            if name == "surprises":
                facts[name] = max(value, facts.get(name) or value)
                continue
            facts[name] = facts.get(name, ()) + value if type(value) is tuple else facts.get(name, value)
    return Traits(**facts)
