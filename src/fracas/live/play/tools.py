"""The referee's own tools: damage by dice and of a kind, and saving throws, rolled by whoever rolls for each figure."""

from collections.abc import Collection
from random import Random
from typing import cast

from fracas.books.amounts import Amount, amount
from fracas.books.harms import ENERGIES
from fracas.books.matrices import Save
from fracas.books.weapons import Harm
from fracas.live.play import questions
from fracas.live.play.asking import Desk, rehearsal
from fracas.live.play.questions import Question, Unanswered
from fracas.live.play.record import Step
from fracas.model.conditions import DEAD
from fracas.model.events import Request
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.recorded import RecordedDice
from fracas.model.rule import Roll, named
from fracas.rules.combat import damage
from fracas.rules.combat.saves import saves
from fracas.rules.state.hooks import resisted

REFEREE = "the referee"
KINDS = ("hurt", "save")
ASKING = "asking "  # Before the kind of a step that is still waiting for some of its saves.
BY_MACHINE = 0

_DAMAGE = Roll("damage", "damage", REFEREE)


def machine(seed: int, salt: int) -> Random:
    """Fixed by the seed and the count of the referee's rolls, so that undo is no second try."""
    return Random(f"{seed}/referee/{salt}")


class _Dice(RecordedDice):
    """A step's `faces` has one for each save in turn: as typed, or BY_MACHINE."""

    def __init__(self, fight: Fight, step: Step, seed: int, real_dice: Collection[int]) -> None:
        assert fight.log
        super().__init__(machine(seed, step.rounds), fight.log)
        self.fight, self.step, self.real_dice, self.saves = fight, step, real_dice, 0

    def faces(self, request: Request) -> tuple[int, ...]:
        faces = super().faces(request)
        if request.roll.name != "save":
            return faces
        self.saves += 1
        if self.saves <= len(self.step.faces):
            return (self.step.faces[self.saves - 1] or faces[0],)
        if request.roller in self.real_dice:
            raise Unanswered(questions.for_roll(self.fight, f"referee/save/{self.saves}", request))
        return faces


def next_question(fight: Fight, desk: Desk, step: Step) -> tuple[Question | None, Step]:
    """The next save that a person must roll, and the step with those before it left to the machine."""
    try:
        use(rehearsal(fight, desk, {}), step, desk.seed, desk.real_dice)
    except Unanswered as unanswered:
        before = int(unanswered.question.label.rpartition("/")[2]) - 1
        return unanswered.question, step._replace(faces=step.faces + (BY_MACHINE,) * (before - len(step.faces)))
    return None, step


def use(fight: Fight, step: Step, seed: int, real_dice: Collection[int] = ()) -> None:
    """One roll of damage serves for all, as with a spell. `rounds` is the step's salt."""
    usual, fight.dice = fight.dice, _Dice(fight, step, seed, real_dice)
    try:
        dice = amount(step.word) if step.word else Amount((), step.number)
        kinds = {step.harm, "dodge" if step.save and step.harm in ENERGIES[:4] else ""} - {""}
        harm = Harm(step.why or step.harm or (step.save if step.kind == "save" else REFEREE), frozenset(kinds))
        points = fight.dice.roll(_DAMAGE, "The referee", dice)
        for index in step.who:
            if not fight.figures[index].conditions & DEAD:
                _befall(fight, fight.figures[index], step, harm._replace(dice=len(dice.dice)), points)
    finally:
        fight.dice = usual


def _befall(fight: Fight, figure: Figure, step: Step, harm: Harm, points: int) -> None:
    if step.harm and resisted(fight, figure, harm):
        return
    if step.save:
        against = harm._replace(name="") if harm.name == REFEREE else harm
        saved = saves(fight, figure, cast(Save, step.save), against, extra={named("referee", REFEREE): step.adjustment})
        points = points if not saved else points // 2 if step.halves else 0
        for effect in figure.effects if step.halves else ():
            points = effect.evades(fight, figure, saved, points)
    if points > 0:
        damage.wound(fight, figure, points, harm)
