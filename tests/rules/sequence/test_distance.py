import pytest
from cast import clash, man, turn


def apart(red, blue=6, **keys):
    fought = clash(man("Al"), man("Bo"), turn(red=red, blue=blue), surprise="roll", distance=None, rounds=0, **keys)
    return fought.of("ruled", source="DMG 62")[-1]["text"]


@pytest.mark.parametrize(
    ("dice", "keys", "feet"),
    [
        ("6 1", {}, 50),
        ("6 6", {}, 100),
        ("1 3", {}, 30),
        ("6 6", {"sight": 60}, 60),
        ("6 1 2 3 4 1 2", {"place": "outdoors"}, 390),
        ("2 1 2 3 4 1 2", {"place": "outdoors"}, 330),
    ],
)
def test_distance_is_rolled_by_place_and_surprise_and_capped_by_sight(dice, keys, feet):
    assert f"{feet} ft apart" in apart(dice, **keys)


def test_the_sides_meet_close_when_the_second_is_the_one_caught():
    assert "20 ft apart" in apart("6 2", blue=1)


def test_a_stated_distance_is_not_rolled():
    fought = clash(man("Al"), man("Bo"), distance=70, rounds=0)
    assert (fought.rolls("distance"), fought["Bo"]["position"] - fought["Al"]["position"]) == ([], 70)
