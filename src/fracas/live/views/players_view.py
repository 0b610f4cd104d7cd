"""A live fight as the players are shown it. `narration.public` says what they may know."""

from collections.abc import Iterator

from fracas.live.play.asking import ANSWER, FINISH
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.narration import rolls
from fracas.narration.public import Knowledge, is_secret


def have_met(live: LiveFight) -> bool:
    """Until surprise and distance are settled, the players know of no foe."""
    return bool(live.record.chapters or live.fight.segment)


def _met(live: LiveFight) -> Iterator[str]:
    """Who they have seen, in order. One who is hidden before the first dice of round 1 was never seen."""
    record, figures = live.record, live.fight.figures
    opening = (record.chapters[0] if record.chapters else record).start.figures
    seen = dict.fromkeys(figure.name for figure in opening if not is_secret(figure))
    begun = False
    for number, steps in enumerate((*(chapter.steps for chapter in record.chapters), record.steps)):
        for step in steps:
            begun |= number > 0 and step.kind in (ANSWER, FINISH)
            if step.kind == "add":
                seen |= dict.fromkeys(sheet.name for sheet in step.sheets if not sheet.hidden)
            elif step.kind == "reveal":
                seen |= dict.fromkeys(figures[index].name for index in step.who)
            elif step.kind == "hide" and not begun:
                for index in step.who:
                    seen.pop(figures[index].name, None)
    yield from seen


def knowledge(live: LiveFight) -> Knowledge:
    return Knowledge(live.fight.sides, live.fight.figures, _met(live))


def call(live: LiveFight) -> str:
    """What a player is being waited on for. The number needed would give away an armour class, so it is left out."""
    fight, question = live.fight, live.question
    if question.kind == "declare" and question.who is not None:
        return f"{question.title}: what do you do?" if fight.figures[question.who].sheet.player else ""
    if question.kind == "declare" and fight.round and fight.rulings.declarations != "all":
        return "Is anyone casting a spell?" if fight.rulings.declarations == "spells" else ""
    if question.kind == "declare":
        return "What do you do?" if fight.round else "Surprise!"
    if question.kind == "over":
        return "The fight is over"
    request = question.request
    if request is None or request.roll.secret:
        return ""
    side = fight.standing[fight.sides.index(request.who)] if request.roller is None else [fight.figures[request.roller]]
    theirs = any(one.sheet.player and not is_secret(one) for one in side)
    return f"{request.who}: roll {rolls.dice_of(request)} ({request.roll.label})" if theirs else ""


def export(live: LiveFight, format: str, round: int | None = None) -> str:
    """The whole log, or one round with how things stood at its end. Round 0 is the meeting and any surprise."""
    record = live.record
    logs = [*(chapter.log for chapter in record.chapters), live.log]
    if round is None:
        known = knowledge(live) if have_met(live) else Knowledge((), ())
        return known.text((line for log in logs for line in log.told), format)
    ends = [*(chapter.start for chapter in record.chapters[1:]), record.start][: len(record.chapters)]
    numbers = [*(end.round for end in ends), live.fight.round]
    chosen = [place for place, number in enumerate(numbers) if number == round]
    if not chosen or not have_met(live):
        raise Refusal(f"There has been no round {round}.")
    end = ends[chosen[-1]] if chosen[-1] < len(ends) else live.fight
    lines = [line for place in chosen for line in logs[place].told]
    return Knowledge(end.sides, end.figures, _met(live)).text(lines, format)
