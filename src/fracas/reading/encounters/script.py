"""The `rounds` of an encounter file: scripted declarations and dice."""

import re

from fracas.books.amounts import MOST_SIDES
from fracas.model.encounter import Faces, Line, ScriptedRound
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.reading.nodes import Keys, Node
from fracas.reading.report import Report
from fracas.reading.values import quoted

MOST_ROUNDS = 1000
MOST_SEGMENTS = 10
_ROUND = Keys("a round", ("declare/declarations", "dice/rolls", "segments"))
_SEGMENT = Keys("a surprise segment", ("declare/declarations",))


def faces(text: str) -> tuple[int, ...]:
    """Read `4 3 57 00`, or raise ValueError.

    >>> faces("4, 08 00")
    (4, 8, 100)
    """
    found = []
    for word in filter(None, re.split(r"[\s,;]+", text)):
        face = 100 if word == "00" else int(word) if re.fullmatch(r"\d{1,4}", word, re.ASCII) else 0
        if not 1 <= face <= MOST_SIDES:
            raise ValueError(f"{quoted(word)} is not a number on a die. Give each die's face, like 4 17 00.")
        found.append(face)
    return tuple(found)


def script(node: Node, cast: Cast | None, report: Report) -> tuple[ScriptedRound, ...]:
    """With no `cast`, the sides could not be read, and names go unchecked for now."""
    if isinstance(node.value, str):
        report.error("rounds is a script of declarations and dice. To stop after some rounds, use --rounds.", node.line)
        return ()
    rounds = node.value if isinstance(node.value, list) else [node]
    if len(rounds) > MOST_ROUNDS:
        report.stop(f"The script is longer than {MOST_ROUNDS:,} rounds.", node.line)
    return tuple(_round(member, number == 0, cast, report) for number, member in enumerate(rounds))


def _round(node: Node, first: bool, cast: Cast | None, report: Report) -> ScriptedRound:
    given: dict[str, Node] = {}
    with report.at(node.line, "A round"):
        given = {} if node.blank else _ROUND.read(node, report)
    segments: list[dict[str, Line]] = []
    if listed := given.get("segments"):
        members = listed.value if isinstance(listed.value, list) else [listed]
        if not first or len(members) > MOST_SEGMENTS:
            report.error(f"Only the first round has surprise segments, and at most {MOST_SEGMENTS}.", listed.key_line)
        else:
            segments = [_segment(member, cast, report) for member in members]
    return ScriptedRound(
        _declared(given["declare"], cast, report) if "declare" in given else {},
        _dice(given["dice"], cast, report) if "dice" in given else {},
        tuple(segments),
    )


def _segment(node: Node, cast: Cast | None, report: Report) -> dict[str, Line]:
    with report.at(node.line, "A segment"):
        if not node.blank and (declare := _SEGMENT.read(node, report).get("declare")):
            return _declared(declare, cast, report)
    return {}


def _declared(node: Node, cast: Cast | None, report: Report) -> dict[str, Line]:
    """A group's or a side's declaration stands for each of its figures that has none of its own."""
    own: dict[str, Line] = {}
    shared: dict[str, Line] = {}
    with report.at(node.line, "declare"):
        for written, value in node.pairs.items():
            with report.at(value.key_line or value.line):
                line = Line(value.text, value.line)
                if cast is None or not line.text:
                    continue
                actors, several = cast.named(written)
                names = [cast.sheets[actor][0].name for actor in actors]
                if not several and names[0] in own:
                    raise ValueError(f"{names[0]} has two declarations in this round.")
                _check(line, actors, cast, report)
                (shared if several else own).update(dict.fromkeys(names, line))
    return shared | own


def _check(line: Line, actors: tuple[int, ...], cast: Cast, report: Report) -> None:
    """Figures that are equipped alike read a declaration alike, unless one of them is its target."""
    report.count_declarations(len(actors), line.number)
    targets: dict[tuple[object, ...], tuple[int, ...]] = {}
    for actor in actors:
        sheet = cast.sheets[actor][0]
        equipped = (sheet.weapons, sheet.items, sheet.powers)
        if equipped not in targets or targets[equipped] == (actor,):
            try:
                targets[equipped] = grammar.parse(line.text, actor, cast).targets
            except ValueError as error:
                raise ValueError(f"{sheet.name}: {error}") from None
            # A long declaration, or one with an army for its target, is the work of many.
            report.count_declarations((len(line.text) + len(targets[equipped])) // 50, line.number)


def _dice(node: Node, cast: Cast | None, report: Report) -> dict[str, Faces]:
    found: dict[str, Faces] = {}
    for written, value in node.value.items() if isinstance(node.value, dict) else [("", node)]:
        with report.at(value.key_line or value.line, "dice"):
            rolled = faces(" ".join(member.text for member in value.members))
            roller = cast.roller(written) if cast and written else written
            if roller in found:
                raise ValueError(f"{roller} has two lists of dice in this round.")
            found[roller] = Faces(rolled, value.line)
    return found
