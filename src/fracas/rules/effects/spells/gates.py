"""Which of those caught by a spell each of its outcomes is for, and when."""

from math import inf
from typing import NamedTuple

from fracas.books.arguments import Arguments
from fracas.books.hit_dice import hit_dice
from fracas.model.figure import Figure

Span = tuple[float, float]
ANY: Span = (-inf, inf)
_CASTERS: Span = (inf, inf)  # Up to the caster's own hit points.
_A_PLUS = 0.01  # Of a hit die, so that 4+1 sorts between 4 and 5.


class Gate(NamedTuple):
    """With `after`, it is for those who `failed` or `saved` against the last outcome that had none."""

    after: str = ""
    only: str = ""
    hit_dice: Span = ANY
    intelligence: Span = ANY
    pounds: float = inf
    hp_in_all: Span = ANY
    rounds: tuple[Span, ...] = (ANY,)
    faces: Span = ANY

    def is_due(self, round: int) -> bool:
        return any(first <= round <= last for first, last in self.rounds)

    def admitted(self, caster: Figure, figures: list[Figure]) -> list[Figure]:
        span = (0, caster.hp) if self.hp_in_all == _CASTERS else self.hp_in_all
        if span != ANY and not _within(span, sum(max(one.hp, 0) for one in figures)):
            return []
        return [figure for figure in figures if self._admits(caster, figure)]

    def _admits(self, caster: Figure, figure: Figure) -> bool:
        sheet = figure.sheet
        if self.only and (figure is caster) != (self.only == "caster"):
            return False
        dice = sheet.level + (sheet.hit_dice.plus * _A_PLUS if sheet.hit_dice else 0)
        return (
            _within(self.hit_dice, dice)
            and _within(self.intelligence, sheet.intelligence)
            and sheet.weight <= self.pounds
        )


OPEN = Gate()


def _within(span: Span, value: float) -> bool:
    return span[0] <= value <= span[1]


def _span(arguments: Arguments, key: str, text: str | None = None) -> Span:
    """Like 3, 3..5, ..5 or 3.."""
    text = arguments.text(key) if text is None else text
    first, dots, last = text.partition("..")

    def end(word: str, otherwise: float) -> float:
        if not word:
            return otherwise
        if key != "of_hd":
            return arguments.measure(key, word)
        try:
            dice = hit_dice(word)
        except ValueError as error:
            arguments.refuse(f"{key}: {error}")
        return dice.dice + dice.plus * _A_PLUS

    return end(first, -inf), end(last if dots else first, inf)


def gate(arguments: Arguments) -> Gate:
    return Gate(
        arguments.choice("if", ("failed", "saved"), ""),
        arguments.choice("for", ("caster", "others"), ""),
        _span(arguments, "of_hd"),
        _span(arguments, "of_int"),
        arguments.measure("most_lb") or inf,
        _CASTERS if arguments.text("hp_in_all") == "caster" else _span(arguments, "hp_in_all"),
        tuple(_span(arguments, "in_round", word) for word in arguments.text("in_round").split("/")),
        _span(arguments, "on_roll"),
    )
