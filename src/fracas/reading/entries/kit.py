"""Lists of equipment: weapons, armour, shields and things that are used up, in any mixture."""

import re
from dataclasses import dataclass, field

from fracas.books.armour import Armour, shields, suits
from fracas.books.names import fold, suggestion
from fracas.books.weapons import Weapon, weapons
from fracas.model.sheet import FLASKS, Item
from fracas.reading import values
from fracas.reading.entries import arms, magic
from fracas.reading.library import Library
from fracas.reading.nodes import Node
from fracas.reading.values import quoted

MOST_THINGS = 50
HIDE = ("natural", "hide", "natural hide")
_BARE_HANDS = ("unarmed", "barehands", "emptyhanded", "fists")
_SEPARATORS = r"[,;&]| and (?!a half)|\+ ?(?=[a-z])"


@dataclass
class Kit:
    """Each of the last three is empty unless the list said something about it."""

    weapons: list[Weapon] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    suit: list[tuple[Armour | None, int]] = field(default_factory=list)
    shield: list[int] = field(default_factory=list)
    protection: list[int] = field(default_factory=list)


def shield(text: str) -> int | None:
    """Its plus, or None for no shield."""
    name, bonus = arms.without_plus(values.tidy(text))
    if not name or name == "buckler" or shields().find(name) or shields().find(f"{name} shield"):
        return bonus
    try:
        return bonus if values.flag(name) else None
    except ValueError:
        raise ValueError(f"{quoted(text)} should be yes, no, or a plus such as +1.") from None


def _parts(node: Node) -> list[str | Node]:
    found: list[str | Node] = []
    for member in node.members:
        if isinstance(member.value, dict):
            found.append(member)
            continue
        text = values.tidy(member.text)
        for part in values.pieces(text, _SEPARATORS):
            last = found[-1] if found else None
            # YAML splits [wand of fear (5 charges, level 6)] at its comma, as we do `invisibility, 10' radius`.
            if isinstance(last, str) and (last.count("(") > last.count(")") or _continues(last, part)):
                found[-1] = f"{last}, {part}"
            else:
                found.append(part)
        if len(found) > MOST_THINGS:
            raise ValueError(f"That is more than {MOST_THINGS} things.")
    return found


def _continues(last: str, part: str) -> bool:
    if " of " in last and "(" not in last and not last.startswith(("ring", "cloak")):
        spell = re.sub(r" ?\(.*", "", f"{last.partition(' of ')[2]}, {part}")
        return bool(magic.find_spell(spell) or magic.find_spell(spell.replace(",", " and")))
    return arms.is_quality(part)


def read(node: Node, library: Library, expecting: str = "weapon") -> Kit:
    """`expecting` is weapon, armour or item: it settles what `none` means, and the advice for an unknown word."""
    kit = Kit()
    faults: list[str] = []
    for part in _parts(node):
        try:
            if isinstance(part, Node):
                kit.weapons.append(arms.from_figures(part, library))
            elif not _worn(part, kit, expecting == "armour"):
                _carried(part, kit, library, expecting)
        except ValueError as error:
            faults.append(str(error))
    if faults:
        raise ValueError(" ".join(faults[:5]))
    kit.weapons = [weapon for weapon in kit.weapons if weapon.damage is not None or weapon.missile]
    return kit


def _worn(text: str, kit: Kit, is_armour: bool) -> bool:
    name, bonus = arms.without_plus(text.replace(",", ""))
    name = values.counted(name)[1]
    suit = suits().find(name) or suits().find(re.sub(r" armou?r$", "", name))
    if is_armour and (name in HIDE or values.is_none(name)):
        kit.suit.append((None if name in HIDE else suits()["none"], bonus))
    elif suit and name != "none":
        kit.suit.append((suit, bonus))
    elif shields().find(name) or name == "buckler":
        kit.shield.append(bonus)
    elif re.fullmatch(r"(?:ring|cloak) of protection", name):
        kit.protection.append(bonus or 1)
    else:
        return False
    return True


def _carried(text: str, kit: Kit, library: Library, expecting: str) -> None:
    if values.is_none(text) or fold(text) in _BARE_HANDS:
        return
    if item := magic.find_item(text):
        kit.items.append(item)
        return
    try:
        kit.weapons.append(arms.from_words(text, library))
    except ValueError:
        if expecting == "armour":
            hint = suggestion(arms.without_plus(text)[0], (*suits().names, *shields().names, *HIDE))
            choices = f" The suits are {', '.join(suit.name for suit in suits().entries)}."
            raise ValueError(f"{quoted(text)} is not armour in the tables.{hint or choices}") from None
        if expecting == "item":
            hint = suggestion(values.counted(text)[1], (*FLASKS, "potion of healing", *weapons().names))
            advice = " Write it like 3 oil, potion of healing, scroll of web or wand of fear (5)."
            raise ValueError(f"{quoted(text)} is not an item that a fight can use.{hint or advice}") from None
        raise
