"""fracas as a later release might have it: with other figures in its tables, other names, and other tactics."""

import csv
import shutil
import sys
from contextlib import contextmanager

import pytest

from fracas.books import tables
from fracas.model.declarations import PARRY, STRIKE, Declaration
from fracas.tactics.default import DefaultTactics


def _forget():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("fracas.") else ():
            if hasattr(type(value), "cache_clear"):
                value.cache_clear()


def added(column, points):
    def change(row):
        if row[column].lstrip("+-").isdigit():
            row[column] = str(int(row[column]) + points)

    return change


def renamed(old, new):
    def change(row):
        if row["name"] == old:
            row.update(name=new, aliases="")

    return change


@contextmanager
def later_release(folder, tactics=False, **changes):
    """Each of `changes` names a table, and gives what to do to every row of it."""
    data = shutil.copytree(tables.DATA, folder / "tables", dirs_exist_ok=True)
    for table, edits in changes.items():
        rows = [dict(row) for row in tables.rows(table)]
        for row in rows:
            for edit in edits:
                edit(row)
        with (data / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
    usual = DefaultTactics.declare

    def declare(self, fight, figure):
        chosen = usual(self, fight, figure)
        return Declaration(PARRY) if chosen.kind == STRIKE and figure.melee_weapon and figure.index % 2 else chosen

    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tables, "DATA", data)
            if tactics:
                patch.setattr(DefaultTactics, "declare", declare)
                patch.setattr(DefaultTactics, "target", lambda self, fight, figure, foes: foes[-1])
            _forget()
            yield
    finally:
        _forget()
