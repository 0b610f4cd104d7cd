"""Numbers that the books print. Those of weaponless combat and subdual are with their own rules."""

from fractions import Fraction

import pytest
from cast import beast, clash, groups, lost, mage, man, need, turn
from support import Fought, encounter

from fracas import resolve
from fracas.reading.encounters.loading import load
from fracas.rules import missiles, position


@pytest.fixture(scope="module")
def melee():
    return Fought(resolve.run(load("dmg-melee"), 1, 1))


def test_the_example_of_melee_follows_its_script_to_the_last_die(melee):
    assert [str(warning) for warning in melee.result.warnings] == []
    surprised = {event["who"]: event["segments"] for event in melee.of("surprised")}
    assert surprised == {"Balto": 1, "Gutboy": 2, "Barjin": 2, "Blastum": 2}


def test_the_example_of_melee_comes_in_the_printed_order(melee):
    assert melee.order(0) == ["Arlanni", "Aggro", "Arkayn", "Abner"]
    assert melee.order(1) == ["Balto", "Gutboy", "Barjin", "Blastum", "Aggro", "Arkayn", "Abner"]


@pytest.mark.parametrize(
    ("round", "who", "target", "matrix", "adjustments", "needs", "face", "hits"),
    [
        (0, "Arlanni", "Blastum", 11, [3], 8, 5, False),
        (0, "Aggro", "Balto", 8, [1, 1], 6, 14, True),
        (1, "Balto", "Aggro", 18, [-7], 20, 19, False),
        (1, "Gutboy", "Arkayn", 11, [1, 1], 9, 12, True),
        (1, "Barjin", "Arkayn", 13, [], 13, 13, True),
        (1, "Aggro", "Balto", 8, [1, 1], 6, 12, True),
        (1, "Arkayn", "Gutboy", 17, [1], 16, 7, False),
    ],
)
def test_the_example_of_melee_has_the_printed_attacks(
    melee, round, who, target, matrix, adjustments, needs, face, hits
):
    (roll,) = melee.rolls("attack", who, round=round)
    assert (roll["target"], roll["base"], roll["need"], roll["face"]) == (target, matrix, needs, face)
    assert [one["value"] for one in roll["modifiers"] if "repeated" not in one["name"]] == adjustments
    assert roll["success"] == hits


def test_the_example_of_melee_has_the_printed_wounds_and_saves(melee):
    wounds = [(wound["who"], wound["real"]) for wound in melee.of("wound")]
    assert wounds == [("Balto", 2), ("Gutboy", 6), ("Arkayn", 5), ("Arkayn", 6), ("Arlanni", 10), ("Balto", 5)]
    assert melee["Arlanni"]["conditions"] == melee["Balto"]["conditions"] == ["dead"]
    command = melee.roll("save", "Gutboy", round=0)
    assert (command["base"], command["need"], command["face"], command["success"]) == (14, 10, 17, True)
    web = {roll["who"]: roll["success"] for roll in melee.rolls("save", round=1)}
    assert web == {"Gutboy": True, "Barjin": False, "Blastum": False, "Arkayn": False}


@pytest.mark.parametrize("seed", range(5))
def test_the_example_of_melee_is_fought_to_an_end(seed):
    assert resolve.run(load("dmg-melee"), seed).fight.over


@pytest.mark.parametrize(
    ("al", "bo", "dice", "segments"),
    [
        ([], ["surprised_on(1)"], (2, 1), 1),
        ([], ["surprised_on(1)"], (2, 2), 2),
        (["surprised_on(1)"], ["surprises(1-5)"], (4, 6), 4),
        (["surprised_on(1)"], ["surprises(1-5)"], (4, 1), 3),
        (["surprised_on(1)"], ["surprises(1-5)"], (4, 2), 2),
    ],
)
def test_surprise_with_unequal_chances(al, bo, dice, segments):
    fought = clash(beast("Al", powers=al), beast("Bo", powers=bo), turn({}, *dice), surprise="roll", rounds=0)
    assert [(event["who"], event["segments"]) for event in fought.of("surprised")] == [("Al", segments)]


@pytest.mark.parametrize(
    ("factor", "dice", "expected"),
    [
        (5, [1], "spell first"),
        (5, [2], "together"),
        (5, [3, 4, 5], "blow first"),
        (2, [1, 2, 3, 4], "blow first"),
        (2, [5], "together"),
        (9, [1, 2, 3, 4, 5], "spell first"),
        (10, [1, 2, 3, 4, 5], "spell first"),
    ],
)
def test_a_blow_against_a_fireball_whose_caster_won(factor, dice, expected):
    for die in dice:
        script = turn({"Al": "cast fireball at Bo only", "Bo": "strike Al"}, 6, die, Bo=20)
        bo = man("Bo", weapon={"name": "long sword", "speed": factor})
        fought = clash(mage("Al", "fireball", level=5), bo, script)
        found = "spell first" if fought.order()[0] == "Al" else "together"
        assert ("blow first" if fought.of("spell")[0]["spoiled"] else found) == expected
        assert lost(fought, "Al") or expected == "spell first"


def test_on_a_tie_weapons_land_by_speed_factor():
    red = [man("Four", weapon="club"), man("Two", weapon="dagger")]
    blue = [man("Three", weapon="short sword"), man("One", "monk", weapon="none")]
    script = turn({"One": "strike Two", "Two": "strike One", "Three": "strike Four"}, 3, 3, One=1)
    assert groups(clash(red, blue, script)) == "One Two Three Four"


@pytest.mark.parametrize(("conditions", "expected"), [([], [2, 1, 2, 1]), (["hasted"], [3, 3, 3, 3])])
def test_a_twelfth_level_fighter_and_the_same_hasted(conditions, expected):
    fought = clash(man("Al", level=12, conditions=conditions), beast("Bo", hp=900), rounds=4)
    assert [fought.order(number).count("Al") for number in (1, 2, 3, 4)] == expected


def test_a_set_spear_meets_a_leaping_giant_toad():
    toad = {"name": "Toad", "monster": "giant toad", "size": "L", "hp": 20}
    script = turn({"Al": "set spear", "Toad": "charge Al"}, 1, 6, Al="20 7")
    fought = clash(man("Al", weapon="spear"), toad, script, distance=60)
    assert fought.order() == ["Al", "Toad"]
    assert ([roll["die"] for roll in fought.rolls("damage", "Al")], lost(fought, "Toad")) == ([8], 14)


@pytest.mark.parametrize(("armour", "ac"), [("plate mail", 4), ("none", 10)])
def test_a_charger_with_no_dexterity_bonus(armour, ac):
    script = turn({"Al": "charge Bo", "Bo": "strike Al"})
    assert need(clash(man("Al", armour=armour), beast("Bo"), script, distance=40), "Bo") == 16 - ac


def test_a_missile_into_a_melee_finds_a_man_four_times_in_seven(monkeypatch):
    sides = {"Red": [man("Man", count=4)], "Blue": ["a bugbear", "3 goblins"]}
    fight = resolve.begin(encounter(sides), 1)
    men, bugbear, goblins = fight.figures[:4], fight.figures[4], fight.figures[5:]
    for one, foe in [*zip(men, [bugbear] * 4, strict=True), *zip(men, goblins, strict=False)]:
        position.engage(fight, one, foe)
    lots = []
    monkeypatch.setattr(fight.dice, "pick", lambda options: lots.extend(options) or options[0])
    missiles.struck_by(fight, bugbear)
    assert Fraction(sum(figure in men for figure in lots), len(lots)) == Fraction(4, 7)


@pytest.mark.parametrize(("face", "conditions"), [(19, []), (20, ["stunned"])])
def test_a_monk_who_needs_fifteen_stuns_on_twenty(face, conditions):
    script = turn({"Bo": "wait"}, Al=f"{face} 1 3 100" if conditions else face)
    fought = clash(man("Al", "monk", weapon="none"), beast("Bo", ac=5), script)
    assert (need(fought, "Al"), fought["Bo"]["conditions"]) == (15, conditions)


def test_a_ninth_level_monk_has_one_chance_in_a_hundred_to_kill_at_minus_one():
    fought = clash(man("Al", "monk", 9, weapon="none"), man("Bo", ac=-1, armour="none"), turn(Al=20))
    assert fought.roll("kill")["need"] == 1


def test_an_owlbear_of_thirty_hit_points_is_worth_405():
    fought = clash(man("Al"), {"monster": "owlbear", "hp": 30, "conditions": ["asleep"]})
    assert fought.of("experience")[0]["total"] == 405
