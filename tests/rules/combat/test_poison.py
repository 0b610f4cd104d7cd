import pytest
from cast import beast, clash, lost, man, turn

REST = turn({"Red": "wait", "Blue": "wait"})
FOES = [man("Bo"), man("Cy")]


def stab(dice, save):
    return turn({"Al": "strike Bo", "Blue": "wait"}, Al=dice, Bo=save)


def test_venom_does_nothing_beyond_the_bite_on_a_save():
    fought = clash(beast("Al", powers=["poison"]), FOES, stab("20 3", 14), REST)
    assert (lost(fought, "Bo"), fought["Bo"]["conditions"]) == (3, [])


def test_a_failure_is_helpless_at_once_and_dead_at_the_end_of_the_next_round():
    def after(*later):
        return clash(beast("Al", powers=["poison"]), FOES, stab("20 3", 13), *later)

    assert (after()["Bo"]["conditions"], after(REST)["Bo"]["conditions"]) == (["poisoned"], ["dead"])
    assert "Bo" not in after().order()


@pytest.mark.parametrize(("kind", "need"), [("A", 10), ("B", 11), ("C", 12), ("D", 13)])
def test_each_blade_venom_gives_its_bonus_to_the_save(kind, need):
    fought = clash(man("Al", venom=kind), FOES, stab("20 1", need), *[REST] * 6)
    assert (fought.roll("save")["need"], lost(fought, "Bo")) == (need, 1)


@pytest.mark.parametrize(("kind", "onset", "round", "damage"), [("A", 2, 4, 15), ("B", 2, 3, 25), ("C", "", 2, 35)])
def test_blade_venom_does_its_damage_after_its_onset(kind, onset, round, damage):
    fought = clash(man("Al", venom=kind), FOES, stab(f"20 1 {onset}", 1), *[REST] * 4)
    assert [(wound["round"], wound["real"]) for wound in fought.of("wound", cause="poison")] == [(round, damage)]


def test_type_d_kills_within_the_round():
    assert clash(man("Al", venom="D"), FOES, stab("20 1", 1))["Bo"]["conditions"] == ["dead"]


def test_it_is_at_half_strength_on_the_second_hit_and_then_gone():
    fought = clash(man("Al", venom="C"), FOES, *[stab("20 1", 1)] * 3, REST)
    assert [wound["real"] for wound in fought.of("wound", cause="poison")] == [35, 17]
    assert len(fought.rolls("save")) == 2


def test_the_referee_is_told_of_venom_still_working_when_the_fight_ends():
    script = turn({"Al": "strike Bo", "Bo": "strike Al"}, 1, 6, Bo="20 1 4", Al="1 20 8")
    assert clash(man("Al"), man("Bo", venom="A", hp=1), script).of("referee", who="Al", topic="poison")
