"""Exact duels, against icepool as an independent oracle."""

from functools import cache

import icepool
import pytest
from icepool import d
from support import encounter

import fracas

INITIATIVE = (d(6) - d(6)).sign()


def oracle(first, second):
    """Each is (hit points, damage dealt in a round). Gives the chance that the first wins, and of a draw."""

    def one_round(a, b, lead, by_a, by_b):
        a_left, b_left = a - by_b, b - by_a
        return (a if lead > 0 and b_left <= 0 else a_left), (b if lead < 0 and a_left <= 0 else b_left)

    @cache
    def ending(a, b):
        if a <= 0 or b <= 0:
            return icepool.Die([(a > 0, b > 0)])
        after = icepool.map(one_round, a, b, INITIATIVE, first[1], second[1])
        return after.map(lambda s: icepool.Reroll if s == (a, b) else ending(*s), star=False).simplify()

    end = icepool.map(ending, first[0], second[0], star=False)
    return float(end.probability((True, False))), float(end.probability((False, False)))


def blow(need, damage):
    return (d(20) >= need).if_else(damage, 0)


def test_the_bundled_duel_gives_its_figures_to_ten_places():
    found = fracas.duel(fracas.load("duel"), seconds=60)
    assert f"{found.wins['Red']:.10f} {found.draws:.10f}" == "0.6557846493 0.0093589172"


@pytest.mark.parametrize(
    ("red", "blue", "red_figures", "blue_figures"),
    [
        # 2 HD needs 16 against AC 0, and 1 HD needs 19.
        (
            {"hd": "2", "hp": 9, "ac": 6, "attacks": "1-3/1-3/1-6"},
            {"hd": "1", "hp": 12, "ac": 4, "attacks": "2d4"},
            (9, blow(12, d(3)) + blow(12, d(3)) + blow(12, d(6))),
            (12, blow(13, 2 @ d(4))),
        ),
        # Hit points that are rolled are part of the odds.
        (
            {"hd": "1", "ac": 7, "attacks": "1d6"},
            {"hd": "1+1", "ac": 7, "attacks": "1d4"},
            (d(8), blow(12, d(6))),
            (d(8) + 1, blow(11, d(4))),
        ),
        # Equal speed factors, so ties are simultaneous; a long sword has no adjustment against chain and shield.
        (
            {
                "class": "fighter",
                "level": 3,
                "hp": 10,
                "str": 17,
                "weapon": "long sword",
                "armour": "chain",
                "shield": "yes",
            },
            {"class": "fighter", "level": 1, "hp": 14, "weapon": "long sword +1", "armour": "chain", "shield": "yes"},
            (10, blow(13, d(8) + 1)),
            (14, blow(15, d(8) + 1)),
        ),
    ],
)
def test_a_duel_agrees_with_icepool(red, blue, red_figures, blue_figures):
    found = fracas.duel(encounter({"Red": [{"name": "R", **red}], "Blue": [{"name": "B", **blue}]}), seconds=60)
    wins, draws = oracle(red_figures, blue_figures)
    assert found.wins["Red"] == pytest.approx(wins, abs=1e-11)
    assert found.draws == pytest.approx(draws, abs=1e-11)
    assert found.wins["Blue"] == pytest.approx(1 - wins - draws, abs=1e-11)


@pytest.mark.parametrize(
    ("one", "other", "morale"),
    [
        ({"level": 0, "hp": 4, "tactics": "pummel"}, {"level": 0, "hp": 3, "tactics": "grapple"}, "off"),
        ({"level": 0, "hp": 3, "tactics": "overbear"}, {"level": 0, "hp": 3, "weapon": "dagger"}, "off"),
        ({"level": 0, "hp": 4, "tactics": "grapple"}, {"level": 0, "hp": 4, "weapon": "dagger"}, "on"),
        ({"class": "fighter", "level": 7, "hp": 6, "weapon": "spear"}, {"monster": "wolf", "hp": 5, "count": 2}, "off"),
        ({"class": "fighter", "level": 13, "hp": 6, "weapon": "silver dagger"}, {"monster": "wight", "hp": 7}, "off"),
    ],
)
def test_simulation_agrees_with_the_exact_odds(one, other, morale):
    meeting = encounter({"A": [{"name": "A", **one}], "B": [{"name": "B", **other}]}, rulings={"morale": morale})
    exact = fracas.duel(meeting, seconds=120).wins["A"]
    fights = 4000
    estimate = fracas.simulate(meeting, fights, seed=1).sides[0].wins.value
    assert 0.05 < exact < 0.95
    assert abs(estimate - exact) < 4 * (exact * (1 - exact) / fights) ** 0.5


def test_mirror_images_have_exactly_equal_chances():
    band = [
        {"name": "Big", "hd": "2", "hp": 3, "ac": 7, "attacks": "1d3"},
        {"name": "Small", "hd": "1", "hp": 1, "ac": 5, "attacks": "1d2"},
    ]
    found = fracas.duel(encounter({"Left": band, "Right": band}), seconds=120)
    assert found.wins["Left"] == pytest.approx(found.wins["Right"], abs=1e-11)


def test_a_fight_that_can_never_end_is_a_draw():
    found = fracas.duel(encounter({side: [{"name": side, "level": 0, "hp": 3, "tactics": "parry"}] for side in "AB"}))
    assert (found.draws, found.endless, found.wins) == (1, 1, {"A": 0, "B": 0})


def test_past_its_budget_a_duel_stops_rather_than_estimate():
    with pytest.raises(fracas.TooBig):
        fracas.duel(fracas.load("walkthrough"), seconds=0)


def test_a_great_heap_of_dice_is_refused_rather_than_totalled():
    sides = {side: [{"name": side, "hd": "1", "hp": 5, "attacks": "1000d10"}] for side in "AB"}
    with pytest.raises(fracas.TooBig):
        fracas.duel(encounter(sides), seconds=600)
