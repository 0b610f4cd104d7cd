import pytest
from cast import beast, clash, deeds, mage, man, turn

IDLE = {"Blue": "wait"}
ARCHER = man("Al", weapon="long bow", weapons=["long sword"])


def first_deed(red, blue=None, **keys):
    return deeds(clash(red, blue or man("Bo"), turn(IDLE), **keys), "Al")[0]


def test_an_archer_shoots_at_a_distance_and_draws_a_weapon_in_melee():
    fought = clash(ARCHER, beast("Bo"), turn({"Bo": "close Al"}), turn(), turn(), distance=100)
    assert deeds(fought, "Al") == ["shoot", "draw", "strike"]


def test_an_archer_does_not_shoot_into_a_melee():
    script = [turn({"Al": "wait", "Ann": "close Bo", "Bo": "wait"}), turn(), turn()]
    assert deeds(clash([ARCHER, man("Ann")], beast("Bo"), *script, distance=100), "Al") == ["wait", "draw", "charge"]


def test_an_archer_out_of_range_closes():
    assert first_deed(ARCHER, distance=400) == "close"


@pytest.mark.parametrize(("feet", "deed"), [(900, "draw"), (100, "charge")])
def test_a_bow_is_got_out_only_if_there_is_time(feet, deed):
    figure = man("Al", weapons=["long bow"])
    assert first_deed(figure, man("Bo", move=1 if feet > 100 else 12), distance=min(feet, 200)) == deed


def test_spare_weapons_are_thrown_and_the_last_is_kept():
    fought = clash(man("Al", weapon="2 hand axes"), man("Bo"), turn(IDLE), turn(IDLE), distance=30)
    assert deeds(fought, "Al") == ["throw", "charge"]


@pytest.mark.parametrize(
    ("keys", "feet", "deed"),
    [({}, 10, "strike"), ({}, 250, "charge"), ({}, 251, "close"), ({"encumbered": True}, 30, "close")],
)
def test_a_swordsman_charges_when_the_charge_would_arrive(keys, feet, deed):
    assert first_deed(man("Al", **keys), distance=feet) == deed


def test_a_spear_is_set_against_a_foe_who_can_charge_but_not_for_ever():
    fought = clash(man("Al", weapon="spear"), beast("Bo"), turn(IDLE), turn(IDLE), distance=100)
    assert deeds(fought, "Al") == ["set", "charge"]


@pytest.mark.parametrize("weapon", ["spear", "long bow"])
def test_a_spear_is_not_set_against_a_foe_with_no_reason_to_charge(weapon):
    assert first_deed(man("Al", weapon="spear"), man("Bo", weapon=weapon), distance=100) == "charge"


@pytest.mark.parametrize(("kind", "course"), [("skeleton", ["turn", "strike"]), ("wraith", ["strike", "strike"])])
def test_a_cleric_turns_undead_while_he_has_a_chance(kind, course):
    fought = clash(man("Al", "cleric", weapon="mace"), beast("Bo", turn_as=kind), turn(Al=1), turn())
    assert deeds(fought, "Al") == course


def test_holy_water_is_thrown_at_the_undead_only():
    figure = man("Al", items=["holy water"])
    assert first_deed(figure, beast("Bo", kind="undead"), distance=30) == "throw"
    assert first_deed(figure, beast("Bo"), distance=30) == "charge"


def test_the_fallen_stand_up():
    assert deeds(clash(man("Al", conditions=["prone"]), man("Bo"), turn(), turn()), "Al") == ["stand", "strike"]


def test_one_free_friend_binds_the_dying_and_the_engaged_fight_on():
    party = [man("Al"), man("Ann"), man("Abe"), man("Down", conditions=["dying"])]
    script = [turn({"Al": "strike Bo", "Ann": "wait", "Abe": "wait", "Bo": "strike Al"}), turn()]
    fought = clash(party, beast("Bo"), *script)
    assert [deeds(fought, who)[1] for who in ("Al", "Ann", "Abe")] == ["strike", "bind", "strike"]


def test_nobody_hits_the_helpless():
    fought = clash(man("Al"), [man("Bo", conditions=["asleep"]), man("Cy")], rounds=4)
    assert {act["target"] for act in fought.of("act", who="Al")} == {"Cy"}


def test_a_magic_user_hangs_back_only_while_a_friend_can_fight():
    assert first_deed([mage("Al"), man("Ann")], distance=50) == "wait"
    assert first_deed(mage("Al"), distance=50) == "charge"


@pytest.mark.parametrize("distance", [0, 30])
def test_magic_users_at_the_head_of_a_passage_do_not_leave_the_fight_endless(distance):
    red, blue = ([mage(f"{side} mage", level=1, hp=4), man(f"{side} guard", hp=8)] for side in ("Red", "Blue"))
    assert clash(red, blue, width=3, distance=distance, rounds=60).data["outcome"]["finished"]


@pytest.mark.parametrize("seed", range(4))
def test_a_free_and_intelligent_monster_goes_for_the_caster(seed):
    party = [man("Al", count=3), mage("Mage", "light")]
    fought = clash(party, beast("Bo", int=10), turn({"Red": "wait"}), seed=seed)
    assert fought.roll("attack", "Bo")["target"] == "Mage"


@pytest.mark.parametrize("order", ["strike", "overbear", "grapple", "pummel", "subdue", "parry", "flee", "wait"])
def test_a_standing_order_names_the_deed(order):
    assert first_deed(man("Al", tactics=order), {"name": "Bo", "monster": "orc"}) == order


def test_the_weaponless_order_uses_some_mode_though_a_sword_is_in_hand():
    assert first_deed(man("Al", tactics="weaponless")) in ("overbear", "grapple", "pummel")


def test_taking_prisoners_subdues_where_it_can_and_otherwise_uses_no_weapon():
    taker = man("Al", tactics="take prisoners")
    assert first_deed(taker, {"name": "Bo", "monster": "orc"}) == "subdue"
    assert first_deed(taker, man("Bo", player=True)) in ("overbear", "grapple", "pummel")


@pytest.mark.parametrize(
    ("figure", "order", "deed"),
    [
        (ARCHER, "strike", "draw"),
        (man("Al", weapons=["long bow"]), "shoot", "draw"),
        (man("Al", weapon="spear"), "charge", "charge"),
        (man("Al"), "overbear", "charge"),
        (man("Al"), "grapple", "close"),
        (man("Al", weapon="spear"), "stand ground", "set"),
    ],
)
def test_standing_orders_hold_at_a_distance_too(figure, order, deed):
    assert first_deed(figure | {"tactics": order}, distance=100) == deed


def test_one_who_stands_his_ground_stays_put_and_still_answers_a_charge():
    fought = clash(man("Al", tactics="stand ground"), beast("Bo"), turn(IDLE), turn(), distance=100)
    assert (fought["Al"]["position"], fought.order(2)) == (0, ["Al", "Bo"])


@pytest.mark.parametrize(("order", "target"), [("weakest", "Weak"), ("strongest", "Strong"), ("casters", "Mage")])
def test_an_order_may_say_whom_to_go_for_first(order, target):
    foes = [man("Bo", hp=20), man("Weak", hp=10), man("Strong"), mage("Mage", "light", hp=20)]
    assert clash(man("Al", tactics=f"{order} first"), foes, turn(IDLE)).roll("attack", "Al")["target"] == target
