"""A figure's sheet as it is now: what it has left, its saves and its numbers to hit."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from fracas.books.matrices import Save, to_hit
from fracas.books.weapons import Harm
from fracas.live.views.roster import armour_class
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.party.survivors import as_it_stands
from fracas.reading.combatants import describe
from fracas.rules.combat import saves
from fracas.rules.combat.attack import melee_to_hit

ARMOUR_CLASSES = range(10, -4, -1)
_SAVES: tuple[Save, ...] = ("poison", "paralysis", "petrification", "wand", "breath", "spell")


class FigureSheet(NamedTuple):
    """`saves` and `to_hit` are the faces needed. The latter are for ARMOUR_CLASSES, with what `holding` says."""

    lines: list[str]
    saves: dict[str, int]
    holding: str
    to_hit: list[int]


def sheet_of(fight: Fight, figure: Figure) -> FigureSheet:
    sheet = replace(figure.sheet, spells=figure.spells, items=as_it_stands(figure).items)
    first, *rest = describe(sheet, f"{figure.hp}/{figure.max_hp}")
    lines = [first.replace(f"AC {sheet.ac};", f"AC {armour_class(figure)};"), *rest]
    if figure.spent:
        lines.append("Used up: " + ", ".join(one + f" x{n}" * (n > 1) for one, n in Counter(figure.spent).items()))
    weapon = figure.melee_weapon
    bonus = sum(melee_to_hit(figure.sheet, weapon).values()) if weapon else 0
    against_ac_10 = fight.ruleset.tables.against_ac_10(figure.sheet)
    return FigureSheet(
        lines,
        {save: _needed(fight, figure, save) for save in _SAVES},
        f"with the {weapon.title}" if weapon else "on the table",
        [to_hit(against_ac_10, ac + min(bonus, 0)) - max(bonus, 0) for ac in ARMOUR_CLASSES],
    )


def _needed(fight: Fight, figure: Figure, save: Save) -> int:
    harm = Harm(save)
    base = saves.needed(figure.sheet, save, harm, fight.ruleset.tables)
    return base - sum(saves.all_modifiers(fight, figure, save, harm).values())
