"""Every kind of effect, by the name of its tag.

A tag builds outcomes, which befall a figure, or powers, which stay with one. Either can stand in any row: on a sheet
an outcome comes with a hit, and in a spell a power is bestowed for the duration.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Literal, NamedTuple, TypeVar

from fracas.books.arguments import Arguments
from fracas.books.names import suggestion
from fracas.model.effects import EFFECTS, Effect
from fracas.model.traits import TRAITS
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.power import Power

Build = Callable[[Arguments], Sequence[Outcome | Power]]
Merit = Literal["", "special attack", "special defence", "spell-like powers", "exceptional"]
B = TypeVar("B", bound=Build)


class Kind(NamedTuple):
    """`merit` is what it adds to experience (DMG 85). It `changes` a victim's attack `rate` or `level`, or neither."""

    build: Build
    merit: Merit = ""
    changes: str = ""


_KINDS: dict[str, Kind] = {}


def kind(*names: str, merit: Merit = "", changes: str = "") -> Callable[[B], B]:
    """Register a tag. The keys that its function asks for are all the arguments that it takes."""

    def register(build: B) -> B:
        for name in names:
            assert name not in _KINDS, name
            _KINDS[name] = Kind(build, merit, changes)
        return build

    return register


@cache
def kinds() -> dict[str, Kind]:
    """They are loaded when a fight first needs one, so that a plain fight starts sooner."""
    for folder in ("outcomes", "lasting", "deliveries", "items"):
        package = import_module(f"{__package__}.{folder}")
        for module in iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    return _KINDS


def effect_kinds() -> dict[str, type[Effect]]:
    """Every effect that can be laid on a figure or on the ground, by its id."""
    kinds()
    import_module(f"{__package__}.spells.release")
    return EFFECTS


def build(arguments: Arguments) -> Sequence[Outcome | Power]:
    """What one tag stands for. Raises ValueError if it is unknown. The caller closes the arguments."""
    name = arguments.tag.name
    if name in TRAITS:
        TRAITS[name](arguments)
    elif name not in kinds():
        hint = suggestion(name, (*kinds(), *TRAITS))
        raise ValueError(
            f"'{name}' is not a power.{hint or ' To be reminded of one that fracas lacks, write referee(its name).'}"
        )
    return _built(arguments, name) if name in kinds() else ()


def _built(arguments: Arguments, name: str) -> Sequence[Outcome | Power]:
    arguments.changes.add(kinds()[name].changes)
    return kinds()[name].build(arguments)


def outcome_named(arguments: Arguments, name: str) -> Outcome:
    """For a power that names its `effect`, whose arguments it shares."""
    is_circular = name in (arguments.tag.name, *arguments.within)
    arguments.within.append(name)
    found = () if is_circular else _built(arguments, arguments.among("effect", name, kinds()))
    arguments.within.pop()
    if len(found) != 1 or not isinstance(found[0], Outcome):
        arguments.refuse(f"effect cannot be '{name}', which is not one thing that befalls a victim.")
    return found[0]
