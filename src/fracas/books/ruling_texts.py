"""The rulings: what fracas does where the books are silent or disagree."""

from functools import cache
from typing import NamedTuple

from fracas.books.names import Index
from fracas.books.tables import rows


class Ruling(NamedTuple):
    id: str
    choice: str
    alternatives: str
    reason: str


@cache
def rulings() -> Index[Ruling]:
    return Index(((row["id"],), Ruling(**row)) for row in rows("rulings"))
