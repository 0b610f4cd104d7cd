"""How chances are written, and which figures a report leads with."""

from itertools import groupby
from math import ceil, floor
from statistics import fmean

from fracas.odds.summary import Estimate, Risk, Summary

MOST_ROWS_A_GROUP = 4
SIDE_FIGURES = {
    "someone_drops": "someone drops",
    "someone_dies": "someone dies",
    "wins": "wins",
    "routed": "is routed",
    "wiped_out": "is wiped out",
}
MEANINGS = (
    "A figure drops if it is ever killed, left dying, knocked out, put to sleep or paralysed. The dying are taken to "
    "be bound in time unless their side loses; other captives live. "
    "A side is routed if it loses with someone running or yielding, and otherwise wiped out."
)


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def span(estimate: Estimate) -> str:
    """An interval in percent, rounded outwards."""
    return f"{floor(estimate.low * 1000 + 1e-9) / 10:.1f}-{ceil(estimate.high * 1000 - 1e-9) / 10:.1f}"


def risks(summary: Summary) -> list[Risk]:
    """Player characters first. A large group of others becomes one row, the average of its members."""
    rows = [risk for risk in summary.risks if risk.player]
    others = (risk for risk in summary.risks if not risk.player)
    for (side, group), run in groupby(others, key=lambda risk: (risk.side, risk.group or risk.name)):
        members = list(run)
        if len(members) > MOST_ROWS_A_GROUP:
            figures = zip(*((one.drops, one.dies, one.hp_left) for one in members), strict=True)
            drops, dies, hp = (Estimate(*map(fmean, zip(*figure, strict=True))) for figure in figures)
            members = [Risk(f"{group} (each of {len(members)})", side, group, False, drops, dies, hp)]
        rows += members
    return rows


def lengths(summary: Summary, most: int = 12) -> list[tuple[str, float]]:
    """The share of fights that lasted each number of rounds, in bands if they vary widely."""
    counts = summary.lengths
    first, seen, last = min(counts), 0, max(counts)
    for length, count in counts.items():
        seen += count
        if seen >= 0.995 * summary.fights:
            last = length
            break
    width = -(-(last - first + 1) // most)
    bands = []
    for start in range(first, last + 1, width):
        final = start + width > last
        top = max(counts) if final else start + width - 1
        label = str(start) if top == start else f"{start}+" if final else f"{start}-{top}"
        bands.append((label, sum(n for length, n in counts.items() if start <= length <= top) / summary.fights))
    return bands
