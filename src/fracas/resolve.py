"""Sets an encounter going, and fights it out on the record."""

from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any

from fracas.model.choices import Tactics
from fracas.model.declarations import Declaration
from fracas.model.dice import Dice, SeededDice
from fracas.model.encounter import Encounter
from fracas.model.errors import BadInput, Problem
from fracas.model.events import Event, Log, Phase, Refused
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.narration import document, formats, public
from fracas.narration.passages import passages
from fracas.reading.creatures import creature
from fracas.reading.declarations.grammar import Cast, parse
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence.muster import muster
from fracas.rules.systems.choosing import ruleset
from fracas.tactics.scripted import ScriptedDice, ScriptedTactics


def draw_seed() -> int:
    return SystemRandom().randrange(1, 1_000_000)


def new_fight(
    encounter: Encounter, figures: list[Figure], dice: Dice, tactics: Tactics, log: Log | None = None
) -> Fight:
    """A fight of these figures, before anything has happened."""
    sides = tuple(side.name for side in encounter.sides)
    aware = tuple(number for number, side in enumerate(encounter.sides) if side.aware)
    return Fight(sides, figures, encounter.scene, ruleset(encounter.rulings, creature), dice, tactics, log, aware)


def begin(encounter: Encounter, seed: int) -> Fight:
    """The encounter's figures, ready to follow its script with a log."""
    generator = Random(seed)
    figures = muster(encounter, SeededDice(generator).total)
    log = Log()
    dice = ScriptedDice(generator, log, encounter.script, encounter.file)
    fight = new_fight(encounter, figures, dice, ScriptedTactics({}), log)
    fight.tactics = ScriptedTactics(bind(encounter, fight))
    return fight


def bind(encounter: Encounter, fight: Fight) -> dict[tuple[int, int], dict[int, Declaration]]:
    """The script's declarations for these figures. Where numbers were rolled, some that it names may be absent."""
    if not encounter.script:
        return {}
    cast = Cast.of(fight)
    indexes = {figure.name: figure.index for figure in fight.figures}
    parts = {(number, 0): one.declare for number, one in enumerate(encounter.script, 1)}
    parts |= {(0, number): one for number, one in enumerate(encounter.script[0].segments, 1)}
    script: dict[tuple[int, int], dict[int, Declaration]] = {}
    for moment, lines in parts.items():
        for name, line in lines.items():
            if name in indexes:
                try:
                    script.setdefault(moment, {})[indexes[name]] = parse(line.text, indexes[name], cast)
                except ValueError as error:
                    raise BadInput([Problem(str(error), encounter.file, line.number)]) from None
    return script


@dataclass(frozen=True)
class Result:
    """A fight that has been run: what happened, and how everyone ended."""

    encounter: Encounter
    seed: int
    fight: Fight
    events: list[Event]
    warnings: tuple[Problem, ...] = ()

    @property
    def winner(self) -> str | None:
        """The side left standing; None for a draw or an unfinished fight."""
        side = self.fight.winner if self.fight.over else None
        return None if side is None else self.fight.sides[side]

    @property
    def rounds(self) -> int:
        return self.fight.round

    def text(self, format: str = "text", brief: bool = False) -> str:
        """The log, as `text`, `markdown` or `bbcode`."""
        preface = formats.preface(self.encounter.rulings, self.seed)
        told = formats.with_shown_ac(passages(self.events), self.encounter.rulings)
        return formats.render(self.encounter.name, preface, told, format, brief)

    def for_players(self, format: str = "text") -> str:
        """The log as the players may see it."""
        known, lines = self._public()
        return known.text(lines, format)

    def data_for_players(self) -> dict[str, Any]:
        known, lines = self._public()
        winner = self.winner and known.name(self.winner)
        outcome = {"winner": winner if winner in known.roster() else None, "rounds": self.rounds}
        return known.data(lines) | {"outcome": outcome | {"finished": self.fight.over}}

    def _public(self) -> tuple[public.Knowledge, tuple[public.Told, ...]]:
        sides, figures = self.fight.sides, self.fight.figures
        return public.Knowledge(sides, figures), public.told(sides, figures, self.events)

    def data(self) -> dict[str, Any]:
        """What `fracas run --format json` prints."""
        return {
            "format": 1,
            "seed": self.seed,
            "rules": self.encounter.rulings.preset,
            "rulings": self.encounter.rulings.values(),
            "events": [entry for event in self.events for entry in document.entries(event)],
            "combatants": document.combatants(self.fight),
            "outcome": {"winner": self.winner, "rounds": self.rounds, "finished": self.fight.over},
        }


def run(encounter: Encounter, seed: int | None = None, rounds: int | None = None) -> Result:
    """Fight an encounter to its end, or for so many rounds, following its script."""
    seed = draw_seed() if seed is None else seed
    fight = begin(encounter, seed)
    assert fight.log and isinstance(fight.dice, ScriptedDice)
    sequence.begin(fight)
    sequence.fight_out(fight, sequence.MOST_ROUNDS if rounds is None else min(rounds, sequence.MOST_ROUNDS))
    sequence.finish(fight)
    events = fight.log.events
    unused = fight.dice.unused(len(encounter.script) if fight.over else fight.round)
    return Result(encounter, seed, fight, events, (*_unfollowed(encounter, events), *unused))


def _unfollowed(encounter: Encounter, events: list[Event]) -> list[Problem]:
    """Warnings for the script's declarations that were refused, or whose surprise segment never came."""
    found = []
    segment = 0
    for event in events:
        if isinstance(event, Phase) and event.name == "segment":
            segment = event.number
        elif isinstance(event, Refused):
            first = encounter.script[0]
            lines = encounter.script[event.round - 1].declare if event.round else first.segments[segment - 1]
            line = lines[event.who]
            found.append(Problem(f"'{line.text}' was refused: {event.reason}.", encounter.file, line.number))
    for number, lines in enumerate(encounter.script[0].segments if encounter.script else (), 1):
        if number > segment and lines:
            cause = f"There was no surprise segment {number}, so its declarations were not used."
            found.append(Problem(cause, encounter.file, next(iter(lines.values())).number))
    return found
