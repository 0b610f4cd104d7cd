import pytest
from cast import beast, clash, deeds, groups, lost, man, need, turn
from support import fight, modifiers

MEET = {"Al": "charge Bo", "Bo": "strike Al"}


@pytest.mark.parametrize("dice", [(6, 1), (3, 3), (1, 6)])
@pytest.mark.parametrize("level", [1, 13])
def test_nobody_strikes_in_the_round_of_closing(dice, level):
    script = [turn({"Al": "close Bo", "Bo": "strike Al"}, *dice), turn()]
    fought = clash(man("Al"), man("Bo", level=level), *script, distance=20)
    assert not fought.rolls("attack", round=1)
    assert {roll["who"] for roll in fought.rolls("attack", round=2)} == {"Al", "Bo"}


@pytest.mark.parametrize(
    ("verb", "figure", "place", "furthest"),
    [
        ("close", man("Al"), "indoors", 130),
        ("close", man("Al"), "outdoors", 370),
        ("close", man("Al", conditions=["hasted"]), "indoors", 250),
        ("close", man("Al", conditions=["slowed"]), "indoors", 70),
        ("charge", man("Al"), "indoors", 250),
        ("charge", man("Al", armour="plate mail"), "indoors", 130),
        ("charge", man("Al"), "outdoors", 490),
        ("charge", beast("Al", move=12, shape="quadruped"), "outdoors", 550),
    ],
)
def test_a_mover_arrives_only_if_it_ends_within_ten_feet(verb, figure, place, furthest):
    def gap(feet):
        fought = clash(figure, man("Bo"), turn({"Al": f"{verb} Bo", "Bo": "wait"}), distance=feet, place=place)
        assert bool(fought.rolls("attack")) == (verb == "charge" and feet == furthest)
        return fought["Bo"]["position"] - fought["Al"]["position"]

    assert (gap(furthest), gap(furthest + 1)) == (0, 11)


@pytest.mark.parametrize(("answer", "segment"), [("wait", 6), ("close Al", 4), ("charge Al", 3)])
def test_a_foe_who_comes_on_is_met_sooner(answer, segment):
    fought = clash(man("Al"), man("Bo"), turn({"Al": "charge Bo", "Bo": answer}), distance=150)
    assert f"segment {segment}" in fought.of("act", who="Al")[0]["why"]


def test_a_charger_has_one_routine_at_plus_two():
    fought = clash(man("Al", level=13), beast("Bo"), turn(MEET), distance=50)
    assert [modifiers(roll) for roll in fought.rolls("attack", "Al")] == [{"charge": 2}]


@pytest.mark.parametrize(
    ("keys", "ac"),
    [({"dex": 17, "armour": "chain mail"}, 5), ({"armour": "chain mail"}, 6), ({"dex": 15}, 10), ({}, 10)],
)
def test_a_charger_loses_dexterity_or_else_one_point_of_armour_class(keys, ac):
    assert need(clash(man("Al", **keys), beast("Bo"), turn(MEET), distance=50), "Bo") == 16 - ac


@pytest.mark.parametrize(("size", "expected"), [("S", "Al Bo"), ("M", "Al+Bo"), ("L", "Bo Al")])
def test_claws_reach_by_the_size_of_their_owner(size, expected):
    assert groups(clash(man("Al", weapon="short sword"), beast("Bo", size=size), turn(MEET), distance=50)) == expected


def test_a_longer_weapon_can_kill_the_charger_first():
    fought = clash(man("Al", hp=1), man("Bo", weapon="spear"), turn(MEET, 6, 1, Bo="20 6"), distance=50)
    assert fought.order() == ["Bo"]


@pytest.mark.parametrize("answer", ["strike Al", "close Al", "set spear"])
@pytest.mark.parametrize("rate", [2, 3])
def test_the_one_charged_answers_at_contact_and_keeps_only_his_later_routines(answer, rate):
    script = turn({"Al": "charge Bo", "Bo": answer})
    assert groups(clash(man("Al"), man("Bo", weapon="spear", rate=rate), script, distance=50)) == "Bo Al Bo"


def test_a_set_spear_strikes_before_a_pike_and_doubles_only_its_die_and_only_once():
    script = turn({"Al": "charge Bo", "Bo": "set spear"}, Bo="20 5 20 5")
    fought = clash(man("Al", weapon="pike"), man("Bo", weapon="spear +1", rate=2), script, distance=50)
    assert fought.order() == ["Bo", "Al", "Bo"]
    assert [wound["real"] for wound in fought.of("wound", who="Al")] == [11, 6]


@pytest.mark.parametrize("deed", ["close Bo", "wait"])
def test_a_set_weapon_that_nobody_charges_makes_no_attack(deed):
    fought = clash(man("Al"), man("Bo", weapon="spear", rate=2), turn({"Al": deed, "Bo": "set spear"}), distance=50)
    assert (deeds(fought, "Bo"), fought.rolls("attack")) == (["set"], [])


@pytest.mark.parametrize(("deed", "target"), [("set spear", "Fast"), ("set spear against Slow", "Slow")])
def test_a_set_weapon_meets_the_charger_named_or_else_the_first(deed, target):
    chargers = [man("Slow", move=6), man("Fast")]
    fought = clash(chargers, man("Bo", weapon="spear"), turn({"Red": "charge Bo", "Bo": deed}), distance=70)
    assert [roll["target"] for roll in fought.rolls("attack", "Bo")] == [target]


@pytest.mark.parametrize(("mounted", "damage"), [(True, 10), (False, 5)])
def test_a_lance_doubles_from_a_charging_mount(mounted, damage):
    fought = clash(man("Al", weapon="light lance", mounted=mounted), man("Bo"), turn(MEET, Al="20 5"), distance=50)
    assert lost(fought, "Bo") == damage


def test_the_next_charge_is_ten_rounds_after_the_last():
    def refused(number):
        rests = [turn({"Al": "wait", "Bo": "wait"})] * (number - 2)
        charge = turn({"Al": "charge Bo", "Bo": "wait"})
        return bool(clash(man("Al"), man("Bo"), charge, *rests, charge, distance=900).of("refused"))

    assert (refused(10), refused(11)) == (True, False)


def test_an_arrow_that_wins_initiative_beats_the_charge_and_one_that_loses_is_too_late():
    def shots(*dice):
        script = turn({"Al": "charge Bo", "Bo": "shoot Al"}, *dice)
        return len(clash(man("Al"), man("Bo", weapon="long bow"), script, distance=50).rolls("attack", "Bo"))

    assert (shots(3, 4), shots(4, 3)) == (2, 0)


def test_one_who_is_set_upon_before_he_can_leave_does_not_walk_off():
    sides = {"A": [{"name": "Al", "level": 0, "hp": 50}], "B": [{"name": "Bo", "level": 0, "weapon": "club"}, "orc"]}
    apart = {"declare": {"Al": "wait", "Bo": "wait", "Orc": "fall back"}}
    fought = fight(sides, apart, {"declare": {"Al": "close Orc", "Bo": "strike Al", "Orc": "wait"}})
    assert fought["Al"]["position"] == fought["Bo"]["position"] != fought["Orc"]["position"]
