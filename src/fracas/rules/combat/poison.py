"""Poison at work (DMG 81)."""

from dataclasses import dataclass

from fracas.books.weapons import Harm
from fracas.model.conditions import GONE, POISONED
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.combat.damage import slay, wound
from fracas.rules.state.changes import lay
from fracas.rules.state.durations import lasting

POISON = Harm("poison", frozenset({"poison"}))


@dataclass(frozen=True, kw_only=True)
class Poisoned(Effect):
    """Poison at work. When its time is up it deals `points` or, with none, kills."""

    id = "poisoned"
    name: str = "poison"
    points: int = 0

    @property
    def ends_with_fight(self) -> bool:
        return False

    def expired(self, fight: Fight, me: Figure) -> None:
        if self.points:
            wound(fight, me, self.points, POISON)
        else:
            slay(fight, me, "ruling poison-onset")

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fate = f"takes {self.points} damage" if self.points else "dies"
        fight.hand_over(me, "poison", f"{fate} within {self.rounds} round{'s' * (self.rounds != 1)} unless it is cured")


def succumb(fight: Fight, victim: Figure) -> None:
    """Helpless at once, and dead at the end of the next round."""
    if not victim.conditions & (POISONED | GONE):
        lay(fight, victim, Poisoned(rounds=lasting(fight, 1), conditions=POISONED), "ruling poison-onset")


def brewed(harm: Harm) -> Harm:
    """Poison from a weapon or a spell is no creature's own, which matters to a duergar (UA 10)."""
    return harm._replace(kinds=harm.kinds | {"venom"}) if "poison" in harm.kinds else harm
