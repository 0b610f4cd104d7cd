from dataclasses import dataclass

import pytest
from brawling import SWORD, attack, brawl, man, prose, terms, totalling, turn, wounds
from support import Fought, encounter

from fracas import resolve
from fracas.model.effects import Effect
from fracas.model.rule import Rule
from fracas.rules.sequence import round as sequence

PLAIN_CHANCE = {"defender's AC x 10": 100, "DEX": 10, "own AC": 10}
PRONE = {"conditions": ["prone"]}


def results_before_the_second_attack(fought):
    mine = [roll["roll"] for roll in fought.of("roll", who="Al") if roll["roll"] in ("result", "variable")][1:]
    return mine.index("variable") if "variable" in mine else len(mine)


@pytest.mark.parametrize(
    ("totals", "damage", "another"),
    [
        ((0,), None, False),
        ((1, 20), None, True),
        ((21, 40), (0, 2), False),
        ((41, 60), (1, 3), True),
        ((61, 80), (1, 5), False),
        ((81, 100), (2, 6), True),
        ((101,), (2, 8), False),
    ],
)
def test_each_row_does_its_damage_and_ends_or_continues_the_series(totals, damage, another):
    for total in totals:
        fought = totalling("pummel", total, then="30" if another else "")
        after = fought.events[fought.events.index(fought.roll("result", "Al")) + 1]
        assert ((after["real"], after["temporary"]) if after["type"] == "wound" else None) == damage
        assert results_before_the_second_attack(fought) == 1 + another
        stunned = [event for event in fought.of("changed", who="Zed") if "stunned" in event["gained"]]
        assert total < 101 or fought.events.index(stunned[0]) == fought.events.index(after) + 1


def test_a_total_of_100_does_not_stun():
    fought = attack("pummel Zed", "1 1 100 30 1 1 30", "1 1")
    assert fought["Zed"]["conditions"] == []


@pytest.mark.parametrize(
    ("al", "zed", "changes"),
    [
        ({}, {}, {}),
        ({"dex": 17}, {}, {"DEX": 17}),
        ({"str": 15}, {}, {}),
        ({"str": "18/76"}, {}, {"STR": 3}),
        ({"armour": "chain mail", "shield": "yes"}, {}, {"own AC": 4}),
        ({"armour": "chain mail +2", "protection": "+1", "dex": 18}, {}, {"own AC": 5, "DEX": 18}),
        ({}, {"armour": "chain mail +1", "shield": "yes", "dex": 16}, {"defender's AC x 10": 10}),
        ({}, {"armour": "plate mail +3", "shield": "+1"}, {"defender's AC x 10": -20}),
        ({}, {"conditions": ["slowed"]}, {"defender slowed": 10}),
        ({}, {"conditions": ["stunned"], "shield": "yes", "dex": 18}, {"defender stunned": 20}),
        ({}, {"conditions": ["hasted"]}, {"defender hasted": -10}),
        ({}, {"move": 13}, {"defender faster": -5}),
        ({}, {"move": 15, "encumbered": "yes"}, {}),
        ({}, {"move": 15, "conditions": ["stunned"]}, {"defender stunned": 20}),
    ],
)
def test_the_chance_is_ten_times_the_defenders_ac_with_its_modifiers(al, zed, changes):
    assert terms(attack("pummel Zed", "1 1", al=al, zed=zed), "chance") == PLAIN_CHANCE | changes


def test_a_spell_that_improves_armour_class_lowers_the_chance():
    @dataclass(frozen=True, kw_only=True)
    class Ward(Effect):
        def armour_class(self, fight, blow, ac, changes):
            changes[Rule("ward", "")] = 4 - ac

    meeting = encounter({"Us": [man("Al")], "Them": [man("Zed")]}, [turn("pummel Zed")])
    fight = resolve.begin(meeting, 1)
    fight.figures[1].effects += (Ward(),)
    sequence.begin(fight)
    sequence.fight_out(fight, 1)
    assert terms(Fought(resolve.Result(meeting, 1, fight, fight.log.events)), "chance")["defender's AC x 10"] == 40


@pytest.mark.parametrize(
    ("al", "zed", "expected"),
    [
        ({"str": 12}, {"dex": 14}, {}),
        ({"str": 16}, {}, {"STR": 4}),
        ({"str": "18/09"}, {}, {"STR": 6}),
        ({"str": "18/76"}, {}, {"STR": 6, "exceptional STR": 14}),
        ({"str": "18/00"}, {}, {"STR": 6, "exceptional STR": 20}),
        ({"str": 19}, {}, {"STR": 7, "exceptional STR": 20}),
        ({}, {"conditions": ["slowed"]}, {"defender slowed": 10}),
        ({}, {"conditions": ["stunned"], "dex": 18, "shield": "yes"}, {"defender stunned": 20}),
        ({}, {"conditions": ["paralysed"], "dex": 18, "shield": "yes"}, {"defender helpless": 30}),
        ({}, {"dex": 17}, {"defender's DEX": -6}),
        ({}, {"shield": "+2"}, {"defender's shield": -10}),
        ({}, {"protection": "+1"}, {"defender's cloak or ring": -30}),
        ({}, {"helmet": "open"}, {"defender's helmet": -5}),
        ({}, {"helmet": "nasal"}, {"defender's helmet": -10}),
        ({}, {"helmet": "visored"}, {"defender's helmet": -20}),
        ({}, {"armour": "leather"}, {"defender's armour": -10, "defender's helmet": -5}),
    ],
)
def test_the_result_has_its_own_modifiers(al, zed, expected):
    fought = attack("pummel Zed", "1 1", al=al, zed=zed, foes=[man("Yan", tactics="wait")])
    assert terms(fought, "result") == expected


@pytest.mark.parametrize(
    ("suits", "penalty"),
    [
        (("leather", "padded"), -10),
        (("studded leather", "ring mail", "scale mail", "chain mail", "elfin chain"), -20),
        (("splint mail", "banded mail", "plate mail", "field plate", "full plate"), -40),
    ],
)
def test_armour_softens_the_result_by_its_group(suits, penalty):
    for suit in suits:
        fought = attack("pummel Zed", zed={"armour": suit, "helmet": "none"})
        assert terms(fought, "result") == {"defender's armour": penalty}


@pytest.mark.parametrize(("ac", "penalty"), [(8, -10), (7, -20), (5, -20), (4, -40)])
def test_a_man_known_only_by_his_ac_wears_the_suit_that_gives_it(ac, penalty):
    fought = attack("pummel Zed", zed={"ac": ac, "armour": None})
    assert terms(fought, "result")["defender's armour"] == penalty


def test_natural_hide_is_no_armour():
    assert terms(attack("pummel Zed", zed={"monster": "troll"}), "result") == {}


@pytest.mark.parametrize(("thing", "bonus"), [("fist", 0), ("mailed fist", 5), ("butt", 5), ("pommel", 10)])
def test_something_hard_adds_to_the_result(thing, bonus):
    assert sum(terms(attack(f"pummel Zed with {thing}", al=SWORD), "result").values()) == bonus


def test_a_pommel_is_lost_with_the_weapon():
    script = turn("pummel Zed with pommel", "1 1 1 30", "disarm Al", "20 1 1", initiative=(1, 6))
    fought = brawl(script, al=SWORD, zed={"class": "fighter", **SWORD})
    assert fought["Al"]["weapon"] is None
    assert terms(fought, "result") == {}


@pytest.mark.parametrize("al", [{}, {"class": "fighter", "level": 13}, {"conditions": ["hasted"]}])
def test_everyone_has_two_attacks_and_a_failure_does_not_cost_the_second(al):
    fought = attack("pummel Zed", "1 100 1 100", "1 1", al=al, zed={"armour": "plate mail"})
    assert [roll["success"] for roll in fought.rolls("chance", "Al")] == [False, False]
    assert fought.rolls("result") == []


def test_another_blow_is_a_new_result_with_no_new_chance_and_the_same_variable():
    fought = attack("pummel Zed", "6 1 45 85 25 1 1 30", "1 1")
    assert [roll["total"] for roll in fought.rolls("result")] == [50, 90, 30, 30]
    assert len(fought.rolls("chance")) == 2


def test_a_series_stops_at_ten_blows():
    assert results_before_the_second_attack(attack("pummel Zed", "1 1" + " 10" * 10 + " 1 1 30", "1 1")) == 10


def test_nobody_goes_on_pummelling_the_unconscious():
    fought = attack("pummel Zed", "1 1 90", zed={"hp": 8}, foes=[man("Yan", tactics="wait")])
    assert len(fought.rolls("chance")) == len(fought.rolls("result")) == 1


def test_being_off_balance_gives_nobody_a_bonus_to_hit():
    script = turn("pummel Zed", "1 1 30 1 1 70", zed_dice="1 1", Bo=("strike Zed", "1"))
    assert (
        brawl(script, friends=[man("Bo", **SWORD)]).roll("attack", "Bo")["need"] == 11 - 2
    )  # Sword against no armour.


@pytest.mark.parametrize(
    ("rules", "zed", "automatic"),
    [
        ("walkthrough", PRONE | SWORD | {"shield": "yes"}, True),
        ("dmg", PRONE, True),
        ("dmg", PRONE | SWORD, False),
        ("dmg", PRONE | {"shield": "yes"}, False),
        ("dmg", {"conditions": ["paralysed"], "shield": "yes"} | SWORD, True),
        ("walkthrough", {"conditions": ["kneeling"]}, False),
        ("walkthrough", {"conditions": ["stunned"]}, False),
    ],
)
def test_only_the_helpless_and_the_prone_are_hit_without_a_roll(rules, zed, automatic):
    fought = attack("pummel Zed", "1", zed=zed, foes=[man("Yan", tactics="wait")], rules=rules)
    assert bool(fought.rolls("chance", "Al")) != automatic
    assert fought.rolls("result", "Al")


def test_by_the_book_a_prone_defender_keeps_dex_and_shield_on_the_result_but_not_in_his_ac_or_speed():
    fought = attack("pummel Zed", zed=PRONE | {"dex": 17, "shield": "yes", "move": 15}, rules="dmg")
    assert terms(fought, "chance") == PLAIN_CHANCE
    assert terms(fought, "result") == {"defender's DEX": -6, "defender's shield": -10}
    assert "prone-pummel" not in prose(fought)


@pytest.mark.parametrize(("strength", "hurt"), [(3, (0, 1)), (16, (0, 3)), ("18/00", (2, 6))])
def test_strength_changes_the_damage_of_a_light_blow(strength, hurt):
    face = {3: 30, 16: 26, "18/00": 4}[strength]
    assert wounds(attack("pummel Zed", f"1 1 {face}", al={"str": strength}))[0] == hurt


def test_strength_adds_nothing_to_a_harmless_blow():
    fought = attack("pummel Zed", "1 1 1 20 1 1 20", "1 1", al={"str": 18})
    assert [roll["total"] for roll in fought.rolls("result")] == [7, 26, 26]
    assert wounds(fought) == [(1, 3), (1, 3)]
