import json
import os
import subprocess
import sys

import pytest
from commands import fracas

HOSTILE = "<b>*x*</b> [url=y]_z_ | =1"


@pytest.fixture
def hostile(tmp_path):
    sides = {HOSTILE: [{"name": HOSTILE, "level": 0, "hp": 3, "weapon": "club"}], "Foes": ["orc"]}
    path = tmp_path / "fight.json"
    path.write_text(json.dumps({"name": HOSTILE, "sides": sides}))
    return path


def test_without_a_seed_one_is_drawn_and_printed():
    text = fracas("run", "walkthrough").out
    seed = text.split("Seed: ")[1].split(".")[0]
    assert fracas("run", "walkthrough", "--seed", seed).out == text


def test_it_stops_after_so_many_rounds():
    outcome = fracas("run", "duel", "--rounds", 2, "--seed", 1, "--format", "json").json["outcome"]
    assert (outcome["winner"], outcome["rounds"]) == (None, 2)


def test_brief_gives_one_line_an_act():
    acts = [e for e in fracas("run", "duel", "--seed", 1, "--format", "json").json["events"] if e["type"] == "act"]
    lines = fracas("run", "duel", "--seed", 1, "--brief").out.splitlines()
    assert [line.split(" strikes")[0] for line in lines if " strikes" in line] == [act["who"] for act in acts]


def test_names_stay_text_in_markdown(hostile):
    text = fracas("run", hostile, "--seed", 1, "--format", "markdown").out
    assert r"&lt;b&gt;\*x\*&lt;/b&gt; \[url=y\]\_z\_ \| =1" in text
    assert "<b>" not in text and "*x*" not in text


def test_names_stay_text_in_bbcode(hostile):
    text = fracas("run", hostile, "--seed", 1, "--format", "bbcode").out
    assert "url=y" in text and "[url" not in text


def test_a_die_that_cannot_be_is_an_error_that_names_the_roll(tmp_path):
    (tmp_path / "f.yaml").write_text(
        "surprise: none\ndistance: melee\nsides: {A: [orc], B: [ogre]}\nrounds:\n- dice: 7\n"
    )
    done = fracas("run", tmp_path / "f.yaml")
    assert (done.code, done.out) == (2, "")
    assert "f.yaml:5: 7 cannot come up on the d6 of A's initiative roll" in done.err


def test_unused_dice_and_refused_declarations_get_warnings(tmp_path):
    script = "rounds:\n- declare: {Orc: stand}\n  dice: {A: 1 2 3}\n"
    (tmp_path / "f.yaml").write_text(f"surprise: none\ndistance: melee\nsides: {{A: [orc], B: [ogre]}}\n{script}")
    done = fracas("run", tmp_path / "f.yaml", "--seed", 1)
    assert done.code == 0
    assert "f.yaml:5: 'stand' was refused: Orc is already standing" in done.err
    assert "f.yaml:6: Round 1 did not use these dice of A: 2 3" in done.err


def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "fracas", "run", "duel"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
