"""YAML as a tree of text with line numbers. No scalar is given a type here: `no`, `00` and `1:30` stay as typed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import yaml

from fracas.books.names import fold, suggestion
from fracas.reading.report import Report
from fracas.reading.values import quoted

MOST_BYTES = 1_000_000
DEEPEST = 16
MOST_NODES = 200_000
_HEAVIEST = 4 * MOST_BYTES  # Characters once every alias is written out, counting ten for a node.
_NODE_WEIGHT = 10

QUOTE_IT = 'If this is a stat block, or has a colon or # in it, put it in single quotes or under "- |".'
_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# What YAML takes for a comment, but a module means as the number of attacks, or as `Guard #2`.
_ATTACKS = re.compile(r"\s*#(?:\s?ATT?\b|(?i:(?:at|\s?(?:of )?(?:atts?|atks?|attacks?))[\s:.=]{0,4}\d))")
_NUMBERED = re.compile(r"\s+#\d{1,4}\s*(?:$|[:;,(]|AC\b)")
# How a stat block goes on after a comma, which between square brackets would start another entry.
_FIELD = re.compile(r"(?i:ac|hd|hp|mv|thac[o0]|d |dmg|str|dex) ?-?\d(?! bracers)")


@dataclass(slots=True)
class Node:
    """Text, a list or a mapping. The value of a key has the key's line in `key_line`."""

    value: "str | list[Node] | dict[str, Node]"
    line: int = 0
    key_line: int = 0

    @property
    def blank(self) -> bool:
        return isinstance(self.value, str) and not self.value.strip()

    @property
    def text(self) -> str:
        if not isinstance(self.value, str):
            raise ValueError(
                f"One value is wanted here, not a {'list' if isinstance(self.value, list) else 'mapping'}."
            )
        return " ".join(self.value.split())

    @property
    def pairs(self) -> "dict[str, Node]":
        if not isinstance(self.value, dict):
            raise ValueError("This should be a mapping: lines like 'key: value', with a space after the colon.")
        return self.value

    @property
    def members(self) -> "list[Node]":
        """A list's members; anything else counts as a list of one."""
        return [member for member in (self.value if isinstance(self.value, list) else [self]) if not member.blank]


class Keys:
    """The keys that a mapping may have. Each is given as `name` or `name/alias/alias`."""

    def __init__(self, where: str, keys: Iterable[str]) -> None:
        self.where = where
        self.spellings = {spelling: key.split("/")[0] for key in keys for spelling in key.split("/")}
        self._by_fold = {fold(spelling): key for spelling, key in self.spellings.items()}
        self.names = tuple(dict.fromkeys(self.spellings.values()))

    def find(self, key: str) -> str | None:
        return self._by_fold.get(fold(key))

    def complaint(self, key: str) -> str:
        hint = suggestion(key, self.spellings)
        if not hint and len(self.names) < 20:
            hint = f" The keys are {', '.join(self.names)}."
        return f"{quoted(key)} is not a key of {self.where}.{hint}"

    def read(self, node: Node, report: Report) -> dict[str, Node]:
        """The values that are not blank, under their proper keys."""
        found: dict[str, Node] = {}
        for written, value in node.pairs.items():
            key = self.find(written)
            if key is None:
                report.error(self.complaint(written), value.key_line or value.line)
            elif key in found:
                report.error(f"'{key}' is given twice.", value.key_line or value.line)
            elif not value.blank:
                found[key] = value
        return found


def plain(value: object, line: int = 0, depth: int = 0) -> Node:
    """The tree for Python's own dicts, lists, text and numbers."""
    if depth > DEEPEST:
        raise ValueError(f"This is nested more than {DEEPEST} deep.")
    if isinstance(value, Mapping):
        return Node({str(key): plain(member, line, depth + 1) for key, member in value.items()}, line)
    if isinstance(value, list | tuple):
        return Node([plain(member, line, depth + 1) for member in value], line)
    if isinstance(value, bool):
        return Node("yes" if value else "no", line)
    return Node("" if value is None else str(value), line)


def unwrapped(node: Node) -> Any:
    """Python's own dicts, lists and text for a tree."""
    if isinstance(node.value, dict):
        return {key: unwrapped(member) for key, member in node.value.items()}
    return [unwrapped(member) for member in node.value] if isinstance(node.value, list) else node.value


def too_long(text: str) -> bool:
    return len(text) > MOST_BYTES or len(text.encode("utf-8", "replace")) > MOST_BYTES


def compose(text: str, report: Report) -> Node:
    """Read a YAML document. A fault in the YAML itself stops everything, since nothing after it can be trusted."""
    if too_long(text):
        report.stop("This is over 1 MB, the limit for one file.")
    # What is copied from a forum or a chat comes with no-break spaces, or between code fences.
    text = re.sub(r"(?m)^```[a-z]{0,10}", "", text.removeprefix("\ufeff").replace("\u00a0", " "))
    if odd := re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text):
        line = text.count("\n", 0, odd.start()) + 1
        report.stop(f"There is a control character (code {ord(odd[0])}) here. Save the file as plain UTF-8 text.", line)
    composer = _Composer(text, report)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as error:
        report.stop(*composer.explain(error))


class _Composer:
    """Builds from the parser's events, so that the limits bite before deep or repeated input is expanded."""

    def __init__(self, text: str, report: Report) -> None:
        self.events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.lines = _BREAK.split(text)
        self.report = report
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.weight = 0
        self.nodes = 0

    def document(self) -> Node:
        found = Node("")
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 0)
                if not found.blank and not node.blank:
                    self.report.stop("A second document starts here. Remove the '---' line above.", node.line)
                found = found if node.blank else node
        return found

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        before = self.weight
        self.weight += _NODE_WEIGHT
        self.nodes += 1
        if depth > DEEPEST:
            self.report.stop(f"This is nested more than {DEEPEST} deep.", line)
        if self.weight > _HEAVIEST or self.nodes > MOST_NODES:
            self.report.stop("The file holds too many values, counting those that its aliases repeat.", line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                self.report.stop(f"*{event.anchor} repeats nothing marked &{event.anchor} above. {QUOTE_IT}", line)
            node, weight = self.anchors[str(event.anchor)]
            self.weight += weight
            return node
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            self.report.error(f"Text that starts with {quoted(event.tag)} must be in quotes.", line)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(self.scalar(event), line)
            self.weight += len(node.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            members = list(self.children(depth))
            if event.flow_style:
                self.refuse_split_block(members)
            node = Node(members, line)
        else:
            node = Node(self.mapping(depth), line)
        if event.anchor:
            self.anchors[event.anchor] = node, self.weight - before
        return node

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def refuse_split_block(self, members: list[Node]) -> None:
        for member in members[1:]:
            if isinstance(member.value, str) and _FIELD.match(member.value):
                cause = f"Between square brackets a comma starts a new entry, so {quoted(member.value)} stands alone."
                self.report.stop(f"{cause} {QUOTE_IT}", member.line)

    def mapping(self, depth: int) -> dict[str, Node]:
        pairs: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        children = self.children(depth)
        for key, value in zip(children, children, strict=True):
            with self.report.at(key.line):
                if key.text == "<<":
                    for member in reversed(value.members):
                        merged |= member.pairs
                elif key.text in pairs:
                    raise ValueError(f"{quoted(key.text)} is given twice; first on line {pairs[key.text].key_line}.")
                else:
                    pairs[key.text] = replace(value, key_line=key.line)
        return merged | pairs

    def scalar(self, event: Any) -> str:
        text: str = event.value
        if event.style:
            return text
        if text in ("~", "null"):
            return ""
        number, column = event.end_mark.line, event.end_mark.column
        if not text or number >= len(self.lines):
            return text
        line = self.lines[number]
        if _ATTACKS.match(line, column) or (_NUMBERED.match(line, column) and not text[-1].isdigit()):
            text += line[column:]
        elif len(line) - column > 200 or line[column:].strip():
            return text
        while (number := number + 1) < len(self.lines) and _ATTACKS.match(self.lines[number]):
            text += " " + self.lines[number].strip()
        return text

    def explain(self, error: yaml.MarkedYAMLError) -> tuple[str, int]:
        """The parser's complaint in a referee's words, and its line."""
        number = error.problem_mark.line if error.problem_mark else 0
        opened = error.context_mark.line if error.context_mark else number
        problem, context = error.problem or "", error.context or ""
        line = self.lines[number] if number < len(self.lines) else ""
        if "\t" in line[: len(line) - len(line.lstrip())]:
            return "This line is indented with a tab. Use spaces.", number + 1
        if "nesting" in problem:
            return f"This is nested more than {DEEPEST} deep.", number + 1
        if "flow" in context:
            return f"A bracket opened here is not closed, or a comma is missing. {QUOTE_IT}", opened + 1
        if "quoted" in context and "end of" in problem:
            return "A quotation mark opened here is not closed.", opened + 1
        if "simple key" in context:
            return f"This line needs a colon after its key, or a dash before it. {QUOTE_IT}", opened + 1
        return f"This cannot be read as YAML ({problem}). Check the indentation. {QUOTE_IT}", number + 1
