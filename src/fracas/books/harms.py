"""The words for kinds of harm, by which immunities and saving throws know what concerns them."""

from typing import get_args

from fracas.books.matrices import Save

SAVES: tuple[str, ...] = get_args(Save)
BLOWS = frozenset({"weapon", "natural", "weaponless"})
ENERGIES = ("fire", "cold", "lightning", "acid", "gas", "poison")
# As they appear in Harm.kinds. The name of any spell may appear there too.
KINDS = (
    *ENERGIES,
    *("sleep", "charm", "hold", "paralysis", "fear", "death", "mind", "petrification", "polymorph", "insanity"),
    *(
        "enfeeblement",
        "confusion",
        "slow",
        "haste",
        "drain",
        "disease",
        "spell",
        "breath",
        "gaze",
        "normal_fire",
        "holy",
        "bleeding",
        "fall",
        "energy_drain",
    ),
    *("weapon", "natural", "weaponless", "missile", "edged", "blunt", "piercing", "silver", "iron", "unholy"),
    *("unhorsing", "venom", "song", "illusion", "mind_blast"),
    *(f"level_{level}" for level in range(1, 10)),
)
ILLUSIONS = frozenset(
    {"illusion", "phantasmal_force", "improved_phantasmal_force", "spectral_force", "phantasmal_killer"}
    | {"permanent_illusion", "programmed_illusion", "hypnotic_pattern", "paralyzation"}
)
# Words that stand for others.
MEANINGS = {
    "weapons": BLOWS,
    "blunt": {"blunt", "weaponless"},
    "spells": {"spell"},
    "illusion": ILLUSIONS,
    "magic": {"spell"},
    "missiles": {"missile"},
    "normal_missiles": {"normal_missile"},
    "cold_iron": {"iron"},
    "electricity": {"lightning"},
    "enfeeblement": {"enfeeblement", "ray_of_enfeeblement"},
    "polymorph": {"polymorph", "polymorph_other", "polymorph_any_object"},
    "insanity": {"insanity", "confusion", "feeblemind", "chaos"},
}
DANGERS = ("magic", "aimed_magic", *SAVES, *KINDS)  # What a bonus to saves can be against.


def as_kind(spell: str) -> str:
    return spell.replace(",", "").replace(" ", "_")


def dangers(save: Save, kinds: frozenset[str]) -> set[str]:
    """The words of DANGERS that describe a saving throw."""
    found = {save, *kinds} | (set() if ILLUSIONS.isdisjoint(kinds) else {"illusion"})
    if "spell" in kinds or save in ("spell", "wand"):
        found |= {"magic"} if "area" in kinds else {"magic", "aimed_magic"}
    return found
