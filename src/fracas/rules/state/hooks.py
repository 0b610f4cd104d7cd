"""Asking a figure's effects whether something can happen to it."""

from fracas.books.weapons import Harm
from fracas.model.fight import Fight
from fracas.model.figure import Figure


def resisted(fight: Fight, figure: Figure, harm: Harm) -> bool:
    return any(effect.resists(fight, figure, harm) for effect in figure.effects)


def deflected(fight: Fight, target: Figure, attacker: Figure, harm: Harm) -> bool:
    return any(effect.deflects(fight, target, attacker, harm) for effect in target.effects)


def turn_hostile(fight: Fight, figure: Figure) -> None:
    for effect in figure.effects:
        effect.turned_hostile(fight, figure)
