"""Moving silently and hiding in shadows (PHB 28; ruling stealth)."""

from dataclasses import dataclass

from fracas.books import skills
from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import BLIND, CANNOT_ACT, HIDING
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.sheet import Sheet
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay, lift

ROLLS = {"silent": Roll("silent", "to move silently", "PHB 28", 100), "hide": Roll("hide", "to hide", "PHB 28", 100)}
HEARD = Rule("{who} is heard, and it is an ordinary blow", "ruling stealth")
_PARTS = (Rule("level", "PHB 28"), Rule("race", "PHB 28"), Rule("DEX", "PHB 12"))


def chance(sheet: Sheet, skill: skills.Skill) -> Modifiers:
    return dict(zip(_PARTS, skills.stealth(skill, sheet.traits.stealth, sheet.race, sheet.dexterity), strict=True))


def sneaks(fight: Fight, figure: Figure, skill: skills.Skill) -> bool:
    return fight.dice.at_most(ROLLS[skill], figure, chance(figure.sheet, skill))


@dataclass(frozen=True, kw_only=True)
class Hidden(Effect):
    """Until it does anything but wait."""

    id = "hidden"
    conditions: int = HIDING

    def opening(self, fight: Fight, me: Figure) -> None:
        if me.engaged:
            lift(fight, me, self, "ruling stealth")

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.declaration.kind == d.WAIT:
            return
        lift(fight, me, self, "ruling stealth")
        if me.declaration.kind == d.BACKSTAB and not sneaks(fight, me, "silent"):
            fight.note(HEARD, me)
            me.marks |= marks.HAS_STRUCK


def refusal(fight: Fight, figure: Figure) -> str:
    """Why it cannot hide, or nothing."""
    if not figure.sheet.traits.stealth:
        return f"{figure.name} has no skill at hiding in shadows"
    if figure.conditions & HIDING:
        return f"{figure.name} is already hiding"
    if figure.engaged or figure.mounted or figure.aloft:
        return f"{figure.name} is {'engaged' if figure.engaged else 'in plain view'}, and cannot hide"
    for foe in crowding.foes_in_view(fight, figure):
        if not (foe.engaged or foe.settled & (CANNOT_ACT | BLIND) or foe.marks & marks.SURPRISED):
            return f"{foe.name} is watching"
    return ""


def hide(fight: Fight, figure: Figure) -> None:
    if sneaks(fight, figure, "hide"):
        fight.hiding = True
        lay(fight, figure, Hidden(), "PHB 28")
