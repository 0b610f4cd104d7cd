import pytest
from rules.effects.spells.spellbook import cast, caster, does, man, rounds_with, said, scene
from support import fight


def test_a_web_is_saved_against_at_minus_two_and_a_save_jumps_clear():
    fought = cast("magic-user", 3, "web", "Foe and Other", {"Foe": [18], "Other": [19]}, [man(), man("Other")])
    assert (fought["Foe"]["conditions"], fought["Other"]["conditions"]) == (["entangled"], [])


@pytest.mark.parametrize(("face", "rounds"), [(2, 5), (20, 3)])
def test_the_strong_break_out_of_a_web_and_sooner_if_they_saved(face, rounds):
    fought = cast("magic-user", 3, "web", "Foe only", {"Foe": [face]}, [man(str=18)], rounds=7, width=10)
    assert len(rounds_with(fought, "Foe", "entangled")) == rounds


def test_the_webbed_have_a_growing_chance_to_suffocate():
    then = [*[does()] * 8, does({"Foe": [6]}), *[does()] * 9, does({"Foe": [10]})]
    fought = cast("magic-user", 3, "web", "Foe only", {"Foe": [2]}, then=then)
    assert [roll["need"] for roll in fought.rolls("suffocation")] == [5, 10]
    assert fought["Foe"]["conditions"] == ["dead"]


def test_fire_burns_a_web_and_all_in_it():
    webbing = does({"Foe": [2], "Other": [2]}, Mage="cast web at Foe and Other")
    burning = does({"Mage": [2, 4]}, Mage="cast burning hands at Foe only")
    fought = scene([caster("magic-user", 3, "web", "burning hands")], [man(), man("Other")], webbing, burning)
    assert [(fought[name]["hp"], fought[name]["conditions"]) for name in ("Foe", "Other")] == [(41, []), (44, [])]


def test_entangle_holds_for_a_turn():
    fought = cast("druid", 1, "entangle", "Foe only", {"Foe": [16]}, rounds=12)
    assert len(rounds_with(fought, "Foe", "entangled")) == 10


def test_one_who_saves_against_entangle_moves_at_half_speed():
    fought = cast("druid", 1, "entangle", "Foe only", {"Foe": [17]}, then=[does(Foe="close Mage")], distance=80)
    assert said(fought, "Foe is still 20 ft from Mage")


@pytest.mark.parametrize(("dice", "rounds"), [({"Foe": [13], "Mage": [2]}, 3), ({"Foe": [14]}, 1)])
def test_a_stinking_cloud_is_saved_against_as_poison(dice, rounds):
    fought = cast("magic-user", 3, "stinking cloud", "Foe only", dice, rounds=6)
    assert len(rounds_with(fought, "Foe", "nauseated")) == rounds


def hush(at, dice=None):
    sides = {
        "Us": [caster("cleric", 3, "silence")],
        "Them": [caster("magic-user", 1, "shield", name="Foe"), man("Other")],
    }
    return fight(sides, does(dice, Mage=f"cast silence at {at}"), does(Foe="cast shield"))


def test_silence_stops_casting_unless_its_bearer_saves():
    assert hush("Foe", {"Foe": [11]}).of("refused")[0]["reason"] == "Foe is silenced"
    assert hush("Foe", {"Foe": [12]}).of("spell", spell="shield", spoiled=False)


def test_silence_on_a_place_allows_no_save_but_can_be_left():
    fought = cast("cleric", 3, "silence", "Foe and Bystander", then=[does(Foe="close Mage")], distance=60)
    assert fought.rolls("save") == []
    assert (rounds_with(fought, "Foe", "silenced"), rounds_with(fought, "Bystander", "silenced")) == ([1], [1, 2])
