import pytest
from cast import beast, clash, deeds, man, need, turn
from support import modifiers

JOINED = turn(Al=1, Bo=1)


@pytest.mark.parametrize(("strength", "expected"), [("18/00", 9), (17, 7), (10, 6), (3, 6)])
def test_a_parry_takes_the_strength_bonus_off_blows_all_round(strength, expected):
    fought = clash(man("Al", str=strength), beast("Bo"), turn({"Al": "parry"}, 1, 6))
    assert (need(fought, "Bo"), fought.rolls("attack", "Al")) == (expected, [])


def test_a_parry_does_nothing_against_missiles():
    fought = clash(man("Al", str="18/00"), man("Bo", weapon="sling"), turn({"Al": "parry"}), distance=30)
    assert "parried" not in modifiers(fought.roll("attack", "Bo"))


def test_falling_back_is_at_half_rate_and_a_free_foe_follows_and_strikes_once():
    fought = clash(man("Al", str=17), beast("Bo"), JOINED, turn({"Al": "fall back and parry"}))
    assert (fought["Al"]["position"], fought["Bo"]["position"]) == (-60, -60)
    assert [(roll["who"], roll["need"]) for roll in fought.rolls("attack", round=2)] == [("Bo", 7)]


def test_a_foe_with_someone_else_to_fight_does_not_follow():
    script = [turn({"Bo": "strike Al"}), turn({"Al": "fall back", "Bo": "strike Al"})]
    fought = clash([man("Al"), man("Ann")], beast("Bo"), *script)
    assert (fought["Bo"]["position"], fought.roll("attack", "Bo", round=2)["target"]) == (0, "Ann")


def test_flight_gives_each_foe_a_free_routine_at_plus_four_past_shield_and_dexterity():
    knight = man("Al", armour="chain mail", shield=True, dex=16)
    foes = [beast("Bo", attacks="1d2/1d2", move=9), beast("Cy", move=9)]
    fought = clash(knight, foes, turn({"Al": "flee"}))
    assert [(roll["who"], roll["need"]) for roll in fought.rolls("attack")] == [("Bo", 7), ("Bo", 7), ("Cy", 7)]
    assert fought["Al"]["conditions"] == ["fled"]


def test_the_free_blow_is_extra_to_the_foes_own():
    fought = clash(man("Al"), beast("Bo"), turn({"Al": "flee"}, 1, 6))
    assert [roll["need"] for roll in fought.rolls("attack", "Bo")] == [6, 2]


@pytest.mark.parametrize("runner", ["Al", "Bo"])
def test_on_a_tie_the_bite_comes_before_the_flight_whichever_side_runs(runner):
    fought = clash(beast("Al"), beast("Bo"), turn({runner: "flee"}, 3, 3))
    assert [roll["need"] for roll in fought.rolls("attack")] == [6, 2]


def test_one_slain_on_a_tie_does_not_run_off():
    fought = clash(man("Al"), [beast("Bo", hp=1), beast("Cy")], turn({"Al": "strike Bo", "Bo": "flee"}, 3, Al="20 8"))
    assert deeds(fought, "Bo") == []


def test_a_chargers_free_blow_is_no_second_charge():
    fought = clash(man("Al", move=6), beast("Bo"), turn({"Al": "flee", "Bo": "charge Al"}, 1, 6), distance=20)
    assert [roll["need"] for roll in fought.rolls("attack", "Bo")] == [4, 2]


@pytest.mark.parametrize(("move", "d6", "away"), [(12, 1, True), (15, 3, False), (15, 4, True)])
def test_only_a_faster_monster_that_gives_chase_renews_the_melee(move, d6, away):
    fought = clash(man("Al"), beast("Bo", move=move), turn({"Al": "flee"}, Bo=f"1 {d6}"))
    assert (fought["Al"]["conditions"] == ["fled"]) == away


@pytest.mark.parametrize(("tactics", "away"), [("strike", True), ("pursue", False)])
def test_a_player_pursues_only_under_orders(tactics, away):
    fought = clash(man("Al", tactics=tactics), beast("Bo", move=6), turn({"Bo": "flee"}))
    assert (fought["Bo"]["conditions"] == ["fled"]) == away


@pytest.mark.parametrize(("dice", "move", "caught"), [((4, 3), 24, False), ((3, 4), 24, True), ((3, 4), 6, False)])
def test_the_unengaged_escape_if_they_have_initiative_or_the_legs(dice, move, caught):
    fought = clash(man("Al"), beast("Bo", move=move), turn({"Al": "flee", "Bo": "charge Al"}, *dice), distance=40)
    assert bool(fought.rolls("attack")) == caught
    assert caught or fought["Al"]["conditions"] == ["fled"]
