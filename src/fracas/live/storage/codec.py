"""The fight's values as JSON and back, by the names of classes and fields. A file can name only listed classes."""

import dataclasses
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from fracas.model.figure import Figure
from fracas.model.rule import Rule, named
from fracas.model.sheet import Sheet

# What earlier releases wrote, and what it is now. A field that is gone maps to None.
RENAMED_CLASSES: dict[str, str] = {}
RENAMED_FIELDS: dict[tuple[str, str], str | None] = {("declarations.Declaration", "also"): "off_hand"}
# Format 1 has one field, `also`, whose meaning goes by the declaration's kind.
_ALSO = {"charge": "mode", "fall back": "mode", "cast": "source", "use": "sort"}

REQUIRED: Any = object()
_PACKAGES = ("fracas.books", "fracas.model", "fracas.rules", "fracas.tactics")
_MODULES = ("fracas.live.play.record", "fracas.live.play.overrules", "fracas.party.own_sheet")
_PLAIN = frozenset({str, int, float, bool, type(None)})


@cache
def name_of(kind: type) -> str:
    """`holds.Held`: the module too, since a hold and a spell may well share a word."""
    return f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"


@cache
def fields_of(kind: Any) -> dict[str, Any]:
    """Each field that the class is made from, with its default or REQUIRED."""
    if issubclass(kind, tuple):
        return {name: kind._field_defaults.get(name, REQUIRED) for name in kind._fields}
    return {
        field.name: REQUIRED if field.default is dataclasses.MISSING else field.default
        for field in dataclasses.fields(kind)
        if field.init
    }


def _is_value(kind: Any) -> bool:
    if dataclasses.is_dataclass(kind):
        return kind is Figure or bool(kind.__dataclass_params__.frozen)  # type: ignore[union-attr]
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


@cache
def classes() -> dict[str, type]:
    """The named tuples and frozen dataclasses of our own modules, and Figure."""
    inside = (found.name for top in _PACKAGES for found in walk_packages(import_module(top).__path__, f"{top}."))
    return {
        name_of(kind): kind
        for module in map(import_module, (*_PACKAGES, *inside, *_MODULES))
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__ == module.__name__ and _is_value(kind)
    }


def class_named(name: str) -> type:
    """A class that has only moved to another module is still found."""
    name = RENAMED_CLASSES.get(name, name)
    if name in classes():
        return classes()[name]
    moved = [kind for kind in classes().values() if kind.__name__ == name.rpartition(".")[2]]
    if len(moved) != 1:
        raise ValueError(f"it has a {name[:60]}, which this release does not know")
    return moved[0]


class Codec:
    """Sheets are large and seldom change, so each is written once, in `sheets`, and referred to by number."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._numbers: dict[Sheet, int] = {}

    def number(self, sheet: Sheet) -> int:
        if sheet not in self._numbers:
            if sheet.mount:
                self.number(sheet.mount)  # It must be read back before its rider.
            self._numbers[sheet] = len(self.sheets)
            self.sheets.append(sheet)
        return self._numbers[sheet]

    def write(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is tuple:
            return [self.write(part) for part in value]
        if kind is frozenset:
            return {"set": sorted(map(self.write, value), key=repr)}
        if kind is Sheet:
            return {"sheet": self.number(value)}
        if kind is Rule:
            return {"rule": [value.name, value.source]}
        return self.in_full(value)

    def in_full(self, value: Any) -> dict[str, Any]:
        kind: type = type(value)
        written = {"is": name_of(kind)}
        for name, default in fields_of(kind).items():
            part = getattr(value, name)
            if part != default:
                written[name] = part if type(part) in _PLAIN else self.write(part)
        return written

    def read(self, data: Any) -> Any:
        if isinstance(data, list):
            return tuple(map(self.read, data))
        if not isinstance(data, dict):
            return data
        if "is" in data:
            kind = class_named(data["is"])
            if data["is"] == "declarations.Declaration":
                also = _ALSO.get(data["kind"], "off_hand")
                data = {also if key == "also" else key: part for key, part in data.items()}
            parts = {RENAMED_FIELDS.get((data["is"], key), key): part for key, part in data.items() if key != "is"}
            return kind(**{key: self.read(part) for key, part in parts.items() if key})
        if "set" in data:
            return frozenset(self.read(data["set"]))
        return named(*data["rule"]) if "rule" in data else self.sheets[data["sheet"]]
