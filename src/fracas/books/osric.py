"""The figures of OSRIC 2, where they differ from the DMG's."""

from functools import cache

from fracas.books import matrices
from fracas.books.amounts import amount
from fracas.books.hit_dice import HitDice
from fracas.books.matrices import SAVE_COLUMNS, Save, Turning
from fracas.books.tables import rows

HIGHEST_FIGHTER = 20  # The matrix ends at this level.
_MAGIC_USERS = ((21, 3), (16, 5), (11, 7))  # From this level, the need against AC 10.
_FIGHTER_SAVES_FROM = 19
_FIGHTER_SAVES = dict(zip(dict.fromkeys(SAVE_COLUMNS.values()), (2, 3, 4, 3, 5), strict=True))
_INCREMENTS = {"long bow": 70, "composite long bow": 60, "crossbow": 60, "short bow": 50, "sling": 35, "javelin": 20}
_INCREMENTS |= {"dart": 15, "spear": 15}
_OTHER_INCREMENT = 10


def fighter_against_ac_10(level: int) -> int:
    return 11 - min(level, HIGHEST_FIGHTER)


def against_ac_10(matrix: str, level: int) -> int:
    if matrix == "fighter":
        return fighter_against_ac_10(level)
    changed = (need for least, need in _MAGIC_USERS if matrix == "magic_user" and level >= least)
    return next(changed, matrices.class_column(matrix, level).against_ac_10)


def fighter_level(dice: HitDice) -> int:
    """The level at which a monster attacks and saves. Any plus counts as another die."""
    if dice.under_one:
        return int(dice[:2] == (1, -1))
    return dice.dice + 1 + (dice.plus > 0)


def saving_throw(group: str, level: int, save: Save) -> int:
    if group == "fighter" and level >= _FIGHTER_SAVES_FROM:
        return _FIGHTER_SAVES[SAVE_COLUMNS[save]]
    return matrices.saving_throw(group, level, save)


def paladin_routines(level: int) -> float:
    return 2 if level >= 15 else 1.5 if level >= 8 else 1


@cache
def turning(undead: str, level: int) -> Turning:
    cell = matrices.turning(undead, level)
    row = next((row for row in rows("osric_turning") if row["undead"] == undead), None)
    entry = cell.entry
    if row and level >= 4:
        entry = row[f"level_{level if level < 9 else '9_13' if level < 14 else '14_18' if level < 19 else '19_up'}"]
    last = undead == matrices.undead_types()[-1]
    return Turning(cell.row, entry, amount("1d2" if last else "1d6+6" if entry.startswith("D") else "2d6"))


def experience(dice: HitDice, hit_points: int, special: int, exceptional: int) -> int:
    """A plus moves a creature up a row."""
    table = rows("osric_xp")
    number = 0 if dice.dice < 1 or (dice.dice == 1 and dice.plus < -1) else dice.dice + (dice.plus > 0)
    row = table[min(number, len(table) - 1)]
    counts = {
        "base_xp": 1,
        "xp_per_hp": hit_points,
        "special_ability_xp": special,
        "exceptional_ability_xp": exceptional,
    }
    return sum(int(row[column]) * count for column, count in counts.items())


@cache
def range_increment(weapon: str) -> int:
    """In feet. The longest name that fits decides, so that a composite long bow is not a long bow."""
    fits = [name for name in _INCREMENTS if name in weapon]
    return _INCREMENTS[max(fits, key=len)] if fits else _OTHER_INCREMENT
