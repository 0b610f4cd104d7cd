import json

import pytest

from fracas.model.encounter import Faces, Scene
from fracas.model.errors import BadInput
from fracas.reading.encounters.loading import examples, load, loads

SIDES = "sides:\n  Party:\n    - {name: Ann, class: fighter, weapon: spear}\n  Foes:\n    - 2 orcs\n"


def sheets(encounter, side):
    return [sheet for entry in encounter.sides[side].entries for sheet in entry.sheets]


def problems(text):
    with pytest.raises(BadInput) as bad:
        loads(text)
    return bad.value.problems


def foes(lines):
    return sheets(loads(f"sides:\n  Party: an ogre\n  Foes:\n{lines}\n"), 1)


@pytest.mark.parametrize("name", examples())
def test_every_bundled_example_loads(name):
    assert len(load(name).sides) >= 2


def test_the_walkthrough_is_read_as_written():
    encounter = load("walkthrough")
    assert [(sheet.name, sheet.ac, sheet.player) for sheet in sheets(encounter, 0)] == [
        ("Ambrose", 4, True),
        ("Alice", 8, True),
        ("Alex", 6, True),
        ("Amber", 8, True),
    ]
    assert [sheet.name for sheet in sheets(encounter, 1)] == ["Bandit 1", "Bandit 2", "Bandit 3"]
    assert encounter.scene == Scene(surprise="none", distance=0)
    assert encounter.script[0].declare["Ambrose"].text == "overbear Bandit 1"
    assert encounter.script[0].dice["Ambrose"].faces == (3, 57, 86)


def test_all_problems_come_at_once_with_line_and_nearest_word():
    found = problems(
        "suprise: none\n"
        "sides:\n"
        "  Party:\n"
        "    - name: Ann\n"
        "      class: figter\n"
        "      wepon: spear\n"
        "      armour: chian mail\n"
        "  Foes:\n"
        "    - 3 bandts\n"
        "rulings: {sweap: off}\n"
    )
    expected = [(1, "surprise"), (5, "fighter"), (6, "weapon"), (7, "chain"), (9, "bandit"), (10, "sweep")]
    assert [problem.line for problem in found] == [line for line, _ in expected]
    assert all(f"Did you mean '{word}" in problem.cause for problem, (_, word) in zip(found, expected, strict=True))


def test_keys_ignore_case_and_spelling():
    (sheet,) = foes("    - {NAME: Bo, Class: Fighter, Armor: Chain Mail, Hit Points: 08, Shield: No}")
    assert (sheet.armour.name, sheet.hp.bonus, sheet.shield) == ("chain mail", 8, False)


@pytest.mark.parametrize("entry", ["{name: Bo, hp: 1, hp: 2}", "{name: Bo, armour: none, Armor: leather}"])
def test_a_key_given_twice_is_refused(entry):
    (problem,) = problems(SIDES + f"    - {entry}\n")
    assert "twice" in problem.cause


def test_json_is_an_encounter_too():
    text = json.dumps({"sides": {"A": [{"name": "Bo", "class": "thief", "shield": False, "hp": None}], "B": "wolf"}})
    assert [side.entries[0].sheets[0].name for side in loads(text).sides] == ["Bo", "Wolf"]


def test_an_encounter_copied_from_a_forum_is_read():
    encounter = loads("```yaml\nname:\u00a0Mages \U0001f9d9\u200d\u2642\n" + SIDES + "```\n")
    assert encounter.name == "Mages \U0001f9d9\u200d\u2642"


def test_options_override_the_file():
    text = "rules: dmg\nrulings: {morale: off, sweep: off}\n" + SIDES
    assert loads(text).rulings.overbear_modifiers == "book"
    rulings = loads(text, "walkthrough", {"morale": "on"}).rulings
    assert (rulings.overbear_modifiers, rulings.morale, rulings.sweep) == ("walkthrough", True, False)


def test_the_scene():
    encounter = loads(
        "surprise: {foes: 2}\ndistance: 20 yards\nplace: Outdoors\nwidth: 10 ft\nsight: 60\nlight: sunlight\n"
        "aware: party\n" + SIDES
    )
    assert encounter.scene == Scene((0, 2), 60, True, 10, 60, "sunlight")
    assert [side.aware for side in encounter.sides] == [True, False]


def test_scripted_dice_and_declarations_go_under_proper_names():
    (first, second) = loads(
        SIDES + "rounds:\n"
        "  - declare: {orcs: parry, orc 2: strike ann}\n"
        "    segments: [{declare: {ann: wait}}]\n"
        "    dice: {party: 4, ORC 1: [00, 08]}\n"
        "  - dice: 1 2 3\n"
    ).script
    assert {name: line.text for name, line in first.declare.items()} == {"Orc 1": "parry", "Orc 2": "strike ann"}
    assert first.segments[0]["Ann"].text == "wait"
    assert first.dice == {"Party": Faces((4,), 9), "Orc 1": Faces((100, 8), 9)}
    assert second.dice[""].faces == (1, 2, 3)


def test_a_bad_script_is_reported_line_by_line():
    found = problems(
        SIDES + "rounds:\n  - declare:\n      Ann: strik Orc 1\n      Anne: wait\n"
        "    dice:\n      Foe: 3\n      Ann: 0\n  - segments: [{}]\n"
    )
    assert [problem.line for problem in found] == [8, 9, 11, 12, 13]
    assert "'strike'" in found[0].cause


@pytest.mark.parametrize(
    "lines",
    [
        "    - Beast (AC 6; HD 2; #AT 3; D 1-3/1-3/1-6)",
        "    - Beast: AC 6; HD 2; #AT 3; D 1-3/1-3/1-6",
        "    - Beasts (1): AC 6; HD 2; # AT 3; D 1-3/1-3/1-6",
        "    - Beast: AC 6; HD 2;\n      #AT 3; D 1-3/1-3/1-6",
        "    - |\n      Beast: AC 6; HD 2;\n      #AT 3; D 1-3/1-3/1-6",
    ],
)
def test_an_unquoted_stat_block_keeps_its_attacks(lines):
    (sheet,) = foes(lines)
    assert [attack.damage.most for attack in sheet.natural] == [3, 3, 6]


@pytest.mark.parametrize("entry", ["Beast: AC: 6; HD: 2", "Beast: AC 6; #AT 3;\n      D 1-3/1-3/1-6"])
def test_a_stat_block_that_breaks_the_yaml_gets_advice(entry):
    assert "quotes" in problems(SIDES + f"    - {entry}\n")[0].cause


def test_an_ordinary_comment_is_only_a_comment():
    assert [sheet.name for sheet in foes("    - an orc # at 10 feet, asleep\n    - name: Guard #2\n      hd: 1")] == [
        "Orc",
        "Guard #2",
    ]


def test_duplicate_names_are_numbered_across_sides():
    encounter = loads("sides:\n  A: [2 orcs, ogre]\n  B: [an orc, {name: orc 1, hd: 1, attacks: 1d4}, troll]")
    names = [sheet.name.lower() for side in (0, 1) for sheet in sheets(encounter, side)]
    assert names == ["orc 1", "orc 2", "ogre", "orc 3", "orc 4", "troll"]


def test_classed_figures_of_the_first_side_are_the_players():
    encounter = loads(
        "sides:\n  A: [{name: PC, class: thief}, {name: Henchman, class: thief, player: no}, {name: Porter}]\n"
        "  B: [{name: Rival, class: thief}, {name: Turncoat, class: thief, player: yes}]"
    )
    assert [(sheet.player, sheet.evil) for sheet in sheets(encounter, 0)] == [(True, False), *[(False, False)] * 2]
    assert [(sheet.player, sheet.evil) for sheet in sheets(encounter, 1)] == [(False, True), (True, False)]


def test_anchors_share_figures():
    first, second = foes("    - &guard {name: Bo, class: fighter, hp: 9}\n    - {<<: *guard, name: Jo}")
    assert (first.name, second.name, second.hp.bonus) == ("Bo", "Jo", 9)


LAUGHS = "a0: &a0 [x, x, x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("#" * 1_000_001, "1 MB", id="size"),
        pytest.param("[" * 100_000, "nested", id="depth"),
        pytest.param(LAUGHS, "aliases", id="aliases"),
        pytest.param("sides: &loop {A: *loop}", "repeats nothing", id="loop"),
        pytest.param(SIDES + "    - 1998 kobolds\n", "2,000 combatants", id="figures"),
        pytest.param("sides:\n" + "".join(f"  S{n}: orc\n" for n in range(21)), "20 sides", id="sides"),
        pytest.param("sides: {A: orc}", "2 to 20 sides", id="one side"),
        pytest.param("sides: {A: orc, B: []}", "nobody", id="empty side"),
        pytest.param("", "not an encounter", id="empty"),
        pytest.param("sides:\n\tA: orc", "tab", id="tab"),
        pytest.param(SIDES + '    - {name: "a\\eb"}', "printable", id="escape"),
        pytest.param(SIDES + "    - {name: " + "x" * 61 + "}", "too long", id="long name"),
        pytest.param(SIDES + "---\n" + SIDES, "second document", id="two documents"),
        pytest.param(SIDES + "    - {name: X, hd: 1, attacks: 1001d2}", "1,000 dice", id="dice"),
    ],
)
def test_limits(text, cause):
    assert cause in problems(text)[-1].cause


def test_a_missing_file_suggests_an_example():
    with pytest.raises(BadInput, match="Did you mean 'walkthrough'"):
        load("walkthru")


@pytest.mark.parametrize("side", ["[Beast AC 6, HD 2, hp 9]", "[an ogre, 4 orcs (AC 6, hp 5, D 1-8)]"])
def test_a_stat_block_that_square_brackets_would_split_is_refused(side):
    (problem,) = problems(f"sides:\n  Party: an ogre\n  Foes: {side}\n")
    assert problem.line == 3
    assert "single quotes" in str(problem)
