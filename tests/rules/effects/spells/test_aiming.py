import pytest
from rules.effects.spells.spellbook import cast, caster, does, man, monster, refusal, said, scene
from support import encounter, fight

from fracas.books.spells import spells
from fracas.rules.effects.spells.release import is_automated
from fracas.rules.effects.survey import left_to_referee


def test_a_spell_with_no_row_of_effects_is_not_automated():
    automated = [name for name in ("sleep", "suggestion", "wish", "oil") if is_automated(name)]
    assert automated == ["sleep"]


def test_any_other_spell_is_handed_over_with_its_particulars():
    (handed,) = cast("magic-user", 9, "dig").of("referee")
    assert handed["topic"] == "dig"
    assert all(words in handed["detail"] for words in ('range 3"', "5' cube", "1 round/level", "save special"))


@pytest.mark.parametrize(
    ("spell", "foe", "distance", "reason"),
    [
        ("magic missile", man(), 80, "Foe is 80 ft away, and magic missile reaches 70 ft"),
        ("shocking grasp", man(), 20, "Foe is 20 ft away, and shocking grasp needs a touch"),
        ("charm person", monster("bugbear"), 20, "charm person does not work on Foe, who is not a person"),
        ("shield", man(), 20, "shield works only on its caster"),
    ],
)
def test_an_impossible_target_is_refused_with_the_reason(spell, foe, distance, reason):
    assert refusal([caster("magic-user", 1, spell)], [foe], f"cast {spell} at Foe", distance=distance) == reason


def test_range_is_in_yards_outdoors():
    assert cast("magic-user", 1, "magic missile", dice={"Mage": [1]}, distance=210, place="outdoors")["Foe"]["hp"] == 48


def test_a_spell_whose_target_has_died_is_wasted():
    us = [caster("cleric", 3, "hold person"), caster("magic-user", 1, "magic missile", name="Pal")]
    round = does(Mage="cast hold person at Foe", Pal="cast magic missile at Foe")
    fought = scene(us, [man(hp=1), man("Other")], round)
    assert said(fought, "Foe is gone")
    assert (fought.rolls("save"), fought["Mage"]["spells"]) == ([], [])


def test_the_default_area_takes_in_the_melee_and_is_stated():
    us = [caster("magic-user", 5, "fireball"), man("Pal")]
    fought = scene(us, [man(), man("Other")], does(Pal="charge Other"), does(Mage="cast fireball at Foe"), distance=60)
    assert [wound["who"] for wound in fought.of("wound", cause="fireball")] == ["Foe", "Other", "Pal"]
    assert said(fought, "by default it takes in Foe, Other and Pal")


@pytest.mark.parametrize(("spell", "hurt"), [("fireball", True), ("burning hands", False)])
def test_only_a_burst_catches_a_caster_who_is_in_the_melee(spell, hurt):
    rounds = does({"Foe": [1]}, Foe="strike Mage"), does(Mage=f"cast {spell} at Foe")
    assert (scene([caster("magic-user", 5, spell)], [man()], *rounds)["Mage"]["hp"] < 30) == hurt


def test_a_named_area_holds_no_more_than_fit():
    orcs = [{"monster": "orc", "count": 5, "tactics": "wait"}]
    fought = cast("magic-user", 1, "burning hands", "Orcs", them=orcs)
    assert len(fought.of("wound")) == 3
    assert said(fought, "leaves out Orc 4 and Orc 5")


def test_a_wand_is_saved_against_as_a_wand_and_works_at_level_six():
    round = does({"Pal": [2] * 6, "Foe": [16]}, Pal="use wand of fireballs at Foe")
    fought = scene([man("Pal", items=["wand of fireballs"])], [man()], round, distance=60)
    assert (fought.roll("save")["need"], fought["Foe"]["hp"]) == (16, 44)


def test_a_spell_with_no_save_spoils_a_slower_one():
    them = [caster("cleric", 1, "bless", name="Foe")]
    fought = scene([caster("magic-user", 5, "slow")], them, does(Mage="cast slow at Foe", Foe="cast bless"))
    assert fought.of("spell", who="Foe")[0]["spoiled"]


def test_the_spells_of_the_dmgs_example_of_melee():
    us = [
        caster("magic-user", 5, "magic missile", name="Abner", items=["scroll of web"]),
        caster("cleric", 4, "command", name="Arkayn"),
        {"name": "Arlanni", "class": "thief", "level": 2, "hp": 8, "tactics": "wait"},
    ]
    them = [man("Gutboy", 6, race="dwarf", con=16), caster("magic-user", 4, "shocking grasp", name="Blastum")]
    first = does(
        {"Gutboy": [17], "Abner": [1, 1, 1]}, Arkayn="cast command at Gutboy", Abner="cast magic missile at Gutboy"
    )
    second = does(
        {"Blastum": [15, 6, 3], "Gutboy": [15], "Arkayn": [4]},
        Blastum="cast shocking grasp at Arlanni",
        Abner="read scroll of web at Gutboy, Blastum and Arkayn",
    )
    fought = scene(us, them, first, second)
    assert fought.roll("save", "Gutboy")["need"] == 10
    assert (fought["Gutboy"]["hp"], fought["Arlanni"]["hp"]) == (44, -2)
    assert [fought[name]["conditions"] for name in ("Gutboy", "Blastum", "Arkayn")] == [
        [],
        ["entangled"],
        ["entangled"],
    ]


@pytest.mark.parametrize(("feet", "refused"), [(73, False), (74, True)])
def test_a_spell_at_a_charger_must_be_able_to_reach_it_in_time(feet, refused):
    # A first-level sleep reaches 4" and 15 ft more, and takes a segment, in which an orc charges 18 ft.
    script = does(Mage="cast sleep at Foe", Foe="charge Mage")
    fought = fight({"Us": [caster("magic-user", 1, "sleep")], "Them": [monster("orc")]}, script, distance=feet)
    assert ["sleep reaches 55 ft" in event["reason"] for event in fought.of("refused")] == [True] * refused


def test_what_neither_hurts_nor_allows_a_save_spoils_no_spell():
    us, them = [caster("druid", 3, "faerie fire")], [caster("cleric", 5, "hold person", name="Foe")]
    fought = scene(us, them, does(Mage="cast faerie fire at Foe", Foe="cast hold person at Mage"), distance=40)
    assert [(event["spell"], event["spoiled"]) for event in fought.of("spell")] == [
        ("faerie fire", False),
        ("hold person", False),
    ]


def test_check_and_the_engine_agree_on_what_is_automated():
    for spell in (spell for versions in spells().entries for spell in versions):
        sheet = encounter({"A": [caster(spell.caster, 20, spell.name)], "B": ["wolf"]}).sides[0].sheets[0]
        assert (spell.name not in left_to_referee(sheet)) == (
            bool(spell.effect) and "judge(" not in str(list(map(str, spell.effect)))
        ), spell.name
