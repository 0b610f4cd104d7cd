import pytest
from support import fight, modifiers


@pytest.mark.parametrize(("light", "expected"), [("sunlight", {"sunlight": -1}), ("normal", {})])
def test_an_orc_is_at_minus_one_only_in_sunlight(duel, light, expected):
    fought = duel("orc", ("wait", "", "strike Hero", "1"), light=light, rulings={"weapon-vs-armour": "off"})
    assert modifiers(fought.roll("attack", "Foe")) == expected


def test_a_unicorns_bonus_is_for_its_horn_alone(duel):
    fought = duel("unicorn", ("wait", "", "strike Hero", "1 1 1"))
    assert [sum(modifiers(roll).values()) for roll in fought.rolls("attack", "Foe")] == [0, 0, 2]


def test_a_displacer_beast_is_hard_to_hit_and_a_brigand_is_steady(duel):
    fought = duel("displacer beast", ("strike Foe", "1", "wait", ""))
    assert modifiers(fought.roll("attack", "Hero")) == {"hard to hit": -2}
    fought = duel({"monster": "brigand", "hp": "2/6"}, ("wait", "", "wait", "1"), rulings={"morale": "on"})
    assert modifiers(fought.roll("morale", "Foe"))["its own bonus"] == 5


def test_an_ogre_adds_two_only_to_a_weapons_own_dice(duel):
    assert duel("ogre", ("wait", "", "strike Hero", "20 4"))["Hero"]["hp"] == 56
    assert duel({"monster": "ogre", "weapon": "long sword"}, ("wait", "", "strike Hero", "20 4"))["Hero"]["hp"] == 54


def test_a_save_bonus_counts_only_against_what_it_names(duel):
    me = {"powers": ["save_bonus(bonus=+3,vs=poison)"]}
    assert duel("giant spider", ("wait", "20", "strike Hero", "20 1 1"), me=me).roll("save")["need"] == 8
    assert duel("cockatrice", ("wait", "20", "strike Hero", "20 1"), me=me).roll("save")["need"] == 12


def test_a_berserker_strikes_twice_or_once_at_plus_two(duel):
    assert len(duel("berserker", ("wait", "", "strike Hero", "1 1")).rolls("attack", "Foe")) == 2
    (blow,) = duel("berserker", ("wait", "", "charge Hero", "1"), distance=40).rolls("attack", "Foe")
    assert modifiers(blow)["berserk"] == 2


@pytest.mark.parametrize(
    ("race", "foe", "bonus"),
    [
        ("dwarf", "orc", 1),
        ("dwarf", "kobold", 0),
        ("gnome", "kobold", 1),
        ("gnome", "hobgoblin", 0),
        ("elf", "wolf", 1),
    ],
)
def test_demi_humans_have_their_bonuses_to_hit(duel, race, foe, bonus):
    fought = duel(foe, ("strike Foe", "1", "wait", ""), me={"race": race}, rulings={"weapon-vs-armour": "off"})
    assert sum(modifiers(fought.roll("attack", "Hero")).values()) == bonus


@pytest.mark.parametrize(("foe", "penalty"), [("hill giant", -4), ("ogre mage", -4), ("giant rat", 0), ("gnoll", 0)])
def test_giants_and_ogres_find_a_dwarf_hard_to_hit(duel, foe, penalty):
    fought = duel(foe, ("wait", "", "strike Hero", "1"), me={"race": "dwarf"})
    assert modifiers(fought.roll("attack", "Foe")).get("target is a dwarf", 0) == penalty


def test_a_classed_dwarf_from_the_bestiary_has_its_bonus_once():
    dwarf = {"name": "Hero", "monster": "dwarf", "class": "fighter"}
    fought = fight(
        {"Party": [dwarf], "Foes": ["orc"]}, {"declare": {"Orc": "wait"}}, rulings={"weapon-vs-armour": "off"}
    )
    assert sum(modifiers(fought.roll("attack", "Hero")).values()) == 1


@pytest.mark.parametrize(("foe", "damage"), [("bugbear", 8), ("ettin", 8), ("giant crab", 3)])
def test_a_ranger_adds_his_level_against_the_giant_class(duel, foe, damage):
    fought = duel({"monster": foe, "hp": 20}, ("strike Foe", "20 3", "wait", ""), me={"class": "ranger"})
    assert fought["Foe"]["hp"] == 20 - damage
