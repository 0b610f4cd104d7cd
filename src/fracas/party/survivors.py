"""The party as it would walk into its next fight, written as entries of an encounter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from fracas.books.amounts import Amount
from fracas.books.weapons import Weapon
from fracas.model import conditions
from fracas.model.conditions import DEAD, DYING, LOST, UNCONSCIOUS
from fracas.model.errors import BadInput
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.sheet import Item, Sheet
from fracas.party.own_sheet import own_sheet
from fracas.reading.combatants import to_mapping
from fracas.reading.encounters.saved_parties import readable
from fracas.reading.entries.writing import item_entry, weapons_entry
from fracas.rules.field.saddle import mount_of

Written = dict[str, Any]

_LOWEST_HP = -9


def members(fight: Fight) -> list[Figure]:
    """The living of the players' side, or failing that of the first."""
    side = next((figure.own_side for figure in fight.figures if figure.sheet.player), 0)
    living = (figure for figure in fight.figures if figure.own_side == side and not figure.conditions & DEAD)
    return [figure for figure in living if not figure.sheet.rider]


class Survivor(NamedTuple):
    """A sheet, and the fields of it that a fight has changed."""

    sheet: Sheet
    hp: Amount
    wounds: int
    spells: tuple[str, ...]
    items: tuple[Item, ...]
    conditions: int
    notes: str
    weapons: tuple[Weapon, ...]
    mount: Sheet | None
    mounted: bool

    def changes(self) -> dict[str, Any]:
        return {field: value for field, value in self._asdict().items() if field != "sheet"}

    def entry(self) -> Written:
        sheet, most = self.sheet, self.hp.bonus
        entry = _written(sheet) | {
            "player": sheet.player,
            "hp": f"{most - self.wounds}/{most}" if self.wounds else most,
        }
        if sheet.mount:
            entry |= {"mount": _written(self.mount) if self.mount else "none"}
            entry = {key: value for key, value in entry.items() if self.mount or key not in ("mount", "mounted")}
        entry |= {"items": list(map(item_entry, self.items))} if sheet.items else {}
        entry |= weapons_entry(replace(sheet, weapons=self.weapons)) if self.weapons != sheet.weapons else {}
        entry |= {"spells": list(self.spells)} if sheet.spells else {}
        entry |= {"conditions": list(conditions.names(self.conditions))} if self.conditions else {}
        return entry | ({"notes": self.notes} if self.notes != sheet.notes else {})


def carried(fight: Fight) -> list[Written]:
    return [as_it_stands(figure, mount_of(fight, figure)).entry() for figure in members(fight)]


def rested(fight: Fight) -> list[Written]:
    """At full hit points, with the spells that it began this fight with."""
    return [_rested(figure, mount_of(fight, figure)).entry() for figure in members(fight)]


@lru_cache(maxsize=4096)
def _written(sheet: Sheet) -> Written:
    try:
        written = to_mapping(sheet)
    except (BadInput, ValueError):
        # No step may fail for the sake of the next fight. The saved file has the whole sheet beside this.
        written = {"name": sheet.name}
    return {key: value for key, value in written.items() if key not in ("wounds", "conditions")}


@lru_cache(maxsize=1024)
def _steed(sheet: Sheet, max_hp: int, wounds: int) -> Sheet:
    return replace(sheet, hp=Amount((), max_hp), wounds=wounds, conditions=0)


def _rested(figure: Figure, mount: Figure | None = None) -> Survivor:
    """A mount that has been lost is no longer on the sheet."""
    sheet = readable(own_sheet(figure))
    steed = sheet.mount
    if steed and mount:
        steed = None if mount.conditions & LOST else _steed(steed, mount.max_hp, 0)
    mounted = sheet.mounted and (steed is not None or sheet.mount is None)
    items, weapons = tuple(_items(figure, sheet)), tuple(_weapons(figure, sheet))
    return Survivor(sheet, Amount((), figure.max_hp), 0, sheet.spells, items, 0, sheet.notes, weapons, steed, mounted)


def as_it_stands(figure: Figure, mount: Figure | None = None) -> Survivor:
    """With its wounds, and without what it has used up. The dying will have been bound, and bruises have faded."""
    kept = [effect for effect in figure.effects if not effect.ends_with_fight]
    lasting = figure.conditions & LOST | (UNCONSCIOUS if figure.conditions & DYING else 0)
    for effect in kept:
        lasting |= effect.conditions
    rested = _rested(figure, mount)
    if mount and rested.mount:
        rested = rested._replace(mount=_steed(rested.mount, mount.max_hp, min(mount.real, mount.max_hp - 1)))
    notes, spells = rested.notes, tuple(name for name in figure.spells if name in rested.spells)
    if names := [effect.name for effect in kept if effect.name and effect.name not in notes]:
        notes = f"{notes} From an earlier fight: {', '.join(names)}.".strip()
    wounds = min(figure.real, figure.max_hp - _LOWEST_HP)
    return rested._replace(wounds=wounds, spells=spells, conditions=lasting, notes=notes)


def _items(figure: Figure, sheet: Sheet) -> Iterator[Item]:
    """An empty quiver is kept, since arrows that are not listed are not counted; so is a sword's lack of charges."""
    spent = Counter(figure.spent)
    titles = {weapon.title for weapon in sheet.weapons}
    for item in sheet.items:
        if item.kind in ("worn", "power"):
            yield item
            continue
        used = min(spent[item.label] - spent.pop(f"+{item.label}", 0), item.uses)
        spent[item.label] -= max(used, 0)
        plain_arrows = item.kind == "ammunition" and " " not in item.name
        if used < item.uses or plain_arrows or item.name in titles:
            yield item._replace(uses=item.uses - used)


def _weapons(figure: Figure, sheet: Sheet) -> Iterator[Weapon]:
    """What was thrown is picked up again, unless its magic served but once."""
    for weapon in sheet.weapons:
        gone = figure.spent.count(weapon.title) if any(tag.name == "one_use" for tag in weapon.powers) else 0
        yield replace(weapon, number=weapon.number - gone) if gone else weapon
