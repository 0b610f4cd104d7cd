"""Sorts pasted text into bestiary lines, such as `3 bandits`, and stat blocks."""

import re
from typing import Any, NamedTuple

from fracas.reading import values
from fracas.reading.entries.bestiary import called
from fracas.reading.library import Library

MOST_LINES = 20_000
_LONGEST_LINE = 300
_BULLET = re.compile(r"^\s*(?:[-*\u2022\u2013]\s+)?")
_NUMBER = rf"(?:\d[\dd+-]*|d\d[\dd+-]*|{'|'.join(values.NUMBER_WORDS)})"
_COUNT_FIRST = re.compile(rf"({_NUMBER}) (?:[x\u00d7] )?(.+)", re.ASCII)
_COUNT_LAST = re.compile(r"(.+?)(?: [x\u00d7] ?(\d+)| ?\((\d[\dd+-]*)\)|: (\d[\dd+-]*))", re.ASCII)
_EQUIPPED = re.compile(r",? (?:armed with|with|wielding|wearing|in) ")
_COVER = re.compile(r",? (?:behind |in |with )?(\d\d) ?% cover$")
_NEXT_BAND = re.compile(rf"(?:[,;] (?:and )?| and | & )(?={_NUMBER} )")
_FIGURES = re.compile(r"\b(?:ac|hd|hp|mv|thac[o0]|level|lvl|str|dex|hit (?:dice|points)|armou?r class)(?![a-z])|#at")
# How the line after a stat block's heading begins.
_CARRIES_ON = re.compile(
    r"\s*(?:[-*\u2022]\s+(?=[\w ]+:))?"
    r"(?:[(:,]|(?:ac|hd|hp|mv|armou?r|hit|frequency|no|number|move|movement|size|alignment|level|str|init)\b)",
    re.IGNORECASE,
)


class Passage(NamedTuple):
    """One entry's worth of text, as a mapping. `line` counts from 1 within the text."""

    mapping: dict[str, Any]
    line: int = 1
    unread: tuple[str, ...] = ()


def _band(text: str, library: Library) -> dict[str, Any]:
    """Read `20 goblins with short bows`. If the creature is unknown, reading the mapping will say so."""
    mapping: dict[str, Any] = {}
    if cover := _COVER.search(text):
        text, mapping["cover"] = text[: cover.start()], cover[1]
    name, *equipment = _EQUIPPED.split(text)
    if not library.find_monster(name):
        if first := _COUNT_FIRST.fullmatch(name):
            mapping["count"], name = first[1], first[2]
        elif last := _COUNT_LAST.fullmatch(name):
            name, mapping["count"] = last[1], last[2] or last[3] or last[4]
    mapping["monster"] = name
    if row := library.find_monster(name):
        mapping["name"] = called(row, name)
    if equipment:
        mapping["items"] = equipment
    return mapping


def _bands(line: str, library: Library) -> list[dict[str, Any]]:
    """Read `3 orcs with spears, an ogre and 2 wolves`; nothing if the line has a stat block's figures in it."""
    if len(line) > _LONGEST_LINE:
        return []
    text = values.tidy(_BULLET.sub("", line)).rstrip(".,;")
    if not text or (_FIGURES.search(text) and "name" not in _band(_EQUIPPED.split(text)[0], library)):
        return []
    if _FIGURES.search(" ".join(_EQUIPPED.split(text)[1:])):
        return []
    parts: list[str] = []
    for part in _NEXT_BAND.split(text):
        # In `an orc with a spear and 2 daggers`, the daggers are no new band.
        if parts and _EQUIPPED.search(parts[-1]) and "name" not in _band(part, library):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return [_band(part, library) for part in parts]


def _known(bands: list[dict[str, Any]]) -> bool:
    return bool(bands) and all("name" in band for band in bands)


def passages(text: str, library: Library) -> list[Passage]:
    """Every entry in some text, in order. Raises ValueError if it holds none."""
    lines = text.splitlines()
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if len(filled) > MOST_LINES:
        raise ValueError(f"The text has over {MOST_LINES:,} lines. Give only this fight's part.")
    found: list[Passage] = []
    doubtful: list[Passage] = []
    for number, following in zip(filled, [*filled[1:], None], strict=False):
        if following is not None and _CARRIES_ON.match(lines[following]):
            continue
        bands = _bands(lines[number], library)
        (found if _known(bands) else doubtful).extend(Passage(band, number + 1) for band in bands)
        if _known(bands):
            lines[number] = ""
    rest = "\n".join(lines)
    if rest.strip():
        from fracas.reading.text import statblocks

        blocks = [Passage(dict(block.mapping), block.line, block.unread) for block in statblocks.read(rest)]
        if not blocks and len({passage.line for passage in doubtful}) < sum(bool(line.strip()) for line in lines):
            raise ValueError(
                f"{values.quoted(rest.strip())} is neither a bestiary name, like '3 orcs', "
                "nor a stat block, like 'Orc: AC 6; HD 1; hp 5; D 1-8'."
            )
        found += blocks or doubtful
    return sorted(found, key=lambda passage: passage.line)
