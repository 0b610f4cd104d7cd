"""A script's declarations and dice. Where it is silent, the default tactics and the seed take over."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random

from fracas.model.declarations import Declaration
from fracas.model.encounter import ScriptedRound
from fracas.model.errors import BadInput, Problem
from fracas.model.events import Log, Request
from fracas.model.fight import Fight
from fracas.model.recorded import RecordedDice
from fracas.tactics.default import DefaultTactics

# Declarations by figure's index, for each (round, 0) and each (0, surprise segment).
Script = Mapping[tuple[int, int], dict[int, Declaration]]


class ScriptedTactics(DefaultTactics):
    def __init__(self, script: Script) -> None:
        self.script = script

    def stated(self, fight: Fight) -> dict[int, Declaration]:
        return self.script.get((fight.round, 0 if fight.round else fight.segment), {})


class ScriptedDice(RecordedDice):
    """Each round has its own lists. Those of the first serve for surprise and distance too."""

    def __init__(self, generator: Random, log: Log, rounds: Sequence[ScriptedRound], file: str) -> None:
        super().__init__(generator, log)
        self.rounds = rounds
        self.file = file
        self.left = [{who: deque(faces.faces) for who, faces in one.dice.items()} for one in rounds]

    def faces(self, request: Request) -> tuple[int, ...]:
        place = max(self.log.round, 1) - 1
        lists = self.left[place] if place < len(self.left) else {}
        owner = request.who if request.who in lists else ""
        faces = []
        for sides in request.dice:
            face = lists[owner].popleft() if lists.get(owner) else self.machine_face(sides)
            if not 1 <= face <= sides:
                cause = f"{face} cannot come up on the d{sides} of {request.who}'s {request.roll.name} roll"
                line = self.rounds[place].dice[owner].line
                raise BadInput([Problem(f"{cause} in round {place + 1}.", self.file, line)])
            faces.append(face)
        return tuple(faces)

    def unused(self, rounds: int) -> list[Problem]:
        """A warning for each list with dice left over, in the first so many rounds."""
        return [
            Problem(
                f"Round {place + 1} did not use these dice{f' of {who}' if who else ''}: {' '.join(map(str, left))}.",
                self.file,
                self.rounds[place].dice[who].line,
            )
            for place, lists in enumerate(self.left[:rounds])
            for who, left in lists.items()
            if left
        ]
