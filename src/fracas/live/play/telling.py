"""Tells a stretch of a round, with the referee's overrulings in their places."""

from collections.abc import Sequence
from typing import NamedTuple

from fracas.live.play.record import OWN_MOVE, Step
from fracas.live.play.round_log import RoundLog, facts
from fracas.model import events as e
from fracas.model.fight import Fight
from fracas.narration import public
from fracas.narration.brief import harm_done
from fracas.narration.passages import Line, Passage, passages
from fracas.narration.words import roll_call


class Decreed(NamedTuple):
    """An overruling as it is told, after so many events."""

    place: int
    passage: Passage
    told: tuple[public.Told, ...]
    handed: tuple[e.HandedOver, ...]


def decreed(fight: Fight, step: Step, place: int, events: list[e.Event]) -> Decreed:
    lines = [Line(one.text, "".join(line.working for line in one.lines)) for one in passages(events)]
    text = brief = f"Referee: {step.said.rstrip('.')}."
    if step.save or step.harm or (step.kind == "hurt" and step.word):
        outcome = (*_saves(events), ", ".join(harm_done(events, "", ())))
        brief = f"{text[:-1]}: {'; '.join(filter(None, outcome)) or 'no harm done'}."
    told = public.decreed(fight.figures, events, wounds=step.kind in ("hurt", "bruise"))
    passage = Passage("referee", fight.round, text, lines=lines, brief=brief)
    if step.kind == "place" and step.why == OWN_MOVE:
        passage = Passage("note", fight.round, f"{step.said}.", lines=lines, brief=f"{step.said}.")
        told = told if public.is_secret(fight.figures[step.who[0]]) else (public.Told(passage.text), *told)
    return Decreed(
        place,
        passage,
        told,
        tuple(event for event in events if isinstance(event, e.HandedOver)),
    )


def _saves(events: list[e.Event]) -> list[str]:
    rolled = [event for event in events if isinstance(event, e.Rolled) and event.request.roll.name == "save"]
    groups = {word: [one.request.who for one in rolled if one.success is made] for word, made in _VERDICTS}
    return [f"{roll_call(names)} {word}" for word, names in groups.items() if names]


_VERDICTS = (("saved", True), ("failed", False))


def round_log(fight: Fight, events: list[e.Event], decrees: Sequence[Decreed], act_begins: int | None) -> RoundLog:
    """An overruling in the middle of an act is told after it. The players are told of an act once it is over."""
    found: list[Passage] = []
    told: list[public.Told] = []
    done, ended = 0, len(events) if act_begins is None else act_begins
    for decree in decrees:
        place = max(decree.place, done)
        while place < len(events) and events[place].beat and not isinstance(events[place], e.Acted):
            place += 1
        found += (*passages(events[done:place]), decree.passage)
        told += (*public.told(fight.sides, fight.figures, events[done : min(place, ended)]), *decree.told)
        done = place
    found += passages(events[done:])
    told += public.told(fight.sides, fight.figures, events[done:ended])
    handed = (event for decree in decrees for event in decree.handed)
    return RoundLog(tuple(found), tuple(told), tuple(facts((*handed, *events))))
