import pytest
from tabletop import TO_THE_PRONE_BANDIT, figure, typed, walkthrough

from fracas.live.play.record import Refusal
from fracas.live.views import roster


def at_alices_blow(*lines):
    return walkthrough(*TO_THE_PRONE_BANDIT, *lines)


def states(live, name):
    return roster.states(live, figure(live, name))


def test_damage_goes_through_the_rules_and_is_logged():
    live = walkthrough("hurt Amber 5, falling rock")
    assert states(live, "Amber") == ("dying",)
    assert "Referee: 5 damage to Amber (falling rock)." in live.export("text")


def test_temporary_damage_knocks_out():
    live = walkthrough("bruise Alice 7")
    assert (figure(live, "Alice").real, states(live, "Alice")) == (0, ("unconscious",))


def test_healing_leaves_a_coma_but_setting_hit_points_does_not():
    live = walkthrough("hurt Amber 5", "heal Amber 3")
    assert "coma" in states(live, "Amber")
    live = typed(live, "hp Amber 9")
    assert (figure(live, "Amber").hp, figure(live, "Amber").max_hp, states(live, "Amber")) == (9, 9, ())


def test_hit_points_set_in_mid_act_are_the_ones_shown():
    live = walkthrough(*TO_THE_PRONE_BANDIT[:-1], "hp Bandit 1 1")
    assert figure(live, "Bandit 1").hp == 1
    assert live.question.wanted == "d100, needs 50 or less"


def test_a_condition_changes_the_question_on_the_screen():
    assert at_alices_blow("clear Bandit 1 prone").question.wanted == "d20, needs 12"


def test_a_condition_can_run_out():
    live = walkthrough("hp everyone 90", "make Alex blind for 2 rounds", ".")
    assert states(live, "Alex") == ("blind, 1 rd",)
    assert states(typed(live, "."), "Alex") == ()


def test_one_roll_can_be_modified():
    live = at_alices_blow("-2 poor light")
    assert live.question.text == "Alice strikes Bandit 1: d20, needs 10 (12, prone +4, poor light -2)"
    assert typed(live, "1").question.working == ""


def test_a_lasting_modifier_counts_until_it_is_cleared():
    live = at_alices_blow("modify Party +1 to hit for 6 rounds, chant", "modify Bandit 1 +2 AC")
    assert live.question.wanted == "d20, needs 9"
    assert typed(live, "clear Alice chant").question.wanted == "d20, needs 10"


def test_an_act_can_be_skipped():
    assert at_alices_blow("skip").question.title == "Alex strikes Bandit 2"


def test_reinforcements_are_numbered_on_and_act_from_the_next_round():
    live = at_alices_blow("add 2 bandits", "add a troll as Trolls at 60 ft", "hp everyone 90", ".")
    assert [one.name for one in live.fight.figures[-3:]] == ["Bandit 4", "Bandit 5", "Troll"]
    assert {7, 8, 9} <= set(live.replay.plans)
    assert (live.fight.sides[-1], figure(live, "Troll").position) == ("Trolls", 60)


def test_the_fight_ends_with_the_last_foe_and_starts_again_with_a_new_one():
    live = at_alices_blow("make Bandits dead")
    assert live.question.title == "Victory for Party"
    assert typed(live, "add a skeleton").question.title == "Declare for round 2"


def test_a_fight_that_is_over_can_go_on_while_someone_bleeds():
    live = walkthrough("hurt Amber 5", "make Bandits dead", "continue", "Party wait", ".", "Party wait", ".")
    assert figure(live, "Amber").hp < -1
    assert "coma" in states(typed(live, "Alex bind Amber", "."), "Amber")


def test_the_referee_can_stop_a_fight():
    live = walkthrough(".", "end")
    assert (live.question.title, live.moment) == ("The fight was stopped", "Ended in round 1")
    assert typed(live, "continue").question.title == "Declare for round 2"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("hurt", "hurt Alice 4"),
        ("hurt Alise 3", "Alice"),
        ("hurt Alice lots", "hurt Alice 4"),
        ("hurt #99 3", "hurt Alice 4"),
        ("make Alice pron", "prone"),
        ("clear Alice prone", "nothing"),
        ("modify Alice +1 luck", "to hit, damage"),
        ("add 3 snarks", "bestiary"),
        ("add 1999 orcs", "2,000"),
        ("hael Alice 2", "heal"),
    ],
)
def test_a_mistake_gets_advice(line, advice):
    with pytest.raises(Refusal, match=advice):
        walkthrough(line)
