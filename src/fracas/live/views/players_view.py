"""What the players may know. Everything here is picked out by name, so anything new stays secret until it is listed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fracas.live.play.questions import Question
from fracas.live.play.record import Told
from fracas.model import conditions
from fracas.model import events as e
from fracas.model.effects import LASTING
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.narration import rolls
from fracas.narration.passages import passages


class Seen(NamedTuple):
    """A figure as the players see it. Only a player character has `hp`."""

    name: str
    group: str
    out: bool
    states: tuple[str, ...]
    fighting: tuple[str, ...]
    hp: tuple[int, int, int] | None = None  # Now, at most, and temporary damage.


def sides(fight: Fight) -> dict[str, list[Seen]]:
    found: dict[str, list[Seen]] = {}
    for figure in fight.figures:
        if not figure.sheet.hidden:
            found.setdefault(fight.sides[figure.side], []).append(_seen(fight, figure))
    return found


def _seen(fight: Fight, figure: Figure) -> Seen:
    sheet = figure.sheet
    implied = conditions.UNCONSCIOUS if figure.conditions & conditions.DYING else 0
    states = list(conditions.names(figure.conditions & ~implied))
    if sheet.player and not figure.conditions & conditions.DEAD:
        spells = (effect for effect in figure.effects if effect.name and effect.level and effect.by >= 0)
        for spell in (effect for effect in spells if fight.figures[effect.by].sheet.player):
            states.append(spell.name if spell.rounds == LASTING else f"{spell.name}, {spell.rounds} rd")
    foes = (fight.figures[index].sheet for index in figure.engaged)
    return Seen(
        sheet.name,
        "" if sheet.player else sheet.group,
        bool(figure.conditions & conditions.OUT),
        tuple(states),
        tuple(foe.name for foe in foes if not foe.hidden),
        (figure.hp, figure.max_hp, figure.temporary) if sheet.player else None,
    )


def call(fight: Fight, question: Question) -> str:
    """What a player is being waited on for. The number needed would give away an armour class, so it is left out."""
    if question.kind == "declare":
        return "What do you do?" if fight.round else "Surprise!"
    if question.kind == "over":
        return "The fight is over"
    request = question.request
    if request is None or request.roll.secret:
        return ""
    if request.roller is None:
        theirs = any(
            one.sheet.player and not one.sheet.hidden for one in fight.standing[fight.sides.index(request.who)]
        )
    else:
        theirs = fight.figures[request.roller].sheet.player and not fight.figures[request.roller].sheet.hidden
    return f"{request.who}: roll {rolls.dice_of(request)} ({request.roll.label})" if theirs else ""


def told(fight: Fight, events: Sequence[e.Event]) -> tuple[Told, ...]:
    """One line an act, with no dice and no working."""
    characters = {figure.name for figure in fight.figures if figure.sheet.player}
    found = passages(_public(fight, events, characters), characters.__contains__)
    return tuple(Told(passage.brief, passage.kind == "heading") for passage in found if passage.brief)


def still_public(fight: Fight, lines: Sequence[Told]) -> list[Told]:
    """Lines from earlier rounds, less those that name anyone who has been hidden since."""
    seen_sides = {figure.side for figure in fight.figures if not figure.sheet.hidden}
    names = [figure.name for figure in fight.figures if figure.sheet.hidden]
    names += [name for side, name in enumerate(fight.sides) if side not in seen_sides]
    hidden = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    return [line for line in lines if line.heading or not (names and hidden.search(line.text))]


def _public(fight: Fight, events: Sequence[e.Event], characters: set[str]) -> Iterator[e.Event]:
    hidden = {figure.name for figure in fight.figures if figure.sheet.hidden}
    seen_sides = {fight.sides[figure.side] for figure in fight.figures if not figure.sheet.hidden}
    in_view = False  # Whether the act in progress is one that they see.
    for event in events:
        if isinstance(event, e.Acted):
            targets = tuple(name for name in event.act.targets if name not in hidden)
            in_view = event.act.who not in hidden and bool(targets or not event.act.targets)
            if in_view:
                yield replace(event, act=event.act._replace(targets=targets))
        elif event.secret:
            continue
        elif isinstance(event, e.Rolled):
            if in_view and event.beat and not hidden & {event.request.who, event.request.target}:
                yield event
        elif isinstance(event, e.Ruled):
            # Of the rules' remarks, only why an act came to nothing is plain for all to see.
            lapsed = event.rule.source == "ruling retarget"
            if lapsed and in_view and event.beat and not hidden & {event.who, event.target}:
                yield event
        elif isinstance(event, e.Wounded | e.Healed | e.Changed | e.SpellEnded | e.Surprised):
            if event.who in hidden or (isinstance(event, e.Healed) and event.who not in characters):
                continue
            if isinstance(event, e.Wounded) and (event.by in hidden or (event.beat and not in_view)):
                event = replace(event, by=None, cause="something unseen")
            yield event if in_view else replace(event, beat=0)
        elif isinstance(event, e.Initiative):
            yield replace(event, dice=tuple(pair for pair in event.dice if pair[0] in seen_sides))
        elif isinstance(event, e.Phase) or (isinstance(event, e.Ended) and event.winner in {None, *seen_sides}):
            yield event
