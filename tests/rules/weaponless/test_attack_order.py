import pytest
from brawling import SWORD, brawl, man, turn

PLATE = {"armour": "plate mail"}
FAILS = "1 100"  # In plate, that is no overbear.


@pytest.mark.parametrize(
    ("mine", "theirs", "initiative", "first"),
    [
        (15, 14, (1, 6), "Al"),
        (14, 15, (6, 1), "Zed"),
        (14, 14, (4, 3), "Al"),
        (14, 14, (3, 4), "Zed"),
        (18, None, (3, 4), "Zed"),
        (None, 18, (4, 3), "Al"),
    ],
)
def test_dex_decides_if_both_have_a_score_and_otherwise_the_die(mine, theirs, initiative, first):
    script = turn("overbear Zed", FAILS, "strike Al", "1 1 1", initiative)
    fought = brawl(script, al=PLATE | {"dex": mine}, zed=SWORD | {"dex": theirs})
    assert fought.order()[0] == first
    assert sorted(fought.order()) == ["Al", "Zed"]


def test_an_attacker_who_is_ahead_precedes_the_first_of_several_routines():
    script = turn("overbear Zed", FAILS, "strike Al", "1 1 1 1")
    fought = brawl(
        script, al={"armour": "full plate +5", "class": "fighter"}, zed={"class": "fighter", "level": 13} | SWORD
    )
    assert fought.order() == ["Al", "Zed", "Zed"]


def test_a_weaponless_attack_leads_its_own_side():
    script = turn("strike Zed", "1", zed_dice="1", Bo=("overbear Zed", FAILS))
    assert brawl(script, al=SWORD, friends=[man("Bo", **PLATE)]).order()[:2] == ["Bo", "Al"]


def test_on_a_full_tie_two_brawlers_can_knock_each_other_out():
    script = turn("pummel Zed", "1 1 70 1", "pummel Al", "1 1 1 70", initiative=(3, 3))
    fought = brawl(script, al={"hp": 6}, zed={"hp": 6})
    assert fought["Al"]["conditions"] == fought["Zed"]["conditions"] == ["unconscious"]
    assert fought.data["outcome"]["winner"] is None


def test_surprise_comes_before_dex_and_the_surprised_do_not_counter():
    script = turn(al_dice="1 1 10", zed_dice="1") | {"segments": [{"declare": {"Al": "overbear Zed"}}]}
    fought = brawl(script, al={"dex": 6}, zed={"dex": 14}, surprise={"Them": 1})
    assert fought.roll("result", "Al", round=0)["row"] == "repulsed"
    assert fought.rolls("chance", "Zed") == []
