"""One grammar of kit, whether it is in a pasted line or under a key."""

import json

import pytest
from fracas.rules.powers import handed_over

from fracas.model.errors import BadInput
from fracas.reading.combatants import from_mapping, from_text, to_mapping
from fracas.reading.entries.magic import find_shortened
from fracas.reading.entries.writing import differences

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
    ("name", "weapon"),
    [
        ("sword +1, +3 vs. regenerating creatures", "long sword +1"),
        ("sword +1, +3 vs. lycanthropes and shape changers", "long sword +1"),
        ("sword +1, flame tongue", "long sword +1"),
        ("mace +1 of disruption", "footman's mace +1"),
        ("large shield +1, +4 vs. missiles", None),
        ("boots of striding and springing", None),
        ("dust of sneezing and choking", None),
        ("gauntlets of ogre power", None),
        ("bracers of defense ac 4", None),
        ("ring of fire resistance", None),
        ("wand of wonder (12 charges)", None),
        ("potion of giant strength", None),
        ("scroll of protection from undead", None),
    ],
)
def test_a_magic_item_keeps_its_whole_name_and_is_handed_to_the_referee(name, weapon):
    for entry in both_ways(name):
        (sheet,) = entry.sheets
        assert ([one.title for one in sheet.weapons], sheet.ac) == (
            [weapon] if weapon else [],
            8 if "shield" in name else 10,
        )
        assert (sheet.belongings, handed_over(sheet)) == ((name,), [name])
        assert not differences(sheet, from_mapping(json.loads(json.dumps(to_mapping(sheet)))).sheets[0])


@pytest.mark.parametrize("key", ["items", "weapons", "weapon", "armour"])
def test_an_unknown_item_is_carried_under_any_key(key):
    entry = from_mapping(BO | {key: "rope, bracers AC 6, potion of heeling"})
    assert entry.sheets[0].belongings == ("rope", "bracers ac 6", "potion of heeling")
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
    assert handed_over(knight) == ["its mount, Heavy warhorse"]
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
