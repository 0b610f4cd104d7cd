"""Takes a declaration: at the call for them, or later for an act that has not come."""

import re

from fracas.books.units import SEGMENTS
from fracas.live.play import arms_and_orders, revising
from fracas.live.play.asking import ANSWER, DECLARE, PIN
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import OWN_MOVE, Refusal, Step
from fracas.live.play.waiting_dice import Outcome, Run
from fracas.live.referee import decrees, naming, shorthand
from fracas.model import declarations as d
from fracas.model.conditions import CANNOT_ACT, DOWN, OUT, PINNED
from fracas.model.declarations import Declaration
from fracas.model.figure import NOBODY
from fracas.model.orders import orders
from fracas.reading.declarations.cast import Cast
from fracas.tactics.close_quarters import hopeless

TACTICS = ("tactics", "auto")
MOVE = re.compile(r"(?:move|walk) (?:(back) )?(-?[0-9]{1,4}) ?(?:ft|feet|')?(?: (back)| forward)?", re.IGNORECASE)


def declare(live: LiveFight, who: tuple[int, ...], words: str) -> Outcome:
    """Of a group, those who can do it will."""
    if len(who) > 1:
        who = tuple(index for index in who if not live.fight.figures[index].conditions & OUT) or who
    if live.question.kind == "declare":
        outcome = _at_the_call(live, who, words)
        # The act of one whose turn it is needs no Enter to accept it.
        if live.question.who not in who or outcome.notice or outcome.live.question.label != live.question.label:
            return outcome
        run = Run(outcome.live)
        run.take(Step(ANSWER, said=f"starting {live.question.label}"), follows=True)
        return run.outcome()
    free = tuple(index for index in who if not revising.has_acted(live, index))
    if not free:
        raise Refusal(f"{naming.names(live.fight, who)} has already acted in this round. Undo goes back to it.")

    def change(then: LiveFight) -> Outcome:
        if max(free) >= len(then.fight.figures):
            raise Refusal("Reinforcements act from the next declarations.")
        outcome = _at_the_call(then, free, words)
        return outcome._replace(notice=outcome.notice or f"Changed: {naming.names(then.fight, free)}: {words}.")

    return revising.redeclare(live, change)


def _at_the_call(live: LiveFight, who: tuple[int, ...], words: str) -> Outcome:
    """To act as well as move is the referee's to allow, but not to miss."""
    outcome = _declared(live, who, words)
    moved = tuple(index for index in who if has_moved(live, index))
    if outcome.notice or not moved or words.lower() == d.WAIT:
        return outcome
    notice = f"{naming.names(live.fight, moved)} has also moved, which takes the round. Undo goes back to before that."
    return outcome._replace(notice=notice)


def has_moved(live: LiveFight, who: int) -> bool:
    """Since this call for declarations was made."""
    moves = (step for step in live.record.steps if step.kind == "place" and step.why == OWN_MOVE)
    return any(who in step.who and step.asked == live.question.label for step in moves)


def _declared(live: LiveFight, who: tuple[int, ...], words: str) -> Outcome:
    fight, cast = live.fight, Cast.of(live.fight)
    said = f"{naming.names(fight, who)}: {words}"
    if move := MOVE.fullmatch(words):
        return _move(live, who, int(move[2]) * (-1 if move[1] or move[3] else 1))
    run, follows = Run(live), False
    if hidden := tuple(index for index in who if words.lower() == d.WAIT and fight.figures[index].sheet.hidden):
        run.take(_orders(live, hidden, d.WAIT))
        live, follows, who = run.live, True, tuple(index for index in who if index not in hidden)
        if not who:
            return run.outcome()
    elif lurking := tuple(index for index in who if index in fight.lurking and len(who) == 1):
        run.take(_orders(live, lurking, "default"))
        live, follows = run.live, True
    if words.lower() in TACTICS:
        run.take(Step(DECLARE, said=said, who=who), follows)
        return run.outcome()
    meant: dict[int, Declaration] = {}
    refused: dict[int, str] = {}
    for index in who:
        try:
            meant[index] = shorthand.parse(live, words, index, cast)
        except ValueError as error:
            refused[index] = str(error)
    if not meant and _are_orders(words):
        run.take(_orders(live, who, words), follows)
        return run.outcome()
    while meant:
        run.live = live
        run.take(Step(DECLARE, said=said, who=tuple(meant), declarations=tuple(meant.values())), follows)
        assert run.live.replay.planning
        impossible = {index: why for index, why in run.live.replay.planning.refused.items() if index in meant}
        if not impossible:
            _keep_the_rest(run, live, who)
            left_out = refused and f"Not {naming.names(fight, tuple(refused))}. {next(iter(refused.values()))}"
            return run.outcome(left_out or _in_vain(run.live, meant))
        refused |= impossible
        meant = {index: declaration for index, declaration in meant.items() if index not in impossible}
    raise Refusal(next(iter(refused.values())))


def _keep_the_rest(run: Run, before: LiveFight, who: tuple[int, ...]) -> None:
    """A line that the referee has seen does not change because another has."""
    assert before.replay.planning
    seen, figures = before.replay.plans, before.replay.planning.as_declared.figures
    pinned: set[int] = set(who)
    while True:
        plans = run.live.replay.plans
        moved = [one for one in plans if one in seen and one not in pinned and plans[one].words != seen[one].words]
        if not moved:
            return
        pinned.update(moved)
        kept = (
            one.declaration._replace(targets=(one.target,))
            if one.declaration.kind in d.AIMED and one.target != NOBODY
            else one.declaration
            for one in map(figures.__getitem__, moved)
        )
        run.take(Step(PIN, said="the other declarations", who=tuple(moved), declarations=tuple(kept)), follows=True)


def _move(live: LiveFight, who: tuple[int, ...], feet: int) -> Outcome:
    """Towards the nearest foe, at once, and for the figure's whole round."""
    fight, field, run = live.fight, live.fight.field, Run(live)
    for number, figure in enumerate(fight.figures[index] for index in who):
        most = int(field.pace(figure, False) * (SEGMENTS if fight.round else 1))
        if figure.engaged or figure.conditions & (CANNOT_ACT | DOWN | PINNED):
            how = "is engaged, and must fall back or flee" if figure.engaged else "cannot move"
            raise Refusal(f"{figure.name} {how}. To overrule that, use place.")
        if abs(feet) > most:
            raise Refusal(f"{figure.name} can move {most} ft. To overrule that, use place.")
        foes = [foe for side in fight.standing for foe in side if foe.side != figure.side and not foe.sheet.hidden]
        nearest = min(foes, key=lambda foe: field.distance(figure, foe), default=None)
        gap = field.where(nearest) - field.where(figure) if nearest else 0
        if nearest and feet > abs(gap) - field.reach and feet > 0:
            raise Refusal(f"{nearest.name} is {abs(gap)} ft away. To come within reach, close or charge.")
        forward = 1 if gap > 0 or (not gap and not figure.side) else -1
        said = f"{figure.name} moves {abs(feet)} ft {'forward' if feet >= 0 else 'back'}"
        to = field.where(figure) + forward * feet
        run.take(Step("place", said=said, who=(figure.index,), number=to, why=OWN_MOVE), number > 0)
    run.take(Step(DECLARE, said="the move", who=who), follows=True)
    run.take(Step(PIN, said="the move", who=who, declarations=(Declaration(d.WAIT),) * len(who)), follows=True)
    return run.outcome()


def _orders(live: LiveFight, who: tuple[int, ...], words: str) -> Step:
    return decrees.about_figures(live, arms_and_orders.ORDERS, f"{naming.numbers(who)} {words}")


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
        if declaration.kind in d.WEAPONLESS and declaration.targets and not declaration.facing:
            figure, foe = fight.figures[index], fight.figures[declaration.targets[0]]
            if hopeless(fight, figure, foe, declaration.kind):
                return f"As things stand, {figure.name} has no chance to {declaration.kind} {foe.name}."
    return ""
