import pytest
from support import encounter

from fracas.rules.sequence.muster import muster


def extremes(entry):
    met = encounter({"Red": [{"name": "Al", **entry}], "Blue": ["an orc"]})
    return tuple(muster(met, roll)[0].max_hp for roll in (lambda dice: dice.least, lambda dice: dice.most))


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"level": 0}, (1, 6)),
        ({"hd": "1-1"}, (1, 7)),
        ({"hd": "1/2"}, (1, 4)),
        ({"hd": "4+1"}, (5, 33)),
        ({"hd": 4, "hp": "2d6"}, (2, 12)),
        ({"class": "fighter", "level": 3}, (3, 30)),
        ({"class": "fighter", "level": 3, "con": 18}, (15, 42)),
        ({"class": "cleric", "level": 3, "con": 18}, (9, 30)),
        ({"class": "magic-user", "level": 3, "con": 3}, (3, 6)),
        ({"class": "ranger", "level": 1}, (2, 16)),
        ({"class": "monk", "level": 2}, (3, 12)),
        ({"class": "fighter", "level": 11, "con": 15}, (24, 105)),
        ({"class": "fighter/thief", "level": "2/2"}, (2, 16)),
    ],
)
def test_hit_points_are_rolled_by_class_constitution_or_hit_dice(entry, expected):
    assert extremes(entry) == expected


@pytest.mark.parametrize(("stated", "now", "most"), [("12", 12, 12), ("5/12", 5, 12)])
def test_stated_hit_points_stand(stated, now, most):
    met = encounter({"Red": [{"name": "Al", "class": "fighter", "con": 18, "hp": stated}], "Blue": ["an orc"]})
    figure = muster(met, lambda dice: dice.least)[0]
    assert (figure.hp, figure.max_hp) == (now, most)
