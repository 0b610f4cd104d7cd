"""Walls, clouds and darkness: rulings zones, walls and darkness."""

import pytest
from rules.effects.spells.spellbook import caster, does, lost, man, monster, rounds_with, said, scene, worked
from support import fight, modifiers

MU, CL, DR, IL = "magic-user", "cleric", "druid", "illusionist"
CROSS = "close Mage"


def crossing(calling, spell, dice, foe=None, level=12):
    return worked(
        calling,
        level,
        spell,
        "Foe",
        {},
        [foe or man(hp=99)],
        [does(dice, Foe=CROSS)],
        distance=50 if calling != CL else 30,
    )


@pytest.mark.parametrize(
    ("calling", "spell", "faces", "foe", "points"),
    [
        (MU, "wall of fire", [6, 1], None, 19),
        (MU, "wall of fire", [6, 1], monster("zombie", hp=99), 38),
        (DR, "wall of fire", [4, 1, 1, 1], None, 19),
        (MU, "wall of ice", [], None, 24),
        (DR, "wall of thorns", [], man(armour="chain", dex=18), 13),
        (CL, "blade barrier", [8] * 8, None, 64),
    ],
)
def test_the_price_of_passing_a_wall(calling, spell, faces, foe, points):
    fought = crossing(calling, spell, {"Mage": faces} if faces else {}, foe)
    assert lost(fought) == points


def test_a_prismatic_wall_does_70_and_calls_for_four_saves():
    then = [does({"Foe": [20] * 4}, Foe=CROSS)]
    fought = worked(IL, 14, "prismatic wall", "Foe", {}, [man(hp=99)], then, distance=10)
    assert (lost(fought), len(fought.rolls("save"))) == (70, 4)


@pytest.mark.parametrize("spell", ["wall of stone", "wall of iron", "wall of force"])
def test_a_solid_wall_stops_movers_missiles_and_spells(spell):
    foes = [man(), man("Archer", weapon="long bow"), caster(MU, 5, "fireball", name="Witch")]
    then = does(Foe=CROSS, Archer="shoot Mage", Witch="cast fireball at Mage")
    fought = fight({"Us": [caster(MU, 12, spell)], "Them": foes}, does(Mage=f"cast {spell} at Foe"), then, distance=30)
    assert fought["Foe"]["position"] == 16
    assert [f"the {spell} hides Mage" in one["reason"] for one in fought.of("refused")] == [True, True]


def test_in_a_melee_a_wall_cuts_off_only_those_not_yet_engaged_and_scorches_them():
    first = does({"Mage": [4, 3], "Foe": [1]}, Mage="cast wall of fire at Other", Foe="strike Pal")
    fought = scene([caster(MU, 7, "wall of fire"), man("Pal")], [man(), man("Other")], first)
    assert (lost(fought), lost(fought, "Other"), lost(fought, "Pal")) == (0, 7, 0)
    assert said(fought, "cuts off Other")


@pytest.mark.parametrize(("hp", "crosses"), [(40, False), (200, True)])
def test_default_tactics_wait_out_a_wall_unless_it_is_a_trifle(hp, crosses):
    first = does(Mage="cast wall of fire at Foe", Foe="wait")
    fought = scene(
        [caster(MU, 7, "wall of fire", hp=200)], [man(hp=hp, tactics="strike")], first, rounds=10, distance=60
    )
    assert (lost(fought) > 0, min(one["round"] for one in fought.rolls("attack"))) == (crosses, 2 if crosses else 9)


def test_a_monster_that_is_walled_off_for_good_leaves():
    first = does(Mage="cast wall of stone at Foe", Foe="wait")
    fought = scene([caster(MU, 12, "wall of stone")], [man(tactics="strike")], first, rounds=5, distance=40)
    assert fought.result.winner == "Us"


@pytest.mark.parametrize(("spell", "face", "left"), [("wall of ice", 50, 0), ("wall of ice", 51, 1)])
def test_a_wall_can_be_dispelled(spell, face, left):
    then = [does({"Foe": [face]}, Foe="cast dispel magic at Mage")]
    fought = worked(MU, 9, spell, "Foe", {}, [caster(MU, 9, "dispel magic", name="Foe")], then, distance=40)
    assert len(fought.result.fight.field.zones) == left


@pytest.mark.parametrize(
    ("calling", "spell"),
    [
        (CL, "darkness"),
        (CL, "continual darkness"),
        (MU, "darkness, 15' radius"),
        (IL, "wall of fog"),
        (DR, "obscurement"),
    ],
)
def test_in_darkness_attacks_are_at_minus_four_once(calling, spell):
    fought = worked(calling, 9, spell, then=[does(Foe="strike Mage")])
    assert sum(modifiers(fought.roll("attack", "Foe")).values()) == -4


def test_darkness_is_left_behind_and_ends_on_time():
    then = [does(Foe=CROSS), *[does()] * 15]
    fought = worked(MU, 5, "darkness, 15' radius", then=then, distance=50)
    assert (rounds_with(fought, "Foe", "blind"), rounds_with(fought, "Bystander", "blind")[-1]) == ([1], 15)


def test_a_fog_cloud_drifts_off():
    fought = worked(IL, 3, "fog cloud", then=[does()] * 4, distance=40)
    assert rounds_with(fought, "Foe", "blind") == [2, 3, 4]


def test_cloudkill_goes_by_hit_dice():
    foes = [man("Four", 4), monster("ogre", "Ogre"), man("Six", 6), man("Seven", 7)]
    fought = worked(MU, 9, "cloudkill", "Four", {"Ogre": [14], "Six": [11]}, foes, distance=20)  # Both need 11.
    assert [fought[one["name"]]["conditions"] for one in foes] == [["dead"], ["poisoned"], [], []]


def test_an_incendiary_cloud_flares_in_its_third_to_fifth_rounds():
    then = [does(), *[does({"Foe": [2]})] * 3, does()]
    fought = worked(MU, 16, "incendiary cloud", "Foe", {"Mage": [6]}, then=then, distance=30)
    assert [(one["round"], one["real"]) for one in fought.of("wound", who="Foe")] == [(3, 8), (4, 16), (5, 8)]


def test_an_insect_plague_stings_all_and_routs_the_weak():
    fought = worked(CL, 9, "insect plague", them=[man(level=2), man("Other", 3)], then=[does()], distance=300)
    assert ("fled" in fought["Foe"]["conditions"], lost(fought, "Other"), lost(fought, "Mage")) == (True, 2, 0)


def test_creeping_doom_is_spent_by_what_it_kills():
    fought = worked(DR, 12, "creeping doom", "Foe", {"Mage": [1]}, [man(hp=500)], distance=40)
    assert (fought["Foe"]["conditions"], lost(fought, "Bystander"), fought.result.fight.field.zones) == (
        ["dead"],
        0,
        (),
    )


def test_a_web_catches_whoever_walks_through_later_but_not_one_who_attacks_those_in_it():
    web = does({"Foe": [2]}, Mage="cast web at Foe only", Other="fall back")
    then = does({"Other": [2]}, Other=CROSS), does(Pal="close Foe")
    fought = scene([caster(MU, 12, "web"), man("Pal")], [man(), man("Other")], web, *then, distance=50)
    assert (fought["Other"]["conditions"], fought["Pal"]["conditions"]) == (["entangled"], [])


def test_silence_goes_about_with_its_bearer():
    fought = worked(CL, 3, "silence, 15' radius", "Foe", {"Foe": [2]}, then=[does(Foe=CROSS)], distance=60)
    assert [rounds_with(fought, name, "silenced") for name in ("Foe", "Bystander", "Mage")] == [[1, 2], [1], [2]]


def test_one_whom_the_last_step_kills_strikes_no_blow():
    then = [does({"Mage": [8] * 8}, Foe="strike Mage")]
    fought = worked(CL, 11, "blade barrier", then=then)
    assert (fought["Foe"]["conditions"], fought.rolls("attack")) == (["dead"], [])
