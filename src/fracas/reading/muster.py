"""Reads the entries of a side, in whichever form each is written, and counts the figures as they come."""

from dataclasses import replace

from fracas.model.encounter import MOST_FIGURES, Entry
from fracas.reading import fields, sheets
from fracas.reading.library import Library
from fracas.reading.nodes import QUOTE_IT, Node, plain
from fracas.reading.passages import passages
from fracas.reading.report import Report
from fracas.reading.values import quoted

TOO_MANY = f"That makes more than {MOST_FIGURES:,} combatants, the limit for one encounter."


class Muster:
    def __init__(self, report: Report, library: Library | None = None, loose: bool = False) -> None:
        """`loose` entries have no encounter yet to hold their warnings, which go beside what was assumed."""
        self.loose = loose
        self.report = report
        self.library = library or Library()
        self.figures = 0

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
        found: list[Entry] = []
        with self.report.at(line):
            for passage in passages(text, self.library):
                found += self.mapping(plain(passage.mapping, line or passage.line), passage.unread)
        return found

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
