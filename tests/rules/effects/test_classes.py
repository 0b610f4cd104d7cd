"""The special classes and deep races, dual classes, and the features that take a declaration."""

import pytest
from cast import beast, clash, deeds, lost, mage, man, need, turn
from support import modifiers

from fracas.reading.combatants import from_mapping, from_text, to_mapping
from fracas.reading.entries.writing import differences
from fracas.rules.sequence.muster import hit_points

PLAIN = {"weapon-vs-armour": "off"}
DUMMY = beast("It", tactics="wait")


def sheet(kind, level, **keys):
    return from_mapping({"name": "Al", "class": kind, "level": level, **keys}).sheets[0]


def most_hit_points(one):
    return hit_points(one, lambda dice: dice.most)


@pytest.mark.parametrize(
    ("kind", "level", "keys", "points"),
    [
        ("cavalier", 12, {}, 103 + 6),
        ("barbarian", 10, {"con": 17}, 8 * 18 + 8),
        ("fighter/magic-user", "7/3", {"race": "human"}, 70),
        ("fighter/magic-user", "7/3", {}, 70),
        ("fighter/magic-user", "7/12", {"race": "human"}, 70 + 4 * 4 + 1),
        ("fighter/magic-user", "7/3", {"race": "elf"}, 41),
        ("fighter/magic-user", "4/4", {}, 28),
        ("fighter/thief/bard", "7/8/13", {}, 70 + 6 + 60 + 2),
        ("bard", 1, {}, 50),
    ],
)
def test_hit_points(kind, level, keys, points):
    one = sheet(kind, level, **keys)
    assert most_hit_points(one) == points
    assert not differences(one, from_mapping(to_mapping(one)).sheets[0])


@pytest.mark.parametrize(
    ("level", "keys", "against_ac_10", "rate"),
    [("7/3", {}, 11, 1), ("7/7", {}, 9, 1), ("7/8", {}, 4, 1.5), ("7/3", {"uses_old_class": "yes"}, 4, 1.5)],
)
def test_a_dual_classed_human_has_his_old_class_back_once_he_passes_it(level, keys, against_ac_10, rate):
    one = sheet("fighter/magic-user", level, race="human", weapon="dagger", **keys)
    assert (one.against_ac_10, one.rates[0]) == (against_ac_10, rate)


@pytest.mark.parametrize(
    ("weapon", "level", "bonus", "rate"),
    [
        *(("light lance", 1, 1, 1.5), ("light lance", 7, 2, 2), ("long sword", 2, None, 1), ("long sword", 9, 2, 2)),
        *(("horseman's mace", 11, 2, 2.5), ("long sword", 16, 3, 3), ("battle axe", 6, None, 1.5)),
        ("battle axe", 16, None, 2.5),
    ],
)
def test_a_cavaliers_weapons_of_choice(weapon, level, bonus, rate):
    fought = clash(man("Al", "cavalier", level, weapon=weapon), DUMMY, turn())
    assert modifiers(fought.roll("attack")).get("weapon of choice") == bonus
    assert sheet("cavalier", level, weapon=weapon).rates[0] == rate


@pytest.mark.parametrize(("mounted", "better", "damage"), [(True, 2, 7), (False, None, 4)])
def test_a_cavalier_in_the_saddle(mounted, better, damage):
    fought = clash(man("Al", "cavalier", 4, weapon="light lance", mounted=mounted), DUMMY, turn(Al="20 3 1"))
    assert modifiers(fought.roll("attack")).get("mounted, as a level higher") == better
    assert fought.of("wound")[0]["real"] == damage


def test_a_cavalier_parries_one_foe_with_his_sword_and_another_with_his_shield():
    al = man("Al", "cavalier", 3, weapon="long sword +2", shield="+1", str=17)
    fought = clash(al, [beast("One"), beast("Two")], turn({"Al": "parry"}))
    assert sorted(sum(modifiers(roll).values()) for roll in fought.rolls("attack")) == [-4, -2]


def test_a_cavalier_resists_sleep_and_steadies_his_friends():
    fought = clash(man("Al", "cavalier"), mage("Wren", "sleep"), turn({"Al": "wait", "Wren": "cast sleep at Al"}))
    assert fought.roll("resistance")["need"] == 90
    party = [man("Al", "cavalier"), man("Bo")]
    assert not clash(
        party, {"monster": "red dragon"}, turn({"Red": "wait", "Red dragon": "charge"}), distance=60
    ).rolls("save")


@pytest.mark.parametrize(
    ("blow", "alignment", "state"), [(10, "good", []), (11, "good", ["dead"]), (10, "evil", ["dead"])]
)
def test_a_good_cavalier_stays_on_his_feet(blow, alignment, state):
    al = man("Al", "cavalier", hp=1, alignment=alignment)
    fought = clash(
        [al, man("Bo", tactics="wait")],
        beast("It", attacks="1d20"),
        turn({"It": "strike Al"}, 1, 6, It=f"20 {blow}"),
        turn({"It": "wait"}),
    )
    assert (fought["Al"]["conditions"], fought.rolls("attack", "Al")) == (state, [])


def test_a_barbarians_body():
    bare, mailed = (sheet("barbarian", 6, dex=17, armour=suit) for suit in ("leather", "chain mail"))
    assert (bare.ac, bare.move, mailed.ac, mailed.move) == (2, 15, 2, 9)
    assert [sheet("barbarian", level).strikes_as for level in (3, 4, 5, 6, 12)] == [0, 1, 1, 2, 5]


@pytest.mark.parametrize(("power", "bonus"), [("poison", 4), ("paralysis", 3), ("petrify", 3), ("blind", 2)])
def test_a_barbarians_saves(power, bonus):
    fought = clash(man("Al", "barbarian", 8), beast("It", powers=[power]), turn({"Al": "wait"}, It="20 1"))
    assert modifiers(fought.roll("save")) == {"barbarian's saves": bonus}


@pytest.mark.parametrize(("face", "damage"), [(30, 4), (31, 8)])
def test_a_barbarian_may_turn_on_a_backstabber(face, damage):
    script = turn({"Al": "wait", "Sly": "backstab Al"}, Al=str(face), Sly="20 4")
    assert lost(clash(man("Al", "barbarian", 6), man("Sly", "thief"), script), "Al") == damage


@pytest.mark.parametrize(("level", "dex", "chance"), [(6, 15, 10), (14, 17, 53), (23, 18, 65)])
def test_an_acrobat_evades_if_he_has_the_initiative(level, dex, chance):
    al = man("Al", "thief-acrobat", level, dex=dex)
    fought = clash(al, beast("It"), turn({"Al": "evade"}, Al=str(chance)), turn({"Al": "evade"}, 1, 6))
    assert [(roll["round"], roll["need"]) for roll in fought.rolls("evasion")] == [(1, chance)]
    assert [roll["round"] for roll in fought.rolls("attack")] == [2]


def test_an_acrobat_adds_his_level_to_weaponless_attacks():
    fought = clash(man("Al", "thief-acrobat", 9), man("Bo", tactics="wait"), turn({"Al": "pummel Bo"}))
    assert any(modifiers(roll).get("tumbling") == 9 for roll in fought.of("roll", who="Al"))


def test_a_bard_attacks_as_the_fighter_he_was_and_inspires_after_two_rounds():
    fought = clash([man("Lark", "bard", 20), man("Bo")], beast("It", hp=900, tactics="wait"), *[turn()] * 3)
    assert need(fought, "Lark") == 6
    assert [modifiers(roll) for roll in fought.rolls("attack", "Bo")] == [{}, {}, {"bard's verse": 1}]


def test_a_bards_music_holds_those_who_fail_until_he_stops():
    script = turn({"Lark": "play"}, Lark="30 31", It="1"), turn({"Lark": "wait"})
    for rounds, state in ((1, ["charmed"]), (2, [])):
        fought = clash(man("Lark", "bard", 5), [DUMMY, beast("Two", tactics="wait")], *script[:rounds], distance=40)
        assert (fought["It"]["conditions"], fought["Two"]["conditions"]) == (state, [])


def test_a_bards_song_cancels_a_harpys():
    assert not clash(
        [man("Lark", "bard"), man("Bo")], {"monster": "harpy", "tactics": "wait"}, turn({"Red": "wait"}), distance=30
    ).rolls("save")


def test_a_paladin_lays_on_hands_once():
    party = [man("Pal", "paladin", 6), man("Bo", hp="5/40", tactics="wait")]
    fought = clash(party, DUMMY, turn(), turn({"Pal": "lay on hands on Bo"}), distance=300)
    assert fought["Bo"]["hp"] == 17
    assert "no laying on hands left" in fought.of("refused")[0]["reason"]


def test_a_monk_heals_himself():
    assert clash(man("Mo", "monk", 9, hp="5/40"), DUMMY, turn({"Mo": "heal self"}, Mo="2"))["Mo"]["hp"] == 10


@pytest.mark.parametrize(
    ("foe", "dies"), [({}, True), ({"hd": 14}, False), ({"hp": 181}, False), ({"kind": "undead"}, False)]
)
def test_the_quivering_palm(foe, dies):
    fought = clash(
        man("Mo", "monk", 13, weapon="none"), DUMMY | foe, turn({"Mo": "quivering palm It"}, Mo="4" if dies else "1")
    )
    assert ("dead" in fought["It"]["conditions"], bool(fought.of("refused"))) == (dies, not dies)


def test_a_druids_change_of_shape_heals_him():
    fought = clash(man("Ash", "druid", 7, hp="10/40"), DUMMY, turn({"Ash": "change shape"}, Ash="4"))
    assert (fought["Ash"]["hp"], fought.of("referee")[0]["topic"]) == (22, "change of shape")


@pytest.mark.parametrize(("face", "dies"), [(55, True), (56, False)])
def test_assassination(face, dies):
    dice = {"dice": {"Sly": f"{face}" if dies else f"{face} 5"}, "declare": {"Sly": "wait"}}
    fought = clash(man("Sly", "assassin", 5), beast("It", hd=4, tactics="wait"), dice, surprise={"Blue": 1})
    assert fought.roll("assassination")["need"] == 55
    assert "dead" in fought["It"]["conditions"] if dies else lost(fought, "It") == 5


@pytest.mark.parametrize(("silent", "damage"), [(98, 12), (99, 3)])
def test_a_thief_hides_while_the_foe_is_busy_and_then_backstabs(silent, damage):
    party = [man("Bo"), man("Sly", "thief", 10, race="halfling", dex=18, weapon="short sword")]
    first = turn({"Sly": "wait", "It": "strike Bo"}, Bo="1")
    fought = clash(
        party, beast("It"), first, turn(Bo="1", Sly="88"), turn({"It": "strike Sly"}, Bo="1", Sly=f"{silent} 20 3")
    )
    assert (fought.roll("hide")["need"], deeds(fought, "Sly")) == (88, ["wait", "hide", "backstab"])
    assert ("Sly is hiding" in fought.of("refused")[0]["reason"], lost(fought, "It")) == (True, damage)


def test_nobody_hides_while_watched():
    assert "It is watching" in clash(man("Sly", "thief"), DUMMY, turn({"Sly": "hide"})).of("refused")[0]["reason"]


@pytest.mark.parametrize(("face", "surprised"), [(15, True), (16, False)])
def test_a_silent_thief_surprises_on_four(face, surprised):
    fought = clash(man("Sly", "thief"), DUMMY, {"dice": {"Sly": str(face), "Red": "6", "Blue": "4"}}, surprise="roll")
    assert bool(fought.of("surprised")) == surprised


def test_a_drow_has_two_weapons_and_no_elven_bonus_and_suffers_in_the_sun():
    vex = man("Vex", race="drow", dex=17, off_hand="dagger")
    assert [modifiers(roll) for roll in clash(vex, DUMMY, turn(), rulings=PLAIN).rolls("attack")] == [{}, {}]
    fought = clash(
        vex | {"powers": ["blind"]}, beast("It"), turn({}, 1, 6, Vex="20 1"), light="sunlight", rulings=PLAIN
    )
    assert modifiers(fought.roll("attack", "Vex")) == {"bright light": -2}
    assert modifiers(fought.roll("attack", "It")) == {"DEX 2 lower in bright light": 2}
    assert modifiers(fought.roll("save")) == {"foe is in bright light": 2}
    assert [sheet("cleric", 1, race="drow", sex=sex).move for sex in ("male", "female")] == [12, 15]


@pytest.mark.parametrize(
    ("race", "power", "bonus"),
    [
        ("drow", "blind", 2),
        ("duergar", "poison", 4),
        ("duergar", "paralysis", None),
        ("svirfneblin", "poison", 2),
        ("svirfneblin", "petrify", 3),
    ],
)
def test_the_deep_races_saves(race, power, bonus):
    fought = clash(man("Al", race=race, con=14), beast("It", powers=[power]), turn({"Al": "wait"}, It="20 1"))
    assert [sum(modifiers(roll).values()) for roll in fought.rolls("save")] == ([bonus] if bonus else [])


@pytest.mark.parametrize(
    ("text", "race", "classes"),
    [
        ("Odo: Cav 7, AC 2, hp 60, long sword", "human", [("cavalier", 7)]),
        ("Krag, Barb 6; hp 70; battle axe", "human", [("barbarian", 6)]),
        ("Nim: T-A 9, hp 35, short sword", "human", [("thief-acrobat", 9)]),
        ("Nim, 9th level thief-acrobat, hp 35, short sword", "human", [("thief-acrobat", 9)]),
        ("Lark: F7/T8/Brd6, hp 70, long sword", "human", [("fighter", 7), ("thief", 8), ("bard", 6)]),
        ("Vex: female drow cleric 5, hp 25, mace", "drow", [("cleric", 5)]),
        ("Barbarians (6): AC 7; HD 1+1; hp 6; #AT 1; D 1-8", "", []),
        ("Drow Priestess: AC -1; C 7; hp 40; mace", "drow", [("cleric", 7)]),
        ("Pip: deep gnome fighter 3, hp 25, dagger", "svirfneblin", [("fighter", 3)]),
    ],
)
def test_pasted_sheets(text, race, classes):
    (entry,) = from_text(text)
    assert (entry.sheets[0].race, list(entry.sheets[0].classes)) == (race, classes)


@pytest.mark.parametrize(
    ("move", "flight"),
    [
        ('6"/15"', "fly(rate=15,class=c,wings=bare)"),
        ("3, fly 18 (B)", "fly(rate=18,class=b,wings=bare)"),
        ('6"//12"', ""),
    ],
)
def test_a_pasted_flying_rate(move, flight):
    (entry,) = from_text(f"Gloomwing: AC 7; MV {move}; HD 2; hp 9; #AT 1; D 1-4")
    assert "".join(map(str, entry.sheets[0].powers)) == flight
