import csv
import io
import json

import pytest
from commands import fracas


@pytest.fixture
def hostile(tmp_path):
    sides = {"=side": [{"name": "=1+1<script>", "level": 0, "hp": 3, "weapon": "club"}], "Foes": ["orc"]}
    path = tmp_path / "fight.json"
    path.write_text(json.dumps({"name": "<script>", "sides": sides}))
    return path


def test_odds_gives_the_chance_of_being_fended_off():
    actions = fracas("odds", "walkthrough", "Ambrose", "Bandit 1", "--format", "json").json["actions"]
    # The bandit needs 18, or 16 once Ambrose has dropped his shield to grapple.
    expected = {"strike": 0, "pummel": 0.15, "grapple": 0.25, "overbear": 0.15}
    assert {name: odds["fended"] for name, odds in actions.items()} == pytest.approx(expected)


def test_duel_points_to_simulate_when_the_fight_is_too_big():
    done = fracas("duel", "walkthrough", "--seconds", 0)
    assert (done.code, done.out) == (2, "")
    assert "fracas simulate" in done.err


def test_every_figure_of_a_simulation_has_an_interval():
    data = fracas("simulate", "walkthrough", "-n", 200, "--seed", 1, "--format", "json").json

    def check(value, interval):
        if isinstance(value, dict):
            for key in value:
                check(value[key], interval[key])
        else:
            assert interval[0] <= value <= interval[1]

    for key in ("wins", "draws", "mean_rounds", "someone_drops", "combatants"):
        check(data[key], data["intervals"][key])


@pytest.mark.parametrize(
    "words",
    [
        ("odds", "walkthrough", "Ambrose", "Bandit 1"),
        ("duel", "duel", "--seconds", 60),
        ("simulate", "walkthrough", "-n", 50),
        ("simulate", "walkthrough", "-n", 50, "--vary", "overbear-modifiers"),
    ],
)
def test_reports_fit_eighty_columns(words):
    lines = fracas(*words).out.splitlines()
    assert len(lines) > 5 and max(map(len, lines)) <= 80


def test_a_name_is_never_a_formula(hostile):
    rows = list(csv.DictReader(io.StringIO(fracas("simulate", hostile, "-n", 5, "--format", "csv").out)))
    assert (rows[0]["side"], rows[0]["combatant"]) == ("'=side", "'=1+1<script>")


def test_the_page_is_self_contained_and_names_stay_text(hostile):
    page = fracas("simulate", hostile, "-n", 5, "--format", "html").out
    assert "<svg" in page and "&lt;script&gt;" in page
    assert not any(word in page for word in ("<script", "http", "src=", "href="))


def test_a_fight_is_replayed_by_kind_or_by_number():
    common = ("simulate", "walkthrough", "-n", 300, "--seed", 1)
    number = fracas(*common, "--format", "json").json["first"]["Party"]["drop"]
    text = fracas(*common, "--replay", "drop").out
    assert text == fracas(*common, "--replay", number).out
    assert "is dying" in text or "is dead" in text
