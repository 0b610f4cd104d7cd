import pytest
from brawling import SWORD, attack, brawl, man, prose, turn, wounds


def test_an_unarmed_defender_counters_a_repulsed_overbear_in_kind():
    fought = attack("overbear Zed", "1 1 10 1", "1 1 1 90")
    assert fought["Al"]["conditions"] == ["prone"]
    assert "Zed counters, trying to overbear Al" in prose(fought)


def test_a_pummelling_counter_is_one_series_and_comes_before_the_second_attack():
    fought = attack("pummel Zed", "1 1 1 1 1 1 30", "2 1 1 50 30 1")
    assert [roll["who"] for roll in fought.rolls("result")] == ["Al", "Zed", "Zed", "Al"]
    assert wounds(fought, "Al") == [(1, 3), (0, 2)]


def test_a_counter_that_stuns_costs_the_second_attack():
    fought = attack("pummel Zed", "1 1 1 1", "2 2 1 100")
    assert len(fought.rolls("chance", "Al")) == 1


def test_a_counter_to_a_clinch_can_turn_the_tables():
    fought = attack("grapple Zed", "1 1 1 1", "2 1 1 70")
    assert (fought["Zed"]["conditions"], fought["Al"]["conditions"]) == ([], ["grappled"])


def test_a_counter_never_earns_a_counter():
    fought = attack("overbear Zed", "1 1 10 1", "1 1 1 10")
    assert [roll["who"] for roll in fought.rolls("chance")] == ["Al", "Zed"]


def test_there_is_at_most_one_counter_a_round():
    fought = attack("pummel Zed", "1 1 1 1 1 1 1", "2 1 1 30 2")
    assert [roll["total"] for roll in fought.rolls("result", "Al")] == [0, 0]
    assert len(fought.rolls("chance", "Zed")) == 1


def test_a_counter_is_extra_to_the_defenders_own_attack():
    fought = brawl(turn("overbear Zed", "1 1 10 1 1", "grapple Al", "1 1 1 10 1 1 50"))
    assert len(fought.rolls("chance", "Zed")) == 2


@pytest.mark.parametrize(("zed", "dice"), [(SWORD, "1 1"), ({"conditions": ["stunned"]}, "1")])
def test_the_armed_decline_to_counter_and_the_stunned_cannot(zed, dice):
    fought = attack("overbear Zed", "1 1 10", dice, zed=zed)
    assert fought.roll("result")["row"] == "repulsed"
    assert fought.rolls("chance", "Zed") == []


def test_a_wolf_cannot_answer_a_pummel_in_kind():
    fought = attack(
        "pummel Zed, variable on result", "1 1 1 1 100", "4 4", zed={"monster": "wolf", "variable": "result"}
    )
    assert fought.roll("result")["row"] == "a miss"
    assert fought.rolls("chance", "Zed") == []


def test_one_who_was_fended_off_makes_no_counter_that_round():
    script = turn("pummel Zed", "1", "parry", "20", Yan=("overbear Al", "1 1 10"))
    fought = brawl(script, zed=SWORD, foes=[man("Yan")])
    assert fought.roll("result", "Yan")["row"] == "repulsed"
    assert fought.rolls("chance", "Al") == []


def test_the_repeats_of_a_counter_count_towards_the_two_of_a_round():
    staggers = "1 1 50 "
    fought = brawl(turn("overbear Zed", "1 1 10 1 1 1 1", "overbear Al", "1 " + staggers * 4))
    assert [roll["row"] for roll in fought.rolls("result", "Zed")] == ["staggered"] * 4
