"""Says what changed when a round that was saved without its results had to be worked out again."""

from collections.abc import Iterable, Iterator, Sequence

from fracas.live.play.checkpoints import Position
from fracas.live.play.record import Record
from fracas.model import conditions
from fracas.model.figure import Figure
from fracas.narration.words import Count, listed

AGAIN = "An earlier release saved this round without its results, so it was worked out again from your dice."
_MOST_NAMED = 6


def notice(changes: Iterable[str], lost: int, opening: str = "Now") -> str:
    told = listed(list(changes), most=_MOST_NAMED)
    unused = f"Today's rules have no use for {Count(lost):step} of yours." if lost else ""
    return " ".join(filter(None, (AGAIN, told and f"{opening} {told}.", unused)))


def of_a_round(again: Record, played: Record, end: Position, lost: int) -> str:
    """Nothing, if the whole round comes out as it did. `end` is how it was left."""
    if len(again.chapters) == len(played.chapters):
        return f"{notice((), lost)} It now takes another course, and asks: {again.seen[-1]().title}."
    later = again.chapters[len(played.chapters) + 1 :]
    changes = list(_changes((later[0] if later else again).start.figures, end.figures))
    return notice(changes, lost, "Played to its end as before,") if changes or lost else ""


def _changes(now: Sequence[Figure], then: Sequence[Figure]) -> Iterator[str]:
    for new, old in zip(now, then, strict=False):
        if new.hp != old.hp:
            yield f"{new.name} has {new.hp} hp (was {old.hp})"
        if (state := _state(new)) != _state(old):
            yield f"{new.name} is {state} (was {_state(old)})"


def _state(figure: Figure) -> str:
    return listed(conditions.names(figure.conditions)) or "unaffected"
