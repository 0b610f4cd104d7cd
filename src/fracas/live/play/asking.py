"""Dice and tactics that take the referee's answers, and stop at the first one that is missing."""

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar, cast

from fracas.books.amounts import Amount
from fracas.live.play import questions
from fracas.live.play.checkpoints import Checkpoint, Position, Result, Seen
from fracas.live.play.questions import Question, Unanswered
from fracas.live.play.record import Step
from fracas.model.choices import Choice
from fracas.model.declarations import Declaration
from fracas.model.dice import Roller
from fracas.model.events import Log, Request, Rolled
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.recorded import RecordedDice
from fracas.model.rule import Band, Modifiers, Roll, Table, named
from fracas.narration.rolls import dice_of
from fracas.tactics.default import DefaultTactics

T = TypeVar("T")
Outcome = TypeVar("Outcome", int, str)

_PRIME = 2**31 - 1

ANSWER, FINISH, DICE, ADJUST, DECLARE = "answer", "finish", "dice", "adjust", "declare"
PIN, HOLD = "pin", "hold"  # A declaration that has been seen is kept; the dice that are waiting have changed.


class Desk:
    """The answers and results since a checkpoint, by who rolled what; and who is at present being asked."""

    fight: Fight

    def __init__(
        self, seed: int, seen: Seen, steps: Sequence[Step] = (), put_back: Callable[[], None] | None = None
    ) -> None:
        """`put_back` is called on coming to the question that was on the screen."""
        self.seed, self.steps = seed, steps
        self.real_dice = set(seen.checkpoint.position.real_dice)
        self.at, self.asks_all = seen.checkpoint.salt, seen.checkpoint.position.asks_all
        self.expected: frozenset[str] = frozenset()  # Those who have dice waiting, and so are asked whoever rolls.
        self.midway: Callable[[str, str], None] | None = None  # Called before each roll or choice, with who and what.
        self.picks = 0
        self.chooser: int | None = None  # The figure that is picking a target.
        self.hurried = False  # The machine is rolling everything that is left.
        self.initiative: tuple[int, ...] = ()
        self.answers = {step.asked: step for step in steps if step.kind in (ANSWER, FINISH)}
        self.adjustments = [step for step in steps if step.kind == ADJUST]
        self.rolled = list(seen.checkpoint.rolled)
        self.results: list[Result] = []
        self.picked: list[int] = []
        self._counts = Counter(self.rolled)
        self._seen, self._put_back = seen, put_back if seen.figures else None
        self._earlier = {result.asked: result for result in seen.results}

    def place(self, who: str, what: str) -> str:
        """Names someone's next roll of a kind, whatever anyone else has rolled."""
        return f"{who}/{what}/{self._counts[f'{who}/{what}'] + 1}"

    def answer(self, label: str) -> Step | None:
        step = self.answers.pop(label, None)
        self.hurried |= step is not None and step.kind == FINISH
        return step

    def ask(self, who: str, what: str, detail: str, asks: bool, question: Callable[[str], Question]) -> Result:
        """What is known of this roll or choice. Raises Unanswered if that is nothing, and a person is to say."""
        place = self.place(who, what) + "/"
        label = place + detail
        self.rolled.append(f"{who}/{what}")
        self._counts[f"{who}/{what}"] += 1
        step = self.answer(label)
        if self._put_back:
            # Today's rules may want other dice for it, or aim it elsewhere, but it has been made.
            if made := next((asked for asked in self._earlier if asked.startswith(place)), None):
                return self._earlier.pop(made)
            if not (self._seen.asked.startswith(place) or (asks and not self._earlier)):
                return Result(label)
            self.catch_up()
        if step:
            return Result(label, step.faces, step.word or None)
        if asks and label not in self._earlier:
            raise Unanswered(question(label))
        return self._earlier.get(label, Result(label))

    def catch_up(self) -> None:
        """All that the table had seen is behind us."""
        if put_back := self._put_back:
            self._put_back, self._earlier = None, {}
            self.results, self.picked = list(self._seen.results), list(self._seen.picks)
            put_back()

    def clear(self) -> None:
        """The act is over, and nothing that was typed for it may go to another."""
        self.catch_up()
        self.steps, self.answers, self.adjustments, self._earlier = (), {}, [], {}

    def as_picked(self, options: Sequence[T], place: int) -> T:
        """A pick that the table has seen stands. It is kept as a figure's index, or else as a place in the options."""

        def key(place: int) -> int:
            return option.index if isinstance(option := options[place], Figure) else place

        if self._put_back and (earlier := self._seen.picks[len(self.picked) :]):
            place = next((other for other in range(len(options)) if key(other) == earlier[0]), place)
        self.picked.append(key(place))
        return options[place]

    def asks(self, roller: int | None, side: str = "") -> bool:
        """A side's dice are real if those of anyone standing on it are."""
        if self.hurried or roller is not None:
            return not self.hurried and roller in self.real_dice
        return any(figure.index in self.real_dice for figure in self.fight.standing[self.fight.sides.index(side)])

    def move_on(self) -> None:
        self.at += 1
        self.picks = 0

    def chance(self, place: str, sides: int) -> int:
        """From 1 to `sides`, fixed by the seed and the place, so that undo is no second try."""
        digest = blake2b(f"{self.seed}/{self.fight.round}/{place}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


class AskingDice(RecordedDice):
    def __init__(self, desk: Desk, log: Log) -> None:
        super().__init__(Random(0), log)
        self.desk = desk
        self._foregone = False  # No face could change the outcome of the roll being made.

    def faces(self, request: Request) -> tuple[int, ...]:
        desk, name = self.desk, request.roll.name
        foregone, self._foregone = self._foregone and not desk.asks_all, False
        if desk.midway:
            desk.midway(request.who, name)
        expected = request.who in desk.expected and not desk.hurried
        place = desk.place(request.who, name)
        result = desk.ask(
            request.who,
            name,
            f"{dice_of(request)}/{request.target or ''}",
            expected or (not foregone and desk.asks(request.roller, request.who)),
            lambda label: questions.for_roll(desk.fight, label, request),
        )
        faces = result.faces or tuple(desk.chance(f"{place}/{n}", sides) for n, sides in enumerate(request.dice))
        desk.results.append(result._replace(faces=faces))
        return faces

    def _standing(self, outcome: Outcome) -> Outcome:
        """The outcome of the roll just made: as it was, if the table has seen it, and otherwise this."""
        result, event = self.desk.results[-1], self.log.events[-1]
        if not isinstance(result.outcome, type(outcome)):
            self.desk.results[-1] = result._replace(outcome=outcome)
            return outcome
        if result.outcome != outcome and isinstance(event, Rolled):
            if isinstance(result.outcome, str):
                event.row = result.outcome
            elif event.success is None:
                event.total = result.outcome
            else:
                event.success = bool(result.outcome)
        return result.outcome

    def _band(self, table: Table[T], band: Band[T]) -> Band[T]:
        name = self._standing(band.name)
        return next((other for other in (band, *table.bands) if other.name == name), band)

    def initiative(self, sides: Sequence[str], faces_matter: bool) -> list[int]:
        self.desk.initiative = tuple(super().initiative(sides, faces_matter))
        return list(self.desk.initiative)

    def initiative_each(self, roll: Roll, rollers: Sequence[Roller]) -> list[int]:
        self.desk.initiative = tuple(super().initiative_each(roll, rollers))
        return list(self.desk.initiative)

    def pick(self, options: Sequence[T]) -> T:
        desk = self.desk
        if desk.chooser is not None:
            # Each foe draws its own lot, so that one changed declaration does not deal everyone's targets afresh.
            salt = desk.chance(f"{desk.at}/target of {desk.chooser}", _PRIME)
            return min(options, key=lambda foe: pow(salt + cast(Figure, foe).index, 7, _PRIME))
        desk.picks += 1
        return desk.as_picked(options, desk.chance(f"{desk.at}/{desk.picks}", len(options)) - 1)

    def _adjusted(self, roll: Roll, who: Roller, modifiers: Modifiers) -> Modifiers:
        """With whatever the referee has added to this one roll."""
        for step in self.desk.adjustments:
            place = self.desk.place(who if isinstance(who, str) else who.name, roll.name)
            if step.asked.startswith(f"{place}/"):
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
        adjusted = self._adjusted(roll, who, modifiers)
        need = base - sum(adjusted.values())
        self._foregone = not face_matters and (need > roll.sides or (need <= 1 and not roll.one_fails))
        return self._standing(super().at_least(roll, who, base, adjusted, target, using, face_matters))

    def at_most(
        self, roll: Roll, who: Roller, chance: Modifiers, target: Figure | None = None, using: str = ""
    ) -> bool:
        adjusted = self._adjusted(roll, who, chance)
        self._foregone = not 0 < sum(adjusted.values()) < roll.sides
        return bool(self._standing(int(super().at_most(roll, who, adjusted, target, using))))

    def consult(self, table: Table[T], who: Figure, modifiers: Modifiers, target: Figure | None = None) -> Band[T]:
        return self._band(table, super().consult(table, who, self._adjusted(table.roll, who, modifiers), target))

    def margin(self, table: Table[T], who: Figure, chance: Modifiers) -> Band[T]:
        return self._band(table, super().margin(table, who, self._adjusted(table.roll, who, chance)))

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
        total = super().roll(roll, who, amount, adjusted, target, using)
        return self._standing(total) if amount.dice else total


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
        return self.desk.as_picked(foes, foes.index(chosen))

    def choose(self, fight: Fight, figure: Figure, foe: Figure, choice: Choice, options: Sequence[str]) -> str:
        desk = self.desk
        if desk.midway:
            desk.midway(figure.name, f"choice of {choice}")
        usual = super().choose(fight, figure, foe, choice, options)
        offered = sorted(options, key=lambda option: option != usual)
        result = desk.ask(
            figure.name,
            f"choice of {choice}",
            foe.name,
            desk.asks(figure.index),
            lambda label: questions.for_choice(label, figure, foe, choice, offered),
        )
        word = next((option for option in options if option == result.outcome), usual)
        desk.results.append(result._replace(outcome=word))
        return word


def rehearsal(fight: Fight, desk: Desk, statements: dict[int, Declaration]) -> Fight:
    """A copy of the fight that asks nobody, and picks targets just as the fight itself is about to."""
    stand_in, log = Desk(desk.seed, Seen(Checkpoint(Position((), (), frozenset()), salt=desk.at))), Log()
    tactics = AskingTactics(stand_in)
    tactics.statements = statements
    copy = Fight(fight.sides, [], fight.scene, fight.ruleset, AskingDice(stand_in, log), tactics, log, fight.aware)
    copy.restore(fight.snapshot())
    stand_in.fight = copy
    return copy
