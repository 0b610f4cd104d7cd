"""Reads the bundled data files."""

import csv
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")

Row = dict[str, str]


@cache
def rows(table: str) -> tuple[Row, ...]:
    with (DATA / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


def items(cell: str) -> tuple[str, ...]:
    """The members of a cell that holds a list."""
    return tuple(item.strip() for item in cell.split(";") if item.strip())


def covers(row: Row, level: int) -> bool:
    """Whether a row's band of levels includes this one. A blank top has no limit."""
    return bool(row["min_level"]) and int(row["min_level"]) <= level <= int(row["max_level"] or level)
