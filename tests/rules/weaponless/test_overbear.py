import pytest
from brawling import SWORD, action, attack, brawl, man, refusal, state, terms, totalling, turn, wounds
from support import modifiers

# Al's dice for each row, when the result is rolled bare.
GRAB, KNEES, ALL_FOURS = "1 1 30", "1 1 70", "1 1 90"
FLAT = "2 1 100"


@pytest.mark.parametrize(("rules", "bonus"), [("walkthrough", 0), ("dmg", 10)])
@pytest.mark.parametrize(
    ("totals", "damage", "left"),
    [
        ((21, 40), [], ["leg held"]),
        ((61, 80), [(1, 1)], ["kneeling"]),
        ((81, 100), [(1, 2)], ["prone"]),
        ((101,), [(2, 2)], ["stunned", "prone"]),
    ],
)
def test_each_row_does_its_damage_and_leaves_its_posture(rules, bonus, totals, damage, left):
    for total in totals:
        fought = totalling("overbear", total, bonus, rules=rules)
        assert wounds(fought) == damage
        assert fought["Zed"]["conditions"] == left
        assert fought["Al"]["conditions"] == (["prone"] if total <= 40 else [])
        assert len(fought.rolls("chance")) == 1


@pytest.mark.parametrize("total", [1, 20])
def test_a_repulse_does_no_damage_and_allows_a_counter(total):
    fought = totalling("overbear", total)
    assert wounds(fought) == []
    assert fought.rolls("chance", "Zed")


@pytest.mark.parametrize("total", [41, 60])
def test_a_stagger_does_one_point_and_earns_a_whole_new_attempt(total):
    fought = totalling("overbear", total, then="6 1 70")
    assert wounds(fought) == [(0, 1), (1, 1)]
    assert len(fought.rolls("variable", "Al")) == len(fought.rolls("chance", "Al")) == 2


def test_there_are_at_most_three_attempts_a_round():
    fought = attack("overbear Zed", "1 1 50 " * 3, "1 1 1")
    assert len(fought.rolls("chance")) == 3
    assert wounds(fought) == [(0, 1)] * 3


MIGHT = [
    ({}, {"str": 14, "dex": 14, "shield": "yes"}, {}),
    ({"str": "18/55"}, {}, {"STR": 18, "exceptional STR": 10}),
    ({}, {"conditions": ["slowed"]}, {"defender slowed or held by a foot": 10}),
    ({}, {"conditions": ["stunned"], "dex": 18}, {"defender stunned or held by both feet": 20}),
    ({"weight": 125}, {"weight": 100}, {"weight": 20}),
    ({"weight": 75}, {"weight": 100}, {"weight": -20}),
    ({"height": 72, "weight": 175}, {"height": 60, "weight": 175}, {"height": 10}),
    ({"height": 60, "weight": 175}, {"height": 72, "weight": 175}, {"height": -5}),
    ({}, {"str": "18/30"}, {"defender's STR": -4, "defender's exceptional STR": -6}),
    ({}, {"dex": 17}, {"defender's DEX": -6}),
]


@pytest.mark.parametrize(("al", "zed", "changes"), MIGHT)
def test_the_book_puts_strength_and_size_on_the_result(al, zed, changes):
    assert terms(attack("overbear Zed", al=al, zed=zed, rules="dmg"), "result") == {"STR": 10} | changes


@pytest.mark.parametrize(("al", "zed", "changes"), MIGHT)
def test_the_walkthrough_puts_them_on_the_chance_and_rolls_the_result_bare(al, zed, changes):
    fought = attack("overbear Zed", al=al, zed=zed)
    assert terms(fought, "chance") == {"own AC x 10": 100, "STR": 10} | changes
    assert terms(fought, "result") == {}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("dmg", {"DEX": 13, "defender's armour": 10, "defender faster": -10, "defender hasted": -20}),
        ("walkthrough", {"STR": 10}),
    ],
)
def test_only_the_book_uses_the_grappling_chance(rules, expected):
    al = {"armour": "chain mail", "shield": "yes", "dex": 13} | SWORD
    fought = attack("overbear Zed", al=al, zed={"armour": "leather", "conditions": ["hasted"]}, rules=rules)
    assert terms(fought, "chance") == {"own AC x 10": 40} | expected
    assert fought["Al"]["weapon"] == "long sword"


@pytest.mark.parametrize(("stance", "penalty"), [("brace", -10), ("set spear", -10), ("parry", None), ("wait", None)])
def test_only_a_defender_who_says_so_is_braced(stance, penalty):
    fought = brawl(turn("overbear Zed", KNEES, stance, "1 1"), zed={"weapon": "spear"}, rules="dmg")
    assert terms(fought, "result").get("defender braced") == penalty


def test_a_charge_adds_fifteen_to_the_first_attempt_only():
    fought = attack("charge Zed and overbear", "1 1 25 1 1 60", "1 1", distance=40, rules="dmg")
    assert [modifiers(roll).get("charge") for roll in fought.rolls("result")] == [15, None]
    assert [roll["total"] for roll in fought.rolls("result")] == [50, 70]


def test_a_charging_overbear_comes_before_a_longer_weapon_whatever_the_dice():
    script = turn("charge Zed and overbear", "6 1 70", "strike Al", "1 1", initiative=(1, 6))
    fought = brawl(script, zed={"weapon": "spear"}, distance=40)
    assert terms(fought, "chance")["charge"] == 15
    assert fought.order() == ["Al"]


def test_a_set_spear_comes_before_a_charging_overbear():
    script = turn("charge Zed and overbear", KNEES, "set spear", "1 1 1")
    assert brawl(script, zed={"weapon": "spear"}, distance=40).order() == ["Zed", "Al"]


@pytest.mark.parametrize(
    ("dice", "bonus", "lost"),
    [
        (GRAB, {"leg held": 2}, {"no DEX when leg held": 2}),
        (KNEES, {"kneeling": 2}, {"no DEX when kneeling": 2}),
        (ALL_FOURS, {"prone": 4}, {"no DEX when prone": 2, "no shield": 1}),
        (FLAT, {"prone": 4}, {"no DEX when stunned": 2, "no shield": 1}),
    ],
)
def test_weapons_hit_the_victim_more_easily_by_the_largest_bonus_only(dice, bonus, lost):
    script = turn("overbear Zed", dice, zed_dice="1 100", Bo=("strike Zed", "1"))
    zed = {"dex": 16, "shield": "yes"}
    fought = brawl(script, zed=zed, friends=[man("Bo", **SWORD)], rulings={"weapon-vs-armour": "off"})
    assert terms(fought, "attack", "Bo") == bonus | lost


@pytest.mark.parametrize("dice", [KNEES, ALL_FOURS, FLAT])
def test_the_overborne_lose_the_action_not_yet_taken(dice):
    assert brawl(turn("overbear Zed", dice, "pummel Al", "1")).order() == ["Al"]


@pytest.mark.parametrize("dice", [ALL_FOURS, FLAT])
@pytest.mark.parametrize(("face", "weapon"), [(50, None), (51, "long sword")])
def test_the_prone_drop_what_they_hold_half_the_time(dice, face, weapon):
    assert attack("overbear Zed", dice, f"1 1 {face}", zed=SWORD)["Zed"]["weapon"] == weapon


@pytest.mark.parametrize(
    ("dice", "zed", "switch"), [(KNEES, SWORD, "on"), (ALL_FOURS, SWORD, "off"), (ALL_FOURS, {}, "on")]
)
def test_no_drop_is_rolled_when_kneeling_or_switched_off_or_empty_handed(dice, zed, switch):
    fought = attack("overbear Zed", dice, "1 1", zed=zed, rulings={"drop-items": switch})
    assert fought["Zed"]["conditions"]
    assert fought.rolls("drop") == []


def test_one_knocked_senseless_drops_everything_without_a_roll():
    fought = attack("overbear Zed", ALL_FOURS, "1 1", zed=SWORD | {"hp": 3})
    assert fought.rolls("drop") == []
    assert (fought["Zed"]["weapon"], fought["Zed"]["conditions"]) == (None, ["unconscious", "prone"])


def test_standing_takes_the_round_and_picks_up_what_was_dropped():
    down = turn("overbear Zed", ALL_FOURS, zed_dice="1 1 1")
    fought = brawl(down, turn(zed=None), turn("pummel Zed", "1 1 30", zed_dice="1 1"), zed=SWORD | {"shield": "yes"})
    assert [act["action"] for act in fought.of("act", who="Zed", round=2)] == ["stand"]
    assert (state(fought, "Zed", 2)["weapon"], state(fought, "Zed", 2)["conditions"]) == ("long sword", [])
    assert modifiers(fought.roll("result", round=3))["defender's shield"] == -10


def test_a_stun_lasts_to_the_end_of_the_next_round():
    fought = brawl(turn("overbear Zed", FLAT, zed_dice="1"), turn(zed=None), turn(zed=None))
    assert fought.order(2) == ["Al"]
    assert state(fought, "Zed", 2)["conditions"] == ["prone"]
    assert action(fought, "Zed", 3) == "stand"


def test_a_new_stun_restarts_the_count_and_does_not_add_to_it():
    again = turn("pummel Zed", "1 100 1 100", None, "1 1")
    fought = brawl(turn("overbear Zed", FLAT, zed_dice="1"), again, turn(zed=None))
    assert ["stunned" in state(fought, "Zed", number)["conditions"] for number in (1, 2, 3)] == [True, True, False]


@pytest.mark.parametrize(("declared", "done"), [(None, "pummel"), ("strike Zed", "strike"), ("grapple Zed", "grapple")])
def test_next_round_the_overbearer_acts_first_and_by_default_pummels(declared, done):
    second = turn(declared, zed="stand", initiative=(1, 6))
    fought = brawl(turn("overbear Zed", KNEES, zed_dice="1"), second, al=SWORD | {"dex": 3}, zed={"dex": 14})
    assert fought.order(2)[0] == "Al"
    assert action(fought, "Al", 2) == done


@pytest.mark.parametrize("posture", ["prone", "kneeling"])
def test_a_downed_foe_cannot_be_overborne_again(posture):
    assert "already down" in refusal(attack("overbear Zed", "", "", zed={"conditions": [posture]}))


@pytest.mark.parametrize(
    ("posture", "weapon", "declared", "allowed"),
    [
        ("prone", "long sword", "strike Zed", False),
        ("prone", "dagger", "strike Zed", True),
        ("prone", "none", "pummel Zed", True),
        ("prone", "none", "grapple Zed", True),
        ("prone", "none", "overbear Zed", False),
        ("kneeling", "long sword", "strike Zed", True),
        ("kneeling", "none", "overbear Zed", True),
    ],
)
def test_from_the_ground_only_some_attacks_can_be_made(posture, weapon, declared, allowed):
    fought = attack(declared, "", "", al={"conditions": [posture], "weapon": weapon})
    assert (not refusal(fought)) == allowed


def test_a_grabbed_leg_stops_flight_but_not_fighting():
    grab = turn("overbear Zed", GRAB, "strike Al", "1 1 1")
    fought = brawl(grab, turn("keep hold", zed="flee"), zed=SWORD)
    assert modifiers(fought.roll("attack", "Zed", round=1))["prone"] == 4
    assert "cannot move away" in refusal(fought, "Zed")


def test_the_leg_is_free_once_the_grabber_does_something_else():
    fought = brawl(turn("overbear Zed", GRAB, zed_dice="1"), turn("stand"))
    assert fought["Zed"]["conditions"] == fought["Al"]["conditions"] == []
