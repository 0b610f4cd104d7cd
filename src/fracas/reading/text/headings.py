"""Finds whom some figures are about: the noun phrase next to them, its count, and any proper name beside it."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from fracas.books.monsters import monsters
from fracas.books.tables import Row
from fracas.reading.entries.equipment import members, thing
from fracas.reading.text.findings import Fact, Findings, Page, Span
from fracas.reading.text.nouns import ROLES, SCENERY, as_named, creature, is_plural, singular
from fracas.reading.text.scanning import TRAITS, Field, within
from fracas.reading.text.scores import READERS
from fracas.reading.text.vocabulary import ARMING, ARTICLES, COPULAS, NOT_NAMES, NUMBER, compiled, number

_REACH = 400
_LONGEST_NAME = 8
_COUNT = rf"\d{{0,2}}d\d{{1,3}}(?:[+-]\d\d?)?|\d{{1,3}}-\d{{1,3}}|{NUMBER}"
_WORD = compiled(
    rf"(?P<size>\d+'?~x~\d+')|(?P<times>x~\d{{1,4}}\b)|(?P<count>(?:{_COUNT})(?:~x\b)?)(?![\w'\"%]|-[a-z])"
    r"|(?P<word>(?:St|Sgt|Capt|Lt|Mr|Mrs|Dr|Fr|Br)\.|#\d+|\"[^\"\n]{1,20}\"|(?u:[^\W_]+(?:['-][^\W_]+)*))|(?P<mark>\t|\S)"
)
_BRACKETED_COUNT = compiled(rf"[(\[]~(?:x~)?({_COUNT})(?:~x)?(?: [a-z]+s| total)?~[)\]]")
_LINK = compiled(rf"\b(?:(?:who|which|that|each|all|both|is|are|and) ){{0,2}}{ARMING}")


class _Word(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    trait: Field | None = None

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def capital(self) -> bool:
        return self.text.lstrip('"#')[:1].isupper()


@dataclass(slots=True)
class Heading:
    """`start` is where the phrase begins, with its count or article, and `end` is where its name ends."""

    start: int
    end: int
    name: str = ""
    named_at: Span = (0, 0)
    count: Fact | None = None
    described: str = ""
    described_at: Span = (0, 0)
    monster: Row | None = None
    proper: bool = False
    determined: bool = False  # It has a count or an article.
    whole: bool = False  # No other words come before it in its clause.
    is_kit: bool = False
    traits: list[Field] = field(default_factory=list)

    @property
    def is_scenery(self) -> bool:
        last = singular(self.name).lower().rpartition(" ")[2]
        return not self.monster and last in SCENERY

    def begin(self, page: Page) -> Findings:
        found = Findings(page, self.start, self.end, self.name, self.monster, self.described)
        found.facts += [self.count] if self.count else []
        if self.name:
            found.give("name", self.name, self.named_at)
            found.passed += [(self.start, self.named_at[0]), *([self.described_at] if self.monster else [])]
        for trait in self.traits:
            titular = trait.kind == "class" and not trait.ranked and self.named_at[0] <= trait.start < self.named_at[1]
            for key, value in READERS[trait.kind](trait):
                found.give("title" if titular else key, value, (trait.start, trait.end))
        return found


def heading(page: Page, start: int, end: int, title: bool = False) -> Heading | None:
    """The creature that these words end by naming. In a `title`, the name comes first."""
    start = max(start, end - _REACH) if not title else start
    words, brackets = _words(page, start, min(end, start + _REACH))
    segments = _segments(_cut(page, words))
    if title:
        segments = [one for one in segments if _names(one)][:2] or segments[:1]
        segments = segments[:1] if len(segments) == 2 and not _is_kind(segments[0]) else segments
    found = _subject(page, segments, title)
    if found is None:
        return None
    _count_after(page, found, words, brackets)
    asides = [(first + 1, last) for first, last in brackets if found.end <= first <= found.end + 8]
    for first, last in asides[:2]:
        inside = page.source.words(first, last)
        if turned := creature(f"{inside} {found.name}"):
            found.name, found.monster = _cased(f"{inside} {found.name}"), turned
            found.described_at = (first, last)
        elif not found.monster and len(inside.split()) < 4 and (row := as_named(inside, page.library.find_monster)):
            found.described, found.described_at, found.monster = inside, (first, last), row
    reach = max(found.end, *(word.end for one in segments for word in one))
    found.is_kit &= not any(map(_is_calling, words)) and not any(one.kind == "class" for one in within(page.fields, found.end, found.end + 12))
    found.traits = [word.trait for word in words if word.trait and found.start <= word.start < reach]
    return found


def _words(page: Page, start: int, end: int) -> tuple[list[_Word], list[Span]]:
    """The words outside brackets, and the brackets."""
    traits = {one.start: one for one in within(page.fields, start, end) if one.kind in TRAITS and one.end <= end}
    words: list[_Word] = []
    brackets: list[Span] = []
    while match := _WORD.search(page.text, start, end):
        start = match.end()
        if trait := traits.get(match.start()):
            words.append(_Word("trait", trait.text, trait.start, trait.end, trait))
            start = trait.end
        elif page.closes.get(match.start(), end) < end:
            start = page.closes[match.start()] + 1
            brackets.append((match.start(), start - 1))
        elif match.lastgroup != "size":
            words.append(_Word(match.lastgroup or "mark", match[0], match.start(), match.end()))
    return words, brackets


def _is_calling(word: _Word) -> bool:
    return word.trait is not None and (word.trait.kind == "class" or word.trait.ranked)


def _cut(page: Page, words: list[_Word]) -> list[_Word]:
    """Without what follows the description: `with a spear and ring mail`, `has an`."""
    for place, word in enumerate(words):
        if _is_calling(word):
            stop = place + 1
            while stop < len(words) and (
                words[stop].trait
                or (words[stop].kind == "word" and words[stop].lower not in NOT_NAMES)
                or words[stop].lower in ("named", "called")
            ):
                stop += 1
            if stop == len(words) or words[stop].lower not in ARTICLES or (word.trait and word.trait.ranked):
                return words[:stop]
        elif word.kind == "word" and (link := _LINK.match(page.text, word.start)):
            rest = page.text[link.end() : words[-1].end]
            parts = [rest[first:last] for first, last in members(rest)] if words[-1].end > link.end() else []
            if (
                all(part.strip("( ").lower() in (*ARTICLES, "") for part in parts)
                or thing(parts[-1].rstrip("( "), page.library).kind != "other"
            ):
                return words[:place]
    return words


def _segments(words: list[_Word]) -> list[list[_Word]]:
    """Each starts with the mark, or the `is`, that parts it from the one before."""
    found: list[list[_Word]] = [[_Word("mark", "", 0, 0)]]
    for word in words:
        if (word.kind == "mark" and word.text != "&") or word.lower in COPULAS or word.lower in ("named", "called"):
            found.append([word._replace(kind="mark")])
        else:
            found[-1].append(word)
    return [one for one in found if any(word.kind in ("word", "trait") for word in one)]


def _names(segment: list[_Word]) -> bool:
    return any(word.kind == "word" and word.lower not in ARTICLES for word in segment)


@cache
def _kinds() -> frozenset[str]:
    return frozenset(row["name"].rpartition(" ")[2] for row in monsters().entries) | {
        "men",
        "man",
        "fish",
        "bat",
        "cat",
    }


def _is_kind(segment: list[_Word]) -> bool:
    """The `Beetle` of a monster book's `Beetle, Giant Oil`."""
    nouns = [word for word in segment if word.kind == "word"]
    return 0 < len(nouns) < 3 and singular(nouns[-1].lower) in _kinds() and nouns[0].lower not in NOT_NAMES


def _subject(page: Page, segments: list[list[_Word]], title: bool) -> Heading | None:
    if not segments:
        return None
    last = _phrase(page, segments[-1], title)
    before = segments[-2] if len(segments) > 1 else None
    divider = segments[-1][0].lower
    if before and divider in ("named", "called") and last and (kind := _phrase(page, before)):
        last.start, last.monster, last.described, last.described_at = kind.start, kind.monster, kind.name, kind.named_at
        return last
    describes = (
        last is None
        or not last.name
        or not _names(segments[-1])
        or (not last.proper and any(map(_is_calling, segments[-1])) and not last.count)
    )
    if describes:
        earlier = _subject(page, segments[:-1], title) if len(segments) < 12 else None
        direct = last is not None and last.start <= segments[-1][1].start
        if (
            earlier
            and earlier.name
            and not earlier.is_scenery
            and (earlier.whole or earlier.proper or earlier.count or last is None or divider == "(")
            and (last is None or (direct and (not last.count or divider in COPULAS)))
        ):
            if last and last.monster and not earlier.monster:
                earlier.described, earlier.described_at, earlier.monster = last.name, last.named_at, last.monster
            return earlier
        if earlier and last and not earlier.name:
            last.start = earlier.start
        return last
    assert last is not None
    if before and last.start <= segments[-1][1].start and (not last.count or last.count.value == "1"):
        if divider == "," and not last.determined and _is_kind(before) and (kind := _phrase(page, before, title)):
            return _inverted(page, kind, last)
        lowly = not page.text[last.named_at[0]].isupper()
        owner = _subject(page, segments[-3:-1], title) if divider == "(" else None
        if owner and owner.name and not owner.is_scenery and (owner.proper or owner.determined):
            owner.described, owner.described_at, owner.monster = last.name, last.named_at, owner.monster or last.monster
            return owner
        if divider in (",", *COPULAS) or (divider in (":", "-") and lowly and not last.determined):
            owner = _subject(page, segments[-3:-1], title)
            if owner and owner.proper and not owner.is_scenery and (not owner.monster or lowly):
                owner.described, owner.described_at = last.name, last.named_at
                owner.monster = last.monster or owner.monster
                return owner
    if not last.monster and not last.proper and not title:
        return _actor(page, segments, last) or last
    return last


def _inverted(page: Page, kind: Heading, sort: Heading) -> Heading:
    turned = f"{sort.name} {kind.name}"
    row = page.library.find_monster(turned)
    if kind.monster and not row and page.text[sort.named_at[0]].islower():
        kind.end = sort.end  # `Giant frogs, small`
        return kind
    kind.end, kind.named_at = sort.end, (kind.named_at[0], sort.end)
    kind.name = _cased(turned if row else page.source.words(*kind.named_at))
    kind.monster = row or as_named(f"{kind.name.partition(',')[0]} {sort.name}", page.library.find_monster)
    return kind


def _actor(page: Page, segments: list[list[_Word]], last: Heading) -> Heading | None:
    """In `Six skeletons rise from the niches (AC 7)` the figures are not the niches'."""
    words = [word for one in segments for word in one if word.end <= last.named_at[1]]
    lead = [word.lower for word in words if word.end <= last.named_at[0]][-1:]
    if not last.is_scenery and (
        last.count or singular(last.name).lower().rpartition(" ")[2] in ROLES or lead in (["a"], ["an"])
    ):
        return None
    for stop in range(len(words) - 1, 0, -1):
        if words[stop - 1].kind != "mark" and creature(words[stop - 1].text):
            found = _phrase(page, [_Word("mark", "", 0, 0), *words[:stop]])
            if found and found.monster and (last.is_scenery or found.count or not last.determined):
                return found
    return None


def _phrase(page: Page, segment: list[_Word], title: bool = False) -> Heading | None:
    """The noun phrase that ends a segment."""
    words = segment[1:]
    while words and (
        words[-1].kind in ("times", "count")
        or (words[-1].lower in NOT_NAMES and not (words[-1].capital and len(words) > 1))
    ):
        if (
            words[-1].kind == "count"
            and len(words) == 2
            and words[-1].text.isdigit()
            and not is_plural(words[0].text)
            and words[0].kind == "word"
        ):
            return _named(page, words, None)  # `Guard 2`
        words = words[:-1]
    first = len(words)
    while first and len(words) - first < _LONGEST_NAME + 4 and _extends(words, first - 1, title):
        first -= 1
    naming, lead = words[first:], words[first - 1] if first else None
    if not naming:
        return None
    if lead and lead.kind != "count" and lead.lower not in ARTICLES:
        naming = naming[next((at for at in range(len(naming)) if _starts_a_name(naming[at:])), 0) :]
        lead = None
    if (
        lead
        and lead.lower == "the"
        and first > 1
        and not naming[0].capital
        and words[first - 2].capital
        and words[first - 2].lower not in NOT_NAMES
    ):
        owner = _phrase(page, [segment[0], *words[: first - 1]])  # `Grok the ogre`
        if owner and owner.proper and not owner.is_scenery:
            kind = _named(page, naming, lead)
            owner.described, owner.described_at, owner.monster = kind.name, kind.named_at, kind.monster
            return owner
    found = _named(page, naming, lead)
    if lead and lead.kind == "count" and first > 1 and words[first - 2].lower in ARTICLES:
        found.start = words[first - 2].start
    found.whole = found.start <= words[0].start
    return found


def _extends(words: list[_Word], place: int, title: bool) -> bool:
    """Whether this word belongs to the name that follows it."""
    word = words[place]
    if word.kind == "count":
        return 0 < place < len(words) - 1 and words[place - 1].lower == "type"
    if word.kind == "trait" or (word.kind == "word" and word.lower not in NOT_NAMES):
        return True
    if word.kind != "word" and word.text != "&":
        return False
    left = next((one for one in reversed(words[:place]) if one.lower not in ("of", "the", "in")), None)
    right = next((one for one in words[place + 1 :] if one.lower != "the"), None)
    if (
        word.capital
        and word.lower not in ARTICLES
        and (left.capital if left else title or bool(right and right.capital and word.lower in ("will", "may")))
    ):
        return True
    if (
        left is None
        or right is None
        or left.kind == "count"
        or left.lower in NOT_NAMES
        or word.lower not in ("of", "the", "in", "&")
    ):
        return False
    return (left.capital and right.capital and singular(left.lower) not in SCENERY) or (
        singular(left.lower) in ROLES - {"pack", "swarm"} and "of" in (word.lower, words[place - 1].lower)
    )


def _starts_a_name(words: list[_Word]) -> bool:
    return words[0].capital or words[0].trait is not None or creature(" ".join(word.text for word in words)) is not None


def _named(page: Page, naming: list[_Word], lead: _Word | None) -> Heading:
    found = Heading(lead.start if lead else naming[0].start, naming[-1].end, determined=lead is not None)
    if lead and lead.kind == "count":
        found.count = _count(lead.text, (lead.start, lead.end))
    naming = _without_callings(page, _without_verb(naming, found.count))
    if naming:
        found.named_at, found.end = (naming[0].start, naming[-1].end), naming[-1].end
        written = page.source.words(*found.named_at)
        found.name = _cased(written)
        found.monster = as_named(written, page.library.find_monster)
        found.proper = (naming[0].capital and (not lead or lead.lower == "the") and not is_plural(written.lower())) or (
            not lead and naming[0].capital and not found.monster
        )
        found.is_kit = thing(written[:200], page.library).kind != "other" and not found.monster
    else:
        found.end = found.named_at[0] or found.start
    return found


def _without_verb(naming: list[_Word], count: Fact | None) -> list[_Word]:
    """`4 orcs sleep` and `an ogre waits` name no more than the creature."""
    for place, word in enumerate(naming[:-1]):
        following = naming[place + 1]
        if word.kind != "word" or following.capital or following.trait or following.lower == "of":
            continue
        known = creature(word.text) is not None
        if (is_plural(word.text) and (known or count)) or (
            known and re.search(r"(?:ing|ed)$", following.lower) and following.lower not in ROLES
        ):
            return naming[: place + 1]
        if (
            known
            and not count
            and is_plural(following.text)
            and singular(following.lower) not in ROLES
            and not naming[0].capital
            and not creature(following.text)
        ):
            return naming[: place + 1]
    return naming


def _without_callings(page: Page, naming: list[_Word]) -> list[_Word]:
    """`Torvald dwarf fighter 6` is called Torvald, but a `Drow Priestess` has no other name."""
    calling = next((place for place, word in enumerate(naming) if _is_calling(word)), None)
    if calling is None:
        while naming[0].trait and naming[0].trait.kind in ("aligned", "gender") and len(naming) > 1:
            naming = naming[1:]
        return naming
    word, last = naming[calling], naming[-1]
    labels = re.match(r"\s?(?:[(:\[]|x\d|$)", page.text[last.end : last.end + 4].partition("\n")[0])
    before = naming[:calling]
    while before and (before[-1].trait or before[-1].lower in ("the", "hm", "hf", "dm", "df", "em", "ef")):
        before = before[:-1]
    if before and word.trait and not word.trait.ranked and word is last and labels and len(before) == calling:
        return naming
    if before and word.trait and not word.trait.ranked and word is not last and all(one.capital and not one.trait for one in naming[calling + 1 :]):
        return naming  # `High Priest Ashley`
    after = naming[calling:]
    while after and after[0].trait:
        after = after[1:]
    return before if before and (before[0].capital or not after) else [one for one in after if not one.trait]


def _count_after(page: Page, found: Heading, words: list[_Word], brackets: list[Span]) -> None:
    """`Orcs (3)`, `Orc x3`, `Orcs, 8:` and a key's `18 Skeleton 2d4`, where the first number is the room's."""
    after = [word for word in words if word.start >= found.end][:3]
    shape = [word.text if word.kind == "mark" else word.kind for word in after]
    counted: Fact | None = None
    if shape[:1] == ["times"] or (shape[:1] == ["count"] and re.search(r"\dd\d|\dx$", after[0].lower)):
        counted = _count(after[0].text, (after[0].start, after[0].end))
    elif (
        shape[:2] in ([",", "count"], [":", "count"], ["-", "count"])
        and shape[2:] in ([":"], [";"], [","], [])
        and is_plural(found.name)
    ):
        counted = _count(after[1].text, (after[1].start, after[1].end))
    for first, last in brackets:
        match = _BRACKETED_COUNT.fullmatch(page.text, first, last + 1)
        if (
            match
            and first >= found.end
            and not counted
            and not any(word.kind == "word" and found.end <= word.start < first for word in words)
        ):
            counted = _count(match[1], (first, last + 1))
    if counted and (not found.count or not is_plural(found.name) or found.count.value != counted.value):
        found.count = counted


def _count(text: str, span: Span) -> Fact | None:
    text = re.sub(r"^x\s?|(?<=\d)\s?x$", "", text.lower())
    value = text if re.search(r"\d?d\d|\d-\d", text) else str(number(text))
    return Fact("count", value, span) if value != "0" else None


def _cased(name: str) -> str:
    shouted = any(word.isupper() and (len(word) > 3 or creature(word)) for word in name.split())
    name = re.sub(r"'S\b", "'s", name.title()) if shouted else name
    return name[:1].upper() + name[1:]
