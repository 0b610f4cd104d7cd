"""The words that tags use for kinds of harm, saving throws and creatures."""

from difflib import get_close_matches
from functools import cache
from typing import cast, get_args

from fracas.books.abilities import races
from fracas.books.classes import classes
from fracas.books.matrices import Save
from fracas.books.monsters import monsters
from fracas.books.spells import spells
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import Words

SAVES: tuple[str, ...] = get_args(Save)
BLOWS = frozenset({"weapon", "natural", "weaponless"})
ENERGIES = ("fire", "cold", "lightning", "acid", "gas", "poison")
# As they appear in Harm.kinds. The name of any spell may appear there too.
KINDS = (
    *ENERGIES,
    *("sleep", "charm", "hold", "paralysis", "fear", "death", "mind", "petrification", "polymorph", "insanity"),
    *("enfeeblement", "confusion", "slow", "drain", "disease", "spell", "breath", "gaze", "normal_fire", "holy"),
    *("weapon", "natural", "weaponless", "missile", "edged", "blunt", "piercing", "silver", "iron", "unholy"),
    *(f"level_{level}" for level in range(1, 10)),
)
_MEANINGS = {
    "weapons": BLOWS,
    "blunt": {"blunt", "weaponless"},
    "spells": {"spell"},
    "magic": {"spell"},
    "missiles": {"missile"},
    "cold_iron": {"iron"},
    "electricity": {"lightning"},
    "enfeeblement": {"enfeeblement", "ray_of_enfeeblement"},
    "polymorph": {"polymorph", "polymorph_other", "polymorph_any_object"},
    "insanity": {"insanity", "confusion", "feeblemind", "chaos"},
}
_NEAR_MISS = 0.85


def harms(arguments: Arguments, key: str, required: bool = False) -> frozenset[str]:
    """The words of Harm.kinds that a list stands for."""
    found: set[str] = set()
    for written in arguments.words(key, "fire" if required else ""):
        word = written.replace(" ", "_")
        if word not in KINDS and word not in _MEANINGS:
            arguments.among(key, word, (*KINDS, *_MEANINGS, *(name.replace(" ", "_") for name in spells().names)))
        found.update(_MEANINGS.get(word, {word}))
    return frozenset(found)


def saving_throw(arguments: Arguments, usual: Save | None) -> tuple[Save | None, int]:
    """The category, or None if there is no save, and the adjustment. `save` may give either."""
    text = arguments.text("save")
    adjustment = arguments.number("modifier", -20, 20, 0)
    if text[:1].isalpha():
        word = arguments.among("save", text, (*SAVES, "none"))
        usual = None if word == "none" else cast(Save, word)
    elif text:
        adjustment += arguments.number("save", -20, 20)
        usual = usual or "poison"
    if adjustment and usual is None:
        arguments.refuse("there is no save for the modifier to change.")
    return usual, adjustment


@cache
def _sorts() -> frozenset[str]:
    """Words that take in more than one entry of the bestiary."""
    rows = monsters().entries
    groups = {row["group"] for row in rows} | {row["name"].lower().rpartition(" ")[2] for row in rows}
    return frozenset({"evil", *groups, *races(), *(known.name for known in classes().entries)})


def creatures(arguments: Arguments, key: str) -> Words:
    return tuple(_creature(arguments, word) for word in arguments.words(key))


def _creature(arguments: Arguments, word: str) -> str:
    """A word that is like nothing in the bestiary is taken for one of the referee's own monsters."""
    if sort := next((form for form in (word, word.removesuffix("s")) if form in _sorts()), None):
        return sort
    if row := monsters().find(word):
        return row["name"]
    if close := get_close_matches(word, [*sorted(_sorts()), *monsters().names], 1, _NEAR_MISS):
        arguments.refuse(f"'{word}' is not a creature. Did you mean '{close[0]}'?")
    return word
