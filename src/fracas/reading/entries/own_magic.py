"""A referee's own items, spells and powers, checked against the vocabulary of effects."""

from collections.abc import Callable, Mapping
from typing import Any, get_args, get_type_hints

from fracas.books.magic_items import OWN
from fracas.books.names import nearest
from fracas.books.spell_slots import CASTERS
from fracas.books.spells import Spell
from fracas.books.tags import Origin, Tag, tags
from fracas.model.sheet import Item
from fracas.model.traits import TRAITS
from fracas.reading import values
from fracas.reading.entries import magic, power_tags
from fracas.reading.entries.power_tags import MOST_POWERS, powers
from fracas.reading.entries.treasure import item_of
from fracas.reading.library import Library
from fracas.reading.nodes import Keys, Node, plain
from fracas.rules.effects.spells import devices
from fracas.rules.effects.spells.magic import read
from fracas.rules.effects.vocabulary import kinds

Written = dict[str, Any]

MOST_TAGS = 3 * MOST_POWERS
_LEVELS = (1, 30)  # A row has to read at any level.
_KINDS = get_args(get_type_hints(Item)["kind"])
_ITEM = Keys("an item", ("name", "kind", "uses/charges/number", "level", "segments", "powers", "does", "source"))
_SPELL = Keys("a spell", ("name", "class", "level", "segments/casting time", "components", "effect"))


def row(text: str) -> tuple[Tag, ...]:
    found = tags(text)
    if len(found) > MOST_TAGS:
        raise ValueError(f"That is more than {MOST_TAGS} tags.")
    return found


def cell(cells: Mapping[str, str], key: str, read: Callable[[str], Any], usual: Any = None) -> Any:
    if key not in cells:
        if usual is None:
            raise ValueError(f"It needs its {key}.")
        return usual
    try:
        return read(cells[key])
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None


def _cells(node: Node, keys: Keys) -> dict[str, str]:
    found = {}
    for written, value in node.pairs.items():
        key = keys.find(written)
        if key is None or key in found:
            raise ValueError(f"'{key}' is given twice." if key else keys.complaint(written))
        found[key] = ", ".join(member.text for member in value.members)
    return found


def _effect(text: str, name: str, spell_level: int) -> tuple[Tag, ...]:
    found = row(text)
    for level in _LEVELS:
        if not read(found, Origin(name, OWN, level), spell_level).outcomes:
            raise ValueError("Say what it does after the cast, like damage(dice=2d6).")
    return found


def spell(cells: Mapping[str, str]) -> Spell:
    """One with no effect is left to the referee. The casting time is its level unless given."""
    name = cell(cells, "name", values.name).lower()
    level = cell(cells, "level", lambda text: values.whole(text, 1, 9))
    return Spell(
        name,
        cell(cells, "class", lambda text: values.choice(text, CASTERS), "magic-user"),
        level,
        cell(cells, "segments", lambda text: values.whole(text, 1, 1000, "segments?"), level),
        *("", "", ""),
        cell(cells, "components", lambda text: "".join(letter for letter in "VSM" if letter in text.upper()), "VS"),
        "",
        cell(cells, "effect", lambda text: _effect(text, name, level), ()),
        source=OWN,
    )


def spells(node: Node) -> tuple[Spell, ...]:
    if len(node.members) > magic.MOST_SPELLS or not all(isinstance(one.value, dict) for one in node.members):
        raise ValueError("Give each spell like {name: frost lance, level: 2, effect: ...}.")
    return tuple(spell(_cells(member, _SPELL)) for member in node.members)


def spell_entry(one: Spell) -> Written:
    written = {"name": one.name, "class": one.caster, "level": one.level, "segments": one.segments}
    return written | {"components": one.components or "-"} | ({"effect": _text(one.effect)} if one.effect else {})


def checked(item: Item) -> Item:
    """Raises ValueError if what it does is badly written, or if nothing could ever come of it."""
    try:
        found = devices.functions(item)
        magics = [function.magic for function in found]
    except ValueError as error:
        raise ValueError(f"does: {error}") from None
    if any(one and not one.outcomes for one in magics):
        raise ValueError("does: Say what it does after the cast, like damage(dice=2d6).")
    if item.kind in ("potion", "scroll", "wand") and len(found) > 1:
        raise ValueError(f"does: A {item.kind} does one thing. For several, make it a device.")
    if item.kind == "potion" and any(one and one.aim.hostile for one in magics):
        raise ValueError("does: A potion works on its drinker. For one that is aimed, make it a device with 1 charge.")
    if item.kind in ("potion", "scroll") and any(tag.name != "referee" for tag in item.powers):
        raise ValueError(f"powers: Those would work all the time. Put what a {item.kind} gives under 'does'.")
    if item.kind == "ammunition" and not any(tag.name == "ammunition" for tag in item.powers):
        raise ValueError("powers: Ammunition begins with ammunition(for=bow) or ammunition(for=crossbow).")
    if item.kind == "flask" and not magic.find_flask(item.name):
        raise ValueError("A flask is of oil, acid, holy water or unholy water.")
    return item


def item(node: Node) -> Item:
    """An item written out in full, as a saved party has one that is in no table."""
    cells = _cells(node, _ITEM)
    found = Item(
        cell(cells, "kind", lambda text: values.choice(text, _KINDS)),
        cell(cells, "name", values.name),
        cell(cells, "uses", lambda text: values.whole(text, 0, magic.MOST_USES), 1),
        cell(cells, "level", lambda text: values.whole(text, 1, 100), 0),
        cell(cells, "segments", lambda text: values.whole(text, 1, 100), 0),
        cell(cells, "powers", powers, ()),
        cell(cells, "does", row, ()),
        cell(cells, "source", values.name, OWN),
    )
    return checked(found)


def own_powers(text: str, library: Library) -> tuple[list[str], tuple[Item, ...]]:
    """The members of a list that are tags, and the powers of the referee's own that the rest name."""
    words = values.pieces(text)
    rows = [library.own_powers.find(word) for word in words]
    return [word for word, row in zip(words, rows, strict=True) if not row], tuple(item_of(row) for row in rows if row)


def power_list(node: Node, library: Library) -> tuple[tuple[bool, tuple[Tag, ...]], tuple[Item, ...]]:
    if not library.own_powers.entries:
        return power_tags.power_list(node), ()
    words, own = own_powers(", ".join(member.text for member in node.members), library)
    for word in words:
        if (
            "(" not in word
            and word not in (*kinds(), *TRAITS, "none")
            and (guess := nearest(word, library.own_powers.names))
        ):
            raise ValueError(f"{values.quoted(word)} is not a power. Did you mean '{guess}'?")
    return power_tags.power_list(plain(words)) if words or not own else (False, ()), own


def _text(row: tuple[Tag, ...]) -> str:
    return "; ".join(map(str, row))


def item_entry(one: Item) -> Written:
    optional = {"level": one.level, "segments": one.segments, "powers": _text(one.powers), "does": _text(one.does)}
    written = {"name": one.name, "kind": one.kind, "uses": one.uses, "source": one.source}
    return written | {key: value for key, value in optional.items() if value}
