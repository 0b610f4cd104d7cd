"""The rulings that a table can switch."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from fracas.books.names import fold, suggestion

OWN_TABLE = "own-table"  # The referee settles it.
# The first value of each is the default.
SWITCHES: dict[str, tuple[str, ...]] = {
    "overbear-modifiers": ("walkthrough", "book"),
    "prone-pummel": ("always", "unarmed"),
    "initiative-system": ("dmg", "osric", "side", "individual", "speed"),
    "initiative-die": ("d10", "d6"),
    "initiative-roll": ("each", "side"),
    "declarations": ("all", "spells", "none"),
    "weaponless-system": ("dmg", "ua1", "ua2", "osric"),
    "base-movement": ("armour", "racial"),
    "damage-rounding": ("down", "up"),
    "death-threshold": ("minus-three", "exactly-zero", "dead-at-zero", "minus-ten", "osric", "con-save"),
    "drop-items": ("on", "off"),
    "weapon-vs-armour": ("on", "off"),
    "sweep": ("on", "off"),
    "speed-extra-blows": ("on", "off"),
    "morale": ("on", "off"),
    "helmets": ("assumed", "tracked"),
    "criticals": ("off", "double", "maximum", OWN_TABLE),
    "fumbles": ("off", "lose-round", "drop", OWN_TABLE),
    "naturals": ("off", "on"),
    "first-level-hp": ("rolled", "maximum", "half"),
    "coma": ("book", "shock", "off"),
    "cure-dying": ("book", "to-one"),
    "speed-factors": ("on", "off"),
    "fire-into-melee": ("by-size", "evenly", "on-miss"),
    "melee-targets": ("chosen", "random"),
    "fighter-steps": ("book", "level"),
    "splinter-shields": ("off", "on"),
    "ac-display": ("descending", "thac0", "ascending"),
    "saddle-height": ("off", "on"),
}
PRESETS: dict[str, dict[str, str]] = {
    "walkthrough": {},
    "dmg": {"overbear-modifiers": "book", "prone-pummel": "unarmed"},
    "osric": {
        "initiative-system": "osric",
        "weaponless-system": "osric",
        "death-threshold": "osric",
        "weapon-vs-armour": "off",
        "fire-into-melee": "evenly",
        "melee-targets": "random",
        "fighter-steps": "level",
    },
}
_ALSO = {"yes": "on", "true": "on", "no": "off", "false": "off", fold("my own table"): OWN_TABLE}
# Turning a house rule off, or the book's rule on, is the default whatever that is called.
_AS_THE_BOOK = {("coma", "on"), *((name, "off") for name in ("first-level-hp", "cure-dying", "fighter-steps"))}
_SHORT_FOR = {"initiative": "initiative-system", "death": "death-threshold"}
_DICE_EACH = ("individual", "speed")


def _id_of(name: str) -> str | None:
    wanted = fold(_SHORT_FOR.get(fold(name), name))
    return next((known for known in SWITCHES if fold(known) == wanted), None)


def is_switch(name: str) -> bool:
    return _id_of(name) is not None


def switch(name: str, value: str) -> tuple[str, str]:
    """A ruling's id and value in their proper spelling, or ValueError with the nearest valid word."""
    found = _id_of(name)
    if found is None:
        hint = suggestion(name, SWITCHES) or f" The switches are {', '.join(SWITCHES)}."
        raise ValueError(f"'{name}' is not a ruling that can be switched.{hint}")
    values = SWITCHES[found]
    wanted = fold(_ALSO.get(fold(value), value))
    chosen = next((known for known in values if fold(known) == wanted), None)
    if chosen is None and (found, wanted) in _AS_THE_BOOK:
        chosen = values[0]
    if chosen is None:
        raise ValueError(f"{found} can be {', '.join(values)}; not '{value}'.{suggestion(value, values)}")
    return found, chosen


@dataclass(frozen=True, slots=True)
class Rulings:
    """A value for each switch. Those that are on or off are booleans."""

    preset: str = "walkthrough"
    overbear_modifiers: str = "walkthrough"
    prone_pummel: str = "always"
    initiative_system: str = "dmg"
    initiative_die: str = "d10"
    initiative_roll: str = "each"
    declarations: str = "all"
    weaponless_system: str = "dmg"
    base_movement: str = "armour"
    damage_rounding: str = "down"
    death_threshold: str = "minus-three"
    drop_items: bool = True
    weapon_vs_armour: bool = True
    sweep: bool = True
    speed_extra_blows: bool = True
    morale: bool = True
    helmets: str = "assumed"
    criticals: str = "off"
    fumbles: str = "off"
    naturals: bool = False
    first_level_hp: str = "rolled"
    coma: str = "book"
    cure_dying: str = "book"
    speed_factors: bool = True
    fire_into_melee: str = "by-size"
    melee_targets: str = "chosen"
    fighter_steps: str = "book"
    splinter_shields: bool = False
    ac_display: str = "descending"
    saddle_height: bool = False

    def under(self, preset: str) -> "Rulings":
        """These rulings with this preset's switches in place of the old one's."""
        name = fold(preset)
        if name not in PRESETS:
            raise ValueError(f"The rules are walkthrough, dmg or osric; not '{preset}'.{suggestion(preset, PRESETS)}")
        now = self.values()
        undone = [*PRESETS["dmg"], *(key for key, value in PRESETS[self.preset].items() if now[key] == value)]
        return replace(self, preset=name).switched({key: SWITCHES[key][0] for key in undone} | PRESETS[name])

    @property
    def conflict(self) -> str:
        """Why these switches make no sense together, or nothing."""
        system = f"initiative-system={self.initiative_system}"
        if self.initiative_system not in _DICE_EACH:
            for name, value in (("initiative-die", self.initiative_die), ("initiative-roll", self.initiative_roll)):
                if value != SWITCHES[name][0]:
                    return f"{name}={value} is for individual or speed initiative; under {system} a side rolls a d6."
        if self.initiative_system == "speed" and self.declarations != "all":
            return (
                f"declarations={self.declarations} cannot go with {system}, which adds each act's speed to the die "
                "and so needs everyone to choose first. Try initiative-system=individual."
            )
        if self.initiative_system == "speed" and not self.speed_factors:
            return (
                f"speed-factors=off cannot go with {system}, which adds them to the die. "
                "Try initiative-system=individual."
            )
        if self.preset == "osric" and self.fighter_steps != "level":
            return "fighter-steps=book cannot go with OSRIC's rules, whose own matrix improves at every level."
        if self.death_threshold == "dead-at-zero":
            for name, value in (("coma", self.coma), ("cure-dying", self.cure_dying)):
                if value != SWITCHES[name][0]:
                    return f"{name}={value} cannot go with death-threshold=dead-at-zero, under which nobody lies dying."
        return ""

    def checked(self) -> "Rulings":
        """These rulings, or ValueError with their conflict."""
        if self.conflict:
            raise ValueError(self.conflict)
        return self

    def switched(self, changes: Mapping[str, str]) -> "Rulings":
        fields: dict[str, Any] = {}
        for name, value in (switch(*change) for change in changes.items()):
            fields[name.replace("-", "_")] = value == "on" if "on" in SWITCHES[name] else value
        return replace(self, **fields)

    def shown_ac(self, ac: int) -> int:
        return 20 - ac if self.ac_display == "ascending" else ac

    def values(self) -> dict[str, str]:
        """Every switch by its id."""
        raw = {name: getattr(self, name.replace("-", "_")) for name in SWITCHES}
        return {name: {True: "on", False: "off"}.get(value, value) for name, value in raw.items()}

    def changes(self) -> dict[str, str]:
        """The switches that differ from the preset."""
        usual = Rulings().under(self.preset).values()
        return {name: value for name, value in self.values().items() if value != usual[name]}
