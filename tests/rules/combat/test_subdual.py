import pytest
from brawling import SWORD, attack, brawl, man, prose, refusal, state, turn, wounds

OGRE = {"monster": "ogre", "hp": 20}
TAME = {"age": 1}  # Too young to overawe anyone.
DRAGON = {"monster": "red dragon", "hp": 88} | TAME
# A hit does what its d100 shows, so that one blow can stand for a party's round.
HERO = {"class": "fighter", "level": 6, "weapon": {"name": "maul", "damage": "1d100", "damage_large": "1d100"}}


def blow(points, zed_dice="", kind="subdue"):
    return turn(f"{kind} Zed", f"20 {points}", zed_dice=zed_dice)


def test_forty_points_of_subdual_cost_ten():
    fought = brawl(blow(40), al=HERO, zed=OGRE | {"hp": 50})
    assert (fought["Zed"]["hp"], fought["Zed"]["temporary_damage"], fought["Zed"]["conditions"]) == (40, 0, [])


@pytest.mark.parametrize(("second", "left"), [(8, []), (9, ["subdued"])])
def test_a_creature_yields_when_the_total_exceeds_its_hit_points(second, left):
    fought = brawl(blow(12), blow(second), al=HERO, zed=OGRE)
    assert (fought["Zed"]["hp"], fought["Zed"]["conditions"]) == (15, left)
    assert fought.data["outcome"]["winner"] == ("Us" if left else None)


def test_a_wounded_creature_yields_sooner():
    assert brawl(blow(11), al=HERO, zed=OGRE | {"hp": "10/20"})["Zed"]["conditions"] == ["subdued"]


def test_a_blow_in_earnest_wipes_the_total():
    fought = brawl(blow(16), blow(1, kind="strike"), blow(8), al=HERO, zed=OGRE)
    assert (fought["Zed"]["hp"], fought["Zed"]["conditions"]) == (13, [])
    assert "wipes out" in prose(fought)


def test_a_punch_does_not_wipe_the_total():
    punch = turn("pummel Zed", "1 1 30 1 100", "parry", "1 1 1")
    assert brawl(blow(16), punch, blow(5), al=HERO | {"armour": "plate mail"}, zed=OGRE)["Zed"]["conditions"] == [
        "subdued"
    ]


@pytest.mark.parametrize(
    ("al", "zed", "allowed"),
    [
        ({}, {"monster": "hill giant"}, True),
        ({}, {"monster": "bugbear"}, True),
        ({}, {"player": "yes"}, False),
        ({}, {"monster": "wolf"}, False),
        ({}, {"monster": "ghoul"}, False),
        ({}, {"int": 19}, False),
        ({}, {"monster": "gold dragon"} | TAME, False),
        ({}, {"monster": "silver dragon"} | TAME, False),
        ({"int": 7}, DRAGON, False),
        ({"int": 8}, DRAGON, True),
        ({"int": 7}, OGRE, True),
    ],
)
def test_only_some_creatures_can_be_subdued(al, zed, allowed):
    assert (not refusal(attack("subdue Zed", "1", "", al=SWORD | al, zed=zed))) == allowed


def test_a_subduing_blow_does_not_move_on_to_one_who_cannot_be_subdued():
    script = turn("subdue Zed", "20 25", Bo=("subdue Zed", "20 8"))
    fought = brawl(
        script, al=HERO, zed=OGRE, friends=[man("Bo", **SWORD)], foes=[man("Yan", player="yes", tactics="wait")]
    )
    assert fought["Zed"]["conditions"] == ["subdued"]
    assert wounds(fought, "Yan") == []


def test_the_monster_manuals_dragon_resists_at_50_and_then_76_percent():
    fought = brawl(blow(44, "61"), blow(23, "89"), al=HERO, zed=DRAGON)
    assert [(roll["need"], roll["success"]) for roll in fought.rolls("subdual")] == [(50, False), (76, False)]
    assert (fought["Zed"]["hp"], fought["Zed"]["conditions"]) == (88, [])


@pytest.mark.parametrize(("face", "left"), [(13, ["subdued"]), (14, [])])
def test_a_dragon_yields_on_the_percentage_or_less_with_halves_rounded_up(face, left):
    assert brawl(blow(11, f"{face}"), al=HERO, zed=DRAGON)["Zed"]["conditions"] == left


def test_a_dragon_is_tested_only_at_the_end_of_the_round():
    fought = brawl(turn("subdue Zed", "20 99", "strike Al", "1 1 1"), al=HERO | {"armour": "full plate +5"}, zed=DRAGON)
    assert fought.order() == ["Al", "Zed"]
    assert fought["Zed"]["conditions"] == ["subdued"]


def test_a_subduing_blow_wakes_a_sleeping_dragon():
    al = SWORD | {"class": "fighter"}
    fought = brawl(
        turn("subdue Zed", "1 1", None, "100"),
        al=al,
        zed=DRAGON | {"conditions": ["asleep"]},
        foes=[man("Yan", tactics="wait")],
    )
    assert "asleep" not in state(fought, "Zed", 1)["conditions"]


def test_under_unearthed_arcana_a_dragon_is_subdued_like_anything_else():
    fought = brawl(blow(44), blow(45), al=HERO, zed=DRAGON, rulings={"weaponless-system": "ua2"})
    assert fought.rolls("subdual") == []
    assert (fought["Zed"]["hp"], fought["Zed"]["conditions"]) == (66, ["subdued"])
