"""A figure's sheet, less what belonged to one fight."""

from dataclasses import dataclass, replace

from fracas.model.effects import Effect
from fracas.model.figure import Figure
from fracas.model.orders import orders
from fracas.model.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class OwnOrders(Effect):
    """The standing orders that it came with, and will have again in its next fight."""

    words: str


def own_sheet(figure: Figure) -> Sheet:
    """Without what belonged to this fight and its ground."""
    sheet, own = figure.sheet, figure.effect(OwnOrders)
    if own or sheet.cover or sheet.concealment:
        return replace(sheet, orders=orders(own.words) if own else sheet.orders, cover=0, concealment=0)
    return sheet
