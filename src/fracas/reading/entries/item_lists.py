"""How much of each magic item in the table is applied, worked out from its own row."""

from fracas.books.magic_items import MagicItem
from fracas.books.tags import tags
from fracas.reading.entries.treasure import item_of
from fracas.rules.effects import innate
from fracas.rules.effects.spells import devices


def _filled(row: MagicItem) -> MagicItem:
    return row.filled(row.example) if row.takes else row


def left_of(row: MagicItem) -> list[str]:
    row = _filled(row)
    left = [topic for tag in tags(row.powers) if tag.name != "figures" for topic in innate.read(tag).topics]
    item = item_of(row)
    unapplied = devices.unapplied(devices.functions(item))
    magics = (function.magic for function in devices.functions(item))
    left += dict.fromkeys(topic for magic in magics if magic for one in magic.outcomes for topic in one.leaves)
    return left + ["its use" if name == item.label else name for name in unapplied]


def is_applied(row: MagicItem) -> bool:
    """At least in part."""
    row = _filled(row)
    powers = any(tag.name not in ("referee", "user") for tag in tags(row.powers))
    return row.kind == "general" or bool(
        powers or row.base or any(one.magic for one in devices.functions(item_of(row)))
    )
