"""A fight in progress: its question, taking a step, and taking one back."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Literal

from fracas import resolve
from fracas.live.play.asking import ANSWER, FINISH
from fracas.live.play.questions import Question
from fracas.live.play.record import Position, Record, Refusal, Scripted, Setup, Step
from fracas.live.play.replay import Replay
from fracas.model.encounter import Encounter
from fracas.model.fight import Fight
from fracas.narration import formats
from fracas.narration.passages import Passage
from fracas.rules.sequence.round import MOST_ROUNDS

Rollers = Literal["players", "everyone", "nobody"]  # Who rolls real dice.
ROLLERS: tuple[Rollers, ...] = ("players", "everyone", "nobody")


def origin(encounter: Encounter, seed: int | None, rollers: Rollers) -> str:
    """The same whenever the same fight is asked for, from wherever its file lies."""
    asked = (encounter.name, encounter.sides, encounter.scene, encounter.rulings, encounter.script, seed, rollers)
    return sha256(repr(asked).encode()).hexdigest()[:32]


class LiveFight:
    """Never changed once made: each step gives a new one, so a step that fails leaves nothing half done."""

    def __init__(self, record: Record, replay: Replay | None = None) -> None:
        replay = replay or Replay(record.setup, record.start, record.steps)
        while replay.question is None:
            record = Record(record.setup, (*record.chapters, replay.chapter()), replay.position())
            replay = Replay(record.setup, record.start, ())
        self.record, self.replay = record, replay
        self.question: Question = replay.question
        self.fight: Fight = replay.fight  # As it stands at the question, for looking at only.

    @classmethod
    def begin(cls, encounter: Encounter, seed: int | None = None, rollers: Rollers = "players") -> "LiveFight":
        drawn = resolve.draw_seed() if seed is None else seed
        fight = resolve.begin(encounter, drawn)
        script = tuple(
            Scripted(*moment, who, declaration)
            for moment, declarations in resolve.bind(encounter, fight).items()
            for who, declaration in declarations.items()
        )
        setup = Setup(
            encounter.name, drawn, fight.scene, fight.rulings, fight.aware, script, origin(encounter, seed, rollers)
        )
        real = (
            one.index for one in fight.figures if rollers == "everyone" or (rollers == "players" and one.sheet.player)
        )
        return cls(Record(setup, (), Position(fight.sides, tuple(fight.figures), frozenset(real))))

    @classmethod
    def resume(cls, record: Record, spot: tuple[int, str]) -> tuple["LiveFight", str]:
        """Go back to the question at `spot`. If the rules no longer lead there, go as far as they do, and say so."""
        replay = Replay(record.setup, record.start, record.steps)
        if replay.spot == spot and replay.fits:
            return cls(record, replay), ""
        kept = 0
        for step in record.steps:
            if Replay(record.setup, record.start, record.steps[:kept]).spot != (step.at, step.asked):
                break
            kept += 1
        lost = len(record.steps) - kept
        notice = "The rules have changed since this round was played, "
        notice += (
            f"so its last {lost} of {len(record.steps)} steps no longer fit." if lost else "and so has the question."
        )
        return cls(record._replace(steps=record.steps[:kept])), f"{notice} Earlier rounds are as they were."

    def take(self, step: Step) -> "LiveFight":
        if self.fight.round > MOST_ROUNDS and step.kind in (ANSWER, FINISH):
            raise Refusal(f"A fight stops after {MOST_ROUNDS:,} rounds. Type end, and carry the party into a new one.")
        at, asked = self.replay.spot
        return LiveFight(self.record._replace(steps=(*self.record.steps, step._replace(at=at, asked=asked))))

    @property
    def last_step(self) -> Step | None:
        rounds = (self.record.steps, *(chapter.steps for chapter in reversed(self.record.chapters)))
        return next((steps[-1] for steps in rounds if steps), None)

    def undo(self, whole_round: bool = False) -> tuple["LiveFight", str]:
        """The fight before the last step, or before the last round that has any; and what to tell the referee."""
        if self.last_step is None:
            raise Refusal("There is nothing to undo.")
        setup, chapters, start, steps = self.record
        while not steps:
            chapters, start, steps = chapters[:-1], chapters[-1].start, chapters[-1].steps
        kept = 0 if whole_round else len(steps) - 1
        live, notice = self.resume(Record(setup, chapters, start, steps[:kept]), (steps[kept].at, steps[kept].asked))
        return live, notice or f"Undone: {'the round' if whole_round else steps[kept].said.rstrip('.')}."

    def before_the_question(self) -> Fight:
        """A copy of the fight at the last moment between the engine's steps, for working out odds."""
        record = self.record
        return Replay(record.setup, record.start, record.steps, until=self.replay.desk.at).fight

    def once_declared(self) -> Fight:
        """As `before_the_question`, but with any declarations on the screen taken as made."""
        if self.question.kind != "declare":
            return self.before_the_question()
        record, (at, asked) = self.record, self.replay.spot
        return Replay(record.setup, record.start, (*record.steps, Step(FINISH, at, asked)), until=at + 1).fight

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
        yield [passage for passage in self.replay.passages if passage is not self.replay.act]
        for chapter in reversed(self.record.chapters):
            yield list(chapter.passages)

    def export(self, format: str, brief: bool = False) -> str:
        setup = self.record.setup
        told = [passage for passages in reversed(list(self.rounds())) for passage in passages]
        return formats.render(setup.title, formats.preface(setup.rulings, setup.seed), told, format, brief)
