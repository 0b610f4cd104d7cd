"""The spell-like powers that a creature has by nature (rulings innate-timing and innate-level)."""

from typing import NamedTuple

from fracas.books.arguments import Arguments
from fracas.books.hit_dice import MOST_HIT_DICE
from fracas.books.spells import Spell, spells

INNATE = "innate"  # The source of a declaration to cast one.
AT_WILL = 1000  # Uses: more than a fight has rounds.

# They tell or show something, or work only at leisure, and so are nothing that a fight leaves out.
_PEACEABLE = (
    *("dancing lights", "know alignment", "clairvoyance", "clairaudience", "esp", "read magic", "tongues"),
    *("comprehend languages", "change self", "create water", "create food and water", "misdirection"),
    *("non-detection", "legend lore", "locate object", "speak with", "predict weather", "water breathing", "detect"),
)


def is_peaceable(name: str) -> bool:
    return name.lower().startswith(_PEACEABLE)


class InnateSpell(NamedTuple):
    """`name` is the spell's, or the words as written if it is no spell. A `level` of 0 goes by the ruling."""

    name: str
    uses: int
    level: int
    sex: str

    @property
    def is_peaceable(self) -> bool:
        return is_peaceable(self.name)


def innate_spells(arguments: Arguments) -> tuple[InnateSpell, ...]:
    """Those of a `spells` tag that its bearer is of a level to have."""
    words = arguments.words("", "fly/darkness")
    uses = AT_WILL if arguments.text("uses") in ("at_will", "at will") else arguments.number("uses", 1, 100, 1)
    level, sex = arguments.number("level", 1, MOST_HIT_DICE, 0), arguments.choice("sex", ("male", "female"), "")
    if arguments.number("from_level", 1, MOST_HIT_DICE, 0) > arguments.origin.level:
        return ()
    names = (versions[0].name if (versions := spells().find(word)) else word for word in words)
    return tuple(InnateSpell(name, uses, level, sex) for name in names)


def least_level(spell: Spell) -> int:
    """At which a caster first has a spell of its level (PHB 20-26)."""
    ladders = {
        "cleric": (1, 3, 5, 7, 9, 11, 16),
        "druid": (1, 2, 3, 6, 9, 11, 12),
        "illusionist": (1, 3, 5, 8, 10, 12, 14),
    }
    return ladders.get(spell.caster, (1, 3, 5, 7, 9, 12, 14, 16, 18))[spell.level - 1]
