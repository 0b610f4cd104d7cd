"""Brings a saved fight or party of any earlier format up to today's, one format at a time, as JSON.

Nothing here may use a class or a table of the engine's: what an old file meant must not change when they do.
"""

import json
import zlib
from base64 import b64decode
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

FIGHT, PARTY = "fracas fight", "fracas party"
FORMAT = 2
UNKNOWN_ORIGIN = "format 1"
_MOST_UNPACKED = 2**26


class Newer(ValueError):
    """The file is of a later format than this release reads."""


def upgraded(data: Json) -> Json:
    if data["format"] > FORMAT:
        raise Newer("it was saved by a later release of fracas")
    while data["format"] < FORMAT:
        data = _NEXT[data["format"]](data) | {"format": data["format"] + 1}
    return data


def unpacked(round: Json) -> Json:
    if "packed" not in round:
        return round
    return dict(json.loads(zlib.decompressobj().decompress(b64decode(round["packed"]), _MOST_UNPACKED)))


# Format 1 wrote each value as {"is": "module.Class"} with the fields that differed from that class's defaults.

_CONDITION_BITS = (
    "dead,dying,unconscious,asleep,paralysed,petrified,poisoned,charmed,subdued,surrendered,fled,swallowed,nauseated,"
    "stunned,entangled,prone,kneeling,grappled,leg held,both legs held,frightened,confused,hasted,slowed,invisible,"
    "blind,silenced,overborne"
)
_MARK_BITS = (
    "surprised,casting,has cast,charging,closing,breaking off,parrying,braced,two weapons,sweeping,has struck,"
    "has countered,fended off,looks back,hurt,hurt by target,newly bruised,newly down,delayed,claimed,finishing,"
    "was delayed,skips,from afar,under way,stalking,disarmed,overbore again,overbore yet again,grappled again"
)
_ALSO = {"charge": "mode", "fall back": "mode", "cast": "source", "use": "sort"}
_STATUS = "name side player ac hp max_hp temporary conditions effects weapon position rank"


def _named(bits: int, names: str = _CONDITION_BITS) -> list[str]:
    return [name for place, name in enumerate(names.split(",")) if bits >> place & 1]


def _renamed(value: Json, **names: str) -> Json:
    return {names.get(key, key): part for key, part in value.items()}


def _dice(value: Json) -> str:
    dice, bonus = value.get("dice", []), value.get("bonus", 0)
    text = "+".join(f"{dice.count(sides)}d{sides}" for sides in dict.fromkeys(dice))
    return f"{text}{bonus:+d}" if text and bonus else text or str(bonus)


def _tag(value: Json) -> str:
    inside = ",".join(f"{key}={word}" if key else word for key, word in value.get("arguments", ()))
    return f"{value['name']}({inside})" if inside else str(value["name"])


def _sheet(value: Json) -> Json:
    value = _renamed(value, stated_rate="rate", stated_ac="ac", stated_move="move")
    return value | {"conditions": _named(value.get("conditions", 0))}


def _figure(value: Json) -> Json:
    value = _renamed(value, real="damage", temporary="temporary_damage", position="feet", blows="routines_left")
    del value["index"]
    value |= {key: _named(value.get(key, 0)) for key in ("conditions", "settled")}
    effects = [effect for old in value.get("effects", ()) for effect in old]
    return value | {"marks": _named(value.get("marks", 0), _MARK_BITS), "effects": effects}


def _rulings(value: Json) -> Json:
    usual = {
        **{"preset": "walkthrough", "overbear_modifiers": "walkthrough", "prone_pummel": "always"},
        **{"weaponless_system": "dmg", "base_movement": "armour", "damage_rounding": "down"},
        **{"death_threshold": "minus-three", "helmets": "assumed"},
        **dict.fromkeys(("drop_items", "weapon_vs_armour", "sweep", "speed_extra_blows", "morale"), True),
    }
    words: dict[object, str] = {True: "on", False: "off"}
    return {key.replace("_", "-"): words.get(word, word) for key, word in (usual | value).items()}


_VALUES: dict[str, Callable[[Json], Any]] = {
    "amounts.Amount": _dice,
    "tags.Tag": _tag,
    "sheet.Sheet": _sheet,
    "figure.Figure": _figure,
    "rulings.Rulings": _rulings,
    "abilities.Strength": lambda value: [value["score"], value.get("percentile", 0)],
    "sheet.ClassLevel": lambda value: [value["name"], value["level"]],
    "events.Status": lambda value: [value[key] for key in _STATUS.split()],
    "declarations.Declaration": lambda value: _renamed(value, also=_ALSO.get(value["kind"], "off_hand")),
    "record.Position": lambda value: value | {"carried": {str(who): one for who, one in value.get("carried", ())}},
    "record.Step": lambda value: {key: part for key, part in value.items() if key != "at"},
    **dict.fromkeys(("weapons.Weapon", "weapons.Missile", "armour.Armour", "hit_dice.HitDice", "sheet.Item"), dict),
    **dict.fromkeys(("orders.Orders", "encounter.Scene", "record.Setup", "record.Scripted", "morale.Losses"), dict),
    **dict.fromkeys(("afflictions.Affliction", "arguments.Time"), dict),
}


def _effects(kind: str, value: Json) -> list[Json]:
    if "conditions" in value:
        value["conditions"] = _named(value["conditions"])
    if "held" in value:
        value["held"] = [effect for old in value["held"] for effect in old]
    return [{"id": kind.partition(".")[2], **value}] if kind in LAID else []


LAID: set[str] = set()


def _value(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_value, data))
    if not isinstance(data, dict):
        return data
    if "is" not in data:
        return data["sheet"] if "sheet" in data else _value(data["set"])
    value = {key: _value(part) for key, part in data.items() if key != "is"}
    return _VALUES[data["is"]](value) if data["is"] in _VALUES else _effects(data["is"], value)


def _round(data: Json) -> Json:
    """It has no `seen`, since format 1 kept only the referee's answers."""
    written = {"start": _value(data["start"]), "steps": _value(data["steps"])}
    if "passages" not in data:
        return written
    passages = [one | {"roster": _value(one["roster"])} if "roster" in one else one for one in data["passages"]]
    return written | {"log": {"passages": passages, "told": data["told"], "facts": data["facts"]}}


def _from_format_1(data: Json) -> Json:
    if data["kind"] == PARTY:
        return data
    return data | {
        "setup": _value(data["setup"]) | {"origin": UNKNOWN_ORIGIN},
        "spells": {},
        "sheets": _value(data["sheets"]),
        "rounds": [_round(unpacked(one)) for one in data["rounds"]],
        "now": _round(data["now"]),
    }


_NEXT: dict[int, Callable[[Json], Json]] = {1: _from_format_1}
