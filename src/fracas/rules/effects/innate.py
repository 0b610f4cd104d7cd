"""What a figure has from its sheet: its powers, the features of its class and race, and its gear."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fracas.books.arguments import Arguments
from fracas.books.magic_items import BOOK, OWN
from fracas.books.spells import version
from fracas.books.tags import Origin, Tag
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet
from fracas.model.traits import TRAITS
from fracas.rules.effects import vocabulary
from fracas.rules.effects.power import Power


class Reading(NamedTuple):
    powers: tuple[Power, ...]
    topics: tuple[str, ...]  # What it leaves to the referee.
    strangers: tuple[str, ...]  # Creatures that it names and the books do not.
    changes: frozenset[str]


@lru_cache(maxsize=4096)
def read(tag: Tag, origin: Origin = Origin()) -> Reading:
    """What one tag gives its bearer. Raises ValueError if it is unknown or badly written."""
    if tag.name == "stealth":  # Every thief has it, and it is only a trait, so a plain fight need load no powers.
        TRAITS[tag.name](arguments := Arguments(tag, origin))
        arguments.close()
        return Reading((), (), (), frozenset())
    from fracas.rules.effects.deliveries.hits import on_a_hit
    from fracas.rules.effects.deliveries.sharing import shared

    arguments = Arguments(tag, origin)
    built: list[Power] = []
    for one in vocabulary.build(arguments):
        built += shared(arguments, one) if isinstance(one, Power) else [on_a_hit(arguments, one)]
    arguments.close()
    powers = (
        replace(one, innate=True, cause=one.cause or origin.name, source=one.source or origin.source) for one in built
    )
    return Reading(tuple(powers), tuple(arguments.topics), tuple(arguments.strangers), frozenset(arguments.changes))


@lru_cache(maxsize=4096)
def effects_of(sheet: Sheet) -> tuple[Power, ...]:
    """Everything special about a figure that could matter in a fight. For most, that is nothing."""
    return tuple(dict.fromkeys(power for power in _powers(sheet) if power.fits(sheet)))


def _powers(sheet: Sheet) -> Iterator[Power]:
    for tag, origin in sheet.tags():
        yield from read(tag, origin).powers
    if sheet.mounted or sheet.mount or sheet.rider:
        from fracas.rules.effects.lasting.riding import in_the_saddle

        yield from in_the_saddle(sheet)
    if sheet.magic_resistance or sheet.lifeless or not sheet.move:
        from fracas.rules.effects.lasting.defences import by_nature

        yield from by_nature(sheet, [power for pair in sheet.tags() for power in read(*pair).powers])


def take_sheet(figure: Figure, sheet: Sheet) -> None:
    """Its sheet has changed in the fight, and what it has from that changes too."""
    figure.sheet = sheet
    figure.effects = effects_of(sheet) + tuple(effect for effect in figure.effects if not effect.innate)


def handed_over(sheet: Sheet) -> list[str]:
    """The powers and features of this figure that the referee must settle."""
    topics: list[str] = []
    for tag, origin in sheet.tags():
        powers, left, *_ = read(tag, origin)
        topics += [f"{origin.name} ({', '.join(left)})"] if left and origin.source in (BOOK, OWN) else left
        if not origin.name and any(power.is_stranded(sheet) for power in powers):
            topics.append(f"{tag}, for want of an attack to carry it")
    left_out = [one.name for one in sheet.innate_spells if not (one.is_peaceable or _is_applied(one.name))]
    if left_out:
        topics.append(f"spell-like powers ({', '.join(dict.fromkeys(left_out))})")
    if sheet.traits.casts and not sheet.spells:
        topics.append("its choice of spells")
    return list(dict.fromkeys(topics))


def _is_applied(spell: str) -> bool:
    row = version(spell).effect
    return bool(row) and not any(tag.name == "judge" for tag in row)


def kinds_of(sheet: Sheet) -> dict[str, vocabulary.Kind]:
    """Its own powers, by the names of their tags."""
    return {tag.name: vocabulary.kinds()[tag.name] for tag in sheet.powers if tag.name in vocabulary.kinds()}


def usable(sheet: Sheet) -> dict[str, list[str]]:
    """The powers that it can declare a `use` of, each with its sorts: a dragon may have two breaths."""
    found: dict[str, list[str]] = {}
    for power in effects_of(sheet):
        if power.usable:
            found.setdefault(power.usable, []).append(power.sort)
    return found
