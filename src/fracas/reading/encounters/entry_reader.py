"""Reads the entries of a side, in whichever form each is written, and counts the figures as they come."""

import re
from dataclasses import replace

from fracas.model.encounter import MOST_FIGURES, TOO_MANY, Entry
from fracas.reading.entries import fields, sheets
from fracas.reading.library import Library
from fracas.reading.nodes import QUOTE_IT, Node, compose, plain
from fracas.reading.report import Report
from fracas.reading.text.bestiary_lines import Passage, passages
from fracas.reading.values import quoted

# A stat block may start `Name: Bob`; only YAML has that key in lower case, or brackets or quotes round an entry.
_YAML = re.compile(
    r"\A\s*(?:{|\[(?!(?i:[biu]|quote|code|list|size|color|center)[]=]))"  # A forum's tag is not a list.
    r"|^[ \t]*(?:- +[{'\"|>]|(?:- +)?(?:name|monster): )",
    re.MULTILINE,
)


class EntryReader:
    def __init__(self, report: Report, library: Library | None = None, loose: bool = False) -> None:
        """`loose` entries have no encounter yet to hold their warnings, which go beside what was assumed."""
        self.loose = loose
        self.report = report
        self.library = library or Library()
        self.figures = 0

    def pasted(self, text: str) -> list[Entry]:
        """Text that may be YAML, or may be bestiary lines and stat blocks."""
        return self.listed(compose(text, self.report)) if _YAML.search(text) else self.text(text)

    def listed(self, node: Node) -> list[Entry]:
        """A roster: a list, one entry, or a list under a heading such as `party:`."""
        if isinstance(node.value, dict) and len(node.value) == 1:
            (under,) = node.value.values()
            node = under if isinstance(under.value, list) else node
        return [entry for member in node.members for entry in self.entries(member)]

    def entries(self, node: Node) -> list[Entry]:
        """What one member of a side's list stands for: a mapping, a bestiary name, or stat blocks."""
        if isinstance(node.value, str):
            return self.text(node.value, node.line)
        if isinstance(node.value, list):
            self.report.error(
                f"This is a list inside a side's list; remove its dash or brackets. {QUOTE_IT}", node.line
            )
            return []
        if len(node.value) == 1:
            ((key, value),) = node.value.items()
            # To YAML, `Orcs (6): AC 6; HD 1` is a mapping.
            if not fields.KEYS.find(key) and isinstance(value.value, str):
                return self.text(f"{key}: {value.value}".removesuffix(": "), node.line)
            if not fields.KEYS.find(key) and isinstance(value.value, dict):
                return self.mapping(replace(value, value={"name": Node(key, node.line), **value.value}))
        first, beside = next(iter(node.value.items()), ("name", node))
        if not fields.KEYS.find(first) and ("(" in first or ";" in str(beside.value) or ";" in first):
            self.report.error(f"{quoted(first)} is not a key of an entry. {QUOTE_IT}", node.line)
            return []
        return self.mapping(node)

    def text(self, text: str, line: int = 0) -> list[Entry]:
        """With no `line`, the text is a whole file and keeps its own line numbers."""
        found: list[Passage] = []
        with self.report.at(line), self.report.relaying(line):
            found = passages(text, self.library)
        return [entry for mapping, own, unread in found for entry in self.mapping(plain(mapping, line or own), unread)]

    def table(self, text: str) -> list[Entry]:
        """A roster from a spreadsheet."""
        from fracas.reading.text.spreadsheets import read_csv

        rows = []
        with self.report.relaying():
            rows = read_csv(text)
        return [entry for line, row in rows for entry in self.mapping(plain(row, line))]

    def mapping(self, node: Node, unread: tuple[str, ...] = ()) -> list[Entry]:
        """One entry, or none if something is wrong with it."""
        report, before = self.report, len(self.report.problems)
        stated = fields.read(node, self.library, report)
        self.figures += sheets.how_many(stated).most
        if self.figures > MOST_FIGURES:
            report.stop(TOO_MANY, node.line)
        if len(report.problems) > before:
            return []
        with report.at(node.line, stated.get("name", "")):
            entry, warnings = sheets.entry(stated, self.library)
            if self.loose:
                entry = entry._replace(assumed=(*entry.assumed, *(f"Warning: {warning}" for warning in warnings)))
            for warning in warnings:
                report.warn(warning, node.line)
            if unread:
                first = entry.sheets[0]
                report.warn(f"{first.group or first.name}: not read: {', '.join(map(quoted, unread))}.", node.line)
            return [entry._replace(unread=unread)]
        return []
