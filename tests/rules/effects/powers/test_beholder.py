import pytest
from support import encounter, modifiers

from fracas import resolve

EYE = {"monster": "beholder", "hp": 60}
MAGE = {"class": "magic-user", "level": 9, "spells": ["magic missile"], "weapon": "dagger +2"}
FRIEND = {"name": "Friend", "class": "fighter", "level": 9, "hp": 90, "tactics": "wait"}
HERO = {"level": 9, "rate": 1}


def blow(dice, its=""):
    return ("strike Foe", dice, "wait", its)


@pytest.mark.parametrize(("part", "need"), [(75, 12), (76, 5), (85, 5), (86, 10), (96, 5)])
def test_a_d100_picks_the_part_and_so_the_armour_class(duel, part, need):
    assert duel(EYE, blow(f"{part} 1"), me=HERO).roll("attack")["need"] == need  # A 9th-level fighter needs 12 at AC 0.


def test_it_dies_when_its_body_has_taken_two_thirds(duel):
    assert duel(EYE | {"wounds": 27}, blow("1 19 12"), me=HERO)["Foe"]["conditions"] == []
    assert duel(EYE | {"wounds": 28}, blow("1 19 12"), me=HERO)["Foe"]["conditions"] == ["dead"]


def test_the_central_eye_takes_a_third_and_no_more(duel):
    fought = duel(EYE, blow("80 19 12"), blow("80 19 12"), me=HERO)
    assert (fought["Foe"]["hp"], "is put out" in fought.prose) == (40, True)


@pytest.mark.parametrize(
    ("part", "its", "damage", "lost"), [(90, "10 1", 7, False), (90, "10 1", 8, True), (99, "10", 1, True)]
)
def test_a_stalk_has_hit_points_of_its_own_and_a_small_eye_none(duel, part, its, damage, lost):
    fought = duel(EYE, blow(f"{part} 19 {damage}", its), me=HERO)
    assert (fought["Foe"]["hp"], "loses its eye of death" in fought.prose) == (60, lost)


# At 20 ft every ray but sleep has a mark in a 5th-level man.
@pytest.mark.parametrize(
    ("eye", "face", "conditions"),
    [(4, 11, ["petrified"]), (4, 12, []), (5, 13, ["dead"]), (5, 14, []), (9, 10, ["dead"]), (9, 11, [])],
)
def test_the_deadly_rays_and_their_saves(duel, eye, face, conditions):
    assert duel(EYE, ("wait", str(face), "use eyes", f"1 {eye}"), distance=20)["Hero"]["conditions"] == conditions


def test_the_wounding_rays(duel):
    assert duel(EYE, ("wait", "", "use eyes", "1 8 3 4"), distance=20)["Hero"]["hp"] == 60 - 8
    dropped = duel(EYE, ("wait", "13", "use eyes", "1 3 3 4"), distance=20)["Hero"]
    assert (dropped["hp"], dropped["conditions"]) == (60 - 7, ["prone"])


def test_the_central_eye_stops_a_casters_spells_and_weapon_but_shields_him_from_rays(duel):
    fought = duel(EYE, ("cast magic missile at Foe", "", "use eyes", ""), me=MAGE, friends=[FRIEND])
    assert "no magic works for Hero" in fought.prose and "turns on Hero" not in fought.prose
    fought = duel(EYE, blow("1 1"), me=MAGE, friends=[FRIEND])
    assert modifiers(fought.roll("attack")).items() >= {"magic weapon": 2, "anti-magic": -2}.items()


def test_seven_low_level_characters_nearly_always_lose():
    fighter = {"class": "fighter", "level": 3, "count": 4, "weapon": "long sword", "armour": "plate mail", "str": 16}
    cleric = {"class": "cleric", "level": 2, "weapon": "mace", "armour": "chain mail", "spells": ["bless"]}
    others = [{"class": "thief", "level": 3, "weapon": "short sword"}, MAGE | {"level": 2, "weapon": "dagger"}]
    meeting = encounter({"Party": [fighter, cleric, *others], "Foes": ["beholder"]}, distance=60)
    assert sum(resolve.run(meeting, seed).fight.winner == 0 for seed in range(40)) <= 2
