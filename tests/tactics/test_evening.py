"""Tactics that would look silly at the table."""

from support import encounter, fight

import fracas

HILD = {"name": "Hild", "class": "fighter", "level": 5, "hp": 38, "weapon": "long sword", "armour": "plate mail"}
WREN = {"name": "Wren", "class": "magic-user", "hp": 400, "spells": ["jump"], "tactics": "wait"}


def actions(fought, who, round=1):
    return {act["action"] for act in fought.of("act", round=round) if act["who"].startswith(who)}


def test_nobody_goes_on_trying_an_overbear_that_cannot_succeed():
    fought = fight({"Party": [HILD | {"tactics": "overbear"}], "Foes": [{"monster": "ogre", "tactics": "wait"}]}, {})
    assert actions(fought, "Hild") in ({"pummel"}, {"grapple"})


def test_bowmen_do_not_all_shoot_at_the_one_caster():
    party = [WREN, HILD | {"count": 3, "tactics": "wait"}]
    fought = fight({"Party": party, "Foes": ["4 goblins with short bows"]}, {}, distance=90)
    assert len({act["target"] for act in fought.of("act", action="shoot")}) == 4


def test_a_thief_gets_out_his_sling_rather_than_charge_a_host_alone():
    thief = {"name": "Pike", "class": "thief", "weapon": "short sword", "weapons": ["sling"], "armour": "leather"}
    sides = {"Party": [thief, HILD | {"count": 3}], "Foes": [{"monster": "goblin", "count": 20, "tactics": "wait"}]}
    assert actions(fight(sides, {}, distance=180), "Pike") == {"draw"}


def test_bowmen_keep_shooting_while_the_foe_among_them_is_busy():
    party = [HILD | {"level": 1, "hp": 400}, WREN]
    sides = {"Party": party, "Foes": [{"monster": "ogre", "hp": 400, "tactics": "wait"}, "2 goblins with short bows"]}
    fought = fight(sides, {"declare": {"Hild": "close Ogre"}}, {}, distance=40)
    assert actions(fought, "Goblin", round=2) == {"shoot"}


def test_being_paralysed_counts_as_dropping():
    sides = {
        "Party": [{"name": "Pip", "class": "fighter", "hp": 900, "tactics": "wait"}],
        "Foes": [{"monster": "ghoul", "tactics": "take prisoners"}],
    }
    (pip, _) = fracas.simulate(encounter(sides), 20, seed=1).risks
    assert (pip.drops.value, pip.dies.value) == (1, 0)
