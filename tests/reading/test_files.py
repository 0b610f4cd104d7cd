import json

import pytest

from fracas.model.errors import BadInput
from fracas.reading.combatants import from_mapping, to_mapping
from fracas.reading.encounters.loading import load, loads
from fracas.reading.entries.writing import differences

ANN = {"name": "Ann", "class": "fighter", "level": 2, "hp": "9/14", "armour": "chain mail"}
MONSTERS = (
    "My monsters\n\nName;AC;HD;Move;Attacks;Weapons;Tags;Size\n"
    'cave ape;6;3+1;9;"fist:1d4;fist:1d4";;fearless;L\n'
    "drover;8;1;12;weapon;whip;;M\n"
)
WEAPONS = (
    "name,damage_sm,damage_l,length_ft,speed_factor,short_ft,medium_ft,long_ft\nwhip,1d2,1,8,8\nbola,1d3,,,,30,60,90"
)


def loaded(folder, text, **files):
    for name, contents in files.items():
        (folder / name.replace("_", ".")).write_text(contents, encoding="utf-8")
    (folder / "fight.yaml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return load(folder / "fight.yaml")


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("party_yaml", "- {name: Ann, class: fighter, level: 2, hp: 9/14, armour: chain mail}"),
        ("party_yml", "party:\n  - {name: Ann, class: fighter, level: 2, hp: 9/14, armour: chain mail}"),
        ("party_csv", "Name,Class,Level,HP,Armor\nAnn,Fighter,2,9/14,Chain mail\n"),
        ("party_txt", "Ann, 2nd level fighter, hp 9/14, chain mail"),
        ("party_json", json.dumps({"format": 1, "log": "x" * 1_100_000, "party": [ANN]})),
    ],
    ids=["yaml", "headed", "csv", "text", "saved fight"],
)
def test_every_kind_of_roster_gives_the_same_party(tmp_path, name, contents):
    encounter = loaded(tmp_path, f"sides:\n  Party: {name.replace('_', '.')}\n  Foes: orc\n", **{name: contents})
    (sheet,) = encounter.sides[0].entries[0].sheets
    assert (sheet.name, sheet.level, sheet.hp.bonus, sheet.wounds, sheet.ac) == ("Ann", 2, 14, 5, 5)
    assert encounter.name == "fight"


def test_a_roster_is_blamed_for_its_own_faults(tmp_path):
    with pytest.raises(BadInput) as bad:
        loaded(tmp_path, "sides: {A: party.csv, B: partie.csv}", party_csv="name,class\nAnn,fighter\nBo,theif\n")
    missing, misspelt = bad.value.problems
    assert (missing.file, missing.line) == (str(tmp_path / "fight.yaml"), 1)
    assert "Did you mean 'party.csv'" in missing.cause
    assert (misspelt.file, misspelt.line) == (str(tmp_path / "party.csv"), 3)


@pytest.mark.parametrize("text", ["sides: {A: party.yaml, B: orc}", "monsters: party.yaml\nsides: {A: orc, B: orc}"])
def test_text_never_opens_a_file(tmp_path, monkeypatch, text):
    (tmp_path / "party.yaml").write_text("- ogre")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=r"'party\.yaml' names a file"):
        loads(text)


def test_text_that_is_not_utf8_is_refused_with_advice(tmp_path):
    (tmp_path / "fight.yaml").write_bytes("name: x\nsides: {Ælf: orc}".encode("cp1252"))
    with pytest.raises(BadInput, match=r"not UTF-8 text \(see line 2\)"):
        load(tmp_path / "fight.yaml")


def test_own_monsters_and_weapons_are_read_and_survive_without_their_files(tmp_path):
    encounter = loaded(
        tmp_path,
        "monsters: mine.csv\nweapons: arms.csv\nsides:\n  A: [cave ape, a drover]\n"
        "  B: {name: Bo, class: fighter, weapons: [silver whip +1, 2 bolas]}",
        mine_csv=MONSTERS,
        arms_csv=WEAPONS,
    )
    ape, drover, bo = (entry.sheets[0] for side in encounter.sides for entry in side.entries)
    assert (ape.ac, str(ape.hit_dice), ape.size, ape.traits.fearless, len(ape.natural)) == (6, "3+1", "L", True, 2)
    assert (drover.weapons[0].name, drover.weapons[0].length) == ("whip", 8)
    assert (bo.weapons[0].title, bo.weapons[1].missile.ranges, bo.weapons[1].damage) == (
        "silver whip +1",
        (30, 60, 90),
        None,
    )
    for sheet in (ape, drover, bo):
        assert not differences(sheet, from_mapping(to_mapping(sheet)).sheets[0])


def test_own_monsters_are_checked_line_by_line(tmp_path):
    with pytest.raises(BadInput) as bad:
        loaded(
            tmp_path,
            "monsters: mine.csv\nsides: {A: orc, B: orc}",
            mine_csv="name,ac,hd,attacks,sizes\nblob,six,2,1d4,\nglob,6,,1d4,\nslob,6,2,1d4,L\n",
        )
    assert [(problem.line, problem.file) for problem in bad.value.problems] == [
        (line, str(tmp_path / "mine.csv")) for line in (2, 3, 4)
    ]
    assert "Did you mean 'size'" in bad.value.problems[2].cause
