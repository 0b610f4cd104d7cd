"""What an act came to, in a few words."""

from collections import Counter

from fracas.model import events as e
from fracas.narration.words import listed

_UNSAID = ("frightened", "surrendered")
_SAID_BY_ROW = ("kneeling", "prone", "grappled", "leg held", "both legs held")


def summary(events: list[e.Event], act: e.Planned) -> str:
    rolled = [event for event in events if isinstance(event, e.Rolled)]
    own = [event for event in rolled if event.request.who == act.who]
    words = []
    if any(event.request.roll.name == "fend-off" and event.success for event in rolled):
        words.append("fended off")
    attacks = [event.success for event in own if event.request.roll.name == "attack"]
    if act.declaration.kind == "flee" and any(event.request.roll.name == "attack" for event in rolled):
        words.append("struck at")
    if act.declaration.kind == "cast" and not any(isinstance(event, e.SpellEnded) for event in events):
        words.append("not yet done")
    if attacks:
        hits = attacks.count(True)
        words.append(("hit" if hits else "miss") if len(attacks) == 1 else f"{hits} of {len(attacks)} hit")
    rows = [event.row for event in own if event.request.roll.name == "result"]
    if rows and act.declaration.kind != "pummel":
        words.append(rows[-1])
    elif not rows and any(event.request.roll.name in ("chance", "turn") and not event.success for event in own):
        words.append("fails")
    saves = [event.success for event in rolled if event.request.roll.name == "save"]
    if any(saves):
        words.append("saved" if len(saves) == 1 else f"{saves.count(True)} of {len(saves)} saved")
    subject = act.targets[0] if len(act.targets) == 1 else "" if act.targets else act.who
    words += _harm(events, subject, _SAID_BY_ROW if rows else ())
    if any(isinstance(event, e.HandedOver) for event in events):
        words.append("for the referee")
    return ", ".join(words) or ("no harm done" if rows else "")


def _harm(events: list[e.Event], target: str, unsaid: tuple[str, ...]) -> list[str]:
    damage: Counter[str] = Counter()
    states: dict[str, tuple[str, ...]] = {}
    words = []
    for event in events:
        if isinstance(event, e.Wounded):
            damage[event.who] += event.real + event.temporary
        elif isinstance(event, e.Healed):
            words.append(f"{event.points} healed")
        elif isinstance(event, e.SpellEnded) and event.spoiled:
            words.append("spell spoiled")
        elif isinstance(event, e.Changed) and event.gained:
            now = (*states.get(event.who, ()), *(name for name in event.gained if name not in _UNSAID + unsaid))
            states[event.who] = next(((worst,) for worst in ("dead", "dying", "unconscious") if worst in now), now)
    if len(damage) > 2:
        words.insert(0, f"{len(damage)} hurt")
    else:
        words[:0] = (f"{points} damage" + ("" if who == target else f" to {who}") for who, points in damage.items())
    groups: dict[tuple[str, ...], list[str]] = {}
    for who, names in states.items():
        if names:
            groups.setdefault(tuple(dict.fromkeys(names)), []).append(who)
    for names, figures in groups.items():
        who = "" if figures == [target] else f"{figures[0] if len(figures) == 1 else len(figures)} "
        words.append(who + listed(names))
    return words
