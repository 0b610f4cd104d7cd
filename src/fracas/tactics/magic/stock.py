"""The magic that default tactics would ever use, with all that a sheet fixes about it worked out once."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from fracas.books.units import SEGMENTS
from fracas.model.declarations import CAST, DRINK, Declaration
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet
from fracas.rules.effects.spells import casting
from fracas.rules.effects.spells.casting import Option
from fracas.rules.effects.spells.magic import Bestowal, Magic
from fracas.rules.effects.worth import Appraisal
from fracas.tactics.magic import aid, ground, offence

# What using one up is reckoned to cost, beside so much for each spell level above the first.
_THRIFT = {"": 0, "innate": 0, "wand": 2, "potion": 4, "scroll": 6}
_THRIFT_A_LEVEL = 2

# What there must be for a spell to be worth weighing at all.
Occasion = Literal["", "foes", "danger", "wounds", "enchantment"]
Use = Callable[[Appraisal, Declaration, int], tuple[Declaration, float]]


class Choice(NamedTuple):
    magic: Magic
    source: str
    segments: int
    declaration: Declaration  # With no target yet.
    best_use: Use
    occasion: Occasion
    cost: int


class Stock(NamedTuple):
    choices: tuple[Choice, ...]  # Memorised spells first.
    cures: tuple[tuple[float, str], ...]  # Healing potions, weakest first, with what each restores.


@lru_cache(maxsize=16384)
def stock(sheet: Sheet, spent: tuple[str, ...]) -> Stock:
    """What is left of it."""
    figure = Figure(0, sheet, 0, 1)
    figure.spent = spent
    left = [
        option
        for option in casting.repertoire(sheet)
        if (
            casting.uses_left(figure, option.source, option.name) > 0 if option.source else option.name in figure.spells
        )
    ]
    cures = sorted((option.magic.outcomes[0].heals, option.name) for option in left if _is_a_cure(option))
    fit = (option for option in left if _suits_tactics(option) and not _is_a_cure(option))
    return Stock(tuple(map(_choice, sorted(fit, key=lambda option: bool(option.source)))), tuple(cures))


def _is_a_cure(option: Option) -> bool:
    return option.source == "potion" and any(outcome.heals for outcome in option.magic.outcomes[:1])


def _suits_tactics(option: Option) -> bool:
    magic = option.magic
    return option.segments <= SEGMENTS and bool(magic.outcomes) and not (magic.aim.bars or magic.course.needs)


@lru_cache(maxsize=4096)
def _choice(option: Option) -> Choice:
    name, source, magic, segments = option
    declaration = Declaration(CAST, using=name, source=source, careful=magic.aim.hostile)
    if source == "potion":
        declaration = Declaration(DRINK, using=name)
    cost = _THRIFT.get(source, _THRIFT["wand"]) + _THRIFT_A_LEVEL * max(magic.spell_level - 1, 0)
    return Choice(magic, source, segments, declaration, *_use(magic, source), cost)


def _use(magic: Magic, source: str) -> tuple[Use, Occasion]:
    if source == "potion":
        return aid.drinking, ""
    if magic.aim.whom == "ground":
        return ground.best_use, "foes"
    if magic.frees:
        return aid.freeing, "enchantment"
    if magic.aim.hostile:
        return offence.best_use, "foes"
    first = magic.outcomes[0]
    if isinstance(first, Bestowal):
        return aid.best_use, "danger"
    return aid.best_use, "wounds" if first.heals and magic.aim.whom == "friend" else ""
