import pytest
from support import modifiers

from fracas.books.weapons import Harm
from fracas.rules.effects.power import can_hurt, immune_to

MAGE = {"class": "magic-user", "level": 5, "weapon": "dagger", "spells": ["magic missile", "sleep", "fireball"]}
LONE_TROLL = {"monster": "troll", "hp": "3/30"}
BYSTANDER = {"name": "Other", "monster": "ogre", "tactics": "wait"}
WAIT = ("wait", "", "wait", "")
DOWN = ("wait", "", "", "")


@pytest.mark.parametrize(
    ("monster", "weapon", "dice", "damage"),
    [
        ("wight", "dagger", "", 0),
        ("wight", "silver dagger", "3", 3),
        ("wight", "dagger +1", "3", 4),
        ("wraith", "silver dagger", "3", 1),
        ("wraith", "silver dagger +1", "3", 4),
        ("rakshasa", "dagger +2", "3", 2),
        ("rakshasa", "dagger +3", "3", 6),
        ("clay golem", "dagger +3", "", 0),
        ("clay golem", "club +1", "3", 4),
        ("skeleton", "dagger", "3", 1),
        ("skeleton", "club", "3", 3),
        ("giant slug", "club", "", 0),
        ("ghast", "iron dagger", "3", 6),
        ("black pudding", "dagger +1", "", 0),
    ],
)
def test_a_blow_does_what_the_creatures_defences_allow(duel, monster, weapon, dice, damage):
    foe = {"monster": monster, "hp": 40, "ac": 9, "powers": ["aura(effect=flee,below_hd=1)"]}
    fought = duel(foe, ("strike Foe", f"20 {dice}", "wait", ""), me={"weapon": weapon})
    assert fought["Foe"]["hp"] == 40 - damage
    hero, creature = fought.result.fight.figures
    assert can_hurt(hero, hero.weapon, creature) == bool(damage)


def test_the_log_says_why_a_blow_did_nothing(duel):
    assert "It takes a +1 or silver weapon to harm Foe" in duel("wight", ("strike Foe", "20", "wait", "")).prose
    assert "is now in 2 parts" in duel("black pudding", ("strike Foe", "20", "wait", "")).prose


def test_fists_do_nothing_to_what_needs_a_magic_weapon(duel):
    fought = duel({"monster": "gargoyle", "hp": 20}, ("pummel Foe", "6 1 90", "wait", ""), me={"weapon": "none"})
    assert (fought["Foe"]["hp"], "It takes a +1 weapon" in fought.prose) == (20, True)


def test_a_big_monster_strikes_as_a_magic_weapon(duel):
    me = {"powers": ["needs_weapon(plus=1)"]}
    assert duel("ogre", ("wait", "", "strike Hero", "20 5"), me=me)["Hero"]["hp"] == 55
    assert duel("gnoll", ("wait", "", "strike Hero", "20"), me=me)["Hero"]["hp"] == 60


def test_immunity_to_spells_has_its_exceptions(duel):
    wisp = duel("will-o-wisp", WAIT).result.fight.figures[1]
    assert immune_to(wisp, Harm("", frozenset({"spell", "fire"})))
    assert not immune_to(wisp, Harm("", frozenset({"spell", "magic_missile"})))


@pytest.mark.parametrize("monster", ["ghost", "flesh golem"])
def test_the_lifeless_cannot_be_put_to_sleep_charmed_or_frightened(duel, monster):
    creature = duel({"monster": monster, "powers": "none"}, WAIT).result.fight.figures[1]
    assert [immune_to(creature, Harm("", frozenset({kind}))) for kind in ("sleep", "charm", "fear", "fire")] == [
        1,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(("roll", "hurt"), [("80", False), ("81", True)])
def test_magic_resistance_is_five_percent_better_for_each_level_below_eleven(duel, roll, hurt):
    fought = duel({"monster": "vrock", "hp": 40}, ("cast magic missile at Foe", "", "wait", roll), me=MAGE)
    assert (fought.roll("resistance")["need"], fought["Foe"]["hp"] < 40) == (80, hurt)


def test_fire_does_a_mummy_a_point_more_a_die_and_a_roper_saves_badly(duel):
    blast = ("cast fireball at Foe", "2 2 2 2 2", "wait", "1")
    assert duel({"monster": "mummy", "hp": 40}, blast, me=MAGE, distance=100)["Foe"]["hp"] == 25
    fought = duel({"monster": "roper", "magic_resistance": 0}, blast, me=MAGE | {"level": 11}, distance=100)
    assert modifiers(fought.roll("save", "Foe"))["vulnerable"] == -4


def test_a_troll_begins_to_mend_three_rounds_after_its_wound(duel):
    troll, cut = {"monster": "troll", "hp": 30}, ("strike Foe", "20 10", "wait", "")
    assert [duel(troll, cut, *[WAIT] * rounds)["Foe"]["hp"] for rounds in (2, 3, 4, 7)] == [20, 23, 26, 30]


def test_a_felled_troll_rises_if_the_fight_goes_on(duel):
    cut = ("strike Foe", "20 4", "wait", "")
    assert duel(LONE_TROLL, cut, DOWN, DOWN, foes=[BYSTANDER])["Foe"]["conditions"] == ["unconscious"]
    risen = duel(LONE_TROLL, cut, DOWN, DOWN, DOWN, foes=[BYSTANDER])["Foe"]
    assert (risen["hp"], risen["conditions"]) == (2, ["prone"])
    assert "it rises again in 4 rounds, unless acid or fire destroys it" in duel(LONE_TROLL, cut).prose


def test_fire_kills_a_troll_and_its_burns_do_not_mend(duel):
    blast = ("cast fireball at Foe", "2 2 2 2 2", "wait", "1")
    assert duel(LONE_TROLL, blast, me=MAGE, distance=100)["Foe"]["conditions"] == ["dead"]
    assert duel({"monster": "troll", "hp": 30}, blast, *[WAIT] * 5, me=MAGE, distance=100)["Foe"]["hp"] == 20


def test_other_regenerators_stay_dead(duel):
    assert duel({"monster": "lemure", "hp": 2}, ("strike Foe", "20 4", "wait", ""))["Foe"]["conditions"] == ["dead"]


def test_a_boar_fights_on_unless_it_is_brought_below_minus_six(duel):
    boar, cut = {"monster": "boar", "hp": 1}, ("strike Foe", "20 7", "wait", "1")
    assert duel(boar, cut, WAIT)["Foe"]["conditions"] == []
    assert duel(boar, cut, WAIT, WAIT)["Foe"]["conditions"] == ["dead"]
    assert duel(boar, ("strike Foe", "20 8", "wait", ""))["Foe"]["conditions"] == ["dead"]


def test_green_slime_is_left_behind_by_those_who_cannot_hurt_it(duel):
    fought = duel("green slime")
    assert (fought.result.winner, fought.result.rounds, "left behind" in fought.prose) == ("Party", 3, True)
