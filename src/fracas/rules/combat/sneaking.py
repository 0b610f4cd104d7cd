"""Moving silently and hiding in shadows (PHB 28)."""

from fracas.books import skills
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.sheet import Sheet

ROLLS = {"silent": Roll("silent", "to move silently", "PHB 28", 100), "hide": Roll("hide", "to hide", "PHB 28", 100)}
_PARTS = (Rule("level", "PHB 28"), Rule("race", "PHB 28"), Rule("DEX", "PHB 12"))


def chance(sheet: Sheet, skill: skills.Skill) -> Modifiers:
    return dict(zip(_PARTS, skills.stealth(skill, sheet.traits.stealth, sheet.race, sheet.dexterity), strict=True))


def sneaks(fight: Fight, figure: Figure, skill: skills.Skill) -> bool:
    return fight.dice.at_most(ROLLS[skill], figure, chance(figure.sheet, skill))
