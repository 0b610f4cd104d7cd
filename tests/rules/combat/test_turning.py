import pytest
from cast import beast, clash, man, turn
from support import fight


def undead(kind, count=1):
    return beast(kind.title(), count=count, kind="undead", turn_as=kind)


def cleric(level=1, **keys):
    return man("Al", "cleric", level, weapon="mace", **keys)


def attempt(dice):
    return turn({"Al": "turn undead", "Blue": "wait"}, Al=dice)


def those(fought, condition):
    return [figure["name"] for figure in fought.data["combatants"] if condition in figure["conditions"]]


@pytest.mark.parametrize(
    ("figure", "kind", "need"),
    [
        (cleric(), "skeleton", 10),
        (cleric(), "wight", 20),
        (cleric(4), "ghoul", 4),
        (cleric(9), "lich", 16),
        (cleric(14), "vampire", 4),
        (man("Al", "paladin", 3), "zombie", 13),
    ],
)
def test_the_table_gives_the_number_to_reach(figure, kind, need):
    assert those(clash(figure, undead(kind), attempt(need)), "fled") == [kind.title()]
    assert those(clash(figure, undead(kind), attempt(need - 1)), "fled") == []


@pytest.mark.parametrize(("level", "fate", "number"), [(4, "fled", 3), (6, "dead", 3), (8, "dead", 9)])
def test_t_turns_and_d_destroys_without_a_roll(level, fate, number):
    fought = clash(cleric(level), undead("skeleton", 12), attempt(3))
    assert (fought.rolls("turn"), len(those(fought, fate))) == ([], number)


def test_a_dash_does_nothing():
    fought = clash(cleric(), undead("wraith"), attempt(20))
    assert (fought.rolls("turn"), those(fought, "fled")) == ([], [])


def test_lower_plane_creatures_go_two_at_most():
    assert clash(cleric(14), undead("special", 3), attempt(13)).roll("turned")["die"] == 2


@pytest.mark.parametrize(
    ("dice", "turned"), [("13 12", ["Zombie", "Skeleton"]), ("12 12", ["Skeleton"]), ("20 1", ["Skeleton"])]
)
def test_one_roll_is_read_against_each_type_and_the_weakest_go_first(dice, turned):
    assert those(clash(cleric(), [undead("zombie"), undead("skeleton")], attempt(dice)), "fled") == turned


def test_a_failure_ends_his_attempts():
    fought = clash(cleric(), [undead("zombie"), undead("skeleton")], attempt(9), attempt(20))
    assert "already tried" in fought.of("refused", round=2)[0]["reason"]


def test_after_a_success_he_may_try_the_remaining_types():
    fought = clash(cleric(), [undead("zombie"), undead("skeleton", 2)], attempt("10 1"), attempt("13 12"))
    assert those(fought, "fled") == ["Zombie", "Skeleton 1"]


@pytest.mark.parametrize(("rests", "away"), [(2, ["Skeleton"]), (3, [])])
def test_the_turned_run_for_3d4_rounds(rests, away):
    rest = turn({"Red": "wait", "Wraith": "wait"})
    fought = clash(cleric(), [undead("skeleton"), undead("wraith")], attempt("10 1 1 1 1"), *[rest] * rests)
    assert those(fought, "fled") == away


def test_a_hit_does_not_spoil_turning():
    fought = clash(cleric(), undead("skeleton"), turn({"Al": "turn undead"}, 1, 6, Skeleton="20 1", Al=10))
    assert (fought.order(), those(fought, "fled")) == (["Skeleton", "Al"], ["Skeleton"])


def test_an_evil_cleric_wins_them_over():
    assert those(clash(cleric(6, alignment="chaotic evil"), undead("skeleton"), attempt(1)), "charmed") == ["Skeleton"]


def test_a_turned_creature_that_is_held_fast_cowers_where_it_is():
    stuck = undead("skeleton") | {"conditions": ["entangled"]}
    fought = fight({"Red": [cleric()], "Blue": [stuck]}, {"declare": {"Al": "turn undead"}, "dice": {"Al": "20"}})
    assert fought["Skeleton"]["conditions"] == ["entangled", "frightened"]
