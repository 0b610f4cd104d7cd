"""Shields and hands, the worst armour class, and magic armour's weight."""

import pytest
from cast import beast, clash, man, need, turn
from support import encounter, modifiers

ARCHER = man("Ann", armour="chain mail", shield=True, weapon="long bow", weapons=["long bow", "long sword"])


def sheet(entry):
    return encounter({"A": [entry], "B": ["wolf"]}).sides[0].sheets[0]


@pytest.mark.parametrize(
    ("weapon", "ac"), [("long bow", 5), ("two-handed sword", 5), ("bastard sword", 4), ("mace", 4)]
)
def test_a_shield_counts_only_with_a_hand_to_spare(weapon, ac):
    fought = clash(man("Ann", armour="chain mail", shield=True, weapon=weapon), beast("It"), turn({"Ann": "wait"}))
    assert (fought["Ann"]["ac"], need(fought, "It")) == (ac, 6 + 10 - ac)


def test_the_armour_type_goes_without_a_slung_shield_too():
    # PHB 38: a long bow is +1 against type 5, and 0 against type 4.
    fought = clash(ARCHER, man("Bo", weapon="long bow"), turn({"Ann": "wait", "Bo": "shoot Ann"}), distance=50)
    assert modifiers(fought.roll("attack", "Bo")) == {"no shield": 1, "weapon against armour": 1}


def test_the_shield_comes_back_with_the_sword():
    assert clash(ARCHER, beast("It"), turn({"Ann": "draw long sword"}))["Ann"]["ac"] == 4


@pytest.mark.parametrize(
    ("kit", "ac"),
    [
        ({}, 10),
        ({"armour": "leather"}, 10),
        ({"armour": "chain mail"}, 9),
        ({"protection": -2}, 12),
        ({"shield": True}, 10),
    ],
)
def test_ten_is_the_worst_armour_class_but_for_a_curse(kit, ac):
    assert sheet(man("Ann", dex=3, **kit)).ac == ac  # DEX 3 is 4 worse (PHB 11).


def test_from_behind_the_clumsy_lose_only_the_penalty_that_they_had():
    blow = turn({"Ann": "wait", "It": "strike Ann, from behind"})
    assert need(clash(man("Ann", dex=3, armour="chain mail"), beast("It"), blow), "It") == 6 + 5 - 2
    assert need(clash(man("Ann", dex=3, shield=True), beast("It"), blow), "It") == 6 - 2


def test_the_log_says_why_dexterity_is_lost():
    fought = clash(man("Ann", dex=18), beast("It"), turn({"Ann": "wait", "It": "strike Ann, from behind"}))
    assert modifiers(fought.roll("attack", "It"))["no DEX from behind"] == 4


@pytest.mark.parametrize(("armour", "inches"), [("plate mail", 6), ("plate mail +1", 12), ("chain mail +2", 12)])
def test_magic_armour_moves_as_none(armour, inches):
    assert sheet(man("Ann", armour=armour)).move == inches
