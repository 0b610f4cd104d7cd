"""Holds and leg grabs, which last from round to round (rulings hold-ranking, hold-upkeep and leg-grab)."""

from dataclasses import dataclass

from fracas.model.conditions import GRAPPLED, LEG_HELD, LEGS_HELD
from fracas.model.declarations import BLOWS, HOLD, WAIT
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.state.changes import inflict, lay, lift, loosen, relieve

LEG = -1  # The rank of a leg grab, below every hold.
LETS_GO = Rule("{who} lets go of {target}", "ruling hold-upkeep")


@dataclass(frozen=True, kw_only=True)
class Held(Effect):
    """On the victim."""

    id = "held"
    rank: int
    grip = True

    def ended(self, fight: Fight, me: Figure) -> None:
        holder = fight.figures[self.by]
        for holding in holder.all_effects(Holding):
            if holding.by == me.index:
                lift(fight, holder, holding)
        if len(_leg_grabs(me)) < 2:
            relieve(fight, me, LEGS_HELD, "")


@dataclass(frozen=True, kw_only=True)
class Holding(Effect):
    """On the holder; `by` is the victim. Doing anything else lets go."""

    id = "holding"
    sways = True
    rank: int

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.declaration.kind not in (HOLD, WAIT):
            if fight.log:
                fight.log.in_act = False  # Its own act has yet to open, and this is no part of the last.
            fight.note(LETS_GO, me, fight.figures[self.by])
            loosen(fight, me, fight.figures[self.by])


def _leg_grabs(figure: Figure) -> list[Held]:
    return [held for held in figure.all_effects(Held) if held.rank == LEG]


def seize(
    fight: Fight, holder: Figure, victim: Figure, rank: int, name: str, source: str, kind: type[Held] = Held
) -> None:
    """A grip needs the two to be engaged, which they are not if the attack has just felled the victim."""
    if victim.index not in holder.engaged:
        return
    loosen(fight, holder, victim)
    condition = LEG_HELD if rank == LEG else GRAPPLED
    # The holder's part comes first, since a flier who is seized may fall out of the grip at once.
    lay(fight, holder, Holding(by=victim.index, rank=rank))
    lay(fight, victim, kind(name=f"{name} by {holder.name}", by=holder.index, rank=rank, conditions=condition), source)
    if len(_leg_grabs(victim)) > 1:
        inflict(fight, victim, LEGS_HELD, source)


def hold_on(victim: Figure, holder: Figure) -> Held | None:
    return next((held for held in victim.all_effects(Held) if held.by == holder.index and held.rank != LEG), None)


def fights_open_handed(figure: Figure) -> bool:
    """Neither a hold nor a fall hinders a monk's open hand (DMG 73)."""
    return bool(figure.sheet.monk_level) and figure.melee_weapon is None and figure.declaration.kind in BLOWS


def must_strike(victim: Figure) -> list[int]:
    """Those to whom a hold confines its blows, if it does (ruling held-actions)."""
    return [] if fights_open_handed(victim) else holders(victim)


def holders(victim: Figure) -> list[int]:
    """All who have it in a hold, a hug or a coil."""
    return [effect.by for effect in victim.effects if effect.grip and effect.conditions & GRAPPLED]
