import pytest
from support import encounter
from tabletop import TO_THE_PRONE_BANDIT, figure, typed, walkthrough

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.live.referee import commands
from fracas.live.referee.completion import completions
from fracas.live.views import prospects, roster


def test_the_walkthrough_is_asked_one_question_at_a_time():
    live, asked = walkthrough(), []
    for line in TO_THE_PRONE_BANDIT:
        asked.append(live.question.wanted or live.question.kind)
        live = typed(live, line)
    assert asked == [
        *("declare", "d6", "d6", "d20, needs 18", "choice", "d6", "choice", "d4"),
        *("d100, needs 58 or less", "d100", "d100, needs 50 or less"),
    ]
    assert live.question.text == "Alice strikes Bandit 1: d20, needs 8 (12, prone +4)"
    assert (figure(live, "Bandit 1").hp, figure(live, "Bandit 1").temporary) == (2, 2)


@pytest.mark.parametrize("line", ["21", "0", "00", "21 4", "1.5", "\u0663", "nonsense", "9" * 5000, "\x1b[2J"])
def test_what_cannot_be_on_a_d20_is_refused(line):
    with pytest.raises(Refusal):
        walkthrough(*TO_THE_PRONE_BANDIT, line)


def test_00_is_100():
    assert "and rolls 100" in walkthrough(*TO_THE_PRONE_BANDIT[:8], "00").export("text")


@pytest.mark.parametrize("line", ["3 4", "3+4", "3, 4", "7"])
def test_several_dice_are_typed_one_by_one_or_as_their_total(line):
    sides = {"A": [{"name": "Bear", "hd": 1, "attacks": "2d4"}], "B": [{"name": "Post", "hd": 1, "hp": 30}]}
    live = typed(LiveFight.begin(encounter(sides), 1, "everyone"), "Post wait", "", "6", "1", "20")
    with pytest.raises(Refusal, match="2 to 8"):
        typed(live, "9")
    assert figure(typed(live, line, "."), "Post").hp == 23


def test_a_choice_has_a_default_and_takes_the_start_of_a_word():
    live = walkthrough(*TO_THE_PRONE_BANDIT[:4])
    assert live.question.options == ("chance", "result")
    assert typed(live, "r", "3", "", "2").question.wanted == "d100, needs 52 or less"


def test_a_die_typed_at_a_choice_takes_the_default():
    assert walkthrough("", "4", "3", "5", "3", "2", "57", "86", "99").question.wanted == "d20, needs 8"


def test_only_those_with_real_dice_are_asked():
    live = walkthrough("", "4", rollers="players")
    assert "Bandit" not in live.question.request.who
    live = walkthrough("dice Party machine", "dice Bandit 2 real", "", rollers="players")
    assert live.question.text == "Initiative for Bandits: d6"


def test_an_unchanged_round_costs_one_key():
    assert walkthrough("", rollers="nobody").question.title == "Declare for round 2"
    assert walkthrough(".").question.title == "Declare for round 2"


def test_finishing_the_round_keeps_the_dice_already_typed():
    assert "rolls 86" in walkthrough(*TO_THE_PRONE_BANDIT, ".").export("text")


def test_each_surprise_segment_has_its_declarations():
    sides = {"Party": [{"name": "Ann", "class": "fighter", "hp": 9}], "Ogres": [{"monster": "ogre", "hp": 90}]}
    live = LiveFight.begin(encounter(sides, surprise={"Ogres": 2}), 1)
    assert list(live.replay.plans) == [0]
    assert [typed(live, *"." * keys).question.title for keys in range(3)] == [
        "Declare for surprise segment 1",
        "Declare for surprise segment 2",
        "Declare for round 1",
    ]


def test_the_order_of_acts_has_reasons_and_marks_the_present_one():
    first, second, third, *_ = roster.order(walkthrough(*TO_THE_PRONE_BANDIT))
    assert (first.state, second.state, third.state) == ("done", "now", "to come")
    assert (second.why, second.source) == ("won initiative 4 to 3", "DMG 62")


def test_completion_offers_names_declarations_and_conditions():
    live = walkthrough()
    assert completions(live, "Amb") == ["Ambrose ", "Amber "]
    assert completions(live, "Alice overbear b")[0] == "Alice overbear Bandit 1"
    assert completions(live, "make Alice pro") == ["make Alice prone"]
    assert completions(live, "17") == []


def test_completion_offers_what_is_legal_first():
    # Alice is no thief, and nobody is dying.
    assert completions(walkthrough(), "Alice b") == ["Alice brace", "Alice backstab", "Alice bind"]


def test_odds_are_given_for_each_way_to_attack_and_each_can_be_declared():
    live = walkthrough()
    options = {option.action: option for option in prospects.options(live, 0, prospects.foes(live, 0)[0])}
    assert set(options) == {"strike", "pummel", "grapple", "overbear"}
    assert options["overbear"].figures[0] == "15%"  # Fended on 18 or more.
    for option in options.values():
        assert commands.obey(live, f"#0: {option.words}").live.replay.plans[0].words == option.words


def test_the_outlook_starts_from_the_present_position(monkeypatch):
    monkeypatch.setattr(prospects, "FIGHTS", 100)
    live = walkthrough(*TO_THE_PRONE_BANDIT)
    doomed = typed(live, "hp Party 1", "add 3 trolls")
    assert prospects.forecast(live, 60).sides[0].wins > 0.9 > 0.5 > prospects.forecast(doomed, 60).sides[0].wins
    assert live.question.text.startswith("Alice strikes")


def test_the_outlook_takes_the_declarations_on_the_screen_as_made(monkeypatch):
    monkeypatch.setattr(prospects, "FIGHTS", 50)
    assert prospects.forecast(walkthrough("Party surrender"), 60).sides[0].wins == 0
