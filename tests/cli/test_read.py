import json
import textwrap

import pytest
import yaml
from click.testing import CliRunner

from fracas.cli.read import read
from fracas.model.errors import BadInput
from fracas.reading.combatants import from_text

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
