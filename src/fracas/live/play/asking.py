"""Dice and tactics that take the referee's answers, and stop at the first one that is missing."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar, cast

from fracas.books.amounts import Amount
from fracas.live.play import questions
from fracas.live.play.questions import Unanswered
from fracas.live.play.record import Step
from fracas.model.choices import Choice
from fracas.model.declarations import Declaration
from fracas.model.dice import Roller
from fracas.model.events import Log, Request
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.recorded import RecordedDice
from fracas.model.rule import Band, Modifiers, Roll, Table, named
from fracas.narration.rolls import dice_of
from fracas.tactics.default import DefaultTactics

T = TypeVar("T")

_PRIME = 2**31 - 1

ANSWER, FINISH, DICE, ADJUST, DECLARE = "answer", "finish", "dice", "adjust", "declare"


class Desk:
    """A round's answers, by where they were given, and who is at present being asked."""

    fight: Fight

    def __init__(self, seed: int, steps: Sequence[Step], real_dice: frozenset[int]) -> None:
        self.seed = seed
        self.real_dice = set(real_dice)
        self.at = 0
        self.picks = 0
        self.chooser: int | None = None  # The figure that is picking a target.
        self.hurried = False  # The machine is rolling everything that is left.
        self.answers = {(step.at, step.asked): step for step in steps if step.kind in (ANSWER, FINISH)}
        self.switches = [step for step in steps if step.kind == DICE]
        self.adjustments = [step for step in steps if step.kind == ADJUST]
        self.asked: Counter[tuple[str, str]] = Counter()

    def place(self, who: str, what: str) -> str:
        """Names someone's next roll of a kind, whatever anyone else has rolled."""
        return f"{who}/{what}/{self.asked[who, what] + 1}"

    def answer(self, label: str) -> Step | None:
        while self.switches and (self.switches[0].at, self.switches[0].asked) == (self.at, label):
            self._switch()
        step = self.answers.pop((self.at, label), None)
        self.hurried |= step is not None and step.kind == FINISH
        return step

    def asks(self, roller: int | None, side: str = "") -> bool:
        """A side's dice are real if those of anyone standing on it are."""
        if self.hurried or roller is not None:
            return not self.hurried and roller in self.real_dice
        return any(figure.index in self.real_dice for figure in self.fight.standing[self.fight.sides.index(side)])

    def move_on(self) -> None:
        while self.switches and self.switches[0].at <= self.at:
            self._switch()
        self.at += 1
        self.picks = 0

    def _switch(self) -> None:
        step = self.switches.pop(0)
        self.real_dice = self.real_dice | set(step.who) if step.word == "real" else self.real_dice - set(step.who)

    def chance(self, place: str, sides: int) -> int:
        """From 1 to `sides`, fixed by the seed and the place, so that undo is no second try."""
        digest = blake2b(f"{self.seed}/{self.fight.round}/{place}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


class AskingDice(RecordedDice):
    def __init__(self, desk: Desk, log: Log) -> None:
        super().__init__(Random(0), log)
        self.desk = desk

    def faces(self, request: Request) -> tuple[int, ...]:
        desk = self.desk
        place = desk.place(request.who, request.roll.name)
        desk.asked[request.who, request.roll.name] += 1
        label = f"{place}/{dice_of(request)}/{request.target or ''}"
        step = desk.answer(label)
        if step is None and desk.asks(request.roller, request.who):
            raise Unanswered(questions.for_roll(desk.fight, label, request))
        if step and step.faces:
            return step.faces
        return tuple(desk.chance(f"{place}/{number}", sides) for number, sides in enumerate(request.dice))

    def pick(self, options: Sequence[T]) -> T:
        desk = self.desk
        if desk.chooser is not None:
            # Each foe draws its own lot, so that one changed declaration does not deal everyone's targets afresh.
            salt = desk.chance(f"{desk.at}/target of {desk.chooser}", _PRIME)
            return min(options, key=lambda foe: pow(salt + cast(Figure, foe).index, 7, _PRIME))
        desk.picks += 1
        return options[desk.chance(f"{desk.at}/{desk.picks}", len(options)) - 1]

    def _adjusted(self, roll: Roll, who: Roller, modifiers: Modifiers) -> Modifiers:
        """With whatever the referee has added to this one roll."""
        for step in self.desk.adjustments:
            place = self.desk.place(who if isinstance(who, str) else who.name, roll.name)
            if step.at == self.desk.at and step.asked.startswith(f"{place}/"):
                rule = named(step.why or "referee", "the referee")
                modifiers = modifiers | {rule: modifiers.get(rule, 0) + step.number}
        return modifiers

    def at_least(
        self,
        roll: Roll,
        who: Figure,
        base: int,
        modifiers: Modifiers,
        target: Figure | None = None,
        using: str = "",
        face_matters: bool = False,
    ) -> int:
        return super().at_least(roll, who, base, self._adjusted(roll, who, modifiers), target, using, face_matters)

    def at_most(
        self, roll: Roll, who: Roller, chance: Modifiers, target: Figure | None = None, using: str = ""
    ) -> bool:
        return super().at_most(roll, who, self._adjusted(roll, who, chance), target, using)

    def consult(self, table: Table[T], who: Figure, modifiers: Modifiers, target: Figure | None = None) -> Band[T]:
        return super().consult(table, who, self._adjusted(table.roll, who, modifiers), target)

    def margin(self, table: Table[T], who: Figure, chance: Modifiers) -> Band[T]:
        return super().margin(table, who, self._adjusted(table.roll, who, chance))

    def roll(
        self,
        roll: Roll,
        who: Roller,
        amount: Amount,
        modifiers: Modifiers | None = None,
        target: Figure | None = None,
        using: str = "",
    ) -> int:
        adjusted = self._adjusted(roll, who, modifiers or {}) if amount.dice else modifiers
        return super().roll(roll, who, amount, adjusted, target, using)


class AskingTactics(DefaultTactics):
    """Whoever rolls real dice also makes their own choices in mid-act."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.statements: dict[int, Declaration] = {}

    def stated(self, fight: Fight) -> dict[int, Declaration]:
        return self.statements

    def target(self, fight: Fight, figure: Figure, foes: Sequence[Figure]) -> Figure:
        self.desk.chooser = figure.index
        chosen = super().target(fight, figure, foes)
        self.desk.chooser = None
        return chosen

    def choose(self, fight: Fight, figure: Figure, foe: Figure, choice: Choice, options: Sequence[str]) -> str:
        desk = self.desk
        usual = super().choose(fight, figure, foe, choice, options)
        label = f"{desk.place(figure.name, f'choice of {choice}')}/{foe.name}"
        desk.asked[figure.name, f"choice of {choice}"] += 1
        step = desk.answer(label)
        if step is None and desk.asks(figure.index):
            offered = sorted(options, key=lambda option: option != usual)
            raise Unanswered(questions.for_choice(label, figure, foe, choice, offered))
        return step.word if step and step.word in options else usual


def rehearsal(fight: Fight, desk: Desk, statements: dict[int, Declaration]) -> Fight:
    """A copy of the fight that asks nobody, and picks targets just as the fight itself is about to."""
    stand_in, log = Desk(desk.seed, (), frozenset()), Log()
    stand_in.at = desk.at
    tactics = AskingTactics(stand_in)
    tactics.statements = statements
    copy = Fight(fight.sides, [], fight.scene, fight.ruleset, AskingDice(stand_in, log), tactics, log, fight.aware)
    copy.restore(fight.snapshot())
    stand_in.fight = copy
    return copy
