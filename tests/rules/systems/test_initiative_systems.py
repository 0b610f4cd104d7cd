"""Side, individual and speed initiative, and tables that do not declare."""

from dataclasses import replace
from itertools import product

import invariants
import pytest
import random_fights
from support import encounter, fight

import fracas
from fracas.model.rulings import SWITCHES
from fracas.rules.systems import house_initiative

SYSTEMS = SWITCHES["initiative-system"]
MAGE = {"name": "Wren", "class": "magic-user", "level": 5, "hp": 30, "spells": ["fireball", "sleep", "magic missile"]}
ARCHER = {"name": "Archer", "class": "fighter", "level": 1, "hp": 60, "weapon": "light crossbow"}
HILD = {"name": "Hild", "class": "fighter", "level": 4, "hp": 30, "weapon": "short sword"}
OGRE = {"name": "Ogre", "monster": "ogre", "hp": 60}


def under(system, sides, *script, distance="melee", **switches):
    rulings = {"initiative-system": system} | {name.replace("_", "-"): value for name, value in switches.items()}
    return fight(sides, *script, rulings=rulings, distance=distance)


def story(fought):
    return [(act["text"], act["why"]) for act in fought.of("act")]


@pytest.mark.parametrize(("archer", "spoiled"), [(3, False), (4, True), (5, True), (7, False)])
def test_a_mage_with_dex_3_rolls_7_so_a_fireball_runs_from_4_to_7(archer, spoiled):
    dice = {"Wren": 7, "Archer": f"{archer} 19 1"}
    script = {"declare": {"Wren": "cast fireball at Archer", "Archer": "shoot Wren"}, "dice": dice}
    fought = under("individual", {"Party": [{**MAGE, "dex": 18}], "Foes": [ARCHER]}, script, distance=60)
    assert ("Wren begins to cast fireball at Archer", "count 4: rolled 7, DEX -3") in story(fought)
    assert (("Wren casts fireball at Archer", "the casting ends at 7") in story(fought)) is not spoiled
    assert ("fireball is spoiled" in fought.text) is spoiled


@pytest.mark.parametrize(("foes", "order"), [(8, ["Wren", "Hild", "Archer"]), (6, ["Archer", "Hild"])])
def test_by_side_with_speed_a_fireball_and_a_factor_3_weapon_both_come_at_8(foes, order):
    declare = {"Wren": "cast fireball at Archer", "Hild": "charge Archer", "Archer": "shoot Wren"}
    script = {"declare": declare, "dice": {"Party": 5, "Foes": foes, "Archer": "19 1"}}
    fought = under("speed", {"Party": [MAGE, HILD], "Foes": [ARCHER]}, script, distance=60, initiative_roll="side")
    planned = fought.of("order")[0]["acts"]
    assert [act["who"] for act in planned] == (order if foes == 8 else ["Archer", "Wren", "Hild"])
    assert {act["who"]: act["why"] for act in planned} == {
        "Wren": "count 8: rolled 5, casting time +3",
        "Hild": "count 8: rolled 5, speed factor +3",
        "Archer": f"count {foes + 1}: rolled {foes}, missile +1",
    }
    assert ("Wren" in fought.order()) is (foes == 8)


def test_the_side_that_won_spoils_a_spell_and_a_critical_doubles_only_the_die():
    hero = {**HILD, "level": 13, "str": 18, "weapon": "long sword"}
    ogre = {"name": "Ogre", "hd": "4+1", "hp": 60, "ac": 5, "attacks": "1d10"}
    declare = {"Wren": "cast sleep at Ogre", "Ogre": "strike Wren", "Hild": "strike Ogre"}
    script = {"declare": declare, "dice": {"Party": 2, "Foes": 5, "Ogre": "19 1", "Hild": "20 6 2"}}
    fought = under("side", {"Party": [hero, MAGE, {**HILD, "name": "Bo"}], "Foes": [ogre]}, script, criticals="double")
    assert fought.order() == ["Ogre", "Hild", "Bo", "Hild"]
    assert "sleep is spoiled" in fought.text
    assert fought.of("wound", who="Ogre")[0]["real"] == 14


def test_a_tie_between_sides_spoils_nothing():
    script = {"declare": {"Wren": "cast magic missile at Ogre"}, "dice": {"Party": 3, "Foes": 3, "Ogre": "19 1"}}
    fought = under("side", {"Foes": [OGRE], "Party": [MAGE]}, script)
    assert (fought["Wren"]["hp"], fought["Ogre"]["hp"] < 60) == (29, True)


def test_a_group_shares_its_first_members_die_and_a_leader_rolls_its_own():
    orcs = [{"monster": "orc", "count": 3, "hp": 50}, {"name": "Chief", "monster": "orc", "hp": 50, "leader": "yes"}]
    script = {"dice": {"Hild": 4, "Orc 1": 6, "Chief": 2}}
    fought = under("individual", {"Party": [{**HILD, "hp": 99}], "Orcs": orcs}, script, initiative_die="d6")
    assert fought.of("initiative")[0]["dice"] == {"Hild": 4, "Orc 1 and the rest": 6, "Chief": 2}
    assert fought.order() == ["Chief", "Hild", "Orc 1", "Orc 2", "Orc 3"]
    assert {roll["die"] for roll in fought.rolls("initiative")} == {6}


def test_equal_counts_are_simultaneous():
    duellists = {side: [{**HILD, "name": side, "hp": 1, "player": "no"}] for side in "AB"}
    fought = under("individual", duellists, {"dice": {"A": "5 19 1", "B": "5 19 1"}})
    assert fought.data["outcome"] == {"winner": None, "rounds": 1, "finished": True}


def test_what_each_act_adds_under_speed():
    foes = [{"name": "Ogre", "hd": "4", "size": "L", "attacks": "1d10"}, {"name": "Wolf", "monster": "wolf"}]
    party = [{**HILD, "dex": 16, "weapon": "two-handed sword"}, {**HILD, "name": "Bo", "items": ["potion of healing"]}]
    script = {"declare": {"Bo": "drink potion of healing"}, "dice": dict.fromkeys(("Hild", "Bo", "Ogre", "Wolf"), 1)}
    planned = under("speed", {"Party": party, "Foes": foes}, script).of("order")[0]["acts"]
    assert [(act["who"], act["why"].partition(":")[0]) for act in planned] == [
        ("Wolf", "count 4"),
        ("Bo", "count 5"),
        ("Ogre", "count 7"),
        ("Hild", "count 10"),
    ]


@pytest.mark.parametrize("system", ["side", "individual", "speed"])
def test_a_spell_of_a_round_ends_last(system):
    priest = {"name": "Osk", "class": "cleric", "level": 1, "spells": ["bless"]}
    dice = {"Party": 6, "Foes": 1} if system == "side" else {"Osk": 1, "Archer": 10}
    script = {"declare": {"Osk": "cast bless", "Archer": "parry"}, "dice": dice}
    fought = under(system, {"Party": [priest], "Foes": [ARCHER]}, script, distance=60)
    assert story(fought)[-1] == ("Osk casts bless", "a spell of a round or more ends last")


@pytest.mark.parametrize("system", ["dmg", "osric", "side", "individual"])
@pytest.mark.parametrize("declarations", ["spells", "none"])
def test_an_act_is_chosen_in_the_light_of_what_came_before(system, declarations):
    """Hild falls to the first blow, and Bo, who had a foe to go for as the round began, binds her instead."""
    party = [{**HILD, "hp": 1}, {**HILD, "name": "Bo", "weapon": "none"}]
    dice = (
        {"Hild": 9, "Bo": 8, "Archer": "1 19 1"}
        if system == "individual"
        else {"Party": 1, "Foes": 6, "Archer": "19 1"}
    )
    script = {"declare": {"Archer": "shoot Hild"}, "dice": dice}
    fought = under(system, {"Party": party, "Foes": [ARCHER]}, script, distance=60, declarations=declarations)
    assert [text for text, _ in story(fought)][1:] == ["Bo binds the wounds of Hild"]


@pytest.mark.parametrize("system", ["dmg", "side"])
@pytest.mark.parametrize(("declarations", "goes_off"), [("spells", False), ("none", True)])
def test_an_earlier_wound_spoils_only_a_spell_that_was_declared(system, declarations, goes_off):
    script = {"declare": {"Wren": "cast magic missile at Ogre"}, "dice": {"Party": 1, "Foes": 6, "Ogre": "19 1"}}
    fought = under(system, {"Party": [MAGE], "Foes": [OGRE]}, script, declarations=declarations)
    assert (fought["Ogre"]["hp"] < 60) is goes_off


@pytest.mark.parametrize(("archer", "goes_off"), [(1, True), (4, False), (5, True), (6, True)])
def test_a_spell_chosen_in_turn_still_takes_its_time(archer, goes_off):
    script = {"declare": {"Wren": "cast fireball at Archer"}, "dice": {"Wren": 2, "Archer": f"{archer} 19 1"}}
    fought = under("individual", {"Party": [MAGE], "Foes": [ARCHER]}, script, distance=60, declarations="none")
    assert (fought["Archer"]["hp"] < 60) is goes_off


def test_routines_are_counted_once_the_target_is_chosen():
    goblins = {"monster": "goblin", "count": 6, "hp": 50, "tactics": "wait"}
    sides = {"Party": [HILD], "Foes": [goblins, {**OGRE, "tactics": "wait"}]}
    for target, blows in (("Goblin 1", 4), ("Ogre", 1)):
        fought = under("side", sides, {"declare": {"Hild": f"strike {target}"}}, declarations="none")
        assert fought.order().count("Hild") == blows


COMBINATIONS = [pair for pair in product(SYSTEMS, SWITCHES["declarations"]) if pair[0] != "speed" or pair[1] == "all"]


@pytest.mark.parametrize(("system", "declarations"), COMBINATIONS)
def test_the_invariants_hold_under_each_system(system, declarations):
    first = 5000 + 14 * COMBINATIONS.index((system, declarations))
    for seed in range(first, first + 7):
        met = random_fights.encounter(seed)
        wanted = {"initiative-system": system, "declarations": declarations}
        rulings = random_fights.rulings(wanted | met.rulings.changes() | wanted, "osric" if seed % 2 else "dmg")
        invariants.check(replace(met, rulings=rulings), seed, words=seed % 5 == 0)


@pytest.mark.parametrize(
    "switches",
    [
        {"initiative-system": "osric", "criticals": "maximum"},
        {"initiative-system": "side", "fumbles": "drop"},
        {"initiative-system": "individual", "declarations": "none"},
        {"initiative-system": "speed", "criticals": "double"},
        {"declarations": "spells", "fumbles": "lose-round"},
    ],
    ids=str,
)
def test_simulation_agrees_with_the_exact_odds(switches):
    sides = {"A": [{**HILD, "hp": 4, "dex": 17}], "B": [{"monster": "gnoll", "hp": 4, "weapon": "morning star"}]}
    meeting = encounter(sides, rulings=switches)
    exact, fights = fracas.duel(meeting, seconds=120).wins["A"], 1500
    estimate = fracas.simulate(meeting, fights, seed=1).sides[0].wins.value
    assert abs(estimate - exact) < 4 * (exact * (1 - exact) / fights) ** 0.5


def test_exact_odds_under_individual_initiative_are_those_worked_by_hand():
    """Any hit kills. A needs 10 and B 11; A's DEX puts it first on 55 pairs of d10 in 100, and level on 9."""
    one = {"name": "A", "class": "fighter", "level": 1, "hp": 1, "dex": 16, "ac": 10, "weapon": "club"}
    other = {"name": "B", "level": 0, "hp": 1, "weapon": "club"}
    rulings = {"initiative-system": "individual", "weapon-vs-armour": "off"}
    a, b = 11 / 20, 10 / 20
    wins = (0.55 * a + 0.45 * a * (1 - b)) / (1 - (1 - a) * (1 - b))
    found = fracas.duel(encounter({"A": [one], "B": [other]}, rulings=rulings))
    assert found.wins["A"] == pytest.approx(wins)
    assert found.draws == pytest.approx(0.09 * a * b / (1 - (1 - a) * (1 - b)))


def test_a_mount_goes_by_its_riders_die_and_the_lance_does_double():
    knight = {**HILD, "weapon": "medium lance", "mount": "heavy warhorse"}
    script = {"declare": {"Hild": "charge Ogre", "Ogre": "parry"}, "dice": {"Hild": "3 19 2 2 2", "Ogre": 9}}
    fought = under("individual", {"Party": [knight], "Foes": [OGRE]}, script, distance=100)
    assert fought.of("initiative")[0]["dice"] == {"Hild": 3, "Ogre": 9}
    assert fought.of("wound")[0]["real"] == 8


@pytest.mark.parametrize("declarations", ["all", "none"])
@pytest.mark.parametrize(("archer", "need"), [(6, 10), (7, 14)])
def test_dex_is_back_on_the_last_count_of_a_casting(declarations, archer, need):
    """A first-level fighter needs 10 against AC 10, and 14 against the AC 6 of DEX 18. The spell runs from 4 to 7."""
    script = {"declare": {"Wren": "cast fireball at Archer", "Archer": "shoot Wren"}}
    script["dice"] = {"Wren": 7, "Archer": f"{archer} 19 1"}
    sides = {"Foes": [ARCHER], "Party": [{**MAGE, "dex": 18}]}
    fought = under("individual", sides, script, distance=60, declarations=declarations, weapon_vs_armour="off")
    assert f"Needs {need} to hit" in fought.text
    late = ("Wren casts fireball at Archer", "the casting ends at 7, too soon for that count to spoil it")
    assert (late in story(fought)) is (archer == 7 and declarations == "none")


def test_a_die_is_not_run_into_a_numbered_name():
    ogres = [{**OGRE, "name": "Ogre 1"}, {**OGRE, "name": "Ogre 2", "leader": "yes"}]
    fought = under("individual", {"Party": [HILD], "Foes": ogres}, {"dice": {"Hild": 3, "Ogre 1": 1, "Ogre 2": 10}})
    assert "Initiative: Hild 3, Ogre 1 rolls 1, Ogre 2 rolls 10." in fought.text


@pytest.mark.parametrize(
    "switches",
    [{"initiative-system": system} for system in ("osric", "individual", "speed")] + [{"declarations": "none"}],
    ids=str,
)
def test_exact_odds_take_throws_of_one_order_together_and_lose_nothing(switches, monkeypatch):
    sides = {"A": [{**HILD, "hp": 2, "dex": 17}], "B": [{"monster": "kobold", "hp": 2, "weapon": "club"}]}
    meeting = encounter(sides, rulings=switches | {"morale": "on"})
    quick = fracas.duel(meeting, seconds=120)
    monkeypatch.setattr(house_initiative, "only_order_matters", lambda actors: False)
    assert quick.wins == pytest.approx(fracas.duel(meeting, seconds=120).wins, abs=1e-12)


def test_a_duel_with_morale_is_no_bigger_for_a_die_each():
    sides = {"A": [{**HILD, "hp": 4}], "B": [{"monster": "gnoll", "hp": 6, "weapon": "morning star"}]}
    book, each = (
        fracas.duel(encounter(sides, rulings={"initiative-system": system, "morale": "on"}), seconds=120).positions
        for system in ("dmg", "individual")
    )
    assert each < 2 * book
