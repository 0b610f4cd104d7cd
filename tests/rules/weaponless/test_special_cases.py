"""Monks, spell casters and unusual targets."""

import pytest
from brawling import SWORD, attack, brawl, man, refusal, turn, wounds

MONK = {"class": "monk"}
CASTER = {"class": "magic-user", "spells": ["magic missile"]}


def test_an_open_hand_is_a_melee_attack_that_cannot_be_fended():
    fought = attack("strike Zed", "1", "", al=MONK, zed=SWORD)
    assert [roll["roll"] for roll in fought.of("roll") if roll["roll"] != "initiative"] == ["attack"]


@pytest.mark.parametrize(
    ("declared", "dice", "strikes"),
    [
        ("overbear Zed", "1 1 70", True),
        ("overbear Zed", "1 1 90", True),
        ("grapple Zed", "1 1 70", True),
        ("pummel Zed", "1 1 70 1 1 70", True),
        ("overbear Zed", "2 1 100", False),
    ],
)
def test_only_a_stun_stops_a_monks_open_hand(declared, dice, strikes):
    fought = brawl(turn(declared, dice, "strike Al", "1 1"), zed=MONK)
    assert wounds(fought)
    assert bool(fought.rolls("attack", "Zed")) == strikes


def test_a_monk_with_a_staff_loses_his_blow_like_anyone_else():
    fought = brawl(turn("overbear Zed", "1 1 70", "strike Al", "1 1"), zed=MONK | {"weapon": "quarterstaff"})
    assert fought["Zed"]["conditions"] == ["kneeling"]
    assert fought.rolls("attack") == []


def test_a_held_monk_may_strike_someone_other_than_his_holder():
    first = turn("grapple Zed", "1 1 70", zed_dice="1", Bo=("wait", ""))
    fought = brawl(first, turn("keep hold", "", "strike Bo", "1", Bo=("wait", "")), zed=MONK, friends=[man("Bo")])
    assert fought.roll("attack", "Zed")["target"] == "Bo"


@pytest.mark.parametrize(
    ("mode", "al_dice", "zed_dice", "spoiled"),
    [
        ("pummel", "1 1 1 1 1 1", "2 2", False),
        ("pummel", "1 1 10 1 1 1 1", "2 2", False),
        ("pummel", "1 1 30", "1", True),
        ("grapple", "1 1 1", "2", True),
        ("overbear", "1 1 20", "1", False),
        ("overbear", "1 1 21", "1", True),
        ("overbear", "1 1 50", "1", True),
    ],
)
def test_any_row_but_a_miss_a_harmless_blow_or_a_repulse_spoils_a_spell(mode, al_dice, zed_dice, spoiled):
    fought = brawl(turn(f"{mode} Zed", al_dice, "cast magic missile at Al", zed_dice), zed=CASTER)
    assert fought.of("spell", who="Zed")[0]["spoiled"] == spoiled


@pytest.mark.parametrize("monster", ["spectre", "ochre jelly"])
@pytest.mark.parametrize("mode", ["pummel", "grapple", "overbear"])
def test_the_bodiless_and_shapeless_cannot_be_attacked_this_way(monster, mode):
    assert "no body" in refusal(attack(f"{mode} Zed", "", "", zed={"monster": monster}))


@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_unliving_take_only_the_real_share_and_are_never_stunned(kind):
    punched = attack("pummel Zed", "2 1 100 1 1 30", "1 1", zed={"kind": kind})
    assert (wounds(punched), punched["Zed"]["conditions"]) == ([(2, 0)], [])
    floored = attack("overbear Zed", "2 1 100", zed={"kind": kind})
    assert (wounds(floored), floored["Zed"]["conditions"]) == ([(2, 0)], ["prone"])


@pytest.mark.parametrize(("mode", "left"), [("grapple", "grappled"), ("overbear", "kneeling")])
def test_what_only_magic_hurts_takes_no_damage_but_can_be_held_or_floored(mode, left):
    fought = attack(f"{mode} Zed", "1 1 70", zed={"powers": ["needs_weapon(plus=1)"]})
    assert (fought["Zed"]["hp"], fought["Zed"]["conditions"]) == (100, [left])


@pytest.mark.parametrize(
    ("al", "strength", "pounds", "inches"),
    [
        ({}, 10, 175, 72),
        ({"race": "dwarf"}, 14, 150, 48),
        ({"race": "elf", "sex": "female"}, 12, 80, 54),
        ({"monster": "kobold"}, 9, 22, 36),
        ({"monster": "orc"}, 12, 175, 72),
        ({"monster": "ogre"}, 18, 591, 108),
        ({"hd": 4, "level": None, "size": "L"}, 18, 591, 108),
    ],
)
def test_a_body_that_is_not_described_is_the_average_one(al, strength, pounds, inches):
    sheet = attack("wait", "", "", al=al).result.fight.figures[0].sheet
    assert (sheet.strength.score, sheet.weight, sheet.height) == (strength, pounds, inches)
