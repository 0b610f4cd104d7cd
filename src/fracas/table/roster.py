"""The referee's books: the roster, and this round's order of acts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from fracas.model import conditions, marks
from fracas.model import events as e
from fracas.model.effects import LASTING
from fracas.model.figure import IDLE, Figure
from fracas.narration import phrases
from fracas.narration.words import listed
from fracas.rules.position import where
from fracas.rules.weaponless.holds import Holding
from fracas.table import plans
from fracas.table.live import LiveFight

LARGE_GROUP = 5


class Row(NamedTuple):
    """A figure, or a large group with its `members`."""

    who: tuple[int, ...]
    name: str
    hp: int
    max_hp: int
    temporary: int
    ac: str
    weapon: str
    states: tuple[str, ...]
    fighting: str
    place: str
    doing: str
    source: str  # Where `doing` comes from, while it can still be changed.
    refused: str
    out: bool
    real_dice: bool
    hidden: bool
    members: tuple["Row", ...] = ()


class Turn(NamedTuple):
    deed: str
    why: str
    source: str
    state: Literal["done", "now", "to come"]


def states(live: LiveFight, figure: Figure) -> tuple[str, ...]:
    """Its conditions, holds and spells, with the rounds that each has left."""
    if figure.conditions & conditions.DEAD:
        return ("dead",)
    found = {name: name for name in conditions.names(figure.conditions)}
    if "dying" in found:
        found.pop("unconscious", None)
    for effect in figure.effects:
        if isinstance(effect, Holding):
            found[f"holding {effect.by}"] = f"holding {live.fight.figures[effect.by].name}"
        elif name := effect.name or next(iter(conditions.names(effect.conditions)), ""):
            found[name] = name if effect.rounds == LASTING else f"{name}, {effect.rounds} rd"
    if figure.marks & marks.SKIPS:
        found["skips"] = "skips this round"
    if figure.dropped >= 0 and not figure.conditions & conditions.OUT:
        found["dropped"] = f"dropped {figure.sheet.weapons[figure.dropped].name}"
    return tuple(found.values())


def _row(live: LiveFight, figure: Figure, apart: bool) -> Row:
    fight, sheet = live.fight, figure.sheet
    out = bool(figure.conditions & conditions.OUT)
    plan = live.replay.plans.get(figure.index)
    declared = live.question.kind != "over" and not out and figure.declaration is not IDLE
    place = [f"at {where(fight, figure)} ft"] * apart + [f"rank {figure.rank}"] * (figure.rank > 1)
    return Row(
        (figure.index,),
        sheet.name,
        figure.hp,
        figure.max_hp,
        figure.temporary,
        str(sheet.ac + (sheet.shield_bonus if figure.shield_dropped else 0)),
        figure.weapon.title if figure.weapon else "",
        states(live, figure),
        listed([fight.figures[index].name for index in figure.engaged], most=3) if figure.engaged else "",
        "" if out else ", ".join(place),
        plan.words if plan else plans.words(fight, figure) if declared else "",
        plan.source if plan else "",
        plan.refused if plan else "",
        out,
        figure.index in live.replay.desk.real_dice,
        sheet.hidden,
    )


def _tally(words: Sequence[str], everyone: int) -> list[str]:
    return [word if count == everyone else f"{count} {word}" for word, count in Counter(words).most_common(4) if word]


def _only(words: Sequence[str], otherwise: str = "") -> str:
    return words[0] if len(set(words)) == 1 else otherwise


def _group(name: str, rows: Sequence[Row]) -> Row:
    standing = [row for row in rows if not row.out]
    acting = [row for row in standing if row.doing]
    engaged = sum(bool(row.fighting) for row in standing)
    kinds = _tally([row.doing.partition(" ")[0].rstrip(",") for row in acting], len(acting))
    return Row(
        tuple(row.who[0] for row in rows),
        f"{name} \u00d7{len(rows)}",
        sum(row.hp for row in standing),
        sum(row.max_hp for row in rows),
        sum(row.temporary for row in standing),
        _only([row.ac for row in rows], "\u2013"),
        _only([row.weapon for row in standing]),
        tuple(_tally([state.partition(",")[0] for row in rows for state in row.states], len(rows))),
        "",
        ", ".join(
            filter(
                None,
                (
                    f"{len(standing)} standing",
                    f"{engaged} in melee" if engaged else "",
                    _only([row.place for row in standing]),
                ),
            )
        ),
        _only([row.doing for row in acting], ", ".join(kinds)),
        _only([row.source for row in acting], "various" if any(row.source for row in acting) else ""),
        "",
        not standing,
        all(row.real_dice for row in rows),
        all(row.hidden for row in rows),
        tuple(rows),
    )


def roster(live: LiveFight) -> dict[str, list[Row]]:
    """By side. Places are shown only while they differ."""
    fight = live.fight
    apart = len({where(fight, figure) for side in fight.standing for figure in side}) > 1
    bands: dict[str, dict[str | int, list[Row]]] = {side: {} for side in fight.sides}
    for figure in fight.figures:
        band = bands[fight.sides[figure.side]].setdefault(figure.sheet.group or figure.index, [])
        band.append(_row(live, figure, apart))
    return {
        side: [
            one
            for name, rows in groups.items()
            for one in ([_group(str(name), rows)] if len(rows) >= LARGE_GROUP else rows)
        ]
        for side, groups in bands.items()
    }


def order(live: LiveFight) -> Iterator[Turn]:
    """Nothing until initiative has been rolled."""
    events = live.replay.log.events
    acts = next((event.acts for event in events if isinstance(event, e.Ordered)), ())
    places: dict[tuple[str, int], list[int]] = {}
    for place, act in enumerate(acts):
        places.setdefault((act.who, act.routine), []).append(place)
    reached = -1
    for event in events:
        if isinstance(event, e.Acted) and not isinstance(event, e.Resumed):
            reached = next(
                (place for place in places.get((event.act.who, event.act.routine), ()) if place > reached), reached
            )
            if reached >= 0 and acts[reached].who == event.act.who:
                acts = (*acts[:reached], event.act, *acts[reached + 1 :])
        elif isinstance(event, e.Phase) and event.name == "upkeep" and acts:
            reached = len(acts)
    for place, act in enumerate(acts):
        state: Literal["done", "now", "to come"] = (
            "done" if place < reached else "now" if place == reached else "to come"
        )
        yield Turn(phrases.deed(act, with_weapon=False), phrases.reason(act), act.why.source, state)
