"""Giving and taking away conditions and effects. Each can end the other, and a fall parts those who were fighting."""

from bisect import insort
from operator import attrgetter

from fracas.model import conditions, marks
from fracas.model.conditions import CANNOT_ACT, DEAD, DROPPED, DYING, HELPLESS, OUT, PRONE
from fracas.model.effects import Effect
from fracas.model.events import Changed
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.rules.state import quarter
from fracas.rules.state.hands import drop, lose_weapon
from fracas.rules.state.spoiling import spoil


def able(figure: Figure) -> bool:
    """Whether it may carry out an act now. What happens at the same moment does not stop it."""
    return not figure.settled & CANNOT_ACT or bool(figure.marks & marks.LOOKS_BACK)


def inflict(fight: Fight, figure: Figure, gained: int, source: str) -> None:
    change(fight, figure, figure.conditions | gained, source)


def relieve(fight: Fight, figure: Figure, lost: int, source: str) -> None:
    change(fight, figure, figure.conditions & ~lost, source)


def change(fight: Fight, figure: Figure, now: int, source: str) -> None:
    before = figure.conditions
    if now == before:
        return
    figure.conditions = now
    if fight.log and not before & now & DEAD:
        gained, lost = conditions.names(now & ~before), conditions.names(0 if now & DEAD else before & ~now)
        if gained or lost:
            fight.tell(Changed(figure.name, gained, lost, source))
    if fight.unsettled is None:
        settle(fight, figure)
    elif before == figure.settled:
        fight.unsettled += (figure.index,)


def settle(fight: Fight, figure: Figure) -> None:
    """Let a change take effect: at once, or when a simultaneous group is done."""
    before, now = figure.settled, figure.conditions
    figure.settled = now
    if fight.lurking and figure.index in fight.lurking:
        pass
    elif now & OUT and not before & OUT:
        fight.standing[figure.side].remove(figure)
        judge(fight)
    elif before & OUT and not now & OUT:
        insort(fight.standing[figure.side], figure, key=attrgetter("index"))
    elif now & OUT and now != before:
        judge(fight)  # It may have been the last of the helpless, for whose sake the fight went on.
    if (figure.aloft or figure.saddle != NOBODY) and now != before:
        for effect in figure.effects:
            effect.changed(fight, figure)
    if not now & CANNOT_ACT:
        return
    if now & ~before & DROPPED:
        fight.fallen.append(figure.index)
        if now & ~before & DYING:
            insort(fight.dying, figure, key=attrgetter("index"))
    if figure.marks:
        spoil(fight, figure, harmed=True)
    fight.field.halt(figure)
    if now & (OUT | HELPLESS):
        disengage(fight, figure)
    else:
        for index in figure.engaged:
            loosen(fight, figure, fight.figures[index])


def settle_all(fight: Fight) -> None:
    """The moment that several things shared is past, and all their changes take effect."""
    unsettled, fight.unsettled = fight.unsettled, None
    for index in unsettled or ():
        figure = fight.figures[index]
        if figure.marks & marks.DISARMED:
            figure.marks &= ~marks.DISARMED
            lose_weapon(fight, figure)
        settle(fight, figure)


def change_sides(fight: Fight, figure: Figure, side: int) -> None:
    """It does nothing more in this round, and nobody has it for an opponent."""
    disengage(fight, figure)
    fight.field.halt(figure)
    spoil(fight, figure)
    for other in fight.figures:
        if other is figure or other.target == figure.index:
            other.target = NOBODY
    figure.marks |= marks.SKIPS
    if not figure.settled & OUT and figure.index not in fight.lurking:
        fight.standing[figure.side].remove(figure)
        insort(fight.standing[side], figure, key=attrgetter("index"))
    figure.home = None if figure.own_side == side else figure.own_side
    figure.side = side
    judge(fight)


def judge(fight: Fight) -> None:
    """End it if one side at most is left, unless an act is owed or the helpless are in danger (ruling fight-end)."""
    if not fight.looking_back:
        fight.over = len(fight.standing) - fight.standing.count([]) < 2 and not quarter.is_unfinished(fight)


def disengage(fight: Fight, figure: Figure) -> None:
    for index in figure.engaged:
        part(fight, figure, fight.figures[index])


def part(fight: Fight, one: Figure, other: Figure) -> None:
    """Break the link between two figures, and any grip that either has on the other."""
    one.engaged = () if one.engaged == (other.index,) else _without(one.engaged, other.index)
    other.engaged = () if other.engaged == (one.index,) else _without(other.engaged, one.index)
    if one.effects or other.effects:
        loosen(fight, one, other)
        loosen(fight, other, one)
        for rider, foe in ((one, other), (other, one)):
            if rider.saddle in foe.engaged and rider.sheet.mount:
                part(fight, fight.figures[rider.saddle], foe)


def _without(indexes: tuple[int, ...], index: int) -> tuple[int, ...]:
    if index not in indexes:
        return indexes
    place = indexes.index(index)
    return indexes[:place] + indexes[place + 1 :]


def loosen(fight: Fight, holder: Figure, victim: Figure) -> None:
    for effect in victim.effects:
        if effect.grip and effect.by == holder.index:
            lift(fight, victim, effect)


def lay(fight: Fight, figure: Figure, effect: Effect, source: str = "") -> None:
    figure.effects += (effect,)
    if effect.conditions:
        inflict(fight, figure, effect.conditions, source)


def lift(fight: Fight, figure: Figure, effect: Effect, source: str = "") -> None:
    """Take an effect off, with those of its conditions that nothing else maintains."""
    kept = tuple(other for other in figure.effects if other is not effect)
    if len(kept) == len(figure.effects):
        return
    figure.effects = kept
    lost = effect.conditions
    for other in kept:
        lost &= ~other.conditions
    relieve(fight, figure, lost, source)
    effect.ended(fight, figure)
    for other in kept if effect.level and effect.cause else ():
        if not (other.name or other.innate) and (other.cause, other.by) == (effect.cause, effect.by):
            lift(fight, figure, other)  # The rest of the same spell.


def rid(fight: Fight, figure: Figure, lost: int, source: str) -> None:
    """End conditions, together with the effects that maintain them."""
    for effect in figure.effects:
        if effect.conditions & lost:
            lift(fight, figure, effect, source)
    relieve(fight, figure, lost, source)


def come_round(fight: Fight, figure: Figure) -> None:
    """Whoever has lain senseless is on the ground, with empty hands."""
    if not figure.conditions & DEAD:
        change(fight, figure, figure.conditions & ~conditions.KNEELING | PRONE, "")
        if fight.rulings.drop_items:
            drop(fight, figure)
