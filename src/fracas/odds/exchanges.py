"""A weaponless attempt with all its further blows, worked out once for every position that it is the same in.

It does not depend on the attacker's own wounds, nor on what else is to come in the round. Leaving those out is what
makes a fist fight small enough to solve.
"""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from fracas.model.fight import Fight, Snapshot
from fracas.model.figure import Figure
from fracas.odds.branching import BranchingDice
from fracas.odds.chain import Budget
from fracas.rules.weaponless.exchange import Attempt

_REAL = [field.name for field in fields(Figure)].index("real")
_WOUNDS = slice(_REAL, _REAL + 2)  # Real and temporary, in a frozen figure.
_UNKNOWN = (None, None)  # A rule that did read them would fail, rather than give wrong odds.


def _with_wounds(figures: tuple[Any, ...], index: int, wounds: tuple[Any, ...]) -> tuple[Any, ...]:
    frozen = figures[index]
    return (*figures[:index], frozen[: _WOUNDS.start] + wounds + frozen[_WOUNDS.stop :], *figures[index + 1 :])


class Exchanges:
    def __init__(self, fight: Fight, dice: BranchingDice, budget: Budget, counts_hits: bool) -> None:
        self.fight, self.dice, self.budget, self.counts_hits = fight, dice, budget, counts_hits
        self.known: dict[Snapshot, list[tuple[Snapshot, float]]] = {}

    @staticmethod
    def begins(position: Snapshot) -> bool:
        return bool(position.queue) and type(position.queue[-1][1]) is Attempt

    def follow(self, position: Snapshot) -> Iterator[tuple[Snapshot, float]]:
        """Each position that can come once the attempt on top of the queue is done, or has earned a counter."""
        rest, top = position.queue[:-1], position.queue[-1:]
        attacker = top[0][1].attacker
        wounds = position.figures[attacker][_WOUNDS]
        alone = position._replace(figures=_with_wounds(position.figures, attacker, _UNKNOWN), queue=top, segment=0)
        for after, chance in self._outcomes(alone, attacker):
            figures = _with_wounds(after.figures, attacker, wounds)
            yield Snapshot(figures, rest + after.queue, position.round, position.segment, *after[4:]), chance

    def _outcomes(self, position: Snapshot, attacker: int) -> list[tuple[Snapshot, float]]:
        if position not in self.known:
            outcomes: dict[Snapshot, float] = {}
            for after, chance in self._step(position).items():
                goes_on = after.queue and not after.over and after.queue[-1][1].attacker == attacker
                for final, further in self._outcomes(after, attacker) if goes_on else ((after, 1.0),):
                    outcomes[final] = outcomes.get(final, 0) + chance * further
            self.known[position] = list(outcomes.items())
        return self.known[position]

    def _step(self, position: Snapshot) -> dict[Snapshot, float]:
        def step() -> Snapshot:
            self.fight.restore(position)
            self.fight.step()
            self.fight.hits = self.fight.hits if self.counts_hits else ()
            return self.fight.snapshot()

        found: dict[Snapshot, float] = {}
        for after, chance in self.dice.paths(step):
            found[after] = found.get(after, 0) + chance
            self.budget.spend()
        return found
