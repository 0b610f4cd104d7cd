"""What any odds rest on: the tactics assumed, and whatever was left out."""

from collections.abc import Iterable, Iterator

from fracas.model.encounter import Encounter, Scene
from fracas.model.sheet import Sheet
from fracas.rules.effects.survey import left_to_referee
from fracas.tactics.default import DESCRIPTION


def unread(encounter: Encounter) -> tuple[str, ...]:
    """Words of a stat block that were not understood may be the very power that matters."""
    entries = (entry for entry in encounter.entries if entry.unread)
    return tuple(
        f"{entry.sheets[0].group or entry.sheets[0].name}: not read ({', '.join(entry.unread)})" for entry in entries
    )


def not_modelled(sheets: Iterable[Sheet], scene: Scene) -> tuple[str, ...]:
    """Each power, spell or device that only a referee could apply."""
    found: dict[str, None] = {}
    for sheet in sheets:
        found |= dict.fromkeys(f"{sheet.group or sheet.name}: {topic}" for topic in left_to_referee(sheet))
    return tuple(found)


def tactics(sheets: Iterable[Sheet]) -> tuple[str, ...]:
    """The default tactics, and then any standing orders."""
    sheets = list(sheets)
    ordered = (sheet for sheet in sheets if any(sheet.orders))
    return (
        DESCRIPTION,
        *dict.fromkeys(f"{sheet.group or sheet.name}: {sheet.orders}." for sheet in ordered),
        *dict.fromkeys(_usual_spells(sheets)),
    )


def _usual_spells(sheets: Iterable[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        if any(tag.name == "usual_spells" for tag in sheet.powers):
            names = ", ".join(dict.fromkeys(sheet.spells))
            yield f"{sheet.group or sheet.name} was given no spells, so these are assumed: {names}."
