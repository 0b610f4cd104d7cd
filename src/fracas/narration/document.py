"""Events and figures as JSON."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from fracas.model import events as e
from fracas.model.fight import Fight
from fracas.narration import phrases
from fracas.narration.words import fill

Json = dict[str, Any]

_TYPES = {
    e.Rolled: "roll",
    e.Acted: "act",
    e.SpellEnded: "spell",
    e.HandedOver: "referee",
    e.Wounded: "wound",
    e.Ordered: "order",
}


def combatants(fight: Fight) -> list[Json]:
    return [_status(fight.status(it)) | {"spells": list(it.spells), "items": it.stock} for it in fight.figures]


def _status(status: e.Status) -> Json:
    return {
        "name": status.name,
        "side": status.side,
        "ac": status.ac,
        "hp": status.hp,
        "max_hp": status.max_hp,
        "temporary_damage": status.temporary,
        "conditions": list(status.conditions),
        "effects": [{"name": name, "rounds": rounds} for name, rounds in status.effects],
        "weapon": status.weapon or None,
        "position": status.position,
        "height": status.aloft,
    }


def entries(event: e.Event) -> Iterator[Json]:
    """An event's JSON. A roll of several dice gives one entry a die, with the modifiers and total on the last."""
    kind = _TYPES.get(type(event)) or type(event).__name__.lower()
    stamp: Json = {"type": kind, "round": event.round} | ({"beat": event.beat} if event.beat else {})
    if not isinstance(event, e.Rolled):
        yield stamp | _facts(event)
        return
    request = event.request
    stamp |= {"roll": request.roll.name, "who": request.who, "target": request.target, "source": request.roll.source}
    stamp |= {"using": request.using} if request.using else {}
    dice = [{"die": die, "face": face} for die, face in zip(request.dice, event.faces, strict=True)]
    for die in dice[:-1]:
        yield stamp | die | {"modifiers": []}
    modifiers = [
        {"name": rule.name, "value": value, "source": rule.source} for rule, value in request.modifiers.items()
    ]
    outcome: Json = {"base": request.base, "need": request.need, "success": event.success, "total": event.total}
    outcome |= {"bonus": request.bonus or None, "row": event.row or None}
    last = dice[-1] if dice else {"type": "sum"}
    yield stamp | last | {"modifiers": modifiers} | {key: value for key, value in outcome.items() if value is not None}


def _act(act: e.Planned) -> Json:
    return {
        "who": act.who,
        "action": act.declaration.kind,
        "target": act.targets[0] if act.targets else None,
        "text": phrases.deed(act),
        "why": phrases.reason(act),
        "source": act.why.source,
    }


def _facts(event: e.Event) -> Json:
    if isinstance(event, e.Acted):
        looks_back = {} if event.looks_back is None else {"looks_back": event.looks_back}
        return _act(event.act) | {"simultaneous": event.simultaneous} | looks_back
    if isinstance(event, e.Ordered):
        return {"acts": [_act(act) for act in event.acts]}
    if isinstance(event, e.Roster):
        return {"combatants": [_status(status) for status in event.figures]}
    if isinstance(event, e.Initiative):
        return {"dice": dict(event.dice)}
    if isinstance(event, e.Experience):
        return {"total": sum(dict(event.values).values()), "values": dict(event.values), "shares": dict(event.shares)}
    if isinstance(event, e.Ruled):
        text = fill(event.rule, event.number, who=event.who, target=event.target, what=event.what)
        return {"figure": event.who or None, "text": text, "source": event.rule.source}
    if isinstance(event, e.Lapsed):
        return {"who": event.who, "why": event.why.name.format(what=event.what), "source": event.why.source}
    if isinstance(event, e.Refused):
        return {
            "who": event.who,
            "declaration": phrases.phrase(event.declaration, event.targets),
            "reason": event.reason,
        }
    plain = {field.name: getattr(event, field.name) for field in fields(event) if not field.kw_only}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in plain.items()}
