"""Getting on and off a mount, which stands next after its rider among the figures (ruling unhorsed)."""

from fracas.books.abilities import LOW_INTELLIGENCE
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, DOWN, PINNED
from fracas.model.declarations import DISMOUNT
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.sheet import Sheet


def rider_of(fight: Fight, mount: Figure) -> Figure:
    return fight.figures[mount.index - 1]


def mount_of(fight: Fight, rider: Figure) -> Figure | None:
    after = fight.figures[rider.index + 1 : rider.index + 2]
    return after[0] if after and after[0].sheet.rider and rider.sheet.mount else None


def is_a_beast(sheet: Sheet) -> bool:
    """It has no quarrel of its own (ruling riderless)."""
    return sheet.kind == "animal" and sheet.intelligence < LOW_INTELLIGENCE


def is_borne_along(fight: Fight, rider: Figure) -> bool:
    return rider.saddle != NOBODY and fight.field.on_the_wing(rider)


def leave(fight: Fight, rider: Figure) -> None:
    if rider.saddle != NOBODY:
        fight.field.halt(rider)
        fight.figures[rider.saddle].saddle = rider.saddle = NOBODY


def refusal(fight: Fight, rider: Figure, kind: str) -> str:
    """Why it cannot mount or dismount, or nothing."""
    mount = mount_of(fight, rider)
    if mount is None:
        return f"{rider.name} has no mount in this fight"
    if kind == DISMOUNT:
        return (
            f"{rider.name} is not in the saddle"
            if rider.saddle == NOBODY
            else f"{rider.name} must land first" * bool(rider.aloft)
        )
    if rider.saddle != NOBODY:
        return f"{rider.name} is already in the saddle"
    if rider.conditions & (DOWN | PINNED):
        return f"{rider.name} is down or held"
    if mount.conditions & (CANNOT_ACT | DOWN | PINNED) or mount.side != rider.side:
        return f"{mount.name} cannot be ridden now"
    if not fight.field.together(rider, mount) and (
        rider.engaged or mount.engaged or not fight.field.can_get_to(rider, mount)
    ):
        return f"{mount.name} is too far away"
    return ""


def change_seat(fight: Fight, rider: Figure, kind: str) -> None:
    mount = mount_of(fight, rider)
    if kind == DISMOUNT or mount is None:
        leave(fight, rider)
        return
    fight.field.halt(mount)
    fight.field.go_to(rider, mount)
    if fight.field.together(rider, mount):
        rider.saddle, mount.saddle = mount.index, rider.index
        mount.marks |= marks.SKIPS  # It stands to be mounted.
