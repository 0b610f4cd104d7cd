import pytest
from brawling import SWORD, action, brawl, man, turn
from support import fight

TOLD = {"tactics": "weaponless"}
SYSTEMS = ("dmg", "ua1", "ua2")


def choice(al, zed=None, **keys):
    return action(brawl(turn(None), al=al, zed=zed, **keys), "Al")


@pytest.mark.parametrize("monster", ["orc", "wolf", "brown bear"])
def test_a_monster_fights_weaponless_only_when_told_to(monster):
    assert choice({"monster": monster}) == "strike"


@pytest.mark.parametrize(("monster", "mode"), [("wolf", "overbear"), ("troll", "overbear"), ("brown bear", "grapple")])
def test_beasts_overbear_and_huggers_grapple(monster, mode):
    assert choice({"monster": monster} | TOLD) == mode


def test_a_beast_bites_the_foe_that_it_has_downed():
    fought = brawl(turn(None, "1 1 70", zed_dice="1"), turn(None), al={"monster": "wolf", "weight": 175} | TOLD)
    assert action(fought, "Al", 2) == "strike"


@pytest.mark.parametrize(("zed", "mode"), [({}, "pummel"), ({"armour": "plate mail"}, "grapple")])
def test_the_shrewd_pick_the_mode_that_promises_most_damage(zed, mode):
    # Unarmoured: 100% x 4 x 2 for a pummel. In plate: 50% x 1.2 x 2, against 100% x 3.5 for a grapple.
    assert {choice({"int": 11} | TOLD, zed, seed=seed) for seed in range(5)} == {mode}


def test_other_weapon_users_pick_at_random():
    assert {choice({"int": 10} | TOLD, seed=seed) for seed in range(20)} == {"pummel", "grapple", "overbear"}


def test_nobody_left_to_himself_keeps_punching_what_he_cannot_hurt():
    assert choice({}) == "pummel"
    assert choice({}, {"armour": "plate mail +5", "shield": "yes"}) == "grapple"


@pytest.mark.parametrize(
    ("al", "zed", "done"),
    [(SWORD, {"monster": "ogre"}, "subdue"), (SWORD, {"player": "yes"}, "pummel"), ({}, {"monster": "ogre"}, "pummel")],
)
def test_one_who_takes_prisoners_subdues_if_he_can_and_otherwise_uses_his_hands(al, zed, done):
    assert choice(al | {"tactics": "take prisoners"}, zed) == done


def test_a_monk_who_takes_prisoners_spares_the_downed_his_open_hand():
    assert choice({"class": "monk", "tactics": "take prisoners"}, {"conditions": ["prone"]}) == "pummel"


def test_a_system_two_holder_keeps_his_hold_for_a_friend_but_not_when_alone():
    rulings = {"weaponless-system": "ua2"}
    alone = brawl(turn("grapple Zed", "20"), turn(None), rulings=rulings)
    helped = brawl(
        turn("grapple Zed", "20", Bo=("strike Zed", "1")), turn(None), friends=[man("Bo", **SWORD)], rulings=rulings
    )
    assert (action(alone, "Al", 2), action(helped, "Al", 2)) == ("pummel", "hold")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("order", ["weaponless", "grapple", "overbear", "pummel", "take prisoners"])
@pytest.mark.parametrize("kit", [{}, SWORD | {"armour": "chain mail"}], ids=["bare", "armed"])
def test_a_brawl_under_any_standing_order_comes_to_an_end(system, order, kit):
    for count in (1, 3):
        sides = {side: [man(name, count=count, hp=8, tactics=order, **kit)] for side, name in ("Aa", "Bb")}
        assert fight(sides, rounds=300, rulings={"weaponless-system": system}).data["outcome"]["finished"]
