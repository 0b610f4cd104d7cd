"""What the players may know. Everything here is picked out by name, so anything new stays secret until it is listed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fracas.live.play.questions import Question
from fracas.live.play.round_log import Told
from fracas.model import conditions
from fracas.model.effects import LASTING
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.narration import rolls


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
    if figure.home is not None and not figure.conditions & conditions.GONE:
        states.append("summoned" if figure.home == NOBODY else "charmed")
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
    if question.kind == "declare" and question.who is not None:
        return f"{question.title}: what do you do?" if fight.figures[question.who].sheet.player else ""
    if question.kind == "declare" and fight.round and fight.rulings.declarations != "all":
        return "Is anyone casting a spell?" if fight.rulings.declarations == "spells" else ""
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


def still_public(fight: Fight, lines: Sequence[Told]) -> list[Told]:
    """Lines of the log, less those that name anyone who has been hidden since."""
    seen_sides = {figure.side for figure in fight.figures if not figure.sheet.hidden}
    names = [figure.name for figure in fight.figures if figure.sheet.hidden]
    names += [name for side, name in enumerate(fight.sides) if side not in seen_sides]
    hidden = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    return [line for line in lines if line.heading or not (names and hidden.search(line.text))]
