"""OSRIC 2. The figures expected are the book's, and the first three tests are its own examples."""

import pytest
from support import fight, modifiers

from fracas.books import osric
from fracas.books.hit_dice import hit_dice

MAGE = {"name": "Halvaine", "class": "magic-user", "level": 5, "hp": 20, "dex": 16, "spells": ["mirror image"]}
ORC = {"name": "Orc", "monster": "orc", "hp": 8, "weapon": "short sword"}
HILD = {"name": "Hild", "class": "fighter", "level": 4, "hp": 30, "weapon": "long sword"}
POST = {"name": "Post", "hd": "3", "hp": 40, "ac": 10, "attacks": "1d4", "tactics": "wait"}


def by_osric(sides, *script, **keys):
    return fight(sides, *script, rules="osric", **keys)


def test_each_caught_side_loses_its_own_die_and_whoever_recovers_may_attack_anyone():
    party = [{**HILD, "name": "Quick", "dex": 17}, HILD]
    fought = by_osric({"Party": party, "Orcs": [{**ORC, "hp": 90}]}, {"dice": {"Party": 2, "Orcs": 1}}, surprise="roll")
    assert {one["who"]: one["segments"] for one in fought.of("surprised")} == {"Hild": 2, "Orc": 1}
    acts = [(act["who"], act["why"]) for act in fought.of("act", round=0)]
    assert acts == [("Quick", "surprise segment 1"), ("Quick", "surprise segment 2"), ("Orc", "surprise segment 2")]
    assert fought.roll("surprise")["source"] == "OSRIC"


@pytest.mark.parametrize(
    ("party", "orcs", "story", "spoiled"),
    [
        (5, 4, [("Halvaine", "segment 4"), ("Orc", "segment 5")], True),
        (4, 5, [("Orc", "segment 4"), ("Halvaine", "segment 5"), ("Halvaine", "segment 7")], False),
        (6, 4, [("Halvaine", "segment 4"), ("Halvaine", "segment 6"), ("Orc", "segment 6")], False),
        (4, 4, [("Halvaine", "segment 4"), ("Orc", "segment 4")], True),
    ],
)
def test_a_wound_spoils_a_spell_from_its_first_segment_to_the_one_before_its_last(party, orcs, story, spoiled):
    script = {"declare": {"Halvaine": "cast mirror image"}, "dice": {"Party": party, "Orcs": orcs, "Orc": "19 1"}}
    fought = by_osric({"Party": [MAGE], "Orcs": [ORC]}, script)
    acts = fought.of("act")
    assert [act["who"] for act in acts] == [who for who, _ in story]
    assert all(when in act["why"] for act, (_, when) in zip(acts, story, strict=True))
    assert ("mirror image is spoiled, and lost (OSRIC)" in fought.text) is spoiled
    assert ("no DEX while casting" in modifiers(fought.roll("attack"))) is spoiled


def test_a_monster_of_three_hit_dice():
    beast = {**POST, "hp": 14, "int": 10, "tactics": "strike"}
    knight = {**HILD, "ac": 2, "class": "fighter/magic-user", "level": "4/5", "spells": ["fireball"]}
    blow = by_osric({"Party": [knight], "Foes": [beast]}, {"declare": {"Hild": "wait"}}).roll("attack", "Post")
    assert (blow["base"], blow["source"]) == (15, "OSRIC")
    assert fight({"Party": [knight], "Foes": [beast]}, {"declare": {"Hild": "wait"}}).roll("attack")["base"] == 14
    script = {"declare": {"Hild": "cast fireball at Post", "Post": "wait"}, "dice": {"Party": 1, "Foes": 1}}
    assert by_osric({"Party": [knight], "Foes": [beast]}, script, distance=100).roll("save")["base"] == 16
    script = {"dice": {"Party": 6, "Foes": 1, "Hild": "19 4"}}
    morale = by_osric({"Party": [HILD], "Foes": [beast]}, script, rulings={"morale": "on"}).roll("morale")
    assert modifiers(morale) == {"score": 65, "a quarter lost": -5}
    assert osric.experience(hit_dice("3"), 14, 1, 1) == 153


@pytest.mark.parametrize(("dice", "level"), [("1/2", 0), ("1-1", 1), ("1", 2), ("1+1", 3), ("4+3", 6)])
def test_the_level_at_which_a_monster_fights(dice, level):
    assert osric.fighter_level(hit_dice(dice)) == level


@pytest.mark.parametrize(
    ("career", "level", "need"),
    [("fighter", 2, 9), ("ranger", 25, -9), ("magic-user", 11, 7), ("illusionist", 21, 3), ("cleric", 4, 8)],
)
def test_the_matrices(career, level, need):
    hero = {"name": "Hero", "class": career, "level": level, "weapon": "club"}
    assert by_osric({"Party": [hero], "Foes": [POST]}, {"declare": {"Hero": "strike"}}).roll("attack")["base"] == need


def test_the_rest_of_the_tables():
    assert [osric.saving_throw("fighter", 19, save) for save in ("poison", "wand", "spell")] == [2, 4, 5]
    assert osric.saving_throw("fighter", 18, "poison") == 3
    assert [osric.turning("vampire", level).entry for level in (4, 5, 9, 14, 19)] == ["", "20", "10", "7", "4"]
    assert [str(osric.turning(*cell).affected) for cell in (("ghoul", 1), ("ghoul", 7), ("special", 9))] == [
        "2d6",
        "1d6+6",
        "1d2",
    ]
    assert [osric.experience(hit_dice(dice), 10, 0, 0) for dice in ("1/2", "1-1", "1+1", "21+2")] == [15, 20, 40, 5350]


def test_a_casting_that_runs_past_the_tenth_segment_is_next_rounds_act():
    priest = {"name": "Osk", "class": "cleric", "level": 1, "hp": "4/9", "spells": ["cure light wounds"]}
    first = {"declare": {"Osk": "cast cure light wounds"}, "dice": {"Party": 1, "Foes": 6}}
    fought = by_osric({"Party": [priest], "Foes": [POST]}, first, {})
    assert [event["round"] for event in fought.of("healed")] == [2]
    assert "ends at 1" in fought.of("act", round=2, who="Osk")[0]["why"]


def test_a_shooter_takes_dex_off_the_segment_and_range_goes_by_increments():
    archer = {**HILD, "dex": 18, "weapon": "short bow"}
    script = {"declare": {"Hild": "shoot Post"}, "dice": {"Party": 1, "Foes": 2}}
    fought = by_osric({"Party": [archer], "Foes": [POST]}, script, distance=110)
    assert fought.of("act")[0]["why"].startswith("segment -1")
    assert modifiers(fought.roll("attack")) == {"DEX": 3, "range": -4}


def test_a_thrown_weapon_adds_strength_to_damage():
    script = {"declare": {"Hild": "throw spear at Post"}, "dice": {"Hild": "19 2"}}
    fought = by_osric({"Party": [{**HILD, "str": 18, "weapon": "spear"}], "Foes": [POST]}, script, distance=30)
    assert fought["Post"]["hp"] == 36
    assert modifiers(fought.roll("attack")) == {"range": -2}


@pytest.mark.parametrize(
    ("weapon", "act", "party", "order", "exposed", "damage"),
    [
        ("spear", "strike", 1, ["Hild", "Orc"], True, 3),
        ("spear", "set", 1, ["Hild", "Orc"], True, 6),
        ("dagger", "strike", 1, ["Orc", "Hild"], False, 3),
        ("dagger", "strike", 6, ["Orc", "Hild"], False, 3),
    ],
)
def test_meeting_a_charge(weapon, act, party, order, exposed, damage):
    script = {"declare": {"Hild": act, "Orc": "charge Hild"}, "dice": {"Party": party, "Orcs": 3, "Hild": "19 3"}}
    fought = by_osric({"Party": [{**HILD, "weapon": weapon}], "Orcs": [ORC]}, script, distance=500, place="outdoors")
    assert [roll["who"] for roll in fought.rolls("attack")] == order
    assert ("target is charging" in modifiers(fought.roll("attack", "Hild"))) is exposed
    assert fought["Orc"]["hp"] == 8 - damage


def test_a_paladin_has_three_for_two_from_the_eighth_level():
    def blows(level):
        paladin = {**HILD, "class": "paladin", "level": level}
        return len(by_osric({"Party": [paladin], "Foes": [{**POST, "hp": 99}]}, {}, {}).rolls("attack"))

    assert [blows(level) for level in (7, 8, 13, 15)] == [2, 3, 3, 4]


def test_a_specialists_bonus_counts_in_a_parry():
    master = {**HILD, "str": 17, "weapon": {"name": "long sword", "specialised": "yes"}}
    fought = by_osric({"Party": [master], "Orcs": [ORC]}, {"declare": {"Hild": "parry"}})
    assert modifiers(fought.roll("attack")) == {"parried": -1, "parried by a specialist": -1}


def test_a_grapple_stops_the_victim_until_it_beats_the_holder():
    first = {"declare": {"Hild": "grapple Orc"}, "dice": {"Party": 6, "Orcs": 1, "Hild": "19 2 6", "Orc": 4}}
    second = {"declare": {"Hild": "keep hold"}, "dice": {"Hild": 6, "Orc": 5}}
    fought = by_osric({"Party": [HILD], "Orcs": [ORC]}, first, second)
    assert [roll["total"] for roll in fought.rolls("struggle")] == [16, 16, 17, 16]
    assert (fought["Orc"]["hp"], fought["Orc"]["conditions"], fought.rolls("attack", "Orc")) == (7, [], [])


def test_a_brawling_blow_is_real_and_an_overbear_needs_a_charge():
    fought = by_osric({"Party": [HILD], "Foes": [POST]}, {"declare": {"Hild": "pummel Post"}, "dice": {"Hild": "19 2"}})
    assert (fought["Post"]["hp"], fought["Post"]["temporary_damage"]) == (38, 0)
    refused = by_osric({"Party": [HILD], "Foes": [POST]}, {"declare": {"Hild": "overbear Post"}}).of("refused")
    assert "end of a charge" in refused[0]["reason"]
    script = {"declare": {"Hild": "charge Post and overbear"}, "dice": {"Hild": "19 1"}}
    assert by_osric({"Party": [HILD], "Foes": [POST]}, script, distance=40)["Post"]["conditions"] == ["prone"]


def test_half_of_a_blow_to_subdue_is_real():
    blow = {"declare": {"Hild": "subdue Orc", "Orc": "wait"}}
    fought = by_osric(
        {"Party": [HILD], "Orcs": [ORC]}, blow | {"dice": {"Hild": "19 5"}}, blow | {"dice": {"Hild": "19 3"}}
    )
    assert (fought["Orc"]["hp"], fought["Orc"]["conditions"]) == (5, ["subdued"])


@pytest.mark.parametrize(("die", "row"), [(50, "holds"), (75, "falls back, fighting"), (76, "flees")])
def test_morale_adds_all_that_applies(die, row):
    orcs = {"monster": "orc", "hp": 1, "count": 2, "tactics": "wait"}
    script = {"declare": {"Hild": "strike Orc 1"}, "dice": {"Hild": "19 1", "Orc 2": die}}
    check = by_osric({"Party": [HILD], "Orcs": [{**orcs, "morale": 75}]}, script, rulings={"morale": "on"}).roll(
        "morale"
    )
    assert modifiers(check) == {"score": 75, "friends lost": -5, "a quarter lost": -5, "half lost": -15}
    assert check["row"] == row


def test_any_success_allows_another_attempt_at_turning():
    priest = {"name": "Osk", "class": "cleric", "level": 1, "hp": 90}
    turn = {"declare": {"Osk": "turn undead", "Dead": "wait"}, "dice": {"Osk": "15 1 2"}}
    fought = by_osric({"Party": [priest], "Dead": [{"monster": "skeleton", "count": 9}]}, turn, turn, distance=60)
    assert [roll["total"] for roll in fought.rolls("turned") if "total" in roll] == [3, 3]
    assert fought.roll("turned")["source"] == "OSRIC"


def test_experience_counts_three_attacks_as_special():
    beast = {**POST, "hp": 1, "attacks": "1d2/1d2/1d2"}
    fought = by_osric({"Party": [HILD], "Foes": [beast]}, {"dice": {"Hild": "19 1"}})
    assert "Experience: 67 in all (OSRIC)" in fought.text


def test_the_order_of_acts_cites_osric_where_it_decides():
    party = [{**HILD, "level": 13}]
    fought = by_osric(
        {"Party": party, "Foes": [{**POST, "hp": 400}]}, {"dice": {"Party": 6, "Foes": 1}}, surprise="roll"
    )
    assert {act["source"] for act in fought.of("act", round=0)} == {"OSRIC"}
    assert [act["source"] for act in fought.of("act", round=1) if act["who"] == "Hild"] == ["ruling osric-routines"] * 2


def test_an_enemy_cut_down_still_counts_for_morale_once_bound():
    fallen = {**HILD, "name": "Fallen", "hp": "-2/30", "conditions": ["unconscious"]}
    orcs = {"monster": "orc", "hp": 1, "count": 2, "tactics": "wait"}
    script = {"declare": {"Hild": "strike Orc 1"}, "dice": {"Hild": "19 1"}}
    fought = by_osric({"Party": [HILD, fallen], "Orcs": [orcs]}, script, rulings={"morale": "on"})
    assert modifiers(fought.roll("morale"))["enemies lost"] == 5
