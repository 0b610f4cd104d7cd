"""Unearthed Arcana's Systems I and II. A 0-level man needs 11 against AC 10."""

from functools import partial

import pytest
from brawling import SWORD, attack, brawl, man, prose, refusal, state, terms, turn, wounds

FIRST = {"weaponless-system": "ua1", "weapon-vs-armour": "off"}
SECOND = {"weaponless-system": "ua2", "weapon-vs-armour": "off"}
first, second = partial(attack, zed_dice="", rulings=FIRST), partial(attack, zed_dice="", rulings=SECOND)
BO, CY = man("Bo"), man("Cy")


@pytest.mark.parametrize("system", [first, second])
def test_the_attack_is_one_d20_with_no_fend_or_variable(system):
    fought = system("overbear Zed", "11", zed=SWORD)
    assert [roll["roll"] for roll in fought.of("roll") if roll["roll"] != "initiative"] == ["attack"]
    assert (fought["Zed"]["conditions"], fought["Zed"]["hp"]) == (["prone"], 100)


@pytest.mark.parametrize(
    ("rulings", "mode", "al", "change"),
    [
        (FIRST, "pummel", {"dex": 18}, -2),
        (FIRST, "overbear", {}, -2),
        (SECOND, "pummel", {}, -4),
        (SECOND, "pummel", {"dex": 17}, -2),
        (SECOND, "pummel", {"class": "monk"}, 0),
        (SECOND, "pummel Zed, from behind", {}, 0),
        (SECOND, "grapple", {}, -1),
        (SECOND, "overbear", {}, 0),
    ],
)
def test_each_attack_changes_the_attackers_initiative(rulings, mode, al, change):
    def opener(against):
        script = turn(mode if "Zed" in mode else f"{mode} Zed", "1", "strike Al", "1", (6, against))
        return brawl(script, al=al, zed=SWORD, rulings=rulings).order()[0]

    # On a tie the sword's blow is told first.
    assert (opener(5 + change), opener(6 + change)) == ("Al", "Zed")


def test_the_log_says_that_the_die_was_modified():
    assert "modified for the attack, 2 against 1; ruling ua-initiative" in prose(second("pummel Zed", "1"))


@pytest.mark.parametrize(
    ("rulings", "mode", "striker", "kept"),
    [
        (FIRST, "pummel", "Yan", False),
        (SECOND, "grapple", "Yan", False),
        (SECOND, "pummel", "Zed", False),
        (SECOND, "pummel", "Yan", True),
    ],
)
def test_an_attacker_hurt_earlier_in_the_round_loses_the_attack(rulings, mode, striker, kept):
    script = turn(f"{mode} Zed", "1", initiative=(1, 6), Yan=("wait", ""))
    script["declare"][striker], script["dice"][striker] = "strike Al", "20 1"
    fought = brawl(script, zed=SWORD, foes=[man("Yan", **SWORD)], rulings=rulings)
    assert bool(fought.rolls("attack", "Al")) == kept


@pytest.mark.parametrize("rulings", [FIRST, SECOND])
def test_damage_at_the_same_moment_is_not_earlier(rulings):
    fought = brawl(turn("pummel Zed", "20 1 100", "pummel Al", "20 1 100", (5, 5)), rulings=rulings)
    assert wounds(fought, "Al") == wounds(fought, "Zed") == [(1, 0)]


@pytest.mark.parametrize(("mine", "tallest"), [(48, 60), (72, 90)])
def test_system_one_reaches_targets_a_quarter_taller(mine, tallest):
    assert not refusal(first("grapple Zed", "1", al={"height": mine}, zed={"height": tallest}))
    assert "taller" in refusal(first("grapple Zed", "1", al={"height": mine}, zed={"height": tallest + 1}))


@pytest.mark.parametrize("who", ["al", "zed"])
def test_system_one_is_for_people_on_both_sides(who):
    assert "humanoids" in refusal(first("overbear Zed", "", **{who: {"monster": "wolf"}}))


def test_system_one_adds_strength_against_the_full_ac():
    zed = {"armour": "chain mail +1", "shield": "yes", "dex": 15}
    fought = first("grapple Zed", "1", al={"str": 17}, zed=zed, rulings={"weaponless-system": "ua1"})
    assert fought.roll("attack")["need"] == 19 - 1


@pytest.mark.parametrize(("thing", "damage"), [("fist", 2), ("mailed fist", 4)])
def test_system_ones_pummel_is_a_real_d2_with_strength_only_behind_something_hard(thing, damage):
    fought = first(f"pummel Zed with {thing}", "20 2", al={"str": 18})
    assert (fought.roll("damage")["die"], wounds(fought)) == (2, [(damage, 0)])


def test_system_ones_pummel_delays_its_target():
    script = turn("pummel Zed", "20 1", "strike Al", "1", Yan=("strike Al", "1"))
    assert brawl(script, zed=SWORD, foes=[man("Yan", **SWORD)], rulings=FIRST).order() == ["Al", "Yan", "Zed"]


@pytest.mark.parametrize("rulings", [FIRST, SECOND])
def test_a_second_pummeller_leaves_a_foe_who_has_just_dropped(rulings):
    script = turn("pummel Zed", "20 2", Bo=("pummel Zed", "1"))
    foes = [man("Yan", tactics="wait")]
    fought = brawl(script, zed={"hp": 2, "player": "yes"}, friends=[BO], foes=foes, rulings=rulings)
    assert "dying" in fought["Zed"]["conditions"]
    assert fought.roll("attack", "Bo")["target"] == "Yan"


def test_system_ones_pummel_spoils_a_spell():
    script = turn("pummel Zed", "20 1", "cast magic missile at Al")
    fought = brawl(script, zed={"class": "magic-user", "spells": ["magic missile"]}, rulings=FIRST)
    assert fought.of("spell")[0]["spoiled"]


def test_system_ones_grapple_hampers_until_the_round_ends():
    script = turn("grapple Zed", "20", "strike Al", "1", Bo=("strike Zed", "1"))
    fought = brawl(script, zed=SWORD | {"dex": 16}, friends=[BO | SWORD | {"conditions": ["slowed"]}], rulings=FIRST)
    assert terms(fought, "attack", "Zed") == {"held or prone": -2}
    assert terms(fought, "attack", "Bo") == {"held": 2}
    assert (fought["Zed"]["conditions"], fought["Zed"]["hp"]) == ([], 100)


@pytest.mark.parametrize(
    ("mode", "al", "zed", "allowed"),
    [
        ("pummel", {"size": "S"}, {}, False),
        ("grapple", {}, {"size": "L"}, False),
        ("grapple", {}, {"size": "L", "conditions": ["prone"]}, True),
        ("overbear", {"size": "S"}, {"size": "L"}, True),
        ("pummel", {}, {"monster": "skeleton"}, False),
        ("pummel", {"monster": "ghoul"}, {}, False),
        ("pummel", {"monster": "vampire"}, {}, True),
        ("pummel", {"monster": "red dragon", "powers": ["none"]}, {}, False),
        ("grapple", {"monster": "zombie"}, {}, False),
        ("overbear", {"monster": "wolf"}, {}, True),
        ("overbear", {}, {"monster": "ochre jelly"}, False),
    ],
)
def test_system_two_limits_who_can_attack_whom(mode, al, zed, allowed):
    assert (not refusal(second(f"{mode} Zed", "1", al=al, zed=zed))) == allowed


@pytest.mark.parametrize(
    ("mode", "zed", "ac"),
    [
        ("pummel", {"armour": "chain mail +1", "shield": "+1", "dex": 15}, 3),
        ("grapple", {"armour": "chain mail +1", "shield": "+1", "protection": "+1"}, 4),
        ("grapple", {"armour": "plate mail +1"}, 2),
        ("overbear", {"armour": "chain mail +1", "shield": "yes"}, 3),
    ],
)
def test_system_two_counts_only_part_of_the_armour(mode, zed, ac):
    assert second(f"{mode} Zed", "1", zed=zed).roll("attack")["need"] == 21 - ac


def test_system_twos_pummel_uses_the_fists_row_against_armour():
    fought = second("pummel Zed", "1", rulings={"weaponless-system": "ua2"})
    assert terms(fought, "attack") == {"weapon against armour": 4}


@pytest.mark.parametrize(
    ("declared", "al", "bonus"),
    [
        ("pummel Zed, from behind", {}, 2),
        ("pummel Zed, from behind", {"class": "thief"}, 4),
        ("pummel Zed", {"class": "paladin"}, -2),
        ("pummel Zed with mailed fist", {"class": "paladin"}, 0),
        ("pummel Zed", {"str": 17}, 1),
    ],
)
def test_system_twos_pummel_has_its_modifiers_to_hit(declared, al, bonus):
    assert sum(terms(second(declared, "1", al=al), "attack").values()) == bonus


def test_system_twos_pummel_is_at_plus_two_on_the_surprised():
    script = turn(al_dice="1") | {"segments": [{"declare": {"Al": "pummel Zed"}}]}
    assert brawl(script, surprise={"Them": 1}, rulings=SECOND).roll("attack")["need"] == 9


@pytest.mark.parametrize(("thing", "die"), [("fist", 2), ("kick", 2), ("pommel", 3), ("body", 4), ("chair", 4)])
def test_system_twos_damage_is_by_object_with_strength_and_all_real(thing, die):
    fought = second(f"pummel Zed with {thing}", "20 2 100", al=SWORD | {"str": 16})
    assert (fought.roll("damage")["die"], wounds(fought)) == (die, [(3, 0)])


@pytest.mark.parametrize(
    ("strength", "zed", "chances"),
    [
        (15, {"armour": "padded"}, (30, 60, 75)),
        (15, {"armour": "plate mail", "helmet": "none"}, (30, 60, 75)),
        (15, {"armour": "ring mail"}, (15, 30, 60)),
        (15, {"armour": "plate mail +2"}, (15, 30, 60)),
        (15, {"armour": "field plate"}, (None, 15, 30)),
        (15, {"armour": "natural", "ac": 7}, (30, 60, 75)),
        (15, {"armour": "natural", "ac": 3}, (15, 30, 60)),
        (15, {"armour": "natural", "ac": 2}, (None, 15, 30)),
        (18, {}, (36, 72, 90)),
        ("18/01", {}, (40, 75, 95)),
        ("18/01", {"armour": "chain mail"}, (20, 40, 75)),
        (22, {"armour": "full plate"}, (None, 20, 40)),
    ],
)
def test_the_chance_to_stun_goes_by_strength_object_and_protection(strength, zed, chances):
    for thing, chance in zip(("fist", "pommel", "chair"), chances, strict=True):
        fought = second(f"pummel Zed with {thing}", "20 1 100", al=SWORD | {"str": strength}, zed=zed)
        assert wounds(fought)
        assert [roll["need"] for roll in fought.rolls("stun")] == ([chance] if chance else [])


@pytest.mark.parametrize(("segments", "left"), [(3, []), (10, ["stunned"])])
def test_a_stun_costs_the_next_round_only_if_it_runs_into_it(segments, left):
    fought = brawl(turn("pummel Zed", f"20 1 1 {segments}", initiative=(1, 4)), rulings=SECOND)
    assert fought.order() == ["Al"]
    assert fought["Zed"]["conditions"] == left


def test_a_second_stun_knocks_out_for_d4_rounds():
    script = turn("pummel Zed", "20 1 1 5", Bo=("pummel Zed", "20 1 1 2"))
    rest = [turn(zed=None, Bo=("wait", ""))] * 2
    fought = brawl(script, *rest, friends=[BO], foes=[man("Yan", tactics="wait")], rulings=SECOND)
    assert ["unconscious" in state(fought, "Zed", number)["conditions"] for number in (1, 2, 3)] == [True, True, False]


def test_system_twos_grapple_costs_the_round_and_hampers_while_it_lasts():
    later = turn("keep hold", "", "strike Al", "1", Bo=("strike Zed", "1"))
    script = turn("grapple Zed", "20", "strike Al", Bo=("wait", ""))
    fought = brawl(script, later, zed=SWORD | {"dex": 16}, friends=[BO | SWORD], rulings=SECOND)
    assert fought.rolls("attack", "Zed", round=1) == []
    assert terms(fought, "attack", "Zed") == {"held or prone": -2}
    assert terms(fought, "attack", "Bo") == {"held": 2, "no DEX when grappled": 2}
    assert (fought["Zed"]["conditions"], fought["Zed"]["hp"]) == (["grappled"], 100)


@pytest.mark.parametrize(
    "later",
    [
        turn("pummel Zed", "1"),
        turn("keep hold", "", "strike Al", "20 1"),
        turn("keep hold", "", "pummel Al", "20 1 100"),
        turn("keep hold", "", "grapple Al", "20"),
    ],
)
def test_the_hold_ends_when_the_holder_lets_go_is_hurt_or_is_grappled_back(later):
    fought = brawl(turn("grapple Zed", "20"), later, zed=SWORD, rulings=SECOND)
    assert state(fought, "Zed", 1)["conditions"] == ["grappled"]
    assert fought["Zed"]["conditions"] == fought["Al"]["conditions"] == []


def test_grappling_back_has_no_penalty_but_the_holders_strength():
    script = turn("grapple Zed", "20"), turn("keep hold", "", "grapple Al", "1")
    assert terms(brawl(*script, al={"str": "18/00"}, rulings=SECOND), "attack", "Zed") == {"holder's STR": -3}


@pytest.mark.parametrize(("mode", "need"), [("grapple", 11 - 4), ("overbear", 11 - 2)])
def test_a_group_makes_one_roll_by_its_weakest(mode, need):
    script = turn(f"{mode} Zed", Bo=(f"{mode} Zed", "1"), Cy=(f"{mode} Zed", ""))
    veteran = {"class": "fighter", "level": 7}
    fought = brawl(script, al=veteran, friends=[BO, man("Cy", **veteran)], rulings=SECOND)
    assert [(roll["who"], roll["need"]) for roll in fought.rolls("attack")] == [("Bo", need)]


def test_only_two_men_can_grapple_one_small_foe():
    script = turn("grapple Zed", "1", Bo=("grapple Zed", ""), Cy=("grapple Zed", ""))
    fought = brawl(script, zed={"size": "S"}, friends=[BO, CY], rulings=SECOND)
    assert terms(fought, "attack") == {"more attackers": 2}
    assert "no room for Cy" in prose(fought)


@pytest.mark.parametrize(("target", "row"), [("S", (0, 2, 4)), ("M", (-4, 0, 2)), ("L", (-8, -4, 0))])
def test_size_makes_an_overbear_easier_or_harder(target, row):
    needs = [
        second("overbear Zed", "1", al={"size": size, "str": 10}, zed={"size": target}).roll("attack")["need"]
        for size in "SML"
    ]
    assert needs == [11 - change for change in row]


@pytest.mark.parametrize(("monster", "penalty"), [("wolf", -6), ("giant ant", -8), ("giant spider", -10)])
def test_more_legs_make_an_overbear_harder(monster, penalty):
    assert terms(second("overbear Zed", "1", zed={"monster": monster}), "attack")["target's legs"] == penalty


def test_under_system_two_the_prone_make_any_attack_at_minus_two():
    fought = second("strike Zed", "1", al=SWORD | {"conditions": ["prone"]})
    assert terms(fought, "attack") == {"held or prone": -2}
