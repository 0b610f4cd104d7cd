"""One weapon, or one routine of natural attacks, from words or from a mapping of its figures."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fracas.books.amounts import Amount
from fracas.books.names import fold
from fracas.books.weapons import Missile, Weapon, natural_attack
from fracas.reading import values
from fracas.reading.entries.power_tags import power_list
from fracas.reading.library import Library
from fracas.reading.nodes import Keys, Node
from fracas.reading.values import quoted

MOST_PLUS = 10
MOST_ATTACKS = 20
USUAL_NUMBER = {"dart": 6, "javelin": 3}
MISSILE_KINDS = ("hurled", "bow", "crossbow", "sling", "boulder")
SPECIALISATIONS = ("other_missile", "bow", "light_crossbow", "heavy_crossbow", "thrown_dagger", "thrown_dart")
MATERIALS = {"silver": "silver", "silvered": "silver", "cold iron": "iron", "iron": "iron", "none": ""}
UNNAMED = ""  # An attack that was given only as dice.

Routine = tuple[Weapon | None, ...]  # None stands for the weapon in hand.

_PLUS = re.compile(r"(?:^|(?<=[ a-z(]))([+-]) ?(\d{1,3})(?![\dd])", re.ASCII)
_MATERIAL = re.compile(r"\b(silvered|silver|cold iron|iron)\b")
_QUALITIES: tuple[tuple[str, str, Any], ...] = (
    (r"double[ -]speciali[sz](?:ed|ation)", "specialised", 2),
    (r"speciali[sz](?:ed|ation)", "specialised", 1),
    (r"(?:not|non)[ -]?proficient|unproficient", "proficient", False),
    (r"built for strength|strength(?= .*bow)", "built_for_strength", True),
    *((rf"(?:with )?(?:venom|poison)(?: type)? {kind}", "venom", kind.upper()) for kind in "abcd"),
)
_ATTACK = re.compile(r"(?:(\d\d?) (?=[a-z]{2}))?([a-z][a-z' -]*?[a-z])?[ :]*\(?((?<![a-z])d?\d[^()]*)?\)?", re.ASCII)
_REPEATED = re.compile(r"(.+?) ?\(? ?(?<![a-z])[x\u00d7] ?(\d\d?)\)?")


def without_plus(text: str) -> tuple[str, int]:
    """`chain mail +1` and `+1 chain mail` are both ('chain mail', 1)."""
    found = _PLUS.search(text)
    if found is None:
        return text, 0
    rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".replace("( )", "").split())
    return rest, plus(found[1] + found[2])


def plus(text: str) -> int:
    return values.whole(text, -MOST_PLUS, MOST_PLUS)


def qualities(text: str) -> tuple[str, dict[str, Any]]:
    found: dict[str, Any] = {}
    for pattern, key, value in _QUALITIES:
        text, matches = re.subn(rf"\b(?:{pattern})\b", "", text)
        if matches:
            found[key] = value
    return " ".join(re.sub(r"\([ ,;]*\)|[,;]", " ", text).split()), found


def is_quality(text: str) -> bool:
    """Whether this member of a list only says more about the weapon before it."""
    return not without_plus(qualities(text)[0])[0]


def _described(text: str, library: Library) -> tuple[str, dict[str, Any]]:
    """A weapon's bare name, and all that the words round it say."""
    text = values.tidy(text)
    if library.find_weapon(text) and not re.search(r"[+(]", text):
        return text, {}
    text, changes = qualities(text)
    text, bonus = without_plus(text)
    count, text = values.counted(text)
    if bonus:
        changes["plus"] = bonus
    if count is not None:
        changes["number"] = values.whole(str(count), 0, 200)
    if (material := _MATERIAL.search(text)) and not library.find_weapon(text):
        changes["material"] = MATERIALS[material[1]]
        text = " ".join(_MATERIAL.sub("", text, count=1).replace("()", "").split())
    return text, changes


def from_words(text: str, library: Library) -> Weapon:
    """Read `silver dagger +1`, `6 darts` or `long sword (specialised, venom B)`."""
    name, changes = _described(text, library)
    found = library.weapon(name)
    return replace(found, **{"number": USUAL_NUMBER.get(found.name, 1), **changes})


def find(text: str, library: Library) -> Weapon | None:
    """As `from_words`, but None for words that name no weapon."""
    return from_words(text, library) if library.find_weapon(_described(text, library)[0]) else None


def _numbers(node: Node, count: int, least: int, most: int) -> tuple[int, ...]:
    words = [word for member in node.members for word in re.split(r"[ ,/]+", member.text)]
    if len(words) != count:
        raise ValueError(f"{count} numbers are wanted here, not {len(words)}.")
    return tuple(values.whole(word, least, most) for word in words)


def _against_armour(node: Node) -> tuple[int, ...]:
    return () if isinstance(node.value, str) and values.is_none(node.text) else _numbers(node, 9, -20, 20)


def ranges(node: Node) -> tuple[int, ...]:
    found = _numbers(node, 3, 0, values.MOST_FEET)
    if list(found) != sorted(found):
        raise ValueError("Short, medium and long range must come in that order.")
    return found


def _optional(read: Callable[[str], Any]) -> Callable[[Node], Any]:
    return lambda node: None if values.is_none(node.text) else read(node.text)


def specialised(text: str) -> int:
    return values.meaning(text, {"no": 0, "yes": 1, "double": 2, "false": 0, "true": 1, "single": 1})


def venom(text: str) -> str:
    return "" if values.is_none(text) else values.choice(text, "ABCD")


_MISSILE: dict[str, Callable[[Node], Any]] = {
    "kind": lambda node: values.choice(node.text, MISSILE_KINDS),
    "rate": lambda node: values.rate(node.text),
    "ranges": ranges,
    "damage": lambda node: values.points(node.text),
    "damage_large": lambda node: values.points(node.text),
    "against_armour": _against_armour,
    "specialisation": lambda node: values.choice(node.text, SPECIALISATIONS),
}
_WEAPON: dict[str, Callable[[Node], Any]] = {
    "name": lambda node: node.text,
    "damage": _optional(values.points),
    "damage_large": _optional(values.points),
    "length": _optional(values.length),
    "speed": _optional(lambda text: values.whole(text, 1, 30)),
    "hands": lambda node: values.whole(node.text, 1, 2),
    "against_armour": _against_armour,
    "edge": lambda node: values.meaning(
        node.text, {"edged": "edged", "piercing": "piercing", "blunt": "blunt", "none": ""}
    ),
    "missile": lambda node: node,
    "plus": lambda node: plus(node.text),
    "material": lambda node: values.meaning(node.text, MATERIALS),
    "specialised": lambda node: specialised(node.text),
    "venom": lambda node: venom(node.text),
    "powers": lambda node: power_list(node)[1],
    "called": lambda node: values.name(node.text),
    "source": lambda node: values.name(node.text),
    "number": lambda node: values.whole(node.text, 0, 200),
} | dict.fromkeys(
    ("can_set", "lance", "disarms", "natural", "listed", "proficient", "built_for_strength"),
    lambda node: values.flag(node.text),
)
_WEAPON_KEYS = Keys("a weapon", (*_WEAPON, "speed/speed factor/wsf"))
_MISSILE_KEYS = Keys("a missile", _MISSILE)


def _figures(node: Node, keys: Keys, readers: dict[str, Callable[[Node], Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for written, value in node.pairs.items():
        key = keys.find(written)
        if key is None or key in found:
            raise ValueError(f"'{key}' is given twice." if key else keys.complaint(written))
        try:
            found[key] = readers[key](value)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    if "damage" in found:
        found.setdefault("damage_large", found["damage"])
    return found


def _missile(node: Node, usual: Missile | None) -> Missile | None:
    if isinstance(node.value, str) and values.is_none(node.text):
        return None
    figures = _figures(node, _MISSILE_KEYS, _MISSILE)
    if usual:
        return usual._replace(**figures)
    if "ranges" not in figures or "damage" not in figures:
        raise ValueError("A missile needs its ranges and damage, like {ranges: 10/20/30, damage: 1d4}.")
    return Missile(**{"kind": "hurled", "rate": 1.0, **figures})


def from_figures(node: Node, library: Library, special: Weapon | None = None) -> Weapon:
    """Read `{name: spear, length: 9}`. A weapon that is not in the tables must give its damage."""
    figures = _figures(node, _WEAPON_KEYS, _WEAPON)
    if "name" not in figures:
        raise ValueError("A weapon needs a name.")
    written = figures.pop("name")
    name, changes = _described(written, library)
    if special:
        usual = special
    elif library.find_weapon(name) or not ("damage" in figures or "missile" in figures):
        usual = from_words(written, library)
    else:
        usual = Weapon(values.name(name), **changes)
    if "missile" in figures:
        figures["missile"] = _missile(figures["missile"], usual.missile)
    found = replace(usual, **figures)
    if found.damage is None and found.missile is None and found.name != "fist":
        raise ValueError(f"{quoted(found.name)} needs damage in melee or as a missile.")
    if (found.damage is None) != (found.damage_large is None):
        raise ValueError(f"{quoted(found.name)} needs both damage and damage_large, or neither.")
    return found


def _attack(text: str) -> list[Weapon | None]:
    repeated = _REPEATED.fullmatch(text)
    text, times = (repeated[1], int(repeated[2])) if repeated else (text, 1)
    if fold(text) in ("weapon", "byweapon", "byweapontype"):
        return [None] * times
    found = _ATTACK.fullmatch(text) if len(text) < 100 else None
    if found is None or not found[3]:
        raise ValueError(f"{quoted(text)} is not an attack. Write its damage, like 1d6 or bite 2-8.")
    name = found[2] or UNNAMED
    if found[1]:
        name, times = name.removesuffix("s"), times * int(found[1])
    return [natural_attack(name, values.points(found[3]))] * times


def routine(node: Node) -> Routine:
    """Read `1-3/1-3/1-6`, `2 claws 1d4, bite 2d6` or `weapon; tail:2d6`."""
    found: list[Weapon | None] = []
    for member in node.members:
        if isinstance(member.value, dict):
            written = [f"{name} {dice.text}" for name, dice in member.value.items()]
        else:
            written = [] if values.is_none(member.text) else [member.text]
        for text in written:
            for part in values.pieces(values.tidy(text), "[,;/]| and "):
                found += _attack(part)
                if len(found) > MOST_ATTACKS:
                    raise ValueError(f"That is more than {MOST_ATTACKS} attacks in one routine.")
    return tuple(found)


def with_listed_damage(weapon: Weapon, damage: Amount, large: bool) -> Weapon:
    """The weapon doing what a stat block says. A large creature's is not the book's (ruling monster-weapons)."""
    if weapon.damage is None and weapon.missile:
        return replace(weapon, missile=weapon.missile._replace(damage=damage, damage_large=damage), listed=True)
    against_armour = () if large else weapon.against_armour
    return replace(weapon, damage=damage, damage_large=damage, listed=True, against_armour=against_armour)
