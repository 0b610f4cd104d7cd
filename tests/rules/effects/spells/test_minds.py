import pytest
from rules.effects.spells.spellbook import cast, caster, does, man, monster, rounds_with, said, scene
from support import modifiers


def test_sleep_takes_the_number_rolled_with_no_save():
    fought = cast(
        "magic-user", 1, "sleep", "Orcs", {"Mage": [1, 1, 2, 1]}, [{"monster": "orc", "count": 6, "tactics": "wait"}]
    )
    assert [fought[f"Orc {n}"]["conditions"] for n in range(1, 7)] == [["asleep"]] * 5 + [[]]
    assert fought.rolls("save") == []


@pytest.mark.parametrize(("face", "conditions"), [(1, []), (2, ["asleep"])])
def test_sleep_takes_an_ogre_half_the_time(face, conditions):
    assert (
        cast("magic-user", 1, "sleep", dice={"Mage": [face]}, them=[monster("ogre")])["Foe"]["conditions"] == conditions
    )


@pytest.mark.parametrize("kind", ["skeleton", "minotaur"])
def test_sleep_passes_by_the_undead_and_the_great(kind):
    fought = cast("magic-user", 1, "sleep", them=[monster(kind)])
    assert fought["Foe"]["conditions"] == []
    assert said(fought, "does not work on Foe")


def test_a_sleeper_wakes_on_the_ground_after_five_rounds_a_level():
    fought = cast("magic-user", 1, "sleep", rounds=6)
    assert (rounds_with(fought, "Foe", "asleep"), fought["Foe"]["conditions"]) == ([1, 2, 3, 4, 5], ["prone"])


@pytest.mark.parametrize(
    ("calling", "spell", "kind", "adjustments"),
    [
        ("cleric", "hold person", "orc", [-2, -1, 0]),
        ("magic-user", "hold person", "gnoll", [-3, -1, 0, 0]),
        ("druid", "hold animal", "wolf", [-4, -2, -1, 0]),
        ("magic-user", "hold monster", "ogre", [-3, -1, 0, 0]),
    ],
)
def test_a_hold_is_harder_to_save_against_the_fewer_it_is_cast_at(calling, spell, kind, adjustments):
    for count, adjustment in enumerate(adjustments, 1):
        names = ["Ann", "Bob", "Cy", "Di"][:count]
        fought = cast(calling, 9, spell, ", ".join(names), {n: [1] for n in names}, [monster(kind, n) for n in names])
        assert [modifiers(save).get(spell, 0) for save in fought.rolls("save")] == [adjustment] * count
        assert all(fought[name]["conditions"] == ["paralysed"] for name in names)


def test_a_clerics_hold_lasts_four_rounds_and_one_a_level():
    fought = cast("cleric", 3, "hold person", dice={"Foe": [18]}, rounds=9)
    assert rounds_with(fought, "Foe", "paralysed") == [1, 2, 3, 4, 5, 6, 7]


def test_paralyzation_covers_two_hit_dice_a_level():
    them = [man("Ann", 6), man("Bob", 5), man("Cy", 4)]
    fought = cast("illusionist", 5, "paralyzation", "Ann, Bob and Cy", {"Ann": [2], "Cy": [2]}, them)
    assert [fought[name]["conditions"] for name in ("Ann", "Bob", "Cy")] == [["paralysed"], [], ["paralysed"]]


def test_a_hypnotic_pattern_holds_until_its_caster_does_something_else():
    then = [does(), does(Mage="parry")]
    fought = cast("illusionist", 3, "hypnotic pattern", "Foe only", {"Foe": [2]}, then=then)
    assert rounds_with(fought, "Foe", "paralysed") == [1, 2]


@pytest.mark.parametrize(
    ("calling", "spell", "kind"),
    [
        ("magic-user", "charm person", "orc"),
        ("druid", "charm person or mammal", "wolf"),
        ("magic-user", "charm monster", "ogre"),
    ],
)
def test_a_charm_brings_a_foe_over_unless_saved(calling, spell, kind):
    assert cast(calling, 7, spell, dice={"Foe": [2]}, them=[monster(kind)])["Foe"]["side"] == "Us"
    assert cast(calling, 7, spell, dice={"Foe": [20]}, them=[monster(kind)])["Foe"]["conditions"] == []


def test_a_command_costs_the_action_still_to_come_and_no_more():
    rounds = does(Mage="cast command at Foe", Foe="strike Mage"), does(Foe="strike Mage")
    fought = scene([caster("cleric", 1, "command")], [man()], *rounds)
    assert [roll["round"] for roll in fought.rolls("attack")] == [2]
    assert fought.rolls("save") == []


def test_a_command_that_comes_after_the_blow_costs_the_next_round():
    first = does({"Us": [1], "Them": [6], "Foe": [1]}, Mage="cast command at Foe")
    fought = scene([caster("cleric", 1, "command")], [man(tactics="strike")], first, rounds=3)
    assert [roll["round"] for roll in fought.rolls("attack")] == [1, 3]


@pytest.mark.parametrize("foe", [man(level=6), man(int=13)])
def test_the_great_and_the_clever_save_against_a_command(foe):
    fought = cast("cleric", 1, "command", dice={"Foe": [20]}, them=[foe])
    assert fought.roll("save")["success"]
    assert not said(fought, "obeys")


def test_fear_routs_for_a_round_a_level_and_may_disarm():
    fought = cast("magic-user", 7, "fear", "Foe only", {"Foe": [2, 50]}, [man(level=3)], rounds=8)
    assert fought.roll("drop")["need"] == 50
    assert (rounds_with(fought, "Foe", "fled"), fought["Foe"]["weapon"]) == ([1, 2, 3, 4, 5, 6, 7], None)


def test_cause_fear_needs_a_touch():
    fought = cast("cleric", 2, "cause fear", dice={"Mage": [10], "Foe": [16]}, rounds=3)
    assert rounds_with(fought, "Foe", "fled") == [1, 2]


def confused(*rounds):
    return cast("magic-user", 7, "confusion", "Foe only", {"Mage": [1, 1], "Foe": [1]}, [man(tactics="strike")], rounds)


def test_the_confused_save_each_round_at_minus_two():
    fought = confused(does({"Foe": [18, 11]}), does({"Foe": [19]}))
    assert [(save["need"], save["success"]) for save in fought.rolls("save")] == [(19, False), (19, True)]
    assert [act["action"] for act in fought.of("act", who="Foe") if act["round"] > 1] == ["wait", "strike"]


def test_the_confused_may_wander_off():
    assert "fled" in confused(does({"Foe": [2, 10]}))["Foe"]["conditions"]


@pytest.mark.parametrize(("face", "target"), [(61, "Bystander"), (81, "Mage")])
def test_the_confused_may_go_for_the_nearest_or_the_casters_side(face, target):
    fought = cast("magic-user", 7, "confusion", "Foe only", then=[does({"Foe": [2, face]})], distance=30)
    assert fought.of("act", who="Foe", round=2)[0]["target"] == target
