"""Memorised spells, and the flasks, potions, scrolls and wands that a figure carries."""

import re
from collections.abc import Iterable

from fracas.books.names import Index, fold, suggestion
from fracas.books.spells import spells
from fracas.model.sheet import FLASKS, Item
from fracas.reading import values
from fracas.reading.values import quoted

MOST_SPELLS = 200
MOST_USES = 200
WAND_CHARGES = 20
HEALING = ("healing", "extra-healing")

# Potions and wands whose names are not those of their spells.
_KNOWN_AS = Index(
    [
        (("speed",), "haste"),
        (("lightning",), "lightning bolt"),
        (("frost", "cold"), "cone of cold"),
        (("fire",), "fireball"),
        (("flying",), "fly"),
        (("fire resistance",), "resist fire"),
    ]
)
_FLASKS = Index([((name, f"flaming {name}", f"burning {name}"), name) for name in FLASKS])
_CONTAINER = re.compile(r"^(?:flask|vial|bottle|pint)s?(?: of)? | (?:flask|vial)s?$")
_DEVICE = re.compile(r"(potion|scroll|wand)s?(?: of|:)? (.+)|(.+) (potion|scroll|wand)s?")
_DETAIL = re.compile(r"(level )?(\d{1,6})(?:st|nd|rd|th)?(?: (level|charges?|uses?|segments?))?", re.ASCII)


def find_spell(text: str) -> str | None:
    versions = spells().find(text)
    return versions[0].name if versions else None


def spell(text: str) -> str:
    """A spell's name as the tables have it."""
    found = find_spell(text)
    if found is None:
        raise ValueError(f"{quoted(text)} is not a spell in the Players Handbook.{suggestion(text, spells().names)}")
    return found


def memorised(written: Iterable[str]) -> tuple[str, ...]:
    """Spells by name, each as often as it is memorised."""
    parts = [part for text in written for part in values.pieces(values.tidy(text))]
    found: list[str] = []
    unknown: list[str] = []
    while parts and len(found) + 10 * len(unknown) <= MOST_SPELLS:
        count, name = values.counted(parts.pop(0))
        # Some names have a comma of their own: `silence, 15' radius`, `power word, stun`.
        if parts and not (after := values.counted(parts[0]))[1].isdigit():
            whole = next((rest for rest in (parts[0], after[1]) if find_spell(f"{name}, {rest}")), None)
            if whole is not None:
                name, count = f"{name}, {whole}", count if whole == parts[0] else after[0]
                parts.pop(0)
        try:
            found += [] if values.is_none(name) else [spell(name)] * (1 if count is None else count)
        except ValueError as error:
            unknown.append(str(error))
    if unknown:
        raise ValueError(" ".join(unknown))
    if len(found) > MOST_SPELLS:
        raise ValueError(f"That is more than {MOST_SPELLS} spells.")
    return tuple(found)


def find_flask(text: str) -> str | None:
    return _FLASKS.find(_CONTAINER.sub("", text))


def device_spell(kind: str, text: str) -> str:
    """What a potion, scroll or wand `of` these words holds."""
    if kind == "potion":
        for name in HEALING:
            if fold(name) == fold(text):
                return name
    found = find_spell(text) or _KNOWN_AS.find(text)
    if found is None:
        hint = suggestion(text, (*(HEALING if kind == "potion" else ()), *spells().names))
        raise ValueError(f"A {kind} of {quoted(text)} is not known: it must hold a Players Handbook spell.{hint}")
    return found


def find_item(text: str) -> Item | None:
    """Read `3 oil`, `potion of healing` or `wand of fireballs (5 charges, level 6)`; None if it is no such thing."""
    text = values.tidy(text)
    details: list[str] = []
    if bracketed := re.fullmatch(r"(.+?) ?\(([^()]*\d[^()]*)\)", text):
        text, details = bracketed[1], values.pieces(bracketed[2])
    count, text = values.counted(text)
    if flask := find_flask(text):
        item = Item("flask", flask)
    elif device := _DEVICE.fullmatch(text):
        kind = device[1] or device[4]
        name = device_spell(kind, device[2] or device[3])
        item = Item("wand", name, WAND_CHARGES) if kind == "wand" else Item("scroll", name)
        item = item._replace(kind="potion") if kind == "potion" else item
    else:
        return None
    for detail in details:
        found = _DETAIL.fullmatch(detail.removeprefix("x"))
        if found is None:
            raise ValueError(f"{quoted(detail)} should be like '5 charges', 'level 6' or '3 segments'.")
        if found[1] or found[3] == "level":
            item = item._replace(level=values.whole(found[2], 1, 100))
        elif (found[3] or "").startswith("segment"):
            item = item._replace(segments=values.whole(found[2], 1, 100))
        else:
            item = item._replace(uses=int(found[2]))
    return item._replace(uses=values.whole(str(item.uses * (1 if count is None else count)), 0, MOST_USES))


def item_text(item: Item) -> str:
    """An item as it is written in a file."""
    details = [f"{item.uses} charges"] if item.kind == "wand" else []
    details += [f"level {item.level}"] if item.level else []
    details += [f"{item.segments} segments"] if item.segments else []
    several = item.uses != 1 and item.kind != "wand"
    text = item.name if item.kind == "flask" else f"{item.kind}{'s' * several} of {item.name}"
    return (f"{item.uses} {text}" if several else text) + (f" ({', '.join(details)})" if details else "")
