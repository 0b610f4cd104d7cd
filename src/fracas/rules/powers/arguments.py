"""Reads a tag's arguments, and refuses any that are wrong, missing or of no use."""

import re
from collections.abc import Collection
from typing import NamedTuple, NoReturn

from fracas.books.amounts import Amount, amount
from fracas.books.names import nearest, suggestion
from fracas.books.tags import Tag
from fracas.rules.powers.base import Words

_MOST_POINTS = 10_000


class Time(NamedTuple):
    """`unit` is s, r or t: segments, rounds or turns."""

    dice: Amount
    unit: str = "r"


class Arguments:
    """The keys that a power asks for are all that it accepts. The key '' is a value written by itself."""

    def __init__(self, tag: Tag) -> None:
        self.tag = tag
        self.topics: list[str] = []
        self._asked: dict[str, None] = {}

    def refuse(self, cause: str) -> NoReturn:
        raise ValueError(f"In {str(self.tag)[:80]}, {cause}")

    def leave(self, topic: str) -> None:
        """This much of the power is the referee's."""
        self.topics.append(topic)

    def close(self) -> None:
        keys = [key for key in self._asked if key]
        for key, value in self.tag.arguments:
            if key not in self._asked:
                takes = f" It takes {', '.join(keys)}." if keys else "" if self._asked else " It takes none."
                what = f"'{key}' is not an argument." if key else f"'{value}' has no key."
                self.refuse(what + ((suggestion(key, keys) if key else "") or takes))

    def missing(self, key: str, example: str) -> NoReturn:
        """A key that is wanted has often been misspelt, and that is the better complaint."""
        strays = [name for name, _ in self.tag.arguments if name and name not in self._asked]
        if stray := next((name for name in strays if nearest(name, [key])), None):
            self.refuse(f"'{stray}' is not an argument. Did you mean '{key}'?")
        written = f"{key}={example}" if key else example
        self.refuse(f"{key or 'a value'} is missing. Write it like {self.tag.name}({written}).")

    def text(self, key: str) -> str:
        self._asked[key] = None
        values = [value for name, value in self.tag.arguments if name == key]
        if len(values) > 1:
            self.refuse(f"{key} is given twice." if key else "there are several values. Join a list with /.")
        if values and not values[0].strip("/ "):
            self.refuse(f"{key or 'the list'} is empty.")
        return values[0] if values else ""

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        """With no default, it must be given."""
        text = self.text(key)
        if not text:
            return self.missing(key, str(max(least, 1))) if default is None else default
        if not re.fullmatch(r"[+-]?[0-9]{1,5}", text) or not least <= int(text) <= most:
            self.refuse(f"{key} must be a whole number from {least} to {most}.")
        return int(text)

    def inches(self, key: str, text: str | None = None) -> float:
        """A distance, or 0 if none is given. `text` is one part of the key's value."""
        whole = text is None
        text = self.text(key) if text is None else text
        if whole and not text:
            return 0
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", text) or not float(text):
            self.refuse(f"{key} must be in game inches, like 3 or 0.5.")
        return float(text)

    def choice(self, key: str, options: Collection[str], default: str | None = None) -> str:
        text = self.text(key)
        if not text:
            return self.missing(key, next(iter(options))) if default is None else default
        return self.among(key, text, options)

    def among(self, key: str, word: str, options: Collection[str]) -> str:
        if word not in options:
            hint = suggestion(word, options) or f" It can be {', '.join(list(options)[:40])}."
            self.refuse(f"{key or 'it'} cannot be '{word}'.{hint}")
        return word

    def flag(self, key: str, default: bool = False) -> bool:
        return self.choice(key, ("yes", "no"), "yes" if default else "no") == "yes"

    def dice(self, key: str, text: str | None = None) -> Amount | None:
        """`text` is one part of the key's value."""
        text = self.text(key) if text is None else text
        try:
            found = amount(text) if text else None
        except ValueError as error:
            self.refuse(f"{key}: {error}")
        if found and not 0 <= found.least <= found.most <= _MOST_POINTS:
            self.refuse(f"{key} must come to something from 0 to {_MOST_POINTS:,}.")
        return found

    def damage(self) -> Amount:
        return self.dice("damage") or self.missing("damage", "2d4")

    def time(self, key: str) -> Time | None:
        text = self.text(key)
        if not text:
            return None
        written = re.fullmatch(r"([0-9d+ -]+?) ?([srt]?)", text)
        dice = self.dice(key, written[1]) if written else None
        if written is None or dice is None or dice.least < 1:
            self.refuse(f"{key} must be a time of 1 or more in segments, rounds or turns, like 5s, 1d4r or 3d4t.")
        return Time(dice, written[2] or "r")

    def words(self, key: str, required: str = "") -> Words:
        """A list, with spaces for underscores. `required` is an example, if the list may not be left out."""
        found = tuple(filter(None, (word.replace("_", " ").strip() for word in self.text(key).split("/"))))
        return found or (self.missing(key, required) if required else ())

    def attacks(self, key: str = "with") -> Words:
        """Names of attacks, in the singular."""
        return tuple(re.sub(r"(?<=[^s])s$", "", word) for word in self.words(key))
