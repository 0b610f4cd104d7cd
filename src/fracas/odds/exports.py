"""Simulations as a spreadsheet, and as one self-contained web page."""

import csv
import io
from collections.abc import Iterator, Mapping

from fracas.odds import wording
from fracas.odds.summary import Estimate, Summary

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(text: str) -> str:
    """A spreadsheet must not take a name for a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _figures(summary: Summary) -> Iterator[tuple[str, str, str, Estimate]]:
    for risk in summary.risks:
        for key in ("drops", "dies", "hp_left"):
            yield risk.side, risk.name, key, getattr(risk, key)
    for side in summary.sides:
        for key in wording.SIDE_FIGURES:
            yield side.name, "", key, getattr(side, key)
    yield "", "", "draws", summary.draws
    yield "", "", "mean_rounds", summary.rounds


def spreadsheet(summaries: Mapping[str, Summary]) -> str:
    """One row for each figure of each variant."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["variant", "side", "combatant", "measure", "value", "low", "high", "fights", "seed"])
    for label, summary in summaries.items():
        for side, name, measure, estimate in _figures(summary):
            numbers = (round(number, 6) for number in estimate)
            writer.writerow([*map(_cell, (label, side, name)), measure, *numbers, summary.fights, summary.seed])
    return file.getvalue()


def page(title: str, summaries: Mapping[str, Summary]) -> str:
    from jinja2 import Environment, PackageLoader

    environment = Environment(loader=PackageLoader("fracas.odds"), autoescape=True, trim_blocks=True)
    html = environment.get_template("report.html").render(title=title, summaries=summaries, wording=wording)
    return html.encode("ascii", "xmlcharrefreplace").decode()
