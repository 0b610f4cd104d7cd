"""What the referee types: the same words at the terminal and in the table screen's box."""

import re
from typing import NamedTuple

from fracas.books.names import suggestion
from fracas.live.play import arms_and_orders, overrules, questions
from fracas.live.play.asking import ADJUST, ANSWER, DECLARE, FINISH
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal, Step
from fracas.live.referee import decrees, naming, reinforcements
from fracas.model.conditions import OUT
from fracas.model.declarations import WEAPONLESS, Declaration
from fracas.model.orders import orders
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.reading.values import quoted
from fracas.tactics.close_quarters import hopeless

LONGEST_LINE = 10_000
FAULT = "Something went wrong inside fracas, so that was not done. The fight is safe, as it was before."
TACTICS = ("tactics", "auto")
HELP: dict[str, list[tuple[str, str]]] = {
    "Answering": [
        ("17", "The die as it fell. 00 is 100. For several dice, each one or their total"),
        ("Enter", "Have it rolled, take the default, or accept the declarations"),
        (".", "Finish the round with machine dice (or: finish)"),
        ("+2 high ground", "Modify the roll that is being asked for"),
        ("undo", "Take back a step; undo round takes back a round"),
    ],
    "Declaring": [
        ("Alice overbear Orc 1", "For a figure, a group or a side"),
        ("Wren cast sleep at Orcs", "Also strike, grapple, pummel, charge, close, shoot, throw, parry, flee, bind..."),
        ("Alice tactics", "Let its own tactics decide again"),
    ],
    "Overruling": [
        *((verb.example, verb.does) for verb in decrees.VERBS.values()),
        ("add 2 orcs to Orcs at 60 ft", "Reinforcements; add a troll as Trolls makes a new side"),
        ("note the bridge gives way", "Write in the log"),
        ("end", "Stop the fight here; continue goes on with one that is over"),
    ],
}
VERBS = ("finish", "undo", *decrees.VERBS, "add", "note", "end", "continue")
_REWORKED = "An overruling comes before the act in progress, so that act was made again, under today's rules."
_ADJUSTMENT = re.compile(r"([+-][0-9]{1,3})(?:[ ,]+(.{1,60}))?")


class Outcome(NamedTuple):
    live: LiveFight
    notice: str = ""


def obey(live: LiveFight, line: str) -> Outcome:
    """The fight after this line. Raises Refusal with the reason if it cannot be followed."""
    line = " ".join(line.split())
    if len(line) > LONGEST_LINE or not line.isprintable():
        raise Refusal(f"A line is printable text of up to {LONGEST_LINE:,} characters.")
    verb, _, rest = line.partition(" ")
    verb = verb.lower()
    if verb == "undo" and rest.lower() in ("", "round"):
        return Outcome(*live.undo(whole_round=bool(rest)))
    if step := _command(live, verb, rest):
        reworked = step.kind in overrules.KINDS and live.replay.differs
        return Outcome(live.take(step), _REWORKED if reworked else "")
    cast = Cast.of(live.fight)
    who, words = naming.leading(line, cast)
    turn = live.question.who if live.question.kind == "declare" else None
    if turn is not None and line[:1].isalpha() and not who:
        who, words = (turn,), line
    if who and words and not re.fullmatch(r"[\d\s,+]+", line):
        after, notice = _declare(live, cast, who, words)
        # The act of one whose turn it is needs no Enter to accept it.
        at_once = turn in who and not notice and after.question.label == live.question.label
        return Outcome(after.take(_answer(after, "")) if at_once else after, notice)
    # A die typed at a choice takes the default, and answers the roll that follows.
    while live.question.options and line[:1].isdigit():
        live = live.take(_answer(live, ""))
    return Outcome(live.take(_answer(live, line)))


def _command(live: LiveFight, verb: str, rest: str) -> Step | None:
    over = live.question.kind == "over"
    if verb in decrees.VERBS:
        return decrees.about_figures(live, verb, rest)
    if verb == "add":
        return reinforcements.from_words(live, rest)
    if verb == "note":
        return decrees.note(rest)
    if rest or verb not in (".", "finish", "end", "continue"):
        return None
    if over != (verb == "continue"):
        raise Refusal("The fight is over. Type continue to go on, or undo." if over else "The fight is going on.")
    if verb in ("end", "continue"):
        return Step(verb, said="the fight goes on" if over else "the fight is stopped")
    return Step(FINISH, said=f"finishing {live.moment.lower()}")


def _answer(live: LiveFight, line: str) -> Step:
    question = live.question
    if question.request and (adjustment := _ADJUSTMENT.fullmatch(line)):
        said = f"{adjustment[1]} on {question.title}"
        return Step(ADJUST, said=said, number=int(adjustment[1]), why=adjustment[2] or "")
    if question.request and not line[:1].isalpha():
        faces = questions.read_faces(line, question.request)
        return Step(ANSWER, said=f"{question.title}, {line or 'rolled by the machine'}", faces=faces)
    if question.options:
        word = questions.read_option(line, question.options)
        return Step(ANSWER, said=f"{question.title} {word.capitalize()}", word=word)
    if question.kind == "declare" and not line:
        return Step(ANSWER, said=f"starting {question.label}")
    if question.kind == "over" and not line[:1].isalpha():
        raise Refusal("The fight is over. Type continue to go on, or undo.")
    if line[:1].isdigit():
        raise Refusal("No die is wanted yet. Press Enter to accept the declarations first.")
    first = line.partition(" ")[0]
    hint = suggestion(first, (*VERBS, *(figure.sheet.group or figure.name for figure in live.fight.figures)))
    example = f"{live.fight.figures[0].name} strike {live.fight.figures[-1].name}"
    advice = (
        f" A declaration starts with who, like: {example}." if question.kind == "declare" else " Type help for more."
    )
    raise Refusal(f"{quoted(line)} is not understood.{hint}{advice}")


def _are_orders(words: str) -> bool:
    """Those that are no declaration as well, like `take prisoners`."""
    try:
        return orders(words).manner in ("take prisoners", "weaponless")
    except ValueError:
        return False


def _in_vain(live: LiveFight, meant: dict[int, Declaration]) -> str:
    """A warning of weaponless attacks that no dice could make succeed."""
    fight = live.fight
    for index, declaration in meant.items():
        if declaration.kind in WEAPONLESS and declaration.targets and not declaration.facing:
            figure, foe = fight.figures[index], fight.figures[declaration.targets[0]]
            if hopeless(fight, figure, foe, declaration.kind):
                return f"As things stand, {figure.name} has no chance to {declaration.kind} {foe.name}."
    return ""


def _declare(live: LiveFight, cast: Cast, who: tuple[int, ...], words: str) -> Outcome:
    """Of a group, those who can do it will."""
    if live.question.kind != "declare":
        raise Refusal("Declarations come before the dice. Type undo round to change one, or skip to drop an act.")
    if len(who) > 1:
        who = tuple(index for index in who if not live.fight.figures[index].conditions & OUT) or who
    said = f"{naming.names(live.fight, who)}: {words}"
    if words.lower() in TACTICS:
        return Outcome(live.take(Step(DECLARE, said=said, who=who)))
    meant: dict[int, Declaration] = {}
    refused: dict[int, str] = {}
    for index in who:
        try:
            meant[index] = grammar.parse(words, index, cast)
        except ValueError as error:
            refused[index] = str(error)
    if not meant and _are_orders(words):
        return Outcome(live.take(decrees.about_figures(live, arms_and_orders.ORDERS, f"{naming.numbers(who)} {words}")))
    while meant:
        after = live.take(Step(DECLARE, said=said, who=tuple(meant), declarations=tuple(meant.values())))
        assert after.replay.planning
        impossible = {index: why for index, why in after.replay.planning.refused.items() if index in meant}
        if not impossible:
            left_out = (
                f"Not {naming.names(live.fight, tuple(refused))}. {next(iter(refused.values()))}" if refused else ""
            )
            return Outcome(after, left_out or _in_vain(after, meant))
        refused |= impossible
        meant = {index: declaration for index, declaration in meant.items() if index not in impossible}
    raise Refusal(next(iter(refused.values())))
