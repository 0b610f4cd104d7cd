"""What an entry is taken to have when it does not say: a creature's kit, and a caster's spells."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from fracas.books.spell_slots import spell_slots
from fracas.books.spells import version
from fracas.books.tables import Row, items, rows
from fracas.books.tags import Tag
from fracas.model.sheet import ClassLevel, Sheet
from fracas.reading.entries import fields
from fracas.reading.entries.fields import Stated
from fracas.reading.library import Library
from fracas.reading.nodes import plain
from fracas.reading.report import Report
from fracas.rules.effects.spells.casting import caster_levels
from fracas.rules.effects.spells.release import is_applied

NO_SPELLS_GIVEN = "No spells are given: it has a usual list unless it is a player character."
ASSUMED = Tag("usual_spells")

_ARMS = ("weapon", "weapons", "off_hand", "attacks", "damage")
_PROTECTION = ("armour", "shield", "ac", "dex")
_FEMALE_DROW_MOVE = 15


def kit_row(monster: str, classes: tuple[ClassLevel, ...]) -> Row | None:
    """The last that fits, so that a cleric's comes before a fighter's, and that before a mage's."""
    levels = {"": 0, **dict(classes)}
    fitting = (row for row in rows("monster_kits") if row["monster"] == monster)
    return next(
        (row for row in reversed(list(fitting)) if levels.get(row["class"], -1) >= int(row["from_level"])), None
    )


def with_kit(stated: Stated, row: Row, library: Library) -> tuple[Stated, list[str]]:
    """The entry with the kit under it, and what was taken. Whoever states any arms, or any protection, has said all."""
    carried = stated.get("items")
    has_arms = bool(stated.keys() & set(_ARMS) or (carried and carried.weapons))
    has_armour = bool(stated.keys() & {"armour", "ac"} or (carried and carried.suit))
    keys = (*(() if has_arms else ("weapon", "weapons")), *(() if has_armour else _PROTECTION), "sex")
    taken: dict[str, object] = {
        key: list(items(row[key])) if key == "weapons" else row[key]
        for key in keys
        if row.get(key) and key not in stated
    }
    shown = [f"{key} {row[key].replace(';', ', ')}" for key in taken]
    if row["monster"] == "drow" and stated.get("sex", taken.get("sex")) == "female":
        taken["move"] = _FEMALE_DROW_MOVE
    return fields.read(plain(taken), library, Report()) | stated, shown


def _list(sheet: Sheet) -> Iterator[str]:
    for caster, level in caster_levels(sheet).items():
        if not (sheet.level_as(caster) or caster in dict(sheet.traits.casts)):
            continue  # A paladin's or ranger's few spells.
        slots = next(filter(None, (spell_slots(caster, lower, 0) for lower in range(level, 0, -1))), ())
        for row in rows("usual_spells"):
            if row["class"] == caster and int(row["spell_level"]) <= len(slots):
                names = (name if sheet.evil else _KINDLY.get(name, name) for name in items(row["spells"]))
                applied = [name for name in names if is_applied(version(name, (caster,)))]
                yield from islice(cycle(applied), slots[int(row["spell_level"]) - 1])


_KINDLY = {"protection from good": "protection from evil", "unholy word": "holy word"}


def with_spells(sheet: Sheet) -> Sheet:
    """Ruling usual-spells."""
    spells = () if sheet.player or sheet.spells else tuple(_list(sheet))
    return replace(sheet, spells=spells, powers=tuple(dict.fromkeys((*sheet.powers, ASSUMED)))) if spells else sheet


def spells_note(sheets: tuple[Sheet, ...]) -> tuple[str, ...]:
    given = any(ASSUMED in sheet.powers for sheet in sheets)
    return ("Its spells are a usual list, since none are given (ruling usual-spells).",) * given
