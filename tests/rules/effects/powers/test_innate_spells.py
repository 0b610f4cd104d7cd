import pytest
from support import fight

from fracas.reading.combatants import from_mapping
from fracas.rules.effects.survey import left_to_referee

WAIT = ("wait", "", "", "")


def fiend(powers, **more):
    return {"hd": 3, "hp": 30, "attacks": "1d2", "powers": [powers], **more}


@pytest.mark.parametrize(("tag", "hd", "dice"), [("", 3, 5), ("", 8, 8), (",level=6", 8, 6)])
def test_a_power_works_at_its_stated_level_or_its_hit_dice_or_the_spells_least(duel, tag, hd, dice):
    foe = fiend(f"spells(lightning_bolt{tag})", hd=hd)
    fought = duel(foe, ("wait", "1", "use lightning bolt at Hero", "2 " * dice), distance=40)
    assert fought["Hero"]["hp"] == 60 - 2 * dice


@pytest.mark.parametrize(("uses", "times"), [("", 1), (",uses=2", 2), (",uses=at_will", 3)])
def test_tactics_use_a_power_as_often_as_the_day_allows(duel, uses, times):
    fought = duel(fiend(f"spells(magic_missile{uses})"), WAIT, WAIT, WAIT)
    assert fought.prose.count("Foe uses the power of magic missile") == times


def test_neither_a_wound_nor_silence_spoils_a_power(duel):
    foe = fiend("spells(hold_person)", conditions=["silenced"])
    script = {"declare": {"Hero": "strike Foe", "Foe": "cast hold person at Hero"}}
    hero = {"name": "Hero", "class": "fighter", "level": 5, "weapon": "long sword"}
    dice = {"Party": "6", "Foes": "1", "Hero": "20 4 1"}
    fought = fight({"Party": [hero], "Foes": [{"name": "Foe"} | foe]}, script | {"dice": dice})
    assert (fought["Foe"]["hp"], fought["Hero"]["conditions"]) == (26, ["paralysed"])


def test_only_what_is_not_automated_and_could_matter_is_handed_over():
    sheet = from_mapping({"name": "Foe"} | fiend("spells(sleep/dancing_lights/wish/gaseous_form)")).sheets[0]
    assert left_to_referee(sheet) == ["spell-like powers (wish, gaseous form)"]


@pytest.mark.parametrize(("more", "names"), [({}, []), ({"hd": 5}, ["sleep"]), ({"sex": "female"}, ["fear"])])
def test_some_powers_go_by_level_or_sex(more, names):
    foe = {"name": "Foe"} | fiend("spells(sleep,from_level=5); spells(fear,sex=female)", **more)
    assert [one.name for one in from_mapping(foe).sheets[0].innate_spells] == names
