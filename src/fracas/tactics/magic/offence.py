"""Where a spell is best aimed against the foe."""

from functools import lru_cache

from fracas.model.conditions import CANNOT_ACT, OUT
from fracas.model.declarations import Declaration
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet
from fracas.rules.effects.power import PAR_LEVEL, can_hurt
from fracas.rules.effects.spells import aiming
from fracas.rules.effects.spells.magic import Magic
from fracas.rules.effects.worth import Appraisal, badly_hurt, value_of
from fracas.rules.field import areas
from fracas.rules.field.crowding import is_unknown

_CANDIDATES = 8
_CHANCE_TO_TOUCH = 0.4


def best_use(view: Appraisal, declaration: Declaration, segments: int) -> tuple[Declaration, float]:
    outlook, magic = view
    fight, me, first = outlook.fight, outlook.me, magic.outcomes[0]
    merciless = me.sheet.orders.manner == "take prisoners" and any(one.deadly for one in magic.outcomes)
    # Only a conjured weapon is worth standing idle for, and only to one who is not wanted in the melee.
    ties_it_up = magic.sustained and (
        bool(me.engaged) or not magic.course.seeks or len(outlook.friends) < 2 or _can_join_in(view)
    )
    if merciless or ties_it_up or first.is_too_late(outlook.contact, segments):
        return declaration, 0
    # Wounds add up, but a foe need be put to sleep or held only once.
    others = [] if first.deadly else view.also_casting()
    taken = {index for friend in others for index in friend.declaration.targets}
    if others and magic.aim.area.room:
        return declaration, 0
    marks, reach = [], aiming.reach(fight, magic)
    for foe in outlook.foes:
        if fight.field.distance(me, foe) > reach:
            break  # The rest are further still.
        if fight.field.zones and fight.field.screen(me, foe, not magic.aim.area.room):
            continue
        if foe.index not in taken and is_open(magic, foe) and not aiming.is_screened(magic, me, foe):
            marks.append(foe)
            if len(marks) == _CANDIDATES and magic.aim.whom != "foes":
                break
    if not marks:
        return declaration, 0
    if magic.aim.whom == "area":
        return _over_an_area(view, declaration, marks, segments)
    return _at_creatures(view, declaration, marks)


def _can_join_in(view: Appraisal) -> bool:
    """Its own weapon would do as much as a conjured one, and it would draw some of the blows."""
    me, foes = view.outlook.me, view.outlook.foes
    weapon = me.melee_weapon
    if weapon is None or view.outlook.frail or me.rank > 1 or me.sheet.orders.manner or badly_hurt(me):
        return False
    return any(not foe.aloft and can_hurt(me, weapon, foe) for foe in foes)


def is_open(magic: Magic, foe: Figure) -> bool:
    if foe.conditions:
        if foe.conditions & CANNOT_ACT or magic.unfit(foe):
            return False
    elif not _suits(magic, foe.sheet):
        return False
    for effect in foe.effects:
        if effect.cause == magic.name or effect.stops(magic.harm):
            return False
    return True


@lru_cache(maxsize=4096)
def _suits(magic: Magic, sheet: Sheet) -> bool:
    """For a foe with nothing the matter with it, the sheet decides."""
    return not magic.unfit(Figure(0, sheet, 0, 1))


def worth_against(view: Appraisal, foes: list[Figure]) -> float:
    if not foes:
        return 0
    worth = view.worth(foes)
    if resistance := foes[0].sheet.magic_resistance:
        worth *= 1 - min(max(resistance + 5 * (PAR_LEVEL - view.magic.level), 0), 100) / 100
    return worth * _CHANCE_TO_TOUCH if view.magic.aim.touch else worth


def _at_creatures(view: Appraisal, declaration: Declaration, marks: list[Figure]) -> tuple[Declaration, float]:
    aim, field = view.magic.aim, view.outlook.fight.field
    if aim.area.room:
        marks = field.within(aim.area.feet, field.where(marks[0]), marks)
    marks = sorted(marks, key=lambda foe: -worth_against(view, [foe]))
    chosen = marks[: min(view.magic.outcomes[0].spread(marks[0]) or aim.most, aim.most)]
    named = len(chosen) > 1 or bool(aim.area.room)
    return declaration._replace(targets=tuple(foe.index for foe in chosen), area_named=named), worth_against(
        view, chosen
    )


def _over_an_area(
    view: Appraisal, declaration: Declaration, marks: list[Figure], segments: int
) -> tuple[Declaration, float]:
    outlook, magic = view
    fight, me, aim = outlook.fight, outlook.me, magic.aim
    best, top = declaration, 0.0
    greatest = max(marks, key=value_of)
    for centre in dict.fromkeys((next((foe for foe in marks if not foe.engaged), marks[0]), greatest, marks[-1])):
        aimed = declaration._replace(targets=(centre.index,))
        everyone = areas.would_catch(fight, me, aimed._replace(careful=False), *aim.area, aim.burst)
        if (magic.outcomes[0].deadly or magic.course.die) and _endangers_friends(view, centre, everyone):
            continue
        caught = [one for one in areas.short_of_friends(me, everyone) if not is_unknown(one, me)]
        foes = [foe for foe in caught if not foe.conditions & OUT and is_open(magic, foe)]
        if outlook.contact < segments and not centre.engaged:
            # By the time that it goes off, each friend will be face to face with one of them.
            foes = foes[: max(0, len(foes) - sum(not f.conditions & OUT for f in outlook.friends) + 1)]
        if (worth := worth_against(view, foes)) > top:
            best, top = aimed, worth
        if centre.engaged and (worth := _into_the_melee(view, everyone)) > top:
            best, top = aimed._replace(careful=False), worth
    return best, top


def _into_the_melee(view: Appraisal, everyone: list[Figure]) -> float:
    """What leaves no wound may be cast over friends whom it cannot touch."""
    outlook, magic = view
    if magic.outcomes[0].deadly or magic.course.die or outlook.me in everyone:
        return 0
    # Any friend may have joined the melee by the time that it goes off.
    friends = [one for one in outlook.friends if one is not outlook.me and is_open(magic, one)]
    if friends and view.worth(friends):
        return 0
    return worth_against(view, [one for one in everyone if one.side != outlook.me.side and is_open(magic, one)])


def _endangers_friends(view: Appraisal, centre: Figure, everyone: list[Figure]) -> bool:
    fight, me, aim = view.outlook.fight, view.outlook.me, view.magic.aim
    if aim.burst and fight.field.within(aim.area.feet // 2, fight.field.where(centre), view.outlook.friends):
        return True
    return any(figure.side == me.side for figure in everyone)
