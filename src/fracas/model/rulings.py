"""The rulings that a table can switch."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from fracas.books.names import fold, suggestion

# The first value of each is the default.
SWITCHES: dict[str, tuple[str, ...]] = {
    "overbear-modifiers": ("walkthrough", "book"),
    "prone-pummel": ("always", "unarmed"),
    "weaponless-system": ("dmg", "ua1", "ua2"),
    "base-movement": ("armour", "racial"),
    "damage-rounding": ("down", "up"),
    "death-threshold": ("minus-three", "exactly-zero", "dead-at-zero", "minus-ten"),
    "drop-items": ("on", "off"),
    "weapon-vs-armour": ("on", "off"),
    "sweep": ("on", "off"),
    "speed-extra-blows": ("on", "off"),
    "morale": ("on", "off"),
    "helmets": ("assumed", "tracked"),
    "saddle-height": ("off", "on"),
}
PRESETS: dict[str, dict[str, str]] = {
    "walkthrough": {},
    "dmg": {"overbear-modifiers": "book", "prone-pummel": "unarmed"},
}
_ALSO = {"yes": "on", "true": "on", "no": "off", "false": "off"}


def switch(name: str, value: str) -> tuple[str, str]:
    """A ruling's id and value in their proper spelling, or ValueError with the nearest valid word."""
    found = next((known for known in SWITCHES if fold(known) == fold(name)), None)
    if found is None:
        hint = suggestion(name, SWITCHES) or f" The switches are {', '.join(SWITCHES)}."
        raise ValueError(f"'{name}' is not a ruling that can be switched.{hint}")
    values = SWITCHES[found]
    chosen = next((known for known in values if fold(known) == _ALSO.get(fold(value), fold(value))), None)
    if chosen is None:
        raise ValueError(f"{found} can be {', '.join(values)}; not '{value}'.{suggestion(value, values)}")
    return found, chosen


@dataclass(frozen=True, slots=True)
class Rulings:
    """A value for each switch. Those that are on or off are booleans."""

    preset: str = "walkthrough"
    overbear_modifiers: str = "walkthrough"
    prone_pummel: str = "always"
    initiative_system: str = "dmg"  # It has no switch while there is only the one.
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
    saddle_height: bool = False

    def under(self, preset: str) -> "Rulings":
        """These rulings with the switches that presets govern set as this preset has them."""
        name = fold(preset)
        if name not in PRESETS:
            raise ValueError(f"The rules are walkthrough or dmg; not '{preset}'.{suggestion(preset, PRESETS)}")
        defaults = {key: SWITCHES[key][0] for changes in PRESETS.values() for key in changes}
        return replace(self, preset=name).switched(defaults | PRESETS[name])

    def switched(self, changes: Mapping[str, str]) -> "Rulings":
        fields: dict[str, Any] = {}
        for name, value in (switch(*change) for change in changes.items()):
            fields[name.replace("-", "_")] = value == "on" if "on" in SWITCHES[name] else value
        return replace(self, **fields)

    def values(self) -> dict[str, str]:
        """Every switch by its id."""
        raw = {name: getattr(self, name.replace("-", "_")) for name in SWITCHES}
        return {name: {True: "on", False: "off"}.get(value, value) for name, value in raw.items()}

    def changes(self) -> dict[str, str]:
        """The switches that differ from the preset."""
        usual = Rulings().under(self.preset).values()
        return {name: value for name, value in self.values().items() if value != usual[name]}
