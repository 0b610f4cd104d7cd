from collections import Counter

import pytest
from support import encounter, fight

from fracas.books.spells import version
from fracas.odds.assumptions import tactics
from fracas.rules.effects.survey import left_to_referee
from fracas.rules.sequence.experience import value

HERO = {"name": "Hero", "class": "fighter", "level": 5, "hp": 60, "ac": 5}


def foe(entry):
    return encounter({"Party": [HERO], "Foes": [entry]}).sides[1].entries[0]


def test_a_cleric_among_the_foes_fills_its_slots_and_is_said_to():
    entry = foe({"class": "cleric", "level": 7})
    sheet = entry.sheets[0]
    assert Counter(version(name, ["cleric"]).level for name in sheet.spells) == {1: 3, 2: 3, 3: 2, 4: 1}
    assert any("usual list" in note for note in entry.assumed)
    assert "these are assumed" in " ".join(tactics([sheet]))


def test_a_player_character_and_one_said_to_have_none_get_no_spells():
    met = encounter({"Party": [{"class": "cleric", "level": 7}], "Foes": [{"monster": "lich", "spells": "none"}]})
    assert [entry.sheets[0].spells for entry in met.entries] == [(), ()]
    assert "power word, kill" in foe("lich").sheets[0].spells


@pytest.mark.parametrize(
    ("more", "ac", "resistance", "move"),
    [
        ({}, 4, 54, 12),
        ({"class": "fighter", "level": 5}, -1, 60, 12),
        ({"class": "cleric", "level": 7}, -4, 64, 15),
        ({"class": "magic-user", "level": 5}, 8, 60, 12),
        ({"class": "fighter", "level": 5, "ac": 2, "magic_resistance": 10}, 2, 10, 12),
    ],
)
def test_a_drow_has_the_kit_and_resistance_of_its_level(more, ac, resistance, move):
    sheet = foe({"monster": "drow"} | more).sheets[0]
    assert (sheet.ac, sheet.magic_resistance, sheet.move) == (ac, resistance, move)


@pytest.mark.parametrize(("face", "conditions"), [(14, ["unconscious"]), (15, [])])
def test_a_drows_bolt_is_saved_against_at_minus_four(face, conditions):
    script = {"declare": {"Hero": "wait", "Drow": "shoot Hero"}, "dice": {"Drow": "19 1", "Hero": str(face)}}
    party = [HERO, HERO | {"name": "Friend", "tactics": "wait"}]
    assert fight({"Party": party, "Foes": ["drow"]}, script, distance=20)["Hero"]["conditions"] == conditions


def test_the_great_set_pieces_leave_nothing_to_the_referee():
    dragon = {"monster": "red dragon", "spells": ["magic missile", "haste"]}
    entries = ["hill giant", "frost giant", "fire giant", "beholder", dragon, "drow"]
    entries += [{"monster": "drow", "class": name, "level": 9} for name in ("fighter", "cleric", "magic-user")]
    assert [topic for entry in entries for topic in left_to_referee(foe(entry).sheets[0])] == []


@pytest.mark.parametrize(
    ("entry", "worth"),
    [
        ({"monster": "bugbear"}, 135 + 4 * 10),
        ({"monster": "wraith"}, 575 + 6 * 10),
        ({"monster": "troll"}, 525 + 8 * 10),
        ({"monster": "bugbear", "hd": 5}, 90 + 5 * 10),
        ({"monster": "hydra", "heads": 10, "hp": 80}, 2470),
    ],
)
def test_experience_is_as_listed_or_else_by_the_table(entry, worth):
    fought = fight({"Party": [HERO], "Foes": [{"hp": 10} | entry]}, rounds=1).result.fight
    assert value(fought, fought.figures[1]) == worth


def test_drow_with_crossbows_do_not_hide_their_marks_in_darkness():
    party = [HERO | {"weapon": "long bow", "tactics": "wait"}]
    assert "darkness" not in fight({"Party": party, "Foes": ["4 drow"]}, rounds=1, distance=20).text


def test_sunlight_costs_a_drow_two_to_hit():
    def need(light):
        script = {"declare": {"Hero": "wait", "Drow": "shoot Hero"}}
        return fight({"Party": [HERO], "Foes": ["drow"]}, script, distance=20, light=light).roll("attack")["need"]

    assert need("sunlight") - need("normal") == 2
