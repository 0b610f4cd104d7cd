"""Stat blocks that stand in running text, or one to a line. Each needs an anchor: a cluster of figures, or a band."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fracas.reading.text import bands
from fracas.reading.text.clauses import Clauses
from fracas.reading.text.cleaning import HEADING
from fracas.reading.text.findings import IN_PASSING, Findings, Page, Span
from fracas.reading.text.headings import Heading, heading
from fracas.reading.text.nouns import ROLES, is_plural, singular
from fracas.reading.text.scanning import COMBAT, CORE, SCORES, TRAITS, Field, Line, within
from fracas.reading.text.vocabulary import ARMING, DICE, NUMBER, PART, RIDING, compiled, number

_ANCHORING = COMBAT | (SCORES - {"letter"}) | {"class", "level", "alignment", "count", "size"}
_SENTENCE_END = re.compile(
    r"[(\[]|(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!Sgt)(?<!Mrs)(?<!Capt)(?<!\bvs)[.!?]\"?\s+(?=[A-Z\d\"])"
)
_PRONOUN = compiled(r"(?:he|she|it|they|each(?: one| of them)?|all|both)\b")
_DESCRIBES = compiled(
    rf"[\s,]*(?:(?:who|which|that|each|all|both|is|are|and|also) ){{0,3}}(?:{ARMING}|{RIDING}|deals?|does|doing|bites?|moves?|attacks?)"
)
_ARMED_LATER = compiled(r"(?:,|\bhere|\band(?: is| are)?) (?=(?:each )?(?:armed with|wearing|wielding|clad in)\b)")
_DICE = compiled(rf"{DICE}~(?:[/(]|{PART})")
_RIDING = compiled(rf"{RIDING}~\Z")
_MEETING = compiled(r"\b(?:faces?|meets?|encounters?|there (?:is|are)|attacked by|ambushed by|confronts?) ")
_AFTER_MEETING = compiled(r"(?: here| at [a-z\d\s']{2,24}| in (?:this|the) [a-z]{3,10})?[.!]?\Z")
_ENDS_DESCRIPTION = compiled(rf"~(?:[^\w\s]|\Z|{ARMING}|(?:who|of|named|and|from|[a-z]+~[,;(.]|[a-z]+\Z|(?-i:[A-Z])))")
_LOOK_BACK = 600


@dataclass(slots=True)
class _Block:
    """A cluster of figures, with the phrase that it belongs to."""

    head: Heading | None
    start: int
    close: int | None
    fields: list[Field]
    inner: list["_Block"] = field(default_factory=list)
    ridden: bool = False

    @property
    def kinds(self) -> set[str]:
        return {one.kind for one in self.fields}


class Prose:
    """Reads lines in turn into `figures`, since a sentence may go on about the figure before it."""

    def __init__(self, page: Page, figures: list[Findings]) -> None:
        self.page, self.figures = page, figures
        self.topic: Findings | None = None
        self.by_name: dict[str, Findings] = {}

    def read(self, line: Line) -> None:
        if not line.lead or (line.lead.kind in TRAITS and not line.lead.labelled):
            self.topic = None
        for start, end in self._sentences(line):
            self._sentence(line, start, end)

    def _sentences(self, line: Line) -> Iterator[Span]:
        """A full stop before a field, as in `7 Gnolls. AL CE`, ends no sentence."""
        page, start, place = self.page, line.start, line.start
        while mark := _SENTENCE_END.search(page.text, place, line.end):
            place = max(mark.end(), min(page.closes.get(mark.start(), 0), line.end))
            near = within(line.fields, mark.start() - 40, mark.end() + 1)
            goes_on = any(
                one.start < mark.start() < one.end or (one.start == mark.end() and one.kind not in TRAITS)
                for one in near
            )
            if mark[0] not in "([" and not goes_on and not (near and _DICE.match(page.text, mark.end())):
                yield start, mark.start() + 1
                start = mark.end()
        yield start, line.end

    def _sentence(self, line: Line, start: int, end: int) -> None:
        page = self.page
        fields = within(line.fields, start, end)
        if not {one.kind for one in fields} & COMBAT and (found := bands.bands(page, start, end)):
            if line.mark != HEADING or "count" in found[0].keys:
                self._add(*found)
            return
        if self._goes_on(fields, start, end):
            return
        blocks = _blocks(page, fields, start, end)
        added = False
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            added |= self._block(block, start, following.start if following else end, line)
        if not added:
            self._mention(start, end)

    def _add(self, *found: Findings) -> None:
        for one in found:
            self.figures.append(one)
            self.topic = self.by_name[singular(one.name).lower()] = one

    def _goes_on(self, fields: list[Field], start: int, end: int) -> bool:
        """`He has 6 hp.` and `The orcs carry spears.` are about a figure already met."""
        page = self.page
        subject = _PRONOUN.match(page.text, start, end)
        about = self.topic if subject else None
        if not subject and (
            subject := re.compile(
                r"(?:The |Each )?((?:[\w'-]+ ){0,2}?[\w'-]+)(?= (?:has|have|is|are|wears?|wields?|carr\w+)\b)"
            ).match(page.text, start, end)
        ):
            about = self.by_name.get(singular(subject[1]).lower())
            about = about if about and start - about.end < _LOOK_BACK and not about.is_sheet else None
        if about is None or subject is None:
            return self._lists_kit(fields, start, end)
        starts_field = any(one.start <= subject.end() + 5 for one in fields)
        if not (_DESCRIBES.match(page.text, subject.end(), end) or starts_field):
            return not any(one.kind in CORE for one in fields)
        blocks = _blocks(page, fields, subject.end(), end)
        others = [
            block
            for block in blocks
            if block.head and block.head.name and not block.head.is_kit and block.close and block.kinds & CORE
        ]
        if others:
            return False
        before = len(about.facts) + len(about.kit) + len(about.damage)
        Clauses(about, prose=True, rank=IN_PASSING).read(fields, subject.end(), end)
        if len(about.facts) + len(about.kit) + len(about.damage) > before:
            about.passed.append(subject.span())
            about.end = max(about.end, end) if about is self.figures[-1] else about.end
        self.topic = about
        return True

    def _lists_kit(self, fields: list[Field], start: int, end: int) -> bool:
        """A sentence that is nothing but kit, straight after a block: `Chain mail, shield, spear.`"""
        topic = self.topic
        if topic is None or start - topic.end > 2 or topic.is_band or any(one.kind in _ANCHORING for one in fields):
            return False
        trial = Findings(self.page, start, end)
        clauses = Clauses(trial, prose=True)
        clauses.read(fields, start, end)
        if trial.kit and not clauses.stopped:
            topic.absorb(trial)
        return bool(trial.kit) and not clauses.stopped

    def _block(self, block: _Block, sentence: int, end: int, line: Line) -> bool:
        head, topic = block.head, self.topic
        nameless = head is None or (head.is_kit and "hd" not in block.kinds) or not (head.name or head.traits)
        previous = topic or (self.figures[-1] if self.figures and line.start - self.figures[-1].end < 3 else None)
        if (
            nameless
            and previous
            and not previous.is_sheet
            and not block.kinds & CORE & previous.keys
            and (topic or not line.after_blank)
        ):
            if not (head and head.is_kit) and (block.close or block.fields[0].start - sentence < 3):
                self._fill(previous, block, sentence if not block.close else block.start, end)
                return True
        found = Findings(self.page, block.start, end) if nameless or head is None else head.begin(self.page)
        inner = self._fill(found, block, found.end if not nameless else sentence, end)
        if _is_anchored(found, None if nameless else head, block, block.start <= sentence):
            self._count_from_before(found)
            met = _MEETING.search(self.page.text, sentence, min(block.start, sentence + 20))
            found.passed += [(sentence, met.end())] if met and met.end() == block.start else []
            self._add(found, *inner)
            self.topic = found
            return True
        self._add(*inner)
        return bool(inner)

    def _fill(self, found: Findings, block: _Block, start: int, end: int) -> list[Findings]:
        """Reads a block into a figure, and returns the other figures that are inside it."""
        page, others = self.page, []
        stop = min(end, block.close + 1) if block.close else end
        clauses = Clauses(found)
        for inner in block.inner:
            assert inner.head is not None
            if inner.start < stop:
                clauses.read(within(page.fields, start, inner.start), start, inner.start)
            one = inner.head.begin(page)
            start = min(end, inner.close + 1 if inner.close else end)
            self._fill(one, inner, one.end, start)
            if inner.ridden and found.mount is None:
                found.mount = one
                riding = _RIDING.search(page.text, max(0, inner.start - 20), inner.start)
                found.passed += [riding.span()] if riding else []
            else:
                others.append(one)
        if start < stop:
            clauses.read(within(page.fields, start, stop), start, stop)
        found.end = max(found.end if found.end <= end else start, stop, start)
        self._tail(found, max(start, stop), end)
        return others

    def _tail(self, found: Findings, start: int, end: int) -> None:
        """After its closing bracket, only more fields and words that plainly arm it are about the figure."""
        page = self.page
        fields = within(page.fields, start, end)
        adjoins = (
            bool(fields)
            and not page.text[start : fields[0].start].strip(" ,;:.-\n\t|(")
            and fields[0].kind not in TRAITS
        )
        if adjoins or page.text[start:end].lstrip().startswith((":", ";")):
            Clauses(found).read(fields, start, end)
        elif _DESCRIBES.match(page.text, start, end):
            Clauses(found, prose=True).read(fields, start, end)
        elif later := _ARMED_LATER.search(page.text, start, end):
            Clauses(found, prose=True).read(within(fields, later.end(), end), later.end(), end)
        else:
            return
        found.end = end

    def _mention(self, start: int, end: int) -> None:
        """`They face 3 bandits.`"""
        meeting = _MEETING.search(self.page.text, start, min(end, start + 40))
        rest = (
            _AFTER_MEETING.search(self.page.text, meeting.end(), end)
            if meeting and end - start < bands.LONGEST
            else None
        )
        found = bands.bands(self.page, meeting.end(), rest.start()) if meeting and rest else []
        if meeting and found and self.page.text[found[0].start : found[0].start + 4].lower() != "the ":
            found[0].passed.append((start, meeting.end()))
            self._add(*found)
        else:
            self.topic = None

    def _count_from_before(self, found: Findings) -> None:
        """`Twelve orcs sleep here. The orcs (AC 6)`"""
        if "count" in found.keys or not is_plural(found.name):
            return
        noun = re.escape(found.name.rpartition(" ")[2])
        start = max(found.start - _LOOK_BACK, self.figures[-1].end if self.figures else 0)
        told = list(
            compiled(rf"(?<![\w-])({NUMBER})(?: (?!of\b)[a-z-]{{3,12}}(?<!s),?){{0,2}} {noun}\b").finditer(
                self.page.text, start, found.start
            )
        )
        if len({number(one[1]) for one in told}) == 1 and number(told[0][1]) > 1:
            found.give("count", str(number(told[0][1])), told[0].span(1), IN_PASSING)


def _blocks(page: Page, fields: list[Field], start: int, end: int) -> list[_Block]:
    """Parts a sentence's figures among the creatures that it names."""
    anchors = [one for one in fields if one.kind in _ANCHORING or (one.kind == "race" and one.ranked)]
    blocks: list[_Block] = []
    place = start
    for at, anchor in enumerate(anchors):
        outer = blocks[-1] if blocks else None
        current = outer.inner[-1] if outer and outer.inner and anchor.start < (outer.inner[-1].close or end) else outer
        upcoming = anchors[at : at + 8]
        worded = re.search(r"[^\W\d]", page.text[place : anchor.start]) is not None
        head = None
        if worded or not current or (anchor.kind in TRAITS and current.close and current.close < anchor.start):
            until = next((one.start for one in upcoming if one.kind not in TRAITS), min(end, anchor.end + 120))
            head = heading(page, place, _run_start(page, within(fields, place, until), until))
        if current is None or outer is None:
            blocks.append(_begin(page, head, anchor, start))
        elif head and _is_another(page, current, head, upcoming):
            block = _begin(page, head, anchor, place)
            block.ridden = _RIDING.search(page.text, max(place, head.start - 20), head.start) is not None
            nested = block.close and outer.close and outer.close > block.close
            (outer.inner if block.ridden or nested else blocks).append(block)
        else:
            current.fields.append(anchor)
        place = anchor.end
    return blocks


def _run_start(page: Page, fields: list[Field], until: int) -> int:
    """Where the labels begin that lead up to an anchor, as `INT very;` and `FREQUENCY: Rare` may."""
    for one in reversed(fields):
        if one.labelled and one.kind not in TRAITS:
            between = page.text[one.end : until]
            if (
                len(between) > 30
                or "(" in between.rpartition(")")[2]
                or (one.kind == "idle" and between.strip(" ,;.|\t\n"))
            ):
                break
            until = one.start
    return until


def _begin(page: Page, head: Heading | None, anchor: Field, start: int) -> _Block:
    after = max(min(head.end, anchor.start) if head else start, anchor.start - 200)
    opened = (
        page.closes.get(mark.start(), 0) for mark in re.compile(r"[(\[]").finditer(page.text, after, anchor.start)
    )
    close = next((place for place in opened if place > anchor.start), None)
    if (
        head
        and page.text[head.end : anchor.start].count(",")
        and re.search(rf"\b{ARMING}", page.text[head.end : anchor.start])
    ):
        close = close and None
    return _Block(head, head.start if head else anchor.start, close, [anchor])


def _is_another(page: Page, current: _Block, head: Heading, upcoming: list[Field]) -> bool:
    anchor = upcoming[0]
    if head.is_kit and not any(one.kind == "hd" for one in upcoming):
        return False
    closed = current.close is not None and current.close < head.start
    if anchor.kind in TRAITS:
        again = "class" in current.kinds and anchor.kind == "class"
        return (closed and (head.determined or head.proper)) or (
            again and anchor.ranked and head.proper and bool(current.kinds & CORE)
        )
    if not head.name or re.fullmatch(PART, head.name.lower()):
        return False
    between = re.sub(r"\([^()]*\)", "", page.text[head.end : anchor.start])
    close = _begin(page, head, anchor, head.start).close
    kinds = {one.kind for one in upcoming if close is None or one.start < close}
    repeats = kinds & CORE & current.kinds
    if current.kinds <= TRAITS and head.start - current.fields[-1].end < 8 and not current.close:
        return False  # `a 2nd level fighter and veteran (AC 4)`
    if re.search(r"[(\[:]|^ - ", between) and kinds & CORE:
        cluster = len(kinds & COMBAT) > 1
        return bool(
            head.monster
            or (head.determined and (cluster or closed))
            or (repeats and cluster)
            or (closed and head.proper)
        )
    return anchor.kind in repeats and bool(head.monster or (head.proper and len(repeats) > 1))


def _is_anchored(found: Findings, head: Heading | None, block: _Block, leads: bool) -> bool:
    """Whether there is enough here to make a figure of."""
    keys = found.keys
    core = keys & (CORE | {"max_hp", "ac?", "hd?"})
    figures = (
        len(core)
        + bool(keys & {"class", "level", "title"})
        + bool(keys & {"move", "thac0"})
        + bool(found.damage or found.attacks or "attacks" in keys)
    )
    if head is None:
        return len(core) > 1 or (bool(core) and figures > 2)
    if head.is_scenery:
        return "hd" in keys
    labelled = (
        bool(block.close)
        or re.match(r"[^.]{0,30}?[:,|\t]| - |\s?\Z", found.page.text[head.end : block.fields[0].start]) is not None
    )
    if core:
        role = singular(head.name).lower().rpartition(" ")[2] in ROLES
        return figures > 1 or bool(head.monster) or (labelled and (role or (leads and head.proper) or bool(head.count)))
    if keys & {"class", "level"} or ("title" in keys and (head.count or found.kit)):
        last = max(one.end for one in block.fields if one.kind in TRAITS) if block.kinds & TRAITS else head.end
        if not _ENDS_DESCRIPTION.match(found.page.text, max(last, head.end), found.end):
            return False
        ranked = ("level" in keys and bool(keys & {"class", "race"})) or found.first("level") == "0"
        return (leads and (head.proper or ranked or bool(head.count)) and bool(ranked or "class" in keys)) or (
            ranked and bool(found.kit or head.count)
        )
    return bool(head.monster) and labelled and figures > 0
