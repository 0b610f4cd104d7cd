"""What a sheet's powers, spells and items come to, taken together."""

from collections.abc import Iterable

from fracas.model.sheet import Sheet
from fracas.rules.effects import innate
from fracas.rules.effects.spells.casting import repertoire
from fracas.rules.effects.spells.release import is_automated


def left_to_referee(sheet: Sheet) -> list[str]:
    """Each power, spell or device that only a referee could apply."""
    magic = (*sheet.spells, *(item.name for item in sheet.items if item.kind in ("potion", "scroll", "wand")))
    return [*innate.handed_over(sheet), *(name for name in dict.fromkeys(magic) if not is_automated(name))]


def may_change(sheets: Iterable[Sheet]) -> set[str]:
    """Whether these figures can change a `rate` of attack or a `level` in a fight."""
    found: set[str] = set()
    for sheet in sheets:
        found.update(*(innate.read(*pair).changes for pair in sheet.tags()))
        found.update(*(option.magic.changes for option in repertoire(sheet)))
    return found
