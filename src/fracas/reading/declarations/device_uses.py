"""Finds which item a declaration means, and which of the things that it does."""

import re
from collections.abc import Iterator

from fracas.books.magic_items import magic_items, stem
from fracas.books.names import fold, singulars, suggestion
from fracas.model.sheet import Item, Sheet
from fracas.reading.entries import magic
from fracas.reading.values import quoted
from fracas.rules.effects.spells.devices import Function, carried

ARTICLE = re.compile(r"^(?:an?|the|his|her|its|their|my) ")


def is_called(item: Item, text: str) -> bool:
    """By its own name, or by any that the book's row has."""
    text = ARTICLE.sub("", text)
    if fold(item.label) in singulars(text) or fold(item.label) in singulars(re.sub(r"(?<=\w)s\b", "", text, count=1)):
        return True
    row = magic_items().find(text)
    return row is not None and stem(row.name).lower() in (item.label.lower(), item.label.partition(" (")[0])


def _of_item(sheet: Sheet, text: str) -> list[Function]:
    """A word such as `staff` is enough."""
    every, word = carried(sheet).values(), ARTICLE.sub("", text)
    by_word = [one for one in every if word in one.item.name.split()[:2] and word != "of"]
    return [one for one in every if is_called(one.item, text)] or by_word


def _does(function: Function, text: str) -> bool:
    name = function.spell.name
    return fold(name) in singulars(text) or name == magic.find_shortened(text)


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way of taking the words as an item and a function."""
    for word in re.finditer(r" (?:from|off|with|using) ", text):
        yield text[word.end() :], text[: word.start()]
    for word in re.finditer(r" (?:for|to cast|to) |: ", text):
        yield text[: word.start()], text[word.end() :]
    if bracketed := re.fullmatch(r"(.+) \(([^()]+)\)", text):
        yield bracketed[1], bracketed[2]


def function(sheet: Sheet, text: str) -> Function | None:
    """Read `wand of fire`, which means its first function, or `wall of fire from the wand`."""
    if not carried(sheet):
        return None
    wands = [item.name for item in sheet.items if item.kind == "wand"]
    if (found := _of_item(sheet, text)) and not (wands and ARTICLE.sub("", text) == "wand"):
        if len(names := dict.fromkeys(one.item.name.partition(" (")[0] for one in found)) > 1:
            raise ValueError(f"Say which: {' or '.join(names)}.")
        return found[0]
    of_a_spell = re.fullmatch(r"wand of (.+)", text)
    for thing, what in (("wand", of_a_spell[1]),) if of_a_spell else ():
        if magic.find_shortened(what) not in wands and (found := [f for f in _of_item(sheet, thing) if _does(f, what)]):
            return found[0]
    for thing, what in _readings(text):
        if not (found := _of_item(sheet, thing)) or magic.find_shortened(what) in wands:
            continue
        if chosen := next(
            (one for one in found if _does(one, what) or is_called(one.item, f"{thing} of {what}")), None
        ):
            return chosen
        does = list(dict.fromkeys(one.spell.name for one in found))
        hint = suggestion(what, does) or f" It has {', '.join(does)}."
        raise ValueError(f"The {found[0].item.name} has no {quoted(what)}.{hint}")
    return None
