"""Tags with no effect of their own: those that other rules read from the sheet, and those left to the referee."""

import re

from fracas.books.classes import classes
from fracas.books.hit_dice import MOST_HIT_DICE, hit_dice
from fracas.books.spell_slots import CASTERS
from fracas.rules.powers.arguments import Arguments

Nothing = tuple[()]


def _bare(arguments: Arguments) -> Nothing:
    return ()


never_surprised = strikes_last = fearless = _bare


def surprised_on(arguments: Arguments) -> Nothing:
    chance = arguments.text("") or arguments.missing("", "1-3")
    if not re.fullmatch(r"(1-)?[1-6]|(100|[0-9]{1,2})%", chance):
        arguments.refuse("the chance must be faces of a d6, like 1 or 1-4, or a percentage, like 95%.")
    return ()


def surprises(arguments: Arguments) -> Nothing:
    arguments.choice("when", ("outdoors",), "")
    return surprised_on(arguments)


def attacks_as(arguments: Arguments) -> Nothing:
    text = arguments.text("hd") or arguments.missing("hd", "4")
    try:
        hit_dice(text)
    except ValueError as error:
        arguments.refuse(str(error))
    return ()


def saves_as(arguments: Arguments) -> Nothing:
    kind = arguments.choice("class", [known.name for known in classes().entries], "")
    if not arguments.number("level", 1, MOST_HIT_DICE, 0) and not kind:
        arguments.missing("level", "10")
    return ()


def casts(arguments: Arguments) -> Nothing:
    arguments.choice("class", CASTERS, "")
    arguments.number("level", 1, MOST_HIT_DICE, 0)
    return ()


def damage_by_hd(arguments: Arguments) -> Nothing:
    if not arguments.tag.arguments:
        arguments.missing("", "1=1d6,3=2d6")
    for key, _ in arguments.tag.arguments:
        if not re.fullmatch("[0-9]{1,3}", key) or int(key) > MOST_HIT_DICE:
            arguments.refuse(f"each key must be hit dice, up to {MOST_HIT_DICE}: 1=1d6,3=2d6.")
        if (dice := arguments.dice(key)) is None or dice.least < 1:
            arguments.refuse(f"the damage for {key} hit dice must be 1 or more.")
    return ()


def spells(arguments: Arguments) -> Nothing:
    arguments.leave(f"spell-like powers ({', '.join(arguments.words('', 'fly/darkness'))})")
    return ()


def gate(arguments: Arguments) -> Nothing:
    chance = arguments.number("chance", 1, 100, 0)
    arguments.leave(f"gate ({chance}%)" if chance else "gate")
    return ()


def _left_whole(arguments: Arguments) -> Nothing:
    arguments.leave(arguments.tag.name)
    return ()


webs = psionics = _left_whole


def referee(arguments: Arguments) -> Nothing:
    for topic in arguments.words("", "its_glue"):
        arguments.leave(topic)
    return ()
