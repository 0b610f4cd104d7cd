"""Changes a die or a declaration that is behind us, and plays on again with everything else that was typed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fracas.live.play import questions, tools
from fracas.live.play.asking import ADJUST, ANSWER, DECLARE, FINISH, HOLD, PIN
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Held, Refusal, Step
from fracas.live.play.waiting_dice import Outcome, Run, answer

_OF_ONE_QUESTION = (ANSWER, FINISH, ADJUST)


class Placed(NamedTuple):
    chapter: int
    place: int
    step: Step

    @property
    def roller(self) -> str:
        return self.step.asked.rsplit("/", 4)[0]


def placed(live: LiveFight, chapter: int = 0) -> Iterator[Placed]:
    for number, steps in list(enumerate(live.history))[chapter:]:
        yield from (Placed(number, place, step) for place, step in enumerate(steps))


def typed_dice(live: LiveFight) -> list[Placed]:
    """Those that can be corrected: of this round and the last."""
    recent = placed(live, max(len(live.record.chapters) - 1, 0))
    return [one for one in recent if one.step.kind == ANSWER and one.step.faces and one.step.about]


def correct(live: LiveFight, die: Placed, text: str) -> Outcome:
    then = live.before(die.chapter, die.place)[0]
    if then.question.request is None or not text:
        raise Refusal("Write it like: correct 12 to 17")
    step = answer(then, questions.read_faces(text, then.question.request), text)
    return _again(live, then, die, f"Corrected: {step.said}.", step)


def call_for_declarations(live: LiveFight) -> tuple[LiveFight, Placed] | None:
    """The fight as it was when the declarations now in force were accepted, and the step that accepted them."""
    for one in reversed(list(placed(live, len(live.record.chapters)))):
        if one.step.kind in (ANSWER, FINISH) and "/" not in one.step.asked and one.step.about:
            return live.before(one.chapter, one.place)[0], one
    return None


def has_acted(live: LiveFight, index: int) -> bool:
    """An act that is asking for its first die has not come."""
    name, act = live.fight.figures[index].name, live.replay.act
    if live.replay.actor == index and any(result.faces for result in live.seen.results) and act and act.lines:
        return True
    begun = [fact for fact in live.log.facts if fact["type"] in ("act", "phase")]
    since = max((place for place, fact in enumerate(begun) if fact["type"] == "phase"), default=0)
    made = sum(fact.get("who") == name for fact in begun[since:])
    return made > (live.replay.actor == index)


def open_to(live: LiveFight, index: int) -> LiveFight | None:
    """The call for declarations at which this figure's can still be changed, if there is one."""
    if live.question.kind == "over" or (live.question.kind != "declare" and has_acted(live, index)):
        return None
    call = (live,) if live.question.kind == "declare" else call_for_declarations(live)
    return call[0] if call and index < len(call[0].fight.figures) else None


def redeclare(live: LiveFight, declare: Callable[[LiveFight], Outcome]) -> Outcome:
    """`declare` makes the change, at the call for declarations."""
    call = call_for_declarations(live)
    if call is None or live.question.kind == "over":
        raise Refusal("Nobody can declare anything just now.")
    declared = declare(call[0])
    return _again(live, declared.live, call[1], declared.notice)


def _again(live: LiveFight, start: LiveFight, point: Placed, notice: str, instead: Step | None = None) -> Outcome:
    """Take the steps from `point` on again, with another `instead` of the first."""
    later = [one for one in placed(live, point.chapter) if one[:2] >= (point.chapter, point.place + bool(instead))]
    later = [one for one in later if one.step.kind != HOLD and not one.step.kind.startswith(tools.ASKING)]
    dice = {one[:2]: _held(one) for one in later if one.step.kind == ANSWER and one.step.faces}
    run = Run(start, (*dice.values(), *live.waiting))
    if instead:
        run.take(instead, point.step.follows)
    while one := _next(run.live, later):
        later.remove(one)
        if one[:2] in dice:
            if dice[one[:2]] not in run.waiting:
                continue
            run.waiting.remove(dice[one[:2]])
        if one.step.kind == FINISH:
            run.finish(one.step, one.step.follows)
        elif max(one.step.who, default=0) < len(run.live.fight.figures):
            run.take(_as_it_now_stands(run.live, one.step), one.step.follows)
    lost = [one.step.said for one in later if one.step.kind not in (ANSWER, FINISH, PIN)]
    run.unused += (Held("", said) for said in lost)
    outcome = run.outcome(notice)
    outcome.live.revised_from = live
    return outcome


def _held(die: Placed) -> Held:
    return Held(die.roller, die.step.said, tuple(map(str, die.step.faces)), die.step.about, die.chapter)


def _as_it_now_stands(live: LiveFight, step: Step) -> Step:
    if step.save:
        step = step._replace(faces=step.faces + (tools.BY_MACHINE,) * len(step.who))
    return step._replace(shown=tuple(live.fight.figures[index].hp for index in step.who)) if step.shown else step


def _next(live: LiveFight, later: list[Placed]) -> Placed | None:
    """The step that was taken at this question, after any overruling before it. None of those is ever lost."""
    chapter = len(live.record.chapters)
    fitting = next((one for one in later if (one.chapter, one.step.about) == (chapter, live.about)), None)
    for one in later:
        if one is fitting:
            break
        overrules = one.step.kind not in (*_OF_ONE_QUESTION, DECLARE, PIN)
        if overrules and (one.chapter <= chapter or fitting is None):
            return one
    return fitting
