"""A figure's sheet, less what belonged to one fight."""

from dataclasses import dataclass, replace
from functools import lru_cache

from fracas.model.effects import Effect
from fracas.model.figure import Figure
from fracas.model.orders import orders
from fracas.model.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class OwnOrders(Effect):
    """The standing orders that it came with, and will have again in its next fight."""

    id = "own-orders"
    words: str


def own_sheet(figure: Figure) -> Sheet:
    """Without what belonged to this fight and its ground."""
    sheet, own = figure.sheet, figure.effect(OwnOrders)
    return (
        _unburdened(sheet, own.words if own else "")
        if own or sheet.cover or sheet.concealment or sheet.altitude
        else sheet
    )


@lru_cache(maxsize=4096)
def _unburdened(sheet: Sheet, words: str) -> Sheet:
    return replace(sheet, orders=orders(words) if words else sheet.orders, cover=0, concealment=0, altitude=None)
