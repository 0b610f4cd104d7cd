"""What a simulation found, each figure with its 95% interval."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from fracas.model.sheet import Sheet
from fracas.odds import assumptions
from fracas.odds import tally as column
from fracas.odds.tally import Tally

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(count: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest at 0 and at 1."""
    if not trials:
        return Estimate(0, 0, 1)
    p = count / trials
    centre = (p + Z * Z / (2 * trials)) / (1 + Z * Z / trials)
    half = Z * sqrt(p * (1 - p) / trials + Z * Z / (4 * trials * trials)) / (1 + Z * Z / trials)
    return Estimate(p, max(0, min(p, centre - half)), min(1, max(p, centre + half)))


def mean(total: int, squares: int, trials: int) -> Estimate:
    value = total / max(trials, 1)
    half = Z * sqrt(max(squares - total * value, 0) / (trials - 1) / trials) if trials > 1 else 0
    return Estimate(value, max(value - half, 0), value + half)


class Risk(NamedTuple):
    name: str
    side: str
    group: str
    player: bool
    drops: Estimate
    dies: Estimate
    hp_left: Estimate


class Fortunes(NamedTuple):
    """A side is routed if it lost with someone running or yielding, and wiped out if it lost with nobody."""

    name: str
    wins: Estimate
    someone_drops: Estimate
    someone_dies: Estimate
    routed: Estimate
    wiped_out: Estimate


@dataclass(frozen=True)
class Summary:
    """`wanted` is more than `fights` if the simulation was cut short."""

    fights: int
    wanted: int
    seed: int
    risks: tuple[Risk, ...]
    sides: tuple[Fortunes, ...]
    draws: Estimate
    unfinished: Estimate
    rounds: Estimate
    lengths: dict[int, int]
    first: dict[str, dict[str, int]]
    tactics: tuple[str, ...]
    not_modelled: tuple[str, ...]

    def data(self) -> dict[str, Any]:
        """What `fracas simulate --format json` prints."""
        return {
            "format": 1,
            "fights": self.fights,
            "seed": self.seed,
            **self._figures(lambda estimate: estimate.value),
            "intervals": self._figures(lambda estimate: [estimate.low, estimate.high]),
            "rounds": {str(length): count for length, count in self.lengths.items()},
            "first": self.first,
            "tactics": list(self.tactics),
            "not_modelled": list(self.not_modelled),
        }

    def _figures(self, part: Callable[[Estimate], Any]) -> dict[str, Any]:
        by_side = {key: {side.name: part(getattr(side, key)) for side in self.sides} for key in Fortunes._fields[1:]}
        risks = {
            risk.name: {key: part(getattr(risk, key)) for key in ("drops", "dies", "hp_left")} for risk in self.risks
        }
        overall = {"draws": part(self.draws), "unfinished": part(self.unfinished), "mean_rounds": part(self.rounds)}
        return by_side | overall | {"combatants": risks}


def summarise(tally: Tally, sides: tuple[str, ...], cast: list[tuple[Sheet, int]], seed: int, wanted: int) -> Summary:
    """`cast` is everyone who might have taken part, with the side."""
    fights = tally.fights
    risks = []
    for sheet, side in cast:
        if counts := tally.figures.get(sheet.name):
            present = counts[column.PRESENT]
            drops, dies = proportion(counts[column.DROPS], present), proportion(counts[column.DIES], present)
            hp = mean(counts[column.HP], counts[column.HP_SQUARED], present)
            risks.append(Risk(sheet.name, sides[side], sheet.group, sheet.player, drops, dies, hp))
    lengths = dict(sorted(tally.rounds.items()))
    first: dict[str, dict[str, int]] = {name: {} for name in sides}
    for (side, kind), number in sorted(tally.first.items()):
        first[sides[side]][column.KINDS[kind]] = number
    sheets = [sheet for sheet, _ in cast]
    return Summary(
        fights,
        wanted,
        seed,
        tuple(risks),
        tuple(
            Fortunes(name, *(proportion(n, fights) for n in counts))
            for name, counts in zip(sides, tally.sides, strict=True)
        ),
        proportion(fights - sum(counts[column.WINS] for counts in tally.sides), fights),
        proportion(tally.unfinished, fights),
        mean(
            sum(n * count for n, count in lengths.items()), sum(n * n * count for n, count in lengths.items()), fights
        ),
        lengths,
        first,
        assumptions.tactics(sheets),
        assumptions.not_modelled(sheets),
    )
