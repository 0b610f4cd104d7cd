"""The attack, saving throw, turning and experience tables (DMG 74-85)."""

from functools import cache
from typing import Literal, NamedTuple

from fracas.books.amounts import Amount, amount
from fracas.books.hit_dice import HitDice
from fracas.books.tables import covers, rows

Save = Literal["poison", "paralysis", "death", "petrification", "wand", "breath", "spell"]

SAVE_COLUMNS: dict[Save, str] = {
    "poison": "paralysis_poison_death",
    "paralysis": "paralysis_poison_death",
    "death": "paralysis_poison_death",
    "petrification": "petrification_polymorph",
    "wand": "rod_staff_wand",
    "breath": "breath",
    "spell": "spell",
}


class Column(NamedTuple):
    """One column of an attack matrix."""

    number: int
    against_ac_10: int


@cache
def class_column(matrix: str, level: int) -> Column:
    row = next(row for row in rows("attack_matrices") if row["matrix"] == matrix and covers(row, level))
    return Column(int(row["column"]), int(row["ac_10"]))


@cache
def monster_column(dice: HitDice) -> Column:
    row = [row for row in rows("attack_matrices") if row["matrix"] == "monster"][dice.attack_column - 1]
    return Column(int(row["column"]), int(row["ac_10"]))


@cache
def to_hit(against_ac_10: int, ac: int) -> int:
    """Any row of a matrix: it rises by one for each point of AC, with 20 printed six times."""
    need = against_ac_10 + 10 - ac
    return need if need <= 20 else max(20, need - 5)


@cache
def saving_throw(group: str, level: int, save: Save) -> int:
    row = next(row for row in rows("saving_throws") if row["save_group"] == group and covers(row, level))
    return int(row[SAVE_COLUMNS[save]])


class Turning(NamedTuple):
    """A cell of the turning table: a number to roll, `T`, `D`, `D*`, or blank for no effect."""

    row: int
    entry: str
    affected: Amount


def undead_types() -> tuple[str, ...]:
    return tuple(row["undead"] for row in rows("turn_undead"))


@cache
def turning(undead: str, level: int) -> Turning:
    row = next(row for row in rows("turn_undead") if row["undead"] == undead)
    entry = row[f"level_{level}" if level < 9 else "level_9_13" if level < 14 else "level_14_up"]
    return Turning(int(row["row"]), entry, amount("1d6+6" if entry == "D*" else row["number_affected"]))


def experience(dice: HitDice, hit_points: int, special: int, exceptional: int) -> int:
    """What a beaten creature is worth (DMG 85)."""
    band = dice.dice + (dice.plus > 0)
    if dice.dice < 1 or (dice.dice == 1 and dice.plus < -1):
        number = 1
    elif dice.dice <= 10:
        number = min(band + 1, 11)
    else:
        number = min(12 + (dice.dice - 11) // 2, 17)
    row = rows("monster_xp")[number - 1]
    return (
        int(row["base_xp"])
        + int(row["xp_per_hp"]) * hit_points
        + int(row["special_ability_xp"]) * special
        + int(row["exceptional_ability_xp"]) * exceptional
    )
