"""What players do for each other: rescue, retreat, and keeping the weak out of harm's way."""

import pytest
from support import encounter, fight

import fracas
from fracas.odds import wording
from fracas.rules.state.quarter import fate

HILD = {"name": "Hild", "class": "fighter", "level": 5, "hp": 90, "weapon": "long sword", "armour": "chain mail"}
ULF = HILD | {"name": "Ulf"}
WREN = {"name": "Wren", "class": "magic-user", "level": 2, "hp": 6, "weapon": "dagger"}
PIKE = {"name": "Pike", "class": "thief", "level": 4, "hp": 15, "weapon": "short sword", "weapons": ["sling"]}
POST = {"monster": "ogre", "hp": 900, "tactics": "wait"}
HELD = {"conditions": ["paralysed"]}
RETREATS = {"tactics": "retreat at half"}


def actions(fought, who):
    return [act["action"] for act in fought.of("act", who=who)]


def fates(fought):
    return {one.name: fate(fought.result.fight, one) for one in fought.result.fight.figures}


@pytest.mark.parametrize("distance", ["melee", 80])
def test_two_fighters_on_one_foe_do_not_let_a_friend_bleed_to_death(distance):
    archer = {"name": "Archer", "monster": "hobgoblin", "hp": 900, "weapon": "long bow", "tactics": "wait"}
    attack = "strike" if distance == "melee" else "charge"
    first = {
        "declare": {"Hild": f"{attack} Archer", "Ulf": f"{attack} Archer", "Wren": "wait", "Archer": "shoot Wren"},
        "dice": {"Party": 1, "Foes": 6, "Archer": "20 6"},
    }
    if distance == "melee":
        archer["weapon"], first["declare"]["Archer"] = "long sword", "strike Wren"
    fought = fight({"Party": [HILD, ULF, WREN], "Foes": [archer]}, first, rounds=12, distance=distance)
    assert fought.of("changed", who="Wren", round=1)
    assert len(fought.of("act", action="bind")) == 1
    assert fought["Wren"]["hp"] > -10  # DMG 82


@pytest.mark.parametrize("words", ["carry off Wren", "flee with Wren", "drag Wren off"])
def test_a_friend_who_is_carried_off_gets_away(words):
    fought = fight({"Party": [HILD, WREN | HELD], "Foes": ["ghoul"]}, {"declare": {"Hild": words}}, distance=400)
    assert fates(fought) == {"Hild": "", "Wren": "", "Ghoul": ""}


@pytest.mark.parametrize(
    ("bearer", "friend", "reason"),
    [(HILD | {"race": "halfling"}, ULF | HELD, "too big"), (HILD, ULF, "not a fallen friend")],
)
def test_who_cannot_be_carried(bearer, friend, reason):
    fought = fight({"Party": [bearer, friend], "Foes": [POST]}, {"declare": {"Hild": "carry off Ulf"}}, distance=400)
    assert reason in " ".join(fought.text.split())


def test_a_bearer_goes_at_half_rate():
    fought = fight({"Party": [HILD, WREN | HELD], "Foes": [POST]}, {"declare": {"Hild": "carry off Wren"}}, distance=50)
    hild, _, ogre = fought.result.fight.figures
    assert fought.result.fight.field.distance(hild, ogre) == 50 + 90 // 2  # Chain mail moves 9".


def test_each_who_retreats_takes_one_of_the_fallen():
    band = [HILD | RETREATS, *(WREN | HELD | RETREATS | {"name": name} for name in ("Wren", "Jay"))]
    ends = fates(fight({"Party": band, "Foes": ["ghoul"]}, distance=400))
    assert (ends["Hild"], ends["Wren"], ends["Jay"]) == ("", "", "dies")


@pytest.mark.parametrize(("wounds", "action"), [(450, "flee"), (451, "strike")])
def test_nobody_retreats_from_a_foe_who_is_worse_off(wounds, action):
    fought = fight({"Party": [HILD | RETREATS | {"wounds": 45}], "Foes": [POST | {"wounds": wounds}]}, rounds=1)
    assert actions(fought, "Hild") == [action]


def test_a_thief_neither_runs_ahead_into_trolls_nor_puts_up_his_sword():
    hireling = {"name": "Hob", "level": 0, "hp": 4, "weapon": "club"}
    fought = fight({"Party": [HILD, ULF, hireling, PIKE], "Foes": ["2 trolls"]}, rounds=1, distance=60)
    assert actions(fought, "Pike") == ["wait"]


def test_a_gap_in_the_front_rank_is_not_filled_by_the_magic_user():
    first = {"declare": {"Party": "wait", "Ogre": "strike Hild"}, "dice": {"Ogre": "20 8"}}
    fought = fight({"Party": [HILD | {"hp": 1}, WREN, ULF], "Foes": [POST]}, first, width=4)
    assert [one.rank for one in fought.result.fight.figures[1:3]] == [2, 1]


def test_sleep_is_cast_over_friends_whom_it_cannot_touch():
    party = [HILD, ULF, WREN | {"spells": ["sleep"]}]
    first = {"declare": {"Hild": "charge Gnoll 1", "Ulf": "charge Gnoll 2", "Wren": "wait"}}
    gnolls = {"monster": "gnoll", "count": 2, "hp": 50, "tactics": "wait"}
    fought = fight({"Party": party, "Foes": [gnolls]}, first, {}, distance=40)
    assert {event["who"] for event in fought.of("changed") if "asleep" in event["gained"]} == {"Gnoll 1", "Gnoll 2"}


def test_the_paralysed_count_as_felled_for_morale():
    band = [HILD, ULF | HELD]
    foes = [{"monster": "orc", "count": 3, "tactics": "wait"}, {"monster": "orc", "conditions": ["asleep"]}]
    fought = fight({"Party": band, "Foes": foes}, {"declare": {"Hild": "wait"}}, rulings={"morale": "on"}, distance=90)
    found = {one["name"]: one["value"] for one in fought.roll("morale")["modifiers"]}
    assert (found["enemies felled"], found["friends felled"]) == (10, -10)  # DMG 67


@pytest.mark.parametrize(("orders", "end"), [("default", "dies"), ("take prisoners", "captured")])
def test_the_players_keep_no_wolf_for_a_prisoner(orders, end):
    sides = {"Party": [HILD | {"tactics": orders}], "Foes": [{"monster": "wolf", "conditions": ["asleep"]}]}
    assert fates(fight(sides))["Wolf"] == end


def test_a_fallen_troll_is_no_captive_and_the_report_says_what_it_assumed():
    lord = HILD | {"level": 20, "hp": 900, "str": "18/00"}
    summary = fracas.simulate(encounter({"Party": [lord], "Foes": ["troll"]}), 10, seed=1)
    assert (summary.risks[1].dies.value, summary.risks[1].captured.value) == (1, 0)
    assert any("acid or fire" in line for line in summary.tactics)


def test_the_report_says_that_an_order_keeps_a_caster_from_casting():
    mage = WREN | {"spells": ["sleep"], "tactics": "shoot"}
    summary = fracas.simulate(encounter({"Party": [mage], "Foes": ["orc"]}), 1, seed=1)
    assert "Wren: shoot, and so casts no spells." in summary.tactics


def test_riders_their_mounts_and_those_on_foot_have_a_row_each():
    foes = [{"monster": "bandit", "count": 5, "mount": "light warhorse"}, "6 bandits"]
    summary = fracas.simulate(encounter({"Party": [HILD], "Foes": foes}), 1, seed=1)
    assert [risk.name for risk in wording.risks(summary)[1:]] == [
        "Bandit, mounted (each of 5)",
        "Bandit's light warhorse (each of 5)",
        "Bandit (each of 6)",
    ]


@pytest.mark.parametrize("rules", ["walkthrough", "osric"])
@pytest.mark.parametrize(("start", "end"), [(100, 60), (300, 180), (40, 40)])
def test_one_can_close_to_a_stated_distance(rules, start, end):
    first = {"declare": {"Wren": "close Ogre, at 60 ft"}}
    after = fight({"Party": [WREN], "Foes": [POST]}, first, distance=start, rules=rules).result.fight
    assert after.field.distance(*after.figures) == end  # She moves 120 ft a round.


def test_a_magic_user_left_behind_comes_into_range():
    orcs = {"monster": "orc", "count": 6, "hp": 50, "tactics": "wait"}
    fought = fight({"Party": [HILD, WREN | {"spells": ["sleep"]}], "Foes": [orcs]}, rounds=3, distance=150)
    assert actions(fought, "Wren") == ["wait", "close", "cast"]


@pytest.mark.parametrize(("foes", "on_wren"), [(2, 0), (3, 1)])
def test_chargers_reach_the_magic_user_only_when_her_friends_are_all_met(foes, on_wren):
    sides = {"Party": [WREN | {"spells": ["light"]}, HILD, ULF], "Foes": [f"{foes} hobgoblins"]}
    fought = fight(sides, {"declare": {"Party": "wait"}}, distance=60)
    assert sum(roll["target"] == "Wren" for roll in fought.rolls("attack")) == on_wren


def test_a_move_that_reaches_nobody_is_not_told_as_a_forestalled_attack():
    first = {"declare": {"Hild": "charge Orc", "Wren": "wait", "Orc": "wait"}}
    second = {"declare": {"Hild": "wait", "Wren": "cast magic missile at Orc", "Orc": "wait"}}
    mage = WREN | {"level": 20, "spells": ["magic missile"]}
    fought = fight({"Party": [HILD, mage], "Foes": ["orc"]}, first, second, distance=250)
    assert fought.result.winner == "Party"
    assert "ends it first" not in fought.result.text(brief=True)
