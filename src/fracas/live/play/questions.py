"""The one thing that the referee is being asked, in words, and the reading of an answer to it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from fracas.live.play.record import Refusal
from fracas.model import declarations as d
from fracas.model.choices import Choice
from fracas.model.events import Request
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.narration import rolls

_CHOICES: dict[Choice, str] = {
    "variable": "Where does {who} spend the variable against {foe}?",
    "counter": "Does {who} counter {foe}?",
    "real blow": "{who} has fended {foe} off. Strike a real blow?",
    "meet charge": "{foe} charges {who}, who has the longer weapon. Spend the turn on striking first?",
    "splinter": "Does {who} give up the shield, to cancel the blow from {foe}?",
}
_CHANCES = {"to land": "to land blows on {}", "to get a grip": "to get a grip on {}", "to bear down": "to bear {} down"}
_TOWARDS = {"damage": "to", "healing": "of"}
_ATTACKS = {d.SHOOT: "shoots at", d.THROW: "throws at", d.CAST: "tries to touch", d.DISARM: "tries to disarm"}
_ATTACKS |= {d.SUBDUE: "strikes to subdue"}


class Question(NamedTuple):
    """`label` tells it from every other question of its round. The first of the `options` is the default."""

    kind: Literal["declare", "roll", "choice", "settle", "over"]
    label: str
    title: str
    who: int | None = None
    request: Request | None = None
    options: tuple[str, ...] = ()

    @property
    def wanted(self) -> str:
        """`d20, needs 8`."""
        return ", ".join(filter(None, (rolls.dice_of(self.request), rolls.need(self.request)))) if self.request else ""

    @property
    def working(self) -> str:
        """`12, prone +4`."""
        return ", ".join(rolls.parts(self.request, sources=False)) if self.request and self.request.modifiers else ""

    @property
    def text(self) -> str:
        if self.request:
            return f"{self.title}: {self.wanted}" + (f" ({self.working})" if self.working else "")
        return self.title + (f" ({' / '.join(self.options)})" if self.options else "")


class Unanswered(Exception):
    """Stops a replay at the first question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


def for_roll(fight: Fight, label: str, request: Request) -> Question:
    return Question("roll", label, _deed(fight, request), request.roller, request)


def _deed(fight: Fight, request: Request) -> str:
    who, target, roll = request.who, request.target, request.roll
    if roll.name == "attack" and target and request.roller is not None:
        figure = fight.figures[request.roller]
        several = (
            len({weapon.name for weapon in figure.sheet.routines[figure.wielding]}) > 1 or figure.declaration.off_hand
        )
        weapon = f" ({request.using})" if several and request.using else ""
        return f"{who} {_ATTACKS.get(figure.declaration.kind, 'strikes')} {target}{weapon}"
    if roll.name == "fend-off":
        return f"{who} tries to fend {target} off"
    if roll.name == "chance" and target:
        return f"{who} rolls {_CHANCES.get(roll.label, f'{roll.label} against {{}}').format(target)}"
    purpose = rolls.purpose(request)
    if roll.name in ("scatter", "direction"):
        return f"{who} rolls for {'how far' if roll.name == 'scatter' else 'which way'} the flask goes astray"
    if purpose.startswith(("to ", "for ")):
        return f"{who} rolls {purpose}"
    if roll.name in ("turned", "affected", "duration", "images"):
        return f"{who} rolls for the {purpose}"
    if target and target != who:
        return f"{who}'s {purpose} {_TOWARDS.get(roll.name, 'against')} {target}"
    return f"{purpose.capitalize()} for {who}" if request.roller is None else f"{who}'s {purpose}"


def for_choice(label: str, figure: Figure, foe: Figure, choice: Choice, options: Sequence[str]) -> Question:
    title = _CHOICES.get(choice, f"{{who}} against {{foe}}: {choice}?").format(who=figure.name, foe=foe.name)
    return Question("choice", label, title, figure.index, options=tuple(options))


def for_declarations(fight: Fight) -> Question:
    moment = f"round {fight.round}" if fight.round else f"surprise segment {fight.segment}"
    verb = {"spells": "Declare spells for", "none": "Begin"}.get(fight.rulings.declarations) if fight.round else None
    return Question("declare", moment, f"{verb or 'Declare for'} {moment}")


def for_turn(fight: Fight, figure: Figure) -> Question:
    """At a table that does not declare first."""
    return Question("declare", f"{figure.name}'s turn in round {fight.round}", f"{figure.name}'s turn", figure.index)


def for_settling(at: int, matters: Sequence[str]) -> Question:
    return Question("settle", f"handed over/{at}", f"For you to settle: {'; '.join(matters)}")


def read_faces(text: str, request: Request) -> tuple[int, ...]:
    """Each die or, of several, their total alone. Nothing leaves it to the machine."""
    words = re.findall(r"[^\s,+]+", text)
    dice, name = request.dice, rolls.dice_of(request._replace(bonus=0))
    if not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        raise Refusal(f"Type what the {name} shows, or press Enter to have it rolled.")
    if len(words) == 1 and len(dice) > 1:
        if not len(dice) <= int(words[0]) <= sum(dice):
            raise Refusal(f"{words[0]} cannot come up on {name}, which gives {len(dice)} to {sum(dice)}.")
        return (int(words[0]),)
    if words and len(words) != len(dice):
        raise Refusal(f"That is {len(words)} numbers for {name}." + " Type each die, or the total." * (len(dice) > 1))
    faces = []
    for word, sides in zip(words, dice, strict=False):
        # Ten-sided dice are marked 0, and a pair of them 00.
        face = 100 if word == "00" else 10 if (word, sides) == ("0", 10) else int(word)
        if not 1 <= face <= sides:
            added = " Type the die alone; the rest is added for you." if request.bonus or request.modifiers else ""
            raise Refusal(f"{word} cannot come up on a d{sides}.{added}")
        faces.append(face)
    return tuple(faces)


def read_option(text: str, options: Sequence[str]) -> str:
    """An option, or the start of one. Nothing is the default."""
    found = next((option for option in options if option.startswith(text.lower())), None)
    if found is None:
        raise Refusal(f"Answer {' or '.join(options)}, or press Enter for {options[0]}.")
    return found
