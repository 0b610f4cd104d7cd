import pytest
from cast import beast, clash, man, turn

from fracas.rules.field import crowding
from fracas.rules.field.ranks import form_ranks
from fracas.rules.sequence import round as sequence
from fracas.tactics import default


def strikers(fought, side="Al", round=1):
    return sorted({roll["who"] for roll in fought.rolls("attack", round=round) if roll["who"].startswith(side)})


@pytest.mark.parametrize(("width", "size", "abreast"), [(3, "M", 1), (10, "M", 3), (20, "M", 6), (20, "L", 3)])
def test_three_stand_abreast_in_ten_feet_and_the_large_take_two_places(width, size, abreast):
    fought = clash(beast("Al", count=8, size=size), man("Bo", count=8), turn(), width=width)
    assert strikers(fought) == [f"Al {number + 1}" for number in range(abreast)]


@pytest.mark.parametrize(("weapon", "reach"), [("spear", 6), ("halberd", 3)])
def test_the_second_rank_strikes_with_six_feet_of_weapon_and_is_not_struck_back(weapon, reach):
    fought = clash(man("Al", count=9, weapon=weapon), man("Bo", count=3), turn(), width=10)
    assert len(strikers(fought)) == reach
    assert {roll["target"] for roll in fought.rolls("attack") if roll["who"][0] == "B"} <= {"Al 1", "Al 2", "Al 3"}


def test_a_gap_is_filled_at_the_end_of_the_round():
    fought = clash(man("Al"), [man("Bo", hp=1), man("Bob")], turn(Al="20 8"), turn(), width=3)
    assert (strikers(fought, "Bo"), strikers(fought, "Bo", 2)) == ([], ["Bob"])


def test_against_a_full_line_three_at_most_attack_one_figure_and_all_from_the_front():
    line = man("Bo", count=6, armour="chain mail", shield=True)
    fought = clash(beast("Al", count=6), line, turn({"Red": "strike Bo 1", "Blue": "wait"}), width=20)
    assert [roll["need"] for roll in fought.rolls("attack", target="Bo 1")] == [12, 12, 12]


def test_a_rear_rank_may_shoot_only_at_the_unengaged():
    def shoot(target):
        script = [turn({"Bow": "wait"}), turn({"Bow": f"shoot {target}"})]
        return clash([man("Al"), man("Bow", weapon="long bow")], [man("Bo"), man("Cy")], *script, width=3)

    assert "cannot shoot into the melee" in shoot("Bo").of("refused")[0]["reason"]
    assert [roll["target"] for roll in shoot("Cy").rolls("attack", "Bow")] == ["Cy", "Cy"]


def test_two_who_come_down_a_passage_meet_and_do_not_pass_each_other():
    script = turn({"Al": "wait", "Bo": "wait", "Ann": "close", "Cy": "close"})
    fought = clash([man("Al"), man("Ann")], [man("Bo"), man("Cy")], script, turn(), width=3, distance=100)
    assert {(roll["who"], roll["target"]) for roll in fought.rolls("attack")} == {("Ann", "Cy"), ("Cy", "Ann")}


def test_nobody_in_melee_is_put_behind_the_front_rank():
    """Ann is alone in front, so two of a side that has room for one come to be fighting her."""
    fight = clash(man("Ann"), man("Bo", count=3), turn(), width=3).result.fight
    ann, *others = fight.figures
    crowding.engage(fight, others[1], ann)
    form_ranks(fight)
    assert [one.rank for one in others] == [1, 1, 2]


def test_the_summoned_come_behind_a_full_line():
    casting = turn({"Ann": "cast conjure animals", "Red": "wait", "Blue": "wait"})
    priest = man("Ann", "cleric", 12, weapon="mace", spells=["conjure animals"])
    fight = clash([man("Al"), priest], man("Bo"), turn({"Ann": "wait"}), casting, width=3, rounds=1).result.fight
    while len(fight.figures) == 3:
        sequence.advance(fight)
    assert {one.rank for one in fight.figures[3:]} == {2}


@pytest.mark.parametrize("rear", ["orc", "hobgoblin", "hell hound", "goblin"])
def test_the_short_cut_for_a_long_file_changes_nothing(rear, monkeypatch):
    def fought():
        files = [{"monster": rear, "count": 15}, {"monster": "bandit", "count": 15}]
        return clash(*files, width=5, distance=30, rulings={"morale": "on"}).data

    quick = fought()
    monkeypatch.setattr(default, "_waits_in_file", lambda fight, figure: False)
    assert fought() == quick
