"""Odds as text for a terminal."""

import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

from fracas.narration.formats import WIDTH
from fracas.narration.words import Count
from fracas.odds import wording
from fracas.odds.actions import ActionOdds
from fracas.odds.comparison import Comparison
from fracas.odds.duel import Duel
from fracas.odds.summary import Estimate, Summary
from fracas.odds.wording import percent, span

_LONGEST_NAME = 22
_ROWS = {
    "fended": "fended off",
    "lands": "has any effect",
    "kneeling": "target kneeling",
    "prone": "target prone",
    "held": "target held",
    "stunned": "target stunned",
    "out": "target out",
}


def _paragraph(text: str) -> str:
    return fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, and the rest to the right."""
    rows = [(_short(row[0]), *row[1:]) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME + 8 else name[: _LONGEST_NAME + 5] + "..."


def _bar(chance: float, width: int = 10) -> str:
    return ("#" * round(chance * width)).ljust(width, ".")


def _chance(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} {f'({span(estimate)})':>12}"


def _mean(estimate: Estimate) -> str:
    return f"{estimate.value:.1f} ({estimate.low:.1f}-{estimate.high:.1f})"


def _assumptions(tactics: Sequence[str], not_modelled: Sequence[str]) -> Iterator[str]:
    yield _paragraph(f"Tactics assumed: {' '.join(tactics)}")
    yield _paragraph(f"Not modelled: {'; '.join(not_modelled) or 'nothing; every power and spell here is automated'}.")


def _actions(actions: Mapping[str, ActionOdds]) -> list[list[str]]:
    rows = [["", *actions]]
    for key, label in _ROWS.items():
        chances = [getattr(odds, key) for odds in actions.values()]
        if any(chances) or key == "out":
            rows.append([label, *(percent(chance) if chance else "-" for chance in chances)])
    return [*rows, ["mean damage", *(f"{odds.mean_damage:.2f}" for odds in actions.values())]]


def comparison(found: Comparison) -> Iterator[str]:
    yield _paragraph(f"{found.attacker} against {found.target}: exact odds for one round ({found.rules} rules)")
    yield ""
    if found.actions:
        rows = _actions(found.actions)
        if found.variables:
            better = (found.variables[name].better if name in found.variables else "-" for name in found.actions)
            rows.append(["variable best on", *better])
        yield from _table(rows)
        yield ""
    for name, spent in found.variables.items():
        aim, word = ("prone", percent) if spent.aim == "prone" else ("mean damage", "{:.2f}".format)
        on_chance, on_result = word(spent.on_chance), word(spent.on_result)
        yield f"{name}: {aim} {on_chance} with the variable on the chance, {on_result} on the result"
    if found.otherwise:
        yield from ("", f"Under the {found.other_rules} rules (--rules {found.other_rules}):", "")
        yield from _table(_actions(found.otherwise))
    yield ""
    yield from (_paragraph(f"Cannot {action}: {why}.") for action, why in found.impossible.items())
    yield from map(_paragraph, found.assumed)


def duel(title: str, found: Duel) -> Iterator[str]:
    yield _paragraph(f"{title}: exact odds, from {Count(found.positions):position}")
    yield ""
    chances = {f"{side} wins": chance for side, chance in found.wins.items()} | {"Draw": found.draws}
    chances |= {"  of which, never ends": found.endless} if found.endless else {}
    yield from _table(
        [[label, percent(chance), _bar(chance, 20), f"{chance:.10f}"] for label, chance in chances.items()]
    )
    yield ""
    yield from _assumptions(found.tactics, found.not_modelled)


def _heading(title: str, summary: Summary, each: str = "") -> str:
    cut = f" of the {summary.wanted:,} asked for" if summary.fights < summary.wanted else ""
    return _paragraph(
        f"{title}: {Count(summary.fights):fight}{cut}{each}, seed {summary.seed}. Ranges are 95% intervals."
    )


def simulation(title: str, summary: Summary) -> Iterator[str]:
    yield from (_heading(title, summary), "")
    risks = wording.risks(summary)
    yield from _table(
        [["Risk", "drops", "", "dies"]]
        + [[risk.name, _chance(risk.drops), _bar(risk.drops.value), _chance(risk.dies)] for risk in risks]
    )
    for side in summary.sides:
        figures = [(label, getattr(side, key)) for key, label in wording.SIDE_FIGURES.items()]
        yield from ("", _paragraph(side.name))
        yield from _table([[f"  {label}", _chance(one).rjust(20), _bar(one.value, 30)] for label, one in figures])
    yield ""
    if summary.draws.value:
        stalled = f", of which {percent(summary.unfinished.value)} never ended" if summary.unfinished.value else ""
        yield f"Draws: {percent(summary.draws.value)} ({span(summary.draws)}){stalled}"
    yield f"Rounds: {summary.rounds.value:.2f} on average ({summary.rounds.low:.2f}-{summary.rounds.high:.2f})"
    yield from _table([[f"  {label}", percent(share), _bar(share, 30)] for label, share in wording.lengths(summary)])
    yield from ("", "Hit points left, on average")
    yield from _table([[f"  {risk.name}", _mean(risk.hp_left)] for risk in risks])
    yield from ("", _paragraph(wording.MEANINGS))
    yield from _assumptions(summary.tactics, summary.not_modelled)
    ours = summary.sides[0].name
    for kind in ("wipe-out", "death", "drop"):
        if number := summary.first[ours].get(kind):
            yield _paragraph(f"To read the first {kind} for {ours}, add: --seed {summary.seed} --replay {number}")
            break


def varied(title: str, summaries: Mapping[str, Summary]) -> Iterator[str]:
    """One table for the first side's fortunes, and one for each character's risk."""
    first = next(iter(summaries.values()))
    yield from (_heading(title, list(summaries.values())[-1], " each" if len(summaries) > 1 else ""), "")
    keys = ("someone_drops", "someone_dies", "wins", "wiped_out")
    # `morale=on` and `Ambrose: strike` are shortened to the part that differs.
    parts = [re.split("=|: ", label, maxsplit=1) for label in summaries]
    labels = [part[-1] for part in parts]
    yield _paragraph(f"How {first.sides[0].name} fares" + (f", by {parts[0][0]}" if len(parts[0]) > 1 else ""))
    rows = [["", *(wording.SIDE_FIGURES[key].removeprefix("is ") for key in keys), "rounds"]]
    for label, summary in zip(labels, summaries.values(), strict=True):
        figures: list[Estimate] = [getattr(summary.sides[0], key) for key in keys]
        rounds = summary.rounds
        rows.append([label, *(percent(figure.value) for figure in figures), f"{rounds.value:.1f}"])
        rows.append(["", *(span(figure) for figure in figures), f"{rounds.low:.1f}-{rounds.high:.1f}"])
    yield from _table(rows)
    deaths = [
        [f"{risk.name}, {label}", _chance(one.drops), _chance(one.dies)]
        for risk in first.risks
        for label, summary in zip(labels, summaries.values(), strict=True)
        for one in (summary.risks if risk.player else ())
        if one.name == risk.name
    ]
    if deaths:
        yield ""
        yield from _table([["Risk", "drops", "dies"], *deaths])
    yield from ("", _paragraph(wording.MEANINGS))
    shared = [line for line in first.tactics if all(line in summary.tactics for summary in summaries.values())]
    yield from _assumptions(shared, first.not_modelled)
