"""Every position that a fight can reach, and the exact chance of each way that it can end."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from time import process_time
from typing import Generic, TypeVar

S = TypeVar("S", bound=Hashable)

_NEGLIGIBLE = 1e-14  # Chance still going round a cycle, as a part of what entered it.


class TooBig(Exception):
    """The work budget ran out, and no exact answer was reached."""


class Budget:
    def __init__(self, seconds: float) -> None:
        self.deadline = process_time() + seconds
        self.work = 0

    def spend(self, work: int = 1) -> None:
        self.work += work
        if self.work > 50:
            self.work = 0
            if process_time() > self.deadline:
                raise TooBig


class Chain(Generic[S]):
    """`moves` gives the positions that follow one, with their chances; one with none is an ending."""

    def __init__(self, moves: Callable[[S], Iterable[tuple[S, float]]], budget: Budget) -> None:
        self.moves = moves
        self.budget = budget
        self.numbers: dict[S, int] = {}
        self.positions: list[S] = []
        self.edges: list[dict[int, float]] = []

    def _gather(self, moves: Iterable[tuple[S, float]]) -> dict[int, float]:
        """Equal positions are merged, which is what keeps a fight small."""
        edges: dict[int, float] = {}
        for position, chance in moves:
            number = self.numbers.setdefault(position, len(self.positions))
            if number == len(self.positions):
                self.positions.append(position)
            edges[number] = edges.get(number, 0) + chance
            self.budget.spend()
        return edges

    def endings(self, starts: Iterable[tuple[S, float]]) -> dict[S, float]:
        """The chance of each ending. What is missing from 1 belongs to positions that can never end."""
        first = self._gather(starts)
        for position in self.positions:
            self.edges.append(self._gather(self.moves(position)))
        chances = [first.get(number, 0.0) for number in range(len(self.positions))]
        for cycle in reversed(list(self._cycles())):
            self._drain(sorted(cycle), chances)
        return {position: chances[n] for n, position in enumerate(self.positions) if not self.edges[n]}

    def _drain(self, cycle: list[int], chances: list[float]) -> None:
        """Pass on the chance that has reached these positions to those beyond them."""
        members = set(cycle)
        inner = [(n, [(to, p) for to, p in self.edges[n].items() if to in members]) for n in cycle]
        if all(len(within) == len(self.edges[n]) for n, within in inner):
            return
        visits = dict.fromkeys(cycle, 0.0)
        entered = left = sum(chances[n] for n in cycle)
        while left > entered * _NEGLIGIBLE:
            for n, within in inner:
                chance, chances[n] = chances[n], 0.0
                visits[n] += chance
                for to, p in within:
                    chances[to] += chance * p
            left = sum([chances[n] for n in cycle])
            self.budget.spend(len(cycle) // 8 + 1)
        for n, chance in visits.items():
            for to, p in self.edges[n].items():
                if to not in members:
                    chances[to] += chance * p

    def _cycles(self) -> Iterator[list[int]]:
        """Sets of positions that can all lead to one another, the latest in the fight first (Tarjan's method)."""
        count = len(self.edges)
        order, low = [0] * count, [0] * count
        open_: list[int] = []
        seen = 0
        for root in range(count):
            trail = [] if order[root] else [(root, iter(self.edges[root]))]
            while trail:
                here, onward = trail[-1]
                if not order[here]:
                    order[here] = low[here] = seen = seen + 1
                    open_.append(here)
                for to in onward:
                    if not order[to]:
                        trail.append((to, iter(self.edges[to])))
                        break
                    low[here] = min(low[here], low[to])
                else:
                    trail.pop()
                    if trail:
                        low[trail[-1][0]] = min(low[trail[-1][0]], low[here])
                    if low[here] == order[here]:
                        cycle = [open_.pop()]
                        while cycle[-1] != here:
                            cycle.append(open_.pop())
                        for member in cycle:
                            low[member] = count + 1
                        yield cycle
