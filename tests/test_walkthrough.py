"""The bundled `walkthrough`, and every figure in its comments."""

from importlib.resources import files

import pytest
import yaml
from brawling import attack, prose, terms, wounds
from support import Fought, modifiers

from fracas import resolve
from fracas.reading.encounters.loading import loads

RACIAL = {"rules": "dmg", "rulings": {"base-movement": "racial"}}
PARTY = ["Ambrose", "Alice", "Alex", "Amber"]
BANDITS = ["Bandit 1", "Bandit 2", "Bandit 3"]


def walkthrough(declare=None, dice=None, rounds=1, seed=1, **keys):
    document = yaml.safe_load((files("fracas") / "examples" / "walkthrough.yaml").read_text(encoding="utf-8")) | keys
    document["rounds"][0]["declare"] |= declare or {}
    document["rounds"][0]["dice"] |= {"Alice": 1} | (dice or {})
    return Fought(resolve.run(loads(yaml.safe_dump(document, sort_keys=False)), seed, rounds))


def sources(roll):
    return {modifier["name"]: modifier["source"] for modifier in roll["modifiers"]}


@pytest.mark.parametrize("keys", [{}, {"rules": "dmg"}, RACIAL])
def test_ambrose_acts_first_the_bandit_fails_to_fend_and_the_variables_are_6_and_3(keys):
    fought = walkthrough(**keys)
    fend = fought.roll("fend-off", "Bandit 1")
    assert fought.order()[0] == "Ambrose"
    assert (fend["face"], fend["need"], fend["success"]) == (5, 18, False)
    assert [roll["total"] for roll in fought.rolls("variable")] == [6, 3]


def test_without_weapon_against_armour_the_bandit_needs_17_to_fend():
    assert walkthrough(rulings={"weapon-vs-armour": "off"}).roll("fend-off")["need"] == 17


def test_by_default_57_makes_a_chance_of_58_and_86_puts_the_bandit_on_hands_and_knees():
    fought = walkthrough()
    chance, result = fought.roll("chance"), fought.roll("result")
    assert modifiers(chance) == {"own AC x 10": 40, "STR": 15, "variable": 6, "defender's variable": -3}
    assert (chance["face"], chance["need"], chance["success"]) == (57, 58, True)
    assert (result["total"], result["row"], result["modifiers"]) == (86, "on hands and knees", [])
    assert wounds(fought, "Bandit 1") == [(1, 2)]
    assert (fought["Bandit 1"]["hp"], fought["Bandit 1"]["conditions"]) == (2, ["prone"])
    assert fought.roll("attack", "Alice")["need"] == 8


def test_by_the_book_the_same_57_misses_a_chance_of_56():
    fought = walkthrough(rules="dmg")
    expected = {"own AC x 10": 40, "DEX": 13, "defender's armour": 10, "defender faster": -10}
    assert terms(fought, "chance", "Ambrose") == expected
    assert (fought.roll("chance")["need"], fought.roll("chance")["success"]) == (56, False)
    assert fought.rolls("result") == []
    assert fought.roll("attack", "Alice")["need"] == 12


def test_by_the_book_at_equal_speeds_the_chance_is_66_and_101_knocks_the_bandit_flat():
    fought = walkthrough(**RACIAL)
    assert (fought.roll("chance")["need"], fought.roll("chance")["success"]) == (66, True)
    assert (fought.roll("result")["total"], modifiers(fought.roll("result"))) == (101, {"STR": 15})
    assert wounds(fought, "Bandit 1") == [(2, 2)]
    assert fought["Bandit 1"]["conditions"] == ["stunned", "prone"]


def test_standing_figures_need_what_the_comments_say():
    declare = {"Ambrose": "strike Bandit 1", "Bandit 1": "strike Ambrose"}
    declare |= {"Bandit 2": "strike Alice", "Bandit 3": "strike Alex"}
    fought = walkthrough(declare, dict.fromkeys(PARTY + BANDITS, "1 1 1"))
    needs = [fought.roll("attack", name)["need"] for name in PARTY + BANDITS]
    assert needs == [10, 12, 12, 12, 18, 12, 15]


@pytest.mark.parametrize(
    ("initiative", "expected"),
    [
        ((4, 3), [["Ambrose"], ["Alice"], ["Alex"], ["Amber"], ["Bandit 1"], ["Bandit 2"], ["Bandit 3"]]),
        ((3, 4), [["Bandit 1"], ["Bandit 2"], ["Bandit 3"], ["Ambrose"], ["Alice"], ["Alex"], ["Amber"]]),
        ((3, 3), [["Amber", *BANDITS], ["Alice"], ["Alex"], ["Ambrose"]]),
    ],
)
def test_the_order_for_each_initiative(initiative, expected):
    dice = dict.fromkeys(PARTY + BANDITS, "1 1 1") | {"Ambrose": "1 100"}
    declare = dict.fromkeys(BANDITS, "strike Ambrose")
    beats = {}
    for act in walkthrough(declare, dice | dict(zip(("Party", "Bandits"), initiative, strict=True))).of("act"):
        beats.setdefault(act["beat"], []).append(act["who"])
    assert list(beats.values()) == expected


def test_where_the_walkthrough_decides_an_overbear_the_log_cites_the_ruling():
    fought = walkthrough()
    chance, result = fought.roll("chance"), fought.roll("result")
    assert chance["source"] == result["source"] == sources(chance)["STR"] == "ruling overbear-modifiers"
    assert "STR +15 (ruling overbear-modifiers)" in prose(fought)
    assert "on hands and knees (ruling overbear-modifiers)" in prose(fought)
    assert fought.roll("drop")["source"] == "ruling drop-items"


def test_every_line_that_the_walkthrough_moves_to_the_chance_cites_the_ruling():
    al = {"str": "18/50", "weight": 250, "height": 84}
    fought = attack("charge Zed and overbear", al=al, zed={"str": 16, "dex": 16}, distance=40)
    by_the_book = {name for name, source in sources(fought.roll("chance")).items() if "DMG" in source}
    assert by_the_book == {"own AC x 10"}
    assert len(fought.roll("chance")["modifiers"]) == 8


def test_by_the_book_the_log_cites_the_book():
    fought = walkthrough(**RACIAL)
    assert "ruling overbear-modifiers" not in prose(fought)
    assert "STR +15 (DMG 72-73)" in prose(fought)


def test_an_automatic_hit_that_the_book_would_not_give_cites_the_ruling():
    armed = attack("pummel Zed", "1 30", zed={"conditions": ["prone"], "weapon": "long sword"})
    unarmed = attack("pummel Zed", "1 30", zed={"conditions": ["prone"]})
    assert "without a roll (ruling prone-pummel)" in prose(armed)
    assert "without a roll (DMG 72)" in prose(unarmed)
    assert "prone-pummel" not in prose(unarmed)


@pytest.mark.parametrize(
    ("zed", "lost"),
    [({"dex": 17}, "DEX"), ({"shield": "yes"}, "shield"), ({"dex": 17, "shield": "yes"}, "DEX or shield")],
)
def test_dropping_a_prone_defenders_dex_and_shield_from_the_result_cites_the_ruling(zed, lost):
    fought = attack("pummel Zed", "1 30", zed={"conditions": ["prone"]} | zed)
    assert terms(fought, "result") == {}
    assert fought.roll("result")["source"] == "ruling prone-pummel"
    assert f"takes no account of {lost} (ruling prone-pummel)" in prose(fought)


@pytest.mark.parametrize("keys", [{}, {"rules": "dmg"}, RACIAL])
def test_the_fight_goes_on_to_its_end(keys):
    assert all(walkthrough(rounds=None, seed=seed, **keys).data["outcome"]["finished"] for seed in range(5))
