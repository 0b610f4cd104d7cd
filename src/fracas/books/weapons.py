"""Weapons, in the hand and in flight (PHB 37-38), and the claws and teeth that stand in for them."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from fracas.books.amounts import Amount, amount
from fracas.books.names import Index
from fracas.books.tables import Row, items, rows
from fracas.books.tags import Tag

_BLUNT = ("club", "flail", "mace", "stick", "staff", "hammer", "morning star", "fist", "sling")
_PIERCING = ("spear", "lance", "pike", "fork", "trident", "pick", "ranseur", "spetum", "partisan", "bec de")
_SHOT = ("bow", "dart", "javelin")
_SPEAR_FEET = 6  # ruling spear-length


class Harm(NamedTuple):
    """What a wound or an ill effect is made of, for those who are immune to some things.

    `kinds` holds words such as weapon, natural, weaponless, missile, edged, silver, fire, spell, sleep.
    `level` is the caster's, and `dice` the number of damage dice, where those matter.
    """

    name: str
    kinds: frozenset[str] = frozenset()
    plus: int = 0
    level: int = 0
    dice: int = 0


class Missile(NamedTuple):
    """How a weapon flies. `kind` is hurled, bow, crossbow, sling or boulder; ranges are in feet indoors."""

    kind: str
    rate: float
    ranges: tuple[int, int, int]
    damage: Amount
    damage_large: Amount
    against_armour: tuple[int, ...] = ()
    specialisation: str = "other_missile"


@dataclass(frozen=True, slots=True)
class Weapon:
    """One weapon as its owner has it. With no `damage` it is of no use in melee.

    `against_armour` lists the adjustments for armour types 2 to 10. A `natural` weapon cannot fend and has
    no speed factor, a monk's hand aside. `listed` damage comes from a stat block and already has every bonus.
    """

    name: str
    damage: Amount | None = None
    damage_large: Amount | None = None
    length: float | None = None
    speed: int | None = None
    hands: int = 1
    against_armour: tuple[int, ...] = ()
    edge: str = ""
    can_set: bool = False
    lance: bool = False
    disarms: bool = False
    missile: Missile | None = None
    natural: bool = False
    listed: bool = False
    plus: int = 0
    material: str = ""
    proficient: bool = True
    specialised: int = 0
    built_for_strength: bool = False
    venom: str = ""
    number: int = 1
    powers: tuple[Tag, ...] = ()
    called: str = ""  # Its title, if it is a magic item with a name of its own,
    source: str = ""  # and the book that has it.
    shot: str = ""  # For one shot: the arrow or bolt that is in it.
    title: str = field(init=False, repr=False, compare=False)  # With what marks it out: `silver dagger +1`.
    harm: Harm = field(init=False, repr=False, compare=False)
    harm_in_flight: Harm = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        kinds = frozenset({"natural" if self.natural else "weapon", self.edge, self.material} - {""})
        plus = next((tag.number("plus") for tag in self.powers if tag.name == "counts_as"), self.plus)
        object.__setattr__(self, "title", self.called or self.plain_title)
        object.__setattr__(self, "harm", Harm(self.name, kinds, plus))
        normal = plus <= 0 and not (self.missile and self.missile.kind == "boulder")
        kinds |= {"missile", "normal_missile"} if normal else {"missile"}
        object.__setattr__(self, "harm_in_flight", Harm(self.name, kinds, plus))

    @property
    def plain_title(self) -> str:
        return " ".join(filter(None, (self.material, self.name, f"{self.plus:+d}" if self.plus else "")))


def natural_attack(name: str, damage: Amount) -> Weapon:
    """A claw, a bite or a touch. `Amount()` is a hit that only carries an effect."""
    return Weapon(name, damage, damage, natural=True, listed=True)


def _edge(name: str) -> str:
    if any(word in name for word in _BLUNT) and not name.startswith("lucern"):
        return "blunt"
    return "piercing" if any(word in name for word in (*_PIERCING, *_SHOT, "lucern")) else "edged"


def _against_armour(row: Row) -> tuple[int, ...]:
    return tuple(int(row[f"adj_type_{armour_type}"]) for armour_type in range(2, 11))


def _melee(row: Row) -> Weapon:
    return Weapon(
        row["name"],
        amount(row["damage_sm"]) if row["damage_sm"] else None,
        amount(row["damage_l"]) if row["damage_l"] else None,
        _SPEAR_FEET if row["name"] == "spear" else float(row["length_ft"]),
        int(row["speed_factor"]),
        int(row["hands"]),
        _against_armour(row),
        _edge(row["name"]),
        can_set=row["can_set"] == "1",
        lance=row["mounted_charge_double"] == "1",
        disarms=row["disarm"] == "1",
    )


def _missile(row: Row) -> Missile:
    return Missile(
        row["kind"],
        float(Fraction(row["rate_of_fire"])),
        (int(row["short_ft"]), int(row["medium_ft"]), int(row["long_ft"])),
        amount(row["damage_sm"]),
        amount(row["damage_l"]),
        _against_armour(row),
        row["specialisation_group"],
    )


@cache
def weapons() -> Index[Weapon]:
    """Every weapon in the book. One that is both held and thrown has a single entry."""
    found = {row["name"]: _melee(row) for row in rows("melee_weapons")}
    aliases = {row["name"]: items(row["aliases"]) for row in rows("melee_weapons")}
    for row in rows("missile_weapons"):
        name = row["name"]
        held = found.get(name) or Weapon(
            name, hands=1 + ("bow" in row["kind"] and name != "hand crossbow"), edge=_edge(name)
        )
        found[name] = replace(held, missile=_missile(row))
        aliases[name] = aliases.get(name, ()) + items(row["aliases"])
    return Index(((name, *aliases[name]), weapon) for name, weapon in found.items())


@cache
def unhorses(name: str) -> bool:
    return any(row["name"] == name and row["dismount"] == "1" for row in rows("melee_weapons"))


@cache
def specialisation(group: str) -> Row:
    """A specialist's rates and bonuses (UA 18), for `melee` or a missile's group."""
    return next(row for row in rows("weapon_specialisation") if row["specialisation_group"] == group)


def specialist_rate(group: str, level: int) -> float:
    band = "1_6" if level < 7 else "7_12" if level < 13 else "13_up"
    return float(Fraction(specialisation(group)[f"attacks_level_{band}"]))
