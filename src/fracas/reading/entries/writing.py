"""From a sheet back to an entry, so that a party can be saved, edited in a form, and read again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields as dataclass_fields
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from fracas.books.magic_items import BOOK
from fracas.books.monsters import monsters
from fracas.books.weapons import Missile, Weapon
from fracas.model import conditions
from fracas.model.sheet import EMPTY_HANDED, Item, Sheet
from fracas.reading import values
from fracas.reading.entries import arms, equipment, fields, magic, own_magic, sheets, treasure
from fracas.reading.library import Library
from fracas.reading.nodes import plain
from fracas.reading.report import Report

Written = dict[str, Any]

INPUTS = tuple(field.name for field in dataclass_fields(Sheet) if field.init)
_EVILS = {None: "evil", True: "chaotic evil", False: "lawful evil"}
_WEAPON_INPUTS = tuple(field.name for field in dataclass_fields(Weapon) if field.init)


def differences(one: Sheet, other: Sheet) -> set[str]:
    """The fields in which two sheets differ. Sheets themselves compare by identity."""
    found = {field for field in INPUTS if getattr(one, field) != getattr(other, field)}
    return found - {"mount"} if one.mount and other.mount and not differences(one.mount, other.mount) else found


def to_mapping(sheet: Sheet) -> Written:
    """An entry of plain JSON values that reads back as this sheet, saying only what defaults would get wrong.

    It stands alone: a user's own monsters and weapons are written out in full.
    """
    written: Written = {"name": sheet.name}
    row = monsters().find(sheet.monster)
    if row and row["name"] == sheet.monster:
        written["monster"] = sheet.monster
    elif sheet.hit_dice:
        written["hd"] = str(sheet.hit_dice)
    if sheet.classes:
        written["class"] = "/".join(name for name, _ in sheet.classes)
        written["level"] = _number("/".join(str(level) for _, level in sheet.classes))
    elif len(written) == 1:
        written["level"] = 0
    # Each key can move the defaults of those after it, so the entry is read again after every one.
    wrong = differences(sheet, _read(written))
    for _ in range(2):
        for governed, write in _WRITERS:
            if wrong.intersection(governed.split()) and not (more := write(sheet)).items() <= written.items():
                written |= more
                wrong = differences(sheet, _read(written))
    return written


def _read(written: Written) -> Sheet:
    report, library = Report(), Library()
    stated = fields.read(plain(written), library, report)
    report.settle()
    return sheets.entry(stated, library)[0].sheets[0]


def _number(text: str) -> int | str:
    return int(text) if text.isascii() and text.isdigit() and text == str(int(text)) else text


def rate_text(rate: float) -> str:
    """1.5 is `3/2`."""
    fraction = Fraction(rate).limit_denominator(9)
    return str(fraction) if float(fraction) == rate else f"{rate:.6f}"


def weapon_words(weapon: Weapon) -> str:
    """A weapon in words, as far as words go: `2 silver daggers +1 (venom B)`."""
    several = weapon.number != (1 if weapon.called else arms.USUAL_NUMBER.get(weapon.name, 1))
    qualities = (
        ("", "specialised", "double specialised")[weapon.specialised],
        "" if weapon.proficient else "not proficient",
        "built for strength" if weapon.built_for_strength else "",
        weapon.venom and f"venom {weapon.venom}",
    )
    said = ", ".join(filter(None, qualities))
    return (f"{weapon.number} x " if several else "") + weapon.title + (f" ({said})" if said else "")


def _figure(name: str, value: Any) -> Any:
    if name == "rate":
        return _number(rate_text(value))
    if name == "specialised":
        return ("no", "yes", "double")[value]
    if name == "missile" and value:
        return {part: _figure(part, getattr(value, part)) for part in Missile._fields}
    if name == "powers":
        return [str(tag) for tag in value]
    if name in ("against_armour", "ranges") and value:
        return list(value)
    if isinstance(value, bool | int | float):
        return value
    return str(value) if value else "none"


def item_entry(item: Item) -> str | Written:
    """In words if today's table gives the very same item for them, and otherwise in full."""
    text = magic.item_text(item)
    if not (item.powers or item.does):
        return text
    with suppress(ValueError):
        if (found := treasure.find(values.tidy(text), Library())) and found.items == (item,):
            return text
    return own_magic.item_entry(item)


def apart(written: list[str | Written]) -> list[str | Written]:
    """`long sword +1` and then `flame tongue` would be read as one sword."""
    found = written[:1]
    for last, one in pairwise(written):
        joins = isinstance(last, str) and isinstance(one, str) and equipment.continues(last, ",", one)
        found.append({"name": one} if joins else one)
    return found


def _weapon(weapon: Weapon) -> str | Written:
    library = Library()
    name = weapon.name
    usual = Weapon(name)
    special = treasure.find(values.tidy(weapon_words(weapon)), library) if weapon.source == BOOK else None
    if special and special.weapon and special.weapon.name == weapon.name:
        name, usual = weapon_words(weapon), special.weapon
    elif library.find_weapon(name):
        name = weapon_words(replace(weapon, called=""))
        usual = arms.from_words(name, library)
    figures = [part for part in _WEAPON_INPUTS if getattr(weapon, part) != getattr(usual, part)]
    if not figures:
        return name
    if "damage" in figures:
        figures = [part for part in figures if part != "damage_large"]
        figures += ["damage_large"] if weapon.damage_large != weapon.damage else []
    if "missile" not in figures and "damage" not in figures and not library.find_weapon(weapon.name):
        figures.append("damage")
    return {"name": name} | {part: _figure(part, getattr(weapon, part)) for part in figures}


def weapons_entry(sheet: Sheet) -> Written:
    carried = apart([_weapon(weapon) for weapon in sheet.weapons])
    if len(carried) == 1 and sheet.wielding == 0 and sheet.weapons[0].damage:
        return {"weapon": carried[0]}
    written: Written = {"weapons": carried} if carried else {}
    if sheet.wielding != 0:
        written["weapon"] = "none" if sheet.wielding == EMPTY_HANDED else carried[sheet.wielding]
    if sheet.off_hand != EMPTY_HANDED:
        written["off_hand"] = carried[sheet.off_hand]
    return written


def routine_text(routine: Sequence[Weapon | None]) -> str:
    return ", ".join(f"{attack.name} {attack.damage}" if attack else "weapon" for attack in routine) or "none"


def _hit_points(sheet: Sheet) -> Written:
    if sheet.hp and not sheet.hp.dice and sheet.hp.bonus - sheet.wounds >= -100:
        return {"hp": f"{sheet.hp.bonus - sheet.wounds}/{sheet.hp}" if sheet.wounds else sheet.hp.bonus}
    return {"hp": str(sheet.hp or "roll")} | ({"wounds": sheet.wounds} if sheet.wounds else {})


def _powers(sheet: Sheet) -> Written:
    inherited = monsters().find(sheet.monster) is not None
    return {"powers": ["none"] * (inherited or not sheet.powers) + [str(tag) for tag in sheet.powers]}


def _spells(sheet: Sheet) -> Written:
    own = {"own_spells": list(map(own_magic.spell_entry, sheet.own_spells))} if sheet.own_spells else {}
    return own | {"spells": list(sheet.spells)}


def _armour(sheet: Sheet) -> Written:
    name = sheet.armour.name if sheet.armour else "natural"
    return {"armour": f"{name} {sheet.armour_plus:+d}" if sheet.armour_plus else name}


def _as_it_is(field: str, key: str = "", blank: str = "none") -> tuple[str, Callable[[Sheet], Written]]:
    def write(sheet: Sheet) -> Written:
        value = getattr(sheet, field)
        return {key or field: value if isinstance(value, int) else _number(str(value)) if value else blank}

    return field, write


_WRITERS: tuple[tuple[str, Callable[[Sheet], Written]], ...] = (
    _as_it_is("hit_dice", "hd"),
    *(_as_it_is(field) for field in ("group", "race", "sex", "size", "height", "weight", "turn_as")),
    _as_it_is("monster", "species"),
    _as_it_is("dual", "dual_classed"),
    _as_it_is("old_class", "uses_old_class"),
    ("hp wounds", _hit_points),
    ("powers", _powers),
    _as_it_is("strength", "str"),
    _as_it_is("strength_in_melee", "str_in_melee"),
    *(_as_it_is(name, name[:3]) for name in ("dexterity", "constitution", "intelligence", "wisdom", "charisma")),
    ("weapons wielding off_hand", weapons_entry),
    ("natural", lambda sheet: {"attacks": routine_text(sheet.natural)}),
    ("armed", lambda sheet: {"armed": routine_text(sheet.armed)}),
    ("stated_rate", lambda sheet: {"rate": _figure("rate", sheet.stated_rate)}),
    ("shield shield_plus", lambda sheet: {"shield": f"{sheet.shield_plus:+d}" if sheet.shield_plus else sheet.shield}),
    ("armour armour_plus", _armour),
    ("mount", lambda sheet: {"mount": to_mapping(sheet.mount) if sheet.mount else "none"}),
    ("belongings", lambda sheet: {"carries": list(sheet.belongings)}),
    *(_as_it_is(field) for field in ("protection", "helmet", "gorget", "encumbered", "mounted")),
    _as_it_is("stated_ac", "ac", "by armour"),
    _as_it_is("stated_move", "move", "by armour"),
    _as_it_is("altitude", blank="usual"),
    ("own_spells spells", _spells),
    ("items", lambda sheet: {"items": [item_entry(item) for item in sheet.items]}),
    *(_as_it_is(field) for field in ("kind", "shape", "magic_resistance", "notes", "player", "leader", "hidden")),
    ("evil chaotic", lambda sheet: {"alignment": _EVILS[sheet.chaotic] if sheet.evil else "neutral"}),
    *(_as_it_is(field) for field in ("morale", "variable", "cover", "concealment")),
    _as_it_is("orders", "tactics"),
    ("conditions", lambda sheet: {"conditions": [n for bit, n in conditions.NAMES.items() if sheet.conditions & bit]}),
)
