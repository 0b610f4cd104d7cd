"""One grammar of kit, whether it is in a pasted line or under a key."""

import json

import pytest

from fracas.model.errors import BadInput
from fracas.reading.combatants import from_mapping, from_text, to_mapping
from fracas.reading.entries.magic import find_shortened
from fracas.reading.entries.writing import differences
from fracas.rules.effects.innate import handed_over

BO = {"name": "Bo", "class": "fighter", "level": "2"}


def both_ways(kit):
    return from_text(f"Bo: F2, {kit}")[0], from_mapping(BO | {"items": kit})


@pytest.mark.parametrize(
    ("kit", "weapons", "armour", "shield"),
    [
        ("shield, +1 axe", ["battle axe +1"], ("none", 0), 0),
        ("+5 chain mail, +3 shield, +4 footman's mace", ["footman's mace +4"], ("chain mail", 5), 3),
        ("scale armor+shield and a flail", ["footman's flail"], ("scale mail", 0), 0),
        (
            "Sword, short; Crossbow (heavy); Mace (1d6+1)",
            ["short sword", "heavy crossbow", "footman's mace"],
            ("none", 0),
            None,
        ),
        ("sword, long bow, suit of black leather armour (15 lbs)", ["long sword", "long bow"], ("leather", 0), None),
    ],
)
def test_a_plus_or_a_sort_goes_with_its_own_thing(kit, weapons, armour, shield):
    for entry in both_ways(kit):
        (sheet,) = entry.sheets
        assert [weapon.title for weapon in sheet.weapons] == weapons
        assert ((sheet.armour.name, sheet.armour_plus), sheet.shield_plus if sheet.shield else None) == (armour, shield)
        assert sheet.belongings == ()


@pytest.mark.parametrize(
    ("name", "known_as", "ac"),
    [
        ("sword +1, +3 vs. regenerating creatures", "", 10),
        ("sword +1, +3 vs. lycanthropes and shape changers", "", 10),
        ("sword +1, flame tongue", "flame tongue", 10),
        ("mace +1 of disruption", "mace of disruption", 10),
        ("large shield +1, +4 vs. missiles", "", 8),
        ("boots of striding and springing", "", 9),
        ("dust of sneezing and choking", "", 10),
        ("gauntlets of ogre power", "", 10),
        ("bracers of defense ac 4", "bracers of defence AC 4", 4),
        ("ring of fire resistance", "", 10),
        ("wand of wonder (12 charges)", "wand of wonder", 10),
        ("potion of giant strength", "potion of hill giant strength", 10),
        ("scroll of protection from undead", "", 10),
        ("scroll of charm person or mammal", "", 10),
    ],
)
def test_a_magic_item_keeps_its_whole_name(name, known_as, ac):
    for entry in both_ways(name):
        (sheet,) = entry.sheets
        things = [one.title for one in sheet.weapons] + [item.label for item in sheet.items]
        assert (things, sheet.ac, sheet.belongings) == ([known_as or name], ac, ())
        assert not differences(sheet, from_mapping(json.loads(json.dumps(to_mapping(sheet)))).sheets[0])


@pytest.mark.parametrize("key", ["items", "weapons", "weapon", "armour"])
def test_an_unknown_item_is_carried_under_any_key(key):
    entry = from_mapping(BO | {key: "rope, crown of might, potion of heeling"})
    assert entry.sheets[0].belongings == ("rope", "crown of might", "potion of heeling")
    assert any("'potion of heeling' (the nearest known is 'potion of healing')" in note for note in entry.assumed)


def test_a_misspelt_weapon_is_not_taken_for_another():
    with pytest.raises(BadInput, match="Did you mean 'short"):
        from_mapping(BO | {"weapon": "shrot sword"})
    (entry,) = from_text("Bo: F2, shrot sword")
    assert (entry.sheets[0].weapons, entry.unread) == ((), ("shrot sword",))


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ("Knight: F5, hp 40, mounted on heavy warhorse (AC 7, hp 22), plate mail", "22"),
        ("Knight: F5, hp 40, plate mail, rides a heavy warhorse", "None"),
        ("{name: Knight, class: fighter, armour: plate, mount: {monster: heavy warhorse, hp: 22}}", "22"),
        ("{name: Knight, class: fighter, armour: plate, mount: heavy warhorse}", "None"),
    ],
)
def test_a_mount_is_part_of_its_riders_entry(text, hp):
    (entry,) = from_text(text)
    (knight,) = entry.sheets
    assert (knight.ac, knight.mounted, knight.mount.monster, str(knight.mount.hp)) == (3, True, "heavy warhorse", hp)
    assert handed_over(knight) == []
    assert not differences(knight, from_mapping(to_mapping(knight)).sheets[0])


@pytest.mark.parametrize(
    ("short", "spell"),
    [
        ("CLW", "cure light wounds"),
        ("cure light", "cure light wounds"),
        ("mag. missile", "magic missile"),
        ("prot evil", "protection from evil"),
        ("invis", "invisibility"),
        ("floating disc", "tenser's floating disc"),
        ("cure", None),
        ("hold", None),
        ("det inv", "detect invisibility"),
    ],
)
def test_a_shortened_spell_is_taken_only_if_one_fits(short, spell):
    found = find_shortened(short)
    assert (found and found.lower()) == spell
