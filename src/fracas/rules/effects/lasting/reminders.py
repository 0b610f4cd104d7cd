"""Tags that do nothing in a fight: those that shape the stat block, and those left to the referee."""

import re

from fracas.books.arguments import Arguments
from fracas.books.hit_dice import MOST_HIT_DICE
from fracas.rules.effects.vocabulary import kind

Nothing = tuple[()]


@kind("damage_by_hd")
def damage_by_hd(arguments: Arguments) -> Nothing:
    if not arguments.tag.arguments:
        arguments.missing("", "1=1d6,3=2d6")
    for key, _ in arguments.tag.arguments:
        if not re.fullmatch("[0-9]{1,3}", key) or int(key) > MOST_HIT_DICE:
            arguments.refuse(f"each key must be hit dice, up to {MOST_HIT_DICE}: 1=1d6,3=2d6.")
        if (dice := arguments.dice(key)) is None or dice.least < 1:
            arguments.refuse(f"the damage for {key} hit dice must be 1 or more.")
    return ()


@kind("spells", merit="spell-like powers")
def spells(arguments: Arguments) -> Nothing:
    """They are among the sheet's traits, and are cast as spells are."""
    return ()


@kind("psionics")
def psionics(arguments: Arguments) -> Nothing:
    arguments.leave("its psionics are not applied")
    return ()


@kind("webs", merit="special attack")
def webs(arguments: Arguments) -> Nothing:
    arguments.leave("in its lair, its webs hold whoever touches them")
    return ()


@kind("usual_spells", "averts_eyes", "graded_resistance")
def mark(arguments: Arguments) -> Nothing:
    """The rule that it concerns looks for it on the sheet."""
    return ()


@kind("referee")
def referee(arguments: Arguments) -> Nothing:
    for topic in arguments.words("", "its_glue"):
        arguments.leave(topic)
    return ()
