"""Will this kill my party? The expected figures are worked out from the rules."""

import csv
import io
from dataclasses import replace

import pytest
from support import encounter

import fracas
from fracas.odds import exports, pairing, simulation_text
from fracas.odds.estimates import difference
from fracas.odds.simulation import Simulation, batch_size, summary_of
from fracas.odds.variants import variants

HILD = {"name": "Hild", "class": "fighter", "level": 5, "hp": 40, "weapon": "long sword"}
IDLE = {"tactics": "wait"}


def simulated(sides, fights=20, **keys):
    return fracas.simulate(encounter(sides, **keys), fights, seed=1)


@pytest.mark.parametrize(("orders", "dies", "captured"), [("default", 1, 0), ("take prisoners", 0, 1)])
def test_a_party_that_is_wiped_out_is_dead_or_captured(orders, dies, captured):
    held = HILD | {"conditions": ["paralysed"]}
    data = simulated({"Party": [held], "Foes": [{"monster": "ghoul", "tactics": orders}]}).data()
    assert (data["wiped_out"]["Party"], data["players_all_lost"]["Party"]) == (1, 1)
    assert (data["combatants"]["Hild"]["dies"], data["combatants"]["Hild"]["captured"]) == (dies, captured)
    assert data["verdict"] == f"Hild {'dies' if dies else 'is captured'} in 100% of fights; Party wins 0%."


def test_player_characters_are_counted_apart_and_first():
    dog = {"monster": "war dog", "conditions": ["dead"]}
    summary = simulated({"Party": [dog, HILD | {"hp": 900}], "Foes": ["kobold"]})
    assert (summary.party.someone_dies.value, summary.party.player_dies.value) == (1, 0)
    assert next(iter(summary.data()["combatants"])) == "Hild"
    assert summary.verdict == "Hild died in none of 20 fights, and Party wins 100%."


def biter(power):
    """Its one hit is sure, since its victim cannot move, and then it is killed."""
    return {"name": "Biter", "hd": "16", "hp": 1, "ac": 10, "attacks": "1", "powers": [power]}


@pytest.mark.parametrize(
    ("power", "harm"), [("disease", "disease"), ("age(years=10)", "ageing"), ("drain(strength=1)", "lost strength")]
)
def test_lasting_harms_are_reported(power, harm):
    slow = HILD | {"level": 17, "str": 18, "weapon": "long sword +5", "powers": ["strikes_last"]}
    hild, _ = simulated({"Party": [slow], "Foes": [biter(power)]}).risks
    assert {name: chance.value for name, chance in hild.harms.items()} == {harm: 1}


def test_lost_levels_and_petrification_are_reported():
    slow = HILD | {"level": 12, "weapon": "long sword +5", "ac": 10, "powers": ["strikes_last"]}
    summary = simulated({"Party": [slow], "Foes": [biter("drain(levels=2)")]})
    assert (summary.risks[0].levels_lost.value, summary.party.player_loses_levels.value) == (2, 1)
    stoned = simulated({"Party": [slow], "Foes": [biter("petrify(save=none)")]}).risks[0]
    assert (stoned.dies.value, stoned.harms["petrification"].value) == (1, 1)


@pytest.mark.parametrize(
    ("magic", "key"),
    [({"spells": ["magic missile"]}, "spells_spent"), ({"items": ["wand of magic missiles"]}, "charges_spent")],
)
def test_one_magic_missile_is_the_cost_of_a_foe_with_two_hit_points(magic, key):
    wren = {"name": "Wren", "class": "magic-user", "level": 1, "hp": 9, **magic}
    ogre = {"monster": "ogre", "hp": 2, **IDLE}
    spent = simulated({"Party": [wren], "Foes": [ogre]}, distance=40).data()["combatants"]["Wren"]
    assert {name: spent[name] for name in ("spells_spent", "charges_spent") if spent[name]} == {key: 1}


def test_the_summoned_are_not_counted():
    mage = {"name": "Mage", "class": "magic-user", "level": 9, "hp": 30, "spells": ["monster summoning I"]}
    summary = simulated({"Party": [mage, HILD], "Foes": ["3 ogres"]}, distance=200)
    assert [risk.name for risk in summary.risks] == ["Mage", "Hild", "Ogre 1", "Ogre 2", "Ogre 3"]


def test_a_retreat_before_the_foe_arrives_saves_everyone():
    summary = simulated({"Party": [HILD | {"wounds": 20}], "Foes": ["6 hill giants"]}, distance=900)
    assert (summary.party.player_dies.value, summary.retreat.called.value) == (1, 1)
    assert summary.retreat.party.player_dies.value == 0
    assert "cut the risk of a death from 100% to 0%" in " ".join(
        " ".join(simulation_text.simulation("", summary)).split()
    )


def test_the_risk_with_retreat_is_that_of_a_party_that_has_the_order():
    sides = {"Party": [HILD | {"count": 2, "hp": 20}], "Foes": ["3 ogres"]}
    what_if = simulated(sides, 600).retreat.party
    sides["Party"][0]["tactics"] = "retreat at half"
    ordered = simulated(sides, 600)
    assert ordered.retreat is None
    assert what_if.player_dies.value == pytest.approx(ordered.party.player_dies.value, abs=0.09)


def test_what_is_not_modelled_comes_before_any_figure():
    summary = simulated({"Party": [HILD], "Foes": [{"monster": "orc", "powers": ["referee(its_glue)"]}]})
    for report in (
        "\n".join(simulation_text.simulation("T", summary)),
        exports.page("T", {"": summary}).split("<body>")[1],
    ):
        assert report.index("Orc: its glue") < report.index("Hild") < report.index("%")
    assert next(csv.DictReader(io.StringIO(exports.spreadsheet({"": summary}))))["not_modelled"] == "Orc: its glue"


def test_simulations_run_apart_merge_into_one():
    meeting = fracas.load("duel")
    size = batch_size(meeting)
    merged = Simulation(meeting, 4, batch=1).run(7).run(3).tally.plus(Simulation(meeting, 4).run(size).tally)
    assert summary_of(meeting, merged, 4, size + 10) == fracas.simulate(meeting, size + 10, seed=4)


def test_a_bystander_who_rolls_dice_changes_nobody_elses():
    duel = {"A": [HILD | {"hp": 9}], "B": [{"monster": "gnoll", "hp": 9}]}
    with_dice = encounter(duel | {"B": [*duel["B"], {"monster": "orc", "conditions": ["dead"]}]})
    _, other = pairing.compare_variants({"a": encounter(duel), "b": with_dice}, 100, seed=1).values()
    assert other.change.rounds == (0, 0, 0)
    assert other.change.sides[0].wins.value == 0


def test_paired_dice_are_fair_and_differences_add_up():
    duel = fracas.load("duel")
    versions = {"same": duel, "other": replace(duel, sides=duel.sides[::-1])}
    first, _ = pairing.compare_variants(versions, 1000, seed=1).values()
    assert first.sides[0].wins.low < 0.6557846493 < first.sides[0].wins.high
    few, many = pairing.compare_variants(variants(fracas.load("walkthrough"), "bandits=5,8"), 60, seed=1).values()
    assert many.change.sides[0].player_dies.value == pytest.approx(
        many.party.player_dies.value - few.party.player_dies.value
    )


def test_the_interval_of_a_difference_is_agresti_and_mins():
    # A half is added to each cell, so the interval is -64/1602 +- 1.96 sqrt(237 - 64^2/1602)/1602.
    assert difference(86, 150, 1600) == pytest.approx((-0.04, -0.05868, -0.02122), abs=1e-5)


@pytest.mark.parametrize("example", ["crypt", "tavern-brawl"])
def test_a_compared_fight_replays(example):
    meeting = fracas.load(example)
    (summary,) = pairing.compare_variants({"one": meeting}, 5, seed=2).values()
    replays = [pairing.replay(meeting, 2, number) for number in range(1, 6)]
    assert summary.rounds.value == sum(result.rounds for result in replays) / 5
    hp = [sum(max(one.hp, 0) for one in result.fight.figures if one.side == 0) for result in replays]
    ours = [risk.hp_left.value for risk in summary.risks if risk.side == summary.sides[0].name]
    assert sum(ours) == pytest.approx(sum(hp) / 5)


WREN = {"name": "Wren", "class": "magic-user", "level": 5, "spells": ["fireball"]}


@pytest.mark.parametrize(
    ("sides", "keys", "named"),
    [
        ({"A": [WREN], "B": ["orc"]}, {}, []),
        ({"A": [WREN], "B": ["orc"]}, {"width": 10}, ["Wren: a fireball's spread"]),
        ({"A": [HILD], "B": ["orc"]}, {"light": "darkness"}, ["who can see in the dark"]),
        ({"A": [HILD], "B": ["orc"]}, {"rulings": {"fumbles": "own-table"}}, ["fumbles: your own table"]),
        ({"A": [HILD], "B": ["carrion crawler"]}, {}, ["Carrion crawler: AC by part"]),
        ({"A": [HILD | {"conditions": ["invisible"]}], "B": ["orc"]}, {}, ["Hild: staying unfound"]),
    ],
)
def test_a_general_limit_is_named_only_where_it_bears(sides, keys, named):
    listed = simulated(sides, 1, **keys).not_modelled
    assert all(topic.startswith(start) for topic, start in zip(listed, named, strict=True))
