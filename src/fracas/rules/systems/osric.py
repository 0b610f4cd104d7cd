"""OSRIC 2's tables and small differences, and what the log cites for them."""

from dataclasses import replace
from functools import lru_cache
from math import ceil

from fracas.books import osric
from fracas.books.classes import character_class
from fracas.books.weapons import Weapon
from fracas.model import events as e
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.model.ruleset import Particulars, Tables
from fracas.model.sheet import Sheet
from fracas.rules.combat import attack, missiles, saves, slots, turning
from fracas.rules.sequence import surprise

BOOK = "OSRIC"
RANGE = Rule("range", "ruling osric-range")
THROWN_STRENGTH = Rule("STR", BOOK)
NIMBLE_MOVE = 9  # Inches.

# What the engine cites the DMG for, but OSRIC decides.
_ROLLS: dict[Roll, Roll] = {roll: replace(roll, source=BOOK) for roll in (turning.AFFECTED, surprise.SURPRISE)}
_RULES = (turning.NO_ROLL, turning.ALSO, turning.NOT_ALSO, turning.FAILS, surprise.CAUGHT, surprise.ALERT)
_AGAIN = Rule("{who} has turned some, and so may try again", BOOK)


@lru_cache(maxsize=4096)
def against_ac_10(sheet: Sheet) -> int:
    if dice := sheet.traits.attacks_as or sheet.hit_dice:
        return osric.fighter_against_ac_10(osric.fighter_level(dice))
    needs = (osric.against_ac_10(character_class(name).matrix, level) for name, level in sheet.classes)
    return min(needs, default=osric.fighter_against_ac_10(0))


def _routines(figure: Figure, rate: float) -> float:
    sheet, weapon = figure.sheet, figure.melee_weapon
    level = sheet.level_as("paladin")
    by_class = level and sheet.stated_rate is None and weapon is not None and not weapon.specialised
    return osric.paladin_routines(level) if by_class else rate


def _missile(
    fight: Fight, shooter: Figure, target: Figure, weapon: Weapon, to_hit: Modifiers, damage: Modifiers
) -> None:
    """Range goes by increments, but for a monster's rocks and spikes. A thrown weapon has the arm behind it."""
    if weapon.natural or (weapon.missile and weapon.missile.kind == "boulder"):
        return
    for band in missiles.RANGES:
        to_hit.pop(band, None)
    increment = osric.range_increment(weapon.name) * fight.field.inch // 10
    to_hit[RANGE] = -2 * max(ceil(fight.field.range_to(shooter, target) / increment) - 1, 0)
    if missiles.is_hurled(weapon) and shooter.sheet.strength_in_melee and not weapon.listed:
        damage.pop(attack.STRENGTH, None)
        damage[THROWN_STRENGTH] = shooter.sheet.strength_damage


def cite(event: e.Event) -> None:
    if isinstance(event, e.Rolled) and event.request.roll in _ROLLS:
        event.request = event.request._replace(roll=_ROLLS[event.request.roll])
    elif isinstance(event, e.Ruled) and event.rule in _RULES:
        event.rule = named(event.rule.name, BOOK)
    elif isinstance(event, e.Ruled) and event.rule is turning.AGAIN:
        event.rule = _AGAIN
    elif isinstance(event, e.Acted) and event.act.why is slots.SURPRISE:
        event.act = event.act._replace(why=named(slots.SURPRISE.name, BOOK))
    elif isinstance(event, e.Experience):
        event.source = BOOK


TABLES = Tables(
    attack=replace(attack.ATTACK, source=BOOK),
    against_ac_10=against_ac_10,
    save=replace(saves.SAVE, source=BOOK),
    saving_throw=osric.saving_throw,
    save_level=osric.fighter_level,
    turn=replace(turning.TURN, source=BOOK),
    turning=osric.turning,
    experience=osric.experience,
)
PARTICULARS = Particulars(
    surprise_nets_out=False,
    nimble=lambda sheet: sheet.move >= NIMBLE_MOVE,
    ready_volleys=1,
    routines=_routines,
    missile=_missile,
    parry_bonus=Rule("parried by a specialist", BOOK),
    turns_again=True,
    many_attacks=3,
    every_ability_counts=True,
    listed_experience=False,
)
