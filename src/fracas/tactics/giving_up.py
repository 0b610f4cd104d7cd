"""When a figure leaves of its own accord: under the order `retreat at half`, or because it can do no harm."""

from collections.abc import Iterable, Sequence

from fracas.books.weapons import weapons
from fracas.model import marks
from fracas.model.conditions import DOWN, HELPLESS, LOST, OUT, PINNED
from fracas.model.declarations import FALL_BACK, FLEE, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, NOBODY, Figure
from fracas.rules.combat import flasks, routines, turning
from fracas.rules.combat.morale import Broken
from fracas.rules.combat.withdrawal import cannot_carry
from fracas.rules.effects.power import can_hurt
from fracas.rules.field.crowding import IN_VIEW
from fracas.tactics import magic

PATIENCE = 3  # Rounds that it takes to be sure that nothing works (ruling stalemate).
_SURVEYED = 100  # On either hand in the list. Nobody can tell how a whole host is faring.


def flight(figure: Figure) -> Declaration | None:
    return Declaration(FLEE) if figure.sheet.move and not figure.conditions & (PINNED | DOWN) else None


def past_fighting(fight: Fight, figure: Figure) -> Declaration | None:
    """A cavalier who can attack no more backs out of melee, and leaves when nobody is left to fight for him."""
    if not any(effect.id == "past-fighting" for effect in figure.effects):
        return None
    away = flight(figure)
    if away and not any(friend.hp > 0 and not friend.sheet.rider for friend in fight.standing[figure.side]):
        return away
    return Declaration(FALL_BACK) if away and figure.engaged else IDLE


def flight_with_the_fallen(fight: Fight, figure: Figure) -> Declaration | None:
    """It takes one who would live, and whom nobody else is taking: a player character before any other."""
    away = flight(figure)
    fallen = (one for one in fight.about(figure, IN_VIEW) if one.conditions & HELPLESS and one.side == figure.side)
    for friend in sorted(fallen, key=lambda one: not one.sheet.player) if away else ():
        if not (friend.conditions & LOST or friend.marks & marks.CLAIMED or cannot_carry(fight, figure, friend)):
            return Declaration(FLEE, (friend.index,))
    return away


def _share_left(band: Iterable[Figure]) -> float:
    """Of their hit points, counting none for those who are out of the fight or whose morale has broken."""
    left = full = 0
    for one in band:
        full += one.max_hp
        left += 0 if one.conditions & OUT or one.home is not None or one.effect(Broken) else one.hp
    return left / full if full else 1


def is_time_to_go(fight: Fight, band: Sequence[Figure]) -> bool:
    """They are at half, and their foes are not worse off still (ruling retreat)."""
    if not band or not is_at_half(band):
        return False
    near = fight.about(band[0], _SURVEYED)
    foes = (one for one in near if one.own_side not in (band[0].own_side, NOBODY) and not one.sheet.rider)
    return _share_left(foes) >= _share_left(band)


def is_at_half(band: Iterable[Figure]) -> bool:
    """Half of them are out of the fight, or half of all their hit points are gone (ruling retreat)."""
    heads = points = 0
    for one in band:
        out = one.conditions & OUT or one.home is not None
        heads += -1 if out else 1
        points += -one.max_hp if out else 2 * one.hp - one.max_hp
    return heads <= 0 or points <= 0


def retreat(fight: Fight, figure: Figure) -> Declaration | None:
    """Those of a side who have the order go together. In a host, each looks to those about it."""
    band = [one for one in fight.about(figure, IN_VIEW) if one.own_side == figure.side and one.sheet.orders.retreats]
    going = fight.round and figure.home is None and is_time_to_go(fight, band)
    return flight_with_the_fallen(fight, figure) if going else None


def can_harm(figure: Figure, foe: Figure) -> bool:
    """With its claws or any weapon that it has, or with its fists if it has none."""
    for effect in foe.effects:
        if effect.turns_blows:
            break
    else:
        return True
    sheet = figure.sheet
    arms = [*sheet.routines[figure.wielding], *sheet.natural]
    if arms and can_hurt(figure, arms[0], foe):
        return True
    arms += [arm for index, arm in enumerate(sheet.weapons) if routines.in_stock(figure, index) > 0]
    for arm in arms or [weapons()["fist"]]:
        if can_hurt(figure, arm, foe):
            return True
    return False


def can_harm_any(figure: Figure, foes: Sequence[Figure]) -> bool:
    for foe in reversed(foes):  # A leader is listed first, and is the likeliest to be proof.
        if can_harm(figure, foe):
            return True
    return False


def is_futile(fight: Fight, figure: Figure, foes: Sequence[Figure]) -> bool:
    """Whether neither it nor any friend has a way to hurt these foes, and they have had time to learn that."""
    if fight.round <= PATIENCE or can_harm_any(figure, foes):
        return False
    return not any(_has_hope(fight, friend, foes) for friend in fight.standing[figure.side][:IN_VIEW])


def _has_hope(fight: Fight, figure: Figure, foes: Sequence[Figure]) -> bool:
    oils = [name for name in flasks.CONTENTS if not figure.engaged and flasks.flasks_left(figure, name)]
    if any(can_harm(figure, foe) or any(flasks.harms(name, foe) for name in oils) for foe in foes):
        return True
    if turning.turning_level(figure) > 0 and any(
        foe.sheet.turn_as and turning.open_to(fight, figure, foe) for foe in foes
    ):
        return True
    return any(effect.offers(fight, figure) for effect in figure.effects) or bool(magic.choose(fight, figure, foes))
