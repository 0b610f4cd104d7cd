import pytest
from brawling import attack, brawl, man, turn
from support import modifiers

LEATHER = {"armour": "leather"}  # It keeps the chance under 100.


def spent(fought, roll):
    return {name: value for name, value in modifiers(fought.roll(roll, "Al")).items() if "variable" in name}


@pytest.mark.parametrize(
    ("who", "column"),
    [
        ({}, 1),
        *(({"class": "fighter", "level": level}, n) for level, n in ((1, 2), (2, 2), (3, 3), (16, 9), (17, 10))),
        *(({"class": "cleric", "level": level}, n) for level, n in ((3, 1), (4, 2), (19, 7))),
        *(({"class": "magic-user", "level": level}, n) for level, n in ((5, 1), (6, 2), (21, 5))),
        *(({"class": "thief", "level": level}, n) for level, n in ((4, 1), (5, 2), (21, 6))),
        ({"class": "monk", "level": 7}, 3),
        ({"class": "fighter/thief", "level": "3/5"}, 3),
        *(
            ({"hd": dice, "level": None}, n)
            for dice, n in (
                ("1/2", 1),
                ("1-1", 2),
                ("1", 3),
                ("1+1", 4),
                ("3+3", 5),
                ("3+4", 6),
                ("6+6", 7),
                ("16", 12),
            )
        ),
    ],
)
def test_the_variable_is_the_matrix_column_plus_a_d6_attacking_or_a_d4_defending(who, column):
    fought = attack("overbear Zed", "5 1 70", "3", al=who, zed=who)
    rolled = [(roll["who"], roll["die"], roll["total"]) for roll in fought.rolls("variable")[:2]]
    assert rolled == [("Al", 6, column + 5), ("Zed", 4, column + 3)]


def test_the_dice_come_in_the_order_of_fend_variables_chance_result_and_drop():
    fought = attack("overbear Zed", "1 1 90", "1 1 1", zed={"weapon": "dagger"})
    names = [roll["roll"] for roll in fought.of("roll") if roll["roll"] != "initiative"]
    assert names == ["fend-off", "variable", "variable", "chance", "result", "drop"]


def test_undeclared_both_spend_it_on_the_chance():
    fought = attack("overbear Zed", "5 1 70", "3", al=LEATHER)
    assert (spent(fought, "chance"), spent(fought, "result")) == ({"variable": 6, "defender's variable": -4}, {})


@pytest.mark.parametrize(("strength", "roll"), [(9, "chance"), (10, "result")])
def test_undeclared_both_spend_it_on_the_result_once_the_chance_is_100(strength, roll):
    fought = attack("overbear Zed", "5 1 70", "3", al={"shield": "yes", "str": strength})
    assert spent(fought, roll) == {"variable": 6, "defender's variable": -4}


def test_undeclared_both_spend_it_on_the_result_of_an_automatic_hit():
    fought = attack("pummel Zed", "5 30", "3", zed={"conditions": ["prone"]})
    assert fought.roll("result")["total"] == 32


def test_the_two_may_choose_differently():
    fought = attack("overbear Zed, variable on result", "5 1 70", "3", al=LEATHER)
    assert (spent(fought, "chance"), spent(fought, "result")) == ({"defender's variable": -4}, {"variable": 6})


def test_a_standing_choice_holds_until_a_declaration_overrides_it():
    keys = {"al": LEATHER, "zed": {"variable": "result"}}
    standing = brawl(turn("overbear Zed", "5 1 70", "wait", "3"), **keys)
    overridden = brawl(turn("overbear Zed", "5 1 70", "wait, variable on chance", "3"), **keys)
    assert (standing.roll("result")["total"], overridden.roll("result")["total"]) == (66, 70)


@pytest.mark.parametrize(("condition", "rolls"), [("unconscious", False), ("stunned", True)])
def test_only_the_unconscious_have_no_variable(condition, rolls):
    fought = attack("pummel Zed", "1", zed={"conditions": [condition]}, foes=[man("Yan", tactics="wait")])
    assert fought.rolls("result", "Al")
    assert bool(fought.rolls("variable", "Zed")) == rolls


def test_the_variable_dice_are_secret():
    events = attack("overbear Zed", "1 1 70").result.events
    assert [event.request.roll.name for event in events if event.secret] == ["variable", "variable"]


@pytest.mark.parametrize(("face", "success"), [(90, True), (91, False)])
def test_an_attack_succeeds_on_its_chance_or_less(face, success):
    fought = attack("overbear Zed", f"1 {face} 70", al=LEATHER)
    assert (fought.roll("chance")["need"], fought.roll("chance")["success"]) == (90, success)
    assert bool(fought.rolls("result")) == success


def test_no_roll_is_a_sure_hit_or_a_sure_miss():
    hopeless = attack("pummel Zed", "1 1", zed={"armour": "plate mail +5", "shield": "yes"}).roll("chance")
    certain = attack("overbear Zed", "1 100 70").roll("chance")
    assert (hopeless["need"], hopeless["success"]) == (-10, False)
    assert (certain["need"], certain["success"]) == (110, True)
