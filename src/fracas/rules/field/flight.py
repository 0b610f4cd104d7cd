"""Taking off, swooping and landing (DMG 49-53; rulings flier-reach and flier-room)."""

from dataclasses import dataclass

from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT
from fracas.model.declarations import Declaration
from fracas.model.effects import Effect
from fracas.model.field import DIVE, REACH
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Rule
from fracas.rules.field.areas import roll_call
from fracas.rules.state.changes import disengage, lay, lift

PULLS_UP = Rule("{who} pulls up to {number} ft, and wheels for another pass", "ruling flier-reach")
AT_HEIGHT = Rule("{who} is {number} ft up", "DMG 50")
IN_THE_AIR = Rule("in the air, {number} ft up: {what}", "ruling flier-room")

_NEED_A_PASS = d.MELEE | d.APPROACHES


@dataclass(frozen=True, kw_only=True)
class Stooping(Effect):
    """It is charging from this `height`. One that `swoops` cannot stay, and is off again as the next round begins."""

    id = "stooping"
    height: int = 0
    swoops: bool = False

    def opening(self, fight: Fight, me: Figure) -> None:
        lift(fight, me, self)
        field, bearer = fight.field, fight.field.bearer(me)
        wings = field.wings(me)
        if not self.swoops or wings is None or not wings.bears(bearer) or bearer.conditions & CANNOT_ACT:
            return
        if not (me.engaged or me.aloft <= REACH) or _has_hold(fight, bearer):
            return
        for one in dict.fromkeys((me, bearer)):
            disengage(fight, one)
            lay(fight, one, Wheeling(rounds=1))
        field.fly_to(me, DIVE if abs(me.aloft - DIVE) > REACH else 2 * DIVE)
        fight.note(PULLS_UP, me, number=me.aloft)


@dataclass(frozen=True, kw_only=True)
class Wheeling(Effect):
    id = "wheeling"
    sways = True

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        turning = declaration.kind in _NEED_A_PASS and not me.engaged and fight.winner is None
        return f"{me.name} is wheeling, and can swoop again next round" if turning else ""


def _has_hold(fight: Fight, figure: Figure) -> bool:
    victims = (fight.figures[index] for index in figure.engaged)
    return any(effect.grip and effect.by == figure.index for victim in victims for effect in victim.effects)


def cruising_height(fight: Fight) -> int:
    """Enough for a dive, or as much as there is; 0 where nobody could keep out of reach."""
    return int(min(DIVE, fight.field.ceiling)) if fight.field.ceiling > REACH else 0


def take_wing(fight: Fight, apart: int) -> None:
    """As the fight begins, with the sides so many feet apart."""
    heights: dict[int, list[Figure]] = {}
    for figure in fight.figures:
        if figure.effects:
            _start(fight, figure, apart)
        if figure.aloft and fight.log:
            heights.setdefault(figure.aloft, []).append(figure)
    for height, figures in heights.items():
        fight.note(IN_THE_AIR, what=roll_call(figures), number=height)


def _start(fight: Fight, figure: Figure, apart: int) -> None:
    """At its stated height or, if it flies by nature and is not yet in melee, at the usual one."""
    wings, height = fight.field.wings(figure), figure.sheet.altitude
    if wings is None or fight.field.bearer(figure) is not figure:
        return
    if figure.saddle != NOBODY and height is None:
        height = fight.figures[figure.saddle].sheet.altitude
    if height is None:
        height = cruising_height(fight) if apart > REACH and wings.speed and not wings.cause else 0
    fight.field.hold_at(figure, int(min(height, fight.field.ceiling)))


def stoop(fight: Fight, charger: Figure) -> None:
    lay(fight, charger, Stooping(height=charger.aloft, swoops=fight.field.on_the_wing(charger)))


def is_swooping(figure: Figure) -> bool:
    stooping = figure.effect(Stooping)
    return stooping is not None and stooping.swoops


def has_dived(figure: Figure) -> bool:
    """It is charging, and has come down far enough to double its damage."""
    stooping = figure.effect(Stooping)
    return stooping is not None and stooping.height - figure.aloft >= DIVE and bool(figure.marks & marks.CHARGING)


def can_rise_to(fight: Fight, figure: Figure, foe: Figure) -> bool:
    """Whether height is no bar to its getting at this foe."""
    return fight.field.level(figure, foe) or fight.field.wings(figure) is not None


def _pass_over(fight: Fight, figure: Figure, target: Figure) -> bool:
    """As far towards it as its rate allows, at the same height. True if that brings it overhead, or underneath."""
    field = fight.field
    field.halt(figure)
    field.move(figure, field.where(target) - field.where(figure))
    return field.along(figure, target) <= REACH


def make_for(fight: Fight, mover: Figure, target: Figure) -> None:
    """A move that falls short of a foe above or below. A flier keeps its height for a dive while it is far off."""
    if _pass_over(fight, mover, target) or target.aloft > mover.aloft:
        fight.field.fly_to(mover, min(mover.aloft, target.aloft + DIVE) if mover.aloft > target.aloft else target.aloft)


def refusal(fight: Fight, figure: Figure, declaration: Declaration) -> str:
    """Why it cannot fly as declared, or nothing."""
    field, wings, height = fight.field, fight.field.wings(figure), declaration.distance
    if wings is None:
        return f"{figure.name} cannot fly, here and now"
    if figure.engaged:
        return f"{figure.name} is engaged, and must first fall back or flee"
    if height == 0 and not figure.aloft and not declaration.targets:
        return f"{figure.name} is already on the ground"
    if declaration.targets and not wings.speed:
        return f"{figure.name} can go only up and down"
    if (height or 0) > field.ceiling or (height is None and not (declaration.targets or cruising_height(fight))):
        return f"the ceiling is only {field.ceiling} ft high"
    return ""


def fly(fight: Fight, figure: Figure) -> None:
    declaration, field = figure.declaration, fight.field
    for index in declaration.targets[:1]:
        _pass_over(fight, figure, fight.figures[index])
    usual = figure.aloft if figure.aloft > REACH else cruising_height(fight)
    before = figure.aloft
    field.fly_to(figure, usual if declaration.distance is None else declaration.distance)
    if figure.aloft and figure.aloft != before:
        fight.note(AT_HEIGHT, figure, number=figure.aloft)
