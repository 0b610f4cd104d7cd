"""Who can read a scroll of spells, and the chance that it fails (DMG 127-128)."""

from fracas.books.innate_spells import least_level
from fracas.books.spells import Spell, spells
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.model.sheet import Sheet

READING = Roll("chance", "to read the scroll aright", "DMG 128", 100)
BACKFIRE = Roll("backfire", "for a backfire", "DMG 128", 100)
TOO_LOW = Rule("for a reader so low", "DMG 128")
FAILS = Rule("the scroll is misread, and the {what} is lost", "DMG 128")

_THIEVES_READ_FROM = 10
_A_LEVEL_SHORT = 5
_BACKFIRES = (5, 15, 25, 35, 50, 70)  # For each three levels short.


def readers_level(sheet: Sheet, spell: Spell, casters: dict[str, int]) -> int:
    """0 if it is of no class that could read this."""
    classes = {one.caster for one in spells().find(spell.name) or (spell,)}
    thief = sheet.level_as("thief") if spell.caster != "cleric" else 0
    levels = [level for name, level in casters.items() if name in classes]
    return max(levels, default=thief if thief >= _THIEVES_READ_FROM else 0 if sheet.classes else max(sheet.level, 1))


def misreads(fight: Fight, reader: Figure, spell: Spell, level: int) -> bool:
    short = least_level(spell) - level
    if short < 1 or fight.dice.at_most(READING, reader, {TOO_LOW: 100 - _A_LEVEL_SHORT * short}, using=spell.name):
        return False
    fight.note(FAILS, what=spell.name)
    chance = _BACKFIRES[min((short - 1) // 3, len(_BACKFIRES) - 1)]
    if fight.dice.at_most(BACKFIRE, reader, {TOO_LOW: chance}, using=spell.name):
        fight.hand_over(reader, "a scroll's backfire", f"the {spell.name} is reversed, or harms the reader")
    return True
