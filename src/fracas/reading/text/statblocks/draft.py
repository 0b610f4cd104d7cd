"""What has been made of one passage so far."""

from dataclasses import dataclass, field

from fracas.books.amounts import Amount
from fracas.books.tables import Row
from fracas.books.tags import Tag
from fracas.reading.text.statblocks.tokens import Token


@dataclass(slots=True)
class Arm:
    """A weapon by its name in the book, and `title` with its plus and metal."""

    name: str
    title: str
    number: int = 1
    speed: str = ""
    length: str = ""


@dataclass(slots=True)
class Blow:
    """One item of a list of attacks. `other` marks one that comes after an `or`."""

    damage: Amount | None = None
    part: str = ""
    arm: Arm | None = None
    times: int = 1
    other: bool = False
    by_weapon: bool = False
    tokens: list[Token] = field(default_factory=list)


@dataclass(slots=True)
class Draft:
    """`values` holds the fields that go into an entry as they stand, and `sources` the token that gave each."""

    line: int
    parts: list[list[Token]]
    name: str = ""
    count: str = ""
    monster: Row | None = None
    values: dict[str, str] = field(default_factory=dict)
    sources: dict[str, Token] = field(default_factory=dict)
    classes: list[str] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    hp: list[str] = field(default_factory=list)
    number_of_attacks: str = ""
    listed_attacks: list[Blow] = field(default_factory=list)
    listed_damage: list[Blow] = field(default_factory=list)
    routine: list[Blow] = field(default_factory=list)
    by_weapon: bool = False
    arms: dict[str, Arm] = field(default_factory=dict)
    last_arm: Arm | None = None
    spells: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    powers: dict[str, Tag] = field(default_factory=dict)

    def give(self, key: str, value: str, token: Token) -> bool:
        """Of two values for one field the first stands, and the second is left unread unless it agrees."""
        self.sources.setdefault(key, token)
        return self.values.setdefault(key, value) == value

    @property
    def level_a_figure(self) -> bool:
        return len(self.levels) > 1 and len(self.classes) < 2

    @property
    def figures(self) -> int:
        if self.count.isdigit():
            return int(self.count)
        return max(1, len(self.hp), len(self.levels) if self.level_a_figure else 1)
