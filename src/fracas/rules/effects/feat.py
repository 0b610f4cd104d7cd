"""A feature of a class that takes a declaration and the figure's round."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from fracas.model.declarations import USE, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.effects.power import Power


@dataclass(frozen=True, kw_only=True)
class Feat(Power, ABC):
    """What hinders it is asked when it is declared, and again when its moment comes."""

    called: ClassVar[str]
    uses: ClassVar[int] = 0  # Before it must rest; 0 for no limit.

    @property
    def usable(self) -> str:
        return self.called

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        return ""

    @abstractmethod
    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        """Do it, now that nothing hinders it."""

    def why_not(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        if 0 < self.uses <= me.spent.count(self.usable):
            return f"{me.name} has no {self.cause or self.usable} left"
        return self.hindrance(fight, me, target)

    def at(self, target: Figure | None = None) -> Declaration:
        return Declaration(USE, (target.index,) if target else (), self.usable)

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        if declaration.kind != USE or declaration.using != self.usable:
            return ""
        return self.why_not(fight, me, _named(fight, declaration))

    def use(self, fight: Fight, me: Figure) -> None:
        target = _named(fight, me.declaration)
        if reason := self.why_not(fight, me, target):
            fight.note(self.rule("it comes to nothing: {what}"), what=reason)
            return
        if self.uses:
            me.spend(self.usable)
        self.perform(fight, me, target)


def _named(fight: Fight, declaration: Declaration) -> Figure | None:
    return fight.figures[declaration.targets[0]] if declaration.targets else None
