"""Folds a run of like lines into one, so that a host's misses do not push a blow that landed out of sight."""

import re
from collections.abc import Sequence

from fracas.narration.words import spans

LONG_RUN = 3

_NUMBERED = re.compile(r"(\D+?) (\d+)((?:'s)? .+)")
_OWN = "'s"
_MISS = re.compile(r".*: (?:miss|0 of \d+ hit)\.")


def likeness(line: str) -> tuple[str, str] | None:
    """The group and its deed, for a line about a numbered figure."""
    found = _NUMBERED.fullmatch(line)
    return found and (found[1], " misses." if _MISS.fullmatch(line) else found[3])


def folded(lines: Sequence[str]) -> str:
    """`Goblin 1, 2, 5: each misses.` They must all have one likeness."""
    alike = likeness(lines[0])
    assert alike
    numbers = sorted({int(found[2]) for line in lines if (found := _NUMBERED.fullmatch(line))})
    group, deed = alike
    if len(numbers) == 1:
        return f"{group} {numbers[0]}: {len(lines)} times, {deed.removeprefix(_OWN).lstrip()}"
    return f"{group} {spans(numbers)}: each{' one' * deed.startswith(_OWN)}{deed}"
