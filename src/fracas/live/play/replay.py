"""Plays a round on from its last checkpoint with the steps taken since, as far as the first open question."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from fracas.live.play import arms_and_orders, overrules, questions, round_log, round_queue, telling
from fracas.live.play.asking import DECLARE, PIN, AskingDice, AskingTactics, Desk
from fracas.live.play.checkpoints import Checkpoint, Position, Seen, alike, kept
from fracas.live.play.intentions import Intention, Intentions
from fracas.live.play.questions import Question, Unanswered
from fracas.live.play.record import Setup, Step
from fracas.live.play.round_log import RoundLog, Turns
from fracas.live.play.round_queue import Ordering
from fracas.live.play.telling import Decreed
from fracas.model import events as e
from fracas.model import marks
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure, freeze
from fracas.narration.passages import Passage
from fracas.reading.creatures import creature
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence import turns
from fracas.rules.sequence.upkeep import upkeep
from fracas.rules.state import changes
from fracas.rules.state.surprised import Surprise
from fracas.rules.systems.choosing import ruleset
from fracas.tactics import aftercare

_OVER = "over"


class Replay:
    """`question` is None if the round has run to its end. With `until`, it stops before that step of the engine.

    As far as the question that was on the screen, each roll has the outcome that it had then. There the figures and
    the log are put back as they were seen, whatever today's rules made of them, and from there those rules apply.
    """

    def __init__(self, setup: Setup, seen: Seen, steps: Sequence[Step], until: int | None = None) -> None:
        self.setup, self.before, self.steps = setup, seen, tuple(steps)
        self.checkpoint = checkpoint = seen.checkpoint
        self.start = start = checkpoint.position
        self.desk = Desk(setup.seed, seen, steps[checkpoint.first_step :], self._put_back)
        self.log = e.Log(checkpoint.beats)
        self.log.looks_back = dict(checkpoint.looks_back)
        self.tactics = AskingTactics(self.desk)
        self.fight = self.desk.fight = self._taken_up()
        self.carried = dict(start.carried)
        self.stopped, self.goes_on, self.ended = start.stopped, start.goes_on, False
        self.rest = checkpoint.salt  # The engine's step at the last moment between acts.
        self.differs = False  # Today's rules would have made or told the act in progress otherwise.
        self.question: Question | None = None
        self._opened = checkpoint.agenda.stage != "opening"
        self._tending, self._ordering = checkpoint.tending, checkpoint.agenda.ordering
        self._decrees = [step for step in steps[checkpoint.first_decree :] if step.kind in overrules.KINDS]
        self._decrees = [step for step in self._decrees if not step.midway]
        self._midway = [step for step in self.desk.steps if step.midway and step.kind in overrules.KINDS]
        self.desk.midway = self._overrule_midway if self._midway else None
        self.desk.expected = frozenset(held.who for held in steps[-1].waiting) if steps else frozenset()
        self._handed, self._looked = checkpoint.handed, 0  # `_looked` counts the events searched for more.
        self._rewarded = start.rewarded
        self._decreed: list[Decreed] = []
        self._retold: RoundLog | None = None  # Today's telling of what was seen, if that is not as it was told.
        try:
            self._play(until)
        except Unanswered as unanswered:
            self.desk.catch_up()
            self.question = unanswered.question

    def _taken_up(self) -> Fight:
        setup, checkpoint, start = self.setup, self.checkpoint, self.start
        figures = [Figure(*freeze(figure)) for figure in start.figures]
        dice = AskingDice(self.desk, self.log)
        fight = Fight(
            start.sides,
            figures,
            setup.scene,
            ruleset(setup.rulings, creature),
            dice,
            self.tactics,
            self.log,
            setup.aware,
        )
        fight.round = self.log.round = start.round
        fight.segment, fight.hits, fight.unsettled = checkpoint.segment, checkpoint.hits, checkpoint.unsettled
        fight.field.zones = start.zones
        if checkpoint.queue is None:
            round_queue.take_up(fight, checkpoint.agenda)
        else:
            fight.queue, fight.looking_back = list(checkpoint.queue[0]), checkpoint.queue[1]
        fight.over = start.goes_on
        changes.judge(fight)
        return fight

    def _play(self, until: int | None) -> None:
        fight, desk = self.fight, self.desk
        while True:
            stage = round_queue.stage(fight)
            moved_on = desk.at > self.checkpoint.salt and (stage is not None or not fight.queue)
            while self._midway and moved_on:
                self._overrule(self._midway.pop(0))
            while self._decrees and (moved_on or self._decrees[0].at <= desk.at):
                self._overrule(self._decrees.pop(0))
            if moved_on:
                self._come_to_rest(stage)
            elif fight.over and not self.goes_on and self._opened:
                desk.catch_up()
            self.goes_on &= fight.over
            if desk.at == until:
                return
            if self.stopped or (fight.over and not self.goes_on and (self._opened or self.start.met)):
                if self.start.ended and not self._opened:
                    raise Unanswered(Question("over", _OVER, self._outcome()))
                self._end()
                return
            if not self._opened:
                self._open()
            elif not fight.queue:
                # A fight that went on for the sake of the fallen ends once they are seen to.
                self.goes_on &= not self._tending or aftercare.is_needed(fight)
                return
            else:
                self._stop_to_settle()
                self._step(stage)
            desk.move_on()

    def _stop_to_settle(self) -> None:
        if self._handed:
            question = questions.for_settling(self.desk.at, self._handed)
            if self.desk.answer(question.label) is None:
                raise Unanswered(question)
            if self.before.asked == question.label:
                self.desk.catch_up()
            self._handed = ()

    def _come_to_rest(self, stage: round_queue.Stage | None) -> None:
        # At any other stage, play is about to stop for declarations.
        fresh = self.log.events[self._looked :] if stage in ("acts", "upkeep") else ()
        self._handed = tuple(f"{one.who}, {one.topic}" for one in fresh if isinstance(one, e.HandedOver))
        self._looked = len(self.log.events)
        if self.rest == self.checkpoint.salt:
            self.desk.clear()
            if self.differs and self.fight.unsettled is None:
                self._settle()
        self.rest = self.desk.at

    def _step(self, stage: round_queue.Stage | None) -> None:
        fight = self.fight
        if stage == "declarations":
            self._declare()
        elif figure := turns.choosing(fight):
            self._declare_in_turn(figure)
        elif stage == "initiative":
            # An overruling may have come since the declarations.
            self._ordering = self._ordering._replace(figures=kept(fight.figures, self.start.figures))
        fight.step()
        if stage == "declarations":
            figures = () if fight.round else kept(fight.figures, self.start.figures)
            self._ordering = Ordering(figures, round_queue.actors(fight))
        elif stage == "initiative":
            self._ordering = self._ordering._replace(initiative=self.desk.initiative)

    def _put_back(self) -> None:
        """The replay has come to where the table was."""
        fight, seen = self.fight, self.before
        if (told := self._told(self._act_begins())).passages != seen.log.passages:
            self._retold, self.differs = told, True
        for figure, shown in zip(fight.figures, seen.figures, strict=True):
            if not alike(figure, shown):
                self.differs = True
                figure.__init__(*freeze(shown))  # type: ignore[misc]  # In place, since the act has hold of it.
        fight.field.zones, fight.segment, fight.hits = seen.zones, seen.segment, seen.hits
        if self.differs:
            if fight.unsettled is not None:
                waiting = (figure.index for figure in fight.figures if figure.settled != figure.conditions)
                fight.unsettled = tuple(dict.fromkeys((*fight.unsettled, *waiting)))
            fight.count_standing()
            changes.judge(fight)

    def _open(self) -> None:
        fight, self._opened = self.fight, True
        if not self.start.met:
            sequence.begin(fight)
            return
        if self.start.cut_short and fight.round:
            upkeep(fight, None)
        elif self.start.cut_short:
            for figure in fight.figures:
                figure.marks, figure.declaration, figure.moved = marks.NONE, IDLE, 0
                for effect in figure.all_effects(Surprise):
                    changes.lift(fight, figure, effect)
        sequence.open_round(fight)

    def intentions(self) -> Intentions:
        """At a call for declarations."""
        stated = (step for step in self.desk.steps if step.kind in (DECLARE, PIN, arms_and_orders.ORDERS))
        return Intentions(self.fight, self.desk, self.carried, self.setup.script, stated)

    def _declare(self) -> None:
        desk = self.desk
        self._tending = self.goes_on and aftercare.is_needed(self.fight)
        question = questions.for_declarations(self.fight)
        desk.hurried = False
        if desk.answer(question.label) is None and (self.fight.round or self.intentions().plans()):
            raise Unanswered(question)
        self._take_intentions(question)

    def _declare_in_turn(self, figure: Figure) -> None:
        """Players are asked, and whoever rolls real dice. The rest do as they were told, or follow their tactics."""
        desk, question = self.desk, questions.for_turn(self.fight, figure)
        asked = not desk.hurried and (figure.sheet.player or figure.index in desk.real_dice)
        if desk.answer(question.label) is None and asked:
            raise Unanswered(question)
        self._take_intentions(question)

    def _take_intentions(self, question: Question) -> None:
        intentions = self.intentions()
        if self.before.asked == question.label:
            self.desk.catch_up()
        # The engine refuses what has been overtaken, and so the log says why it was not done.
        self.tactics.statements, self.carried = intentions.overtaken | intentions.statements, intentions.carried

    @contextmanager
    def _unasked(self) -> Iterator[None]:
        hurried, self.desk.hurried = self.desk.hurried, True
        yield
        self.desk.hurried = hurried

    def _overrule_midway(self, who: str, what: str) -> None:
        desk = self.desk
        desk.midway = None  # Its own dice are not the question.
        while self._midway and self._midway[0].asked.startswith(f"{desk.place(who, what)}/"):
            self._overrule(self._midway.pop(0))
        desk.midway = self._overrule_midway

    def _overrule(self, step: Step) -> None:
        fight, events = self.fight, self.log.events
        before, known = len(events), len(fight.figures)
        if step.kind in ("end", "continue"):
            self.stopped, self.goes_on = step.kind == "end", step.kind == "continue"
        for index in step.who if step.kind == arms_and_orders.ORDERS else ():
            self.carried.pop(index, None)
        with self._unasked():
            overrules.apply(fight, step, self.setup.seed)
        all_real = self.desk.real_dice >= set(range(known))
        self.desk.real_dice |= {new.index for new in fight.figures[known:] if all_real or new.sheet.player}
        self._decreed.append(telling.decreed(fight, step, before, events[before:]))
        del events[before:]

    def _settle(self) -> None:
        for figure in self.fight.figures:
            if figure.settled != figure.conditions:
                changes.settle(self.fight, figure)

    def _end(self) -> None:
        fight = self.fight
        if fight.round and round_queue.stage(fight) == "declarations":
            # Nothing was declared, so the round was never fought.
            fight.queue.clear()
            fight.round = self.log.round = fight.round - 1
        fight.unsettled, fight.looking_back = None, 0
        self._settle()
        changes.judge(fight)
        with self._unasked():
            sequence.finish(fight, self._rewarded)
        awards = (event for event in self.log.events if isinstance(event, e.Experience))
        self._rewarded += tuple(name for award in awards for name, _ in award.values)
        self.ended = True

    def _outcome(self) -> str:
        fight = self.fight
        if not fight.over:
            return "The fight was stopped"
        return "No side is left standing" if fight.winner is None else f"Victory for {fight.sides[fight.winner]}"

    @cached_property
    def planning(self) -> Intentions | None:
        return self.intentions() if self.question and self.question.kind == "declare" else None

    @cached_property
    def plans(self) -> dict[int, Intention]:
        return self.planning.plans() if self.planning else {}

    def _told(self, act_begins: int | None) -> RoundLog:
        return telling.round_log(self.fight, self.log.events, self._decreed, act_begins)

    @cached_property
    def told(self) -> RoundLog:
        """All that has happened since the checkpoint."""
        told = self._told(self.act_begins)
        return told if self._retold is None else told.retold(self._retold, self.before.log)

    @cached_property
    def turns(self) -> Turns:
        return self.checkpoint.turns.after(self.log.events)

    def _act_begins(self) -> int | None:
        events = self.log.events if self.log.in_act else ()
        return next((place for place in reversed(range(len(events))) if isinstance(events[place], e.Acted)), None)

    @cached_property
    def act_begins(self) -> int | None:
        """Where in the events the act starts that the question belongs to, if it belongs to one."""
        return self._act_begins() if self.question and self.question.kind in ("roll", "choice") else None

    @cached_property
    def act(self) -> Passage | None:
        """That act, as far as it has gone."""
        place = None if self.act_begins is None else round_log.last_act(self.told.passages)
        return None if place is None else self.told.passages[place]

    @property
    def actor(self) -> int | None:
        opening = None if self.act_begins is None else self.log.events[self.act_begins]
        name = opening.act.who if isinstance(opening, e.Acted) else None
        return next((figure.index for figure in self.fight.figures if figure.name == name), None)

    def seen(self) -> Seen:
        """What the table sees at the question."""
        assert self.question
        fight, desk = self.fight, self.desk
        return Seen(
            self.checkpoint,
            tuple(desk.results),
            tuple(desk.picked),
            self.question.label,
            self.question.title,
            kept(fight.figures, self.before.figures or self.start.figures),
            fight.field.zones,
            fight.segment,
            fight.hits,
            self.told,
        )

    def _position(self) -> Position:
        fight = self.fight
        return self.start._replace(
            sides=fight.sides,
            figures=kept(fight.figures, self.before.figures or self.start.figures),
            real_dice=frozenset(self.desk.real_dice),
            round=fight.round,
            carried=tuple(self.carried.items()),
            zones=fight.field.zones,
            stopped=self.stopped,
            goes_on=self.goes_on,
            rewarded=self._rewarded,
        )

    def paused(self, log: RoundLog) -> Checkpoint:
        """Where it has stopped, `until` a moment between acts. `log` is the round's, as far as that."""
        fight, desk, earlier = self.fight, self.desk, self.checkpoint
        return Checkpoint(
            self._position(),
            round_queue.agenda(fight, self._ordering),
            fight.segment,
            fight.hits,
            fight.unsettled,
            self._tending,
            tuple(desk.rolled),
            desk.at,
            self.log.beats,
            tuple(self.log.looks_back.items()),
            self.turns,
            log.lengths,
            earlier.first_step if desk.at == earlier.salt else len(self.steps),
            len(self.steps),
            self._handed,
            (tuple(fight.queue), fight.looking_back),
        )

    def next_start(self) -> Position:
        """Once the round has run to its end."""
        return self._position()._replace(met=True, asks_all=False, ended=self.ended, cut_short=bool(self.fight.queue))
