"""What has happened since the referee last answered, and the dice that can be corrected."""

from typing import NamedTuple

from fracas.live.play import revising
from fracas.live.play.asking import DECLARE, DICE
from fracas.live.play.live_fight import LiveFight

Line = tuple[int, int]  # A chapter, and a passage of its log.


class Die(NamedTuple):
    """`at` names it to `correct`."""

    at: str
    faces: str
    said: str


def since(live: LiveFight) -> Line:
    """Where in the log the last answer or overruling began to tell."""
    history = live.history
    for chapter in reversed(range(len(history))):
        for step in reversed(history[chapter]):
            if not step.follows and step.kind not in (DECLARE, DICE):
                return chapter, step.line
    return 0, 0


def dice(live: LiveFight) -> dict[Line, list[Die]]:
    found: dict[Line, list[Die]] = {}
    for chapter, place, step in revising.typed_dice(live):
        found.setdefault((chapter, step.line), []).append(
            Die(f"@{chapter}.{place}", " ".join(map(str, step.faces)), step.said)
        )
    return found
