"""The party as it would walk into its next fight, written as entries of an encounter."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fracas.model import conditions
from fracas.model.conditions import DEAD, DYING, LOST, UNCONSCIOUS
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.sheet import Item, Sheet
from fracas.party.own_sheet import own_sheet
from fracas.reading.combatants import to_mapping
from fracas.reading.entries.magic import item_text

Written = dict[str, Any]

_LOWEST_HP = -9


def members(fight: Fight) -> list[Figure]:
    """The living of the players' side, or failing that of the first."""
    side = next((figure.side for figure in fight.figures if figure.sheet.player), 0)
    return [figure for figure in fight.figures if figure.side == side and not figure.conditions & DEAD]


def carried(fight: Fight) -> list[Written]:
    """With its wounds, and without what it has used up. The dying will have been bound, and bruises have faded."""
    return [_as_it_stands(figure) for figure in members(fight)]


def rested(fight: Fight) -> list[Written]:
    """At full hit points, with the spells that it began this fight with."""
    return [_entry(figure) | {"hp": figure.max_hp} for figure in members(fight)]


@lru_cache(maxsize=4096)
def _written(sheet: Sheet) -> Written:
    return {key: value for key, value in to_mapping(sheet).items() if key not in ("wounds", "conditions")}


def _entry(figure: Figure) -> Written:
    sheet = own_sheet(figure)
    items = {"items": [item_text(item) for item in _items(figure)]} if sheet.items else {}
    return _written(sheet) | {"player": sheet.player} | items


def _as_it_stands(figure: Figure) -> Written:
    entry = _entry(figure)
    entry["hp"] = f"{max(figure.max_hp - figure.real, _LOWEST_HP)}/{figure.max_hp}" if figure.real else figure.max_hp
    if figure.sheet.spells:
        entry["spells"] = list(figure.spells)
    kept = [effect for effect in figure.effects if not effect.ends_with_fight]
    lasting = figure.conditions & LOST | (UNCONSCIOUS if figure.conditions & DYING else 0)
    for effect in kept:
        lasting |= effect.conditions
    if lasting:
        entry["conditions"] = list(conditions.names(lasting))
    if names := [effect.name for effect in kept if effect.name and effect.name not in figure.sheet.notes]:
        entry["notes"] = f"{figure.sheet.notes} From an earlier fight: {', '.join(names)}.".strip()
    return entry


def _items(figure: Figure) -> Iterator[Item]:
    spent = Counter(figure.spent)
    for item in figure.sheet.items:
        name = item.name if item.kind == "flask" else f"{item.kind} of {item.name}"
        used = min(spent[name], item.uses)
        spent[name] -= used
        if used < item.uses:
            yield item._replace(uses=item.uses - used)
