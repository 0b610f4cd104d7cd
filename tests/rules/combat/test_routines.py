import pytest
from cast import beast, clash, groups, man, need, turn
from support import fight, modifiers


def routines(red, blue=None, rounds=4, **keys):
    fought = clash(red, blue or beast("Bo", hp=900), *[turn({"Al": "strike", "Blue": "wait"})] * rounds, **keys)
    return [fought.order(number).count("Al") for number in range(1, rounds + 1)]


@pytest.mark.parametrize(
    ("kind", "level", "expected"),
    [
        ("fighter", 6, [1, 1, 1, 1]),
        ("fighter", 7, [2, 1, 2, 1]),
        ("paladin", 12, [2, 1, 2, 1]),
        ("paladin", 13, [2, 2, 2, 2]),
        ("ranger", 7, [1, 1, 1, 1]),
        ("ranger", 8, [2, 1, 2, 1]),
        ("ranger", 14, [2, 1, 2, 1]),
        ("ranger", 15, [2, 2, 2, 2]),
        ("thief", 20, [1, 1, 1, 1]),
    ],
)
def test_routines_go_by_class_and_level_with_the_odd_one_first(kind, level, expected):
    assert routines(man("Al", kind, level)) == expected


@pytest.mark.parametrize(("level", "expected"), [(4, [1, 1, 1, 2]), (6, [1, 2, 1, 2]), (11, [2, 3, 2, 3])])
def test_a_monks_odd_blow_ends_the_cycle(level, expected):
    assert routines(man("Al", "monk", level, weapon="none"), beast("Bo", hp=900, kind="undead")) == expected


def test_a_monk_with_a_weapon_has_one_routine():
    assert routines(man("Al", "monk", 9, weapon="staff")) == [1, 1, 1, 1]


def test_a_specialist_has_three_for_two_and_his_bonuses():
    assert routines(man("Al", specialised=True)) == [2, 1, 2, 1]
    fought = clash(man("Al", specialised=True), beast("Bo"), turn(Al="9 4"))
    assert (need(fought, "Al"), fought.roll("damage", "Al")["total"]) == (9, 6)


@pytest.mark.parametrize(
    ("level", "conditions", "expected"),
    [
        (1, ["hasted"], [2] * 4),
        (1, ["slowed"], [1, 0, 1, 0]),
        (13, ["slowed"], [1] * 4),
        (1, ["hasted", "slowed"], [1] * 4),
    ],
)
def test_haste_doubles_slow_halves_and_each_cancels_the_other(level, conditions, expected):
    assert routines(man("Al", level=level, conditions=conditions)) == expected


def test_the_log_says_why_a_slowed_figure_has_no_blow():
    fought = clash(man("Al", conditions=["slowed"]), beast("Bo"), turn(), turn())
    assert "Al is too slow to attack" in fought.text


@pytest.mark.parametrize(("dice", "expected"), [("1-1", 4), ("1/2", 4), ("1", 1), ("1+1", 1)])
def test_a_fighter_sweeps_only_those_under_one_hit_die(dice, expected):
    assert routines(man("Al", level=4), beast("Bo", hd=dice), rounds=1) == [expected]


def test_nought_level_men_are_swept_but_not_by_a_cleric():
    peasant = {"name": "Bo", "level": 0, "hp": 90}
    assert routines(man("Al", level=3), peasant, rounds=1) == [3]
    assert routines(man("Al", "cleric", 3, weapon="mace"), peasant, rounds=1) == [1]


def test_sweeping_can_be_switched_off():
    assert routines(man("Al", level=4), beast("Bo", hd="1-1"), rounds=1, rulings={"sweep": "off"}) == [1]


def test_a_sweep_moves_on_to_other_small_foes_and_never_to_a_big_one():
    foes = [beast("Rat", hd="1/2", hp=1, count=2), beast("Bear")]
    fought = clash(man("Al", level=4), foes, turn({"Al": "strike Rat 1", "Blue": "wait"}, Al="20 1 20 1"))
    assert [roll["target"] for roll in fought.rolls("attack", "Al")] == ["Rat 1", "Rat 2"]


def test_claws_and_bite_are_one_routine_against_one_target():
    fought = clash([man("Al"), man("Ann")], beast("Bo", attacks="1d3/1d3/1d6"), turn({"Red": "wait"}))
    assert groups(fought).count("Bo") == 1
    assert len(fought.rolls("attack", "Bo")) == 3
    assert len({roll["target"] for roll in fought.rolls("attack", "Bo")}) == 1


@pytest.mark.parametrize(("dex", "main", "second"), [(5, -3, -5), (10, -2, -4), (16, -1, -3), (17, 0, -2), (18, 0, -1)])
def test_two_weapons_are_one_routine_with_penalties_that_dexterity_eases(dex, main, second):
    script = turn({"Al": "strike Bo with long sword and dagger"})
    fought = clash(man("Al", dex=dex, weapons=["dagger"]), beast("Bo"), script)
    assert fought.order() == ["Al", "Bo"]
    assert [modifiers(roll).get("two weapons", 0) for roll in fought.rolls("attack", "Al")] == [main, second]


def test_a_claw_that_paralyses_makes_the_rest_of_the_routine_no_easier():
    victim = {"name": "Hild", "class": "fighter", "hp": 30, "armour": "plate mail", "shield": "yes"}
    script = {"declare": {"Hild": "wait"}, "dice": {"Ghoul": "20 1 1 1 1 13 13", "Hild": "1"}}
    fought = fight({"Party": [victim], "Foes": ["ghoul"]}, script)
    # Two hit dice need 14 against AC 2.
    assert [(roll["need"], roll["success"]) for roll in fought.rolls("attack")] == [
        (14, True),
        (14, False),
        (14, False),
    ]
    assert (fought["Hild"]["hp"], fought["Hild"]["conditions"]) == (29, ["paralysed"])
