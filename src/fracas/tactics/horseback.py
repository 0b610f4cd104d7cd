"""What a mount does of its own accord (rulings mount-target and riderless)."""

from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import DOWN
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, NOBODY, Figure
from fracas.rules.combat import routines
from fracas.rules.field import saddle


def as_a_mount(fight: Fight, mount: Figure) -> Declaration | None:
    """It uses its powers, and strikes at its rider's foe. Unridden, a beast only defends itself."""
    rider = saddle.rider_of(fight, mount)
    if mount.saddle == NOBODY and (mount.engaged or mount.conditions & DOWN or not saddle.is_a_beast(mount.sheet)):
        return None
    if mount.saddle == NOBODY or not fight.round:
        return IDLE
    for effect in mount.effects:
        if (offer := effect.offers(fight, mount)) and offer.kind == d.USE:
            return offer
    fights = rider.engaged and mount.rank == 1 and routines.attacks(fight, mount) and not mount.marks & marks.SURPRISED
    return Declaration(d.STRIKE) if fights and mount.sheet.orders.manner != d.WAIT else IDLE
