import pytest
from cast import beast, clash, deeds, mage, man, need, turn


def losses(fought):
    return {event["who"]: event["segments"] for event in fought.of("surprised")}


def meet(red, blue, dice, **keys):
    return clash(red, blue, turn(red=dice[0], blue=dice[1]), surprise="roll", **keys)


def ambush(red, blue, *segments, **keys):
    """Blue loses a segment for each set of declarations."""
    script = {"segments": [{"declare": declare} for declare in segments], "dice": keys.pop("dice", {})}
    return clash(red, blue, script, surprise={"Blue": len(segments)}, **{"rounds": 0, **keys})


@pytest.mark.parametrize(
    ("dice", "expected"),
    [((3, 3), {}), ((1, 3), {"Al": 1}), ((2, 6), {"Al": 2}), ((2, 1), {"Al": 1}), ((1, 2), {"Bo": 1}), ((2, 2), {})],
)
def test_the_higher_score_loses_the_difference(dice, expected):
    assert losses(meet(man("Al"), man("Bo"), dice)) == expected


def test_a_side_that_knows_of_the_other_does_not_roll():
    fought = meet(man("Al"), man("Bo"), (1, 2), aware=["Red"])
    assert [roll["who"] for roll in fought.rolls("surprise")] == ["Blue"]
    assert losses(fought) == {"Bo": 2}


def test_one_ranger_makes_his_whole_side_alert():
    party = [man("Al"), man("Ranger", "ranger")]
    assert losses(meet(party, man("Bo"), (2, 6))) == {}
    assert losses(meet(party, man("Bo"), (1, 6))) == {"Al": 1, "Ranger": 1}


def test_a_side_is_only_as_stealthy_as_its_clumsiest_member():
    sneak = beast("Sneak", powers=["surprises(1-4)"])
    assert losses(meet(man("Al"), sneak, (4, 6))) == {"Al": 4}
    assert losses(meet(man("Al"), [sneak, beast("Oaf")], (4, 6))) == {}


@pytest.mark.parametrize(
    ("level", "roll", "expected"), [(2, 16, 1), (2, 17, 2), (2, 32, 2), (2, 33, 0), (5, 26, 2), (5, 27, 0)]
)
def test_a_monk_is_caught_on_a_percentage(level, roll, expected):
    fought = meet(man("Al", "monk", level), man("Bo"), (roll, 6))
    assert fought.roll("surprise", "Red")["die"] == 100
    assert losses(fought).get("Al", 0) == expected


@pytest.mark.parametrize(
    ("dex", "armour", "expected"),
    [(16, "leather", 1), (17, "none", 0), (17, "chain mail", 2), (5, "none", 3), (3, "plate mail", 5)],
)
def test_dexterity_helps_only_the_lightly_loaded_and_always_hinders(dex, armour, expected):
    assert losses(meet(man("Al", dex=dex, armour=armour), man("Bo"), (2, 6))).get("Al", 0) == expected


def test_the_clumsy_lose_a_segment_only_if_their_side_is_caught():
    assert losses(meet(man("Al", dex=5), man("Bo"), (3, 6))) == {}
    assert losses(meet(man("Al", dex=5), man("Bo"), (1, 1))) == {"Al": 1}


def test_each_segment_allows_a_whole_round_of_blows_and_no_answer():
    fought = ambush(man("Al", level=7), man("Bo"), {"Al": "strike Bo"}, {"Al": "strike Bo"})
    assert fought.order(0) == ["Al"] * 4


def test_surprise_changes_neither_armour_class_nor_the_roll():
    fought = ambush(man("Al"), man("Bo", dex=15, armour="chain mail", shield=True), {"Al": "strike Bo"})
    assert need(fought, "Al") == 17


def test_an_attacker_may_step_up_ten_feet():
    assert ambush(man("Al"), man("Bo"), {"Al": "strike Bo"}, distance=20).rolls("attack", "Al")
    assert ambush(man("Al"), man("Bo"), {"Al": "strike Bo"}, distance=21).of("refused", who="Al")


@pytest.mark.parametrize(
    ("weapon", "rider", "shots"), [("long bow", "", 2), ("long bow", ", ready", 6), ("heavy crossbow", ", ready", 1)]
)
def test_missiles_held_ready_go_at_up_to_triple_rate(weapon, rider, shots):
    fought = ambush(man("Al", weapon=weapon), man("Bo"), {"Al": f"shoot Bo{rider}"}, distance=50)
    assert len(fought.rolls("attack", "Al")) == shots


def test_a_charge_covers_a_segment_at_a_time_and_strikes_on_arriving():
    fought = ambush(man("Al"), man("Bo"), {"Al": "charge Bo"}, {"Al": "charge Bo"}, distance=58)
    assert [roll["need"] for roll in fought.rolls("attack", "Al")] == [6]
    assert not ambush(man("Al"), man("Bo"), {"Al": "charge Bo"}, {"Al": "charge Bo"}, distance=59).rolls("attack")


def test_only_one_spell_is_cast_in_the_whole_period():
    casts = {"Al": "cast light"}
    fought = ambush(mage("Al", "light", "light"), man("Bo"), casts, casts)
    assert len(fought.of("spell", round=0)) == 1
    assert "only one spell" in fought.of("refused")[0]["reason"]


def test_a_long_spell_runs_on_into_round_one():
    fought = ambush(mage("Al", "clairvoyance"), man("Bo"), {"Al": "cast clairvoyance"}, {}, distance=300, rounds=1)
    assert [event["round"] for event in fought.of("spell")] == [1]
    assert "segment 1" in fought.of("act", who="Al", round=1)[0]["why"]


def test_one_who_has_recovered_neither_attacks_nor_is_attacked():
    fought = ambush(man("Al"), [man("Quick", dex=16), man("Slow")], {"Al": "wait"}, {"Al": "strike Quick"})
    assert "not surprised" in fought.of("refused", who="Al")[0]["reason"]
    assert not fought.rolls("attack", target="Quick")
    assert deeds(fought, "Quick") == []


def test_the_unengaged_escape_freely_from_the_surprised():
    fought = ambush(man("Al", move=6), beast("Bo", move=24), {"Al": "flee"}, distance=30)
    assert fought["Al"]["conditions"] == ["fled"]
