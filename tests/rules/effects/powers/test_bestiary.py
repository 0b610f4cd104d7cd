import pytest
from invariants import check_actors, check_hit_points, check_rolls, fight_out
from support import encounter

from fracas.books.monsters import monsters
from fracas.tactics.default import DefaultTactics

PARTY = [
    {"name": "Hild", "class": "fighter", "level": 9, "weapons": ["long sword +1", "dagger"], "armour": "plate mail"},
    {"name": "Ash", "class": "magic-user", "level": 9, "spells": ["lightning bolt", "magic missile", "ice storm"]},
]


@pytest.mark.parametrize("row", monsters().entries, ids=lambda row: row["name"])
def test_every_creature_fights_under_the_invariants(row):
    sides = {"Party": PARTY, "Foes": [{"monster": row["name"]}]}
    result = fight_out(encounter(sides, distance=30), len(row["tags"]), rounds=4, tactics=DefaultTactics())
    events = result.data()["events"]
    for check in (check_rolls, check_actors, check_hit_points):
        check(events)
    assert not row["notes"] or all(row["notes"] not in event.get("detail", "") for event in events)
