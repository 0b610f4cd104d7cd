"""A user's own monsters and weapons, from CSV files with the columns of the bundled tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from fracas.books.names import Index, fold
from fracas.books.tables import Row, items, rows
from fracas.books.weapons import Weapon
from fracas.reading import values
from fracas.reading.encounters import files
from fracas.reading.entries import arms, power_tags, sheets
from fracas.reading.library import Library
from fracas.reading.nodes import Keys, Node, plain
from fracas.reading.report import Report
from fracas.reading.text import spreadsheets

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


def library(monsters: Node | None, weapons: Node | None, folder: Path | None, report: Report) -> Library:
    """The weapons are read first, so that the monsters can carry them."""
    found = Library()
    found.own_weapons = Index(_joined(_entries(weapons, folder, report, _WEAPONS, _weapon)))
    found.own_monsters = Index(_entries(monsters, folder, report, _MONSTERS, lambda row: _monster(row, found)))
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
    power_tags.powers(row["tags"])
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
