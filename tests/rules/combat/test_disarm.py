"""A 0-level man saves against petrification on 17."""

import pytest
from brawling import SWORD, action, attack, brawl, prose, refusal, turn

FIGHTER = {"class": "fighter"} | SWORD


@pytest.mark.parametrize(("hit", "save", "weapon"), [(20, 16, None), (20, 17, "long sword"), (1, 1, "long sword")])
def test_a_hit_does_no_damage_and_forces_a_save_against_petrification(hit, save, weapon):
    fought = attack("disarm Zed", f"{hit}", f"{save}", al=FIGHTER, zed=SWORD)
    assert (fought["Zed"]["weapon"], fought["Zed"]["hp"]) == (weapon, 100)
    assert [roll["need"] for roll in fought.rolls("save")] == ([17] if hit == 20 else [])


def test_a_weapon_of_the_same_rung_falls_at_its_owners_feet():
    assert "falls at their feet" in prose(attack("disarm Zed", "20", "1", al=FIGHTER, zed={"weapon": "scimitar"}))


def test_a_lighter_weapon_flies_d10_feet():
    assert "dagger lands 7 ft away" in prose(attack("disarm Zed", "20 7", "1", al=FIGHTER, zed={"weapon": "dagger"}))


LADDER = ["dagger", "horseman's mace", "short sword", "footman's mace", "broad sword"]


@pytest.mark.parametrize("mine", LADDER)
def test_a_weapon_disarms_only_those_no_higher_on_the_ladder(mine):
    tried = [attack("disarm Zed", "1", "", al=FIGHTER | {"weapon": mine}, zed={"weapon": theirs}) for theirs in LADDER]
    assert [not refusal(fought) for fought in tried] == [rung <= LADDER.index(mine) for rung in range(len(LADDER))]


@pytest.mark.parametrize(
    ("al", "theirs", "reason"),
    [
        (FIGHTER | {"class": "ranger"}, "long sword", ""),
        (FIGHTER | {"class": "thief"}, "dagger", "only a fighter"),
        (FIGHTER | {"not proficient": "yes"}, "dagger", "proficient"),
        (FIGHTER | {"weapon": "battle axe"}, "dagger", "cannot disarm"),
        (FIGHTER, "club", "cannot disarm"),
        (FIGHTER, "two-handed sword", "both hands"),
        (FIGHTER, "none", "holds no weapon"),
        (FIGHTER | {"weapons": ["dagger"], "conditions": ["prone"]}, "dagger", "cannot swing"),
        ({"weapon": "ranseur"}, "club", ""),
        ({"weapon": "spetum"}, "two-handed sword", "both hands"),
    ],
)
def test_an_impossible_disarm_is_refused_with_the_reason(al, theirs, reason):
    given = refusal(attack("disarm Zed", "1", "", al=al, zed={"weapon": theirs}))
    assert reason in given
    assert bool(given) == bool(reason)


@pytest.mark.parametrize("pole_arm", ["ranseur", "spetum"])
@pytest.mark.parametrize(("face", "weapon"), [(12, "long sword"), (13, None)])
def test_a_pole_arm_disarms_on_a_roll_that_would_hit_ac_8_with_no_save(pole_arm, face, weapon):
    fought = attack("disarm Zed", f"{face}", "", al={"weapon": pole_arm}, zed=SWORD | {"armour": "plate mail"})
    assert (fought["Zed"]["weapon"], fought["Zed"]["hp"]) == (weapon, 100)
    assert fought.rolls("save") == []
    assert "UA" not in fought.text


def test_the_disarmed_loses_his_blow_and_spends_a_round_recovering_the_weapon():
    fought = brawl(turn("disarm Zed", "20", "strike Al", "1"), turn(zed=None), al=FIGHTER, zed=SWORD)
    assert fought.rolls("attack", "Zed") == []
    assert (action(fought, "Zed", 2), fought["Zed"]["weapon"]) == ("pick up", "long sword")


def test_a_hit_spoils_a_spell_even_if_the_weapon_is_kept():
    caster = {"class": "magic-user", "weapon": "dagger", "spells": ["magic missile"]}
    fought = brawl(turn("disarm Zed", "20", "cast magic missile at Al", "20"), al=FIGHTER, zed=caster)
    assert (fought["Zed"]["weapon"], fought.of("spell")[0]["spoiled"]) == ("dagger", True)


@pytest.mark.parametrize(("initiative", "blows"), [((3, 3), 1), ((4, 3), 0)])
def test_a_blow_struck_at_the_moment_of_disarming_still_lands(initiative, blows):
    fought = brawl(turn("disarm Zed", "20", "strike Al", "1 20 5", initiative), al=FIGHTER, zed=SWORD)
    assert (fought["Zed"]["weapon"], fought["Al"]["hp"]) == (None, 100 - 5 * blows)
