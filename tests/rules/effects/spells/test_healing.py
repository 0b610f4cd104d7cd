import pytest
from rules.effects.spells.spellbook import caster, does, man, rounds_with, scene


def tend(spell, dice, then=(), **keys):
    us = [caster("cleric", 11, spell), man("Pal", **keys)]
    return scene(us, [man()], does({"Mage": dice}, Mage=f"cast {spell} on Pal"), *then)


@pytest.mark.parametrize(
    ("spell", "faces", "hp"),
    [
        ("cure light wounds", [5], 15),
        ("cure serious wounds", [5, 2], 18),
        ("cure critical wounds", [5, 2, 8], 28),
        ("heal", [3], 47),
    ],
)
def test_each_cure_restores_its_dice(spell, faces, hp):
    assert tend(spell, faces, wounds=40)["Pal"]["hp"] == hp


def test_a_cure_stops_at_full_hit_points():
    assert tend("cure light wounds", [8], wounds=2)["Pal"]["hp"] == 50


def test_a_cure_leaves_the_dying_in_a_coma_but_heal_wakes_them():
    assert tend("cure light wounds", [8], wounds=52, conditions=["dying"])["Pal"]["conditions"] == ["unconscious"]
    assert tend("heal", [1], wounds=52, conditions=["dying", "blind"])["Pal"]["conditions"] == ["prone"]


@pytest.mark.parametrize(("potion", "faces", "hp"), [("healing", [1, 4], 17), ("extra-healing", [1, 4, 8], 26)])
def test_a_healing_potion_restores_its_dice(potion, faces, hp):
    us = [man("Pal", wounds=40, items=[f"potion of {potion}"])]
    assert scene(us, [man()], does({"Pal": faces}, Pal=f"drink potion of {potion}"))["Pal"]["hp"] == hp


@pytest.mark.parametrize(("potion", "condition"), [("speed", "hasted"), ("invisibility", "invisible")])
def test_a_potion_of_a_spell_works_on_the_drinker_alone(potion, condition):
    us = [man("Pal", items=[f"potion of {potion}"]), man("Other")]
    fought = scene(us, [man()], does(Pal=f"drink potion of {potion}"))
    assert (fought["Pal"]["conditions"], fought["Other"]["conditions"]) == ([condition], [])


def test_any_other_potion_is_left_to_the_referee():
    fought = scene([man("Pal", items=["potion of clairvoyance"])], [man()], does(Pal="drink potion of clairvoyance"))
    assert fought.of("referee")[0]["topic"] == "potion of clairvoyance"


def poisoned_then(spell, rounds):
    us = [caster("cleric", 7, spell), man("Pal")]
    poisoning = does({"Foe": [20], "Pal": [2]}, Foe="cast poison at Pal")
    them = [caster("cleric", 7, "poison", name="Foe")]
    return scene(us, them, poisoning, does(Mage=f"cast {spell} on Pal"), rounds=rounds)


def test_neutralize_poison_saves_the_poisoned():
    fought = poisoned_then("neutralize poison", 4)
    assert (rounds_with(fought, "Pal", "poisoned"), fought["Pal"]["conditions"]) == ([1], [])


def test_slow_poison_costs_a_hit_point_a_turn():
    pal = poisoned_then("slow poison", 22)["Pal"]
    assert (pal["hp"], "dead" in pal["conditions"]) == (48, False)
