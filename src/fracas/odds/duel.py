"""The exact result of a whole small fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

from fracas.model.conditions import GONE, SLOWED
from fracas.model.encounter import Encounter
from fracas.model.fight import Fight, Snapshot
from fracas.model.sheet import Sheet
from fracas.odds.assumptions import not_modelled, tactics
from fracas.odds.branching import BranchingDice
from fracas.odds.chain import Budget, Chain, TooBig
from fracas.odds.exchanges import Exchanges
from fracas.resolve import new_fight
from fracas.rules.combat import morale
from fracas.rules.combat.routines import CYCLE
from fracas.rules.effects.survey import may_change
from fracas.rules.field.panic import Panic
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence.muster import muster
from fracas.tactics.default import DefaultTactics

SECONDS = 5.0
MOST_FIGURES = 12
DRAW = -1

Position = Snapshot | int  # A fight going on, or the side that won it.


@dataclass(frozen=True)
class Duel:
    """`draws` is both sides down together, and `endless` the part of it that is fights which can never end."""

    wins: dict[str, float]
    draws: float
    endless: float
    positions: int
    tactics: tuple[str, ...]
    not_modelled: tuple[str, ...]

    def data(self) -> dict[str, Any]:
        """What `fracas duel --format json` prints."""
        facts = {"wins": self.wins, "draws": self.draws, "endless": self.endless, "positions": self.positions}
        return {"format": 1, **facts, "tactics": list(self.tactics), "not_modelled": list(self.not_modelled)}


def _cycle(sheets: list[Sheet]) -> int:
    """Rounds after which every attack rate repeats. Beyond that the round's number must not keep positions apart."""
    changes = may_change(sheets)
    if "rate" in changes or any(sheet.conditions & SLOWED for sheet in sheets):
        return CYCLE
    # Losing levels can turn two attacks a round into three in two.
    if "level" in changes and any(rate > 1 for sheet in sheets for rate in sheet.rates):
        return CYCLE
    shoots = any(weapon.missile and weapon.specialised for sheet in sheets for weapon in sheet.weapons)
    return lcm(2 if shoots else 1, *(Fraction(rate).denominator for sheet in sheets for rate in sheet.rates))


def duel(encounter: Encounter, seconds: float = SECONDS) -> Duel:
    """Follow every way that the fight can go under default tactics. Raises TooBig rather than estimate."""
    sheets = [sheet for side in encounter.sides for sheet in side.sheets]
    if len(sheets) > MOST_FIGURES:
        raise TooBig
    cycle = _cycle(sheets)
    counts_hits = "level" in may_change(sheets) or morale.can_be_outfought([side.sheets for side in encounter.sides])
    dice = BranchingDice()
    fight = new_fight(encounter, [], dice, DefaultTactics())

    budget = Budget(seconds)
    exchanges = Exchanges(fight, dice, budget, counts_hits)

    def ending(snapshot: Snapshot) -> Position:
        fight.restore(snapshot)
        return _position(fight, cycle, counts_hits)

    def start() -> Position:
        fresh = new_fight(encounter, muster(encounter, dice.total), dice, fight.tactics)
        sequence.begin(fresh)
        return _position(fresh, cycle, counts_hits)

    def moves(position: Position) -> Iterator[tuple[Position, float]]:
        if isinstance(position, int):
            return iter(())
        if exchanges.begins(position):
            return (
                (after if not after.over else ending(after), chance) for after, chance in exchanges.follow(position)
            )

        def step() -> Position:
            fight.restore(position)
            sequence.advance(fight)
            return _position(fight, cycle, counts_hits)

        return dice.paths(step)

    chain: Chain[Position] = Chain(moves, budget)
    endings = chain.endings(dice.paths(start))
    wins = {side.name: min(endings.get(number, 0.0), 1.0) for number, side in enumerate(encounter.sides)}
    endless = 1 - sum(endings.values())
    endless = endless if endless > 1e-11 else 0.0
    return Duel(
        wins,
        min(endings.get(DRAW, 0.0) + endless, 1.0),
        endless,
        len(chain.positions),
        tactics(sheets),
        not_modelled(sheets, encounter.scene, encounter.rulings),
    )


def _position(fight: Fight, cycle: int, counts_hits: bool) -> Position:
    if fight.over:
        return DRAW if fight.winner is None else fight.winner
    if fight.round > cycle:
        fight.round -= cycle
    if not counts_hits:
        fight.hits = ()
    # Only distances matter, or a fighting retreat would never come to the same position twice.
    fight.field.recentre(figure for figure in fight.figures if not figure.conditions & GONE or figure.effect(Panic))
    return fight.snapshot()
