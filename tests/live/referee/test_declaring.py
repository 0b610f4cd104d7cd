import pytest
from support import encounter
from tabletop import TO_THE_PRONE_BANDIT, figure, typed, walkthrough

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.live.referee import commands
from fracas.live.views import roster


def skirmish(*lines, **scene):
    party = [
        {"name": "Ann", "class": "fighter", "hp": 90, "weapon": "long sword"},
        {"name": "Wren", "class": "magic-user", "hp": 90, "weapon": "dagger", "spells": ["shield", "shield"]},
    ]
    sides = {"Party": party, "Foes": [{"monster": "orc", "count": 12, "hp": 90}]}
    return typed(LiveFight.begin(encounter(sides, **scene), 1, "nobody"), *lines)


def plan(live, name):
    return live.replay.plans[figure(live, name).index]


def test_a_script_is_offered_as_the_default():
    assert plan(walkthrough(), "Ambrose")[::3] == ("overbear Bandit 1", "script")


def test_a_declaration_carries_into_the_next_round_without_its_riders():
    live = skirmish("Ann strike Orc 3, from behind", "")
    assert plan(live, "Ann")[::3] == ("strike Orc 3", "carried")


def test_a_fallen_target_is_replaced():
    live = skirmish("Ann pummel Orc 3", "", "make Orc 3 dead")
    assert plan(live, "Ann").kind == "pummel"
    assert plan(live, "Ann").target not in (-1, figure(live, "Orc 3").index)


def test_a_declaration_outlasts_a_stun():
    live = skirmish("Ann parry", "", "make Ann stunned for 1 round", "")
    assert plan(live, "Ann").words == "parry"


def test_a_spell_is_not_cast_again_unasked():
    assert plan(skirmish("Wren cast shield", ""), "Wren").source == "tactics"


def test_an_overbear_that_worked_goes_back_to_tactics():
    live = walkthrough(*TO_THE_PRONE_BANDIT, "skip everyone", ".")
    assert plan(live, "Ambrose").source == "tactics"


def test_tactics_can_be_given_back_the_choice():
    assert plan(skirmish("Ann parry", "", "Ann tactics"), "Ann").kind == "strike"


def test_the_impossible_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="60 ft away"):
        skirmish("Orcs wait", "Ann strike Orc 1", distance=60)
    with pytest.raises(Refusal, match="Orc"):
        skirmish("Ann strike Ork 1")


def test_of_a_side_those_who_can_do_it_will():
    live, notice = commands.obey(skirmish(), "Party cast shield")
    assert (plan(live, "Wren").kind, plan(live, "Ann").kind) == ("cast", "strike")
    assert notice.startswith("Not Ann.")


def test_an_act_that_has_come_cannot_be_changed():
    with pytest.raises(Refusal, match="already acted"):
        walkthrough("", "4", "3", "5", "Ambrose parry")


def test_the_preview_is_what_then_happens():
    live = typed(skirmish(), "dice Ann real")
    previewed = {index: one.target for index, one in live.replay.plans.items()}
    assert {one.index: one.target for one in typed(live, "").fight.figures} == previewed


def test_a_large_group_is_one_row():
    (orcs,) = roster.roster(skirmish("Orcs parry", "make Orc 2 dead"))["Foes"]
    assert (len(orcs.members), orcs.states, orcs.doing, orcs.hp) == (12, ("1 dead",), "parry", 11 * 90)


def test_a_number_after_a_name_is_not_part_of_it():
    live = skirmish("hurt Orc 1 2")
    assert (figure(live, "Orc 1").hp, figure(live, "Orc 12").hp) == (88, 90)
