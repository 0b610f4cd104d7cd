"""Who is fighting whom, who has room to, and from which side (DMG 69)."""

from fracas.model.conditions import HIDING, INVISIBLE, OUT
from fracas.model.declarations import Facing
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.rules.field.ranks import holds_the_line

IN_VIEW = 30  # ruling mass-melee
SHIELD_STOPS = 3  # PHB 105

# The part of the ring round a target that each attacker fills, by target's size and attacker's (DMG 69).
RING = 24
_MOST_ATTACKERS = {"S": (6, 4, 2), "M": (8, 6, 4), "L": (12, 8, 6)}
_SHARE = {size: dict(zip("SML", (RING // n for n in most), strict=True)) for size, most in _MOST_ATTACKERS.items()}


def foes_in_view(fight: Fight, figure: Figure) -> list[Figure]:
    """The foes still fighting. Of a host it sees only some, so that choosing costs no more in a great battle."""
    standing = _not_hiding(fight) if fight.hiding else fight.standing
    if fight.unseen:
        standing = known_to(fight, figure)
    if len(standing) == 2 and len(foes := standing[1 - figure.side]) <= IN_VIEW:
        return foes
    seen: list[Figure] = []
    for side, foes in enumerate(standing):
        if side == figure.side:
            continue
        if len(foes) <= IN_VIEW:
            seen += foes
        elif fight.scene.width is not None:
            seen += foes[:IN_VIEW]
        else:
            start = fight.dice.pick(range(len(foes)))
            seen += foes[start : start + IN_VIEW] + foes[: max(0, start + IN_VIEW - len(foes))]
    return seen


def known_to(fight: Fight, figure: Figure) -> list[list[Figure]]:
    """Those standing on each side, less any in hiding, and foes hidden by the referee (ruling hidden-figures)."""
    standing = _not_hiding(fight) if fight.hiding else fight.standing
    if not fight.unseen:
        return standing
    known = [[one for one in side if not is_unknown(one, figure)] for side in standing]
    searches = fight.round > 1 and not any(foes for side, foes in enumerate(known) if side != figure.side)
    return standing if searches else known


def is_unknown(figure: Figure, to: Figure) -> bool:
    return figure.sheet.hidden and figure.side != to.side and not figure.engaged


def _not_hiding(fight: Fight) -> list[list[Figure]]:
    """Once a side has nobody else left, those who are hiding are searched out (ruling stealth)."""
    return [[one for one in side if not one.settled & HIDING] or side for side in fight.standing]


def is_hidden(fight: Fight, figure: Figure) -> bool:
    return bool(figure.settled & HIDING) and any(not one.settled & HIDING for one in fight.standing[figure.side])


def engage(fight: Fight, attacker: Figure, target: Figure) -> None:
    """Link two figures, which from then on share one place."""
    if target.index in attacker.engaged:
        return
    field = fight.field
    if not field.together(attacker, target):
        field.halt(attacker)
        field.halt(target)
        if not attacker.engaged:
            field.go_to(attacker, target)
        elif not target.engaged:
            field.go_to(target, attacker)
        if (attacker.settled | target.settled) & OUT:
            return  # The last step was into something deadly.
    attacker.engaged += (target.index,)
    target.engaged += (attacker.index,)
    if attacker.saddle != target.saddle:
        for one, other in ((attacker, target), (target, attacker)):
            if one.saddle != NOBODY and one.sheet.rider:  # Whoever fights the mount is in melee with its rider too.
                engage(fight, fight.figures[one.saddle], other)


def melee_of(fight: Fight, figure: Figure) -> list[Figure]:
    """Everyone linked to it, directly or through others."""
    found = [figure.index]
    seen = set(found)
    for index in found:
        fresh = [other for other in fight.figures[index].engaged if other not in seen]
        found += fresh
        seen.update(fresh)
    return [fight.figures[index] for index in found]


def attackers(fight: Fight, target: Figure) -> list[Figure]:
    """In order of arrival, but its own opponent first."""
    found: list[Figure] = []
    for index in target.engaged:
        if (foe := fight.figures[index]).target == target.index:
            if index == target.target:
                found.insert(0, foe)
            else:
                found.append(foe)
    return found


def places_round(target: Figure, attacker: Figure) -> int:
    """How many of the attacker's size could get at the target at once."""
    return RING // _SHARE[target.sheet.size][attacker.sheet.size]


def has_room(fight: Fight, attacker: Figure, target: Figure) -> bool:
    """Whether one more can get at the target. A second-rank spear needs no place of its own."""
    if (
        not target.engaged
        or attacker.rank > 1
        or (target.target == attacker.index and attacker.index in target.engaged)
    ):
        return True
    if len(target.engaged) == 1:
        return True
    if len(target.engaged) == 2 and target.sheet.size != "S":
        return True  # Two of any size leave room for a third.
    others = [foe for foe in attackers(fight, target) if foe is not attacker]
    if len(others) >= SHIELD_STOPS and holds_the_line(fight, target):
        return False
    share = _SHARE[target.sheet.size]
    return sum([share[foe.sheet.size] for foe in others]) + share[attacker.sheet.size] <= RING


def facing(fight: Fight, attacker: Figure, target: Figure) -> Facing:
    """The side that an attack comes from. A fourth foe in front is past the shield, as if on the flank."""
    if target.settled & INVISIBLE:
        return "front"
    if attacker.declaration.facing and attacker.target == target.index:
        return attacker.declaration.facing
    if target.target == attacker.index or len(target.engaged) < 2:
        return "front"
    if fight.scene.width is not None and holds_the_line(fight, target):
        return "front"
    share = _SHARE[target.sheet.size]
    start = 0
    for number, foe in enumerate(attackers(fight, target)):
        end = start + share[foe.sheet.size]
        if foe is attacker:
            if start < RING // 2:
                return "front" if number < SHIELD_STOPS else "flank"
            return "rear" if end > RING * 5 // 6 else "rear flank"
        start = end
    return "front"
