"""A dragon's awe (MM 30) and a mummy's (MM 72)."""

import pytest
from cast import clash, man, turn
from support import modifiers

DRAGON = {"name": "Wyrm", "monster": "white dragon", "hd": 6}


def onset(foe, dice="", dragon=DRAGON, declaration="charge Lord"):
    script = turn({"Red": "wait", "Wyrm": declaration}, **({"Ann": dice} if dice else {}))
    return clash([man("Lord", level=9), foe], dragon, script, distance=120)


def test_a_dragon_that_waits_or_walks_awes_nobody():
    for declaration in ("wait", "close Lord"):
        assert onset(man("Ann"), declaration=declaration).rolls("save") == []


@pytest.mark.parametrize(("age", "bonus"), [(5, 5), (6, 3), (7, 1), (8, None)])
def test_the_save_is_easier_against_a_younger_dragon(age, bonus):
    (save,) = onset(man("Ann"), 20, DRAGON | {"powers": [f"dragon(age={age})"]}).rolls("save")
    assert (save["who"], modifiers(save).get("dragon's age")) == ("Ann", bonus)


def test_a_young_adult_has_no_awe():
    assert onset(man("Ann"), dragon=DRAGON | {"powers": ["dragon(age=4)"]}).rolls("save") == []


def test_those_under_one_hit_die_are_routed_with_no_save():
    fought = onset({"name": "Ann", "level": 0})
    assert (fought.rolls("save"), fought["Ann"]["conditions"]) == ([], ["fled", "frightened"])


@pytest.mark.parametrize(
    ("dice", "conditions"), [("1 50", ["paralysed"]), ("1 51", ["fled", "frightened"]), ("20", [])]
)
def test_those_under_three_freeze_or_panic_evenly(dice, conditions):
    assert onset(man("Ann", level=2), dice)["Ann"]["conditions"] == conditions


@pytest.mark.parametrize(("level", "penalty"), [(3, -1), (5, -1), (6, None)])
def test_those_of_three_to_five_fight_at_minus_one(level, penalty):
    script = turn({"Red": "wait", "Wyrm": "charge Lord"}, Ann=1), turn({"Ann": "strike Wyrm", "Wyrm": "wait"})
    fought = clash([man("Lord", level=9), man("Ann", level=level)], DRAGON, *script, distance=120)
    assert modifiers(fought.roll("attack", "Ann")).get("awe of the dragon") == penalty


def test_humans_save_against_a_mummy_at_plus_two_and_all_by_numbers_beyond_six_to_one():
    party = [man("Ann"), man("Elf", race="elf"), {"name": "Man", "level": 0, "count": 6}]
    fought = clash(party, "mummy", turn(), distance=60)
    assert [modifiers(fought.roll("save", who)) for who in ("Ann", "Elf")] == [
        {"human": 2, "strength in numbers": 2},
        {"strength in numbers": 2},
    ]


@pytest.mark.parametrize("rounds", [1, 4])
def test_fright_of_so_many_rounds_costs_so_many(rounds):
    first = turn({"Blue": "wait"}, Ann=1, Bo=20, Mummy=rounds)
    party = [man("Ann", tactics="wait"), man("Bo", tactics="wait")]
    fought = clash(party, {"monster": "mummy", "tactics": "wait"}, first, *[turn()] * 5, distance=60)
    assert fought.of("act", who="Ann")[0]["round"] == rounds + 1
