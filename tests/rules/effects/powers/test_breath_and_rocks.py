import pytest
from support import fight, modifiers

FRIEND = {"name": "Friend", "class": "fighter", "level": 9, "hp": 90, "tactics": "wait"}
YOUNG = {"monster": "white dragon", "hd": 5, "age": 2}
FREE = ("wait", "", "", "")


def uses(fought):
    return fought.prose.count("Foe breathes")


def test_a_dragon_breathes_for_its_full_hit_points_and_a_save_halves_that(duel):
    wounded = YOUNG | {"hp": "4/10"}
    assert [duel(wounded, ("wait", face, "breathe", ""))["Hero"]["hp"] for face in ("12", "13")] == [50, 55]


def test_a_dragon_has_three_breaths_of_either_kind(duel):
    gold = {"monster": "gold dragon", "age": 1}
    fought = duel(gold, *[("wait", "", f"breathe {sort}", "") for sort in ("fire", "gas", "fire", "gas")])
    assert uses(fought) == 3
    assert "gas breath takes in Hero" in fought.prose
    assert "Foe has no breath left today" in fought.prose


def test_a_winter_wolf_breathes_once_a_turn(duel):
    fought = duel("winter wolf", *[FREE] * 11, me={"hp": 200})
    assert [save["round"] for save in fought.rolls("save")] == [1, 11]


def test_a_hell_hound_does_a_point_a_hit_die(duel):
    assert duel({"monster": "hell hound", "hd": 7}, ("wait", "1", "breathe", ""))["Hero"]["hp"] == 53


def test_a_chimera_breathes_in_about_half_its_rounds(duel):
    assert 12 <= uses(duel("chimera", *[FREE] * 40, me={"hp": 999})) <= 28


def test_a_gorgons_breath_petrifies_all_in_the_cone(duel):
    fought = duel("gorgon", ("wait", "11", "", ""), friends=[FRIEND])
    assert ([save["who"] for save in fought.rolls("save")], fought["Hero"]["conditions"]) == (
        ["Hero", "Friend"],
        ["petrified"],
    )


def test_slowing_gas_slows_and_cancels_haste(duel):
    copper, gas = {"monster": "copper dragon", "age": 1}, ("wait", "1", "breathe slow", "")
    assert duel(copper, gas)["Hero"]["conditions"] == ["slowed"]
    assert duel(copper, gas, me={"conditions": ["hasted"]})["Hero"]["conditions"] == []


def test_a_breath_spares_its_own_side_unless_they_are_named(duel):
    orc = [{"name": "Orc", "monster": "orc", "hp": 8}]
    assert duel(YOUNG, ("strike Orc", "20 1", "breathe at Hero", ""), foes=orc)["Orc"]["hp"] == 8
    assert duel(YOUNG, ("strike Orc", "", "breathe at Hero, Orc", ""), foes=orc)["Orc"]["hp"] < 8


def test_a_breath_is_not_wasted_on_the_immune_or_the_distant(duel):
    assert uses(duel(YOUNG, FREE, me={"powers": ["immune(cold)"]})) == 0
    assert "the breath reaches 70 ft" in duel(YOUNG, ("wait", "", "breathe at Hero", ""), distance=80).prose


def test_a_giant_hurls_rocks_that_dexterity_cannot_dodge(duel):
    fought = duel("hill giant", ("wait", "", "", "20 5 6"), me={"dex": 17}, distance=190)
    assert (modifiers(fought.roll("attack")), fought["Hero"]["hp"]) == ({"no DEX against a boulder": 3}, 49)


@pytest.mark.parametrize(("catch", "hp"), [("90", 40), ("91", 38)])
def test_a_giant_may_catch_a_rock(catch, hp):
    sides = {
        "A": [{"name": "Stone", "monster": "stone giant", "hp": 40}],
        "B": [{"name": "Hill", "monster": "hill giant"}],
    }
    script = {"declare": {"Stone": "wait", "Hill": "use rocks at Stone"}, "dice": {"Hill": "20 1 1", "Stone": catch}}
    assert fight(sides, script, distance=100)["Stone"]["hp"] == hp


def test_a_manticore_has_four_volleys_of_six_spikes(duel):
    fought = duel("manticore", *[FREE] * 5, me={"hp": 500}, distance=170)
    assert [len(fought.rolls("attack", "Foe", round=number)) for number in range(1, 5)] == [6] * 4
    assert "Foe charges" in fought.prose
