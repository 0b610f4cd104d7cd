"""Armour, rings, cloaks and whatever else works without being declared."""

import pytest
from armoury import HERO, MAGE, MAN, added, go, left, lost, meet, refusal, state, wearing

from fracas.reading.combatants import from_mapping
from fracas.rules.combat.damage import wound
from fracas.rules.combat.missiles import struck_by
from fracas.rules.effects.lasting.flying import FALL

PLATE = {"armour": "plate mail"}
CLUB = go(its="strike Hero", its_dice="1")
FIREBALL = go(my_dice="1", its="cast fireball at Hero", its_dice="1 2 3 4 5 6")
ARCHER = MAN | {"weapon": "light crossbow"}


def wizard(*spells, level=6):
    return MAGE | {"level": level, "spells": list(spells)}


@pytest.mark.parametrize(
    ("hero", "ac"),
    [
        ({"armour": "plate mail +2", "shield": "+1"}, -1),
        (wearing("bracers of defence AC 4", dex=16), 2),
        (wearing("bracers ac 2", "ring of protection +2", "cloak of protection +1"), -1),
        (wearing("bracers ac 2", armour="leather"), 8),
        (wearing("bracers ac 4", "ring +2", ac=1), 1),
        (wearing("cloak of protection +3", armour="leather"), 5),
        (wearing("cloak +3", armour="leather +1"), 7),
        (wearing("cloak +3", armour="chain mail"), 5),
        (wearing("cloak +3", shield="yes"), 9),
        (wearing("cloak +3", "cloak +1"), 7),
        (wearing("ring of protection +1", "ring of protection +3"), 7),
        (wearing("ring +2", **PLATE), 1),
        (wearing("ring +2", armour="plate mail +1"), 2),
        (wearing("ring of protection +6, +1 on saves"), 4),
        (wearing("ring +2", "ring of warmth", "ring of free action"), 10),
        (wearing("cloak of displacement", armour="plate mail +1"), 0),
        (wearing("boots of speed", **PLATE), 1),
        (wearing("boots of striding and springing"), 9),
        (wearing("helm of brilliance"), 8),
        (wearing("dusty rose ioun stone"), 9),
        (wearing("robe of the archmagi", **MAGE), 5),
        (wearing("robe of the archmagi"), 10),
        (MAGE | {"weapon": "staff of power"}, 8),
        (wearing("gauntlets of dexterity", dex=14), 9),
        (wearing("gauntlets of dexterity", dex=13), 9),
        (wearing("gauntlets of dexterity", dex=3), 10),
        (wearing("deep red ioun stone", dex=17), 6),
        (wearing("gauntlets of fumbling", dex=17, weapon="none"), 9),
        ({"armour": "plate mail of etherealness"}, -2),
        ({"armour": "plate mail of vulnerability -3"}, 6),
        (wearing("large shield +1, +4 vs. missiles"), 8),
        (wearing("shield -1, missile attractor"), 10),
    ],
)
def test_the_armour_class_that_a_foe_has_to_hit(hero, ac):
    fought = meet(hero, MAN, go(its="strike Hero"), go(its="strike Hero"))
    assert fought.rolls("attack", "Foe")[-1]["base"] == min(20 - ac, 20)
    assert fought["Hero"]["ac"] == ac


@pytest.mark.parametrize(
    ("hero", "bonuses"),
    [
        (wearing("ring of protection +2", armour="chain mail +1"), {"ring of protection +2": 2}),
        (wearing("ring +1", "ring +3", "cloak +2"), {"ring of protection +3": 3, "cloak of protection +2": 2}),
        (wearing("ring of protection +4"), {"ring of protection +4, +2 on saves": 2}),
        (wearing("cloak +2", shield="yes"), {}),
        (wearing("cloak of displacement"), {"cloak of displacement": 2}),
        (wearing("luckstone"), {"stone of good luck": 1}),
        ({"weapon": "luck blade"}, {"luck blade": 1}),
        (wearing("scarab of protection"), {"scarab of protection": 1}),
        (MAGE | {"weapon": "staff of power"}, {"staff of power": 2}),
        (MAGE | {"weapon": "staff of the magi (25 charges)"}, {"staff of the magi": 2}),
        (wearing("pale green ioun stone", level=6), {"pale green ioun stone": 1}),
    ],
)
def test_what_is_added_to_a_save_against_a_spell(hero, bonuses):
    fought = meet(hero, wizard("charm person"), go(my_dice="20", its="cast charm person at Hero"))
    assert added(fought, "save") == bonuses


def test_a_ring_of_five_foot_radius_shares_its_saves_and_not_its_armour_class():
    friend = HERO | {"name": "Pal", "items": ["ring of protection +2, 5' radius"]}
    fought = meet({}, wizard("charm person"), go(my_dice="20", its="cast charm person at Hero"), friends=[friend])
    assert (sum(added(fought, "save").values()), fought["Hero"]["ac"], fought["Pal"]["ac"]) == (2, 10, 8)


@pytest.mark.parametrize(
    ("item", "to_hit", "damage"),
    [
        ("gauntlets of ogre power", 3, 6),
        ("girdle of hill giant strength", 3, 7),
        ("girdle of stone giant strength", 3, 8),
        ("girdle of frost giant strength", 4, 9),
        ("girdle of fire giant strength", 4, 10),
        ("girdle of cloud giant strength", 5, 11),
        ("girdle of storm giant strength", 6, 12),
    ],
)
def test_worn_strength_takes_the_place_of_the_wearers_own(item, to_hit, damage):
    fought = meet(wearing(item, str="18/50"), MAN, go("strike Foe", "16 1"))
    assert (added(fought, "attack"), added(fought, "damage")) == ({item: to_hit}, {item: damage})


@pytest.mark.parametrize(
    ("hero", "damage"),
    [
        ({"weapon": "hammer +1"}, 2 + 1 + 7 + 6),
        ({"weapon": "hammer"}, 2 + 7),
        ({"weapon": "long sword +1"}, 1 + 1 + 7),
        (MAGE, 1),
    ],
)
def test_gauntlets_add_to_a_girdle_only_with_a_magic_hammer_and_neither_serves_a_magic_user(hero, damage):
    both = wearing("gauntlets of ogre power", "girdle of hill giant strength")
    assert lost(meet(hero | both, MAN, go("strike Foe", "16 1"))) == damage


def test_a_pale_blue_stone_adds_a_point_of_strength():
    assert lost(meet(wearing("pale blue ioun stone", str=17), MAN, go("strike Foe", "16 1"))) == 3


def test_a_girdle_hurls_rocks():
    assert (
        lost(meet(wearing("girdle of stone giant strength"), MAN, go("use rocks at Foe", "16 12"), distance=160)) == 12
    )


@pytest.mark.parametrize(
    ("hero", "move"),
    [
        (wearing("boots of speed", **PLATE), 24),
        (wearing("boots of speed", weight=235), 21),
        (wearing("boots of striding and springing", **PLATE), 12),
        ({"armour": "plate mail +1"}, 12),
    ],
)
def test_boots_set_the_move(hero, move):
    assert from_mapping(HERO | hero).sheets[0].move == move


@pytest.mark.parametrize(
    ("hero", "save", "damage"),
    [
        ({}, 0, 21),
        (wearing("ring of fire resistance"), 4, 1 + 1 + 1 + 2 + 3 + 4),
        ({"weapon": "frost brand"}, 4, 12),
        (wearing("ring of fire resistance", weapon="frost brand"), 4, 12),
        (wearing("helm of brilliance", "ring of fire resistance"), 8, 1 + 1 + 1 + 1 + 1 + 2),
        (wearing("ring of warmth"), 0, 21),
    ],
)
def test_fire_resistance_comes_off_each_die_and_leaves_one(hero, save, damage):
    fought = meet(hero, wizard("fireball"), FIREBALL, distance=60)
    assert (sum(added(fought, "save").values()), lost(fought, "Hero")) == (save, damage)


def test_a_ring_of_fire_resistance_against_a_dragon_a_hell_hound_and_oil():
    hero, breath = wearing("ring of fire resistance"), go(my_dice="1", its="breathe at Hero")
    assert lost(meet(hero, {"monster": "red dragon", "hd": 10, "hp": 40}, breath), "Hero") == 20
    assert lost(meet(hero, {"monster": "hell hound", "hd": 7}, breath), "Hero") == 1
    assert lost(meet(hero, MAN | wearing("oil"), go(its="throw oil at Hero", its_dice="20"), distance=20), "Hero") == 0


def test_a_ring_of_warmth_takes_one_off_each_die_of_cold():
    fought = meet(
        wearing("ring of warmth"), MAGE | wearing("wand of frost"), go("", "1", "use wand at Hero", "2 2 3 4 5 6")
    )
    assert (added(fought, "save"), lost(fought, "Hero")) == ({"ring of warmth": 2}, 16)


@pytest.mark.parametrize("spell", ["web", "hold person", "slow"])
def test_a_ring_of_free_action_is_proof_against(spell):
    fought = meet(wearing("ring of free action"), wizard(spell), go(its=f"cast {spell} at Hero"), distance=30)
    assert (state(fought, "Hero"), fought.rolls("save", "Hero")) == ([], [])


def test_a_brooch_of_shielding_soaks_up_missiles_until_it_is_full():
    volley = go(its="cast magic missile at Hero", its_dice="4 4 4")
    fought = meet(wearing("brooch of shielding"), wizard("magic missile"), volley)
    assert (lost(fought, "Hero"), left(fought, "brooch of shielding")) == (0, 101 - 15)
    assert lost(meet(wearing("brooch of shielding (10 charges)"), wizard("magic missile"), volley), "Hero") == 5


@pytest.mark.parametrize(
    ("hero", "item", "after"),
    [
        (wearing("rod of absorption"), "rod of absorption", 47),
        (wearing("pale lavender ioun stone (10)"), "pale lavender ioun stone", 7),
        (MAGE | {"weapon": "staff of the magi"}, "staff of the magi", 23),
    ],
)
def test_a_spell_aimed_at_the_holder_is_absorbed_level_for_level(hero, item, after):
    fought = meet(hero, wizard("hold person"), go(its="cast hold person at Hero"))
    assert (fought.rolls("save"), left(fought, item)) == ([], after)


def test_an_area_is_not_absorbed_nor_a_spell_above_the_stones_level():
    assert lost(meet(wearing("rod of absorption"), wizard("fireball"), FIREBALL, distance=60), "Hero") == 21
    hold = go(my_dice="1", its="cast hold monster at Hero")
    assert state(meet(wearing("pale lavender ioun stone"), wizard("hold monster", level=9), hold), "Hero") == [
        "paralysed"
    ]


def test_a_scarab_absorbs_each_level_of_a_drain():
    fought = meet(wearing("scarab of protection"), "spectre", go(its="strike Hero", its_dice="20 1"))
    assert (fought["Hero"]["max_hp"], left(fought, "scarab of protection")) == (200, 10)


@pytest.mark.parametrize(("face", "mine", "its"), [("4", 15, 0), ("65", 6, 9), ("66", 4, 10), ("96", 0, 15)])
def test_a_ring_of_spell_turning_splits_the_damage(face, mine, its):
    round = go("", face + " 4 4 4" * bool(its), "cast magic missile at Hero", "4 4 4" * bool(mine))
    fought = meet(wearing("ring of spell turning"), wizard("magic missile"), round)
    assert (lost(fought, "Hero"), lost(fought)) == (mine, its)


def test_each_party_to_a_turned_spell_saves_better_by_what_it_is_spared():
    round = go("", "70 20", "cast charm person at Hero", "20")
    fought = meet(wearing("ring of spell turning"), wizard("charm person"), round)
    assert [added(fought, "save", who)["ring of spell turning"] for who in ("Hero", "Foe")] == [7, 3]


@pytest.mark.parametrize(
    ("hero", "chance"),
    [({"class": "paladin", "weapon": "holy avenger"}, 50), (wearing("robe of the archmagi", **MAGE), 5)],
)
def test_magic_resistance_from_an_item(hero, chance):
    round = go(my_dice=str(chance), its="cast magic missile at Hero")
    fought = meet(hero, wizard("magic missile", level=11), round)
    assert (fought.roll("resistance")["need"], lost(fought, "Hero")) == (chance, 0)


def test_the_first_attack_on_a_displaced_figure_misses():
    fought = meet(wearing("cloak of displacement"), MAN, go(its="strike Hero"), go(its="strike Hero", its_dice="12 3"))
    assert ([roll["round"] for roll in fought.rolls("attack")], lost(fought, "Hero")) == ([2], 3)


def test_a_robe_of_eyes_sees_the_invisible_and_the_displaced():
    foe = MAN | wearing("cloak of displacement", conditions=["invisible"])
    assert added(meet(wearing("robe of eyes"), foe, go("strike Foe", "1")), "attack") == {}


def test_a_missile_shield_is_three_better_against_missiles_and_may_stop_a_magic_one():
    hero = wearing("shield +1/+4 vs. missiles")
    shot = meet(hero, ARCHER, go(its="shoot Hero", its_dice="1"), distance=50)
    assert (shot.roll("attack")["need"], meet(hero, MAN, CLUB).roll("attack")["need"]) == (15, 12)
    assert lost(meet(hero, wizard("magic missile"), go("", "20", "cast magic missile at Hero")), "Hero") == 0


def test_bracers_of_defencelessness_undo_all_armour():
    hero = wearing("bracers of defencelessness", "ring +2", dex=18, **PLATE)
    assert meet(hero, MAN, CLUB).roll("attack")["need"] == 10


@pytest.mark.parametrize(
    ("foe", "bonus"), [("giant spider", 3), ({"hd": 1, "attacks": "1", "powers": ["poison(save=-2)"]}, 0)]
)
def test_a_periapt_adds_its_plus_or_cancels_a_poisons_penalty(foe, bonus):
    fought = meet(wearing("periapt of proof against poison +3"), foe, go("", "20", "strike Hero", "20"))
    assert sum(added(fought, "save").values()) == bonus


@pytest.mark.parametrize("item", ["ring of regeneration", "pearly white ioun stone"])
def test_a_point_a_turn_is_regained(item):
    assert [lost(meet(wearing(item, wounds=5), MAN, *[go()] * rounds), "Hero") for rounds in (9, 10)] == [5, 4]


def test_a_ring_of_vampiric_regeneration_heals_half_the_damage_rounded_down():
    assert lost(meet(wearing("ring of vampiric regeneration", wounds=9), MAN, go("strike Foe", "16 7")), "Hero") == 6


def test_a_stone_of_weight_halves_the_attacks():
    fought = meet(wearing("stone of weight"), MAN, *[go("strike Foe")] * 4)
    assert [roll["round"] for roll in fought.rolls("attack")] == [1, 3]


def test_boots_of_dancing_leave_no_attack_and_a_worse_armour_class():
    assert "no choice but to wait" in refusal(wearing("boots of dancing"), "strike Foe", before=[CLUB])
    assert meet(wearing("boots of dancing", **PLATE), MAN, CLUB).roll("attack")["need"] == 13


@pytest.mark.parametrize(("face", "dropped"), [("50", True), ("51", False)])
def test_gauntlets_of_fumbling_drop_the_weapon_half_the_time(face, dropped):
    assert ("fumbles, and drops" in meet(wearing("gauntlets of fumbling"), MAN, go(my_dice=face)).prose) == dropped


@pytest.mark.parametrize(("face", "after"), [("90", ["invisible"]), ("91", [])])
def test_a_cloak_of_elvenkind_hides_nine_times_in_ten_indoors(face, after):
    assert state(meet(wearing("cloak of elvenkind"), MAN, go(my_dice=face)), "Hero") == after


def test_boots_of_elvenkind_surprise_on_a_three():
    script = {"dice": {"Us": "6", "Them": "3"}}
    assert "Foe is surprised for 3 segments" in meet(wearing("boots of elvenkind"), MAN, script, surprise="roll").prose


def test_a_ring_of_wizardry_doubles_the_spells_that_may_be_memorised():
    def warned(*items):
        entry = from_mapping(HERO | wizard("sleep x8") | wearing(*items))
        return any("memorises at most 4" in note for note in entry.assumed)

    assert (warned(), warned("ring of wizardry (1-2)"), warned("ring of wizardry (3)")) == (True, False, True)


def test_a_missile_attractor_draws_twice_its_share_of_stray_shots():
    fight = meet(wearing("missile attractor"), MAN, CLUB).result.fight
    fight.dice.pick = lambda lots: (drawn.extend(one.name for one in lots), lots[0])[1]
    drawn = []
    struck_by(fight, fight.figures[0])
    assert drawn.count("Hero") == 2 * drawn.count("Foe")


@pytest.mark.parametrize(("items", "taken"), [(["ring of feather falling"], 0), ([], 7)])
def test_a_ring_of_feather_falling_spares_all_of_a_fall(items, taken):
    fight = meet(wearing(*items), MAN, go()).result.fight
    assert wound(fight, fight.figures[0], 7, FALL) == taken
