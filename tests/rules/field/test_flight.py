"""Flight (DMG 49-53; rulings flier-reach, flier-room and flier-fall)."""

import pytest
from cast import beast, clash, deeds, lost, mage, man, turn
from support import modifiers

from fracas.rules.field.flight import Wheeling
from fracas.rules.sequence import legality
from fracas.rules.sequence import round as sequence

OPEN = {"place": "outdoors", "distance": 90}
WAITS = man("Ann", tactics="wait")


def flier(name="It", how="class=c,wings=bare", **keys):
    return beast(name, powers=[f"fly(rate=18,{how})"], move=3, **keys)


def heights(fought, who):
    rosters = fought.of("roster")[1:]
    return [one["height"] for roster in rosters for one in roster["combatants"] if one["name"] == who]


def test_a_stirge_crosses_a_room_at_its_flying_rate_and_stays_to_drink():
    stirge = {"name": "It", "monster": "stirge"}
    fought = clash(WAITS, stirge, turn(It="20 1"), turn(It="4"), distance=100)
    assert "contact in segment 3" in fought.text  # 90 ft at 36 ft a segment.
    assert (lost(fought, "Ann"), heights(fought, "It")) == (5, [0, 0])


def test_a_swooper_strikes_every_second_round_and_a_dive_doubles_its_dice():
    fought = clash(WAITS, flier(), turn(It="20 3"), turn(), turn(It="20 2"), **OPEN)
    assert deeds(fought, "It") == ["charge", "fly", "charge"]
    assert (lost(fought, "Ann"), heights(fought, "It")) == (10, [0, 30, 0])


def test_under_a_ceiling_of_twenty_feet_it_swoops_but_cannot_dive():
    fought = clash(WAITS, flier(), turn(It="20 3"), turn(), distance=90, ceiling=20)
    assert (lost(fought, "Ann"), heights(fought, "It")) == (3, [0, 20])


def test_its_target_strikes_back_but_cannot_reach_it_as_it_wheels():
    fought = clash(man("Ann"), flier(), turn(), turn({"Ann": "strike It"}), **OPEN)
    assert [roll["round"] for roll in fought.rolls("attack", "Ann")] == [1]
    assert "30 ft up, and out of reach" in fought.of("refused")[0]["reason"]


def test_a_hoverer_stays_and_melees():
    fought = clash(WAITS, flier(how="class=b"), turn(), turn(), **OPEN)
    assert deeds(fought, "It") == ["charge", "strike"]


@pytest.mark.parametrize(("scene", "gap"), [({}, 410), ({"ceiling": 40}, 260), ({"ceiling": 40, "width": 10}, 410)])
def test_a_dragon_needs_room_to_fly(scene, gap):
    dragon = {"name": "It", "monster": "red dragon"}  # It walks at 9" and flies at 24".
    assert clash(WAITS, dragon, turn({"It": "close Ann"}), distance=500, **scene)["It"]["position"] == gap


def test_it_climbs_at_half_its_rate():
    script = turn({"It": "fly to 500 ft"})
    assert clash(WAITS, flier(altitude=0), script, ceiling=500, distance=50)["It"]["height"] == 90


def test_levitation_is_twenty_feet_a_round_and_never_sideways():
    me = mage("Wren", powers=["levitate"])
    fought = clash(me, beast("It", tactics="wait"), turn({"Wren": "fly"}), turn({"Wren": "close It"}), **OPEN)
    assert heights(fought, "Wren")[0] == 20
    assert "only up and down" in fought.of("refused")[0]["reason"]


@pytest.mark.parametrize(("feet", "penalty"), [(60, -2), (130, -5), (200, None)])
def test_shooting_on_the_wing(feet, penalty):
    archer = man("It", weapon="long bow", powers=["fly(rate=12,class=c)"])
    fought = clash(WAITS, archer, turn({"It": "shoot Ann"}), distance=feet, ceiling=30)
    if penalty is None:
        assert "out of range" in fought.of("refused")[0]["reason"]
    else:
        shot = modifiers(fought.roll("attack"))
        assert shot["on the wing"] + shot.get("medium range", 0) == penalty


def test_breath_from_the_air_is_saved_against_at_plus_two():
    fought = clash(
        man("Ann", level=9), {"monster": "red dragon"}, turn({"Red dragon": "breathe"}), place="outdoors", distance=40
    )
    assert modifiers(fought.roll("save")) == {"breathed on the wing": 2}


@pytest.mark.parametrize(
    ("wings", "wounds", "height", "fell"),
    [
        ("bare", 18, 30, 0),
        ("bare", 19, 0, 0),
        ("bare", 29, 0, 6),
        ("feathered", 28, 30, 0),
        ("feathered", 29, 0, 0),
        ("none", 38, 30, 0),
    ],
)
def test_wounds_bring_the_winged_down(wings, wounds, height, fell):
    it = flier(how=f"wings={wings}", hp=40, wounds=min(wounds, 19), tactics="wait")
    bow = {
        "name": "long bow",
        "missile": {"kind": "bow", "rate": 1, "ranges": [70, 140, 210], "damage": "1d20", "damage_large": "1d20"},
    }
    shot = wounds - min(wounds, 19) + 1
    dice = {"Ann": f"20 {shot}"} | ({"It": "1 2 3"} if fell else {})
    fought = clash(man("Ann", weapon=bow), it, turn({"Ann": "shoot It"}, **dice), **OPEN)
    assert (fought["It"]["height"], lost(fought, "It")) == (height, wounds + 1 + fell)


def test_a_sleeper_falls_and_the_fall_wakes_it():
    it = flier(altitude=50, tactics="wait", hd=1)
    fought = clash(mage("Wren", "sleep"), it, turn({"Wren": "cast sleep at It"}, It="1 2 3 4 5"), **OPEN)
    assert (lost(fought, "It"), fought["It"]["conditions"], fought.result.fight.over) == (15, ["prone"], False)


def test_a_dragon_strikes_awe_as_it_flies_over():
    dragon = {"name": "It", "monster": "red dragon"}
    assert not clash(WAITS, dragon, turn({"It": "fly"}), **OPEN).rolls("save")
    assert clash(WAITS, dragon, turn({"It": "fly over Ann"}), **OPEN).roll("save")["who"] == "Ann"


@pytest.mark.parametrize("foe", ["griffon", "manticore", "harpy", "giant wasp", "ogre mage", "giant eagle"])
def test_no_fight_with_a_flier_stalls(foe):
    for me in (man("Ann", level=6, hp=40), {"monster": "hippogriff"}):
        assert clash(me, {"monster": foe}, rounds=80, **OPEN).result.fight.over


def test_a_creature_that_comes_back_from_magical_fear_has_still_its_powers():
    script = turn({"Wren": "cast fear at It"}, It="1"), *[turn({"Wren": "wait"})] * 8
    foes = [flier(tactics="wait"), beast("Far", tactics="wait", powers=["immune(fear)"])]
    fought = clash(mage("Wren", "fear", level=7), foes, *script, distance=30)
    it = fought.result.fight.figures[1]
    assert fought.of("changed", who="It", lost=["fled", "frightened"])
    assert fought.result.fight.field.wings(it).speed == 18


def test_one_that_is_brought_down_as_it_wheels_does_not_try_to_close():
    fight = clash(WAITS, flier(), turn(), **OPEN).result.fight
    sequence.open_round(fight)
    it = fight.figures[1]
    it.real = 50  # Over half, so that its wings no longer bear it (DMG 53).
    fight.field.hold_at(it, 0)
    fight.field.place(it, 40)
    it.declaration = fight.tactics.declare(fight, it)
    assert (bool(it.effect(Wheeling)), legality.refusal(fight, it)) == (True, "")


def test_a_diver_that_is_caught_in_the_air_never_comes_within_reach_of_those_below():
    hawk = beast("Hawk", powers=["fly(rate=48,class=c,wings=feathered)"], move=3, altitude=60)
    orders = {"Ann": "strike It", "Hawk": "charge It", "It": "charge Ann"}
    fought = clash([man("Ann", weapon="halberd"), hawk], flier(altitude=60), turn(orders), distance=200, ceiling=60)
    assert (fought["It"]["height"], fought.rolls("attack", "Ann")) == (60, [])
    assert fought.roll("attack", "It")["target"] == "Hawk"


def test_a_bowman_beneath_a_flier_turns_to_his_sling_when_his_arrows_are_gone():
    bowman = man("Ann", weapon="long bow", weapons=["sling"], items=["2 arrows"])
    fought = clash(bowman, flier(how="class=b", tactics="wait"), turn(), turn(), turn(), **OPEN)
    assert deeds(fought, "Ann") == ["shoot", "draw", "shoot"]
