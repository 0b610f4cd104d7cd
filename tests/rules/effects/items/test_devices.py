"""Wands, staves, rods, potions, scrolls and whatever else is declared."""

import pytest
from armoury import BYSTANDER, HERO, MAGE, MAN, added, go, left, lost, meet, refusal, state, wearing

CLERIC = {"class": "cleric", "level": 5, "weapon": "club", "spells": "none"}
LOW = "1 1 2 3 4 6"  # 17, or 19 with each 1 as a 2.
ORCS = [{"monster": "orc", "count": 3, "tactics": "wait"}]


def using(item, words, dice="", save="", hero=MAGE, foe=MAN, then=(), **keys):
    return meet(hero | wearing(item), foe, go(words, dice, its_dice=save), *then, **{"distance": 50, **keys})


def rounds_with(fought, condition, who="Foe"):
    rosters = (roster for roster in fought.of("roster") if roster["round"])
    return sum(any(one["name"] == who and condition in one["conditions"] for one in r["combatants"]) for r in rosters)


# The item, its function, the range, the user's dice and the save; then the damage, the charges and the segment.
WOUNDS = [
    ("wand of magic missiles", "", 120, "4", "", 5, 1, 3),
    ("wand of magic missiles", "two missiles", 120, "4 2", "", 8, 2, 6),
    ("wand of fire", "", 160, LOW, "15", 19, 2, 2),
    ("wand of fire", "fireball", 160, LOW, "16", 9, 2, 2),
    ("wand of fire", "burning hands", 10, "", "", 6, 1, 1),
    ("wand of frost", "cone of cold", 60, LOW, "15", 19, 2, 2),
    ("wand of frost", "ice storm", 60, "10 9 8", "", 27, 1, 1),
    ("wand of lightning", "lightning bolt", 60, LOW, "16", 9, 2, 2),
    ("staff of power", "fireball", 100, LOW + " 1 1", "15", 19, 1, 2),
    ("staff of power", "magic missile", 100, "1 2 3 4", "", 14, 1, 2),
    ("staff of the magi", "lightning bolt", 100, LOW + " 6 6", "16", 14, 1, 2),
]


@pytest.mark.parametrize(("item", "what", "feet", "dice", "save", "damage", "charges", "segment"), WOUNDS)
def test_a_wands_damage_cost_and_time(item, what, feet, dice, save, damage, charges, segment):
    fought = using(item, f"use {item}{what and ' for '}{what} at Foe", dice, save, distance=feet)
    assert (lost(fought), 20 - left(fought, item)) == (damage, charges)
    assert f"segment {segment}" in fought.of("act", who="Hero")[0]["why"]


def test_anyone_but_a_magic_user_rolls_to_hit_with_a_wand_of_magic_missiles():
    assert lost(using("wand of magic missiles", "use wand for two missiles at Foe", "5 6 4", hero={})) == 5


def test_a_wand_of_lightnings_shock_ignores_metal_armour_and_shield():
    knight = MAN | {"armour": "plate mail +2", "shield": "yes"}
    fought = using("wand of lightning", "cast shock from the wand at Foe", "9 10", foe=knight, distance="melee")
    assert (fought.roll("attack")["need"], lost(fought), left(fought, "wand of lightning")) == (9, 10, 19)


@pytest.mark.parametrize(("foe", "dice", "save", "damage"), [("zombie", LOW, "", 17), (MAN, "6 6", "15", 0)])
def test_a_sunburst_burns_the_undead_and_dazzles_the_living(foe, dice, save, damage):
    fought = using("wand of illumination", "use wand at Foe", dice, save, foe=foe)
    assert (lost(fought), left(fought, "wand of illumination")) == (damage, 17)
    assert any("stunned" in event["gained"] for event in fought.of("changed")) == (not damage)


# The item, the words, the user's dice, the foe and its save, and what becomes of it.
BEFALLS = [
    ("wand of fear", "", "", MAN, "15", "frightened"),
    ("wand of paralysation", "", "1 1 1 1 1", MAN, "15", "paralysed"),
    ("wand of polymorphing", "", "", MAN, "15", "polymorphed"),
    ("wand of wonder", "", "1", MAN, "", "slowed"),
    ("wand of wonder", "", "98", MAN, "14", "petrified"),
    ("staff of power", " for paralysation", "", MAN, "15", "paralysed"),
    ("staff of command", "", "", MAN, "15", "charmed"),
    ("rod of beguiling", "", "", MAN, "", "charmed"),
    ("rod of rulership", "", "", MAN | {"level": 12}, "", "charmed"),
    ("rod of rulership", "", "", MAN | {"level": 12, "int": 15}, "1", "charmed"),
    ("ring of human influence", "", "", MAN, "16", "charmed"),
    ("ring of mammal control", "", "", "wolf", "", "charmed"),
    ("potion of giant control", "", "1 1 1 1 1", "hill giant", "1", "charmed"),
    ("potion of undead control", "", "1 1 1 1 1", "zombie", "", "charmed"),
    ("potion of undead control", "", "1 1 1 1 1", "wight", "1", "charmed"),
    ("potion of human control", "", "1 1 1 1 1", MAN, "16", "charmed"),
    ("gem of brightness", "", "4", MAN, "16", "blind"),
    ("drums of panic", "", "", MAN, "16", "frightened"),
    ("scarab of insanity", "", "1", MAN, "18", "confused"),
    ("rope of entanglement", "", "", MAN, "", "entangled"),
    ("net of entrapment", "", "", MAN, "16", "entangled"),
]


@pytest.mark.parametrize(("item", "what", "dice", "foe", "save", "condition"), BEFALLS)
def test_what_befalls_one_who_just_fails_any_save(item, what, dice, foe, save, condition):
    fought = using(item, f"use {item}{what} at Foe", dice, save, foe=foe, distance=20)
    assert any(condition in event["gained"] for event in fought.of("changed", who="Foe"))
    assert len(fought.rolls("save", "Foe")) == bool(save)


@pytest.mark.parametrize(
    ("item", "foe", "penalty"),
    [("potion of giant control", "hill giant", -4), ("potion of undead control", "wight", -2)],
)
def test_a_potion_of_control_is_saved_against_at_a_penalty(item, foe, penalty):
    assert added(using(item, f"drink {item} at Foe", save="20", foe=foe), "save", "Foe") == {item: penalty}


def test_paralysis_lasts_its_five_dice():
    far = {"foes": [BYSTANDER]}
    assert (
        rounds_with(
            using("wand of paralysation", "use wand at Foe", "1 1 1 1 2", "1", then=[go()] * 8, **far), "paralysed"
        )
        == 6
    )


def test_a_rope_binds_only_so_many_ogres():
    ogres = [{"monster": "ogre", "count": 4, "tactics": "wait"}]
    fought = using("rope of entanglement", "use rope at Ogre 1, 2, 3 and 4", foes=ogres, distance=10)
    assert [bool(state(fought, f"Ogre {n}")) for n in (1, 2, 3, 4)] == [True, True, True, False]


def test_a_wand_of_wonders_fireball_is_a_wand_of_fires():
    fought = using("wand of wonder", "use wand at Foe", f"70 {LOW}", "15")
    assert (lost(fought), left(fought, "wand of wonder")) == (19, 19)


def test_a_necklace_is_spent_globe_by_globe():
    throw = "throw necklace of missiles (3 dice) at Foe"
    fought = using(
        "necklace of missiles (5, 3)",
        throw,
        "6 6 5",
        "16",
        then=[go("use necklace at Foe", "1 1 1 1 1", its_dice="17")],
    )
    assert (lost(fought), left(fought, "necklace of missiles (3 dice)")) == (17 + 2, 0)


def test_a_helm_of_brilliance_casts_at_twice_the_spells_level():
    assert lost(using("helm of brilliance", "use helm for fireball at Foe", LOW, "16", hero={})) == 17


def test_a_ring_of_spell_storing_casts_once_at_the_least_level_for_anyone():
    ring, cast = "ring of spell storing (fireball, haste)", "cast fireball from the ring at Foe"
    assert lost(using(ring, cast, "1 2 3 4 5", "16", hero={})) == 15
    assert (
        lost(using(ring, "use ring of spell storing (fireball) for fireball at Foe", "1 2 3 4 5", "17", hero={})) == 7
    )
    assert "no charges left" in refusal(wearing(ring), cast, before=[go(cast)], distance=50)


def test_a_ring_of_shooting_stars_has_one_great_ball():
    assert lost(using("ring of shooting stars", "use ring at Foe", "12 12 12 11", "17")) == 23


@pytest.mark.parametrize(("dice", "save", "damage", "rounds"), [("7", "16", 7, 2), ("", "17", 0, 1)])
def test_a_horn_of_blasting_stuns_even_those_who_save(dice, save, damage, rounds):
    fought = using("horn of blasting", "blow horn at Foe", dice, save, then=[go()] * 3, distance=120)
    assert (lost(fought), rounds_with(fought, "stunned")) == (damage, rounds)


@pytest.mark.parametrize(("dice", "save", "after"), [("", "13", "poisoned"), ("1 1 1 1 1", "14", "stunned")])
def test_choking_dust_kills_or_disables(dice, save, after):
    assert after in state(using("dust of sneezing and choking", "use dust at Foe only", dice, save, distance=20))


@pytest.mark.parametrize(
    ("item", "words", "hero", "dice", "healed"),
    [
        ("potion of healing", "drink potion of healing", {}, "1 4", 7),
        ("potion of extra-healing", "drink extra healing potion", {}, "1 4 8", 16),
        ("potion of extra-healing (third)", "drink potion", {}, "8", 8),
        ("keoghtom's ointment", "apply ointment", {}, "4", 12),
        ("staff of curing", "use staff", CLERIC, "6 5 4", 18),
    ],
)
def test_what_heals(item, words, hero, dice, healed):
    assert lost(using(item, words, dice, hero=hero | {"wounds": 30}), "Hero") == 30 - healed


def test_a_staff_of_curing_heals_anyone_once():
    hero = CLERIC | wearing("staff of curing", wounds=30)
    assert "only once a day" in refusal(hero, "use staff", before=[go("use staff")])


@pytest.mark.parametrize(
    ("item", "words", "dice", "condition", "rounds"),
    [
        ("potion of speed", "drink potion of speed", "1 1 1 1 2", "hasted", 6),
        ("potion of invisibility", "drink potion", "1", "invisible", 8),
        ("ring of invisibility", "use ring", "", "invisible", 8),
        ("dust of disappearance", "use dust", "1 1", "invisible", 8),
    ],
)
def test_what_is_laid_on_the_user(item, words, dice, condition, rounds):
    assert rounds_with(using(item, words, dice, hero={}, then=[go()] * 7), condition, "Hero") == rounds


@pytest.mark.parametrize(("item", "after"), [("ring of invisibility", []), ("dust of disappearance", ["invisible"])])
def test_an_attack_ends_a_rings_invisibility_but_not_the_dusts(item, after):
    assert state(using(item, f"use {item}", hero={}, then=[go("strike Foe")], distance="melee"), "Hero") == after


def test_dust_of_appearance_shows_the_invisible():
    assert (
        state(using("dust of appearance", "use dust at Foe", foe=MAN | {"conditions": ["invisible"]}, distance=10))
        == []
    )


@pytest.mark.parametrize(
    ("potion", "level", "dice", "to_hit", "spare"),
    [
        ("potion of heroism", 2, "10 9 8 1", 4, 28),  # The matrix is 2 better for each two levels.
        ("potion of heroism", 5, "10 9 1", 2, 21),
        ("potion of heroism", 8, "10 1", 2, 13),
        ("potion of super-heroism", 1, "1 1 1 1 1 1 1 1 1", 4, 5),
        ("potion of super-heroism", 11, "10 1 1 1 1 1", 2, 14),
    ],
)
def test_heroism_gives_levels_and_hit_points_that_go_first(potion, level, dice, to_hit, spare):
    foe = {"hd": 1, "ac": 10, "attacks": "30"}
    blows = go("strike Foe", "", "strike Hero", "20")
    fought = using(potion, "drink potion", dice, hero={"level": level}, foe=foe, then=[blows], distance="melee")
    assert (added(fought, "attack")[potion], lost(fought, "Hero")) == (to_hit, 30 - spare)


@pytest.mark.parametrize(("hero", "words"), [({"level": 10}, "too high a level"), (MAGE, "does nothing for Hero")])
def test_heroism_is_only_for_lesser_fighters(hero, words):
    assert words in using("potion of heroism", "drink potion", hero=hero).prose


@pytest.mark.parametrize(
    ("giant", "damage"), [("hill", 7), ("stone", 8), ("frost", 9), ("fire", 10), ("cloud", 11), ("storm", 12)]
)
def test_a_potion_of_giant_strength_adds_damage_and_nothing_to_hit(giant, damage):
    potion = f"potion of {giant} giant strength"
    fought = using(potion, "drink potion", "1", hero={}, then=[go("strike Foe", "16 1")], distance="melee")
    assert (added(fought, "attack"), added(fought, "damage")) == ({}, {potion: damage})


@pytest.mark.parametrize(("foe", "rolls"), [(MAN, 0), ("wolf", 0), (MAN | {"weapon": "club +1"}, 1), ("ogre", 1)])
def test_invulnerability_stops_plain_weapons_and_small_creatures(foe, rolls):
    fought = using(
        "potion of invulnerability", "drink potion", hero={}, foe=foe, then=[go(its="strike Hero")], distance="melee"
    )
    assert len(fought.rolls("attack")) == rolls
    assert not rolls or added(fought, "attack", "Foe")["potion of invulnerability"] == -2


@pytest.mark.parametrize(("potion", "save", "damage"), [("fire resistance", 4, 12), ("fire resistance (half)", 2, 16)])
def test_a_potion_of_fire_resistance(potion, save, damage):
    wizard = MAGE | {"level": 6, "spells": ["fireball"]}
    fireball = go("", "1", "cast fireball at Hero", "1 2 3 4 5 6")
    fought = using(f"potion of {potion}", "drink potion", hero={}, foe=wizard, then=[fireball])
    assert (sum(added(fought, "save").values()), lost(fought, "Hero")) == (save, damage)


def test_no_blow_hurts_a_gaseous_form():
    blow = go(its="strike Hero", its_dice="20")
    assert lost(using("potion of gaseous form", "drink potion", then=[blow], distance="melee"), "Hero") == 0


def test_a_second_potion_is_handed_over():
    hero = wearing("potion of speed", "potion of invulnerability")
    fought = meet(hero, MAN, go("drink potion of speed"), go("drink potion of invulnerability"))
    assert "mixing potions" in [event["topic"] for event in fought.of("referee")]


@pytest.mark.parametrize(
    ("item", "words"), [("potion of flying", "drink potion"), ("boots of levitation", "use boots")]
)
def test_what_lifts_its_user(item, words):
    fight = using(item, words, place="outdoors").result.fight
    assert fight.field.wings(fight.figures[0])


def test_oil_of_slipperiness_lets_nothing_grapple():
    fought = using("oil of slipperiness", "apply oil of slipperiness", then=[go(its="grapple Hero")], distance="melee")
    assert "too slippery" in fought.prose and state(fought, "Hero") == []


@pytest.mark.parametrize(
    ("item", "dice", "called"),
    [("silver horn of valhalla", "1 2", 5), ("iron horn of valhalla", "1", 2), ("ring of djinni summoning", "", 1)],
)
def test_what_summons(item, dice, called):
    assert len(using(item, f"use {item}", dice, hero={}, then=[go()]).data["combatants"]) == 2 + called


def test_a_wand_of_conjuration_spends_a_charge_a_rank():
    assert left(using("wand of conjuration", "use wand for monster summoning iii"), "wand of conjuration") == 17


@pytest.mark.parametrize(
    ("against", "segment", "foe"),
    [
        ("undead", 4, "wight"),
        ("demons", 10, "manes"),
        ("devils", 10, "lemure"),
        ("lycanthropes", 4, "werewolf"),
        ("elementals", 6, "xorn"),
    ],
)
def test_a_protection_scroll_is_read_by_anyone_and_keeps_off_its_kind(against, segment, foe):
    scroll = f"scroll of protection from {against}"
    fought = using(scroll, f"read {scroll}", hero={}, foe=foe, then=[go(its="strike Hero")], distance="melee")
    assert (fought.rolls("attack"), "keeps Foe from Hero" in fought.prose) == ([], True)
    assert str(segment) in fought.of("act", who="Hero")[0]["why"]


def test_undead_beyond_thirty_five_hit_dice_get_in():
    wraiths = [{"monster": "wraith", "count": 6, "tactics": "wait"}]  # Each has 5+3, which counts as 6.
    fought = using("scroll of protection from undead", "read scroll", foe="zombie", foes=wraiths)
    assert "too few hit dice to keep out Wraith 6" in fought.prose


@pytest.mark.parametrize(("against", "spell"), [("magic", "magic missile"), ("petrification", "flesh to stone")])
def test_a_protection_scroll_stops_a_spell(against, spell):
    wizard = MAGE | {"level": 12, "spells": [spell]}
    fought = using(
        f"scroll of protection from {against}", "read scroll", foe=wizard, then=[go(its=f"cast {spell} at Hero")]
    )
    assert (f"stops the {spell}" in fought.prose, lost(fought, "Hero"), state(fought, "Hero")) == (True, 0, [])


@pytest.mark.parametrize(("dice", "damage"), [(f"80 {LOW}", 17), ("81 100", 0)])
def test_a_reader_four_levels_short_fails_one_time_in_five(dice, damage):
    novice = MAGE | {"level": 1}
    assert lost(using("scroll of fireball", "read scroll at Foe", dice, "1" * bool(damage), hero=novice)) == damage


@pytest.mark.parametrize(("face", "after"), [("80", ["invisible"]), ("81", [])])
def test_a_ring_fails_a_dwarf_one_time_in_five(face, after):
    assert state(using("ring of invisibility", "use ring", face, hero={"race": "dwarf"}), "Hero") == after


@pytest.mark.parametrize(
    ("hero", "words", "reason"),
    [
        (wearing("wand of fire"), "use wand at Foe", "only a magic-user can use the wand of fire"),
        (MAGE | wearing("wand of fire (1 charge)"), "use wand at Foe", "has 1 charge left, and that takes 2"),
        (wearing("wand of fear", conditions=["silenced"]), "use wand at Foe", "cannot say the word"),
        (wearing("wand of paralysation"), "use wand at Foe", "reaches 60 ft"),
        (wearing("scroll of fireball"), "read scroll at Foe", "no class that can read"),
    ],
)
def test_what_cannot_be_used_is_refused(hero, words, reason):
    assert reason in refusal(hero, words, distance=70 if "60" in reason else 50)


def test_with_a_level_a_wand_of_magic_missiles_is_a_wand_of_the_spell():
    assert (
        lost(using("wand of magic missiles (5 charges, level 8)", "use wand of magic missiles at Foe", "1 1 1 1")) == 8
    )


def test_default_tactics_use_a_wand_when_there_is_no_spell_and_drink_for_a_hard_fight():
    eager = {"tactics": "stand ground"}
    fought = meet(MAGE | eager | wearing("wand of fire"), "ogre", {}, foes=ORCS, distance=100)
    assert "uses the wand of fire for fireball" in fought.prose
    fought = meet(
        eager | wearing("potion of super-heroism", hp=30),
        "ogre",
        {},
        friends=[HERO | {"name": "Pal", "hp": 5}],
        distance=300,
    )
    assert "drinks a potion of super-heroism" in fought.prose


@pytest.mark.parametrize(("feet", "save", "damage"), [(10, "1", 80), (20, "1", 60), (30, "20", 20)])
@pytest.mark.parametrize(("face", "fate"), [("50", ["fled"]), ("51", ["dead"])])
def test_a_broken_staff_does_so_much_for_each_charge(feet, save, damage, face, fate):
    fought = using("staff of power (10 charges)", "use staff for retributive strike", face, save, distance=feet)
    assert (lost(fought), state(fought, "Hero")) == (damage, fate)


@pytest.mark.parametrize(("dice", "hurt"), [("10 1 2 3 4 5", 15), ("11", 0)])
def test_a_horn_blown_again_may_burst(dice, hurt):
    again = go("blow horn at Foe", dice, its_dice="20" * (not hurt))
    assert lost(using("horn of blasting", "blow horn at Foe", save="20", then=[again]), "Hero") == hurt


@pytest.mark.parametrize(("face", "zones"), [("50", 0), ("51", 1)])
def test_a_frost_brand_puts_out_a_wall_of_fire_half_the_time(face, zones):
    rounds = go(its="cast wall of fire at Hero"), go("use frost brand for quenching", face)
    fought = meet({"weapon": "frost brand"}, MAGE | {"spells": ["wall of fire"]}, *rounds, distance=20)
    assert len(fought.result.fight.field.zones) == zones


def test_the_end_of_a_fight_says_what_is_left():
    fought = using("wand of fire (5 charges)", "use wand at Foe", foe=MAN | {"hp": 1})
    assert "left to Hero: wand of fire: 3" in fought.prose and fought["Hero"]["items"] == {"wand of fire": 3}
