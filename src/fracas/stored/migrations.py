"""Brings a saved fight or party of any earlier format up to today's, one format at a time, as JSON.

Nothing here may use a class or a table of the engine's: what an old file meant must not change when they do.
"""

import json
import re
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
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
    return value | {"marks": _named(value.get("marks", 0), _MARK_BITS)}


def _rulings(value: Json) -> Json:
    usual = {
        **{"preset": "walkthrough", "overbear_modifiers": "walkthrough", "prone_pummel": "always"},
        **{"weaponless_system": "dmg", "base_movement": "armour", "damage_rounding": "down"},
        **{"death_threshold": "minus-three", "helmets": "assumed"},
        **dict.fromkeys(("drop_items", "weapon_vs_armour", "sweep", "speed_extra_blows", "morale"), True),
    }
    words: dict[object, str] = {True: "on", False: "off"}
    return {key.replace("_", "-"): words.get(word, word) for key, word in (usual | value).items()}


_POTIONS = {
    ("potion", "healing"): {"does": "heal(dice=2d4+2)"},
    ("potion", "extra-healing"): {"does": "heal(dice=3d8+3)"},
}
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
    **dict.fromkeys(("weapons.Weapon", "weapons.Missile", "armour.Armour", "hit_dice.HitDice"), dict),
    "sheet.Item": lambda value: value | _POTIONS.get((value["kind"], value["name"]), {}),
    **dict.fromkeys(("orders.Orders", "encounter.Scene", "record.Setup", "record.Scripted", "morale.Losses"), dict),
}


# Each effect that was laid on a figure: its id now, and the name and conditions that format 1 left unsaid.
_LAID: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("afflictions.Stricken", "afflictions.Petrified", "working.Enchantment"), ("condition", "")),
    **dict.fromkeys(("modifiers.Adjusted", "modifiers.Marked", "protections.Warded", "overrules.Bonus"), ("bonus", "")),
    "afflictions.Lured": ("lured", "lured"),
    "afflictions.Sickened": ("bonus", "nausea"),
    "afflictions.Weakening": ("weakening", "weakening"),
    "breath.OutOfBreath": ("out-of-breath", "out of breath"),
    "close_quarters.Wrestled": ("wrestled", ""),
    "confusion.Confused": ("confused", "", "confused"),
    "confusion.Wandering": ("condition", "wandering", "fled"),
    "damage.Coma": ("coma", "coma", "unconscious"),
    "distant.StoodReady": ("stood-ready", ""),
    "drains.Drained": ("drained", ""),
    "drains.Sapped": ("sapped", ""),
    "flasks.Burning": ("burning", "burning"),
    "footing.OwnOrders": ("own-orders", ""),
    "grips.Seized": ("seized", ""),
    "grips.Swallowed": ("swallowed", "", "swallowed"),
    "healing.SlowedPoison": ("slowed-poison", ""),
    "holds.Held": ("held", ""),
    "holds.Holding": ("holding", ""),
    "minds.Commanded": ("commanded", ""),
    "minds.Slumber": ("condition", "", "asleep"),
    "missiles.Unloaded": ("unloaded", "unloaded"),
    "modifiers.Concentrating": ("concentrating", "concentrating"),
    "modifiers.Enfeebled": ("enfeebled", ""),
    "morale.Broken": ("morale-broken", ""),
    "morale.Tested": ("morale-tested", ""),
    "movement.Running": ("running", ""),
    "movement.Winded": ("winded", ""),
    "overbear.Overbore": ("overbore", ""),
    "overrules.Decree": ("decree", ""),
    "panic.Cowering": ("cowering", "", "frightened"),
    "panic.Panic": ("panic", "", "fled", "frightened"),
    "poison.Poisoned": ("poisoned", "poison"),
    "presence.Faced": ("faced", ""),
    "protections.Blocks": ("immune", ""),
    "protections.Resistant": ("half-damage", ""),
    "protections.Shielded": ("set-ac", ""),
    "sight.Dazzled": ("condition", "", "unconscious"),
    "sight.Images": ("images", ""),
    "sight.Unseen": ("unseen", "", "invisible"),
    "snares.Silenced": ("silenced", "", "silenced"),
    "snares.Wading": ("wading", ""),
    "snares.Webbed": ("webbed", "", "entangled"),
    "spoiling.Casting": ("casting", ""),
    "state.Stun": ("stunned", "", "stunned"),
    "subdual.Subdual": ("subdual", ""),
    "surprised.Surprise": ("surprised", "surprised"),
    "taints.Aged": ("aged", ""),
    "taints.Bitten": ("bitten", ""),
    "taints.Diseased": ("diseased", ""),
    "turning.HasTurned": ("has-turned", ""),
    "ua.Clutched": ("clutched", "", "grappled"),
    "ua.Hampered": ("hampered", "", "grappled"),
    "ua.KnockedOut": ("condition", "", "unconscious"),
    "vitality.LastStand": ("last-stand", "fighting on"),
}
_REFEREES_BONUSES = {"to hit": "to_hit", "damage": "damage", "AC": "ac", "saves": "save", "morale": "spirit"}


def _laid(kind: str, old: Json) -> Iterator[Json]:
    """What one effect of format 1 is now: one effect or two."""
    id, name, *conditions = _LAID[kind]
    new: Json = {"id": id, "name": name} | old
    new["conditions"] = _named(old["conditions"]) if "conditions" in old else conditions
    if spell := old.get("spell"):
        new["source"] = f"PHB, {spell}"
        new = new if id == "concentrating" else _renamed(new, spell="cause")
    new |= {"sustained": True} if new.pop("sustained", False) and id == "bonus" else {}
    # A spell's second effect has no name or level, and ends with the first.
    second = {key: new[key] for key in ("rounds", "by", "cause", "source") if key in new}
    more: Json = {}
    match kind.partition(".")[2]:
        case "Unseen" if not new.pop("until_attack", True):
            new["id"] = "condition"
        case "Adjusted":
            only = new.pop("only", "")
            new |= {"not_against": ["magic"]} if only == "not spell" else {"against": [only]} if only else {}
            new |= {"label": f"foe's {spell}"} if new.pop("hostile", False) else {}
        case "Marked":
            new = _renamed(new, to_hit="attacked_at")
            new.pop("tried", None)
        case "Warded":
            sort, word = ("evil", "evil") if new.pop("against_evil", True) else ("not evil", "good")
            new = _renamed(new, to_hit="attacked_at") | {"creatures": {"only": [sort]}}
            new |= {"label": f"protection from {word}", "cites": f"PHB, protection from {word}"}
            more = {"id": "barrier", "kinds": ["natural", "weaponless"], "excepted": ["missile"]}
            more |= {"creatures": {"only": ["conjured"]}}
        case "Sickened":
            new |= {"label": "nausea", "cause": "nausea", "source": "MM", "to_hit": -new.pop("penalty")}
        case "Shielded":
            new = {"hurled": 10, "shot": 10, "other": 10} | new
        case "Enfeebled":
            new.setdefault("percent", 0)
        case "Blocks":
            what = new.pop("what")
            new |= {"id": "barrier", "kinds": ["normal_missile"]} if what == "normal_missiles" else {"kinds": [what]}
        case "Resistant":
            new["kinds"] = [new.pop("energy")]
            more = {"id": "bonus", "save": new.pop("save", 0), "against": new["kinds"]}
        case "SlowedPoison":
            new["held"] = [[rounds, points, bool(bits)] for rounds, points, bits in old.get("held", ())]
        case "Bonus":
            to, points = new.pop("to"), new.pop("points")
            new["id"] = "morale-percent" if to == "morale" else "bonus"
            new[_REFEREES_BONUSES[to]] = -points if to == "AC" else points
            new |= {"label": new.pop("why", "") or "referee", "source": "the referee", "adds": True}
    yield new
    if more:
        yield second | more


def _figures(figures: list[Json], sheets: list[Json]) -> list[Json]:
    """A power was an effect like any other. Now it comes from the sheet, and only what it remembered is kept."""
    found: list[Json] = [figure | {"effects": [], "spent": list(figure.get("spent", ()))} for figure in figures]
    for index, (figure, new) in enumerate(zip(figures, found, strict=True)):
        for kind, old in figure.get("effects", ()):
            if kind in _LAID:
                new["effects"] += _laid(kind, old)
            if kind == "modifiers.Marked":
                for who in old.get("tried", ()):
                    faced = {"id": "faced", "what": f"{old['spell']} of {index}", "rounds": old.get("rounds", -1)}
                    found[who]["effects"].append(faced)
            elif kind == "poison.BladeVenom":
                new["spent"] = sorted(new["spent"] + [f"venom on {old['weapon']}"] * old.get("hits", 0))
            elif kind == "defences.Inert" and old.get("quiet"):
                new["effects"].append({"id": "unharmed", "quiet": old["quiet"]})
            elif kind == "vitality.Regenerate":
                after = re.search(r"regenerate\([^)]*after=(\d+)", " ".join(sheets[figure["sheet"]].get("powers", ())))
                waited, seared = max(int(after[1]) - old["wait"], 0) if after else 0, old.get("seared", 0)
                new["effects"] += [{"id": "regrowth", "waited": waited, "seared": seared}] * bool(waited or seared)
    return found


def _value(data: Any) -> Any:
    """An effect is left as its class and its fields, for `_figures`."""
    if isinstance(data, list):
        return list(map(_value, data))
    if not isinstance(data, dict):
        return data
    if "is" not in data:
        return data["sheet"] if "sheet" in data else _value(data["set"])
    value = {key: _value(part) for key, part in data.items() if key != "is"}
    return _VALUES[data["is"]](value) if data["is"] in _VALUES else (data["is"], value)


def _round(data: Json, sheets: list[Json]) -> Json:
    """It has no `seen`, since format 1 kept only the referee's answers."""
    written = {"start": _value(data["start"]), "steps": _value(data["steps"])}
    written["start"]["figures"] = _figures(written["start"]["figures"], sheets)
    if "passages" not in data:
        return written
    passages = [one | {"roster": _value(one["roster"])} if "roster" in one else one for one in data["passages"]]
    return written | {"log": {"passages": passages, "told": data["told"], "facts": data["facts"]}}


def party_of(data: Json) -> list[Any]:
    """The entries of a saved fight or party. It needs none of the rest of the file to be upgraded."""
    return list(map(_entry, data["party"])) if data.get("format") == 1 else list(data["party"])


def _entry(entry: Any) -> Any:
    """Format 1 knew no dual classes, and no wands but those that cast a spell at level 6."""
    if not isinstance(entry, dict):
        return entry
    if "/" in str(entry.get("class", "")) and entry.get("race", "human") == "human":
        entry = {**entry, "dual_classed": entry.get("dual_classed", False)}
    if isinstance(entry.get("items"), list):
        wand = re.compile(r"(wand of (?:magic missile|fear|paraly[sz]ation) \((?!.*level)[^)]*)\)")
        entry = {**entry, "items": [wand.sub(r"\1, level 6)", str(item)) for item in entry["items"]]}
    return entry


def _from_format_1(data: Json) -> Json:
    data = data | {"party": party_of(data)}
    if data["kind"] == PARTY:
        return data
    sheets = _value(data["sheets"])
    return data | {
        "setup": _value(data["setup"]) | {"origin": UNKNOWN_ORIGIN},
        "spells": {},
        "sheets": sheets,
        "rounds": [_round(unpacked(one), sheets) for one in data["rounds"]],
        "now": _round(data["now"], sheets),
    }


_NEXT: dict[int, Callable[[Json], Json]] = {1: _from_format_1}
