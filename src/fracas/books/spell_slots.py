"""How many spells a caster can memorise (PHB 11, 20-26). From memory, so used only for warnings and usual lists."""

from fracas.books.tables import items, rows

CASTERS = ("cleric", "druid", "magic-user", "illusionist")
_WISDOM_BONUS = {13: 1, 14: 1, 15: 2, 16: 2, 17: 3, 18: 4}  # The level of the extra spell that each score adds.


def spell_slots(caster: str, level: int, wisdom: int) -> tuple[int, ...] | None:
    """Spells of each level from the first, or None beyond the table."""
    row = next((row for row in rows("spell_slots") if (row["class"], int(row["level"])) == (caster, level)), None)
    if row is None or wisdom > max(_WISDOM_BONUS):
        return None
    extra = [bonus for score, bonus in _WISDOM_BONUS.items() if score <= wisdom and caster in ("cleric", "druid")]
    return tuple(int(count) + extra.count(place) for place, count in enumerate(items(row["spells"]), 1))
