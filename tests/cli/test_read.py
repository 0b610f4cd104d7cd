import json
import textwrap

import pytest
import yaml
from click.testing import CliRunner

from fracas.cli.read import read
from fracas.model.errors import BadInput
from fracas.reading.combatants import from_text
from fracas.reading.encounters.loading import load
from fracas.reading.entries.writing import differences

GHOULS = 'Ghouls (2): AC 6; MV 9"; HD 2; hp 9, 7; #AT 3; D 1-3/1-3/1-6; they smell of earth'


def invoke(*arguments, text=None):
    return CliRunner().invoke(read, arguments, input=text, catch_exceptions=False)


def test_json_has_only_what_the_text_states():
    ghouls = {"name": "Ghoul", "count": 2, "ac": 6, "move": 9, "hd": "2", "hp": [9, 7], "attacks": 3}
    document = json.loads(invoke("--format", "json", text=GHOULS + "\n3 bandits").stdout)
    printed = yaml.load(invoke(text=GHOULS + "\n3 bandits").stdout, yaml.BaseLoader)
    assert [entry.pop("entry") for entry in document["entries"]] == printed
    assert document == {
        "format": 1,
        "entries": [
            {**ghouls, "damage": [[1, 3], [1, 3], [1, 6]], "unread": ["smell of earth"]},
            {"name": "Bandit", "count": 3, "unread": []},
        ],
    }


def test_yaml_can_be_pasted_as_entries():
    result = invoke(text=GHOULS + "\nGuard #1, F2, with a spear (length 9'), AC -1, shield +1")
    sheets = [sheet for entry in from_text(textwrap.indent(result.stdout, "    ")) for sheet in entry.sheets]
    assert [(sheet.name, sheet.ac) for sheet in sheets] == [("Ghoul 1", 6), ("Ghoul 2", 6), ("Guard #1", -1)]
    assert len(sheets[0].natural) == 3
    assert (sheets[2].weapons[0].length, sheets[2].shield_plus) == (9, 1)


def test_unread_text_is_both_a_comment_and_a_warning():
    result = invoke(text=GHOULS)
    assert "# unread: smell of earth" in result.stdout
    assert "line 1: Ghoul: unread: smell of earth" in result.stderr


def test_a_file_saved_on_windows_is_read(tmp_path):
    path = tmp_path / "cave.txt"
    path.write_bytes("\ufeffOgre:\r\nAC 5; MV 9\u201d\r\n".encode())
    assert invoke(str(path)).stdout == "- name: Ogre\n  monster: ogre\n  ac: 5\n  move: 9\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"It is raining.", "No stat block"), (b"Orc: MV 9\x94", "not UTF-8"), (b"x" * 1_000_001, "1 MB")],
    ids=["prose", "encoding", "size"],
)
def test_bad_input_names_the_file_and_the_cause(tmp_path, data, cause):
    path = tmp_path / "cave.txt"
    path.write_bytes(data)
    with pytest.raises(BadInput, match=rf"cave\.txt: .*{cause}"):
        invoke(str(path))


def test_a_doubt_is_a_warning_that_names_both_readings_and_the_one_taken():
    result = invoke("--format", "json", text="Yarl: F4, AC 2, chain mail, shield")
    assert "line 1: Yarl: Stated AC 2, but its armour gives 4. Taken: AC 2, as stated.\n" in result.stderr
    assert result.stderr.count("warning") == 1
    assert json.loads(result.stdout)["entries"][0]["doubts"][0]["readings"] == [
        "AC 2, as stated",
        "AC 4, by its armour",
    ]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Orc", "ac": 6, "hd": 1, "hp": 5}',
        '[\n {"name": "Orc",\n  "AC": 6,\n  "HD": 1}\n]',
        '  "name": "Orc",\n  "AC": 6,\n  "HD": 1,\n',
        "def orc():\n    ac = 6\n    hp = 5\n\ndef ogre():\n    ac = 5\n    hd = 4",
    ],
)
def test_json_and_programs_are_refused(text):
    with pytest.raises(BadInput, match="not stat blocks"):
        invoke(text=text)


@pytest.mark.parametrize(
    "text",
    [
        GHOULS + "\n20 goblins with short bows\nKnight: F5, hp 40, rope, +1 lance, mounted on a warhorse (hp 15)",
        "Name\tClass\tLvl\tHP\tMax HP\tWeapon\tTactics\nAda\tfighter\t3\t12\t20\tlong "
        "sword\tparry\nBo\tthief\t1\t4\t\t\t",
        "- {name: Ada, class: thief, hp: 4}\n- 2 wolves",
    ],
)
def test_a_roster_and_what_read_prints_for_it_are_the_same_figures(tmp_path, text):
    (tmp_path / "roster.txt").write_text(text)
    (tmp_path / "roster.yaml").write_text(invoke(text=text).stdout)
    sides = []
    for suffix in ("txt", "yaml", *(["tsv"] if "\t" in text else [])):
        (tmp_path / "roster.tsv").write_text(text)
        (tmp_path / "fight.yaml").write_text(f"sides: {{Party: roster.{suffix}, Foes: an ogre}}")
        sides.append(load(tmp_path / "fight.yaml").sides[0].sheets)
    assert len(sides[0]) > 1
    assert not any(differences(one, other) for side in sides[1:] for one, other in zip(sides[0], side, strict=True))
