"""What no sensible player or monster would do."""

from support import fight

HILD = {"name": "Hild", "class": "fighter", "level": 5, "hp": 90, "weapon": "long sword +1", "armour": "plate mail"}
PIKE = {"name": "Pike", "class": "thief", "level": 4, "hp": 90, "weapon": "short sword", "weapons": ["sling"]}
BOWMEN = {"monster": "goblin", "count": 20, "hp": 50, "weapon": "short bow"}


def actions(fought, who, round):
    return [act["action"] for act in fought.of("act", round=round) if act["who"].startswith(who)]


def test_a_thief_gets_out_his_sling_rather_than_outrun_the_line_into_a_host():
    fought = fight({"Party": [HILD | {"count": 3}, PIKE], "Foes": [BOWMEN]}, rounds=1, distance=180, place="outdoors")
    assert (actions(fought, "Pike", 1), set(actions(fought, "Hild", 1))) == (["draw"], {"charge"})


def test_he_charges_with_the_rest_when_the_foes_are_few_and_near():
    assert actions(fight({"Party": [HILD, PIKE], "Foes": ["orc"]}, rounds=1, distance=50), "Pike", 1) == ["charge"]


def test_only_as_many_bowmen_change_weapons_as_can_get_at_the_foe():
    fought = fight({"Party": [PIKE], "Foes": [BOWMEN]}, {"declare": {"Pike": "charge Goblin 1"}}, {}, distance=60)
    assert actions(fought, "Goblin", 2).count("draw") == 8  # Eight small attackers ring a man (DMG 69).


def test_the_front_rank_of_a_passage_keeps_sword_and_shield():
    band = HILD | {"count": 4, "shield": "yes", "weapons": ["short bow"]}
    fought = fight({"Party": [band], "Foes": ["6 hobgoblins"]}, rounds=1, distance=60, width=5)
    assert actions(fought, "Hild 1", 1) == ["charge"]


def test_a_bowman_with_no_clear_shot_takes_up_his_shield_again():
    archer = PIKE | {"name": "Ann", "class": "fighter", "weapon": "short bow", "weapons": ["mace"], "shield": "yes"}
    sides = {
        "Party": [HILD, archer | {"tactics": "stand ground"}],
        "Foes": [{"monster": "orc", "hp": 99, "tactics": "wait"}],
    }
    fought = fight(sides, {"declare": {"Hild": "charge Orc", "Ann": "wait"}}, {}, distance=60)
    assert actions(fought, "Ann", 2) == ["draw"]


def test_one_free_friend_wakes_each_sleeper_but_a_beast_does_not():
    asleep = {"name": "Dozer", "monster": "orc", "conditions": ["asleep"]}
    for kin, wakers in (("orc", 1), ("wolf", 0)):
        fought = fight({"Party": [HILD], "Foes": [asleep, {"monster": kin, "count": 3}]}, rounds=1, distance=900)
        assert len(fought.of("act", action="wake")) == wakers


def test_one_whose_weapons_cannot_bite_leaves_the_melee_to_those_whose_can():
    sides = {"Party": [HILD, PIKE], "Foes": [{"monster": "gargoyle", "hp": 99, "tactics": "wait"}]}
    fought = fight(sides, {"declare": {"Hild": "charge Gargoyle", "Pike": "wait"}}, {}, distance=40)
    assert actions(fought, "Pike", 2) == ["wait"]


def test_a_fallen_troll_is_burned_while_its_fellow_still_fights():
    trolls = [{"monster": "troll", "hp": 1}, {"name": "Other", "monster": "troll", "hp": 99}]
    sides = {"Party": [HILD, PIKE | {"items": ["2 oil"]}], "Foes": [one | {"tactics": "wait"} for one in trolls]}
    first = {"declare": {"Hild": "charge Troll", "Pike": "wait"}, "dice": {"Hild": "20 12"}}
    (act,) = fight(sides, first, {}, distance=20).of("act", who="Pike", round=2)
    assert (act["action"], act["target"]) == ("throw", "Troll")


def test_a_foe_who_is_webbed_as_it_gives_up_is_not_waited_for():
    mage = {"name": "Wren", "class": "magic-user", "level": 5, "hp": 20, "spells": ["web"]}
    orc = {"monster": "orc", "hp": 4, "wounds": 2, "morale": 1, "move": 3, "tactics": "wait"}
    first = {"declare": {"Hild": "charge Orc", "Wren": "wait"}, "dice": {"Hild": 1, "Orc": 100}}
    second = {"declare": {"Wren": "cast web at Orc"}, "dice": {"Party": 6, "Foes": 1, "Orc": 1}}
    fought = fight(
        {"Party": [HILD | {"armour": "none"}, mage], "Foes": [orc]},
        first,
        second,
        rounds=9,
        distance=20,
        rulings={"morale": "on"},
    )
    assert (fought.result.winner, fought.result.rounds) == ("Party", 2)


def test_a_crossbowman_out_of_range_stops_where_he_can_shoot():
    # A hand crossbow carries 60 ft indoors, and a drow could walk all 80 ft in the round.
    hild = {"name": "Hild", "class": "fighter", "level": 9, "weapon": "long sword", "tactics": "wait"}
    drow = {"name": "Drow", "hd": 2, "move": 12, "weapon": "hand crossbow", "weapons": ["short sword"]}
    fought = fight({"Us": [hild], "Them": [drow]}, rounds=2, distance=80)
    assert [roll["using"] for roll in fought.rolls("attack", "Drow")] == ["hand crossbow"]
