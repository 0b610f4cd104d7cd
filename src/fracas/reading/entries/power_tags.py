"""The tags of a figure's or a weapon's powers, checked against the vocabulary of effects."""

from collections.abc import Sequence

from fracas.books.tags import Tag, tags
from fracas.model.sheet import Sheet
from fracas.reading import values
from fracas.reading.nodes import Node
from fracas.reading.report import Report
from fracas.rules.effects import innate
from fracas.rules.effects.sorts import nearest_creature, sorts_of

_A_SLIP = 0.75  # How like a creature of the books a word must be, to be taken for a misspelling of it.


def powers(text: str) -> tuple[Tag, ...]:
    """Tags that the engine knows, with sound arguments."""
    found = tags(values.tidy(text))
    if len(found) > MOST_POWERS:
        raise ValueError(f"That is more than {MOST_POWERS} powers.")
    for tag in found:
        innate.read(tag)
    return found


def power_list(node: Node) -> tuple[bool, tuple[Tag, ...]]:
    """Whether the list starts with `none`, which sets aside the bestiary's; and the powers."""
    # YAML splits [poison(save=+2, with=bite)] at its comma, so the members are joined again.
    words = values.pieces(", ".join(member.text for member in node.members))
    afresh = not words or values.is_none(words[0])
    return afresh, powers("; ".join(words[afresh:]))


MOST_POWERS = 40


def check_creatures(sheets: Sequence[Sheet], report: Report) -> None:
    """A power may name one of the referee's own monsters, which is known only once the whole encounter is read."""
    named = {
        word: tag for sheet in sheets for tag, origin in sheet.tags() for word in innate.read(tag, origin).strangers
    }
    here = frozenset().union(*map(sorts_of, sheets)) if named else ()
    for word, tag in named.items():
        if word in here:
            continue
        if close := nearest_creature(word, _A_SLIP):
            report.error(f"In {tag}, '{word}' is not a creature. Did you mean '{close}'?", 0)
        else:
            report.warn(f"In {tag}, '{word}' is no creature of the books or of this encounter, so it never applies.", 0)
