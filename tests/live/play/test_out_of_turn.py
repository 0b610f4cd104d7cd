"""What is said, rolled or struck before a figure's own turn, at a table that does not declare."""

import pytest
from support import encounter
from tabletop import typed

from fracas.live.play.live_fight import LiveFight
from fracas.live.views import roster

PARTY = [
    {"name": "Bo", "class": "fighter", "level": 3, "hp": 20, "weapon": "short sword"},
    {"name": "Wren", "class": "magic-user", "level": 3, "hp": 9, "weapon": "dagger", "spells": ["web"]},
]
RULINGS = {"initiative-system": "individual", "declarations": "none"}


def table(*lines, dice="everyone"):
    foes = [{"name": "Orc", "monster": "orc", "hp": 80, "weapon": "spear"}]
    meeting = encounter({"Party": PARTY, "Orcs": foes}, rulings=RULINGS, distance=90)
    return typed(LiveFight.begin(meeting, 1, dice), *lines)


@pytest.mark.parametrize("last", ["", "."])
def test_what_was_said_early_and_cannot_be_done_is_refused_with_the_reason(last):
    """A web reaches 5 ft a level."""
    live = table("Wren cast web at Orc", "", "5", "1", "9")
    assert live.question.title == "Wren's turn"
    assert live.replay.plans[1].refused.startswith("Cannot cast web at Orc")
    assert typed(live, last).export("text").count("Wren cannot cast web at Orc") == 1


def test_a_name_and_a_number_is_an_initiative_die():
    assert "Initiative: Bo 5, Wren 2, Orc 9." in table("", "Orc 9", "Wren 2", "5").export("text")


def test_a_blow_that_meets_a_charge_passes_nobody_in_the_order():
    live = table("", "1", "5", "9", "charge Orc", "yes", "1", "1")
    assert live.question.title == "Wren's turn"
    assert [(row.deed.split()[0], row.state) for row in roster.order(live)] == [
        ("Orc", "done"),
        ("Bo", "done"),
        ("Wren's", "now"),
    ]
