"""Reads a tag's arguments, and refuses any that are wrong, missing or of no use."""

import re
from collections.abc import Collection
from typing import NamedTuple, NoReturn, cast

from fracas.books.amounts import Amount, amount
from fracas.books.harms import DANGERS, KINDS, MEANINGS, SAVES, as_kind
from fracas.books.matrices import Save
from fracas.books.names import nearest, suggestion
from fracas.books.spells import spells
from fracas.books.tags import Origin, Tag
from fracas.books.units import ROUNDS_TO_THE_TURN, SEGMENTS

Words = tuple[str, ...]

_MOST_POINTS = 10_000
_SEGMENTS_IN = {"s": 1, "r": SEGMENTS, "t": SEGMENTS * ROUNDS_TO_THE_TURN}
_MEASURE = re.compile(r"([+-]?[0-9]{1,4}(?:\.[0-9]{1,3})?)(/level)?")
_TIME = re.compile(r"([0-9d+ -]+?) ?([srt]?)(/level)?(?:(?<=[a-z])\+([0-9]{1,3})([srt])/level)?")


class Time(NamedTuple):
    """`unit` is s, r or t: segments, rounds or turns."""

    dice: Amount
    unit: str = "r"

    def in_rounds(self, count: int) -> int:
        """So many of its units, rounded up."""
        return -(-count * _SEGMENTS_IN[self.unit] // SEGMENTS)


class Arguments:
    """The keys that a power asks for are all that it accepts. The key '' is a value written by itself."""

    def __init__(self, tag: Tag, origin: Origin = Origin()) -> None:
        self.tag = tag
        self.origin = origin
        self.topics: list[str] = []
        self.strangers: list[str] = []  # Creatures that it names and the books do not.
        self.usual_save: Save | None = None  # Set by a delivery whose category of save outranks its outcome's.
        self.changes: set[str] = set()  # What it may change in a fight, of the things that exact odds must know.
        self.within: list[str] = []  # The effects that are being built for it, each inside the last.
        self._asked: dict[str, None] = {}

    def refuse(self, cause: str) -> NoReturn:
        raise ValueError(f"In {str(self.tag)[:80]}, {cause}")

    def leave(self, topic: str) -> None:
        """This much of the power is the referee's."""
        self.topics.append(topic)

    @property
    def asked(self) -> Words:
        return tuple(self._asked)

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

    def measure(self, key: str, text: str | None = None) -> float:
        """A number that may grow with the level, like 6+1/level; 0 if none is given."""
        text = self.text(key) if text is None else text
        terms = [_MEASURE.fullmatch(term) for term in re.split(r"(?<=.)\+", text)] if text else []
        if not all(terms):
            self.refuse(f"{key} must be a number, or one that grows with the level, like 6+1/level.")
        return sum(float(term[1]) * (self.origin.level if term[2] else 1) for term in terms if term)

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

    def damage(self, key: str = "damage") -> Amount:
        return self.dice(key) or self.missing(key, "2d4")

    def time(self, key: str, text: str | None = None) -> Time | None:
        """Like 1d4r, 2t/level or 3r+1r/level."""
        text = self.text(key) if text is None else text
        if not text:
            return None
        written = _TIME.fullmatch(text)
        dice = self.dice(key, written[1]) if written else None
        if written is None or dice is None or dice.least < 1 or (written[5] and written[5] != written[2]):
            self.refuse(f"{key} must be a time of 1 or more in segments, rounds or turns, like 5s, 1d4r or 3d4t.")
        level = max(self.origin.level, 1)
        more = Amount((), int(written[4] or 0) * level)
        return Time(dice.times(level if written[3] else 1).plus(more), written[2] or "r")

    def bands(self, key: str) -> list[tuple[str, str]]:
        """The top of each band and its value, from a list like 1:4d4/2:2d4."""
        pairs = [word.partition(":") for word in self.text(key).split("/") if word]
        if not all(top and value for top, _, value in pairs):
            self.refuse(f"{key} must list the top of each band and its value, like 1:4d4/2:2d4.")
        return [(top, value) for top, _, value in pairs]

    def words(self, key: str, required: str = "") -> Words:
        """A list, with spaces for underscores. `required` is an example, if the list may not be left out."""
        found = tuple(filter(None, (word.replace("_", " ").strip() for word in self.text(key).split("/"))))
        return found or (self.missing(key, required) if required else ())

    def attacks(self, key: str = "with") -> Words:
        """Names of attacks, in the singular. What a weapon bears goes with that weapon alone."""
        named = tuple(re.sub(r"(?<=[^s])s$", "", word) for word in self.words(key))
        return (f"={self.origin.weapon}",) if self.origin.weapon and key == "with" else named

    def harms(self, key: str, required: bool = False) -> frozenset[str]:
        """The words of Harm.kinds that a list stands for."""
        found: set[str] = set()
        for written in self.words(key, "fire" if required else ""):
            word = written.replace(" ", "_")
            if word not in KINDS and word not in MEANINGS:
                self.among(key, word, (*KINDS, *MEANINGS, *map(as_kind, spells().names)))
            found.update(MEANINGS.get(word, {word}))
        return frozenset(found)

    def dangers(self, key: str, *others: str) -> frozenset[str]:
        known = dict.fromkeys((*DANGERS, *others))
        return frozenset(self.among(key, word.replace(" ", "_"), known) for word in self.words(key))

    def saving_throw(self, usual: Save | None) -> tuple[Save | None, tuple[int, ...]]:
        """The category, or None if there is no save; and the adjustment against one victim, two, and so on.

        `save` may give the category or an adjustment.
        """
        text = self.text("save")
        listed = self.text("modifier").split("/")
        if not all(re.fullmatch(r"([+-]?(1?[0-9]|20))?", word) for word in listed):
            self.refuse("modifier must be a whole number from -20 to 20.")
        more = 0
        if text[:1].isalpha():
            word = self.among("save", text, (*SAVES, "none"))
            usual = None if word == "none" else cast(Save, word)
        elif text:
            more = self.number("save", -20, 20)
            usual = usual or "poison"
        adjustments = tuple(int(word or 0) + more for word in listed)
        if any(adjustments) and usual is None:
            self.refuse("there is no save for the modifier to change.")
        return usual, adjustments
