"""Reads `export markdown` and `export players bbcode round 3`."""

import re
from typing import NamedTuple

from fracas.live.play.record import Refusal
from fracas.narration.formats import FORMATS

_WORDS = re.compile(rf"(?:for )?(players )?({'|'.join(FORMATS)})(?: round ([0-9]{{1,4}}))?")


class Export(NamedTuple):
    for_players: bool
    format: str
    round: int | None


def read(text: str) -> Export:
    found = _WORDS.fullmatch(" ".join(text.lower().split()))
    if found is None or (found[3] and not found[1]):
        raise Refusal(
            "Write it like: export players markdown, export players bbcode round 3, or export markdown for the "
            f"referee's own log. The formats are {', '.join(FORMATS)}."
        )
    return Export(bool(found[1]), found[2], int(found[3]) if found[3] else None)
