import pytest
from cast import beast, clash, lost, man, need, turn

REST = turn({"Red": "wait", "Blue": "wait"})


def throw(flask, dice, *later, foe=None, distance=10, **others):
    script = turn({"Al": f"throw {flask} at Bo", "Bo": "wait"}, Al=dice, **others)
    return clash(man("Al", items=[flask]), foe or beast("Bo", kind="undead"), script, *later, distance=distance)


@pytest.mark.parametrize(("feet", "expected"), [(10, 17), (11, 19), (20, 19), (21, 20), (30, 20)])
def test_a_flask_goes_against_normal_armour_class_with_its_own_ranges(feet, expected):
    fought = throw("oil", 20, foe=man("Bo", armour="plate mail"), distance=feet)
    assert need(fought, "Al") == expected


@pytest.mark.parametrize(("flask", "dice", "damage"), [("acid", "3 4", 7), ("holy water", "4", 5), ("oil", "5 6", 11)])
def test_a_direct_hit_does_the_contents_damage(flask, dice, damage):
    assert lost(throw(flask, f"20 1 {dice}"), "Bo") == damage


def test_oil_burns_for_a_second_round_and_no_third():
    fought = throw("oil", "20 1 5 6", turn({"Red": "wait", "Blue": "wait"}, Al=3), REST)
    assert [(wound["round"], wound["real"]) for wound in fought.of("wound")] == [(1, 11), (2, 3)]


@pytest.mark.parametrize(("flask", "whole"), [("oil", 18), ("holy water", 19), ("acid", 20)])
def test_the_container_may_stay_whole(flask, whole):
    assert lost(throw(flask, f"20 {whole}"), "Bo") == 0
    assert lost(throw(flask, f"20 {whole - 1}"), "Bo") > 0


@pytest.mark.parametrize(
    ("flask", "feet", "save", "damage"),
    [("acid", 3, 1, 1), ("holy water", 3, 1, 2), ("oil", 3, 1, 3), ("acid", 3, 20, 0), ("acid", 4, 1, 0)],
)
def test_a_near_miss_splashes_whoever_fails_a_save(flask, feet, save, damage):
    assert lost(throw(flask, f"1 {feet} 4 1 3", Bo=save), "Bo") == damage


@pytest.mark.parametrize(("face", "where"), [(1, "long right"), (4, "short"), (6, "left"), (8, "long")])
def test_a_miss_scatters_by_the_d8(face, where):
    assert any(event["text"].endswith(f"5 ft from Bo, {where}") for event in throw("oil", f"1 5 {face}").of("ruled"))


def test_a_hit_splashes_those_fighting_the_target():
    script = turn({"Al": "throw acid at Bo", "Ann": "strike Bo"}, Al="20 1", Ann="1 1", Bo=1)
    fought = clash([man("Al"), man("Ann")], beast("Bo", size="L", height=144), script)
    assert lost(fought, "Ann") == 1


@pytest.mark.parametrize(
    ("flask", "foe", "hurt"),
    [
        ("holy water", man("Bo"), False),
        ("holy water", beast("Bo", kind="demon"), True),
        ("unholy water", man("Bo"), False),
        ("unholy water", man("Bo", "paladin"), True),
    ],
)
def test_holy_and_unholy_water_harm_only_their_opposites(flask, foe, hurt):
    assert bool(lost(throw(flask, "20 1", foe=foe), "Bo")) == hurt


def test_a_flask_is_used_up():
    fought = throw("oil", 20, turn({"Al": "throw oil at Bo", "Bo": "wait"}))
    assert fought.of("refused", round=2)[0]["reason"] == "Al has no oil left"
