"""Finds who is meant at the start of a typed line."""

import re
from collections.abc import Iterable

from fracas.books.names import fold
from fracas.live.play.record import Refusal
from fracas.model.fight import Fight
from fracas.narration.words import listed
from fracas.reading.declarations.cast import Cast

_MOST_WORDS = 30
_MOST_NAMED = 4
# The table screen names figures by number, which no name can be mistaken for.
_NUMBERS = re.compile(r"#(\d{1,4}(?:,\d{1,4})*)(?::|\s|$)", re.ASCII)
_AND = re.compile(r"(?:,|and |&)\s*")


def leading(text: str, cast: Cast) -> tuple[tuple[int, ...], str]:
    """The figures named first, as in `Alice`, `Orcs`, `Alice and Orc 2` or `everyone`, and the words after them."""
    if numbers := _NUMBERS.match(text):
        found = tuple(dict.fromkeys(map(int, numbers[1].split(","))))
        return (found, text[numbers.end() :].strip()) if max(found) < len(cast.sheets) else ((), text)
    found, rest = _one(text, cast)
    while found and (joint := _AND.match(rest)):
        more, after = _one(rest[joint.end() :], cast)
        if not more:
            break
        found, rest = tuple(dict.fromkeys(found + more)), after
    return found, rest.removeprefix(":").strip()


def _one(text: str, cast: Cast) -> tuple[tuple[int, ...], str]:
    """The longest name that fits."""
    ends = [word.end() for word in re.finditer(r"[^\s,:]+", text[:200])][:_MOST_WORDS]
    for end in reversed(ends):
        name = text[:end]
        named = cast.find(name)
        # Names are compared without their spaces and signs, but `Orc 1 2` and `Orc +1` are not Orc 12 and Orc 1.
        if named and (named.several or _numbers(name) == _numbers(cast.sheets[named.figures[0]][0].name)):
            return named.figures, text[end:].strip()
        if fold(name) in ("all", "everyone", "everybody"):
            return tuple(range(len(cast.sheets))), text[end:].strip()
    return (), text


def _numbers(name: str) -> list[str]:
    return re.findall(r"(?:(?<= )[+-])?\d+", name)


def required(text: str, cast: Cast, usage: str) -> tuple[tuple[int, ...], str]:
    found, rest = leading(text, cast)
    if not found:
        try:
            cast.named(re.split(r" [+-]?\d+(?: |$)|,", text)[0] if len(text.split()) > 2 else text.partition(" ")[0])
        except ValueError as error:
            raise Refusal(f"{error} Write it like: {usage}" if text else f"Write it like: {usage}") from None
        raise Refusal(f"Write it like: {usage}")
    return found, rest


def numbers(who: Iterable[int]) -> str:
    """As `leading` reads them."""
    return "#" + ",".join(map(str, who))


def names(fight: Fight, who: tuple[int, ...]) -> str:
    """A whole side goes by its own name, if that is shorter than to list it."""
    if len(who) > _MOST_NAMED:
        side = fight.figures[who[0]].side
        if set(who) == {figure.index for figure in fight.figures if figure.side == side}:
            return fight.sides[side]
    return listed([fight.figures[index].name for index in who], most=_MOST_NAMED)


def typed(fight: Fight, who: tuple[int, ...]) -> str:
    """In words that `leading` reads back as the same figures."""
    short = names(fight, who)
    whole = leading(short, Cast.of(fight))[0]
    return short if set(whole) == set(who) else ", ".join(fight.figures[index].name for index in who)
