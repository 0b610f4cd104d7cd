"""Ranks in a passage (DMG 71)."""

from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure

SECOND_RANK_LENGTH = 6


def frontage(width: int) -> int:
    """Three abreast in ten feet (DMG 71)."""
    return max(1, width * 3 // 10)


def _places(figure: Figure) -> int:
    return 2 if figure.sheet.size == "L" or figure.saddle != NOBODY else 1


def holds_the_line(fight: Fight, figure: Figure) -> bool:
    """Whether its side fills the width, so that nobody can get round."""
    return fill_the_width(fight, fight.standing[figure.side])


def fill_the_width(fight: Fight, figures: list[Figure]) -> bool:
    if fight.scene.width is None:
        return False
    places = frontage(fight.scene.width)
    return sum(map(_places, figures[:places])) >= places


def form_ranks(fight: Fight) -> None:
    """Fill each side's frontage: those already fighting, then the nearest to the foe, then as listed."""
    if fight.scene.width is None:
        return
    if not fight.over and fight.winner is not None:
        for figure in fight.figures:
            figure.rank = 1  # With nobody left to hold a line, the helpless can all be got at.
        return
    places = frontage(fight.scene.width)
    where = fight.field.where
    spots = [set(map(where, side)) for side in fight.standing]
    for side, figures in enumerate(fight.standing):
        hostile = set().union(*spots[:side], *spots[side + 1 :])
        gap = {spot: min((abs(spot - other) for other in hostile), default=0) for spot in spots[side]}
        rank, taken = 1, 0
        for _, _, index in sorted((not one.engaged, gap[where(one)], one.index) for one in figures):
            figure = fight.figures[index]
            if figure.sheet.rider and (figure.saddle != NOBODY or figure.engaged):
                figure.rank = 1 if figure.engaged else figure.rank
                continue  # It stands where its rider does, or did.
            if taken and taken + _places(figure) > places:
                rank, taken = rank + 1, 0
            figure.rank = fight.field.bearer(figure).rank = rank
            taken += _places(figure)


def reaches_from_rank(figure: Figure) -> bool:
    """The second rank can strike only with a long weapon, and later ranks not at all."""
    if figure.rank == 1:
        return True
    weapon = figure.melee_weapon
    return figure.rank == 2 and weapon is not None and (weapon.length or 0) >= SECOND_RANK_LENGTH
