import pytest
from cast import beast, clash, lost, man, need, turn
from support import fight, modifiers

SHOOT = {"Al": "shoot Bo", "Bo": "wait"}


def archer(weapon="long bow", **keys):
    return man("Al", weapon=weapon, **keys)


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        (archer(), [2, 2, 2]),
        (archer("light crossbow"), [1, 1, 1]),
        (archer("heavy crossbow"), [1, 0, 1]),
        (archer(level=13), [2, 2, 2]),
        (archer(conditions=["hasted"]), [4, 4, 4]),
        (archer(conditions=["slowed"]), [1, 1, 1]),
        (archer(level=7, specialised=True), [3, 3, 3]),
        (archer("7 darts"), [3, 3, 1]),
    ],
)
def test_each_weapon_has_its_rate_of_fire(figure, expected):
    fought = clash(figure, beast("Bo", hp=900), *[turn(SHOOT)] * 3, distance=40)
    assert [len(fought.rolls("attack", "Al", round=number)) for number in (1, 2, 3)] == expected


@pytest.mark.parametrize(
    ("feet", "place", "expected"),
    [
        (70, "indoors", 10),
        (71, "indoors", 12),
        (140, "indoors", 12),
        (141, "indoors", 15),
        (210, "indoors", 15),
        (210, "outdoors", 10),
        (630, "outdoors", 15),
    ],
)
def test_medium_range_is_minus_two_and_long_minus_five(feet, place, expected):
    assert need(clash(archer(), beast("Bo"), turn(SHOOT), distance=feet, place=place), "Al") == expected


def test_the_referee_may_state_the_range():
    assert (
        need(clash(archer(), beast("Bo"), turn({"Al": "shoot Bo, at 200 ft", "Bo": "wait"}), distance=30), "Al") == 15
    )


@pytest.mark.parametrize(("weapon", "expected"), [("long bow", (8, 3)), ("long bow (built for strength)", (7, 5))])
def test_dexterity_aims_and_strength_counts_only_with_a_bow_built_for_it(weapon, expected):
    fought = clash(archer(weapon, dex=17, str=18), beast("Bo"), turn(SHOOT, Al="20 3 1"), distance=40)
    assert (need(fought, "Al"), lost(fought, "Bo")) == expected


def test_a_specialist_at_point_blank_doubles_the_die_and_his_bonus():
    fought = clash(archer(specialised=True), beast("Bo"), turn(SHOOT, Al="20 3 1"), distance=30)
    assert (need(fought, "Al"), lost(fought, "Bo")) == (8, 10)


@pytest.mark.parametrize(
    ("dex", "armour", "dice", "first"),
    [(17, "leather", (3, 4), "Al"), (17, "chain mail", (3, 4), "Bo"), (4, "chain mail", (4, 3), "Bo")],
)
def test_a_shooter_adds_his_dexterity_to_initiative_for_himself_alone(dex, armour, dice, first):
    script = turn({"Al": "shoot Bo", "Ann": "parry", "Bo": "parry"}, *dice)
    order = clash([archer(dex=dex, armour=armour), man("Ann")], man("Bo"), script, distance=40).order()
    assert next(who for who in order if who != "Ann") == first
    assert (order.index("Ann") < order.index("Bo")) == (dice[0] > dice[1])


@pytest.mark.parametrize(("percent", "cover", "concealment"), [(25, 2, 1), (50, 4, 2), (75, 7, 3), (90, 10, 4)])
def test_cover_and_concealment_better_the_armour_class(percent, cover, concealment):
    assert need(clash(archer(), beast("Bo", cover=percent), turn(SHOOT), distance=40), "Al") == 10 + cover
    stated = turn({"Al": f"shoot Bo, {percent}% concealment", "Bo": "wait"})
    assert need(clash(archer(), beast("Bo"), stated, distance=40), "Al") == 10 + concealment


def test_only_the_better_of_cover_and_concealment_counts():
    assert need(clash(archer(), beast("Bo", cover=25, concealment=75), turn(SHOOT), distance=40), "Al") == 13


def test_a_missile_has_its_own_line_against_armour():
    fought = clash(archer("short bow"), man("Bo", armour="plate mail"), turn(SHOOT), distance=40)
    assert modifiers(fought.roll("attack", "Al"))["weapon against armour"] == -4


@pytest.mark.parametrize("dice", [(6, 1), (3, 3), (1, 6)])
def test_a_shooter_who_has_been_engaged_loses_the_volley_whatever_the_dice(dice):
    fought = clash(archer(), man("Bo"), turn({"Al": "shoot Bo", "Bo": "strike Al"}, *dice))
    assert not fought.rolls("attack", "Al")
    assert "engaged" in fought.of("lapsed", who="Al")[0]["why"]


def test_a_thrown_weapon_is_gone():
    fought = clash(archer("spear"), beast("Bo"), turn({"Al": "throw spear at Bo", "Bo": "wait"}), distance=20)
    assert (need(fought, "Al"), fought["Al"]["weapon"]) == (12, None)


def test_the_rest_of_a_volley_moves_on_from_a_fallen_foe():
    fought = clash(archer(), [beast("Bo", hp=1), beast("Cy")], turn(SHOOT | {"Cy": "wait"}, Al="20 1"), distance=40)
    assert [roll["target"] for roll in fought.rolls("attack", "Al")] == ["Bo", "Cy"]


@pytest.mark.parametrize(("foe", "struck"), [(beast("Bo"), {"Ann", "Bo"}), (beast("Bo", size="L", height=144), {"Bo"})])
def test_a_shot_into_a_melee_may_find_a_friend_unless_the_foe_is_a_giant(foe, struck):
    script = [turn({"Al": "shoot Bo", "Ann": "strike Bo", "Bo": "strike Ann"})] * 8
    fought = clash([archer(), man("Ann", hp=900)], foe | {"hp": 900}, *script)
    assert {roll["target"] for roll in fought.rolls("attack", "Al")} == struck


def test_to_shoot_means_the_bow_and_not_a_dagger_that_could_be_thrown():
    sides = {"Us": [archer("long sword", weapons=["dagger", "long bow"])], "Them": [man("Bo")]}
    fought = fight(sides, {"declare": SHOOT}, distance=30)
    assert fought.of("refused")[0]["reason"] == "Al must first draw the long bow"
