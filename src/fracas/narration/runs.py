"""Folds a run of like lines into one, so that a host's misses do not push a blow that landed out of sight."""

import re
from collections.abc import Sequence

LONG_RUN = 3

_NUMBERED = re.compile(r"(\D+?) (\d+) (.+)")
_MISS = re.compile(r".*: (?:miss|0 of \d+ hit)\.")


def likeness(line: str) -> tuple[str, str] | None:
    """The group and its deed, for a line about a numbered figure."""
    found = _NUMBERED.fullmatch(line)
    return found and (found[1], "misses." if _MISS.fullmatch(line) else found[3])


def folded(lines: Sequence[str]) -> str:
    """`Goblin 1, 2, 5: each misses.` They must all have one likeness."""
    alike = likeness(lines[0])
    assert alike
    numbers = sorted({int(found[2]) for line in lines if (found := _NUMBERED.fullmatch(line))})
    times = "each" if len(numbers) > 1 else f"{len(lines)} times,"
    return f"{alike[0]} {', '.join(map(str, numbers))}: {times} {alike[1]}"
