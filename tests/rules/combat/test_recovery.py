"""Real and temporary damage, knock-outs and recovery."""

import pytest
from brawling import SWORD, attack, brawl, man, prose, state, turn, wounds

from fracas.rules.combat.damage import heal

YAN = man("Yan", tactics="wait")  # He keeps the fight going while Zed is out.
CHOKE = turn("grapple Zed", "1 1 70", zed_dice="1")  # 6 points, 1 of them real.
QUIET = turn(zed=None)


def hit_points(fought, rounds):
    return [state(fought, "Zed", number)["hp"] for number in range(1, rounds + 1)]


def test_of_a_punch_for_four_one_is_real_and_the_rest_returns_a_point_a_round_from_the_next():
    # STR 18 makes 4 of the 2-point row, and the second attack fails against chain.
    punch = turn("pummel Zed", "1 1 49 1 100", zed_dice="1 1")
    fought = brawl(punch, *[turn()] * 4, al={"str": 18}, zed={"armour": "chain mail"})
    assert wounds(fought) == [(1, 3)]
    assert hit_points(fought, 5) == [96, 97, 98, 99, 99]


@pytest.mark.parametrize(("rounding", "split"), [("down", (1, 2)), ("up", (2, 1))])
def test_the_real_share_is_rounded_by_the_switch(rounding, split):
    assert wounds(attack("overbear Zed", "1 1 90", rulings={"damage-rounding": rounding})) == [split]


def test_the_real_share_is_rounded_blow_by_blow():
    assert attack("pummel Zed", "1 1 30 1 1 30", "1 1")["Zed"]["temporary_damage"] == 4


def test_fresh_bruises_do_not_stop_old_ones_fading():
    assert hit_points(brawl(CHOKE, turn("keep hold")), 2) == [94, 89]


@pytest.mark.parametrize(("left", "rounds"), [(0, 1), (-4, 5)])
def test_a_knock_out_lasts_a_round_and_one_more_for_each_point_below_zero(left, rounds):
    fought = brawl(CHOKE, *[QUIET] * rounds, zed={"hp": 6 + left}, foes=[YAN])
    out = ["unconscious" in state(fought, "Zed", number)["conditions"] for number in range(1, rounds + 2)]
    assert out == [True] * rounds + [False]
    assert fought["Zed"]["hp"] == 1
    assert f"out cold for {rounds} round" in prose(fought)


def test_one_point_left_is_no_knock_out():
    assert brawl(CHOKE, zed={"hp": 7})["Zed"]["conditions"] == ["grappled"]


def test_nothing_returns_in_the_round_of_a_knock_out():
    fought = brawl(CHOKE, turn("keep hold"), zed={"hp": 10}, foes=[YAN])
    assert hit_points(fought, 2) == [4, -2]


def test_he_comes_round_prone_and_empty_handed():
    fought = brawl(turn("grapple Zed", "1 1 70", zed_dice="1 1"), QUIET, zed=SWORD | {"hp": 6}, foes=[YAN])
    assert (fought["Zed"]["conditions"], fought["Zed"]["weapon"]) == (["prone"], None)


def test_a_side_that_is_all_unconscious_has_lost():
    assert brawl(CHOKE, zed={"hp": 6}).data["outcome"]["winner"] == "Us"


def test_temporary_damage_never_kills():
    # A choke's 6 and 9 for STR 21, of which 3 are real.
    fought = attack("grapple Zed", "1 1 50", al={"str": 21}, zed={"hp": 4})
    assert (fought["Zed"]["hp"], fought["Zed"]["conditions"]) == (-11, ["unconscious"])


@pytest.mark.parametrize(("player", "left"), [("no", ["dead"]), ("yes", ["dying", "unconscious"])])
def test_the_dying_rules_take_over_when_the_real_share_alone_is_enough(player, left):
    assert brawl(CHOKE, zed={"hp": 1, "player": player})["Zed"]["conditions"] == left


@pytest.mark.parametrize(("cut", "left"), [(6, ["unconscious"]), (7, ["dead"])])
def test_a_weapon_kills_the_bruised_only_by_real_damage(cut, left):
    script = turn("grapple Zed", "1 1 70", zed_dice="1", Bo=("strike Zed", f"20 {cut}"))
    assert brawl(script, zed={"hp": 8}, friends=[man("Bo", **SWORD)])["Zed"]["conditions"] == left


def test_nobody_left_to_his_tactics_hits_the_unconscious():
    script = turn("grapple Zed", "1 1 70", zed_dice="1", Bo=("strike Zed", "1"))
    fought = brawl(script, zed={"hp": 6}, friends=[man("Bo", **SWORD)], foes=[YAN])
    assert fought.roll("attack", "Bo")["target"] == "Yan"


def test_the_unconscious_can_be_killed_in_a_round():
    fought = brawl(
        turn("pummel Zed", "1 1 70", zed_dice="1"), turn("strike Zed", zed=None), al=SWORD, zed={"hp": 5}, foes=[YAN]
    )
    assert fought["Zed"]["conditions"] == ["dead"]


def test_healing_cures_real_damage_first():
    fight = brawl(CHOKE).result.fight
    zed = fight.figures[1]
    heal(fight, zed, 3, "a potion")
    assert (zed.real, zed.temporary) == (0, 3)
