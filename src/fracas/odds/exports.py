"""Simulations as a spreadsheet, and as one self-contained web page."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping

from fracas.odds import verdict, wording
from fracas.odds.estimates import Estimate
from fracas.odds.summary import CHANCES, FORTUNES, MEANS, Change, Fortunes, Summary

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(text: str) -> str:
    """A spreadsheet must not take a name for a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


Row = tuple[str, str, str, Estimate]  # The side, the combatant, the measure and its value.


def _of_sides(sides: Iterable[Fortunes], suffix: str = "") -> Iterator[Row]:
    return ((side.name, "", key + suffix, getattr(side, key)) for side in sides for key in FORTUNES)


def _of_change(summary: Summary, change: Change, suffix: str) -> Iterator[Row]:
    for risk in summary.risks:
        yield from ((risk.side, risk.name, key + suffix, one) for key, one in change.players.get(risk.name, {}).items())
    yield from _of_sides(change.sides, suffix)
    yield "", "", f"mean_rounds{suffix}", change.rounds


def _figures(summary: Summary) -> Iterator[Row]:
    for risk in sorted(summary.risks, key=lambda risk: not risk.player):
        yield from ((risk.side, risk.name, key, getattr(risk, key)) for key in CHANCES + MEANS)
        yield from ((risk.side, risk.name, f"harm: {harm}", one) for harm, one in risk.harms.items())
        yield from ((risk.side, risk.name, f"spent: {thing}", one) for thing, one in risk.spent.items())
    yield from _of_sides(summary.sides)
    yield "", "", "draws", summary.draws
    yield "", "", "mean_rounds", summary.rounds
    if retreat := summary.retreat:
        yield retreat.party.name, "", "retreat_called", retreat.called
        yield from ((retreat.party.name, name, "dies_with_retreat", one) for name, one in retreat.dies.items())
        yield from _of_sides([retreat.party], "_with_retreat")
        yield from _of_change(summary, retreat.change, "_retreat_difference")
    if summary.change:
        yield from _of_change(summary, summary.change, "_difference")


def spreadsheet(summaries: Mapping[str, Summary]) -> str:
    """One row for each figure of each variant. The words are on its first row, so that every `value` is a number."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    columns = ("variant", "side", "combatant", "measure", "value", "low", "high", "fights", "seed")
    writer.writerow([*columns, "not_modelled", "verdict"])
    for label, summary in summaries.items():
        words = [_cell("; ".join(summary.not_modelled) or "nothing"), _cell(summary.verdict)]
        for side, name, measure, estimate in _figures(summary):
            numbers = (round(number, 6) for number in estimate)
            writer.writerow([*map(_cell, (label, side, name)), measure, *numbers, summary.fights, summary.seed, *words])
            words = ["", ""]
    return file.getvalue()


def page(title: str, summaries: Mapping[str, Summary]) -> str:
    from jinja2 import Environment, PackageLoader

    environment = Environment(loader=PackageLoader("fracas.odds"), autoescape=True, trim_blocks=True)
    omitted = list(dict.fromkeys(topic for summary in summaries.values() for topic in summary.not_modelled))
    template = environment.get_template("report.html")
    html = template.render(title=title, summaries=summaries, omitted=omitted, wording=wording, verdict=verdict)
    return html.encode("ascii", "xmlcharrefreplace").decode()
