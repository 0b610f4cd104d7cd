"""The numbers of the spells that guard, strengthen or restore."""

import pytest
from rules.effects.spells.spellbook import caster, does, lost, man, monster, said, scene, worked
from support import modifiers

MU, CL, DR, IL = "magic-user", "cleric", "druid", "illusionist"

HIT = does({"Foe": [20, 6]}, Foe="strike Mage")


def blasted(calling, guard, spell, face, at=""):
    """A foe of level 12 casts a spell at the one guarded, with every die a 2."""
    dice = {"Foe": [2] * 12} | ({at or "Mage": [face]} if face else {})
    then = [does(dice if face else {}, Foe=f"cast {spell} at {at or 'Mage'} only")]
    return worked(calling, 12, guard, at, {}, [caster(MU, 12, spell, name="Foe")], then, [man("Pal")], {"hp": 99})


@pytest.mark.parametrize(
    ("calling", "guard", "spell", "face", "points"),
    [
        (MU, "minor globe of invulnerability", "fireball", 0, 0),
        (MU, "minor globe of invulnerability", "cone of cold", 2, 36),
        (MU, "globe of invulnerability", "ice storm", 0, 0),
        (MU, "anti-magic shell", "cone of cold", 0, 0),
        (MU, "fire shield", "cone of cold", 6, 0),  # It needs 8, and has +2.
        (MU, "fire shield", "cone of cold", 5, 18),
        (MU, "fire shield", "fireball", 7, 48),
        (MU, "chill shield", "fireball", 2, 12),
        (DR, "protection from fire", "fireball", 2, 0),
        (DR, "protection from lightning", "lightning bolt", 2, 0),
    ],
)
def test_guards_against_spells(calling, guard, spell, face, points):
    assert lost(blasted(calling, guard, spell, face), "Mage") == points


def test_protection_from_fire_on_another_halves_and_adds_four():
    assert [lost(blasted(DR, "protection from fire", "fireball", face, "Pal"), "Pal") for face in (12, 13)] == [12, 6]


@pytest.mark.parametrize(
    ("calling", "guard", "spell", "bonus"),
    [
        (CL, "remove fear", "fear", 4),
        (MU, "serten's spell immunity", "charm person", 9),
        (MU, "serten's spell immunity", "hold person", 7),
    ],
)
def test_bonuses_to_saves(calling, guard, spell, bonus):
    then = [does({"Mage": [20]}, Foe=f"cast {spell} at Mage")]
    fought = worked(calling, 16, guard, "", {}, [caster(MU, 12, spell, name="Foe")], then)
    assert modifiers(fought.roll("save"))[guard] == bonus


def test_mind_blank_needs_no_save():
    fought = blasted(MU, "mind blank", "hold person", 0)
    assert (fought.rolls("save"), fought["Mage"]["conditions"]) == ([], [])


def test_a_fire_shield_gives_back_double():
    fought = worked(MU, 7, "fire shield", "", then=[HIT])
    assert (lost(fought, "Mage"), lost(fought)) == (6, 12)


@pytest.mark.parametrize(("faces", "attacks"), [([16], 0), ([17, 1], 2)])
def test_each_foe_saves_once_against_a_sanctuary(faces, attacks):
    fought = worked(CL, 3, "sanctuary", "", then=[does({"Foe": faces}, Foe="strike Mage"), does(Foe="strike Mage")])
    assert (len(fought.rolls("save")), len(fought.rolls("attack"))) == (1, attacks)


@pytest.mark.parametrize(("spell", "foe"), [("anti-animal shell", "wolf"), ("anti-plant shell", "treant")])
def test_shells(spell, foe):
    fought = worked(DR, 12, spell, "", them=[monster(foe)], then=[does(Foe="strike Mage")])
    assert fought.rolls("attack") == [] and said(fought, "kept at bay")


def test_an_insect_that_gets_past_is_hurt():
    then = [does({"Foe": [20, 1], "Mage": [5]}, Foe="strike Mage")]
    assert lost(worked(DR, 7, "repel insects", "", them=[monster("giant ant", hp=12)], then=then)) == 5


@pytest.mark.parametrize(("faces", "attacks"), [([3, 3], 0), ([3, 4], 1)])
def test_a_blink_escapes_what_comes_in_or_after_its_segment(faces, attacks):
    fought = worked(MU, 5, "blink", "", then=[does({"Mage": faces}, Foe="strike Mage")])  # The blow is in segment 6.
    assert len(fought.rolls("attack")) == attacks


def test_the_unseen():
    fought = worked(DR, 1, "invisibility to animals", "", them=[monster("wolf")], then=[does(Foe="strike Mage")])
    assert modifiers(fought.roll("attack")) == {"invisibility to animals": -4}
    assert worked(MU, 14, "mass invisibility", "", us=[man("Pal")])["Pal"]["conditions"] == ["invisible"]


@pytest.mark.parametrize(
    ("calling", "level", "spell", "pal", "dice", "blow", "to_hit", "points"),
    [
        (MU, 5, "enlarge", man("Pal"), [], [20, 1], 1, 3),
        (MU, 15, "enlarge", man("Pal"), [], [20, 1], 2, 5),
        (MU, 3, "strength", man("Pal", str=15), [8], [20, 1], 1, 4),  # 18/50.
        (DR, 1, "shillelagh", man("Pal"), [], [20, 4, 3], 1, 7),
        (MU, 7, "enchanted weapon", man("Pal"), [], [20, 2], 0, 2),
        (IL, 8, "emotion of hate", man("Pal"), [], [20, 1], 2, 3),
        (IL, 8, "emotion of rage", man("Pal"), [], [20, 1], 1, 4),
        (DR, 9, "animal growth", monster("wolf", "Pal"), [], [20, 2], 0, 6),
    ],
)
def test_stronger_blows(calling, level, spell, pal, dice, blow, to_hit, points):
    then = [does({"Pal": blow}, Pal="strike Foe")]
    foe = man(powers=["needs_weapon(plus=1)"] if spell in ("shillelagh", "enchanted weapon") else [])
    fought = worked(calling, level, spell, "Pal", {"Mage": dice} if dice else {}, [foe], then, [pal])
    assert (modifiers(fought.roll("attack")).get(spell, 0), lost(fought)) == (to_hit, points)


def test_a_shrunken_animal_deals_half():
    then = [does({"Foe": [20, 3]}, Foe="strike Mage")]
    assert lost(worked(DR, 9, "shrink animal", "Foe only", {}, [monster("wolf")], then), "Mage") == 2


def test_flame_arrow_adds_a_point():
    then = [does({"Pal": [20, 3, 1]}, Pal="shoot Foe")]
    assert lost(worked(MU, 5, "flame arrow", "Pal", {}, None, then, [man("Pal", weapon="long bow")], distance=60)) == 4


def test_the_transformed_mage_fights_twice_and_has_as_many_hit_points_again():
    then = [does({"Mage": [2, 1, 2, 2], "Foe": [20, 6]}, Mage="strike Foe", Foe="strike Mage")]
    fought = worked(MU, 12, "tenser's transformation", "", then=then, mage={"weapon": "dagger"})
    assert (lost(fought), lost(fought, "Mage")) == (7, 0)


@pytest.mark.parametrize(("spell", "feet"), [("fly", 30), ("levitate", 20)])
def test_rising(spell, feet):
    fought = worked(MU, 5, spell, "", then=[does(Mage="fly")], ceiling=30, distance=100)
    assert fought.result.fight.figures[0].aloft == feet


@pytest.mark.parametrize(
    ("calling", "cure", "condition", "dice", "after"),
    [
        (CL, "cure blindness", "blind", {}, []),
        (MU, "stone to flesh", "petrified", {"Pal": [70]}, []),
        (MU, "stone to flesh", "petrified", {"Pal": [71]}, ["dead"]),
        (CL, "heal", "feebleminded", {}, []),
    ],
)
def test_cures(calling, cure, condition, dice, after):
    assert worked(calling, 12, cure, "Pal", dice, us=[man("Pal", conditions=[condition])])["Pal"]["conditions"] == after


@pytest.mark.parametrize(
    ("ill", "dice", "cure"), [("curse", [], "remove curse"), ("cause disease", [20], "cure disease")]
)
def test_what_a_foe_has_laid_is_lifted(ill, dice, cure):
    first = does({"Foe": dice, "Mage": [1]} if dice else {}, Foe=f"cast {ill} at Mage")
    us, them = [caster(DR if dice else CL, 9, cure)], [caster(DR if dice else CL, 9, ill, name="Foe")]
    assert said(scene(us, them, first, does(Mage=f"cast {cure}")), "Mage is cured of")


@pytest.mark.parametrize(
    ("spell", "alignment"),
    [
        ("protection from evil, 10' radius", "evil"),
        ("protection from good, 10' radius", "good"),
        ("protection from good", "good"),
    ],
)
def test_a_ward_covers_a_friend(spell, alignment):
    fought = worked(MU, 5, spell, "Pal", {}, [man(alignment=alignment)], [does(Foe="strike Pal")], [man("Pal")])
    assert list(modifiers(fought.roll("attack")).values()) == [-2]


@pytest.mark.parametrize(
    ("calling", "spell", "foe", "strikes"),
    [
        (MU, "repulsion", man(), False),
        (CL, "snake charm", monster("giant poisonous snake", hp=30), False),  # The cleric has 30.
        (CL, "snake charm", monster("giant poisonous snake", hp=31), True),
    ],
)
def test_foes_held_off(calling, spell, foe, strikes):
    first = does(Mage=f"cast {spell} at Foe only", Foe="wait")
    fought = scene([caster(calling, 12, spell)], [foe | {"tactics": "strike"}], first, does())
    assert bool(fought.rolls("attack")) == strikes


def test_a_reflected_gaze_needs_no_save():
    then = [does(Foe="use gaze at Mage")]
    first = does({"Mage": [20]}, Mage="cast gaze reflection")
    fought = scene([caster(IL, 1, "gaze reflection")], [monster("basilisk")], first, *then)
    assert [roll["round"] for roll in fought.rolls("save")] == [1]


@pytest.mark.parametrize(("calling", "spell"), [(MU, "detect invisibility"), (CL, "true seeing"), (IL, "true sight")])
def test_seeing_the_invisible(calling, spell):
    foes, then = [man(conditions=["invisible"])], [does(Mage="strike Foe", Pal="strike Foe")]
    fought = worked(calling, 12, spell, "", {}, foes, then, [man("Pal")], {"weapon": "club"})
    assert [modifiers(fought.roll("attack", who)).get("target is invisible") for who in ("Mage", "Pal")] == [None, -4]
