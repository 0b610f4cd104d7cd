"""Asking a figure's effects whether something can happen to it."""

from fracas.books.weapons import Harm
from fracas.model.fight import Fight
from fracas.model.figure import Figure


def resisted(fight: Fight, figure: Figure, harm: Harm) -> bool:
    for effect in figure.effects:
        if effect.resists(fight, figure, harm):
            return True
    return False


def deflected(fight: Fight, target: Figure, attacker: Figure, harm: Harm) -> bool:
    for effect in target.effects:
        if effect.deflects(fight, target, attacker, harm):
            return True
    return False


def turn_hostile(fight: Fight, figure: Figure) -> None:
    for effect in figure.effects:
        effect.turned_hostile(fight, figure)
