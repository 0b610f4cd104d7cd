import pytest
from cast import beast, clash, man, turn

REST = turn({"Ann": "wait", "Bo": "wait"})
DYING = ["dying", "unconscious"]


def felled(to, *later, victim=None, **keys):
    """Al is struck down to so many hit points in round 1."""
    script = turn({"Red": "wait", "Bo": "strike Al"}, Bo=f"20 {5 - to}")
    party = [victim or man("Al", hp=5), man("Ann", "cleric", weapon="mace", spells=["cure light wounds"])]
    return clash(party, beast("Bo", attacks="1d20"), script, *later, **keys)


@pytest.mark.parametrize(
    ("threshold", "lowest"), [("minus-three", -3), ("exactly-zero", 0), ("dead-at-zero", 1), ("minus-ten", -9)]
)
def test_the_threshold_decides_which_blow_kills(threshold, lowest):
    rulings = {"death-threshold": threshold}
    assert felled(lowest, rulings=rulings)["Al"]["conditions"] == (DYING if lowest < 1 else [])
    assert felled(lowest - 1, rulings=rulings)["Al"]["conditions"] == ["dead"]


def test_a_monster_is_simply_out_at_nought():
    assert felled(0, victim=beast("Al", hp=5))["Al"]["conditions"] == ["dead"]


@pytest.mark.parametrize(
    ("rounds", "hp", "conditions"), [(0, -3, DYING), (1, -4, DYING), (6, -9, DYING), (7, -10, ["dead"])]
)
def test_the_dying_lose_a_point_a_round_from_the_next_and_die_at_minus_ten(rounds, hp, conditions):
    al = felled(-3, *[REST] * rounds)["Al"]
    assert (al["hp"], al["conditions"]) == (hp, conditions)


def test_binding_stops_the_loss_at_once_with_no_roll():
    fought = felled(-1, turn({"Ann": "bind Al", "Bo": "wait"}), REST)
    assert (fought["Al"]["hp"], fought["Al"]["conditions"]) == (-1, ["unconscious"])
    assert not fought.of("roll", who="Ann")


def test_a_cure_stops_it_too_but_leaves_him_in_a_coma():
    al = felled(-1, turn({"Ann": "cast cure light wounds on Al", "Bo": "wait"}, Ann=5), REST)["Al"]
    assert (al["hp"], al["conditions"]) == (4, ["unconscious"])


@pytest.mark.parametrize(("threshold", "dead"), [("minus-three", True), ("minus-ten", False)])
def test_fresh_damage_kills_the_dying(threshold, dead):
    splash = turn({"Ann": "throw acid at Al", "Bo": "wait"}, Ann="1 1 1")
    assert (felled(0, splash, rulings={"death-threshold": threshold})["Al"]["conditions"] == ["dead"]) == dead


def test_the_fight_ends_when_a_side_is_all_down_and_the_referee_is_told_of_the_dying():
    fought = clash(man("Al", hp=5), beast("Bo", attacks="1d6"), turn({}, 1, 6, Bo="20 6"), rounds=5)
    assert fought.data["outcome"] == {"winner": "Blue", "rounds": 1, "finished": True}
    assert fought.of("referee", who="Al", topic="dying")


@pytest.mark.parametrize(
    ("condition", "over"),
    [("asleep", True), ("paralysed", True), ("charmed", True), ("stunned", False), ("prone", False)],
)
def test_a_side_is_beaten_when_helpless_but_not_when_merely_down(condition, over):
    assert clash(man("Al"), man("Bo", conditions=[condition]), turn()).data["outcome"]["finished"] == over
