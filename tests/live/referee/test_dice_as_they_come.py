from contextlib import suppress
from random import Random

import pytest
from tabletop import duel, figure, reopened, typed

from fracas.live.play import revising
from fracas.live.play.record import Refusal
from fracas.live.referee.commands import obey

GO = ("Ann strike Red", "Bo strike Blue", "Red strike Ann", "Blue strike Bo", "", "6", "1")


def hp(live, *names):
    return [figure(live, name).hp for name in names]


def test_to_hit_and_damage_go_together_and_are_undone_together():
    live = duel(*GO, "17 6")
    assert (hp(live, "Red"), live.question.title) == ([34], "Bo strikes Blue")
    assert typed(live, "undo").question.title == "Ann strikes Red"


def test_the_damage_of_a_miss_goes_to_no_other_roll():
    live, notice = obey(duel(*GO), "2 6")
    assert (notice, live.waiting) == ("No longer needed: Ann rolled 6.", ())


def test_early_dice_wait_through_a_restart_and_through_finish():
    live = reopened(duel(*GO, "Bo rolled 17 5"))
    assert [held.said for held in live.waiting] == ["Bo rolled 17 5"]
    assert hp(typed(live, "2"), "Blue") == hp(typed(live, "."), "Blue") == [35]


def test_a_machine_rolled_figure_takes_dice_that_were_rolled_for_it():
    assert hp(duel(*GO[:5], "Red rolled 20 3", "6", "2", "2", rollers="players"), "Ann") == [37]


def test_early_dice_feed_a_figures_own_initiative():
    live = duel("Bo rolled 4", *GO[:5], "2", rulings="initiative-system: individual")
    assert live.question.title == "Red's initiative"
    assert "Bo 4" in typed(live, "1", "1").export("text")


def test_an_act_is_changed_and_the_other_dice_are_kept():
    live = duel(*GO, "17 6", "Bo strike Red")
    assert (hp(live, "Red"), live.question.title) == ([34], "Bo strikes Red")
    assert typed(live, "undo").question.title == "Bo strikes Blue"
    assert typed(live, "undo", "redo").question.title == "Bo strikes Red"
    with pytest.raises(Refusal, match="already acted"):
        typed(live, "Ann parry")


def test_a_miss_corrected_asks_for_damage_and_keeps_the_later_dice():
    live = duel(*GO, "2", "18 4", "correct 2 to 19")
    assert live.question.title == "Ann's damage to Red"
    assert hp(typed(reopened(live), "3"), "Red", "Blue") == [37, 36]


def test_the_damage_of_a_first_blow_never_moves_to_the_second():
    live = duel("modify Foes +8 AC", *GO, "17 6", "2", "2", "2", "18", "3", ann="fighter, level: 13")
    live, notice = obey(live, "correct Ann 17 to 1")
    assert hp(live, "Red") == [37]
    assert "No longer needed: Ann's damage to Red, 6." in notice


def test_a_corrected_initiative_keeps_every_blow():
    live = duel(*GO[:5], "6", "3", "17 6", "18 4", "correct Party 6 to 1", "2", "2")
    assert hp(live, "Red", "Blue") == [34, 36]


def test_redo_outlasts_a_restart_and_ends_with_a_new_step():
    live = duel(*GO, "17 6", "18 4")
    back = reopened(typed(live, "undo", "undo round"))
    assert typed(back, "redo", "redo").export("text") == live.export("text")
    with pytest.raises(Refusal, match="nothing to redo"):
        typed(back, "", "redo")


def true_die(seed, live):
    """What was really rolled, whenever it comes to be asked."""
    random = Random(f"{seed}/{live.fight.round}/{live.about}")
    return " ".join(str(random.randint(1, sides)) for sides in live.question.request.dice)


def in_order(seed, live, rounds=2):
    while live.fight.round <= rounds and live.question.kind != "over":
        yield live
        live = typed(live, true_die(seed, live) if live.question.request else "")
    yield live


@pytest.mark.parametrize("seed", range(12))
def test_early_dice_corrections_undo_and_redo_end_as_typing_the_final_dice_in_order(seed):
    random, start = Random(seed), duel("modify Red +10 AC", "hp everyone 90", *GO[:4], ann="fighter, level: 13")
    *states, expected = in_order(seed, start)
    live, wrong = start, {}
    while wrong or live.fight.round <= 2:
        request, chance = live.question.request, random.random()
        if wrong and (chance < 0.25 or not request):
            (chapter, about), right = wrong.popitem()
            for die in revising.typed_dice(live):
                if (die.chapter, die.step.about) == (chapter, about):
                    live = typed(live, f"correct @{die.chapter}.{die.place} to {right}")
        elif chance < 0.4:
            with suppress(Refusal):
                live = typed(live, "undo", "undo", "redo", "redo")
        elif request and chance < 0.6:
            wrong[len(live.record.chapters), live.about] = true_die(seed, live)
            live = typed(live, str(random.randint(1, request.dice[0])))
        elif request and request.roll.name == "initiative" and not wrong and not live.waiting:
            blow = [one for one in states if one.fight.round == live.fight.round and one.about.startswith("Bo/1/")]
            typed_already = any(one.step.about.startswith("Bo/") for one in revising.placed(live, live.fight.round))
            early = [] if typed_already else ["Bo rolled " + " ".join(true_die(seed, one) for one in blow)]
            live = typed(live, true_die(seed, live), *early[: request.who == "Foes"])
        else:
            live = typed(live, true_die(seed, live) if request else "")
    assert live.export("text") == expected.export("text")
