"""What has been told of a round: to the referee, to the players, and as facts. It is only ever added to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fracas.model import events as e
from fracas.narration import document, phrases
from fracas.narration.passages import NOBODY_ACTS, Passage
from fracas.narration.public import Told

Fact = dict[str, Any]


class RoundLog(NamedTuple):
    passages: tuple[Passage, ...] = ()
    told: tuple[Told, ...] = ()
    facts: tuple[Fact, ...] = ()

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(map(len, self))

    def then(self, more: "RoundLog") -> "RoundLog":
        passages = self.passages
        if self._ends_with_a_segment and more.passages and more.passages[0].kind == "heading":
            passages = self._headed(passages[-1].text + NOBODY_ACTS)
        return RoundLog(passages + more.passages, self.told + more.told, self.facts + more.facts)

    def first(self, lengths: Sequence[int]) -> "RoundLog":
        """As it was when it had these lengths."""
        log = RoundLog(self.passages[: lengths[0]], self.told[: lengths[1]], self.facts[: lengths[2]])
        if log._ends_with_a_segment:
            return log._replace(passages=log._headed(log.passages[-1].text.removesuffix(NOBODY_ACTS)))
        return log

    @property
    def _ends_with_a_segment(self) -> bool:
        return bool(self.passages) and self.passages[-1].kind == "heading" and not self.passages[-1].round

    def _headed(self, text: str) -> tuple[Passage, ...]:
        return (*self.passages[:-1], replace(self.passages[-1], text=text, brief=text))

    def retold(self, beginning: "RoundLog", seen: "RoundLog") -> "RoundLog":
        """This log, with what the table saw in place of its `beginning`. The last act of each is the same act."""
        passages = list(seen.passages)
        ours, theirs = last_act(beginning.passages), last_act(seen.passages)
        if ours is not None and theirs is not None:
            act, kept = self.passages[ours], passages[theirs]
            if act != beginning.passages[ours]:
                lines = kept.lines + act.lines[len(beginning.passages[ours].lines) :]
                passages[theirs] = replace(kept, lines=lines, brief=act.brief)
        return RoundLog(
            (*passages, *self.passages[len(beginning.passages) :]),
            seen.told + self.told[len(beginning.told) :],
            seen.facts + self.facts[len(beginning.facts) :],
        )


def last_act(passages: Sequence[Passage]) -> int | None:
    return next((place for place in reversed(range(len(passages))) if passages[place].kind == "act"), None)


def facts(events: Iterable[e.Event]) -> Iterator[Fact]:
    for event in events:
        if isinstance(event, e.Rolled) and len(event.faces) != len(event.request.dice):
            # Only the total of these dice was typed.
            event = replace(event, request=event.request._replace(dice=()), faces=())
        if not isinstance(event, e.Roster | e.Ordered):
            yield from document.entries(event)


class Turn(NamedTuple):
    """A line of the order of acts."""

    who: str
    routine: int
    deed: str
    why: str
    source: str


class Turns(NamedTuple):
    """The order of acts, and the place of the one that was last begun."""

    turns: tuple[Turn, ...] = ()
    reached: int = -1

    def after(self, events: Iterable[e.Event]) -> "Turns":
        """Acts that have come are shown with the targets that they took."""
        turns, reached = list(self.turns), self.reached
        for event in events:
            if isinstance(event, e.Ordered):
                turns = list(map(_turn, event.acts))
            elif isinstance(event, e.Acted) and not isinstance(event, e.Resumed):
                ahead = range(reached + 1, len(turns))
                place = next((n for n in ahead if turns[n][:2] == (event.act.who, event.act.routine)), None)
                if place is not None and _is_out_of_turn(event.act, turns[place]):
                    turns.insert(reached + 1, turns.pop(place))
                    place = reached + 1
                if place is not None:
                    reached, taken = place, _turn(event.act)
                    turns[place] = turns[place] if taken.deed == turns[place].deed else taken
            elif isinstance(event, e.Phase) and event.name == "upkeep" and turns:
                reached = len(turns)
        return Turns(tuple(turns), reached)


def _is_out_of_turn(act: e.Planned, planned: Turn) -> bool:
    """A blow that meets a charge, or a spell begun as it is chosen, passes over others who have still to act."""
    if act.role == "begin":
        return planned.deed == phrases.deed(act._replace(role="turn"))
    return act.role == "answer" and act.why.source != planned.source


def _turn(act: e.Planned) -> Turn:
    return Turn(act.who, act.routine, phrases.deed(act, with_weapon=False), phrases.reason(act), act.why.source)
