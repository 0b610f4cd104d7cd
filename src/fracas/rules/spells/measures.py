"""A spell's range, duration and area, read from the words of its table."""

import re
from fractions import Fraction
from math import pi
from typing import NamedTuple

from fracas.books.amounts import Amount, amount
from fracas.books.spells import Spell
from fracas.books.units import FEET_TO_THE_INCH, ROUNDS_TO_THE_TURN

SQUARE_FEET_EACH = 25  # ruling spell-areas

_ROUNDS = {"round": 1, "turn": ROUNDS_TO_THE_TURN, "hour": 60}
_TIME = re.compile(r"([\d-]+) (round|turn|hour)s?(/level)?")
_LENGTH = re.compile(r'([\d/]+)"(/level)?')
_ROUND_AREA = re.compile(r'([\d.]+)" (radius|diameter)')
_SQUARE_AREA = re.compile(r'(\d+)"(?: x (\d+)"| cube)')


class Area(NamedTuple):
    """Feet across, and the figures that it has room for."""

    feet: int
    room: int


def _area(feet: float, square_feet: float) -> Area:
    return Area(int(feet), max(1, int(square_feet // SQUARE_FEET_EACH)))


# Those that the table calls special, or that are wedges (ruling spell-areas).
_IRREGULAR = {
    "burning hands": Area(10, 3),
    "color spray": _area(20, 20 * (5 + 20) / 2),
    "fear": _area(60, 60 * (5 + 30) / 2),
    "web": _area(20, 20 * 40),
}


def inches(spell: Spell, level: int) -> float:
    """Its range: `6" + 1"/level`. Touch is 0."""
    terms = _LENGTH.findall(spell.range)
    return float(sum(Fraction(length) * (level if each else 1) for length, each in terms))


def duration(spell: Spell, level: int) -> Amount | None:
    """In rounds: `3 rounds + 1 round/level`. None if it has no set end."""
    total = None
    for number, unit, each in _TIME.findall(spell.duration):
        total = amount(number).times(_ROUNDS[unit] * (level if each else 1)).plus(total or Amount())
    return total


def area(spell: Spell, level: int) -> Area | None:
    """None for a spell that is cast on creatures."""
    tag = spell.effect[0]
    if spell.name in _IRREGULAR:
        return _IRREGULAR[spell.name]
    if each := tag.get("length_per_level"):
        length = float(each) * level * FEET_TO_THE_INCH
        return _area(length, length * length / 4)
    if size := tag.words("size"):
        length, width = (float(side) * FEET_TO_THE_INCH for side in size[-1].split("x"))
        return _area(length, length * width)
    if side := re.fullmatch(r'([\d/]+)" square/level', spell.area):
        length = float(Fraction(side[1])) * level * FEET_TO_THE_INCH
        return _area(length, length * length)
    words = next((f'{tag.get(key)}" {key}' for key in ("radius", "diameter") if tag.get(key)), spell.area)
    if circle := _ROUND_AREA.search(words):
        across = float(circle[1]) * FEET_TO_THE_INCH * (2 if circle[2] == "radius" else 1)
        return _area(across, pi * across * across / 4)
    if square := _SQUARE_AREA.search(words):
        length, width = (int(side) * FEET_TO_THE_INCH for side in (square[1], square[2] or square[1]))
        return _area(length, length * width)
    return None
