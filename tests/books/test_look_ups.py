import pytest

from fracas.books import abilities, matrices
from fracas.books.abilities import Strength
from fracas.books.amounts import amount
from fracas.books.armour import suits
from fracas.books.classes import backstab, character_class
from fracas.books.hit_dice import hit_dice
from fracas.books.monsters import monsters
from fracas.books.spell_slots import spell_slots
from fracas.books.spells import version
from fracas.books.tables import items, rows
from fracas.books.tags import tags
from fracas.books.weapons import weapons


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2-8", "2d4"), ("2-7", "1d6+1"), ("3-18", "3d6"), ("5-8", "1d4+4"), ("D%", "1d100"), ("d6 - 1", "1d6-1")],
)
def test_dice_are_read_as_the_books_print_them(text, dice):
    assert str(amount(text)) == dice


def test_every_range_gets_dice_with_the_same_ends():
    for low in range(20):
        for high in range(low, 60):
            assert (amount(f"{low}-{high}").least, amount(f"{low}-{high}").most) == (low, high)


@pytest.mark.parametrize("text", ["", "d", "8-2", "1d0", "1001d6", "1 2", "1d6-1d4"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(ValueError, match=r"[Dd]ice|backwards"):
        amount(text)


@pytest.mark.parametrize(
    ("dice", "column"), [("1/2", 1), ("1-1", 2), ("1", 3), ("1+1", 4), ("3+3", 5), ("3+4", 6), ("6+6", 7), ("20", 12)]
)
def test_hit_dice_find_their_column(dice, column):
    assert hit_dice(dice).attack_column == column


def test_the_formula_gives_every_printed_cell_of_the_attack_matrices():
    for row in rows("attack_matrices"):
        for ac in range(-10, 11):
            assert matrices.to_hit(int(row["ac_10"]), ac) == int(row[f"ac_{ac}".replace("-", "minus_")])


def test_saves_turning_and_experience():
    assert matrices.saving_throw("fighter", 1, "poison") == 14
    assert (matrices.turning("skeleton", 1).entry, matrices.turning("skeleton", 4).entry) == ("10", "T")
    assert matrices.experience(hit_dice("4+1"), 20, 0, 0) == 90 + 5 * 20


def test_abilities():
    assert abilities.strength_adjustments(Strength(18, 100)) == (3, 6)
    assert abilities.strength_adjustments(Strength(17)) == (1, 1)
    assert (abilities.defensive_bonus(18), abilities.defensive_bonus(None)) == (4, 0)
    assert (abilities.hit_point_adjustment(18, True), abilities.hit_point_adjustment(18, False)) == (4, 2)


def test_classes():
    assert [character_class("fighter").routines(level) for level in (6, 7, 13)] == [1, 1.5, 2]
    assert backstab(5) == (4, 3)
    assert spell_slots("magic-user", 5, 18) == (4, 2, 1)
    assert spell_slots("cleric", 3, 16) == (4, 3)


def test_names_are_found_in_any_case_spelling_or_number():
    assert weapons()["LongSwords"].name == "long sword"
    assert suits()["Leather Armor"].ac == 8
    assert [monsters()[name]["name"] for name in ("cavemen", "harpies", "grey oozes")] == [
        "caveman",
        "harpy",
        "gray ooze",
    ]


def test_no_alias_leads_to_another_monster():
    for row in rows("monsters"):
        assert all(monsters()[name] is row for name in (row["name"], *items(row["aliases"])))


def test_a_spell_depends_on_its_caster():
    assert (version("hold person", ["cleric"]).level, version("hold person").level) == (2, 3)
    assert version("cause light wounds").reverse_of == "cure light wounds"


def test_tags():
    poison, immune = tags("Poison(with=sting, save=+2); immune(fire/cold)")
    assert (poison.get("with"), poison.number("save"), immune.words()) == ("sting", 2, ("fire", "cold"))
    with pytest.raises(ValueError, match="not a power"):
        tags("poison(")
