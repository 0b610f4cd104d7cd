import pytest
from cast import beast, man
from support import encounter

from fracas import resolve
from fracas.books.weapons import Harm
from fracas.rules.combat.saves import saves

SAVES = ("poison", "petrification", "wand", "breath", "spell")


def roll(entry, save, *kinds, face=10):
    """The lowest face that saves, and whether this one did."""
    fight = resolve.begin(encounter({"Red": [entry], "Blue": [man("Bo")]}, [{"dice": face}]), 1)
    saved = saves(fight, fight.figures[0], save, Harm("danger", frozenset(kinds)))
    return fight.log.events[-1].request.need, saved


def need(entry, save, *kinds):
    return roll(entry, save, *kinds)[0]


@pytest.mark.parametrize(
    ("entry", "row"),
    [
        ({"name": "Al", "level": 0}, [16, 17, 18, 20, 19]),
        (man("Al", "ranger", 5), [11, 12, 13, 13, 14]),
        (man("Al", "paladin", 1), [12, 13, 14, 15, 15]),
        (man("Al", "druid", 4), [9, 12, 13, 15, 14]),
        (man("Al", "illusionist", 6), [13, 11, 9, 13, 10]),
        (man("Al", "monk", 9), [11, 10, 10, 14, 11]),
        (man("Al", "fighter/magic-user", "5/5"), [11, 12, 11, 13, 12]),
        (beast("Al", hd="1-1", int=8), [16, 17, 18, 20, 19]),
        (beast("Al", hd="4", int=8), [13, 14, 15, 16, 16]),
        (beast("Al", hd="4+1", int=8), [11, 12, 13, 13, 14]),
        (beast("Al", hd="5+4", int=8), [11, 12, 13, 13, 14]),
        (beast("Al", hd="5+5", int=8), [10, 11, 12, 12, 13]),
        (beast("Al", hd="9", int=0), [8, 12, 13, 13, 14]),
        (beast("Al", hd="2", int=8, powers=["saves_as(class=cleric,level=7)"]), [7, 10, 11, 13, 12]),
    ],
)
def test_each_figure_finds_its_row(entry, row):
    assert [need(entry, save) for save in SAVES] == row


def test_a_save_is_made_on_reaching_the_number_but_never_on_a_one():
    assert [roll(man("Al"), "poison", face=face)[1] for face in (13, 14)] == [False, True]
    assert roll(man("Al", level=17, protection=3), "poison", face=1) == (0, False)


@pytest.mark.parametrize(
    ("race", "row"),
    [("dwarf", [10, 15, 12, 17, 13]), ("halfling", [10, 15, 12, 17, 13]), ("gnome", [14, 15, 12, 17, 13])],
)
def test_the_stout_races_add_their_constitution(race, row):
    assert [need(man("Al", race=race, con=14), save) for save in SAVES] == row


@pytest.mark.parametrize(
    ("keys", "kinds", "bonus"),
    [
        ({"wis": 18}, ["mind"], 4),
        ({"wis": 3}, ["mind"], -3),
        ({"wis": 18, "dex": 18}, [], 0),
        ({"dex": 17}, ["dodge"], 3),
        ({"dex": 17, "conditions": ["stunned"]}, ["dodge"], 0),
        ({"cover": 50}, ["dodge"], 4),
        ({"cover": 50}, ["mind"], 0),
        ({"armour": "chain mail +2"}, ["fire"], 2),
        ({"armour": "chain mail +2"}, ["gas"], 0),
        ({"armour": "chain mail +2"}, ["lightning"], 0),
        ({"armour": "leather +2"}, ["lightning"], 2),
        ({"armour": "leather +1", "protection": 1, "dex": 15}, ["fire", "dodge"], 3),
    ],
)
def test_modifiers_apply_to_their_own_dangers_and_add_together(keys, kinds, bonus):
    assert need(man("Al", **keys), "spell", *kinds) == 17 - bonus


def test_a_druid_adds_two_against_fire_and_lightning():
    assert [need(man("Al", "druid"), "spell", kind) for kind in ("fire", "lightning", "cold")] == [13, 13, 15]
