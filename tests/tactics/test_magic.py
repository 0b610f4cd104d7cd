import pytest
from support import fight

from fracas.books.spells import spells
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.power import Power
from fracas.rules.effects.spells.magic import Bestowal, magic_of

FIGHTER = {"name": "Pal", "class": "fighter", "level": 5, "hp": 40, "armour": "plate mail", "weapon": "long sword"}


def caster(calling, level, *memorised, **keys):
    return {"name": "Mage", "class": calling, "level": level, "hp": 20, "spells": list(memorised), **keys}


def mage(*memorised, **keys):
    return caster("magic-user", 5, *memorised, **keys)


def begun(us, them, rounds=1, distance=100, **keys):
    """The spells that our caster began."""
    fought = fight({"Us": us, "Them": them}, rounds=rounds, distance=distance, **keys)
    return [event["spell"] for event in fought.of("spell", who="Mage")]


@pytest.mark.parametrize(
    ("foes", "spell"),
    [
        ("8 goblins", "sleep"),
        ("8 skeletons", "fireball"),
        ("3 minotaurs", "fireball"),
        ("1 skeleton", "magic missile"),
        ("2 fire giants", "magic missile"),
    ],
)
def test_a_magic_user_fits_the_spell_to_the_foe(foes, spell):
    assert begun([mage("sleep", "fireball", "magic missile")], [foes], distance=90) == [spell]


def test_a_cleric_holds_persons_and_nothing_else():
    cleric = caster("cleric", 3, "hold person")
    assert begun([cleric], ["3 gnolls"], distance=60) == ["hold person"]
    assert begun([cleric], ["3 ogres"], distance=60) == []


@pytest.mark.parametrize("distance", ["melee", 30, 60, 120])
def test_no_area_spell_falls_on_the_casters_own_side(distance):
    us = [mage("fireball", "lightning bolt", "sleep", "web", "stinking cloud"), FIGHTER, "3 dwarves"]
    for seed in range(8):
        fought = fight({"Us": us, "Them": ["12 gnolls"]}, distance=distance, seed=seed, rounds=8)
        ours = {figure["name"] for figure in fought.data["combatants"] if figure["side"] == "Us"}
        assert fought.of("spell", who="Mage")
        assert ours.isdisjoint(save["who"] for save in fought.rolls("save"))
        assert not any("asleep" in fought[name]["conditions"] for name in ours)


def test_a_lone_caster_does_not_fireball_his_own_feet():
    assert begun([mage("fireball")], ["6 ogres"], distance=20) == []


def test_a_cleric_cures_the_badly_hurt_and_the_dying_but_not_a_scratch():
    cleric, foe = caster("cleric", 1, "cure light wounds"), {"monster": "orc", "tactics": "wait"}
    assert begun([cleric | {"wounds": 15}], [foe]) == ["cure light wounds"]
    assert begun([cleric, FIGHTER | {"wounds": 41, "conditions": ["dying"]}], [foe]) == ["cure light wounds"]
    assert begun([cleric | {"wounds": 3}], [foe]) == []


def test_bless_is_cast_once_and_only_with_time_in_hand():
    us = [caster("cleric", 3, "bless", "bless"), FIGHTER | {"tactics": "stand ground"}]
    assert begun(us, ["6 ogres"], rounds=2, distance=900) == ["bless"]
    assert begun(us, ["6 ogres"], distance=30) == []


def test_haste_is_kept_for_a_hard_fight():
    us = [mage("haste"), FIGHTER, FIGHTER | {"name": "Other"}]
    assert begun(us, ["4 ogres"]) == ["haste"]
    assert begun(us, ["2 kobolds"]) == []


def test_an_engaged_cleric_fights_rather_than_start_a_long_spell():
    opening = {"declare": {"Mage": "strike Gnoll", "Gnoll": "parry"}}
    sides = {"Us": [caster("cleric", 3, "hold person", weapon="mace")], "Them": [{"monster": "gnoll", "hp": 16}]}
    assert fight(sides, opening, rounds=2).of("spell") == []


def test_a_healing_potion_is_drunk_only_when_badly_hurt():
    for wounds, drunk in ((30, True), (10, False)):
        us = [FIGHTER | {"wounds": wounds, "items": ["potion of healing"]}]
        assert bool(fight({"Us": us, "Them": ["ogre"]}, rounds=1).of("act", action="drink")) == drunk


def test_a_scroll_is_kept_for_a_foe_that_is_worth_it():
    reader = mage(items=["scroll of fireball"])
    assert begun([reader], ["1 orc"]) == []
    assert begun([reader], ["4 ogres"]) == ["fireball"]


def test_what_is_not_automated_is_never_cast():
    assert begun([mage("dig", "wall of stone", "phantasmal force")], ["4 ogres"], rounds=3) == []


def test_every_automated_spell_has_a_worth():
    """But for those that tactics never cast: solid walls, matters of judgement, and what takes over a round."""
    for spell in (spell for versions in spells().entries for spell in versions if (spell.segments or 10) <= 10):
        magic = magic_of(spell, 9)
        if magic and not (magic.judged or magic.aim.bars):
            valued = [
                one.power if isinstance(one, Bestowal) and not magic.aim.hostile else one for one in magic.outcomes
            ]
            assert any(type(one).worth not in (Outcome.worth, Power.worth) for one in valued), magic.name


@pytest.mark.parametrize(("wounds", "from_memory"), [(0, True), (16, False)])
def test_spells_come_before_charges_unless_the_caster_is_in_danger(wounds, from_memory):
    wizard = mage("magic missile", items=["wand of fireballs"], wounds=wounds)
    fought = fight(
        {"Us": [wizard], "Them": [{"monster": "gnoll", "count": 6, "tactics": "wait"}]}, rounds=1, distance=100
    )
    assert fought.result.fight.figures[0].spells == (() if from_memory else ("magic missile",))


@pytest.mark.parametrize(
    ("spell", "foes", "cast"),
    [
        ("wall of fire", ["12 zombies"], True),  # They will walk into it.
        ("wall of fire", ["4 bugbears"], False),  # They would only wait it out.
        ("cloudkill", ["12 orcs"], False),  # It would never reach them.
        ("monster summoning iii", ["4 ogres"], True),
        ("polymorph other", ["hill giant"], True),
        ("minor globe of invulnerability", ["4 ogres"], False),
        ("minor globe of invulnerability", ["2 ogre mages"], True),
    ],
)
def test_the_greater_spells_are_cast_where_they_would_tell(spell, foes, cast):
    wizard = {"name": "Mage", "class": "magic-user", "level": 11, "hp": 30, "spells": [spell]}
    fought = fight({"Us": [wizard], "Them": foes}, rounds=1, distance=60 if "wall" in spell else 55)
    assert (fought.result.fight.figures[0].spells == ()) == cast


def test_a_charmed_friend_is_spared_the_magic_missile():
    witch = caster("magic-user", 5, "charm person", name="Witch", hp=60)
    script = {"declare": {"Witch": "cast charm person at Pal", "Mage": "wait", "Pal": "wait"}, "dice": {"Pal": 1}}
    sides = {"Us": [FIGHTER | {"hp": 3}, mage("magic missile")], "Them": [witch]}
    fought = fight(sides, script, {"declare": {"Witch": "wait", "Pal": "wait"}}, rounds=2, distance=60)
    assert [event["who"] for event in fought.of("wound")] == ["Witch"]
