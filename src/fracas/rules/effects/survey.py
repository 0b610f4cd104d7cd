"""What a sheet's powers, spells and items come to, taken together."""

from collections.abc import Iterable

from fracas.books.gear import is_gear
from fracas.books.innate_spells import INNATE
from fracas.model.sheet import Sheet
from fracas.rules.effects import innate
from fracas.rules.effects.spells import devices
from fracas.rules.effects.spells.casting import magic_carried, repertoire


def left_to_referee(sheet: Sheet) -> list[str]:
    """Each power, spell or device that only a referee could apply."""
    applied = {(option.name, option.source) for option in repertoire(sheet) if not option.magic.judged}
    applied |= {(item.name, item.kind) for item in sheet.items if item.does}
    magic = (name for name, source in magic_carried(sheet) if (name, source) not in applied and source != INNATE)
    sequels = (topic for option in repertoire(sheet) for one in option.magic.outcomes for topic in one.leaves)
    return [*from_the_start(sheet), *dict.fromkeys((*magic, *sequels)), *devices.left_to_referee(sheet)]


def from_the_start(sheet: Sheet) -> list[str]:
    """What is left to the referee whatever is declared: parts of powers and items, and things that are not known."""
    return [*innate.handed_over(sheet), *(thing for thing in sheet.belongings if not is_gear(thing))]


def may_change(sheets: Iterable[Sheet]) -> set[str]:
    """Whether these figures can change a `rate` of attack or a `level` in a fight."""
    found: set[str] = set()
    for sheet in sheets:
        found.update(*(innate.read(*pair).changes for pair in sheet.tags()))
        found.update(*(option.magic.changes for option in repertoire(sheet)))
    return found
