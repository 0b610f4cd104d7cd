"""The Players Handbook's spells, one entry for each class that has the spell."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from fracas.books.names import Index
from fracas.books.tables import Row, items, rows
from fracas.books.tags import Tag, tags


class Spell(NamedTuple):
    """`segments` is the casting time, or None where it varies. A reversed spell has an entry of its own."""

    name: str
    caster: str
    level: int
    segments: int | None
    range: str
    duration: str
    area: str
    components: str
    save: str
    effect: tuple[Tag, ...]
    reverse_of: str = ""
    form_of: str = ""  # It is one of the things that its caster may make of that spell.
    source: str = ""  # What the log cites, if not the Players Handbook.


def _spell(row: Row) -> Spell:
    return Spell(
        row["name"],
        row["class"],
        int(row["level"]),
        int(row["segments"]) if row["segments"] else None,
        row["range"],
        row["duration"],
        row["area"],
        row["components"],
        row["save"],
        tags(row["effect"]),
    )


@cache
def spells() -> Index[tuple[Spell, ...]]:
    """Each name leads to that spell's versions, one a class."""
    versions: dict[str, list[Spell]] = {}
    aliases: dict[str, tuple[str, ...]] = {}
    for row in rows("spells"):
        spell = _spell(row)
        versions.setdefault(spell.name, []).append(spell)
        aliases[spell.name] = aliases.get(spell.name, ()) + items(row["aliases"])
        if row["reverse"] not in ("", "yes"):
            backwards = spell._replace(name=row["reverse"], effect=tags(row["reverse_effect"]), reverse_of=spell.name)
            versions.setdefault(backwards.name, []).append(backwards)
    for row in rows("spell_forms"):
        for spell in (one for one in versions[row["spell"]] if row["class"] in ("", one.caster)):
            form = spell._replace(name=row["name"], effect=tags(row["effect"]), form_of=spell.name)
            versions.setdefault(form.name, []).append(form)
    return Index(((name, *aliases.get(name, ())), tuple(found)) for name, found in versions.items())


@cache
def summaries() -> dict[str, str]:
    """What is applied of each spell that has an effect, in plain words."""
    return {name: row["words"] for row in rows("spell_summaries") for name in items(row["spells"])}


def version(name: str, casters: Sequence[str] = ()) -> Spell:
    """The spell as one of these classes casts it; failing that, a magic-user's or the first listed.

    One that only a saved fight knows of is left to the referee.
    """
    versions = spells().find(name) or (Spell(name, "magic-user", 1, None, "", "", "", "", "", ()),)
    for caster in (*casters, "magic-user"):
        for spell in versions:
            if spell.caster == caster:
                return spell
    return versions[0]
