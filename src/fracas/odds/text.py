"""Odds as text for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

from fracas.narration.formats import WIDTH
from fracas.narration.words import Count
from fracas.odds import wording
from fracas.odds.actions import ActionOdds
from fracas.odds.comparison import Comparison
from fracas.odds.duel import Duel
from fracas.odds.wording import percent

_SHORTEST_NAME, _LONGEST_NAME = 8, 30
_ROWS = {
    "fended": "fended off",
    "lands": "has any effect",
    "kneeling": "target kneeling",
    "prone": "target prone",
    "held": "target held",
    "stunned": "target stunned",
    "out": "target out",
}


def paragraph(text: str, indent: int = 0, hanging: int = 2) -> str:
    margins = " " * indent, " " * (indent + hanging)
    return fill(text, WIDTH, initial_indent=margins[0], subsequent_indent=margins[1], break_on_hyphens=False)


def table(rows: Sequence[Sequence[str]], narrow: bool = False) -> Iterator[str]:
    """The first column to the left, and the rest to the right. If `narrow`, it has only the room that they leave."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][1:]
    room = max(WIDTH - sum(widths) - 2 * len(widths), _SHORTEST_NAME) if narrow else _LONGEST_NAME
    names = [row[0] if len(row[0]) <= room else row[0][: room - 3] + "..." for row in rows]
    longest = max(map(len, names), default=0)
    for name, row in zip(names, rows, strict=True):
        yield "  ".join([name.ljust(longest), *map(str.rjust, row[1:], widths)]).rstrip()


def bar(chance: float, width: int) -> str:
    return ("#" * round(chance * width)).ljust(width, ".")


def tactics_assumed(tactics: Sequence[str]) -> str:
    return paragraph(f"Tactics assumed: {' '.join(tactics)}")


def left_out(not_modelled: Sequence[str]) -> str:
    return paragraph(f"Not modelled: {wording.omissions(not_modelled)}.")


def _actions(actions: Mapping[str, ActionOdds]) -> list[list[str]]:
    rows = [["", *actions]]
    for key, label in _ROWS.items():
        chances = [getattr(odds, key) for odds in actions.values()]
        if any(chances) or key == "out":
            rows.append([label, *(percent(chance) if chance else "-" for chance in chances)])
    return [*rows, ["mean damage", *(f"{odds.mean_damage:.2f}" for odds in actions.values())]]


def comparison(found: Comparison) -> Iterator[str]:
    yield paragraph(f"{found.attacker} against {found.target}: exact odds for one round ({found.rules} rules)")
    yield ""
    if found.actions:
        rows = _actions(found.actions)
        if found.variables:
            better = (found.variables[name].better if name in found.variables else "-" for name in found.actions)
            rows.append(["variable best on", *better])
        yield from table(rows)
        yield ""
    for name, spent in found.variables.items():
        aim, word = ("prone", percent) if spent.aim == "prone" else ("mean damage", "{:.2f}".format)
        on_chance, on_result = word(spent.on_chance), word(spent.on_result)
        yield f"{name}: {aim} {on_chance} with the variable on the chance, {on_result} on the result"
    if found.otherwise:
        yield from ("", f"Under the {found.other_rules} rules (--rules {found.other_rules}):", "")
        yield from table(_actions(found.otherwise))
    yield ""
    yield from (paragraph(f"Cannot {action}: {why}.") for action, why in found.impossible.items())
    yield from map(paragraph, found.assumed)


def duel(title: str, found: Duel) -> Iterator[str]:
    yield paragraph(f"{title}: exact odds, from {Count(found.positions):position}")
    yield left_out(found.not_modelled)
    yield ""
    chances = {f"{side} wins": chance for side, chance in found.wins.items()} | {"Draw": found.draws}
    chances |= {"  of which, never ends": found.endless} if found.endless else {}
    yield from table([[label, percent(chance), bar(chance, 20), f"{chance:.10f}"] for label, chance in chances.items()])
    yield ""
    yield tactics_assumed(found.tactics)
