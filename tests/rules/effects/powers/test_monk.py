import pytest

# He hits AC 5 on 15, does d3, and saves against petrification on 12.
MONK = {"class": "monk", "level": 1, "weapon": "none"}
MAN = {"hd": 2, "hp": 20, "ac": 5, "attacks": "1d2", "shape": "humanoid"}


def test_an_open_hand_stuns_on_five_more_than_the_need(duel):
    assert duel(MAN, ("strike Foe", "19 1", "wait", ""), me=MONK)["Foe"]["conditions"] == []
    assert duel(MAN, ("strike Foe", "20 1 3 6", "wait", ""), me=MONK)["Foe"]["conditions"] == ["stunned"]


def test_bonuses_to_hit_do_not_help_a_stun(duel):
    fought = duel(MAN | {"conditions": ["prone"]}, ("strike Foe", "19 1", "wait", ""), me=MONK)
    assert fought["Foe"]["conditions"] == ["prone"]


def test_the_stunned_die_on_their_ac_plus_the_monks_levels_above_seven(duel):
    assert duel(MAN, ("strike Foe", "20 1 3 5", "wait", ""), me=MONK)["Foe"]["conditions"] == ["dead"]
    fought = duel(MAN, ("strike Foe", "20 1 1 3 6", "wait", ""), me=MONK | {"level": 8})
    assert (fought.roll("kill")["need"], fought["Foe"]["conditions"]) == (6, ["dead"])


@pytest.mark.parametrize("body", [{"height": 79}, {"weight": 301}, {"kind": "undead"}])
def test_the_great_and_the_undead_cannot_be_stunned(duel, body):
    assert duel(MAN | body, ("strike Foe", "20 1", "wait", ""), me=MONK)["Foe"]["conditions"] == []


def test_a_monk_adds_half_his_level_with_a_weapon(duel):
    assert duel(MAN, ("strike Foe", "20 2", "wait", ""), me=MONK | {"level": 5, "weapon": "club"})["Foe"]["hp"] == 16


def test_a_monk_who_saves_turns_a_missile_aside(duel):
    archer = {"monster": "bandit", "weapon": "short bow"}
    fought = duel(archer, ("wait", "12 11", "shoot Hero", "20 20 4"), me=MONK, distance=40)
    assert ([save["success"] for save in fought.rolls("save")], fought["Hero"]["hp"]) == ([True, False], 56)
