import pytest
from cast import beast, clash, man, turn


def award(foe, party=None):
    """The foe is beaten before the fight begins."""
    return clash(party or man("Al"), foe | {"conditions": ["asleep"]}).of("experience")[0]


@pytest.mark.parametrize(
    ("dice", "base", "per_hp"),
    [
        (["1/2", "1-2"], 5, 1),
        (["1-1", "1"], 10, 1),
        (["1+1", "2"], 20, 2),
        (["2+1", "3"], 35, 3),
        (["3+1", "4"], 60, 4),
        (["4+1", "5"], 90, 5),
        (["5+1", "6"], 150, 6),
        (["6+1", "7"], 225, 8),
        (["7+1", "8"], 375, 10),
        (["8+1", "9"], 600, 12),
        (["9+1", "10+4"], 900, 14),
        (["11", "12+4"], 1300, 16),
        (["13", "14+1"], 1800, 18),
        (["15", "16+1"], 2400, 20),
        (["17", "18+1"], 3000, 25),
        (["19", "20+1"], 4000, 30),
        (["21", "40"], 5000, 35),
    ],
)
def test_a_plain_monster_is_worth_its_base_and_its_hit_points(dice, base, per_hp):
    assert [award(beast("Bo", hd=hd, hp=10))["total"] for hd in dice] == [base + 10 * per_hp] * 2


@pytest.mark.parametrize(
    ("keys", "extra"),
    [
        ({"attacks": "1d2/1d2/1d2/1d2"}, 8),
        ({"ac": 0}, 8),
        ({"int": 13}, 8),
        ({"powers": ["regenerate(hp=1)"]}, 8),
        ({"powers": ["poison"]}, 45),
        ({"magic_resistance": 25}, 45),
        ({"attacks": "5d6"}, 45),
        ({"ac": 0, "powers": ["poison", "paralysis"]}, 98),
    ],
)
def test_special_and_exceptional_abilities_add_to_it(keys, extra):
    assert award(beast("Bo", hp=10, **keys))["total"] == 40 + extra


def test_men_count_by_level():
    assert award({"name": "Bo", "level": 0, "hp": 4})["total"] == 9
    assert award(man("Bo", level=4, hp=20))["total"] == 190


def test_survivors_share_equally_and_a_henchman_keeps_half():
    party = [man("Al"), man("Ann"), man("Hench", player=False), man("Late", conditions=["dead"])]
    assert award(beast("Bo", hp=20), party)["shares"] == {"Al": 20, "Ann": 20, "Hench": 10}


def test_those_who_got_away_are_worth_nothing():
    assert clash(man("Al"), beast("Bo"), turn({"Al": "wait", "Bo": "flee"})).of("experience")[0]["total"] == 0


def test_monsters_earn_none():
    assert not clash(man("Al", conditions=["asleep"]), beast("Bo")).of("experience")
