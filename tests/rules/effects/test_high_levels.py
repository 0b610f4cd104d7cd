"""What a name-level party meets: anti-magic, walls at its back, and the immunities of its classes and races."""

import pytest
from armoury import MAGE, MAN, added, go, lost, meet, state, wearing

SHELLED = MAGE | {"level": 12, "spells": ["anti-magic shell"]}
SHELL = go("cast anti-magic shell")
FRIEND = {"name": "Friend", "class": "fighter", "level": 9, "hp": 90, "tactics": "wait"}


def test_a_vorpal_sword_and_a_girdle_are_nothing_against_one_in_a_shell():
    foe = MAN | wearing("girdle of hill giant strength", weapon="vorpal sword", str=17)
    fought = meet(
        SHELLED | wearing("bracers AC 2", "ring of protection +2"), foe, SHELL, go("", "", "strike Hero", "20 5")
    )
    assert fought.roll("attack")["need"] == 10 - 1  # AC 10, with +1 for his own STR.
    assert (lost(fought, "Hero"), state(fought, "Hero")) == (5 + 1, [])


def test_one_in_a_shell_spends_no_charge_and_cannot_hurt_a_gargoyle():
    hero = SHELLED | {"weapon": "staff of striking"}
    fought = meet(hero, MAN, SHELL, go("strike Foe", "19 4"))
    assert lost(fought) == 4 and "spends" not in fought.prose
    assert lost(meet(hero, "gargoyle", SHELL, go("strike Foe", "19"))) == 0


def test_a_magic_arrow_is_a_plain_one_in_the_shell():
    foe = MAN | wearing("6 arrows +2", weapon="long bow +1")
    fought = meet(SHELLED, foe, SHELL, go("", "", "shoot Hero with arrow +2", "19 4"), distance=50)
    assert (added(fought, "attack", "Foe")["anti-magic"], lost(fought, "Hero")) == (-3, 4)


def test_a_ring_adds_nothing_to_saves_in_a_shell():
    fought = meet(
        SHELLED | wearing("ring of protection +2"), "giant spider", SHELL, go("", "19", "strike Hero", "19 1 1")
    )
    assert fought.roll("save")["need"] == 11


def test_a_holy_sword_is_a_plain_one_before_a_beholders_eye():
    paladin = wearing("girdle of stone giant strength", weapon="holy avenger", spells=["bless"], rate=1)
    paladin |= {"class": "paladin", "level": 9}
    fought = meet(paladin, "beholder", go("strike Foe", "1 19 7"), friends=[FRIEND])
    assert (fought.roll("attack", "Hero")["need"], lost(fought)) == (12, 7)


@pytest.mark.parametrize(("foe", "points"), [("ogre", 0), ({"hd": 4, "attacks": "1d4", "int": 0}, 24)])
def test_only_the_mindless_fall_back_through_a_wall_of_ice(foe, points):
    wall = go("cast wall of ice at Foe", "", "strike Friend", "1")
    hero = MAGE | {"level": 12, "spells": ["wall of ice"]}
    fought = meet(hero, foe, wall, go(its="fall back"), friends=[FRIEND | {"tactics": "strike"}])
    assert sum(hurt["real"] for hurt in fought.of("wound", cause="wall of ice", who="Foe")) == points
    assert fought.of("wound", cause="wall of ice", who="Friend") == []


def test_magic_resistance_does_not_spare_the_drinker_of_speed_his_year():
    fought = meet(wearing("potion of speed", magic_resistance=100), MAN, go("drink potion of speed"))
    assert fought.rolls("resistance") == [] and "ages 1 year" in fought.prose


@pytest.mark.parametrize(("dice", "conditions"), [("90", []), ("91 1", ["stunned"])])
def test_a_cavalier_resists_a_mind_blast_nine_times_in_ten(dice, conditions):
    fought = meet({"class": "cavalier"}, "mind flayer", go("", dice, "use mind blast at Hero"), distance=30)
    assert state(fought, "Hero") == conditions


@pytest.mark.parametrize(("level", "who", "saves"), [(7, "dryad", 0), (6, "dryad", 1), (7, "witch", 1)])
def test_a_druid_of_7th_level_is_proof_against_woodland_charms(level, who, saves):
    charmer = {"name": who, "hd": 2, "attacks": "1d4", "powers": ["spells(charm_person)"], "tactics": "wait"}
    round = go() | {"declare": {who: "use charm person at Hero"}}
    fought = meet({"class": "druid", "level": level, "weapon": "club"}, MAN, round, foes=[charmer])
    assert len(fought.rolls("save", "Hero")) == saves


@pytest.mark.parametrize(
    ("foe", "its", "dice", "saves"),
    [
        (MAN | {"weapon": "dagger of venom"}, "strike Hero", "20 1", 0),
        ({"monster": "drow"}, "shoot Hero", "20 1", 0),
        ({"class": "cleric", "level": 9, "spells": ["poison"]}, "cast poison at Hero", "20", 0),
        ({"monster": "giant spider"}, "strike Hero", "20 1 1", 1),
    ],
)
def test_a_duergar_fears_only_a_creatures_own_poison(foe, its, dice, saves):
    distance = 30 if "shoot" in its else "melee"
    fought = meet({"race": "duergar"}, foe, go("", "", its, dice), distance=distance)
    assert len(fought.rolls("save", "Hero")) == saves


@pytest.mark.parametrize(("resistance", "spells"), [(60, 0), (5, 1)])
def test_tactics_cast_nothing_that_magic_resistance_is_sure_to_stop(resistance, spells):
    """A 3rd-level caster adds 40% to it."""
    hero = MAGE | {"level": 3, "spells": ["sleep"], "tactics": "stand ground"}
    fought = meet(hero, {"monster": "ogre", "magic_resistance": resistance}, go(), distance=40)
    assert len(fought.of("spell")) == spells


def test_a_giant_says_why_it_throws_at_another():
    hound = {"monster": "wolf", "name": "Wolf", "tactics": "charge"}
    logs = (
        meet(
            {},
            {"monster": "hill giant", "tactics": "shoot"},
            go(),
            foes=[hound],
            friends=[FRIEND],
            distance=40,
            seed=seed,
        )
        for seed in range(8)
    )
    for fought in logs:
        aimed, hit = fought.of("act", who="Foe")[0]["target"], fought.roll("attack", "Foe")["target"]
        assert (aimed != hit) == ("no longer a clear mark" in fought.prose)


def test_a_holy_sword_in_anti_magic_guards_no_friend():
    paladin = {"class": "paladin", "level": 9, "weapon": "holy avenger", "spells": ["bless"]}
    fought = meet(paladin, "beholder", go(its="use eyes"), friends=[FRIEND], distance=20)
    assert "turns on Friend" in fought.prose and fought.rolls("resistance") == []


def test_an_own_spell_of_one_tag_repeats_it():
    arrow = {"name": "acid arrow", "level": 2, "effect": "cast(on=foe,range=6,lasts=2r,repeats=1r); damage(dice=1d4)"}
    hero = MAGE | {"spells": ["acid arrow"], "own_spells": [arrow]}
    fought = meet(hero, MAN, go("cast acid arrow at Foe", "4"), go("", "3"), go("", "2"), go())
    assert [hurt["real"] for hurt in fought.of("wound")] == [4, 3, 2]
