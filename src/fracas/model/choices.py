"""What the rules ask of whoever is making a figure's choices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Protocol

from fracas.model.declarations import Declaration
from fracas.model.figure import Figure

if TYPE_CHECKING:
    from fracas.model.fight import Fight

# variable: chance or result. counter: a weaponless mode, or no. The rest: yes or no.
Choice = Literal["variable", "counter", "real blow", "meet charge", "splinter"]


class Tactics(Protocol):
    """Tactics only choose. They may ask the dice to pick, but they change nothing in the fight."""

    def stated(self, fight: Fight) -> dict[int, Declaration]:
        """Declarations that a script or a referee has made for this round or segment. The rules check them."""

    def declare(self, fight: Fight, figure: Figure) -> Declaration:
        """A legal declaration for a figure that has none stated."""

    def target(self, fight: Fight, figure: Figure, foes: Sequence[Figure]) -> Figure:
        """Which of these foes to attack."""

    def choose(self, fight: Fight, figure: Figure, foe: Figure, choice: Choice, options: Sequence[str]) -> str:
        """A choice in the middle of an act. The rulings' default comes first among the options."""
