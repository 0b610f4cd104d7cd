"""The bestiary, as rows of its data file."""

from functools import cache

from fracas.books.names import Index
from fracas.books.tables import Row, items, rows


@cache
def monsters() -> Index[Row]:
    return Index(((row["name"], *items(row["aliases"])), row) for row in rows("monsters"))
