"""Plays a round again from its start with the steps taken so far, as far as the first open question."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from fracas.live.play import arms_and_orders, overrules, questions
from fracas.live.play.asking import DECLARE, AskingDice, AskingTactics, Desk
from fracas.live.play.intentions import Intention, Intentions
from fracas.live.play.questions import Question, Unanswered
from fracas.live.play.record import Chapter, Position, Setup, Step
from fracas.live.views import players_view
from fracas.model import events as e
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure, freeze
from fracas.narration import document
from fracas.narration.passages import Line, Passage, passages
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence import surprise
from fracas.rules.sequence.upkeep import upkeep
from fracas.rules.state import changes
from fracas.rules.state.surprised import Surprise
from fracas.rules.systems.choosing import ruleset
from fracas.tactics import aftercare

_OVER = "over"


class Replay:
    """`question` is None if the round has run to its end. With `until`, it stops before that step of the engine."""

    def __init__(self, setup: Setup, start: Position, steps: Sequence[Step], until: int | None = None) -> None:
        self.setup, self.start, self.steps = setup, start, tuple(steps)
        self.desk = desk = Desk(setup.seed, steps, start.real_dice)
        self.log = log = e.Log()
        self.tactics = AskingTactics(desk)
        figures = [Figure(*freeze(figure)) for figure in start.figures]
        self.fight = desk.fight = Fight(
            start.sides,
            figures,
            setup.scene,
            ruleset(setup.rulings),
            AskingDice(desk, log),
            self.tactics,
            log,
            setup.aware,
        )
        self.fight.round = log.round = start.round
        changes.judge(self.fight)
        self.carried = dict(start.carried)
        self.stopped, self.goes_on, self.ended = start.stopped, start.goes_on, False
        self._tending = False
        self.planning: Intentions | None = None
        self.question: Question | None = None
        self._decrees = [step for step in steps if step.kind in overrules.KINDS]
        self._decreed: list[tuple[int, Passage]] = []  # Each with the number of events before it.
        try:
            self._play(until)
        except Unanswered as unanswered:
            self.question = unanswered.question

    def _play(self, until: int | None) -> None:
        fight, desk = self.fight, self.desk
        while True:
            while self._decrees and self._decrees[0].at <= desk.at:
                self._overrule(self._decrees.pop(0))
            self.goes_on &= fight.over
            if desk.at == until:
                return
            if self.stopped or (fight.over and not self.goes_on and (desk.at or self.start.met)):
                if self.start.ended and not desk.at:
                    desk.answer(_OVER)
                    raise Unanswered(Question("over", _OVER, self._outcome()))
                self._end()
                return
            if not desk.at:
                self._open()
            elif not fight.queue:
                # A fight that went on for the sake of the fallen ends once they are seen to.
                self.goes_on &= not self._tending or aftercare.is_needed(fight)
                return
            else:
                if fight.queue[-1][0] in (sequence.declare, surprise.declare_segment):
                    self._declare()
                fight.step()
            desk.move_on()

    def _open(self) -> None:
        fight = self.fight
        if not self.start.met:
            sequence.begin(fight)
            return
        if self.start.cut_short and fight.round:
            upkeep(fight, None)
        elif self.start.cut_short:
            for figure in fight.figures:
                figure.marks, figure.declaration = 0, IDLE
                for effect in figure.all_effects(Surprise):
                    changes.lift(fight, figure, effect)
        sequence.open_round(fight)

    def _declare(self) -> None:
        desk = self.desk
        self._tending = self.goes_on and aftercare.is_needed(self.fight)
        stated = (step for step in self.steps if step.kind in (DECLARE, arms_and_orders.ORDERS) and step.at == desk.at)
        self.planning = planning = Intentions(self.fight, desk, self.carried, self.setup.script, stated)
        question = questions.for_declarations(self.fight)
        desk.hurried = False
        if desk.answer(question.label) is None and (self.fight.round or planning.plans()):
            raise Unanswered(question)
        self.tactics.statements, self.carried = planning.statements, planning.carried

    @contextmanager
    def _unasked(self) -> Iterator[None]:
        hurried, self.desk.hurried = self.desk.hurried, True
        yield
        self.desk.hurried = hurried

    def _overrule(self, step: Step) -> None:
        fight, events = self.fight, self.log.events
        before, known = len(events), len(fight.figures)
        if step.kind in ("end", "continue"):
            self.stopped, self.goes_on = step.kind == "end", step.kind == "continue"
        for index in step.who if step.kind == arms_and_orders.ORDERS else ():
            self.carried.pop(index, None)
        with self._unasked():
            overrules.apply(fight, step, self.setup.seed)
        all_real = len(self.desk.real_dice) == known
        self.desk.real_dice |= {new.index for new in fight.figures[known:] if all_real or new.sheet.player}
        lines = [Line(passage.text) for passage in passages(events[before:])]
        del events[before:]
        text = f"Referee: {step.said.rstrip('.')}."
        self._decreed.append((before, Passage("referee", fight.round, text, lines=lines, brief=text)))

    def _end(self) -> None:
        fight = self.fight
        if fight.queue and fight.queue[-1][0] is sequence.declare:
            # Nothing was declared, so the round was never fought.
            fight.queue.clear()
            fight.round = self.log.round = fight.round - 1
        fight.unsettled, fight.looking_back = None, 0
        for figure in fight.figures:
            if figure.settled != figure.conditions:
                changes.settle(fight, figure)
        changes.judge(fight)
        with self._unasked():
            sequence.finish(fight)
        self.ended = True

    def _outcome(self) -> str:
        fight = self.fight
        if not fight.over:
            return "The fight was stopped"
        return "No side is left standing" if fight.winner is None else f"Victory for {fight.sides[fight.winner]}"

    @property
    def spot(self) -> tuple[int, str]:
        """Where a step taken now belongs."""
        return self.desk.at, self.question.label if self.question else ""

    @property
    def fits(self) -> bool:
        """Whether every answer found its question, but for those that an overruling of their act made needless."""
        overruled = {step.at for step in self.steps if step.kind in overrules.KINDS}
        return all(at in overruled for at, _ in self.desk.answers)

    @cached_property
    def plans(self) -> dict[int, Intention]:
        declaring = self.question is not None and self.question.kind == "declare"
        return self.planning.plans() if self.planning and declaring else {}

    @cached_property
    def passages(self) -> list[Passage]:
        """The round so far. An overruling in the middle of an act is told after it."""
        events = self.log.events
        found: list[Passage] = []
        done = 0
        for place, passage in self._decreed:
            place = max(place, done)
            while place < len(events) and events[place].beat and not isinstance(events[place], e.Acted):
                place += 1
            found += (*passages(events[done:place]), passage)
            done = place
        return found + passages(events[done:])

    @cached_property
    def act_begins(self) -> int | None:
        """Where in the events the act starts that the question belongs to, if it belongs to one."""
        if self.question is None or self.question.kind not in ("roll", "choice") or not self.log.in_act:
            return None
        events = self.log.events
        return next((place for place in reversed(range(len(events))) if isinstance(events[place], e.Acted)), None)

    @cached_property
    def act(self) -> Passage | None:
        """That act, as far as it has gone."""
        acts = (passage for passage in reversed(self.passages) if passage.kind == "act")
        return None if self.act_begins is None else next(acts)

    @property
    def actor(self) -> int | None:
        opening = None if self.act_begins is None else self.log.events[self.act_begins]
        name = opening.act.who if isinstance(opening, e.Acted) else None
        return next((figure.index for figure in self.fight.figures if figure.name == name), None)

    def chapter(self) -> Chapter:
        facts = [fact for event in self.log.events for fact in _facts(event)]
        return Chapter(
            self.start, self.steps, tuple(self.passages), players_view.told(self.fight, self.log.events), facts
        )

    def position(self) -> Position:
        """Where the next round starts, once this one has run to its end."""
        fight = self.fight
        return Position(
            fight.sides,
            tuple(fight.figures),
            frozenset(self.desk.real_dice),
            fight.round,
            tuple(self.carried.items()),
            met=True,
            ended=self.ended,
            cut_short=bool(fight.queue),
            stopped=self.stopped,
            goes_on=self.goes_on,
        )


def _facts(event: e.Event) -> Iterator[dict[str, Any]]:
    if isinstance(event, e.Rolled) and len(event.faces) != len(event.request.dice):
        # Only the total of these dice was typed.
        event = replace(event, request=event.request._replace(dice=()), faces=())
    if not isinstance(event, e.Roster | e.Ordered):
        yield from document.entries(event)
