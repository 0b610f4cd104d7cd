import pytest
from rules.effects.spells.spellbook import cast, man, monster, rounds_with


@pytest.mark.parametrize(
    ("calling", "level", "spell", "faces", "points"),
    [
        ("magic-user", 5, "fireball", [1, 2, 3, 4, 5], 15),
        ("magic-user", 6, "lightning bolt", [6, 6, 1, 1, 2, 3], 19),
        ("magic-user", 9, "cone of cold", [2] * 9, 27),
        ("magic-user", 14, "delayed blast fireball", [1] * 14, 28),
        ("cleric", 9, "flame strike", [8, 7, 1, 1, 2, 2], 21),
    ],
)
def test_one_damage_roll_serves_the_area_and_a_save_halves_it(calling, level, spell, faces, points):
    dice = {"Mage": faces, "Foe": [16], "Other": [17]}
    fought = cast(calling, level, spell, "Foe and Other", dice, [man(), man("Other")])
    assert (fought["Foe"]["hp"], fought["Other"]["hp"]) == (50 - points, 50 - points // 2)
    assert fought["Bystander"]["hp"] == 50


@pytest.mark.parametrize(("spell", "faces", "points"), [("burning hands", [], 7), ("ice storm", [10, 5, 1], 16)])
def test_burning_hands_and_ice_storm_allow_no_save(spell, faces, points):
    fought = cast("magic-user", 7, spell, "Foe only", {"Mage": faces} if faces else None)
    assert fought["Foe"]["hp"] == 50 - points
    assert fought.rolls("save") == []


@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (2, 1), (3, 2), (5, 3), (9, 5)])
def test_there_is_one_more_magic_missile_for_every_two_levels(level, missiles):
    assert cast("magic-user", level, "magic missile", dice={"Mage": [3] * missiles})["Foe"]["hp"] == 50 - 4 * missiles


def test_magic_missiles_are_shared_among_those_named():
    fought = cast("magic-user", 5, "magic missile", "Foe and Other", {"Mage": [1, 2, 4]}, [man(), man("Other")])
    assert (fought["Foe"]["hp"], fought["Other"]["hp"]) == (45, 45)


@pytest.mark.parametrize(
    ("calling", "spell", "faces", "left"),
    [
        ("magic-user", "shocking grasp", [6], 40),
        ("cleric", "cause light wounds", [7], 43),
        ("cleric", "cause serious wounds", [7, 2], 40),
        ("cleric", "cause critical wounds", [1, 2, 3], 41),
        ("cleric", "harm", [3], 3),
    ],
)
def test_a_touch_spell_needs_a_hit_and_a_miss_wastes_it(calling, spell, faces, left):
    assert cast(calling, 4, spell, dice={"Mage": [11, *faces]})["Foe"]["hp"] == left
    missed = cast(calling, 4, spell, dice={"Mage": [7]})
    assert (missed["Foe"]["hp"], missed["Mage"]["spells"]) == (50, [])


@pytest.mark.parametrize(
    ("calling", "spell", "need"), [("druid", "finger of death", 14), ("magic-user", "disintegrate", 17)]
)
def test_a_slaying_spell_kills_unless_saved(calling, spell, need):
    assert cast(calling, 12, spell, dice={"Foe": [need - 1]})["Foe"]["conditions"] == ["dead"]
    assert cast(calling, 12, spell, dice={"Foe": [need]})["Foe"]["conditions"] == []


def test_the_poison_spell_needs_a_touch_and_a_failed_save():
    fought = cast("cleric", 7, "poison", dice={"Mage": [15], "Foe": [13]}, rounds=2)
    assert (rounds_with(fought, "Foe", "poisoned"), rounds_with(fought, "Foe", "dead")) == ([1], [2])


def test_the_death_spell_kills_by_bands_of_hit_dice():
    them = [man("Ann", 7), man("Bob", 7), man("Cy", 9)]
    fought = cast("magic-user", 12, "death spell", "Ann, Bob and Cy", {"Mage": [1]}, them)
    assert [fought[name]["conditions"] for name in ("Ann", "Bob", "Cy")] == [["dead"], [], []]


@pytest.mark.parametrize(("hp", "conditions"), [(60, ["dead"]), (61, [])])
def test_power_word_kill_takes_one_creature_of_up_to_sixty_hit_points(hp, conditions):
    assert cast("magic-user", 18, "power word, kill", "Foe only", them=[man(hp=hp)])["Foe"]["conditions"] == conditions


def test_power_word_kill_takes_several_weak_creatures():
    them = [man("Ann", hp=10), man("Bob", hp=11), man("Cy", hp=4)]
    fought = cast("magic-user", 18, "power word, kill", "Ann, Bob and Cy", them=them)
    assert [fought[name]["conditions"] for name in ("Ann", "Bob", "Cy")] == [["dead"], [], ["dead"]]


def test_power_word_stun_lasts_by_hit_points():
    fought = cast("magic-user", 14, "power word, stun", dice={"Mage": [1, 2]}, rounds=5)
    assert rounds_with(fought, "Foe", "stunned") == [1, 2, 3]
    assert cast("magic-user", 14, "power word, stun", them=[man(hp=91)])["Foe"]["conditions"] == []


def test_a_creature_immune_to_fire_takes_nothing_and_needs_no_save():
    fought = cast("magic-user", 5, "fireball", "Foe only", them=[monster("fire giant", hp=50)])
    assert (fought["Foe"]["hp"], fought.rolls("save")) == (50, [])
