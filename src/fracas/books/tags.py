"""The notation for the effects of powers, spells, features and items: `poison(with=sting,save=+2); fearless`."""

import re
from typing import NamedTuple

_TAG = re.compile(r"\s*([a-z][a-z_ -]{0,40}?)\s*(?:\(([^()]{0,400})\))?\s*(?:[;,]|$)")


class Tag(NamedTuple):
    """A name and its arguments. One written without a key, as in `immune(fire)`, has the key ''."""

    name: str
    arguments: tuple[tuple[str, str], ...] = ()

    def get(self, key: str = "", default: str = "") -> str:
        return next((value for name, value in self.arguments if name == key), default)

    def number(self, key: str, default: int = 0) -> int:
        return int(self.get(key) or default)

    def words(self, key: str = "") -> tuple[str, ...]:
        return tuple(filter(None, self.get(key).split("/")))

    def __str__(self) -> str:
        inside = ",".join(f"{key}={value}" if key else value for key, value in self.arguments)
        return f"{self.name}({inside})" if inside else self.name


class Origin(NamedTuple):
    """What a tag belongs to: a monster's own powers, or a named feature, item or spell.

    `level` is what `/level` multiplies, and `weapon` the title of the weapon that bears it.
    """

    name: str = ""
    source: str = "MM"
    level: int = 0
    weapon: str = ""


def tags(text: str) -> tuple[Tag, ...]:
    """Read a list of tags, or raise ValueError."""
    text = " ".join(text.lower().split())
    found = []
    place = 0
    while place < len(text):
        match = _TAG.match(text, place)
        if match is None:
            raise ValueError(f"'{text[place : place + 40].strip()}' is not a power. Write name or name(key=value).")
        pairs = (argument.rpartition("=") for argument in (match[2] or "").split(",") if argument.strip())
        arguments = tuple((key.strip(), value.strip()) for key, _, value in pairs)
        found.append(Tag(re.sub("[ -]", "_", match[1]), arguments))
        place = match.end()
    return tuple(found)
