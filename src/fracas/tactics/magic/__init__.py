"""Which spell to cast, and at whom.

Each thing that a figure could cast is given a worth, in hit points taken from the foe or saved for a friend.
The best is cast if that is more than it costs to use up, and more than a blow would do.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fracas.books.units import SEGMENTS
from fracas.model.conditions import DOWN, PINNED
from fracas.model.declarations import CAST, DRINK, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet
from fracas.rules.spells import casting
from fracas.rules.spells.healing import POTIONS
from fracas.rules.spells.registry import Plan, plan
from fracas.tactics.magic import aid, offence
from fracas.tactics.magic.outlook import Outlook, blow_worth

# What using one up is reckoned to cost, beside so much for each spell level above the first.
_THRIFT = {"": 0, "wand": 2, "potion": 4, "scroll": 6}
_THRIFT_A_LEVEL = 2
_SAFE_SEGMENTS = 3  # In melee a longer spell is too likely to be spoiled.
_RISK_A_SEGMENT = 0.15
_ORDERS_THAT_ALLOW_SPELLS = ("", "stand ground", "take prisoners")


class Option(NamedTuple):
    """`source` is a scroll, wand or potion, or nothing for a memorised spell."""

    plan: Plan
    source: str


@lru_cache(maxsize=4096)
def _repertoire(sheet: Sheet) -> tuple[Option, ...]:
    reads = bool(casting.caster_levels(sheet))
    things = [(name, "") for name in sheet.spells]
    things += [(item.name, item.kind) for item in sheet.items if item.kind != "flask" and item.name not in POTIONS]
    options = []
    for name, source in dict.fromkeys(things):
        declaration = Declaration(CAST, using=name, source=source)
        planned = plan(casting.spell_of(sheet, declaration), casting.level_of(sheet, declaration))
        if planned is None or (source == "scroll" and not reads):
            continue
        if source != "potion" or planned.aim.whom in ("self", "friend", "friends"):
            options.append(Option(planned, source))
    return tuple(options)


def choose(fight: Fight, figure: Figure, foes: Sequence[Figure]) -> Declaration | None:
    if figure.sheet.items and (potion := _healing_potion(figure)):
        return potion
    options = _repertoire(figure.sheet)
    if not options or figure.sheet.orders.manner not in _ORDERS_THAT_ALLOW_SPELLS:
        return None
    memorised = figure.spells
    options_left = [
        (planned, source)
        for planned, source in options
        if (casting.uses_left(figure, source, planned.spell.name) > 0 if source else planned.spell.name in memorised)
    ]
    if not options_left:
        return None
    outlook = Outlook.of(fight, figure, foes)
    best, top = None, blow_worth(figure) if figure.engaged else 0.0
    for planned, source in options_left:
        declaration, worth = _appraise(outlook, planned, source)
        if declaration and worth > top and _is_legal(fight, figure, declaration):
            best, top = declaration, worth
    return best


def _appraise(outlook: Outlook, planned: Plan, source: str) -> tuple[Declaration | None, float]:
    name, me = planned.spell.name, outlook.me
    segments = 0 if source in ("wand", "potion") else planned.spell.segments or SEGMENTS
    if segments > SEGMENTS:
        return None, 0
    declaration = Declaration(CAST, using=name, source=source, careful=planned.aim.hostile)
    if source == "potion":
        declaration, worth = Declaration(DRINK, using=name), aid.worth_to(outlook, planned, me)
    elif planned.tag.name == "dispel":
        declaration, worth = aid.dispel(outlook, planned, declaration)
    elif planned.aim.hostile:
        declaration, worth = offence.best_use(outlook, planned, declaration, segments)
    else:
        declaration, worth = aid.best_use(outlook, planned, declaration, segments)
    if me.engaged and outlook.fight.round:
        if segments > _SAFE_SEGMENTS and blow_worth(me) and not outlook.frail:
            return None, 0
        worth *= max(1 - _RISK_A_SEGMENT * segments, _RISK_A_SEGMENT)
    return declaration, worth - _THRIFT[source] - _THRIFT_A_LEVEL * (planned.spell.level - 1)


def _is_legal(fight: Fight, figure: Figure, declaration: Declaration) -> bool:
    if declaration.kind == DRINK:
        return not figure.conditions & PINNED
    return not casting.refusal(fight, figure, declaration)


def _healing_potion(figure: Figure) -> Declaration | None:
    """The strongest that would not be mostly wasted, or else the weakest."""
    if not aid.badly_hurt(figure) or figure.conditions & (PINNED | DOWN):
        return None
    carried = [name for name in POTIONS if casting.uses_left(figure, "potion", name) > 0]
    if not carried:
        return None
    fitting = [name for name in carried if POTIONS[name].mean <= figure.real]
    return Declaration(DRINK, using=fitting[-1] if fitting else carried[0])
