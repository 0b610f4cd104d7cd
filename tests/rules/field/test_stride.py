"""Nobody outruns its rate (PHB 39; ruling stride), and only the field knows a position."""

import ast
from pathlib import Path

from cast import beast, clash, man, turn

import fracas


def test_one_who_closes_on_a_foe_that_backs_away_goes_only_its_own_rate():
    # Plate mail moves 6", which is 60 ft. The foe backs off half of its 9", which is 45 ft.
    fought = clash(
        man("Borin", armour="plate mail"),
        beast("Orc", move=9),
        turn({"Borin": "close Orc", "Orc": "fall back"}, red=1, blue=6),
        distance=60,
    )
    assert (fought["Borin"]["position"], fought["Orc"]["position"]) == (60, 105)
    assert "Borin is still 45 ft from Orc" in fought.text


def test_the_turned_run_at_their_rate_and_draw_nobody_after_them():
    party = [man("Priest", "cleric", 4), man("Brenna", armour="chain mail")]
    bones = {"monster": "skeleton", "count": 2, "hp": [1, 8], "tactics": "stand ground"}
    first = turn({"Priest": "turn undead", "Brenna": "close Skeleton 1"}, red=6, blue=1, Priest="1 1 1 1")
    idle = turn({"Priest": "wait", "Brenna": "parry"})
    rosters = clash(party, bones, first, idle, idle, idle, distance=40).of("roster")
    places = [{one["name"]: one["position"] for one in roster["combatants"]} for roster in rosters[1:]]
    # Three rounds of flight at 12", which is 120 ft a round.
    assert [place["Skeleton 1"] for place in places] == [160, 280, 400, 400]
    assert places[0]["Brenna"] == 40


def test_the_step_out_of_reach_is_part_of_a_flight():
    fought = clash(man("Ann", tactics="wait"), beast("Wolf", move=18), turn({"Ann": "strike", "Wolf": "flee"}, Ann=1))
    assert 0 < fought["Wolf"]["position"] <= 180


def test_only_the_field_touches_a_position():
    root = Path(fracas.__file__).parent
    for path in root.rglob("*.py"):
        engine = path.relative_to(root).parts[0] in ("rules", "tactics", "odds")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))) if path != root / "model" / "field.py" else ():
            if isinstance(node, ast.Attribute) and node.attr == "position":
                assert not engine and isinstance(node.ctx, ast.Load), f"{path}:{node.lineno}"
