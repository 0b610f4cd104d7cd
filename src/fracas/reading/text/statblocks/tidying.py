"""Takes the typography and markup out of pasted text, and keeps every line where it was."""

import re

BULLET = "\u2022"

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
        **dict.fromkeys("\u201c\u201d\u201e\u2033", '"'),
        **dict.fromkeys("\u2018\u2019\u2032`\u00b4", "'"),
        **dict.fromkeys("\ufeff\u200b\u00ad", ""),
        **dict.fromkeys("\u2028\u2029\x0b\x0c\x85", " "),
        "\u2014": " - ",
        "\u00d7": "x",
        "\u00bd": "1/2",
        "\u00bc": "1/4",
        "\u2044": "/",
        "\ufb00": "ff",
        "\ufb01": "fi",
        "\ufb02": "fl",
    }
)
_MARKUP = re.compile(
    r"\x1b\[[\d;]{0,20}m"  # A terminal's colours.
    r"|[\[<]/?(?:b|i|u|p|em|strong|li|ul|list|quote|code|color|size|font|center)(?:=[^\]>\n]{0,40})?[\]>]"
    r"|\*{2,}|(?<![\w\"'])[*_]+(?=[A-Za-z#])|(?<=[A-Za-z:])[*_]+(?!\w)|[<>]",
    re.IGNORECASE,
)
_LEADER = re.compile(r"(?<![.\u2026])(?:\.{3,}|\u2026+)(?= ?-?\d)")
_BULLET = re.compile(r"(?:[-*+o]\s|[\u2022\u00b7\u25aa\u25cf\u25e6\u2023]|\[\*\]|#{1,6}\s|\d{1,3}[a-z]?[.)]\s)\s*")
_COLUMN = re.compile(r"ac|hd|hp|mv|move|level|lvl|class|armou?r class|hit points|hit dice", re.IGNORECASE)


def tidied(text: str) -> str:
    """Words end up parted by one space or one line end, so that no pattern has to search through blanks."""
    lines = []
    columns: list[str] = []
    for raw in re.split(r"\r\n?|\n", re.sub(r"(?<=\d)\u00bd", ".5", text).translate(_PLAIN)):
        line = _MARKUP.sub("", raw.replace("''", '"').replace("<br>", ";"))
        line = _LEADER.sub(":", line)
        cells = [cell.strip() for cell in re.split(r"[|\t]", line.strip().strip("|"))]
        if len(cells) > 2 and sum(bool(_COLUMN.fullmatch(cell)) for cell in cells) > 1 and _is_header(cells):
            columns, line = cells, ""
        elif not line.strip(" \t|:=_*-"):
            line = ""
        elif len(cells) == len(columns):
            line = _labelled(columns, cells)
        else:
            columns = []
        line = " ".join(line.split()).strip("| ")
        bullet = _BULLET.match(line)
        lines.append(BULLET + line[bullet.end() :] if bullet else line)
    return "\n".join(lines)


def _is_header(cells: list[str]) -> bool:
    return all(len(cell) < 20 and not re.search(r"(?<!THAC)\d", cell) for cell in cells)


def _labelled(columns: list[str], cells: list[str]) -> str:
    """A row of a table with one creature a row, written as a stat line."""
    fields = [f"{column}: {cell}" for column, cell in zip(columns, cells, strict=True) if cell.strip("-")]
    if cells[0] and not _COLUMN.fullmatch(columns[0]):
        fields[:1] = [cells[0]]
    return BULLET + "; ".join(fields)
