"""The target's position and condition, facing, and how many can attack one figure."""

import pytest
from cast import beast, clash, lost, man, need, turn

# AC 2 from the front, 3 without the shield and 5 without DEX as well; a beast needs 16 less the AC.
KNIGHT = man("Bo", armour="chain mail", shield=True, dex=16, hp=900)


def against(target, deed="strike Bo"):
    return need(clash(beast("Al"), target, turn({"Al": deed})), "Al")


@pytest.mark.parametrize(
    ("rider", "expected"), [("", 14), (", from the flank", 13), (", from the rear flank", 11), (", from behind", 9)]
)
def test_the_side_attacked_decides_shield_dexterity_and_bonus(rider, expected):
    assert against(KNIGHT, f"strike Bo{rider}") == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [("leg held", 10), ("slowed", 8), ("both legs held", 8), ("stunned", 7), ("prone", 7), ("invisible", 18)],
)
def test_the_targets_condition_decides_them_too(condition, expected):
    assert against(KNIGHT | {"conditions": [condition]}) == expected


def test_the_encumbered_keep_the_shield_and_lose_dexterity():
    assert against(KNIGHT | {"encumbered": True}) == 10


def test_only_the_largest_bonus_counts_but_the_losses_add_up():
    assert against(KNIGHT | {"conditions": ["slowed"]}, "strike Bo, from behind") == 7


def test_a_dexterity_penalty_goes_where_a_bonus_would():
    clumsy = man("Bo", armour="chain mail", dex=4)
    assert (against(clumsy), against(clumsy, "strike Bo, from the rear flank")) == (8, 11)


def test_the_invisible_cannot_be_taken_from_behind():
    assert against(KNIGHT | {"conditions": ["invisible"]}, "strike Bo, from behind") == 18


def test_the_helpless_are_killed_outright_by_one_who_is_undisturbed():
    fought = clash(man("Al"), [man("Bo", conditions=["paralysed"]), man("Cy")], turn({"Al": "strike Bo", "Cy": "wait"}))
    assert (fought["Bo"]["conditions"], fought.rolls("attack")) == (["dead"], [])


def test_amid_a_melee_they_take_twice_the_attacks_at_full_damage():
    foes = [man("Bo", conditions=["paralysed"]), man("Cy")]
    fought = clash(man("Al", str=16), foes, turn({"Al": "strike Bo", "Cy": "strike Al"}))
    assert (lost(fought, "Bo"), fought.rolls("attack", "Al")) == (18, [])


def mob(count, size="M", target=KNIGHT, **keys):
    script = turn({"Red": "strike Bo", "Bo": "strike Al 1"})
    return [
        roll["need"]
        for roll in clash(beast("Al", count=count, size=size), target, script, **keys).rolls("attack", target="Bo")
    ]


def test_six_men_on_a_man_are_three_in_front_two_on_the_rear_flanks_and_one_behind():
    assert mob(6) == [14, 14, 14, 11, 11, 9]


def test_a_shield_stops_only_three_in_front():
    assert mob(4, "S") == [14, 14, 14, 13]


def test_the_one_he_fights_is_in_front_however_late_he_came():
    fought = clash(beast("Al", count=4), KNIGHT, turn({"Red": "strike Bo", "Bo": "strike Al 4"}))
    assert (need(fought, "Al 4"), need(fought, "Al 3")) == (14, 11)


@pytest.mark.parametrize(("target", "most"), [("S", (6, 4, 2)), ("M", (8, 6, 4)), ("L", (12, 8, 6))])
def test_only_so_many_can_get_at_one_figure(target, most):
    assert tuple(len(mob(13, size, beast("Bo", size=target, hp=900))) for size in "SML") == most


def test_a_pairing_once_made_is_kept():
    fought = clash(man("Al"), man("Bo", count=4), rounds=6)
    assert len({roll["target"] for roll in fought.rolls("attack", "Al")}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_free_go_for_the_free(seed):
    fought = clash(man("Al", count=4), man("Bo", count=4), rounds=1, seed=seed)
    assert len({roll["target"] for roll in fought.rolls("attack")}) == 8
