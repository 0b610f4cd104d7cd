"""The state of being surprised."""

from dataclasses import dataclass

from fracas.model import marks
from fracas.model.effects import Effect

OPEN_TO_ATTACK = marks.SURPRISED | marks.FAIR_GAME  # In a surprise segment.


@dataclass(frozen=True, kw_only=True)
class Surprise(Effect):
    """The segments that it has still to lose, this one included."""

    id = "surprised"
    name: str = "surprised"
    segments: int
