"""What retreating in time would save.

Until the party comes to half, a fight with the order `retreat at half` is the same fight as one without. So only the
rest of it is fought again, which costs little and pairs the two exactly.
"""

from random import Random

from fracas.model.declarations import Declaration
from fracas.model.dice import SeededDice
from fracas.model.fight import Fight, Snapshot
from fracas.model.figure import Figure
from fracas.odds.tally import Cast, Mark, Tally, marks_of
from fracas.rules.sequence import round as sequence
from fracas.tactics import giving_up
from fracas.tactics.default import DefaultTactics

_MOST_ROUNDS = 100  # For getting away, unless the fight itself lasted longer.


def double_of(fight: Fight, generator: Random, tactics: DefaultTactics) -> Fight:
    """An empty fight under the same rules, into which its positions can be restored."""
    return Fight(fight.sides, [], fight.scene, fight.ruleset, SeededDice(generator), tactics, None, fight.aware)


class _Retreating(DefaultTactics):
    def __init__(self, names: frozenset[str]) -> None:
        self.names = names
        self.asked: tuple[int, bool] = (0, False)  # The round, and whether they were then at half.

    def at_half(self, fight: Fight) -> bool:
        players = [one for one in fight.figures if one.sheet.player and one.sheet.name in self.names]
        return giving_up.is_time_to_go(fight, players)

    def declare(self, fight: Fight, figure: Figure) -> Declaration:
        if figure.home is None and figure.sheet.name in self.names and fight.standing.count([]) < len(fight.sides) - 1:
            if self.asked[0] != fight.round:
                self.asked = fight.round, self.at_half(fight)
            if self.asked[1] and (away := giving_up.flight_with_the_fallen(fight, figure)):
                return away
        return super().declare(fight, figure)


class WhatIf:
    """It watches one fight after another. When the player characters of the party run, the rest of it goes too."""

    def __init__(self, fight: Fight, cast: Cast, seed: str) -> None:
        players = [member for member in cast.values() if member.sheet.player]
        party = [member for member in cast.values() if players and member.side == players[0].side]
        self.wanted = any(member.sheet.player and not member.sheet.orders.retreats for member in party)
        self.tactics = _Retreating(frozenset(member.sheet.name for member in party))
        self.double = double_of(fight, Random(f"{seed}:retreat"), self.tactics)
        self.fork: tuple[Snapshot, list[int]] | None = None

    def watch(self, fight: Fight) -> None:
        """A round has opened, and nobody has yet declared."""
        if self.wanted and self.fork is None and not fight.over and self.tactics.at_half(fight):
            self.fork = fight.snapshot(), list(fight.fallen)

    def count(self, fight: Fight, marks: set[Mark], cast: Cast, tally: Tally) -> None:
        """The fight has stopped, with these marks."""
        if self.fork is None:
            return
        (position, fallen), self.fork, double = self.fork, None, self.double
        double.restore(position)
        double.fallen, self.tactics.asked = fallen, (0, False)
        sequence.fight_out(double, max(fight.round, double.round + _MOST_ROUNDS))
        tally.retreat.count(marks_of(double, cast), marks, double.round - fight.round)
