"""What spells do."""

from fracas.books.spells import Spell
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure


def is_automated(name: str) -> bool:
    return False


def refusal(fight: Fight, caster: Figure, spell: Spell, level: int, declaration: Declaration) -> str:
    return ""


def release(fight: Fight, caster: Figure, spell: Spell, level: int, declaration: Declaration) -> None:
    fight.hand_over(caster, spell.name)


def drink(fight: Fight, drinker: Figure, potion: str, level: int) -> None:
    fight.hand_over(drinker, f"potion of {potion}")
