"""A stat block once read: as an encounter entry, and as the plain figures that it states."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from fracas.books.weapons import weapons
from fracas.reading.text.statblocks.blows import is_usual
from fracas.reading.text.statblocks.creatures import singular
from fracas.reading.text.statblocks.draft import Arm, Draft
from fracas.reading.text.statblocks.tokens import Token, spelt

Value = str | list[str] | dict[str, str] | list[str | dict[str, str]]
_TELLING = ("or", "fights", "attacks", "damage")  # Joining words without which an unread phrase would mislead.


@dataclass(frozen=True, slots=True)
class Block:
    """`mapping` is an entry as an encounter file would give it. `stated` has only what the text itself says."""

    line: int
    mapping: dict[str, Value]
    stated: dict[str, Any]
    unread: tuple[str, ...]

    @property
    def name(self) -> str:
        return str(self.mapping["name"])


def finished(draft: Draft) -> Block:
    count = draft.count or (str(draft.figures) if draft.figures > 1 else "")
    mapping: dict[str, Value] = {
        "name": singular(draft.name) if count not in ("", "1") else draft.name,
        "count": count,
        "monster": draft.monster["name"] if draft.monster else "",
        "class": "/".join(draft.classes),
        "level": list(map(str, draft.levels)) if draft.level_a_figure else "/".join(map(str, draft.levels)),
        **draft.values,
        "hp": draft.hp if len(set(draft.hp)) > 1 else "".join(draft.hp[:1]),
        **_fighting(draft),
        "spells": draft.spells,
        "items": draft.items,
        "powers": "; ".join(map(str, draft.powers.values())),
    }
    unread = tuple(text for part in _joined(draft.parts) for text in _unread(part))
    return Block(draft.line, {key: value for key, value in mapping.items() if value}, _stated(draft), unread)


def _fighting(draft: Draft) -> dict[str, Value]:
    """Whether listed damage is a weapon's or the creature's own decides who can fend, and who has a speed factor."""
    routine, rate = draft.routine, draft.number_of_attacks
    arms = list(draft.arms.values())
    in_hand = [blow for blow in routine if blow.arm or blow.by_weapon]
    usually_armed = draft.monster["attacks"].startswith("weapon") if draft.monster else bool(arms) and len(routine) < 2
    armed = bool(in_hand or draft.by_weapon or usually_armed or draft.classes or draft.levels)
    if armed and len({(blow.damage, blow.part) for blow in routine}) == 1 and not routine[0].part:
        in_hand = routine
    own = [blow for blow in routine if blow not in in_hand]
    named = [blow.arm for blow in in_hand if blow.arm]
    held = next(iter(named or [arm for arm in arms if weapons()[arm.name].damage] or arms), None)
    second = named[1] if len(routine) == len(named) == 2 and named[1] is not held else None
    second = second if second and weapons()[second.name].damage else None
    found: dict[str, Value] = {}
    if own:
        found["attacks"] = "/".join(
            f"{blow.part} {blow.damage}".strip() if blow in own else "weapon" for blow in routine
        )
    if own and not in_hand:
        held, found["weapon"] = None, "none" if arms else ""
    elif draft.values.get("weapon") == "none":
        held = second = None
    elif held:
        found["weapon"] = _arm(held)
    found["off_hand"] = _arm(second) if second else ""
    carried: list[str | dict[str, str]] = [_arm(arm) for arm in arms if arm is not held and arm is not second]
    found["weapons"] = carried
    if in_hand and in_hand[0].damage:
        found["damage"] = str(in_hand[0].damage)
    if "/" in rate or (rate not in ("", "1") and not own and not second and (armed or arms)):
        found["rate"] = rate
    # An entry has room for one listed damage; a second weapon does what the book says.
    for blow in in_hand[1:]:
        if blow.damage and blow.damage != in_hand[0].damage and not (blow.arm and is_usual(blow.arm, blow.damage)):
            for token in blow.tokens:
                token.used = False
    return found


def _arm(arm: Arm) -> str | dict[str, str]:
    details = {"speed": arm.speed, "length": arm.length, "number": str(arm.number) if arm.number > 1 else ""}
    stated = {key: value for key, value in details.items() if value}
    return {"name": arm.title, **stated} if stated else arm.title


def _stated(draft: Draft) -> dict[str, Any]:
    def one_or_all(values: list[Any]) -> Any:
        return values[0] if len(values) == 1 else values

    def whole(text: str) -> int | str:
        return int(text) if text.lstrip("-").isdigit() else text

    hp = [int(each.partition("/")[0]) for each in draft.hp if each.replace("/", "").isdigit()]
    stated = {
        "count": whole(draft.count),
        "ac": whole(draft.values.get("ac", "")),
        "hd": draft.values.get("hd", ""),
        "class": one_or_all(draft.classes),
        "level": one_or_all(draft.levels),
        "hp": hp * min(draft.figures, 10_000) if len(hp) == 1 else hp,
        "move": whole(draft.values.get("move", "")),
        "attacks": whole(draft.number_of_attacks),
        "damage": [[blow.damage.least, blow.damage.most] for blow in draft.routine if blow.damage],
    }
    return {key: value for key, value in stated.items() if value not in ("", [])}


def _joined(parts: list[list[Token]]) -> Iterator[list[Token]]:
    """Puts wrapped lines together again."""
    run: list[Token] = []
    for part in parts:
        if run and (part[0].gap > 1 or not part[0].text[:1].islower() or run[-1].text == "."):
            yield run
            run = []
        run += part
    yield run


def _unread(tokens: list[Token]) -> Iterator[str]:
    """Each stretch of tokens that nothing used, unless it is only joining words and punctuation."""
    run: list[Token] = []
    for token in (*tokens, None):
        if token is not None and not token.used and token.text != ";":
            run.append(token)
            continue
        if not all(each.filler or not each.text for each in run):
            yield _trimmed(spelt(list(dropwhile(_joins, run))))
        run = []


def _joins(token: Token) -> bool:
    return token.word in (",", ".") or (token.filler and token.text.islower() and token.word not in _TELLING)


def _trimmed(text: str) -> str:
    text = text.lstrip(",.:)]|/ ").rstrip(",:([|/ ").removeprefix("- ")
    if text.count("(") != text.count(")"):
        text = text.rstrip(".").removeprefix("(") if text.count("(") > text.count(")") else text.rstrip(").")
    return text
