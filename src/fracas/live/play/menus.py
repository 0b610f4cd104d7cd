"""Everything that a figure can do now, each with the targets that suit it."""

from typing import Literal, NamedTuple

from fracas.model import declarations as d
from fracas.model.conditions import DEAD, OUT
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.narration.phrases import phrase
from fracas.rules.effects.spells import casting
from fracas.rules.effects.spells.magic import Aim as SpellAim
from fracas.rules.effects.spells.magic import magic_of
from fracas.rules.field import areas
from fracas.rules.sequence.legal_declarations import legal_declarations, means

Sort = Literal["Attack", "Spells", "Items", "Powers", "Move", "More"]
SORTS: tuple[Sort, ...] = ("Attack", "Spells", "Items", "Powers", "Move", "More")

_USUAL_ATTACKS = (d.STRIKE, d.SHOOT, d.THROW, d.CHARGE, d.SET, d.BACKSTAB, *sorted(d.WEAPONLESS), d.HOLD)
_MOVES = (d.CLOSE, d.FALL_BACK, d.FLEE, d.STAND, d.FLY)


class Aim(NamedTuple):
    target: int
    words: str


class Act(NamedTuple):
    """`alone` declares it with no target named, if that can be done."""

    declaration: Declaration
    sort: Sort
    alone: str
    aims: tuple[Aim, ...]


def acts(fight: Fight, who: int) -> list[Act]:
    figure = fight.figures[who]
    targets: dict[Declaration, list[tuple[int, ...]]] = {}
    for declaration in legal_declarations(fight, figure):
        targets.setdefault(declaration._replace(targets=()), []).append(declaration.targets)
    found = []
    for bare, named in targets.items():
        aim = spell_aim(figure, bare)
        suited = (fight.figures[one[0]] for one in named if len(one) == 1)
        aims = tuple(
            Aim(one.index, phrase(bare._replace(targets=(one.index,)), [one.name]))
            for one in suited
            if _suits(figure, bare, aim, one)
        )
        if aims or () in named:
            found.append(Act(bare, _sort(bare), phrase(bare, ()) if () in named else "", aims))
    return found


def not_now(fight: Fight, who: int, possible: list[Act]) -> list[Act]:
    """The spells, items and powers that it has left, but cannot use as things stand."""
    usable = {act.declaration for act in possible}
    return [Act(one, _sort(one), "", ()) for one in means(fight, fight.figures[who]) if one not in usable]


def spell_aim(figure: Figure, declaration: Declaration) -> SpellAim | None:
    if declaration.kind != d.CAST:
        return None
    magic = magic_of(casting.spell_of(figure.sheet, declaration), casting.level_of(figure.sheet, declaration))
    return magic.aim if magic else None


def _suits(figure: Figure, declaration: Declaration, aim: SpellAim | None, target: Figure) -> bool:
    """The rules let a cure be cast on a goblin, and that can still be typed."""
    if aim is None:
        return declaration.kind not in d.AIMED - d.BLOWS or not target.conditions & OUT
    if aim.whom in ("self", "around") or target.conditions & DEAD:
        return False
    return (target.side != figure.side) == aim.hostile


def _sort(declaration: Declaration) -> Sort:
    kind = declaration.kind
    if kind == d.CAST:
        return "Spells" if not declaration.source else "Powers" if declaration.source == "innate" else "Items"
    if kind in (d.USE, d.TURN, d.DRINK):
        return "Items" if kind == d.DRINK else "Powers"
    plain = not (declaration.mode or declaration.off_hand or (kind == d.PUMMEL and declaration.using))
    return "Attack" if plain and kind in _USUAL_ATTACKS else "Move" if plain and kind in _MOVES else "More"


def caught(fight: Fight, figure: Figure, declaration: Declaration) -> list[Figure] | None:
    """Who is in a spell's area as things stand, or None if it has none."""
    aim = spell_aim(figure, declaration)
    if aim is None or aim.whom not in ("area", "ground") or aim.bars or not aim.area.room:
        return None
    return areas.would_catch(fight, figure, declaration, *aim.area, aim.burst)
