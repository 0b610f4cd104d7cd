"""A fight in progress: its question, taking a step, and taking one back."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Literal

from fracas import resolve
from fracas.live.play import differences, overrules
from fracas.live.play.asking import ANSWER, DICE, FINISH
from fracas.live.play.checkpoints import Checkpoint, Position, Seen
from fracas.live.play.questions import Question
from fracas.live.play.record import Chapter, Record, Refusal, Scripted, Setup, Step
from fracas.live.play.replay import Replay
from fracas.live.play.round_log import RoundLog
from fracas.model.encounter import Encounter
from fracas.model.fight import Fight
from fracas.narration import formats
from fracas.narration.passages import Passage
from fracas.rules.sequence.round import MOST_ROUNDS

Rollers = Literal["players", "everyone", "nobody"]  # Who rolls real dice.
ROLLERS: tuple[Rollers, ...] = ("players", "everyone", "nobody")


class LiveFight:
    """Never changed once made: each step gives a new one, so a step that fails leaves nothing half done."""

    def __init__(self, record: Record, seen: Seen | None = None) -> None:
        """Play on from `seen`, or from the start of the round, as far as a question, whose `seen` the record gains."""
        replay = Replay(record.setup, seen or Seen(Checkpoint(record.start)), record.steps)
        while replay.question is None:
            chapter = Chapter(record.start, record.steps, record.log.then(replay.told), partial(tuple, record.seen))
            record = Record(record.setup, (*record.chapters, chapter), replay.next_start())
            replay = Replay(record.setup, Seen(Checkpoint(record.start)), ())
        if replay.rest != replay.checkpoint.salt:
            record, checkpoint = _paused(record, replay.before, replay.rest)
            replay = Replay(record.setup, Seen(checkpoint), record.steps)
        assert replay.question
        self.seen = now = replay.seen()
        self.record, self.replay = record._replace(seen=(*record.seen, lambda: now)), replay
        self.question: Question = replay.question
        self.fight: Fight = replay.fight  # As it stands at the question, for looking at only.

    @classmethod
    def begin(
        cls, encounter: Encounter, seed: int | None = None, rollers: Rollers = "players", origin: str = ""
    ) -> "LiveFight":
        drawn = resolve.draw_seed() if seed is None else seed
        fight = resolve.begin(encounter, drawn)
        script = tuple(
            Scripted(*moment, who, declaration)
            for moment, declarations in resolve.bind(encounter, fight).items()
            for who, declaration in declarations.items()
        )
        setup = Setup(encounter.name, drawn, fight.scene, fight.rulings, fight.aware, script, origin)
        real = (
            one.index for one in fight.figures if rollers == "everyone" or (rollers == "players" and one.sheet.player)
        )
        return cls(Record(setup, (), Position(fight.sides, tuple(fight.figures), frozenset(real))))

    @classmethod
    def resume(cls, record: Record) -> tuple["LiveFight", str]:
        """At the question that was last seen; and what to tell the referee, if today's rules no longer ask it."""
        earlier, seen, steps = record.seen[:-1], record.seen[-1](), list(record.steps)
        for place in range(seen.checkpoint.first_decree, len(steps)):
            if steps[place].kind in overrules.KINDS:
                # It came in the middle of the act, before whichever step of the engine was then asking.
                at = Replay(record.setup, earlier[place](), steps[:place]).desk.at
                steps[place] = steps[place]._replace(at=at)
        live = cls(record._replace(steps=tuple(steps), seen=earlier), seen)
        if live.question.label == seen.asked and len(live.record.chapters) == len(record.chapters):
            return live, ""
        return live, f"All that has happened stands, but the rules have changed, and no longer ask: {seen.title}."

    @classmethod
    def worked_out_again(cls, record: Record) -> tuple["LiveFight", int]:
        """For a round that was saved without its results. Also gives how many of its steps found no question."""
        live, lost = cls(Record(record.setup, record.chapters, record.start)), 0
        for step in record.steps:
            if step.asked == live.question.label and len(live.record.chapters) == len(record.chapters):
                live = live.take(step)
            else:
                lost += 1
        return live, lost

    def take(self, step: Step) -> "LiveFight":
        if self.fight.round > MOST_ROUNDS and step.kind in (ANSWER, FINISH):
            raise Refusal(f"A fight stops after {MOST_ROUNDS:,} rounds. Type end, and carry the party into a new one.")
        step = step._replace(at=self.replay.desk.at, asked=self.question.label)
        record, seen = self.record._replace(steps=(*self.record.steps, step)), self.seen
        if step.kind == DICE:
            position = seen.checkpoint.position
            real = position.real_dice | set(step.who) if step.word == "real" else position.real_dice - set(step.who)
            seen = seen._replace(checkpoint=seen.checkpoint._replace(position=position._replace(real_dice=real)))
        elif step.kind in overrules.KINDS:
            seen = seen.overruled()
            if step.at == seen.checkpoint.salt:
                record, checkpoint = _paused(record, seen, step.at)
                seen = seen._replace(checkpoint=checkpoint)
        return LiveFight(record, seen)

    @property
    def last_step(self) -> Step | None:
        rounds = (self.record.steps, *(chapter.steps for chapter in reversed(self.record.chapters)))
        return next((steps[-1] for steps in rounds if steps), None)

    def undo(self, whole_round: bool = False) -> tuple["LiveFight", str]:
        """The fight before the last step, or before the last round that has any; and what to tell the referee."""
        if self.last_step is None:
            raise Refusal("There is nothing to undo.")
        record, after = self.record, self.record.start
        while not record.steps:
            chapter, after = record.chapters[-1], record.start
            record = Record(
                record.setup, record.chapters[:-1], chapter.start, chapter.steps, chapter.seen(), chapter.log
            )
        kept = 0 if whole_round else len(record.steps) - 1
        undone = f"Undone: {'the round' if whole_round else record.steps[kept].said.rstrip('.')}."
        earlier = record._replace(steps=record.steps[:kept], seen=record.seen[: kept + 1])
        if record.seen:
            live, notice = self.resume(earlier._replace(log=record.log.first(earlier.seen[-1]().checkpoint.logged)))
        else:
            live, lost = self.worked_out_again(earlier)
            notice = differences.of_a_round(self.worked_out_again(record)[0].record, record, after, lost)
        return live, f"{undone} {notice}".strip()

    def before_the_question(self) -> Fight:
        """A copy of the fight at the last moment between the engine's steps, for working out odds."""
        record = self.record
        return Replay(record.setup, self.seen, record.steps, until=self.replay.desk.at).fight

    def once_declared(self) -> Fight:
        """As `before_the_question`, but with any declarations on the screen taken as made."""
        if self.question.kind != "declare":
            return self.before_the_question()
        record, at = self.record, self.replay.desk.at
        steps = (*record.steps, Step(FINISH, at, self.question.label))
        return Replay(record.setup, self.seen, steps, until=at + 1).fight

    @cached_property
    def log(self) -> RoundLog:
        """Of the round in progress."""
        return self.record.log.then(self.replay.told)

    @property
    def moment(self) -> str:
        fight = self.fight
        if self.question.kind == "over":
            return f"Ended in round {fight.round}" if fight.round else "Ended"
        return (
            f"Round {fight.round}"
            if fight.round
            else f"Surprise, segment {fight.segment}"
            if fight.segment
            else "Meeting"
        )

    def rounds(self) -> Iterator[list[Passage]]:
        """Each round's passages, the latest round first, less the act that is still in progress."""
        yield [passage for passage in self.log.passages if passage is not self.replay.act]
        for chapter in reversed(self.record.chapters):
            yield list(chapter.log.passages)

    def export(self, format: str, brief: bool = False) -> str:
        setup = self.record.setup
        told = [passage for passages in reversed(list(self.rounds())) for passage in passages]
        return formats.render(
            setup.title,
            formats.preface(setup.rulings, setup.seed),
            formats.with_shown_ac(told, setup.rulings),
            format,
            brief,
        )


def _paused(record: Record, seen: Seen, at: int) -> tuple[Record, Checkpoint]:
    """A checkpoint before this step of the engine, and the record with its log brought up to there."""
    replay = Replay(record.setup, seen, record.steps, until=at)
    log = record.log.then(replay.told)
    return record._replace(log=log), replay.paused(log)
