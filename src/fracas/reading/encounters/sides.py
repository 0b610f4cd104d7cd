"""Puts entries together as the sides of an encounter."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fracas.books.names import fold
from fracas.model.encounter import MOST_FIGURES, MOST_SIDES, TOO_MANY, Encounter, Entry, Scene, Side
from fracas.model.rulings import Rulings
from fracas.model.sheet import Sheet
from fracas.reading import values
from fracas.reading.entries import usual
from fracas.reading.entries.sheets import NO_ALIGNMENT, PLAYER_IF_FIRST
from fracas.reading.report import Report

SIDES_WANTED = f"An encounter has from 2 to {MOST_SIDES} sides."
_EVIL_BY_DEFAULT = "Evil, since no alignment is given."


def assemble(
    name: str, sides: Mapping[str, Sequence[Entry]], scene: Scene | None = None, rulings: Rulings | None = None
) -> Encounter:
    """An encounter in which every figure has a name of its own. Raises BadInput beyond the limits."""
    report = Report()
    if not 2 <= len(sides) <= MOST_SIDES:
        report.stop(SIDES_WANTED)
    if sum(len(entry.sheets) for entries in sides.values() for entry in entries) > MOST_FIGURES:
        report.stop(TOO_MANY)
    for side, entries in sides.items():
        with report.at(0):
            values.name(side)
        if not entries:
            report.error(f"The side {values.quoted(side)} has nobody in it.")
    if len({fold(side) for side in sides}) < len(sides):
        report.error("Two sides have the same name.")
    report.settle()
    return Encounter(name, lined_up(sides), scene or Scene(), rulings or Rulings())


def lined_up(sides: Mapping[str, Sequence[Entry]]) -> tuple[Side, ...]:
    everyone = [sheet for entries in sides.values() for entry in entries for sheet in entry.sheets]
    namer = _Namer(everyone)
    # Alignment is worth a line in `check` only where somebody can ward against evil.
    warded = any("from evil" in name for sheet in everyone for name in (*sheet.spells, *(i.name for i in sheet.items)))
    return tuple(
        Side(" ".join(name.split()), tuple(_placed(entry, place == 0, namer, warded) for entry in entries))
        for place, (name, entries) in enumerate(sides.items())
    )


def _placed(entry: Entry, first_side: bool, namer: "_Namer", warded: bool) -> Entry:
    sheets = []
    assumed = [note for note in entry.assumed if note not in (PLAYER_IF_FIRST, NO_ALIGNMENT, usual.NO_SPELLS_GIVEN)]
    for sheet in entry.sheets:
        changes: dict[str, Any] = namer.changes(sheet)
        if PLAYER_IF_FIRST in entry.assumed:
            changes["player"] = first_side and bool(sheet.classes)
        if NO_ALIGNMENT in entry.assumed:
            changes["evil"] = not first_side and not changes.get("player", sheet.player)
        differs = any(getattr(sheet, key) != value for key, value in changes.items())
        sheets.append(replace(sheet, **changes) if differs else sheet)
    if usual.NO_SPELLS_GIVEN in entry.assumed:
        sheets = list(map(usual.with_spells, sheets))
        assumed += usual.spells_note(tuple(sheets))
    if warded and NO_ALIGNMENT in entry.assumed and sheets[0].evil:
        assumed.append(_EVIL_BY_DEFAULT)
    return entry._replace(sheets=tuple(sheets), assumed=tuple(assumed))


def _stem(sheet: Sheet) -> str:
    return re.sub(r" \d+$", "", sheet.name)


class _Namer:
    """Numbers afresh all the figures of any name that would otherwise be ambiguous."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        uses = Counter(fold(sheet.name) for sheet in sheets)
        uses.update(
            {fold(sheet.group) for sheet in sheets if sheet.group and sheet.group == _stem(sheet) != sheet.name}
        )
        self.clashing = {fold(_stem(sheet)) for sheet in sheets if uses[fold(sheet.name)] > 1}
        self.taken = {fold(sheet.name) for sheet in sheets if fold(_stem(sheet)) not in self.clashing}
        self.last: Counter[str] = Counter()

    def changes(self, sheet: Sheet) -> dict[str, Any]:
        stem = _stem(sheet)
        if fold(stem) not in self.clashing:
            return {}
        while True:
            self.last[fold(stem)] += 1
            name = f"{stem} {self.last[fold(stem)]}"
            if fold(name) not in self.taken:
                self.taken.add(fold(name))
                return {"name": name, "group": sheet.group or stem}
