import pytest
from rules.effects.spells.spellbook import cast, caster, does, man, monster, rounds_with, said, scene
from support import modifiers


def then_blows(calling, level, spell, at="", dice=None, wait=0, foe=None, **keys):
    """After the spell, Pal and Foe hit each other. Gives the fight and the modifiers of their rolls to hit."""
    first = does(dice, Mage=f"cast {spell} {at}")
    blows = does({"Pal": [19, 3], "Foe": [19, 3]}, Pal="strike Foe", Foe="strike Pal")
    fought = scene([caster(calling, level, spell), man("Pal")], [foe or man()], first, *[does()] * wait, blows, **keys)
    return fought, modifiers(fought.roll("attack", "Pal")), modifiers(fought.roll("attack", "Foe"))


def test_bless_helps_friends_for_six_rounds():
    assert then_blows("cleric", 1, "bless", wait=5)[1:] == ({"bless": 1}, {})
    assert then_blows("cleric", 1, "bless", wait=6)[1:] == ({}, {})


def test_bless_does_nothing_for_those_in_melee():
    first = does({"Foe": [1]}, Mage="cast bless", Foe="strike Pal")
    fought = scene([caster("cleric", 1, "bless"), man("Pal")], [man()], first, does(Pal="strike Foe"))
    assert modifiers(fought.roll("attack", "Pal")) == {}


def test_curse_hinders_foes():
    assert then_blows("cleric", 1, "curse")[1:] == ({}, {"foe's curse": -1})


@pytest.mark.parametrize(("spell", "wait"), [("prayer", 0), ("chant", 9)])
def test_prayer_and_chant_help_one_side_and_hinder_the_other(spell, wait):
    fought, ours, theirs = then_blows("cleric", 5, spell, wait=wait)
    assert (ours, theirs) == ({spell: 1}, {f"foe's {spell}": -1})
    assert (fought["Foe"]["hp"], fought["Pal"]["hp"]) == (46, 48)


def test_a_wound_ends_a_chant():
    rounds = does(Mage="cast chant"), *[does()] * 9, does({"Foe": [19, 3]}, Foe="strike Mage"), does(Pal="strike Foe")
    fought = scene([caster("cleric", 3, "chant"), man("Pal")], [man()], *rounds)
    assert said(fought, "stops concentrating")
    assert modifiers(fought.roll("attack", "Pal")) == {}


def test_a_second_casting_renews_the_first_and_does_not_add_to_it():
    fought = scene([caster("cleric", 5, "prayer", "prayer")], [man()], *[does(Mage="cast prayer")] * 2)
    assert len(fought["Mage"]["effects"]) == 1


def test_faerie_fire_makes_a_foe_easier_to_hit():
    assert then_blows("druid", 1, "faerie fire", "at Foe")[1:] == ({"faerie fire": 2}, {})


def test_barkskin_is_worth_a_point_of_armour():
    assert then_blows("druid", 3, "barkskin", "on Pal")[2] == {"barkskin": -1}


def test_scare_shakes_a_foe_who_fails_to_save():
    fought, _, theirs = then_blows("magic-user", 3, "scare", "at Foe", {"Foe": [16], "Mage": [1, 1, 1]})
    assert (theirs, fought["Pal"]["hp"]) == ({"scare": -1}, 48)


def test_enfeeblement_takes_a_share_of_the_damage():
    fought, *_ = then_blows("magic-user", 8, "ray of enfeeblement", "at Foe", {"Foe": [16]})
    assert fought["Pal"]["hp"] == 48


@pytest.mark.parametrize("radius", ["", ", 10' radius"])
@pytest.mark.parametrize(("ward", "other"), [("evil", "good"), ("good", "evil")])
def test_a_ward_works_only_against_its_alignment(ward, other, radius):
    spell = f"protection from {ward}{radius}"
    at = "" if radius else "on Pal"
    assert then_blows("cleric", 7, spell, at, foe=man(alignment=ward))[2] == {f"protection from {ward}": -2}
    assert then_blows("cleric", 7, spell, at, foe=man(alignment=other))[2] == {}


def struck_after(calling, level, spell, *deeds, foe=None, dice=None, **keys):
    rounds = (does({"Foe": faces} if faces else None, Foe=deed) for deed, faces in deeds)
    return cast(calling, level, spell, "", dice, [foe or man()], rounds, **keys)


def test_a_ward_keeps_off_the_conjured_and_helps_saves():
    fought = struck_after("cleric", 1, "protection from evil", ("strike Mage", []), foe=monster("lemure"))
    assert (fought.rolls("attack"), fought["Mage"]["hp"]) == ([], 30)
    foe = caster("magic-user", 1, "charm person", name="Foe", alignment="evil")
    fought = struck_after("cleric", 1, "protection from evil", ("cast charm person at Mage", []), foe=foe)
    assert modifiers(fought.roll("save")) == {"protection from evil": 2}


@pytest.mark.parametrize(
    ("weapon", "deed", "need"),
    [
        ("club", "strike Mage", 16),
        ("long bow", "shoot Mage", 17),
        ("spear", "throw spear at Mage", 18),
        ("club", "strike Mage, from behind", 8),
    ],
)
def test_shield_sets_the_armour_class_from_the_front(weapon, deed, need):
    assert struck_after("magic-user", 1, "shield", (deed, [1]), foe=man(weapon=weapon)).roll("attack")["need"] == need


def test_shield_stops_magic_missiles_and_ends_as_one_spell():
    foe = caster("magic-user", 1, "magic missile", name="Foe")
    fought = struck_after("magic-user", 1, "shield", ("cast magic missile at Mage", []), foe=foe, rounds=6)
    assert fought["Mage"]["hp"] == 30
    assert [event["round"] for event in fought.of("ruled") if "ends" in event["text"]] == [6]


@pytest.mark.parametrize(("bow", "rolls"), [("long bow", 0), ("long bow +1", 2)])
def test_protection_from_normal_missiles_lets_only_magic_through(bow, rolls):
    fought = struck_after("magic-user", 5, "protection from normal missiles", ("shoot Mage", []), foe=man(weapon=bow))
    assert len(fought.rolls("attack")) == rolls


@pytest.mark.parametrize(
    ("ward", "spell", "face"), [("resist fire", "fireball", 4), ("resist cold", "cone of cold", 3)]
)
@pytest.mark.parametrize(("save", "points"), [(11, 10), (12, 5)])
def test_resistance_halves_the_damage_and_a_save_quarters_it(ward, spell, face, save, points):
    attack = does({"Foe": [face] * 5, "Mage": [save]}, Foe=f"cast {spell} at Mage only")
    fought = cast("cleric", 3, ward, "", them=[caster("magic-user", 5, spell, name="Foe")], then=[attack])
    assert fought["Mage"]["hp"] == 30 - points


def test_blur_is_worth_more_against_a_first_attack():
    fought = struck_after("illusionist", 3, "blur", ("strike Mage", [1]), ("strike Mage", [1]))
    assert [roll["need"] for roll in fought.rolls("attack")] == [14, 12]


def test_a_hit_may_fall_on_an_image_which_vanishes():
    blows = ("strike Mage", [15, 3]), ("strike Mage", [15, 1, 4]), ("strike Mage", [15, 2]), ("strike Mage", [15, 5])
    fought = struck_after("magic-user", 3, "mirror image", *blows, dice={"Mage": [2]})
    assert [roll["die"] for roll in fought.rolls("image")] == [3, 2, 2]
    assert fought["Mage"]["hp"] == 21


@pytest.mark.parametrize(
    ("spell", "rounds"),
    [("invisibility", [1, 2]), ("invisibility, 10' radius", [1, 2]), ("improved invisibility", [1, 2, 3])],
)
def test_invisibility_ends_with_an_attack_unless_improved(spell, rounds):
    script = does(Mage=f"cast {spell}"), does({"Foe": [1]}, Foe="strike Mage"), does(Mage="strike Foe")
    fought = scene([caster("illusionist", 7, spell, weapon="dagger")], [man()], *script)
    assert (fought.roll("attack", "Foe")["need"], rounds_with(fought, "Mage", "invisible")) == (14, rounds)


def test_the_blinded_attack_at_minus_four():
    assert then_blows("illusionist", 3, "blindness", "at Foe", {"Foe": [16]})[2] == {"blind": -4}


@pytest.mark.parametrize(
    ("level", "dice", "condition", "rounds"),
    [
        (2, {"Mage": [1, 1, 2]}, "unconscious", [1, 2, 3]),
        (4, {"Mage": [1, 2], "Foe": [2]}, "blind", [1, 2]),
        (5, {"Mage": [1, 4, 4], "Foe": [2]}, "stunned", []),
    ],
)
def test_colour_spray_does_less_to_the_greater(level, dice, condition, rounds):
    fought = cast("illusionist", 2, "colour spray", "Foe only", dice, [man(level=level)], rounds=4)
    assert f"is {condition}" in fought.text
    assert rounds_with(fought, "Foe", condition) == rounds


def test_haste_doubles_the_attacks_and_slow_halves_them():
    blows = does(Pal="strike Foe", Foe="strike Pal")
    rounds = does(Mage="cast haste on Pal only"), does(Mage="cast slow at Foe"), blows, blows
    fought = scene([caster("magic-user", 5, "haste", "slow"), man("Pal")], [man()], *rounds)
    assert (len(fought.rolls("attack", "Pal")), len(fought.rolls("attack", "Foe"))) == (4, 1)


@pytest.mark.parametrize(("spell", "condition"), [("slow", "hasted"), ("haste", "slowed")])
def test_haste_and_slow_cancel(spell, condition):
    assert cast("magic-user", 5, spell, "Foe only", them=[man(conditions=[condition])])["Foe"]["conditions"] == []


@pytest.mark.parametrize(("level", "chance"), [(5, 46), (7, 50), (9, 60)])
def test_the_chance_to_dispel_goes_by_the_casters_levels(level, chance):
    us, them = [caster("magic-user", level, "dispel magic")], [caster("magic-user", 7, "shield", name="Foe")]
    for face, left in ((chance, 0), (chance + 1, 1)):
        fought = scene(us, them, does(Foe="cast shield"), does({"Mage": [face]}, Mage="cast dispel magic at Foe"))
        assert len(fought["Foe"]["effects"]) == left


def test_a_caster_dispels_all_of_his_own_spell_without_a_roll():
    rounds = does(Mage="cast shield"), does(Mage="cast dispel magic on Mage"), does(Foe="strike Mage")
    fought = scene([caster("magic-user", 5, "shield", "dispel magic")], [man()], *rounds)
    assert (fought.rolls("dispel"), fought.roll("attack")["need"]) == ([], 10)
