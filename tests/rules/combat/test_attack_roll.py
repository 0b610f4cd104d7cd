import csv
from importlib.resources import files

import pytest
from cast import beast, clash, lost, man, need, turn
from support import fight, modifiers

MATRICES = list(csv.DictReader(files("fracas.books").joinpath("data/attack_matrices.csv").read_text().splitlines()))
CLASSES = {
    "fighter": ["fighter", "paladin", "ranger"],
    "cleric": ["cleric", "druid", "monk"],
    "magic_user": ["magic-user", "illusionist"],
    "thief": ["thief", "assassin"],
}
HIGHEST = {"druid": 14, "assassin": 15, "monk": 17}
SMALL_MONSTERS = {"1": ["1/2"], "2": ["1-1"], "3": ["1"], "4": ["1+1", "1+3"]}


def attackers_in(row):
    """Figures at both ends of a column."""
    if row["matrix"] == "monster":
        ends = SMALL_MONSTERS.get(row["column"]) or [row["min_level"], f"{row['max_level'] or 30}+3"]
        return [{"hd": dice, "attacks": "1d4"} for dice in ends]
    if row["max_level"] == "0":
        return [{"level": 0, "weapon": "club"}]
    levels = [int(row["min_level"]), int(row["max_level"] or 25)]
    pairs = [(kind, level) for kind in CLASSES[row["matrix"]] for level in levels if level <= HIGHEST.get(kind, 99)]
    return [{"class": kind, "level": level, "weapon": "club", "rate": 1} for kind, level in pairs]


@pytest.mark.parametrize("row", MATRICES, ids=lambda row: f"{row['matrix']} {row['band']}")
def test_every_cell_of_the_attack_matrices_is_what_a_figure_needs(row):
    kinds = attackers_in(row)
    cells = {ac: int(row[f"ac_{ac}".replace("-", "minus_")]) for ac in range(-10, 11)}
    red = [kinds[ac % len(kinds)] | {"name": f"Al{chr(ac + 107)}", "hp": 9} for ac in cells]
    blue = [beast(f"Bo{chr(ac + 107)}", ac=ac) for ac in cells]
    declare = {al["name"]: f"strike {bo['name']}" for al, bo in zip(red, blue, strict=True)}
    fought = clash(red, blue, turn(declare | {"Blue": "wait"}))
    assert [roll["need"] for roll in fought.rolls("attack")] == list(cells.values())


def strike(red, blue=None, dice=1, deed="strike Bo", **keys):
    return clash(red, blue or beast("Bo"), turn({"Al": deed, "Bo": "wait"}, Al=dice), **keys)


def test_a_multi_class_uses_its_better_matrix():
    assert need(strike(man("Al", "fighter/thief", "2/9")), "Al") == 6


@pytest.mark.parametrize(("face", "hits"), [(9, False), (10, True)])
def test_a_roll_hits_when_it_reaches_the_need(face, hits):
    assert strike(man("Al"), dice=face).roll("attack")["success"] == hits


def test_a_natural_one_or_twenty_means_nothing_special():
    assert strike(man("Al", level=11), dice=1).roll("attack")["success"]
    assert not strike(man("Al"), beast("Bo", ac=-6), dice=20).roll("attack")["success"]


def test_a_penalty_moves_the_row_and_a_bonus_adds_to_the_die():
    assert need(strike(man("Al", **{"not proficient": True}), beast("Bo", ac=0)), "Al") == 20
    assert need(strike(man("Al", **{"not proficient": True}), beast("Bo", ac=-5)), "Al") == 22
    assert need(strike(man("Al", weapon="long sword +2"), beast("Bo", ac=-5)), "Al") == 18


@pytest.mark.parametrize(
    ("strength", "to_hit", "damage"),
    [(3, -3, -1), (7, -1, 0), (16, 0, 1), (17, 1, 1), ("18/76", 2, 4), ("18/00", 3, 6)],
)
def test_strength_adjusts_the_roll_and_the_damage(strength, to_hit, damage):
    fought = strike(man("Al", str=strength), dice="20 5")
    assert (need(fought, "Al"), lost(fought, "Bo")) == (10 - to_hit, 5 + damage)


def test_a_hit_does_at_least_one_point():
    assert lost(strike(man("Al", str=3), dice="20 1"), "Bo") == 1


@pytest.mark.parametrize(("size", "die"), [("S", 8), ("M", 8), ("L", 12)])
def test_damage_goes_by_the_size_of_the_target(size, die):
    assert strike(man("Al"), beast("Bo", size=size), dice=20).roll("damage")["die"] == die


@pytest.mark.parametrize(
    ("foe", "deed", "adjustment"),
    [
        (man("Bo"), "strike Bo", 2),
        (man("Bo", shield=True), "strike Bo", 1),
        (man("Bo", armour="plate mail +3", dex=18), "strike Bo", -1),
        (man("Bo", armour="plate mail", shield=True), "strike Bo", -2),
        (man("Bo", armour="plate mail", shield=True), "strike Bo, from the flank", -1),
        (man("Bo", armour="full plate", shield=True), "strike Bo", -2),
        (beast("Bo", ac=2), "strike Bo", 0),
    ],
)
def test_a_weapon_is_adjusted_by_the_armour_and_shield_that_it_meets(foe, deed, adjustment):
    assert modifiers(strike(man("Al"), foe, deed=deed).roll("attack")).get("weapon against armour", 0) == adjustment


def test_weapon_against_armour_can_be_switched_off():
    assert need(strike(man("Al"), man("Bo"), rulings={"weapon-vs-armour": "off"}), "Al") == 10


@pytest.mark.parametrize(
    ("kinds", "penalty"),
    [
        ("fighter paladin ranger assassin fighter/magic-user", -2),
        ("cleric thief monk", -3),
        ("druid", -4),
        ("magic-user illusionist", -5),
    ],
)
def test_a_strange_weapon_costs_each_class_its_penalty(kinds, penalty):
    for kind in kinds.split():
        fought = strike(man("Al", kind, "1/1" if "/" in kind else 1, **{"not proficient": True}))
        assert modifiers(fought.roll("attack")) == {"not proficient": penalty}


@pytest.mark.parametrize(
    ("helmet", "wits", "d6", "expected"),
    [("none", 10, 3, 6), ("none", 10, 4, 11), ("none", 2, 1, 6), ("none", 2, 2, 11), ("visored", 10, 1, 15)],
)
def test_a_tracked_helmet_decides_the_armour_class_of_the_head(helmet, wits, d6, expected):
    foe = man("Bo", armour="chain mail", helmet=helmet)
    assert need(strike(beast("Al", int=wits), foe, dice=d6, rulings={"helmets": "tracked"}), "Al") == expected


def test_a_helmet_is_assumed_by_default():
    fought = strike(beast("Al"), man("Bo", armour="chain mail", helmet="none"))
    assert (fought.rolls("helmet"), need(fought, "Al")) == ([], 11)


@pytest.mark.parametrize(
    ("attacker", "plus", "hurts"),
    [
        *[(beast("Al", hd=dice), plus, True) for plus, dice in enumerate(["4+1", "6+2", "8+3", "10+4"], 1)],
        *[(beast("Al", hd=dice), plus, False) for plus, dice in enumerate(["4", "6+1", "8+2", "10+3"], 1)],
        (man("Al", level=6), 1, False),
    ],
)
def test_a_big_monster_counts_as_a_magic_weapon(attacker, plus, hurts):
    fought = strike(attacker, beast("Bo", powers=[f"needs_weapon(plus={plus})"]), dice=20)
    assert bool(lost(fought, "Bo")) == hurts


@pytest.mark.parametrize(("level", "times"), [(4, 2), (5, 3), (8, 3), (9, 4), (12, 4), (13, 5)])
def test_a_backstab_is_at_plus_four_and_multiplies_only_the_die(level, times):
    fought = strike(man("Al", "thief", level, str=16), dice="20 3", deed="backstab Bo")
    assert sum(modifiers(fought.roll("attack")).values()) == 4
    assert lost(fought, "Bo") == 3 * times + 1


def test_only_the_first_blow_is_a_backstab():
    fought = strike(man("Al", "thief", rate=2), dice="20 3 20 3", deed="backstab Bo")
    assert [wound["real"] for wound in fought.of("wound")] == [6, 3]


@pytest.mark.parametrize(("dice", "order"), [((4, 3), ["Al", "Bo"]), ((3, 4), ["Al"])])
def test_the_victim_of_a_backstab_cannot_turn_on_the_thief_until_it_falls(dice, order):
    fought = clash(man("Al", "thief"), beast("Bo"), turn({"Al": "backstab Bo"}, *dice, Al="20 3"))
    assert (fought.order(), lost(fought, "Bo")) == (order, 6)


def test_nobody_is_backstabbed_by_the_one_he_has_declared_against():
    fought = clash(man("Al", "thief"), beast("Bo"), turn({"Al": "backstab Bo", "Bo": "strike Al"}))
    assert not any("backstab" in modifiers(roll) for roll in fought.rolls("attack"))
    assert fought.rolls("attack", "Bo")


def test_a_monk_adds_half_his_level_to_a_weapon_and_nothing_for_strength():
    fought = strike(man("Al", "monk", 4, weapon="staff", str=18), dice="20 3")
    assert (need(fought, "Al"), lost(fought, "Bo")) == (8, 5)


def test_a_sleeper_whom_the_first_blow_wakes_takes_the_second_in_full():
    sides = {"Us": [man("Al", weapon="long sword")], "Them": [man("Zed", hp=20, conditions=["asleep"]), beast("Yan")]}
    fought = fight(sides, {"declare": {"Al": "strike Zed", "Yan": "strike Al"}, "dice": {"Us": 6, "Them": 1}})
    assert (fought["Zed"]["hp"], fought.rolls("attack", "Al")) == (20 - 2 * 8, [])


def test_a_weapon_known_only_by_its_damage_has_no_adjustment_for_armour():
    sides = {"Us": ["Guard: AC 5; F2; hp 12; #AT 1; D 1-8+1"], "Them": [man("Zed", armour="chain mail")]}
    assert fight(sides, {"declare": {"Zed": "wait"}}).roll("attack", "Guard")["need"] == 15
