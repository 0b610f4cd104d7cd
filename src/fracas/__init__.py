"""A combat referee for AD&D 1st edition that shows the reason for every number.

>>> import fracas
>>> fracas.run(fracas.load("walkthrough"), seed=1).winner
'Party'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fracas.model.encounter import Encounter
    from fracas.model.errors import BadInput
    from fracas.odds.chain import TooBig
    from fracas.odds.comparison import compare
    from fracas.odds.duel import duel
    from fracas.odds.simulation import replay, simulate
    from fracas.reading.encounters.loading import load, loads
    from fracas.resolve import Result, run

__all__ = ["BadInput", "Encounter", "Result", "TooBig", "compare", "duel", "load", "loads", "replay", "run", "simulate"]

# Each name is imported when first used, so that a command pays only for what it needs.
_HOMES = {
    "BadInput": "model.errors",
    "Encounter": "model.encounter",
    "Result": "resolve",
    "TooBig": "odds.chain",
    "compare": "odds.comparison",
    "duel": "odds.duel",
    "load": "reading.encounters.loading",
    "loads": "reading.encounters.loading",
    "replay": "odds.simulation",
    "run": "resolve",
    "simulate": "odds.simulation",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fracas' has no attribute {name!r}")
    return getattr(import_module(f"fracas.{_HOMES[name]}"), name)
