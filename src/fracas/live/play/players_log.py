"""The log as the players may hear it. Events are picked out by kind, so a new kind stays secret until it is listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fracas.live.play.round_log import Told
from fracas.model import events as e
from fracas.model.fight import Fight
from fracas.narration.passages import passages


def told(fight: Fight, events: Sequence[e.Event]) -> tuple[Told, ...]:
    """One line an act, with no dice and no working."""
    characters = {figure.name for figure in fight.figures if figure.sheet.player}
    found = passages(_public(fight, events, characters), characters.__contains__)
    return tuple(Told(passage.brief, passage.kind == "heading") for passage in found if passage.brief)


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
            yield replace(
                event, dice=tuple(pair for pair in event.dice if _is_seen(pair[0], seen_sides, hidden, fight))
            )
        elif isinstance(event, e.Phase) or (isinstance(event, e.Ended) and event.winner in {None, *seen_sides}):
            yield event


def _is_seen(roller: str, seen_sides: set[str], hidden: set[str], fight: Fight) -> bool:
    """Whether the players know of the side, the figure or the group that rolled an initiative die."""
    return roller in seen_sides if roller in fight.sides else roller.removesuffix(e.AND_THE_REST) not in hidden
