"""What a figure has in hand, its standing orders and its cover, as the referee sets them for one fight."""

from dataclasses import replace

from fracas.books.names import fold
from fracas.books.weapons import Weapon
from fracas.live.play.record import Step
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.orders import orders
from fracas.model.sheet import EMPTY_HANDED
from fracas.party.own_sheet import OwnOrders
from fracas.rules.combat import routines
from fracas.rules.state import changes

WIELD, ORDERS, COVER = "wield", "orders", "cover"
# What can be asked of a whole side, and how the log says it.
HANDS = {"nothing": "nothing", "missiles": "missile weapons", "melee": "melee weapons"}


def _fits(weapon: Weapon, word: str) -> bool:
    if word == "missiles":
        return weapon.missile is not None and weapon.damage is None
    return weapon.damage is not None if word == "melee" else fold(word) in fold(weapon.title)


def to_hand(figure: Figure, word: str) -> int | None:
    """Which of its weapons the word means, if it has such a thing."""
    if word == "nothing":
        return EMPTY_HANDED
    fitting = [
        index
        for index, weapon in enumerate(figure.sheet.weapons)
        if _fits(weapon, word) and (routines.in_stock(figure, index) > 0 or index == figure.dropped)
    ]
    return figure.wielding if figure.wielding in fitting else next(iter(fitting), None)


def wield(fight: Fight, figure: Figure, step: Step) -> None:
    if (index := to_hand(figure, step.word)) is not None:
        figure.wielding = index
        figure.dropped = EMPTY_HANDED if figure.dropped == index else figure.dropped


def give_orders(fight: Fight, figure: Figure, step: Step) -> None:
    if not figure.effect(OwnOrders):
        changes.lay(fight, figure, OwnOrders(words=str(figure.sheet.orders)))
    figure.sheet = replace(figure.sheet, orders=orders(step.word))


def take_cover(fight: Fight, figure: Figure, step: Step) -> None:
    figure.sheet = replace(figure.sheet, cover=step.number)
