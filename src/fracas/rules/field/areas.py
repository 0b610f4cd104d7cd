"""Who is caught in the area of a spell or a breath (ruling spell-areas)."""

from bisect import bisect_right
from typing import NamedTuple

from fracas.model.conditions import FLED, GONE
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Rule
from fracas.rules.field.crowding import known_to

BY_DEFAULT = Rule("no area was named, so by default it takes in {what}", "ruling spell-areas")
WITH_CARE = Rule("by default it is placed clear of friends, and takes in {what}", "ruling spell-areas")
SPARED = Rule("that leaves out {what}, now face to face with a friend", "ruling spell-areas")
EMPTY = Rule("the {what} catches nobody", "ruling spell-areas")
NO_ROOM = Rule("the area has room for only {number}, which leaves out {what}", "ruling spell-areas")

_MOST_NAMES = 8
_LOOKED_AT = 60  # Beyond its room. An area looks no further through a host, so that it costs no more in a great battle.


def caught(
    fight: Fight, source: Figure, declaration: Declaration, feet: int, room: int, what: str, burst: bool = False
) -> list[Figure]:
    """Who is in an area `feet` across with room for `room` figures. The log is told of any that it was not given."""
    found = would_catch(fight, source, declaration, feet, room, burst)
    if not found:
        fight.note(EMPTY, source, what=what)
    elif fight.log and not declaration.area_named:
        fight.note(WITH_CARE if declaration.careful else BY_DEFAULT, source, what=roll_call(found))
        aimed = (fight.figures[index] for index in declaration.targets)
        if spared := [figure for figure in aimed if figure not in found and figure.engaged]:
            fight.note(SPARED, source, what=roll_call(spared))
    elif fight.log and (left_out := _named(fight, source, declaration)[room:]):
        fight.note(NO_ROOM, source, what=roll_call(left_out), number=room)
    return found


def would_catch(
    fight: Fight, source: Figure, declaration: Declaration, feet: int, room: int, burst: bool = False
) -> list[Figure]:
    """As `caught`, with nothing logged or rolled.

    By default it is the figure aimed at and the nearest of its side, as many as there is room for, and then
    whoever is in melee with those. Only a `burst` catches its own source in that way.
    """
    if declaration.area_named:
        return _named(fight, source, declaration)[:room]
    # The place where a figure has just fallen can still be aimed at.
    aimed = [figure for index in declaration.targets if not (figure := fight.figures[index]).settled & FLED]
    centre = aimed[0] if aimed else _nearest_foe(fight, source)
    if centre is None:
        return []
    group = dict.fromkeys((centre, *aimed, *neighbours(fight, centre, feet // 2, room)))
    found = with_those_in_melee(fight, source, [figure for figure in group if not figure.settled & GONE][:room], burst)
    return short_of_friends(source, found) if declaration.careful else found


def with_those_in_melee(fight: Fight, source: Figure, inside: list[Figure], burst: bool) -> list[Figure]:
    """These, their mounts or riders, and whoever is fighting them."""
    found, figures = dict.fromkeys(inside), fight.figures
    for figure in inside:
        if figure.saddle != NOBODY:
            found[figures[figure.saddle]] = None
        for index in figure.engaged:
            if burst or index != source.index:
                found[figures[index]] = None
    return list(found)


def short_of_friends(source: Figure, found: list[Figure]) -> list[Figure]:
    """Drawing the edge back from a friend also spares the foe that he is face to face with."""
    friends = [figure for figure in found if figure.side == source.side]
    if not friends:
        return found
    spared = {f.target if f.target in f.engaged else f.engaged[0] for f in friends if f.engaged}
    return [figure for figure in found if figure.side != source.side and figure.index not in spared]


def roll_call(figures: list[Figure]) -> str:
    """Their names, cut short for a crowd."""
    names = [figure.name for figure in figures[:_MOST_NAMES]]
    if len(figures) > _MOST_NAMES:
        names[-1] = f"{len(figures) - _MOST_NAMES + 1} others"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))) or "nobody"


def _named(fight: Fight, source: Figure, declaration: Declaration) -> list[Figure]:
    named = (fight.figures[index] for index in dict.fromkeys(declaration.targets))
    return sorted((f for f in named if not f.settled & GONE), key=lambda f: fight.field.distance(source, f))


def _nearest_foe(fight: Fight, source: Figure) -> Figure | None:
    if source.engaged:
        return fight.figures[source.target if source.target in source.engaged else source.engaged[0]]
    known = known_to(fight, source)
    foes = (foe for side, foes in enumerate(known) if side != source.side for foe in foes[:_LOOKED_AT])
    return min(foes, key=lambda foe: fight.field.distance(source, foe), default=None)


class Crowd(NamedTuple):
    """Those of a figure's side who are about it, the fallen included: nearest first, and then outwards in the list."""

    figures: list[Figure]
    feet: list[int]

    def within(self, radius: int, room: int) -> list[Figure]:
        return self.figures[: min(bisect_right(self.feet, radius), room)]


def crowd_round(fight: Fight, centre: Figure, room: int) -> Crowd:
    index, rank, side = centre.index, centre.rank, centre.side
    about = [
        figure
        for figure in fight.about(centre, _LOOKED_AT // 2 + room)
        if figure.side == side and figure is not centre and not figure.settled & GONE
    ]
    if not about:
        return Crowd([], [])
    near = [
        (feet, abs(figure.rank - rank), abs(figure.index - index), -figure.index, figure)
        for figure, feet in zip(about, fight.field.distances(centre, about), strict=True)
    ]
    near.sort()
    return Crowd([entry[-1] for entry in near], [entry[0] for entry in near])


def neighbours(fight: Fight, centre: Figure, radius: int, room: int) -> list[Figure]:
    return crowd_round(fight, centre, room).within(radius, room)
