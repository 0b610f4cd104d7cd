"""The keys of a figure as it stands, of its declaration, and of the effects that have been laid on it."""

import dataclasses
from collections.abc import Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin, get_type_hints

from fracas.books.amounts import Amount
from fracas.model import marks
from fracas.model.declarations import Declaration
from fracas.model.effects import Effect
from fracas.model.figure import IDLE, Figure
from fracas.stored.appendix import Appendix
from fracas.stored.shapes import LIST, PLAIN, REQUIRED, SET, Form, Json, Key, Shape, flags, many, optional
from fracas.stored.sheet_keys import CONDITIONS, DICE, SHEET_NUMBER, SPELL

MARK_NAMES = {bit: name.lower().replace("_", " ") for name, bit in vars(marks).items() if name.isupper()}

DECLARATION = Shape(
    Declaration,
    kind=REQUIRED,
    targets=Key([], LIST),
    using=Key("", SPELL),
    off_hand="",
    mode="",
    source="",
    sort="",
    variable=None,
    area_named=False,
    careful=False,
    facing=None,
    cover=0,
    concealment=0,
    distance=None,
    ready=False,
)

# What any effect may have. Its own keys are always written, so that no default in its class is part of the format.
_OF_ANY_EFFECT = {"name": Key("", SPELL), "rounds": -1, "conditions": Key([], CONDITIONS), "by": -1, "level": 0}


def _kinds() -> dict[str, type[Effect]]:
    kinds = [Effect]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {f"{kind.__module__}.{kind.__name__}": kind for kind in kinds}


@cache
def effect_shape(kind: Any) -> Shape:
    hints = get_type_hints(kind)
    own = {field.name for field in dataclasses.fields(kind)} - _OF_ANY_EFFECT.keys() - {"innate"}
    return Shape(kind, **_OF_ANY_EFFECT, **{name: Key(form=_form(name, hints[name])) for name in sorted(own)})


def _form(name: str, hint: Any) -> Form:
    """For a field of an effect, by its type."""
    origin, parts = get_origin(hint), get_args(hint)
    if name == "conditions":
        return CONDITIONS
    if hint in (int, float, bool, str) or origin is Literal:
        return SPELL if name in ("spell", "cause") else PLAIN
    if origin in (Union, UnionType):
        (part,) = set(parts) - {NoneType}
        return optional(_form(name, part))
    if origin is frozenset:
        return SET
    if origin is tuple:
        return many(_form(name, parts[0]))
    if hint in (Amount, Declaration):
        return DICE if hint is Amount else DECLARATION.form
    if issubclass(hint, Effect):
        return EFFECT
    return Shape(hint, **{name: Key(form=_form(name, part)) for name, part in get_type_hints(hint).items()}).form


def _write_effect(effect: Effect, appendix: Appendix) -> Json:
    kind: Any = type(effect)
    return {"id": f"{type(effect).__module__}.{type(effect).__name__}"} | effect_shape(kind).write(effect, appendix)


def _read_effect(data: Json, appendix: Appendix) -> Any:
    if data["id"] not in _kinds():
        raise ValueError(f"it has the effect '{data['id']}', which this release does not know")
    return effect_shape(cast(Any, _kinds()[data["id"]])).read({key: data[key] for key in data if key != "id"}, appendix)


EFFECT = Form(_write_effect, _read_effect)


def _write_laid(effects: Sequence[Effect], appendix: Appendix) -> list[Json]:
    return [_write_effect(effect, appendix) for effect in effects]


def _read_spent(things: list[str], appendix: Appendix) -> tuple[str, ...]:
    held = {f"{kind} of {old}": f"{kind} of {new}" for old, new in appendix.renamed.items() for kind in _HOLDERS}
    return tuple(sorted((appendix.renamed | held).get(thing, thing) for thing in things))


_HOLDERS = ("potion", "scroll", "wand")
# To have declared nothing is not to have declared a wait, though the two are equal.
_DECLARED = Form(
    lambda declaration, appendix: None if declaration is IDLE else DECLARATION.write(declaration, appendix),
    lambda data, appendix: IDLE if data is None else DECLARATION.read(data, appendix),
)

FIGURE = Shape(
    Figure,
    sheet=Key(form=SHEET_NUMBER),
    side=REQUIRED,
    max_hp=REQUIRED,
    damage=Key(0, field="real"),
    temporary_damage=Key(0, field="temporary"),
    conditions=Key([], CONDITIONS),
    settled=Key([], CONDITIONS),
    effects=Key([], Form(_write_laid, many(EFFECT).read)),
    wielding=-1,
    dropped=-1,
    shield_dropped=False,
    spent=Key([], Form(LIST.write, _read_spent)),
    feet=Key(0, field="position"),
    speed=0,
    moved=0,
    rank=1,
    target=-1,
    engaged=Key([], LIST),
    declaration=Key(None, _DECLARED),
    routines_left=Key(0, field="blows"),
    marks=Key([], flags(MARK_NAMES)),
)


def read_figure(index: int, data: Json, appendix: Appendix) -> Figure:
    """What its sheet gives it is not saved, and comes from today's rules."""
    parts = FIGURE.parts(data, appendix)
    return Figure(index, **parts)
