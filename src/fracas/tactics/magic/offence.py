"""What a spell is worth against the foe, and where it is best aimed."""

from collections.abc import Callable

from fracas.books.amounts import amount
from fracas.model.conditions import BLIND, CANNOT_ACT, CONFUSED, OUT, SILENCED, SLOWED
from fracas.model.declarations import Declaration
from fracas.model.figure import Figure
from fracas.rules import powers
from fracas.rules.combat import saves
from fracas.rules.field import areas
from fracas.rules.spells import aiming, creatures, minds, snares, wounding
from fracas.rules.spells.registry import Plan
from fracas.rules.spells.working import Enchantment
from fracas.tactics.magic.outlook import Outlook, blow_worth

Worth = Callable[[Plan, list[Figure]], float]

_CANDIDATES = 8
_CHANCE_TO_TOUCH = 0.4
_KILLS = ("damage", "missiles", "wounds", "harm", "poison", "slay", "slay_by_hd", "slay_by_hp")
_HINDRANCE = 0.15  # Of a foe's worth, for a small penalty.


def _value(foe: Figure) -> float:
    """What it is worth to have this foe out of the fight."""
    return foe.hp + blow_worth(foe) + (2 * foe.sheet.level if foe.sheet.spells else 0)


def _fails(plan: Plan, foe: Figure) -> float:
    return min(max(saves.needed(foe.sheet, "spell", plan.harm) - 1, 1), 20) / 20


def _hurts(foe: Figure, points: float) -> float:
    return points if points < foe.hp else _value(foe)


def _damage(plan: Plan, foes: list[Figure]) -> float:
    points = wounding.damage_dice(plan.tag, plan.level).mean
    if plan.tag.get("save") != "half":
        return sum(_hurts(foe, points) for foe in foes)
    chances = ((foe, _fails(plan, foe)) for foe in foes)
    return sum(fails * _hurts(foe, points) + (1 - fails) * _hurts(foe, points / 2) for foe, fails in chances)


def _missiles(plan: Plan, foes: list[Figure]) -> float:
    points = amount(plan.tag.get("dice")).mean * plan.aim.most / len(foes)
    return sum(_hurts(foe, points) for foe in foes)


def _banded(plan: Plan, foes: list[Figure]) -> float:
    bands = creatures.bands(plan.tag, foes)
    return sum(min(dice.mean / len(members), 1) * sum(map(_value, members)) for _, dice, members in bands)


def _disables(share: float = 1, unless: int = 0, save: bool = True) -> Worth:
    """For a spell that takes this share of a foe out of the fight, unless it has that condition already."""

    def worth(plan: Plan, foes: list[Figure]) -> float:
        fresh = (foe for foe in foes if not foe.conditions & unless)
        return share * sum(_value(foe) * (_fails(plan, foe) if save else 1) for foe in fresh)

    return worth


def _command(plan: Plan, foes: list[Figure]) -> float:
    return sum(
        blow_worth(foe) * (_fails(plan, foe) if minds.saves_against_command(plan.tag, foe) else 1) for foe in foes
    )


def _hold(plan: Plan, foes: list[Figure]) -> float:
    return _disables()(plan, minds.within_hit_dice(plan.tag, plan.level, foes))


def _web(plan: Plan, foes: list[Figure]) -> float:
    return _disables(0.8)(plan, [foe for foe in foes if snares.rounds_to_break_out(foe) != 1])


def _silence(plan: Plan, foes: list[Figure]) -> float:
    return _disables(0.8, SILENCED)(plan, [foe for foe in foes[:1] if foe.spells])


def _colour_spray(plan: Plan, foes: list[Figure]) -> float:
    reached = foes[: max(1, min(3, plan.level // max(foes[0].sheet.level, 1)))]
    return sum(_value(foe) * (1 if foe.sheet.level <= plan.level else _HINDRANCE) for foe in reached)


def _by_hit_points(plan: Plan, foes: list[Figure]) -> float:
    limit = plan.tag.number("one") or int(plan.tag.arguments[-1][0])
    return _value(foes[0]) if foes[0].hp <= limit else 0


_WORTH: dict[str, Worth] = {
    "damage": _damage,
    "wounds": _damage,
    "missiles": _missiles,
    "sleep": _banded,
    "slay_by_hd": _banded,
    "slay_by_hp": _by_hit_points,
    "stun_by_hp": _by_hit_points,
    "command": _command,
    "hold": _hold,
    "web": _web,
    "silence": _silence,
    "color_spray": _colour_spray,
    **dict.fromkeys(("charm", "slay", "poison"), _disables()),
    **dict.fromkeys(("flee", "entangle", "nausea"), _disables(0.8)),
    "harm": _disables(0.9, save=False),
    "confuse": _disables(0.6, CONFUSED),
    "speed": _disables(0.5, SLOWED, save=False),
    "blind": _disables(0.4, BLIND),
    "enfeeble": _disables(0.3),
    "modifier": _disables(_HINDRANCE, save=False),
}


def best_use(outlook: Outlook, plan: Plan, declaration: Declaration, segments: int) -> tuple[Declaration, float]:
    fight, me, tag = outlook.fight, outlook.me, plan.tag
    merciful = me.sheet.orders.manner == "take prisoners"
    if (merciful and tag.name in _KILLS) or (tag.name == "entangle" and not fight.scene.outdoors):
        return declaration, 0
    if (tag.get("unless") and outlook.contact <= segments) or any(t.name == "concentration" for t in plan.spell.effect):
        return declaration, 0
    # Wounds add up, but a foe need be put to sleep or held only once.
    others = [] if tag.name in _KILLS else outlook.being_cast(plan.spell.name)
    taken = {index for friend in others for index in friend.declaration.targets}
    if others and plan.aim.area.room:
        return declaration, 0
    marks = []
    for foe in outlook.foes:
        if (
            foe.index not in taken
            and _is_open(plan, foe)
            and not aiming.out_of_reach(fight, me, plan, declaration, foe)
        ):
            marks.append(foe)
            if len(marks) == _CANDIDATES and plan.aim.whom != "foes":
                break
    if not marks:
        return declaration, 0
    if plan.aim.whom == "area":
        return _over_an_area(outlook, plan, declaration, marks, segments)
    return _at_creatures(outlook, plan, declaration, marks)


def _is_open(plan: Plan, foe: Figure) -> bool:
    if plan.unfit(foe) or foe.conditions & CANNOT_ACT:
        return False
    if not foe.effects:
        return True
    blocked = plan.tag.name == "missiles" and any(effect.name == "shield" for effect in foe.effects)
    bears_it = any(effect.spell == plan.spell.name for effect in foe.all_effects(Enchantment))
    return not (blocked or bears_it or powers.immune_to(foe, plan.harm.kinds))


def _worth(plan: Plan, foes: list[Figure]) -> float:
    if not foes:
        return 0
    worth = _WORTH[plan.tag.name](plan, foes) * (1 - min(foes[0].sheet.magic_resistance, 100) / 100)
    return worth * _CHANCE_TO_TOUCH if plan.spell.range == "touch" else worth


def _at_creatures(
    outlook: Outlook, plan: Plan, declaration: Declaration, marks: list[Figure]
) -> tuple[Declaration, float]:
    if plan.aim.area.room:
        marks = [foe for foe in marks if outlook.fight.field.distance(foe, marks[0]) <= plan.aim.area.feet]
    marks = sorted(marks, key=lambda foe: -_worth(plan, [foe]))
    most = plan.aim.most
    if plan.tag.name == "missiles":
        # No more on one foe than should kill it.
        most = max(1, int(most * amount(plan.tag.get("dice")).mean // max(marks[0].hp, 1)))
    chosen = marks[: min(most, plan.aim.most)]
    named = len(chosen) > 1 or bool(plan.aim.area.room)
    return declaration._replace(targets=tuple(foe.index for foe in chosen), area_named=named), _worth(plan, chosen)


def _over_an_area(
    outlook: Outlook, plan: Plan, declaration: Declaration, marks: list[Figure], segments: int
) -> tuple[Declaration, float]:
    fight, me, aim = outlook.fight, outlook.me, plan.aim
    best, top = declaration, 0.0
    greatest = max(marks, key=_value)
    for centre in dict.fromkeys((next((foe for foe in marks if not foe.engaged), marks[0]), greatest, marks[-1])):
        aimed = declaration._replace(targets=(centre.index,))
        if plan.tag.name in _KILLS and _endangers_friends(outlook, plan, aimed, centre):
            continue
        caught = areas.would_catch(fight, me, aimed, *aim.area, aim.burst)
        foes = [foe for foe in caught if not foe.conditions & OUT and _is_open(plan, foe)]
        if outlook.contact < segments and not centre.engaged:
            # By the time that it goes off, each friend will be face to face with one of them.
            foes = foes[: max(0, len(foes) - sum(not f.conditions & OUT for f in outlook.friends) + 1)]
        if (worth := _worth(plan, foes)) > top:
            best, top = aimed, worth
    return best, top


def _endangers_friends(outlook: Outlook, plan: Plan, aimed: Declaration, centre: Figure) -> bool:
    me, aim = outlook.me, plan.aim
    if aim.burst and any(
        outlook.fight.field.distance(friend, centre) <= aim.area.feet // 2 for friend in outlook.friends
    ):
        return True
    everyone = areas.would_catch(outlook.fight, me, aimed._replace(careful=False), *aim.area, aim.burst)
    return any(figure.side == me.side for figure in everyone)
