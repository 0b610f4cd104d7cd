"""A user's own monsters, weapons, items, spells and powers, from CSV files with the columns of the bundled tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from fracas.books.armour import suits
from fracas.books.magic_items import KINDS, OWN, MagicItem, Treasury, from_row
from fracas.books.names import Index, fold
from fracas.books.tables import Row, items, rows
from fracas.books.weapons import Weapon
from fracas.reading import values
from fracas.reading.encounters import files
from fracas.reading.entries import arms, magic, own_magic, power_tags, sheets, treasure
from fracas.reading.library import Library
from fracas.reading.nodes import Keys, Node, plain
from fracas.reading.report import Report
from fracas.reading.text import spreadsheets
from fracas.rules.effects import innate

T = TypeVar("T")

MOST_ROWS = 2000
_ADJUSTMENTS = [f"adj_type_{armour_type}" for armour_type in range(2, 11)]
_RANGES = ("short_ft", "medium_ft", "long_ft")
_MELEE_COLUMNS = {
    **{"length_ft": "length", "speed_factor": "speed", "hands": "hands", "can_set": "can_set", "edge": "edge"},
    **{"mounted_charge_double": "lance", "disarm": "disarms"},
}
_MISSILE_COLUMNS = {"kind": "kind", "rate_of_fire": "rate", "specialisation_group": "specialisation"}
_MONSTERS = Keys(
    "a table of monsters",
    (
        *rows("monsters")[0],
        *("alignment", "name/monster", "ac/armour class", "hd/hit dice", "hp/hit points", "move/mv"),
        *("tags/powers", "attacks/damage", "group/kind", "weapons/weapon"),
    ),
)
_WEAPONS = Keys(
    "a table of weapons",
    (
        *rows("melee_weapons")[0],
        *rows("missile_weapons")[0],
        *("edge", "name/weapon", "damage_sm/damage", "damage_l/damage large", "length_ft/length", "speed_factor/speed"),
    ),
)


_ITEMS = Keys(
    "a table of items", ("name/item", "aliases", "kind", "base", "charges", "level", "powers/tags", "does", "note")
)
_POWERS = Keys("a table of powers", ("name/power", "aliases", "uses", "level", "powers/tags", "does", "note"))
_SPELLS = Keys(
    "a table of spells",
    ("name/spell", "aliases", "class", "level", "segments/casting time", "components", "effect", "note"),
)


def library(given: Mapping[str, Node], folder: Path | None, report: Report) -> Library:
    """Each table is read before those that can name its rows."""

    def table(key: str, columns: Keys, read: Callable[[Row], T]) -> Iterator[tuple[Sequence[str], T]]:
        return _entries(given.get(key), folder, report, columns, read)

    found = Library()
    found.own_weapons = Index(_joined(table("weapons", _WEAPONS, _weapon)))
    found.own_spells = Index(table("spells", _SPELLS, own_magic.spell))
    found.own_powers = Treasury(row for _, row in table("powers", _POWERS, _power))
    found.own_items = Treasury(row for _, row in table("items", _ITEMS, lambda row: _item(row, found)))
    found.own_monsters = Index(table("monsters", _MONSTERS, lambda row: _monster(row, found)))
    return found


def _magic(row: Row) -> MagicItem:
    if "#" in row["name"] + row.get("aliases", "") or "," in row["name"] or "(" in row["name"]:
        raise ValueError("A name has no comma, bracket or # in it.")
    for column, most in (("charges", magic.MOST_USES), ("level", 100)):
        own_magic.cell(row, column, partial(values.whole, least=1, most=most), 0)
    listed = own_magic.cell(row, "powers", own_magic.row, ())
    is_weapon = row["kind"] in ("weapon", "staff", "rod") and "base" in row
    for tag in listed:
        if tag.name == "figures" and is_weapon:
            treasure.refigured(Weapon(""), tag)
        else:
            innate.read(tag)
    own_magic.cell(row, "does", own_magic.row, ())
    if not (listed or "does" in row or "base" in row):
        raise ValueError("It needs its powers, or what it does.")
    return from_row(row | {"name": values.name(row["name"])}, OWN)


def _power(row: Row) -> MagicItem:
    found = _magic(row | {"kind": "power"} | ({"charges": row["uses"]} if "uses" in row else {}))
    own_magic.checked(treasure.item_of(found))
    return found


def _item(row: Row, known: Library) -> MagicItem:
    kind = own_magic.cell(row, "kind", lambda text: values.choice(text, KINDS), "weapon" if "base" in row else "worn")
    found = _magic(row | {"kind": kind})
    base = arms.without_plus(values.tidy(found.base))[0]
    if kind in ("potion", "scroll") and not found.name.lower().startswith(f"{kind} of "):
        raise ValueError(f"The name of a {kind} begins '{kind} of'.")
    if kind == "armour" and not suits().find(base):
        raise ValueError("base: Armour needs the suit that it is, like chain mail +1.")
    if kind == "weapon" and not base:
        raise ValueError("base: A weapon needs the weapon that it is, like long sword +1.")
    if base and kind not in ("armour", "shield"):
        own_magic.cell(row, "base", lambda text: arms.from_words(text, known))
    if kind in ("wand", "staff", "rod") and not found.charges:
        found = found._replace(charges=magic.WAND_CHARGES)
    found = found._replace(name=found.name if base else found.name.lower(), base=values.tidy(found.base))
    own_magic.checked(treasure.item_of(found._replace(powers="" if base else found.powers)))
    return found


def _entries(
    paths: Node | None, folder: Path | None, report: Report, columns: Keys, read: Callable[[Row], T]
) -> Iterator[tuple[Sequence[str], T]]:
    seen: set[tuple[str, bool]] = set()
    for member in paths.members if paths else ():
        with report.at(member.line):
            if not files.is_path(member):
                raise ValueError(f"This should be the path of a CSV file that holds {columns.where}.")
            path, text = files.named_file(member, folder)
            with report.within(str(path)):
                for line, row in _rows(text, columns, report):
                    with report.at(line, row.get("name", "")[: values.LONGEST_NAME]):
                        if "name" not in row:
                            raise ValueError("This row has no name.")
                        names = [values.name(name) for name in (row["name"], *items(row.get("aliases", "")))]
                        # A weapon may have a row for melee and another for throwing, as in the bundled tables.
                        if (identity := (fold(names[0]), "short_ft" in row)) in seen:
                            raise ValueError("It is listed twice.")
                        seen.add(identity)
                        if len(seen) > MOST_ROWS:
                            report.stop(f"That is more than {MOST_ROWS:,} rows.", line)
                        yield names, read(row)


def _rows(text: str, columns: Keys, report: Report) -> list[tuple[int, Row]]:
    found: list[tuple[int, Row]] = []
    with report.relaying():
        found = spreadsheets.table(text, columns.spellings)
    unknown = {name: line for line, row in reversed(found) for name in row if name not in columns.names}
    for name, line in unknown.items():
        report.error(columns.complaint(name).replace("a key", "a column").replace("The keys", "The columns"), line)
    return found


def _monster(row: Row, known: Library) -> Row:
    if missing := [column for column in ("ac", "hd") if column not in row]:
        raise ValueError(f"A monster needs its {' and '.join(missing)}.")
    row = dict.fromkeys(_MONSTERS.names, "") | row
    tags, _ = own_magic.own_powers(row["tags"], known)
    power_tags.powers("; ".join(tags))
    choices = [name for name in items(row["weapons"]) if not known.find_weapon(name)]
    if choices and len(choices) == len(items(row["weapons"])):
        known.weapon(choices[0])
    sheets.entry({"monster": row}, known)
    return row


def _weapon(row: Row) -> Weapon:
    if "damage_sm" not in row:
        raise ValueError("A weapon needs its damage_sm.")
    dealt: dict[str, Any] = {"damage": row["damage_sm"], "damage_large": row.get("damage_l", row["damage_sm"])}
    if row.keys() & _ADJUSTMENTS:
        dealt["against_armour"] = [row.get(column, "0") for column in _ADJUSTMENTS]
    figures: dict[str, Any] = {key: row[column] for column, key in _MELEE_COLUMNS.items() if column in row}
    flight = {key: row[column] for column, key in _MISSILE_COLUMNS.items() if column in row}
    if flight or row.keys() & _RANGES:
        if not all(column in row for column in _RANGES):
            raise ValueError(f"A missile needs its {', '.join(_RANGES)}.")
        figures["missile"] = {**dealt, **flight, "ranges": [row[column] for column in _RANGES]}
    if "missile" not in figures or row.keys() & {"length_ft", "speed_factor"}:
        figures |= dealt
    return arms.from_figures(plain({"name": row["name"], **figures}), Library())


def _joined(found: Iterator[tuple[Sequence[str], Weapon]]) -> Iterator[tuple[Sequence[str], Weapon]]:
    """One entry for a weapon that is both held and thrown."""
    joined: dict[str, tuple[Sequence[str], Weapon]] = {}
    for names, weapon in found:
        if earlier := joined.get(fold(names[0])):
            held, thrown = (earlier[1], weapon) if weapon.missile else (weapon, earlier[1])
            names, weapon = (*earlier[0], *names), replace(held, missile=thrown.missile)
        joined[fold(names[0])] = names, weapon
    yield from joined.values()
