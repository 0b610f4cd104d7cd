"""The engine's queue of steps in the game's terms, and back. A saved fight holds the terms, and never the steps."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from fracas.model.dice import Roller, SeededDice
from fracas.model.events import Log
from fracas.model.fight import Fight, Step
from fracas.model.figure import Figure, freeze
from fracas.model.places import Act, Batch
from fracas.model.rule import Roll
from fracas.rules.combat.slots import acts_in
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence import surprise, turns
from fracas.rules.sequence.acts import take, take_together
from fracas.rules.sequence.order import order_round
from fracas.rules.sequence.upkeep import upkeep
from fracas.rules.state.changes import settle_all
from fracas.tactics.default import DefaultTactics

Stage = Literal["opening", "surprise", "segment", "declarations", "initiative", "acts", "upkeep"]

_STAGES: dict[object, Stage] = {
    surprise.meet: "surprise",
    surprise._open_segment: "segment",
    surprise.declare_segment: "declarations",
    sequence.declare: "declarations",
    order_round: "initiative",
    take: "acts",
    take_together: "acts",
    turns.take_turn: "acts",
    turns.choose: "acts",
    upkeep: "upkeep",
}


class Due(NamedTuple):
    """An act that is still to come: whose, and which of its routines. An `extra` blow is a faster weapon's."""

    who: int
    routine: int = 1
    extra: bool = False


class Ordering(NamedTuple):
    """What the order of acts was made from: the figures with their declarations, who acts, and the dice."""

    figures: tuple[Figure, ...] = ()
    actors: tuple[int, ...] = ()
    initiative: tuple[int, ...] = ()


class Agenda(NamedTuple):
    """What is left of a round. `to_come` has the acts in order, with those that are made as one together."""

    stage: Stage = "opening"
    segments: tuple[int, ...] = ()  # Of surprise, yet to open.
    ordering: Ordering = Ordering()
    to_come: tuple[tuple[Due, ...], ...] = ()


def stage(fight: Fight) -> Stage | None:
    """What comes next, or None in the middle of an act."""
    return _STAGES.get(fight.queue[-1][0]) if fight.queue else None


def actors(fight: Fight) -> tuple[int, ...]:
    """Those who will act, once declarations have just been made."""
    if stage(fight) == "initiative":
        return tuple(fight.queue[-1][1])
    return tuple(dict.fromkeys(index for step in reversed(fight.queue) for index, _ in _acts(step)))


def agenda(fight: Fight, ordering: Ordering) -> Agenda:
    steps = fight.queue[::-1]
    return Agenda(
        stage(fight) or "opening",
        tuple(number for step, number in steps if step is surprise._open_segment),
        ordering,
        tuple(tuple(map(_due, acts)) for acts in map(_acts, steps) if acts),
    )


def _acts(step: Step) -> Sequence[Act]:
    return list(acts_in([step]))


def _due(act: Act) -> Due:
    return Due(act.who, act.slot.routine, act.slot.role == "extra")


def take_up(fight: Fight, left: Agenda) -> None:
    """Queue what is left of the round, in the steps that today's rules have for it."""
    if left.stage == "opening":
        return
    fight.queue += ((surprise._open_segment, number) for number in reversed(left.segments))
    if left.stage == "surprise":
        fight.then(surprise.meet, None)
    elif left.stage != "segment":
        fight.then(upkeep if fight.round else surprise._close_segment, None)
    if left.stage == "declarations":
        fight.then(sequence.declare if fight.round else surprise.declare_segment, None)
    elif left.stage == "initiative":
        fight.then(order_round, left.ordering.actors)
    elif left.stage == "acts":
        fight.queue += reversed(list(_rest_of_the_order(fight, left)))


class _Initiative(SeededDice):
    def __init__(self, dice: Sequence[int]) -> None:
        super().__init__(Random(0))
        self.dice = list(dice)

    def initiative(self, sides: Sequence[str], faces_matter: bool) -> list[int]:
        return self.dice

    def initiative_each(self, roll: Roll, rollers: Sequence[Roller]) -> list[int]:
        return self.dice


def _ordered_again(fight: Fight, ordering: Ordering) -> Fight:
    """A copy of the fight as it was once the order had been made, with only that in its queue."""
    figures = [Figure(*freeze(figure)) for figure in ordering.figures]
    # Less any side that came since. One may have rolled a die and yet, after a charm, have had nobody on it.
    sides = fight.sides[: max([len(ordering.initiative), *(figure.side + 1 for figure in figures)])]
    copy = Fight(sides, figures, fight.scene, fight.ruleset, _Initiative(ordering.initiative), DefaultTactics(), Log())
    copy.round, copy.field.zones = fight.round, fight.field.zones
    if fight.round:
        order_round(copy, ordering.actors)
    else:
        copy.segment = fight.segment
        acts = [Act(index, slot) for index in ordering.actors for slot in surprise._slots(copy, figures[index])]
        copy.queue += ((take, act) for act in reversed(acts))
    return copy


def _rest_of_the_order(fight: Fight, left: Agenda) -> Iterator[Step]:
    """The acts keep the order that the table saw. Today's rules say what each is, and which share a moment."""
    copy = _ordered_again(fight, left.ordering)
    steps = copy.queue[::-1]
    places: dict[Due, list[tuple[int, Act]]] = {}
    for place, step in enumerate(steps):
        for act in _acts(step):
            places.setdefault(_due(act), []).append((place, act))
    # Of two extra blows, the later is the one that is left.
    found = [[places[due].pop() for due in together if places.get(due)] for together in reversed(left.to_come)]
    batches = [batch for batch in reversed(found) if batch]
    done = batches[0][0][0] if batches else len(steps)
    for do, detail in (step for step in steps[:done] if not _acts(step)):
        do(copy, detail)
    fight.looking_back = copy.looking_back
    # What was to happen at one moment has still to take effect, even if today's rules would not have had it wait.
    owed = fight.unsettled is not None and copy.unsettled is None
    fight.unsettled = () if fight.unsettled is None and copy.unsettled is not None else fight.unsettled
    for batch in batches:
        yield from (step for step in steps[done : batch[0][0]] if not _acts(step))
        done = max(done, batch[0][0])
        acts = tuple(act for _, act in batch)
        do = steps[batch[0][0]][0]
        yield (take if do is take_together else do, acts[0]) if len(acts) == 1 else (take_together, Batch(acts))
        if owed:
            owed = False
            yield _settle, None
    yield from (step for step in steps[done:] if not _acts(step))
    if owed:
        yield _settle, None


def _settle(fight: Fight, _: None) -> None:
    settle_all(fight)
