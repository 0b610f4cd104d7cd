import pytest
from brawling import SWORD, attack, brawl, man, refusal, terms, totalling, turn, wounds

PLAIN_CHANCE = {"own AC x 10": 100, "DEX": 10}
PLAIN_RESULT = {"DEX": 10, "STR": 10}
PRONE = {"conditions": ["prone"]}


@pytest.mark.parametrize(
    ("totals", "row", "damage"),
    [
        ((20,), "clinch", []),
        ((21, 40), "arm hold", [(0, 1)]),
        ((41, 55), "hand hold", [(0, 2)]),
        ((56, 70), "body hold", [(0, 3)]),
        ((71, 85), "head hold", [(1, 4)]),
        ((86, 95), "choke", [(1, 5)]),
    ],
)
def test_each_row_is_a_hold_with_its_damage(totals, row, damage):
    for total in totals:
        fought = totalling("grapple", total, bonus=20)
        assert fought.roll("result", "Al")["row"] == row
        assert wounds(fought) == damage
        assert any(event["gained"] == ["grappled"] for event in fought.of("changed", who="Zed"))
        assert bool(fought.rolls("chance", "Zed")) == (row == "clinch")


def test_the_top_row_stuns_leaves_no_hold_and_earns_one_more_grapple_only():
    fought = totalling("grapple", 96, bonus=20, then="6 1 100")
    assert wounds(fought) == [(2, 6), (2, 6)]
    assert len(fought.rolls("chance")) == 2
    assert fought["Zed"]["conditions"] == ["stunned"]


@pytest.mark.parametrize(
    ("al", "zed", "changes"),
    [
        ({"str": "18/00"}, {"dex": 18, "shield": "yes"}, {}),
        ({"dex": 17}, {}, {"DEX": 17}),
        ({"armour": "leather"}, {}, {"own AC x 10": 80}),
        ({"armour": "elfin chain +2", "protection": "+3"}, {}, {"own AC x 10": 50}),
        ({"monster": "troll"}, {}, {}),
        ({"class": "monk", "level": 7}, {}, {}),
        *(({}, {"armour": suit}, {"defender's armour": 10}) for suit in ("leather", "padded")),
        *(({}, {"armour": suit}, {"defender's armour": 20}) for suit in ("studded", "ring", "scale", "chain")),
        *(({}, {"armour": suit}, {"defender's armour": 30}) for suit in ("splint", "banded", "plate", "full plate")),
        ({}, {"conditions": ["slowed"]}, {"defender slowed or stunned": 20}),
        ({}, {"conditions": ["slowed", "stunned"]}, {"defender slowed or stunned": 20}),
        ({}, {"conditions": ["hasted"]}, {"defender hasted": -20}),
        ({}, {"move": 14}, {}),
        ({}, {"move": 15}, {"defender faster": -10}),
        ({}, {"move": 20}, {"defender faster": -20}),
        ({}, {"move": 3}, {}),
        ({"armour": "plate mail"}, {}, {"own AC x 10": 30, "defender faster": -20}),
        ({}, {"move": 18} | PRONE, {}),
        ({}, {"move": 18, "conditions": ["grappled"]}, {}),
        ({}, {"move": 18, "conditions": ["stunned"]}, {"defender slowed or stunned": 20}),
    ],
)
def test_the_chance_is_ten_times_the_attackers_ac_with_its_modifiers(al, zed, changes):
    assert terms(attack("grapple Zed", al=al, zed=zed), "chance") == PLAIN_CHANCE | changes


def test_racial_base_movement_ignores_armour():
    fought = attack("grapple Zed", al={"armour": "plate mail"}, rulings={"base-movement": "racial"})
    assert terms(fought, "chance") == {"own AC x 10": 30, "DEX": 10}


@pytest.mark.parametrize(
    ("al", "zed", "changes"),
    [
        ({}, {"str": 12, "dex": 14}, {}),
        ({"dex": 16, "str": "18/55"}, {}, {"DEX": 16, "STR": 18, "exceptional STR": 5}),
        ({}, {"conditions": ["slowed"]}, {"defender slowed": 10}),
        ({}, {"conditions": ["stunned"], "dex": 18, "shield": "yes"}, {"defender stunned": 20}),
        ({}, {"conditions": ["paralysed"], "dex": 18, "shield": "yes"}, {"defender helpless": 30}),
        ({"weight": 109}, {"weight": 100}, {}),
        ({"weight": 110}, {"weight": 100}, {"weight": 5}),
        ({"weight": 400}, {"weight": 100}, {"weight": 150}),
        ({"weight": 91}, {"weight": 100}, {}),
        ({"weight": 71}, {"weight": 100}, {"weight": -10}),
        ({"height": 78, "weight": 175}, {"height": 60, "weight": 175}, {"height": 15}),
        ({"height": 42, "weight": 175}, {"height": 60, "weight": 175}, {"height": -15}),
        ({"height": 78, "weight": 175}, {"height": 60, "weight": 175} | PRONE, {"height": 7}),
        ({"height": 42, "weight": 175}, {"height": 60, "weight": 175} | PRONE, {"height": -7}),
        ({}, {"dex": 17}, {"defender's DEX": -6}),
        ({}, {"dex": 17, "str": 15} | PRONE, {"defender's DEX": -3, "defender's STR": -3}),
        ({}, {"str": "18/91"}, {"defender's STR": -6, "defender's exceptional STR": -9}),
        ({}, {"armour": "chain mail"}, {}),
        *(({}, {"armour": suit}, {"defender's armour": -10}) for suit in ("splint", "banded", "plate")),
        ({}, {"gorget": "yes"}, {}),
        ({}, {"gorget": "yes", "helmet": "open"}, {"defender's gorget and helmet": -10}),
        ({}, {"shield": "yes"}, {"defender's shield": -10}),
        ({}, {"shield": "yes"} | PRONE, {"defender's shield": -10}),
    ],
)
def test_the_result_has_its_own_modifiers(al, zed, changes):
    fought = attack("grapple Zed", al=al, zed=zed, foes=[man("Yan", tactics="wait")])
    assert terms(fought, "result") == PLAIN_RESULT | changes


def test_a_grappler_drops_sword_and_shield_and_the_shield_no_longer_hampers_him():
    fought = attack("grapple Zed", al=SWORD | {"shield": "yes", "armour": "leather"})
    assert fought["Al"]["weapon"] is None
    assert terms(fought, "chance")["own AC x 10"] == 80


def test_a_damaging_row_deals_at_least_one_point_to_the_weakest():
    assert wounds(attack("grapple Zed", "1 1 17", al={"str": 3})) == [(0, 1)]


def test_a_wolf_has_no_hands_to_grapple_with():
    assert "no hands" in refusal(brawl(turn("grapple Zed"), al={"monster": "wolf"}))
