"""When a figure leaves of its own accord: under the order `retreat at half`, or because it can do no harm."""

from collections.abc import Iterable, Sequence

from fracas.books.weapons import weapons
from fracas.model.conditions import DOWN, OUT, PINNED
from fracas.model.declarations import FALL_BACK, FLEE, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.rules.combat import flasks, routines, turning
from fracas.rules.effects.power import can_hurt
from fracas.rules.field.crowding import IN_VIEW
from fracas.tactics import magic

PATIENCE = 3  # Rounds that it takes to be sure that nothing works (ruling stalemate).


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
    about = fight.figures[max(figure.index - IN_VIEW, 0) : figure.index + IN_VIEW + 1]
    band = (one for one in about if one.own_side == figure.side and one.sheet.orders.retreats)
    return flight(figure) if fight.round and figure.home is None and is_at_half(band) else None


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
