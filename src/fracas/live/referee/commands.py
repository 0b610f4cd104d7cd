"""What the referee types: the same words at the terminal and in the table screen's box."""

import re

from fracas.books.names import suggestion
from fracas.live.play import overrules, questions, revising, waiting_dice
from fracas.live.play.asking import ADJUST, ANSWER, FINISH, HOLD
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal, Step
from fracas.live.play.waiting_dice import Outcome, Run
from fracas.live.referee import declaring_words, decrees, naming, reinforcements, shorthand, tool_words
from fracas.reading.declarations.cast import Cast
from fracas.reading.values import quoted

__all__ = ["FAULT", "HELP", "LONGEST_LINE", "VERBS", "Outcome", "obey"]

LONGEST_LINE = 10_000
FAULT = "Something went wrong inside fracas, so that was not done. The fight is safe, as it was before."
HELP: dict[str, list[tuple[str, str]]] = {
    "Answering": [
        ("17", "The die as it fell. 00 is 100. For several dice, each one or their total"),
        ("17 6", "To hit, then damage"),
        ("Bo rolled 17 6", "Dice that came early, and wait for that figure's questions"),
        ("correct 12 to 17", "Mend a die, and keep the rest; also correct Bo 12 to 17"),
        ("Enter", "Have it rolled, take the default, or accept the declarations"),
        (".", "Finish the round with machine dice (or: finish)"),
        ("+2 high ground", "Modify the roll that is being asked for"),
        ("undo", "Take back a step; undo round takes back a round, and redo puts it back"),
    ],
    "Declaring": [
        ("Alice overbear Orc 1", "For a figure, a group or a side, at any time until its act comes"),
        ("Wren cast sleep at Orcs", "Also strike, grapple, pummel, charge, close, shoot, throw, parry, flee, bind..."),
        ("sleep, cure Brenna, potion", "Short for what a figure has left"),
        ("Wren move 20", "Feet towards the foe, or move back 20, for its round"),
        ("Alice tactics", "Let its own tactics decide again"),
    ],
    "Your own dice": [
        ("roll 3d6", "Loose dice, logged"),
        (tool_words.SAVE, "Rolled by whoever rolls for those figures"),
        ("hurt Alice 4, falling rock", "Real damage"),
        (tool_words.HURT, "With dice, a kind, and a save for half or none"),
    ],
    "Overruling": [
        *((verb.example, verb.does) for verb in decrees.VERBS.values()),
        ("add 2 orcs to Orcs at 60 ft", "Reinforcements; add a troll as Trolls makes a new side"),
        ("note the bridge gives way", "Write in the log"),
        ("show", "Put this fight on the players' screen; unshow takes it off"),
        ("end", "Stop the fight here; continue goes on with one that is over"),
    ],
}
_TOOLS = {"roll": tool_words.roll, "save": tool_words.save, "hurt": tool_words.hurt}
VERBS = (
    "finish",
    "undo",
    "redo",
    "correct",
    *_TOOLS,
    *decrees.VERBS,
    "add",
    "note",
    "show",
    "unshow",
    "end",
    "continue",
)
_NUMBERS = r"[0-9]{1,6}(?:[ ,+]+[0-9]{1,6}){0,99}"
_EARLY = re.compile(rf"(?:rolled|rolls|got)(?: an?)? ({_NUMBERS})", re.IGNORECASE)
_CORRECTION = re.compile(rf"(?:@([0-9]{{1,5}})\.([0-9]{{1,5}})|(?:(.+?) )??({_NUMBERS})) to ({_NUMBERS})")
_REWORKED = "An overruling comes before the act in progress, so that act was made again, under today's rules."
_ADJUSTMENT = re.compile(r"([+-][0-9]{1,3})(?:[ ,]+(.{1,60}))?")


def obey(live: LiveFight, line: str) -> Outcome:
    """The fight after this line. Raises Refusal with the reason if it cannot be followed."""
    line = " ".join(line.split())
    if len(line) > LONGEST_LINE or not line.isprintable():
        raise Refusal(f"A line is printable text of up to {LONGEST_LINE:,} characters.")
    verb, _, rest = line.partition(" ")
    verb = verb.lower()
    if verb == "undo" and rest.lower() in ("", "round"):
        return Outcome(*live.undo(whole_round=bool(rest)))
    if verb == "redo" and not rest:
        return Outcome(*live.redo())
    if verb in ("show", "unshow") and not rest:
        return Outcome(
            live.shown(verb == "show"), f"The players {'can' if verb == 'show' else 'cannot'} see this fight."
        )
    if verb == "correct":
        return _correct(live, rest)
    run = Run(live)
    if step := _command(live, verb, rest):
        (run.finish if step.kind == FINISH else run.take)(step)
        reworked = step.kind in overrules.KINDS and live.replay.differs
        return run.outcome(_REWORKED if reworked else f"{step.said}." if verb == "roll" else "")
    cast = Cast.of(live.fight)
    who, words = naming.leading(line, cast)
    if who and (rolled := _EARLY.fullmatch(words)):
        return _early(live, line[: -len(words)].strip(" :"), who, rolled[1])
    asked = live.question.request
    if who and asked and asked.roll.name == "initiative" and words.isdecimal() and line[0].isalpha():
        return _early(live, line[: -len(words)].strip(" :"), who, words)
    if who and words and not re.fullmatch(r"[\d\s,+]+", line):
        return declaring_words.declare(live, who, words)
    if (actor := _unnamed(live, line, cast)) is not None:
        return declaring_words.declare(live, (actor,), line)
    # A die typed at a choice takes the default, and answers the roll that follows.
    while run.live.question.options and line[:1].isdigit():
        run.take(_answer(run.live, ""))
    request, numbers = run.live.question.request, re.findall("[0-9]+", line)
    if request and len(request.dice) == 1 and len(numbers) > 1 and re.fullmatch(_NUMBERS, line) and "+" not in line:
        return _several(run, numbers)
    run.take(_answer(run.live, line))
    return run.outcome()


def _several(run: Run, numbers: list[str]) -> Outcome:
    """The rest are the same roller's. Initiative, or a save that several must make, goes from one to the next."""
    live = run.live
    request, step = live.question.request, _answer(live, numbers[0])
    assert request
    if request.roll.name != "initiative" and not live.tool:
        run.waiting.insert(
            0, waiting_dice.rest_of(live, waiting_dice.early(live, request.who, tuple(numbers)), step.faces)
        )
        run.take(step)
        return run.outcome()
    run.take(step)
    for number in numbers[1:]:
        following = run.live.question.request
        if not following or following.roll != request.roll or bool(run.live.tool) != bool(live.tool):
            raise Refusal(f"That is {len(numbers)} numbers, and fewer such dice are wanted.")
        run.take(_answer(run.live, number), follows=True)
    return run.outcome()


def _early(live: LiveFight, name: str, who: tuple[int, ...], text: str) -> Outcome:
    side = Cast.of(live.fight).find_side(name)
    if side is None and len(who) > 1:
        raise Refusal("Dice that come early are one figure's, or a side's for its initiative.")
    if live.question.kind == "over":
        raise Refusal("The fight is over. Type continue to go on, or undo.")
    roller = live.fight.figures[who[0]].name
    if side is not None and roller != live.fight.sides[side]:
        roller = live.fight.sides[side]
    numbers = tuple(re.findall("[0-9]+", text))
    if any(int(number) > 100 for number in numbers):
        raise Refusal("No die shows more than 100.")
    held = waiting_dice.early(live, roller, numbers)
    run = Run(live, (*live.waiting, held))
    run.take(Step(HOLD, said=held.said))
    return run.outcome()


def _correct(live: LiveFight, text: str) -> Outcome:
    """The screen names a die by its place. In words it is the latest that fits."""
    found = _CORRECTION.fullmatch(text)
    if found is None:
        raise Refusal("Write it like: correct 12 to 17, or correct Bo 12 to 17")
    dice = revising.typed_dice(live)
    if found[1]:
        dice = [die for die in dice if die[:2] == (int(found[1]), int(found[2]))]
    else:
        name, old = found[3] or "", re.findall("[0-9]+", found[4])
        if name and len(old) > 1 and Cast.of(live.fight).find(f"{name} {old[0]}"):
            name, old = f"{name} {old[0]}", old[1:]
        try:
            roller = name and Cast.of(live.fight).roller(name)
        except ValueError as error:
            raise Refusal(str(error)) from None
        faces = tuple(100 if number == "00" else int(number) for number in old)
        dice = [die for die in dice if die.step.faces == faces and roller in ("", die.roller)]
    if not dice:
        raise Refusal("No such die was typed in this round or the last.")
    return revising.correct(live, dice[-1], found[5])


def _unnamed(live: LiveFight, line: str, cast: Cast) -> int | None:
    """Who is meant by a declaration that names nobody."""
    question = live.question
    if (
        not line[:1].isalpha()
        or question.kind == "over"
        or any(one.startswith(line.lower()) for one in question.options)
    ):
        return None
    if question.kind == "declare" and question.who is not None:
        return question.who
    if declaring_words.MOVE.fullmatch(line):
        players = [one.index for side in live.fight.standing for one in side if one.sheet.player]
        if live.replay.actor is None and len(players) != 1:
            raise Refusal(f"Say who moves, like: {live.fight.figures[0].name} {line}")
        return players[0] if live.replay.actor is None else live.replay.actor
    try:
        return shorthand.who_has(live, line, cast)
    except ValueError as error:
        raise Refusal(str(error)) from None


def _command(live: LiveFight, verb: str, rest: str) -> Step | None:
    over = live.question.kind == "over"
    if verb in _TOOLS:
        return _TOOLS[verb](live, rest)
    if verb in decrees.VERBS:
        return decrees.about_figures(live, verb, rest)
    if verb == "add":
        return reinforcements.from_words(live, rest)
    if verb == "note":
        return decrees.note(rest)
    if rest or verb not in (".", "finish", "end", "continue"):
        return None
    if live.tool and verb in (".", "finish"):
        return Step(FINISH)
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
        return waiting_dice.answer(live, questions.read_faces(line, question.request), line)
    if question.options:
        word = questions.read_option(line, question.options)
        return Step(ANSWER, said=f"{question.title} {word.capitalize()}", word=word)
    if question.kind == "declare" and not line:
        return Step(ANSWER, said=f"starting {question.label}")
    if question.kind == "settle" and not line:
        return Step(ANSWER, said="going on")
    if question.kind == "over" and not line[:1].isalpha():
        raise Refusal("The fight is over. Type continue to go on, or undo.")
    if line[:1].isdigit():
        name = live.fight.figures[question.who or 0].name
        raise Refusal(f"No die is wanted yet. Press Enter to go on, or say whose it is: {name} rolled {line[:20]}")
    first = line.partition(" ")[0]
    hint = suggestion(first, (*VERBS, *(figure.sheet.group or figure.name for figure in live.fight.figures)))
    example = f"{live.fight.figures[0].name} strike {live.fight.figures[-1].name}"
    advice = (
        f" A declaration starts with who, like: {example}." if question.kind == "declare" else " Type help for more."
    )
    raise Refusal(f"{quoted(line)} is not understood.{hint}{advice}")
