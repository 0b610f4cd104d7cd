"""The log says what happened, and why."""

from cast import beast, clash, mage, man, turn
from support import fight


def prose(fought, brief=False):
    return " ".join(fought.result.text(brief=brief).split())


def test_each_multiple_of_damage_cites_its_own_rule():
    knight = man("Ann", weapon="heavy lance", mounted=True)
    fought = clash(knight, beast("It"), turn({"Ann": "charge It", "It": "wait"}, Ann=20), distance=60)
    assert [one["source"] for one in fought.of("sum")[0]["modifiers"]] == ["PHB 37"]


def test_a_grapple_that_does_not_beat_a_hold_names_no_hold():
    first = turn({"Ann": "grapple Bo", "Bo": "wait"}, Ann="1 1 70", Bo="1")
    second = turn({"Ann": "keep hold", "Bo": "grapple Ann"}, Bo="1 1 15", Ann="1")
    fought = clash(man("Ann", weapon="none"), man("Bo", weapon="none"), first, second)
    assert "Bo grapples Ann: does not break the hold" in prose(fought, brief=True)


def test_a_second_try_at_turning_is_explained():
    undead = [{"monster": "skeleton", "tactics": "wait"}, {"monster": "wight", "tactics": "wait"}]
    fought = clash(man("Ann", "cleric", 4), undead, turn(Ann="1 1 4 4 4"), turn(Ann=1), distance=60)
    assert "may try again against the other kinds" in prose(fought)


def test_a_loser_of_initiative_who_strikes_first_is_explained():
    fought = clash(man("Ann"), {"monster": "zombie"}, turn(red=1, blue=6, Ann=1))
    assert fought.of("act")[0]["why"] == "lost initiative 1 to 6, but what Zombie does takes longer"


def test_a_careful_spell_says_why_it_leaves_out_its_mark():
    orcs = {"monster": "orc", "count": 4}
    script = turn({"Ann": "charge Orc 1", "Blue": "wait"}, 6, 1, Ann=1)
    fought = clash([man("Ann"), mage("Wren", "sleep", level=3)], orcs, script, distance=20)
    assert "That leaves out Orc 1, now face to face with a friend" in prose(fought)


def test_plurals_slings_and_nameless_weapons():
    sides = {"Party": [man("Ann", weapons=["long sword", "sling"])], "Foes": ["ogre mage"]}
    script = {"declare": {"Ann": "draw sling", "Foes": "strike Ann"}, "dice": {"Party": "6 6", "Foes": "6 1"}}
    text = prose(fight(sides, script, surprise="roll"))
    assert all(words in text for words in ("Foes' surprise", "draws a sling (", "Ogre mage strikes at Ann ("))
