"""Finds which weapon, arrow, potion or scroll a declaration means, among those that are carried."""

import re

from fracas.books.magic_items import magic_items, stem
from fracas.books.names import fold, singulars
from fracas.books.weapons import Weapon, weapons
from fracas.model.sheet import Item, Sheet
from fracas.reading.declarations.device_uses import ARTICLE, is_called
from fracas.reading.entries import magic, treasure
from fracas.reading.library import Library


def find_weapon(sheet: Sheet, text: str) -> str | None:
    """The title of a carried weapon: by that title, by name or alias, or by a word such as `sword`."""
    carried = sheet.weapons
    text = ARTICLE.sub("", text)
    special = [weapon for weapon in carried if weapon.called]
    if special and (named := _special(special, text)):
        return named
    plus = re.search(r"[+-]\d{1,3}\b", text)
    if plus:
        carried = tuple(weapon for weapon in carried if weapon.plus == int(plus[0]))
        text = text.replace(plus[0], "")
    forms = set(singulars(text)) - {""}
    book = weapons().find(text)
    for found in (
        [weapon for weapon in carried if fold(weapon.material + weapon.name) in forms and (plus or not weapon.plus)],
        [weapon for weapon in carried if {fold(weapon.name), fold(weapon.material + weapon.name)} & forms],
        [weapon for weapon in carried if book and weapon.name == book.name],
        [weapon for weapon in carried if forms & set(map(fold, weapon.name.split()))],
    ):
        if found:
            return found[0].title
    return None


def _special(carried: list[Weapon], text: str) -> str | None:
    row = magic_items().find(text)
    starts = (fold(text), fold(stem(row.name))) if row else (fold(text),) * (weapons().find(text) is None)
    exact = [weapon for weapon in carried if fold(weapon.called) == fold(text)]
    near = [
        weapon for weapon in carried if len(text) > 3 and "+" not in text and fold(weapon.called).startswith(starts)
    ]
    return next((weapon.title for weapon in exact or near), None)


def ammunition(sheet: Sheet, text: str) -> str:
    quiver = [item for item in sheet.items if item.kind == "ammunition"]
    wanted = treasure.find(ARTICLE.sub("", text), Library()) if quiver and text else None
    names = [item.name for item in wanted.items] if wanted else []
    named = (item for item in quiver if item.name in names or is_called(item, text))
    return min(named, key=lambda item: item.name not in names, default=Item("ammunition", "")).name


def held(sheet: Sheet, kind: str, text: str) -> str:
    """What a potion, scroll or wand is of. One that is carried comes before the tables."""
    carried = (item for item in sheet.items if item.kind == kind)
    named = next((item.name for item in carried if is_called(item, f"{kind} of {text}")), None)
    if named or kind != "potion":
        return named or magic.device_spell(kind, text)
    spell = magic.find_item(f"potion of {text}")
    has_it = spell and any(item[:2] == spell[:2] for item in sheet.items)
    return spell.name if spell and has_it else magic.device_spell(kind, text)
