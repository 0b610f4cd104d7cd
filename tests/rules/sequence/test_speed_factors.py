import pytest
from cast import beast, clash, groups, man, turn


def tied(fast, slow, **keys):
    al = man("Al", weapon={"name": "long sword", "speed": fast})
    return groups(clash(al, man("Bo", weapon={"name": "long sword", "speed": slow}), turn(red=3), **keys))


@pytest.mark.parametrize(
    ("fast", "slow", "expected"),
    [
        (5, 5, "Al+Bo"),
        (1, 2, "Al Bo"),
        (1, 3, "Al Al Bo"),
        (2, 5, "Al Bo"),
        (2, 6, "Al Al Bo"),
        (5, 9, "Al Bo"),
        (5, 10, "Al Al Bo"),
        (2, 11, "Al Al Bo"),
        (2, 12, "Al Al Al+Bo"),
    ],
)
def test_the_gap_between_the_factors_decides_the_blows_on_a_tie(fast, slow, expected):
    assert tied(fast, slow) == expected


def test_extra_blows_can_be_switched_off():
    assert tied(2, 12, rulings={"speed-extra-blows": "off"}) == "Al Bo"


def test_speed_counts_for_nothing_unless_the_dice_tie():
    assert groups(clash(man("Al", weapon="pike"), man("Bo", weapon="dagger"), turn())) == "Al Bo"


def test_the_faster_weapon_can_kill_before_the_slower_lands():
    assert clash(man("Al", weapon="dagger"), man("Bo", hp=1), turn(red=3, Al="20 4")).order() == ["Al"]


def test_an_open_hand_has_factor_one():
    fought = clash(man("Al", "monk", weapon="none"), man("Bo", weapon="dagger"), turn(red=3, Al=1))
    assert groups(fought) == "Al Bo"


def test_extra_blows_are_only_between_two_who_strike_each_other():
    script = turn({"Al": "strike Bo", "Ann": "parry", "Bo": "strike Ann"}, red=3)
    assert clash([man("Al", weapon="dagger"), man("Ann")], man("Bo", weapon="pike"), script).order().count("Al") == 1


def test_an_extra_blow_does_not_move_on_to_another_foe():
    script = turn({"Al": "strike Bo", "Bo": "strike Al", "Cy": "wait"}, red=3, Al="20 4")
    fought = clash(man("Al", weapon="dagger"), [man("Bo", weapon="pike", hp=1), beast("Cy")], script)
    assert len(fought.rolls("attack", "Al")) == 1
