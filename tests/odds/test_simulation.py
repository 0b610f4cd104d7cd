from itertools import count

import pytest
from support import encounter

import fracas
from fracas import resolve
from fracas.odds import simulation
from fracas.odds.chain import TooBig
from fracas.odds.estimates import proportion
from fracas.odds.simulation import simulate_from
from fracas.odds.variants import variants
from fracas.resolve import begin


def test_results_are_the_same_for_any_number_of_jobs():
    walkthrough = fracas.load("walkthrough")
    one, three = (fracas.simulate(walkthrough, 1100, seed=5, jobs=jobs).data() for jobs in (1, 3))
    assert one == three
    assert one["fights"] == 1100


def test_each_fight_starts_from_fresh_figures():
    summary = fracas.simulate(fracas.load("duel"), 3000, seed=1)
    assert summary.sides[0].wins.low < 0.6557846493 < summary.sides[0].wins.high
    assert summary.draws.low < 0.0093589172 < summary.draws.high


def test_plain_blows_comes_close_to_other_engines():
    summary = fracas.simulate(fracas.load("plain-blows"), 3000, seed=1)
    assert summary.sides[0].wins.value > 0.995
    assert summary.rounds.value == pytest.approx(2.96, abs=0.15)


@pytest.mark.parametrize("scene", [{}, {"distance": 60, "surprise": "roll"}, {"distance": 30, "width": 10}])
def test_mirror_image_sides_win_equally_often(scene):
    band = [
        {"name": "Knight", "class": "fighter", "level": 2, "weapon": "long sword", "armour": "chain mail"},
        {"name": "Spear", "level": 0, "count": 2, "weapon": "spear"},
        {"name": "Archer", "level": 0, "weapon": "short bow", "weapons": ["dagger"]},
        {"name": "Mage", "class": "magic-user", "weapon": "dagger", "spells": ["magic missile"]},
    ]
    band = [figure | {"player": "no"} for figure in band]
    fights = 1500
    left, right = fracas.simulate(
        encounter({"L": band, "R": band}, rulings={"morale": "on"}, **scene), fights, seed=2
    ).sides
    assert abs(left.wins.value - right.wins.value) < 3.5 / fights**0.5


def test_hit_points_and_numbers_are_rolled_afresh():
    sides = {"Foes": [{"name": "Post", "hd": "1", "hp": 1, "attacks": "0"}], "Orcs": ["1d4 orcs"]}
    risks = {risk.name: risk for risk in fracas.simulate(encounter(sides), 2000, seed=1).risks}
    assert risks["Orc 1"].hp_left.low < 4.5 < risks["Orc 1"].hp_left.high
    # The fourth comes to one fight in four, so its figure is known only half as well.
    widths = [risks[name].hp_left.high - risks[name].hp_left.low for name in ("Orc 1", "Orc 4")]
    assert widths[1] / widths[0] == pytest.approx(2, abs=0.3)


def test_any_fight_can_be_replayed_with_narration():
    meeting = variants(fracas.load("walkthrough"), "bandits=9")["bandits x9"]
    number = fracas.simulate(meeting, 1000, seed=3).first["Party"]["wipe-out"]
    result = fracas.replay(meeting, 3, number)
    assert result.winner != "Party"
    assert all(figure["hp"] <= 0 for figure in result.data()["combatants"] if figure["side"] == "Party")


def test_an_interruption_reports_the_fights_that_are_done():
    done = []

    def progress(fights):
        done.append(fights)
        if len(done) == 2:
            raise KeyboardInterrupt

    summary = fracas.simulate(fracas.load("duel"), 100_000, seed=1, progress=progress)
    assert (summary.fights, summary.wanted) == (sum(done), 100_000)


def test_what_is_not_modelled_is_listed():
    sides = {
        "A": [{"name": "Wren", "class": "magic-user", "spells": ["sleep", "jump"]}],
        "B": [{"monster": "orc", "powers": ["referee(glue)"]}],
    }
    assert fracas.simulate(encounter(sides), 5, seed=1).not_modelled == ("Wren: jump", "Orc: glue")


def test_the_interval_is_wilsons():
    # 81 of 263 is Newcombe's first example (Statistics in Medicine 17, 1998).
    assert proportion(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert proportion(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


def test_simulating_from_a_position_leaves_the_fight_alone():
    fight = begin(fracas.load("duel"), seed=1)
    fight.figures[1].real = 19
    before = fight.snapshot()
    assert simulate_from(fight, 300, seed=1, seconds=60).sides[0].wins.value > 0.97
    assert fight.snapshot() == before


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Bandit=2..4", ["Bandit x2", "Bandit x3", "Bandit x4"]),
        ("bandits = 1, 5", ["bandits x1", "bandits x5"]),
        ("Ambrose=strike,overbear", ["Ambrose: strike", "Ambrose: overbear"]),
        ("sweep", ["sweep=on", "sweep=off"]),
        ("rules=dmg", ["rules=dmg"]),
    ],
)
def test_variants_are_labelled(text, labels):
    assert list(variants(fracas.load("walkthrough"), text)) == labels


def test_a_variant_changes_the_one_thing():
    walkthrough = fracas.load("walkthrough")
    (more,) = variants(walkthrough, "Bandit=5").values()
    assert [sheet.name for sheet in more.sides[1].entries[0].sheets] == [f"Bandit {n}" for n in range(1, 6)]
    (ordered,) = variants(walkthrough, "Alice=grapple").values()
    assert [entry.sheets[0].orders.manner for entry in ordered.sides[0].entries] == ["", "grapple", "", ""]


@pytest.mark.parametrize(
    "text", ["Bandt=2", "Bandit=0", "Bandit=1..99", "Party=3", "Alice=dance", "morale=maybe", "Alice", "=2"]
)
def test_a_bad_variant_is_refused(text):
    with pytest.raises(fracas.BadInput, match="--vary"):
        variants(fracas.load("walkthrough"), text)


def test_the_outlook_stops_in_the_middle_of_a_fight_when_its_time_is_up(monkeypatch):
    fight = resolve.begin(
        encounter({side: [{"monster": side, "count": 20, "hp": 500}] for side in ("orc", "gnoll")}), 1
    )
    clock = count()
    monkeypatch.setattr(simulation, "monotonic", lambda: next(clock))
    with pytest.raises(TooBig):
        simulation.simulate_from(fight, 100, 1, seconds=30)
    assert next(clock) == 31
