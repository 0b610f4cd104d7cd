"""What a stat block becomes as an entry, and what is left unread."""

import pytest
from support import power

from fracas.reading.combatants import from_mapping
from fracas.reading.text.reader import read


def only(text):
    (block,) = read(text)
    return block


def test_a_character_in_prose_keeps_every_detail():
    block = only("Oswin, a 2nd level cleric with a flail (WSF 7, length 4') and scale armor+shield (AC5), STR 14")
    assert block.unread == ()
    assert block.mapping == {
        "name": "Oswin",
        "class": "cleric",
        "level": "2",
        "weapon": {"name": "footman's flail", "speed": "7", "length": "4"},
        "armour": "scale mail",
        "shield": "yes",
        "ac": "5",
        "str": "14",
    }


@pytest.mark.parametrize(
    ("text", "monster"),
    [
        ("5 Goblin Sentries (AC 6)", "goblin"),
        ("Half-orc brigands (2): AC 7", "brigand"),
        ("A gnoll warlord (AC 3)", "gnoll"),
        ("Kobold bandits (4): AC 7", "kobold"),
        ("Orc zombies (4): AC 8", "zombie"),
        ("Snagga, an orc chief (AC 4)", "orc"),
        ("Ogre mage (AC 4)", "ogre mage"),
        ("SPIDER, Giant\nARMOR CLASS: 4", "giant spider"),
        ("Wolf Harrigan, 3rd level fighter", None),
        ("Wolf spider (AC 6)", None),
        ("Troll slayer (AC 3)", None),
        ("Half-ogre (AC 5)", None),
        ("Gimble, gnome illusionist 3", None),
    ],
)
def test_a_block_inherits_only_from_a_creature_that_it_is(text, monster):
    assert only(text).mapping.get("monster") == monster


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("#AT 3; D 1-4/1-4/2-8", {"attacks": "1d4/1d4/2d4"}),
        ("#AT 2 claws, 1 bite; D 1-3/1-6", {"attacks": "claw 1d3/claw 1d3/bite 1d6"}),
        ("#AT 1; D 2-9 (long sword +1)", {"weapon": "long sword +1", "damage": "1d8+1"}),
        ("#AT 3/2; D 1-8 by scimitar", {"weapon": "scimitar", "damage": "1d8", "rate": "3/2"}),
        ("#AT 2; D 1-8 (sword)/1-4 (dagger)", {"weapon": "long sword", "off_hand": "dagger", "damage": "1d8"}),
        ("#AT 2; D 1-6 (spear)/1-4 (bite)", {"attacks": "weapon/bite 1d4", "weapon": "spear", "damage": "1d6"}),
        ("D short bow or mace", {"weapon": "footman's mace", "weapons": ["short bow"]}),
        ("D 1-3/1-3; carries a club", {"attacks": "1d3/1d3", "weapon": "none", "weapons": ["club"]}),
        ("+2 chainmail, shield +1, great helm", {"armour": "chain mail +2", "shield": "+1", "helmet": "visored"}),
        ("cloak of protection +2; MR 35%; morale 60%", {"protection": "+2", "magic_resistance": "35", "morale": "60"}),
        ("Size L (7'6\" tall), 300 lbs", {"size": "L", "height": "90", "weight": "300"}),
        ("Str 18(00), AL CE, female", {"str": "18/00", "alignment": "chaotic evil", "sex": "female"}),
        ("Spells: shield, sleep (x2); web", {"spells": ["shield", "sleep", "sleep", "web"]}),
        ("2 potions of healing", {"items": ["2 potions of healing"]}),
        ("wand of fear (5 charges, level 6)", {"items": ["wand of fear (5 charges, level 6)"]}),
        ("2 claws (1d4) and a bite (2d6)", {"attacks": "claw 1d4/claw 1d4/bite 2d6"}),
        ("scroll of fireball", {"items": ["scroll of fireball"]}),
        ("SA surprise on a 1-4", {"powers": "surprises(1-4)"}),
        ("D 1-2 + poison (save at +2)", {"attacks": "1d2", "powers": "poison(save=+2)"}),
        ("SD regenerates 2 hp per round", {"powers": "regenerate(hp=2)"}),
        ("SD +2 or better weapon to hit", {"powers": "needs_weapon(plus=2)"}),
        ("SD immune to fire, cold and poison", {"powers": "immune(fire/cold/poison)"}),
        ("SA drains two levels", {"powers": "drain(levels=2)"}),
        ("THAC0 16; XP 120 + 3/hp; Treasure: Q; Frequency: rare", {}),
    ],
)
def test_fields_become_the_keys_of_an_entry(fields, expected):
    block = only(f"Skulk: HD 3; {fields}")
    assert (block.mapping, block.unread) == ({"name": "Skulk", "hd": "3", **expected}, ())
    assert from_mapping(block.mapping).sheets[0].level == 3


@pytest.mark.parametrize(
    ("fields", "unread"),
    [
        ("SA weak poison", "weak poison"),
        ("SA paralysis for 1 turn", "paralysis for 1 turn"),
        ("SD vulnerable to fire, poison", "vulnerable to fire, poison"),
        ("SA breath weapon", "breath weapon"),
        ("SA fights as a 4th level fighter", "fights as a 4th level fighter"),
        ("never uses a shield", "never uses a shield"),
        ("ML 8", "ML 8"),
        ("AC 15", "AC 15"),
    ],
)
def test_what_is_in_doubt_is_reported_and_not_used(fields, unread):
    block = only(f"Skulk: HD 3; {fields}")
    assert block.unread == (unread,)
    assert block.mapping == {"name": "Skulk", "hd": "3"}


def test_an_armour_class_with_a_shield_does_not_give_a_shield():
    block = only("Sentry: AC 5 (4 with shield)")
    assert (block.mapping, block.unread) == ({"name": "Sentry", "ac": "5"}, ("(4 with shield)",))


def test_hit_points_that_do_not_match_the_count_are_not_shared_out():
    block = only("4 orcs: AC 6; hp 5, 4, 3")
    assert ("hp" in block.mapping, block.mapping["count"]) == (False, "4")
    assert [doubt.question for doubt in block.doubts] == ["The text gives 4 of them, and hit points for 3."]


def test_a_list_of_hit_points_gives_the_count():
    mapping = only("Harpies: AC 7; hp 9, 14").mapping
    assert (mapping["name"], mapping["count"], mapping["hp"]) == ("Harpy", "2", ["9", "14"])


def test_each_figure_may_have_its_own_level():
    sheets = from_mapping(only("Thieves (3): AC 7; Levels 4, 2, 1; hp 15, 8, 3").mapping).sheets
    assert [(sheet.name, sheet.level) for sheet in sheets] == [("Thief 1", 4), ("Thief 2", 2), ("Thief 3", 1)]


def test_a_stated_power_keeps_the_details_that_the_bestiary_has():
    spider = from_mapping(only("Large spider: AC 8; SA poison").mapping).sheets[0]
    troll = from_mapping(only("Troll: AC 4; SD regenerates 5 hp/round").mapping).sheets[0]
    assert power(spider, "poison").number("save") == 2
    assert (power(troll, "regenerate").number("hp"), power(troll, "regenerate").words("except")) == (
        5,
        ("fire", "acid"),
    )


def test_a_dragon_has_its_age_and_a_hydra_its_heads():
    assert only("A very old green dragon (AC 2)").mapping["age"] == "very old"
    assert only("Six-headed hydra (AC 5)").mapping["heads"] == "6"
