"""Each house rule, with scripted dice; and the combinations that are refused."""

import pytest
from support import encounter, fight, modifiers

import fracas
from fracas.model.errors import BadInput
from fracas.model.rulings import Rulings
from fracas.odds.variants import variants
from fracas.rules.sequence.muster import muster

HILD = {"name": "Hild", "class": "fighter", "level": 4, "hp": 30, "str": 16, "weapon": "long sword"}
POST = {"name": "Post", "hd": "3", "hp": 60, "ac": 10, "attacks": "1d12", "tactics": "wait"}
PRIEST = {"name": "Osk", "class": "cleric", "level": 1, "hp": 9, "spells": ["cure light wounds"], "tactics": "wait"}


def blow(dice, hero=HILD, foe=POST, rounds=1, **switches):
    rulings = {name.replace("_", "-"): value for name, value in switches.items()}
    return fight({"Party": [hero], "Foes": [foe]}, {"dice": {"Hild": dice}}, rounds=rounds, rulings=rulings)


@pytest.mark.parametrize(
    ("rule", "dice", "damage"), [("off", "20 3", 4), ("double", "20 3", 7), ("double", "19 3", 4), ("maximum", "20", 9)]
)
def test_criticals(rule, dice, damage):
    assert blow(dice, criticals=rule)["Post"]["hp"] == 60 - damage


def test_a_critical_leaves_the_plus_of_listed_damage_alone():
    beast = {"name": "Hild", "hd": "2", "attacks": "1d8+2"}
    assert blow("20 6", beast, criticals="double")["Post"]["hp"] == 46


def test_two_doublings_make_a_tripling():
    thief = {"name": "Hild", "class": "thief", "level": 1, "weapon": "dagger"}
    script = {"declare": {"Hild": "backstab Post"}, "dice": {"Hild": "20 3"}}
    assert fight({"Party": [thief], "Foes": [POST]}, script, rulings={"criticals": "double"})["Post"]["hp"] == 51


@pytest.mark.parametrize(
    ("switch", "dice", "topic"), [("criticals", "20 3", "a critical hit on Post"), ("fumbles", "1", "a fumble")]
)
def test_my_own_table_is_handed_over_and_said_to_be_left_out_of_the_odds(switch, dice, topic):
    assert f"For the referee: Hild, {topic}" in blow(dice, **{switch: "my own table"}).text
    meeting = encounter({"Party": [HILD], "Foes": [{**POST, "hp": 1}]}, rulings={switch: "own-table"})
    for odds in (fracas.duel(meeting), fracas.simulate(meeting, 5, seed=1)):
        assert any(switch in line for line in odds.not_modelled)


@pytest.mark.parametrize(
    ("rule", "dice", "second"),
    [
        ("off", "1", "strike"),
        ("lose-round", "1 12", "wait"),
        ("lose-round", "1 13", "strike"),
        ("drop", "1", "pick up"),
    ],
)
def test_fumbles(rule, dice, second):
    fought = blow(dice, rounds=3, fumbles=rule)
    assert [act["action"] for act in fought.of("act", who="Hild")] == ["strike", second, "strike"]


def test_a_dropped_bow_looses_no_second_arrow_and_a_claw_cannot_be_dropped():
    script = {"declare": {"Hild": "shoot Post"}, "dice": {"Hild": 1}}
    sides = {"Party": [{**HILD, "weapon": "long bow"}], "Foes": [POST]}
    assert len(fight(sides, script, distance=50, rulings={"fumbles": "drop"}).rolls("attack")) == 1
    beast = {"name": "Hild", "hd": "2", "attacks": "1d8"}
    assert len(blow("1", beast, rounds=2, fumbles="drop").rolls("attack")) == 2


@pytest.mark.parametrize(("switches", "sure"), [({}, False), ({"naturals": "on"}, True), ({"fumbles": "drop"}, True)])
def test_a_natural_20_hits_and_a_1_misses(switches, sure):
    assert blow("20", foe={**POST, "ac": -10}, **switches).roll("attack")["success"] is sure
    assert blow("1", {**HILD, "level": 17}, **switches).roll("attack")["success"] is not sure


def test_exact_odds_count_criticals():
    """She hits on 8 or more for d8+1; one roll in 20 adds another 4.5."""
    meeting = encounter({"Party": [HILD], "Foes": [POST]}, rulings={"criticals": "double"})
    assert fracas.compare(meeting, "Hild", "Post").actions["strike"].mean_damage == pytest.approx(
        0.65 * 5.5 + 0.05 * 4.5
    )


@pytest.mark.parametrize(("rule", "points"), [("rolled", [2, 2]), ("half", [7, 10]), ("maximum", [11, 16])])
def test_first_level_hit_points(rule, points):
    party = [{"name": "A", "class": "fighter", "level": 2}, {"name": "B", "class": "ranger", "level": 1}]
    meeting = encounter({"Party": party, "Foes": [POST]}, rulings={"first-level-hp": rule})
    assert [figure.max_hp for figure in muster(meeting, lambda dice: dice.least)[:2]] == points


def felled(*more, dice="19 5", hild="", **switches):
    """Hild, with 2 hit points, takes a blow."""
    party = [{**HILD, "hp": "2/30", "con": 9, "tactics": "wait"}, PRIEST]
    first = {
        "declare": {"Post": "strike Hild"},
        "dice": {"Party": 1, "Foes": 6, "Post": dice} | ({"Hild": hild} if hild else {}),
    }
    rulings = {name.replace("_", "-"): value for name, value in switches.items()}
    return fight({"Party": party, "Foes": [POST]}, first, *more, rulings=rulings)


@pytest.mark.parametrize(
    ("dice", "save", "state"), [("19 11", "13", ["unconscious"]), ("19 11", "12", ["dead"]), ("19 12", "", ["dead"])]
)
def test_a_save_against_death_down_to_minus_con(dice, save, state):
    assert felled(dice=dice, hild=save, death_threshold="con-save")["Hild"]["conditions"] == state


@pytest.mark.parametrize(("rule", "dead"), [("osric", True), ("minus-ten", False)])
def test_fresh_damage_kills_under_osric_but_not_under_minus_ten(rule, dead):
    party = [{**HILD, "hp": 1, "tactics": "wait"}, PRIEST]
    first = {"declare": {"Post": "strike Hild"}, "dice": {"Post": "19 5"}}
    second = {"declare": {"Post": "throw hand axe at Hild"}, "dice": {"Post": 1}}
    foe = {**POST, "weapons": ["hand axe"]}
    fought = fight({"Party": party, "Foes": [foe]}, first, second, rulings={"death-threshold": rule})
    assert "dying" in fought.of("changed", who="Hild")[0]["gained"]
    assert (fought["Hild"]["conditions"] == ["dead"]) is dead


@pytest.mark.parametrize(
    ("rule", "shock", "up"),
    [("book", {}, False), ("off", {}, True), ("shock", {"Hild": 65}, True), ("shock", {"Hild": 66}, False)],
)
def test_coming_round_after_a_cure(rule, shock, up):
    cure = {"declare": {"Osk": "cast cure light wounds at Hild"}, "dice": {"Osk": 8} | shock}
    fought = felled(cure, {"declare": {"Hild": "stand"}}, coma=rule)
    assert fought["Hild"]["hp"] == 5
    assert ("Hild" in fought.order(3)) is up


@pytest.mark.parametrize(("rule", "hp"), [("book", -2), ("to-one", 1)])
def test_curing_the_dying(rule, hp):
    cure = {"declare": {"Osk": "cast cure light wounds at Hild"}, "dice": {"Osk": 1}}
    assert felled(cure, cure_dying=rule)["Hild"]["hp"] == hp


@pytest.mark.parametrize(("rule", "winner"), [("on", "B"), ("off", None)])
def test_without_speed_factors_tied_blows_are_simultaneous(rule, winner):
    sides = {
        side: [{"name": side, "level": 0, "hp": 1, "weapon": arm}]
        for side, arm in (("A", "long sword"), ("B", "short sword"))
    }
    fought = fight(sides, {"dice": {"": "3 3 19 1 19 1"}}, rulings={"speed-factors": rule})
    assert fought.data["outcome"]["winner"] == winner


@pytest.mark.parametrize(("dice", "hurt"), [("19 3", ["Post"]), ("1 50 3", ["Bo"]), ("1 51", [])])
def test_only_a_miss_strays(dice, hurt):
    party = [{**HILD, "name": "Bo"}, {**HILD, "weapon": "light crossbow"}]
    first = {"declare": {"Bo": "close Post", "Hild": "wait"}}
    second = {"declare": {"Bo": "parry", "Hild": "shoot Post"}, "dice": {"Hild": dice}}
    fought = fight({"Party": party, "Foes": [POST]}, first, second, distance=50, rulings={"fire-into-melee": "on-miss"})
    assert [wound["who"] for wound in fought.of("wound")] == hurt


def test_an_even_draw_can_hit_a_friend_who_is_fighting_a_giant():
    def struck(rule):
        party = [{**HILD, "name": "Bo"}, {**HILD, "weapon": "long bow"}]
        giant = {"name": "Post", "monster": "hill giant", "hp": 500, "tactics": "wait"}
        shots = [{"declare": {"Bo": "parry", "Hild": "shoot Post"}}] * 6
        first = {"declare": {"Bo": "close Post", "Hild": "wait"}}
        fought = fight({"Party": party, "Foes": [giant]}, first, *shots, distance=50, rulings={"fire-into-melee": rule})
        return {roll["target"] for roll in fought.rolls("attack")}

    assert (struck("by-size"), struck("evenly")) == ({"Post"}, {"Post", "Bo"})


@pytest.mark.parametrize(("rule", "struck"), [("chosen", 1), ("random", 2)])
def test_melee_targets(rule, struck):
    orcs = {"monster": "orc", "count": 2, "hp": 99}
    rounds = [{"declare": {"Hild": "strike Orc 1"}}] * 8
    fought = fight({"Party": [{**HILD, "hp": 200}], "Orcs": [orcs]}, *rounds, rulings={"melee-targets": rule})
    assert len({roll["target"] for roll in fought.rolls("attack", "Hild")}) == struck


@pytest.mark.parametrize(("rule", "need"), [("book", 8), ("level", 7)])
def test_fighter_steps(rule, need):
    assert blow("2", fighter_steps=rule).roll("attack")["base"] == need


def test_a_shield_is_splintered_only_to_stay_standing():
    hero = {**HILD, "hp": 10, "shield": "yes", "armour": "chain mail", "tactics": "wait"}
    blows = [{"declare": {"Post": "strike Hild"}, "dice": {"Post": f"19 {points}"}} for points in (4, 6, 5)]
    fought = fight({"Party": [hero], "Foes": [POST]}, *blows, rulings={"splinter-shields": "on"})
    assert [wound["real"] for wound in fought.of("wound")] == [4, 5]
    assert [roll["need"] for roll in fought.rolls("attack")] == [12, 12, 11]


@pytest.mark.parametrize(
    ("rule", "words"), [("thac0", "13 against AC 5 for THAC0 18"), ("ascending", "13 against ascending AC 15")]
)
def test_armour_class_can_be_shown_another_way_and_changes_no_result(rule, words):
    shown, plain = (blow("13 4", foe={**POST, "ac": 5}, ac_display=value) for value in (rule, "descending"))
    assert words in shown.text
    assert ("60/60 hp  AC 15" in shown.text) is (rule == "ascending")
    assert shown.events == plain.events
    assert modifiers(shown.roll("attack")) == {}


@pytest.mark.parametrize(
    ("switches", "reason"),
    [
        ({"initiative-die": "d6"}, "is for individual or speed initiative"),
        ({"initiative-system": "side", "initiative-roll": "side"}, "is for individual or speed initiative"),
        ({"initiative-system": "speed", "declarations": "none"}, "needs everyone to choose first"),
        ({"initiative-system": "speed", "speed-factors": "off"}, "adds them to the die"),
        ({"death-threshold": "dead-at-zero", "coma": "off"}, "nobody lies dying"),
    ],
)
def test_a_combination_that_makes_no_sense_is_refused(switches, reason):
    with pytest.raises(BadInput, match=reason):
        fracas.load("duel", switches=switches)


def test_a_preset_takes_away_only_what_the_last_one_brought():
    own = Rulings().switched({"death-threshold": "minus-ten", "criticals": "double"})
    assert own.under("dmg").changes() == own.changes()
    assert Rulings().under("osric").switched({"criticals": "double"}).under("dmg").changes() == {"criticals": "double"}


def test_varying_a_rule_leaves_out_what_cannot_be_simulated():
    meeting = fracas.load("duel", switches={"declarations": "none"})
    assert list(variants(meeting, "criticals")) == ["criticals=off", "criticals=double", "criticals=maximum"]
    assert "initiative-system=speed" not in variants(meeting, "initiative-system")
    with pytest.raises(BadInput, match="choose first"):
        variants(meeting, "initiative-system=side,speed")


def test_an_encounter_can_name_a_file_of_rules(tmp_path, monkeypatch):
    (tmp_path / "ours.yaml").write_text("rules: osric\nrulings:\n  criticals: double\n  fumbles: drop\n")
    (tmp_path / "cave.yaml").write_text("rules: ours.yaml\nrulings: {fumbles: off}\nsides: {A: [orc], B: [goblin]}\n")
    rulings = fracas.load(tmp_path / "cave.yaml").rulings
    assert (rulings.preset, rulings.changes()) == ("osric", {"criticals": "double"})
    monkeypatch.chdir(tmp_path)
    assert fracas.load("duel", rules="ours.yaml").rulings.fumbles == "drop"
    with pytest.raises(BadInput, match="only an encounter file may"):
        fracas.loads("rules: ours.yaml\nsides: {A: [orc], B: [goblin]}\n")
    (tmp_path / "ours.yaml").write_text("rulings:\n  criticals: triple\n")
    with pytest.raises(BadInput, match=r"ours.yaml:2: criticals can be"):
        fracas.load(tmp_path / "cave.yaml")


@pytest.mark.parametrize(
    ("dice", "switches", "words"),
    [
        ("20 3", {"criticals": "double"}, "hit, critical, 7 damage"),
        ("20", {"criticals": "maximum"}, "hit, critical, 9 damage"),
        ("1", {"fumbles": "drop"}, "miss, fumbles and drops the long sword"),
    ],
)
def test_the_brief_log_tells_of_them(dice, switches, words):
    assert words in blow(dice, **switches).result.text(brief=True)


def _named_rules(tmp_path, text, **overrides):
    (tmp_path / "ours.yaml").write_text(text)
    (tmp_path / "fight.yaml").write_text("rules: ours.yaml\nrulings: {morale: off}\nsides: {A: [orc], B: [ogre]}")
    return fracas.load(tmp_path / "fight.yaml", **overrides).rulings


def test_a_rules_file_may_be_a_plain_list_of_switches(tmp_path):
    rulings = _named_rules(tmp_path, "initiative: side\ncriticals: double\ndeath: minus ten\n")
    assert (rulings.initiative_system, rulings.criticals, rulings.death_threshold) == ("side", "double", "minus-ten")
    with pytest.raises(fracas.BadInput, match="given twice"):
        _named_rules(tmp_path, "criticals: double\nrulings: {criticals: maximum}\n")


def test_rules_on_the_command_line_take_the_place_of_the_encounters_file(tmp_path):
    assert _named_rules(tmp_path, "rulings: {criticals: double}", rules="dmg").changes() == {"morale": "off"}


def test_odds_say_that_they_leave_out_the_referees_own_table():
    meeting = fracas.loads("rulings: {criticals: own-table}\nsides: {A: [orc], B: [ogre]}")
    assert "your own table adds for criticals is left out" in fracas.compare(meeting, "Orc", "Ogre").assumed[-1]
