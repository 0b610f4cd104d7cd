"""The numbers of the spells that wound, kill or take a foe out of the fight."""

import pytest
from rules.effects.spells.spellbook import caster, does, lost, man, monster, rounds_with, said, scene, worked
from support import fight, modifiers

MU, CL, DR, IL = "magic-user", "cleric", "druid", "illusionist"
ONLY = "Foe only"


@pytest.mark.parametrize(
    ("calling", "level", "spell", "at", "mage", "foe", "points"),
    [
        (DR, 6, "produce fire", ONLY, [3], [], 3),
        (DR, 3, "produce flame", ONLY, [4], [], 4),
        (DR, 12, "fire storm", ONLY, [8, 3], [16], 23),
        (DR, 12, "fire storm", ONLY, [8, 3], [17], 11),
        (DR, 3, "call lightning", ONLY, [1, 2, 3, 4, 8], [2], 18),
        (MU, 18, "meteor swarm", ONLY, [4] * 10, [17], 20),
        (MU, 12, "otiluke's freezing sphere", "Foe", [], [16], 48),
        (MU, 12, "otiluke's freezing sphere", "Foe", [], [17], 0),
        (MU, 12, "freezing globe", ONLY, [1, 2, 3, 6], [2], 12),
        (MU, 7, "falling wall of ice", ONLY, [1, 2, 10], [], 13),
        (CL, 9, "slay living", "Foe", [8, 2], [17], 11),
        (IL, 14, "prismatic spray", ONLY, [3], [], 40),
        (IL, 14, "prismatic spray", ONLY, [8, 1, 2], [], 30),
        (MU, 16, "bigby's clenched fist", "Foe", [12, 6], [], 6),
        (MU, 16, "bigby's clenched fist", "Foe", [20, 1, 2, 3, 6], [], 12),
        (CL, 3, "spiritual hammer", "Foe", [10, 4], [], 5),
        (CL, 3, "spiritual hammer", "Foe", [9], [], 0),
        (MU, 14, "mordenkainen's sword", "Foe", [4, 1, 1, 1, 1, 4], [], 8),  # A fighter of level 7 needs 4.
        (MU, 14, "mordenkainen's sword", "Foe", [3], [], 0),
        (MU, 9, "mordenkainen's faithful hound", "Foe", [2, 1, 2, 6], [], 9),
    ],
)
def test_damage(calling, level, spell, at, mage, foe, points):
    dice = {name: faces for name, faces in (("Mage", mage), ("Foe", foe)) if faces}
    assert lost(worked(calling, level, spell, at, dice)) == points


@pytest.mark.parametrize(
    ("calling", "spell", "foe", "dice", "wounds"),
    [
        (DR, "heat metal", {"armour": "chain"}, [[4], [4, 1], [4, 2], [4, 3], [3], [], []], [4, 5, 6, 7, 3]),
        (DR, "chill metal", {"armour": "plate"}, [[2], [4], [3], [4], [1], [], []], [2, 4, 3, 4, 1]),
        (DR, "summon insects", {}, [[]] * 5, [2] * 4),
        (MU, "bigby's crushing hand", {"hp": 99}, [[10, 1], [10, 2], [10, 1, 1, 1]], [11, 12, 13]),
        (CL, "spiritual hammer", {}, [[20, 1], [1], [20, 3], []], [2, 4]),
    ],
)
def test_what_goes_on_round_after_round(calling, spell, foe, dice, wounds):
    then = [does({"Mage": faces} if faces else {}) for faces in dice]
    level, first = (18, {"Mage": [1]}) if calling == MU else (3, {"Mage": [1]} if calling == CL else {})
    fought = worked(calling, level, spell, "Foe", first, [man(**foe)], then)
    assert [wound["real"] for wound in fought.of("wound")][calling == MU :] == wounds


def test_a_spiritual_hammer_ends_when_the_cleric_does_something_else():
    fought = worked(CL, 5, "spiritual hammer", "Foe", {"Mage": [1]}, then=[does(Mage="parry"), does()])
    assert len(fought.rolls("attack")) == 1


PRIEST, WIZARD = caster(CL, 1, name="Foe"), caster(MU, 1, name="Foe")  # They save against spells on 15 and 12.
TREE, DEMON = monster("treant", hd=7), monster("manes")


@pytest.mark.parametrize(
    ("calling", "spell", "at", "foe", "mage", "saves", "conditions"),
    [
        (CL, "slay living", "Foe", None, [], [13], ["dead"]),
        (CL, "destruction", "Foe", None, [20], [], ["dead"]),
        (CL, "plane shift", "Foe", None, [20], [16], ["fled"]),
        (CL, "dispel evil", "Foe", DEMON, [20], [2], ["fled"]),
        (CL, "cause blindness", "Foe", None, [20], [16], ["blind"]),
        (CL, "blinding light", "Foe", None, [], [16], ["blind"]),
        (CL, "holy (unholy) word", ONLY, man(level=3), [], [], ["dead"]),
        (CL, "holy (unholy) word", ONLY, man(level=4), [1], [], ["paralysed"]),
        (CL, "holy (unholy) word", ONLY, DEMON, [], [], ["fled"]),
        (CL, "unholy word", ONLY, man(level=3, alignment="good"), [], [], ["dead"]),
        (CL, "symbol of hopelessness", ONLY, None, [1, 1, 1], [16], ["surrendered"]),
        (DR, "hold plant", "Foe", TREE, [], [16], ["paralysed"]),  # It needs 13, at -4.
        (DR, "hold plant", "Foe", TREE, [], [17], []),
        (DR, "pyrotechnics", ONLY, None, [4], [], ["blind"]),
        (DR, "feeblemind", "Foe", PRIEST, [], [13], ["feebleminded"]),
        (DR, "feeblemind", "Foe", PRIEST, [], [14], []),
        (MU, "feeblemind", "Foe", WIZARD, [], [15], ["feebleminded"]),
        (MU, "feeblemind", "Foe", WIZARD, [], [16], []),
        (MU, "polymorph other", "Foe", None, [], [14, 70], ["polymorphed"]),
        (MU, "polymorph other", "Foe", None, [], [14, 71], ["dead"]),
        (MU, "polymorph other", "Foe", None, [], [15], []),
        (MU, "polymorph any object", "Foe", None, [], [18, 1], ["polymorphed"]),
        (MU, "flesh to stone", "Foe", None, [], [14], ["petrified"]),
        (MU, "flesh to stone", "Foe", None, [], [15], []),
        (MU, "imprisonment", "Foe", None, [20], [], ["fled"]),
        (MU, "temporal stasis", "Foe", None, [], [], ["paralysed"]),
        (MU, "telekinesis", "Foe", man(weight=450), [], [], ["entangled"]),
        (MU, "telekinesis", "Foe", man(weight=451), [], [], []),
        (MU, "bigby's grasping hand", "Foe", None, [], [], ["entangled"]),
        (MU, "symbol of death", ONLY, man(hp=80), [], [], ["dead"]),
        (MU, "symbol of death", ONLY, man(hp=81), [], [], []),
        (MU, "symbol of fear", ONLY, None, [], [20], ["fled", "frightened"]),
        (MU, "symbol of insanity", ONLY, man(hp=120), [], [], ["confused"]),
        (MU, "symbol of sleep", ONLY, man(level=8), [1], [], ["unconscious"]),
        (MU, "symbol of sleep", ONLY, man(level=9), [], [], []),
        (MU, "symbol of stunning", ONLY, man(hp=160), [1, 1, 1], [], ["stunned"]),
        (MU, "power word, blind", ONLY, man(hp=100), [1], [], ["blind"]),
        (MU, "power word, blind", ONLY, man(hp=101), [], [], []),
        (IL, "emotion", ONLY, None, [], [18], ["fled", "frightened"]),
        (IL, "emotion of hopelessness", ONLY, None, [], [16], ["surrendered"]),
        (IL, "chaos", ONLY, PRIEST, [], [], ["confused"]),
        (IL, "phantasmal killer", "Foe", None, [5], [3, 3, 4], ["dead"]),  # 4 hit dice need 5.
        (IL, "phantasmal killer", "Foe", None, [4], [3, 3, 4], []),
        (IL, "phantasmal killer", "Foe", None, [], [3, 3, 3], []),
        (IL, "prismatic spray", ONLY, None, [5], [14], ["petrified"]),
    ],
)
def test_fates(calling, spell, at, foe, mage, saves, conditions):
    dice = {name: faces for name, faces in (("Mage", mage), ("Foe", saves)) if faces}
    assert (
        worked(calling, 18 if calling != DR else 14, spell, at, dice, foe and [foe])["Foe"]["conditions"] == conditions
    )


def test_one_roll_of_magic_resistance_serves_for_all_of_a_spell():
    fought = worked(CL, 11, "slay living", "Foe", {"Foe": [51, 20], "Mage": [1, 1]}, [man(magic_resistance=50)])
    assert (len(fought.rolls("resistance")), lost(fought)) == (1, 3)


@pytest.mark.parametrize(
    ("calling", "spell", "foe", "face"),
    [(MU, "mass charm", man(), 18), (MU, "charm plants", TREE, 16), (CL, "symbol of persuasion", man(), 16)],
)
def test_charms(calling, spell, foe, face):
    sides = [worked(calling, 18, spell, ONLY, {"Foe": [one]}, [foe])["Foe"]["side"] for one in (face, face + 1)]
    assert sides == ["Us", "Them"]


def test_a_maze_lasts_by_intelligence():
    fought = worked(MU, 16, "maze", "Foe", {"Mage": [1, 2]}, [man(int=16)], [does()] * 4)
    assert rounds_with(fought, "Foe", "fled") == [1, 2, 3]


@pytest.mark.parametrize(
    ("calling", "spell", "at", "dice"),
    [
        (MU, "fumble", "Foe", {"Foe": [16]}),
        (MU, "otto's irresistible dance", "Foe", {"Mage": [20, 1]}),
        (MU, "symbol of discord", ONLY, {"Mage": [1] * 5}),
        (DR, "summon insects", "Foe", {}),
        (MU, "bigby's interposing hand", "Foe", {}),
        (MU, "bigby's forceful hand", "Foe", {}),
    ],
)
def test_what_keeps_a_foe_from_striking(calling, spell, at, dice):
    first = does(dice, Mage=f"cast {spell} at {at}", Foe="wait")
    fought = scene([caster(calling, 14, spell)], [man(tactics="strike")], first, does(), does())
    assert len(fought.rolls("attack", "Foe")) == 0 and not said(fought, "wasted")


def test_a_save_against_fumble_only_slows():
    assert worked(MU, 7, "fumble", "Foe", {"Foe": [17]})["Foe"]["conditions"] == ["slowed"]


@pytest.mark.parametrize(
    ("calling", "spell", "at", "foe", "dice", "penalty"),
    [
        (CL, "symbol", ONLY, man(), {"Foe": [16]}, -4),
        (MU, "symbol of pain", ONLY, man(), {}, -4),
        (CL, "holy (unholy) word", ONLY, man(level=8), {}, -4),
        (CL, "holy (unholy) word", ONLY, man(level=12), {}, -2),
        (MU, "reduce", "Foe", man(), {"Foe": [16]}, -2),
        (CL, "dispel evil", "Foe", DEMON, {"Mage": [20], "Foe": [20]}, -7),
    ],
)
def test_penalties_to_hit(calling, spell, at, foe, dice, penalty):
    fought = worked(calling, 18, spell, at, dice, [foe], [does(Foe="strike Mage")], mage={"hp": 99})
    assert modifiers(fought.roll("attack", "Foe"))[spell] == penalty


def test_any_form_can_be_cast_from_the_spell_memorised():
    casts = does(Mage="cast symbol of death at Foe only"), does(Mage="cast symbol of fear at Other")
    fought = fight({"Us": [caster(MU, 16, "symbol")], "Them": [man(), man("Other")]}, *casts)
    assert fought["Foe"]["conditions"] == ["dead"] and len(fought.of("refused")) == 1


def test_energy_drain_takes_a_level_and_disease_is_caught():
    assert said(worked(CL, 16, "energy drain", "Foe", {"Mage": [20]}, [man(level=3)]), "is now fighter 2")
    assert said(worked(CL, 5, "cause disease", "Foe", {"Mage": [20], "Foe": [16]}), "caught a disease")


@pytest.mark.parametrize(("calling", "spell"), [(MU, "teleport"), (MU, "dimension door"), (CL, "word of recall")])
def test_the_caster_leaves(calling, spell):
    assert worked(calling, 12, spell, "")["Mage"]["conditions"] == ["fled"]


@pytest.mark.parametrize(
    ("calling", "spell"),
    [
        *((MU, name) for name in ("suggestion", "fire charm", "magic jar")),
        (CL, "quest"),
        *((IL, name) for name in ("mass suggestion", "hypnotism", "phantasmal force", "improved phantasmal force")),
        *((IL, name) for name in ("spectral force", "permanent illusion", "programmed illusion", "shadow monsters")),
        *((IL, name) for name in ("demi-shadow monsters", "shades", "shadow magic", "demi-shadow magic")),
    ],
)
def test_a_matter_of_judgement_is_handed_over_only_if_the_save_fails(calling, spell):
    handed = [worked(calling, 12, spell, ONLY, {"Foe": [face]}).of("referee", topic=spell) for face in (16, 17)]
    assert "takes hold of Foe" in handed[0][0]["detail"] and handed[1] == []


def test_forgetting_is_harder_to_resist_alone_and_a_curse_needs_a_touch():
    assert worked(MU, 3, "forget", "Foe", {"Foe": [18]}).of("referee", topic="forget")
    assert worked(CL, 5, "bestow curse", "Foe", {"Mage": [20], "Foe": [16]}).of("referee", topic="bestow curse")
