import pytest
from brawling import SWORD, action, brawl, man, prose, refusal, state, terms, turn, wounds

# The d100 that gives each row between two plain men, who add 20 to it.
FACE = {"arm hold": 10, "hand hold": 30, "body hold": 40, "head hold": 60, "choke": 70, "stunning strike": 80}


def seize(hold, **others):
    return turn("grapple Zed", f"1 1 {FACE[hold]}", zed_dice="1", **others)


def held(fought, who):
    return [effect["name"] for effect in fought[who]["effects"]]


def test_a_hold_does_its_damage_again_before_anything_else_and_with_no_roll():
    second = turn("keep hold", initiative=(1, 6), Yan=("strike Al", "1"))
    yan = man("Yan", conditions=["hasted"], **SWORD)
    fought = brawl(seize("choke", Yan=("wait", "")), second, foes=[yan])
    assert fought.order(2)[0] == "Al"
    assert wounds(fought, round=2) == [(1, 5)]
    assert fought.of("roll", who="Al", round=2) == []


def test_strength_adds_to_a_holds_damage_every_round():
    fought = brawl(seize("body hold"), turn("keep hold"), al={"str": 16})
    assert wounds(fought) == [(1, 3), (1, 3)]


def test_a_higher_hold_replaces_a_lower():
    fought = brawl(seize("hand hold"), turn("keep hold", "1", "grapple Al", "1 1 36"))
    assert (held(fought, "Zed"), held(fought, "Al")) == ([], ["body hold by Zed"])


@pytest.mark.parametrize(
    ("row", "blow", "damage", "falls"),
    [
        ("arm hold", "an elbow", 1, False),
        ("hand hold", "a bite", 2, False),
        ("body hold", "a trip", 3, True),
        ("head hold", "a throw", 5, True),
        ("choke", "a butt", 6, False),
    ],
)
def test_a_result_that_does_not_beat_the_hold_is_a_blow_from_inside_it(row, blow, damage, falls):
    fought = brawl(seize("choke"), turn("keep hold", "1", "grapple Al", f"1 1 {FACE[row]}"))
    assert fought["Al"]["hp"] == 100 - damage
    assert (held(fought, "Zed"), held(fought, "Al")) == (["choke by Al"], [])
    assert ("prone" in fought["Al"]["conditions"]) == ("prone" in fought["Zed"]["conditions"]) == falls
    assert f"counts as {blow}" in prose(fought)


def test_a_higher_total_in_the_same_row_leaves_the_hold():
    fought = brawl(seize("hand hold"), turn("keep hold", "1", "grapple Al", "1 1 35"))
    assert held(fought, "Zed") == ["hand hold by Al"]


def test_a_stunning_strike_breaks_even_a_choke():
    fought = brawl(seize("choke"), turn("keep hold", "1 1", "grapple Al", "1 1 80 1 1 80"))
    assert (fought["Zed"]["conditions"], fought["Al"]["conditions"]) == ([], ["stunned"])


def test_trying_for_another_hold_gives_up_the_first_even_if_it_fails():
    fought = brawl(seize("choke"), turn("grapple Zed", "1 100", zed_dice="1"), al={"armour": "leather"})
    assert state(fought, "Zed", 1)["conditions"] == ["grappled"]
    assert fought["Zed"]["conditions"] == []
    assert wounds(fought, round=2) == []
    assert "Al lets go of Zed" in prose(fought)


@pytest.mark.parametrize(("hold", "next_act"), [("arm hold", "grapple"), ("hand hold", "hold"), ("choke", "hold")])
def test_undeclared_a_holder_keeps_a_hand_hold_or_better(hold, next_act):
    assert action(brawl(seize(hold), turn(None)), "Al", 2) == next_act


@pytest.mark.parametrize(
    ("rescue", "al"),
    [
        (("overbear Al", "1 1 70"), {}),
        (("pummel Al", "2 1 100 1 1 10"), {}),
        (("pummel Al", "1 1 70"), {"hp": 6}),
    ],
)
def test_a_hold_ends_when_the_holder_is_overborne_stunned_or_knocked_out(rescue, al):
    second = turn("keep hold", "1 1", Yan=rescue)
    fought = brawl(seize("choke", Yan=("wait", "")), second, al=al, foes=[man("Yan")])
    assert state(fought, "Zed", 1)["conditions"] == ["grappled"]
    assert fought["Zed"]["conditions"] == []


def test_several_holders_are_thrown_off_one_at_a_time():
    both = turn("grapple Zed", "1 1 30", zed_dice="1 1", Bo=("grapple Zed", "1 1 30"))
    second = turn("keep hold", "1", "grapple Al", "1 1 70", Bo=("keep hold", ""))
    assert held(brawl(both, second, friends=[man("Bo")]), "Zed") == ["hand hold by Bo"]


@pytest.mark.parametrize(
    ("zed", "declared", "allowed"),
    [
        ({}, "grapple Al", True),
        ({"weapon": "dagger"}, "strike Al", True),
        ({"weapon": "dagger"}, "strike Bo", False),
        ({"attacks": "1d4"}, "strike Al", True),
        (SWORD, "strike Al", False),
        ({}, "pummel Al", False),
        ({}, "overbear Al", False),
        ({}, "grapple Bo", False),
        ({}, "flee", False),
        ({}, "fall back", False),
        ({"weapon": "short bow"}, "shoot Bo", False),
        ({"class": "magic-user", "spells": ["magic missile"]}, "cast magic missile at Al", False),
        ({"conditions": ["prone"]}, "stand", False),
    ],
)
def test_the_held_can_only_grapple_back_or_use_a_dagger_or_claws_on_the_holder(zed, declared, allowed):
    first = turn("grapple Zed", "1 1 50", zed_dice="1 1", Bo=("wait", ""))
    fought = brawl(first, turn("keep hold", zed=declared, Bo=("wait", "")), zed=zed, friends=[man("Bo")])
    assert "grappled" in state(fought, "Zed", 1)["conditions"]
    assert (not refusal(fought, "Zed")) == allowed


def test_one_seized_before_his_punch_loses_it_and_the_log_says_why():
    fought = brawl(turn("grapple Zed", "1 1 50", "pummel Al", "1"))
    assert "is held" in fought.of("lapsed", who="Zed")[0]["why"]


def test_others_hit_the_held_at_plus_two_and_he_keeps_his_shield_but_not_his_dex():
    script = turn("grapple Zed", "1 1 60", zed_dice="1", Bo=("strike Zed", "1"))
    zed = {"dex": 16, "shield": "yes"}
    fought = brawl(script, zed=zed, friends=[man("Bo", **SWORD)], rulings={"weapon-vs-armour": "off"})
    assert terms(fought, "attack", "Bo") == {"held": 2, "no DEX when grappled": 2}
