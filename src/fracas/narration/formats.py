"""Passages laid out as plain text, Markdown or BBCode."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from textwrap import wrap

from fracas.model.events import Status
from fracas.model.rulings import Rulings
from fracas.narration.passages import Passage

WIDTH = 80
FORMATS = ("text", "markdown", "bbcode")
_LONGEST_COLUMN = 24


def preface(rulings: Rulings, seed: int | str) -> str:
    changes = "".join(f", {name}={value}" for name, value in rulings.changes().items())
    return f"Rules: {rulings.preset}{changes}. Seed: {seed}."


def with_shown_ac(passages: Sequence[Passage], rulings: Rulings) -> Sequence[Passage]:
    """With the armour classes of its rosters as the table likes to see them."""
    if not rulings.shown_ac(0):
        return passages
    return [
        replace(passage, roster=tuple(one._replace(ac=rulings.shown_ac(one.ac)) for one in passage.roster))
        for passage in passages
    ]


def render(title: str, preface: str, passages: Sequence[Passage], format: str = "text", brief: bool = False) -> str:
    if brief:
        # Only the last roster, since each round's acts are few lines enough to see whole.
        last = next((passage for passage in reversed(passages) if passage.kind == "roster"), None)
        passages = [passage for passage in passages if passage.brief or passage is last]
    layout = {"text": _text, "markdown": _markdown, "bbcode": _bbcode}[format]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(layout(title, preface, passages, brief))).strip() + "\n"


def state(status: Status) -> str:
    """All that is the matter with a figure, or nothing."""
    if "dead" in status.conditions:
        return "dead"
    words = [name for name in status.conditions if not (name == "unconscious" and "dying" in status.conditions)]
    words += [name if rounds is None else f"{name} ({rounds} rd)" for name, rounds in status.effects]
    words += [f"{status.aloft} ft up"] * bool(status.aloft)
    return ", ".join([f"{status.temporary} temporary"] * bool(status.temporary) + words)


def _rows(roster: Sequence[Status], opening: bool) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
    """Each side's rows of name, hit points and remarks. Runs of like figures with nothing to tell share a row."""
    sides: dict[str, list[Status]] = {status.side: [] for status in roster if not status.guest}
    for status in roster:
        sides.setdefault(status.side, []).append(status)
    for side, figures in sides.items():
        rows = []
        for (hp, remarks), run in groupby(figures, key=lambda status: _facts(status, opening)):
            names = [status.name for status in run]
            if len(names) > 2 and len({name.rstrip("0123456789") for name in names}) == 1:
                names = [f"{names[0]}-{names[-1].rsplit(' ', 1)[-1]}"]
            rows += [(name, hp, remarks) for name in names]
        yield side, rows


def _facts(status: Status, opening: bool) -> tuple[str, str]:
    if "dead" in status.conditions:
        return "", "dead"
    kit = [f"AC {status.ac}", status.weapon] if opening else []
    return f"{status.hp}/{status.max_hp} hp", ", ".join(filter(None, [*kit, state(status)]))


def _fill(text: str, first: int, rest: int) -> list[str]:
    # A page reference reads badly when it is broken across lines.
    glued = re.sub(r"\b(DMG|PHB|UA|MM|ruling|AC) (?=\S)| (?=[+-]\d)", lambda match: match[0][:-1] + "\0", text)
    lines = wrap(glued, WIDTH, initial_indent=" " * first, subsequent_indent=" " * rest, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _text(title: str, preface: str, passages: Sequence[Passage], brief: bool) -> Iterator[str]:
    yield from _fill(title, 0, 0)
    yield "=" * min(len(title), WIDTH)
    yield from _fill(preface, 0, 2)
    after_act = False
    for place, passage in enumerate(passages):
        if passage.kind == "roster":
            yield ""
            yield from _text_roster(passage.roster, opening=not place)
            yield ""
        elif passage.kind == "heading":
            yield from ("", passage.text, "-" * len(passage.text))
        elif brief:
            yield from _fill(passage.brief, 0, 4)
        else:
            if after_act or passage.kind in ("act", "outcome"):
                yield ""
            yield from _fill(f"{passage.text} ({passage.why})." if passage.why else passage.text, 0, 4)
            for line in passage.lines:
                yield from _fill(line.text, 2, 4)
                yield from _fill(line.working, 6, 6)
        after_act = passage.kind == "act"


def _text_roster(roster: Sequence[Status], opening: bool) -> Iterator[str]:
    sides = list(_rows(roster, opening))
    names = min(max(len(name) for _, rows in sides for name, _, _ in rows), _LONGEST_COLUMN)
    points = max(len(hp) for _, rows in sides for _, hp, _ in rows)
    for side, rows in sides:
        yield from _fill(side, 2, 4)
        for name, hp, remarks in rows:
            yield from _fill(f"{name:<{names}}  {hp:>{points}}  {remarks}", 4, names + points + 8)


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it stands."""
    escaped = re.sub(r"[\\`*_\[\]|~#!$]|^[-+=]|(?<=www)\.|:(?=//)|@", r"\\\g<0>", text)
    escaped = re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def bbcode_text(text: str) -> str:
    """Forums agree on no escape, so square brackets become their full-width twins, which open no tag."""
    return text.translate({ord("["): "\uff3b", ord("]"): "\uff3d"})


def _markdown(title: str, preface: str, passages: Sequence[Passage], brief: bool) -> Iterator[str]:
    safe = markdown_text
    yield from (f"# {safe(title)}", "", safe(preface), "")
    for place, passage in enumerate(passages):
        if passage.kind == "roster":
            yield from ("", "| Side | Figure | Hit points | State |", "|---|---|---|---|")
            for side, rows in _rows(passage.roster, not place):
                yield from (f"| {' | '.join(map(safe, (side, *row)))} |" for row in rows)
            yield ""
        elif passage.kind == "heading":
            yield from ("", f"## {safe(passage.text)}", "")
        elif brief:
            yield f"- {safe(passage.brief)}"
        else:
            head, details = _marked_up(passage, safe, "**{}**", "*{}*")
            yield from (head, "", *(f"- {detail}" for detail in details), "")


def _bbcode(title: str, preface: str, passages: Sequence[Passage], brief: bool) -> Iterator[str]:
    safe = bbcode_text
    yield from (f"[b][u]{safe(title)}[/u][/b]", safe(preface), "")
    for place, passage in enumerate(passages):
        if passage.kind == "roster":
            yield from ("[code]", *map(safe, _text_roster(passage.roster, not place)), "[/code]")
        elif passage.kind == "heading":
            yield from ("", f"[b][u]{safe(passage.text)}[/u][/b]")
        elif brief:
            yield safe(passage.brief)
        else:
            head, details = _marked_up(passage, safe, "[b]{}[/b]", "[i]{}[/i]")
            yield head + (f"[list]{''.join(f'[*]{detail}' for detail in details)}[/list]" if details else "")


def _marked_up(passage: Passage, safe: Callable[[str], str], bold: str, italic: str) -> tuple[str, Iterable[str]]:
    head = bold.format(safe(passage.text)) if passage.kind in ("act", "outcome") else safe(passage.text)
    if passage.why:
        head += f" ({safe(passage.why)})"
    details = [
        " ".join(filter(None, (safe(line.text), line.working and italic.format(safe(line.working)))))
        for line in passage.lines
    ]
    return head, details
