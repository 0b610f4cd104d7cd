import pytest
from brawling import SWORD, attack, brawl, man, prose, terms, turn
from support import fight

BO, CY = man("Bo"), man("Cy")


def rolled(fought):
    return [(roll["who"], roll["roll"]) for roll in fought.of("roll") if roll["roll"] in ("chance", "result")]


def test_all_the_chances_are_rolled_before_any_result_and_a_pummellers_attacks_are_back_to_back():
    script = turn("pummel Zed", "1 1 30 1 1 30", zed_dice="1 1 1", Bo=("grapple Zed", "1 1 30"))
    assert rolled(brawl(script, friends=[BO])) == [
        ("Al", "chance"),
        ("Bo", "chance"),
        ("Al", "result"),
        ("Al", "chance"),
        ("Al", "result"),
        ("Bo", "result"),
    ]


def test_chances_use_the_state_at_the_start():
    script = turn("overbear Zed", "2 1 100", zed_dice="1 1", Bo=("grapple Zed", "1 1 10"))
    fought = brawl(script, friends=[BO])
    assert terms(fought, "chance", "Bo") == {"own AC x 10": 100, "DEX": 10}
    assert terms(fought, "result", "Bo")["defender stunned"] == 20


def test_one_grabbed_leg_helps_the_next_man_and_two_help_more():
    script = turn(
        "overbear Zed", "1 1 20", "wait", "1 1 1", Bo=("overbear Zed", "1 1 10"), Cy=("overbear Zed", "1 1 40")
    )
    fought = brawl(script, friends=[BO, CY], rules="dmg")
    assert [roll["total"] for roll in fought.rolls("result")] == [30, 30, 70]
    assert terms(fought, "result", "Cy") == {"STR": 10, "defender stunned or held by both feet": 20}


def test_both_legs_held_give_weapons_plus_four():
    script = turn("overbear Zed", "1 1 30", "wait", "1 1", Bo=("overbear Zed", "1 1 30"), Cy=("strike Zed", "1"))
    assert terms(brawl(script, friends=[BO, CY | SWORD]), "attack", "Cy")["both legs held"] == 4


def test_the_next_overbearer_meets_half_the_dex_of_a_foe_now_prone_and_cannot_raise_him():
    script = turn("overbear Zed", "1 1 90", zed_dice="1 1", Bo=("overbear Zed", "1 1 60"))
    fought = brawl(script, zed={"dex": 17}, friends=[BO], rules="dmg")
    assert terms(fought, "result", "Bo")["defender's DEX"] == -3
    assert fought["Zed"]["conditions"] == ["prone"]


def test_results_against_a_foe_already_unconscious_are_dropped():
    script = turn("grapple Zed", "1 1 70", zed_dice="1 1", Bo=("grapple Zed", "1 1"))
    fought = brawl(script, zed={"hp": 6}, friends=[BO], foes=[man("Yan", tactics="wait")])
    assert rolled(fought) == [("Al", "chance"), ("Bo", "chance"), ("Al", "result")]


def test_each_result_is_told_under_its_own_attackers_name():
    script = turn("overbear Zed", "1 1 70", zed_dice="1 1", Bo=("grapple Zed", "1 1 70"))
    fought = brawl(script, friends=[BO])
    brief = " ".join(fought.result.text(brief=True).split())
    assert "Al tries to overbear Zed: forced to the knees, 2 damage" in brief
    assert "Bo grapples Zed: choke, 6 damage" in brief
    assert fought.order() == ["Al", "Bo"]


def test_a_lone_attack_is_told_in_one_passage():
    assert "carries through" not in prose(attack("pummel Zed", "1 1 1 1 1 1 30", "2 1 1 30 1"))


@pytest.mark.parametrize(
    ("target", "most"), [("S", (6, 4, 2)), ("M", (8, 6, 4)), ("L", (12, 8, 6))], ids=["small", "medium", "large"]
)
def test_only_so_many_have_room_to_attack(target, most):
    for size, room in zip("SML", most, strict=True):
        sides = {"Us": [man("Thug", count=13, size=size, tactics="grapple")], "Them": [man("Zed", size=target, hp=999)]}
        fought = fight(sides, {"declare": {"Zed": "wait"}, "dice": {"Us": 6, "Them": 1}})
        assert len({roll["who"] for roll in fought.rolls("chance", target="Zed")}) == room


@pytest.mark.parametrize(
    ("rider", "ac", "lines"),
    [
        ("", 7, {"defender's DEX": -4, "defender's shield": -10}),
        (", from the flank", 8, {"defender's DEX": -4}),
        (", from the rear flank", 10, {}),
        (", from behind", 10, {}),
    ],
)
def test_from_behind_shield_and_dex_count_for_nothing(rider, ac, lines):
    zed = {"dex": 16, "shield": "yes"}
    pummel = attack(f"pummel Zed{rider}", zed=zed)
    assert terms(pummel, "chance")["defender's AC x 10"] == 10 * ac
    assert terms(pummel, "result") == lines
    assert terms(attack(f"grapple Zed{rider}", zed=zed), "result") == {"DEX": 10, "STR": 10} | lines
    overbear = attack(f"overbear Zed{rider}", zed=zed, rules="dmg")
    assert terms(overbear, "result").get("defender's DEX") == lines.get("defender's DEX")
