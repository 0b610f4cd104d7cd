"""Chances, means and differences, each with its 95% interval."""

from collections.abc import Mapping
from math import inf, sqrt
from typing import NamedTuple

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


def mean(counts: Mapping[int, int], trials: int, least: float = 0) -> Estimate:
    """Of a number that came out as each key in so many trials, and as 0 in the rest."""
    total = sum(number * count for number, count in counts.items())
    squares = sum(number * number * count for number, count in counts.items())
    value = total / max(trials, 1)
    half = Z * sqrt(max(squares - total * value, 0) / (trials - 1) / trials) if trials > 1 else 0
    return Estimate(value, max(value - half, least), value + half)


def mean_difference(counts: Mapping[int, int], trials: int) -> Estimate:
    return mean(counts, trials, -inf)


def difference(gained: int, lost: int, pairs: int) -> Estimate:
    """Between two chances on the same trials. Agresti and Min's interval stays honest when few pairs differ."""
    value, size = (gained - lost) / pairs, pairs + 2
    centre = (gained - lost) / size
    half = Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / size) / size
    return Estimate(value, max(-1, min(value, centre - half)), min(1, max(value, centre + half)))
