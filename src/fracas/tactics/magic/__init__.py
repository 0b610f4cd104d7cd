"""Which spell to cast, and at whom.

Each thing that a figure could cast is given a worth, in hit points taken from the foe or saved for a friend.
The best is cast if that is more than it costs to use up, and more than a blow would do.
"""

from collections.abc import Sequence
from math import inf

from fracas.books.units import SEGMENTS
from fracas.model.conditions import CANNOT_ACT, DOWN, GONE, INVISIBLE, PINNED
from fracas.model.declarations import CAST, DRINK, Declaration
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.effects.spells import casting
from fracas.rules.effects.spells.casting import Option
from fracas.rules.effects.worth import Appraisal, Outlook, badly_hurt, blow_worth
from fracas.tactics.magic import aid, ground, offence

# What using one up is reckoned to cost, beside so much for each spell level above the first.
_THRIFT = {"": 0, "innate": 0, "wand": 2, "potion": 4, "scroll": 6}
_THRIFT_A_LEVEL = 2
_SAFE_SEGMENTS = 3  # In melee a longer spell is too likely to be spoiled.
_RISK_A_SEGMENT = 0.15
ORDERS_THAT_ALLOW_SPELLS = ("", "stand ground", "take prisoners")
_NEIGHBOURS = 12  # On either hand in the list. In a host, a caster looks after those about it.


def choose(fight: Fight, figure: Figure, foes: Sequence[Figure]) -> Declaration | None:
    sheet, memorised = figure.sheet, figure.spells
    left = [
        option
        for option in casting.repertoire(sheet)
        if (casting.uses_left(figure, option.source, option.name) > 0 if option.source else option.name in memorised)
    ]
    if sheet.items and (potion := _healing_potion(figure, left)):
        return potion
    if sheet.items:
        left = [option for option in left if not _is_a_cure(option)]
    if not left or sheet.orders.manner not in ORDERS_THAT_ALLOW_SPELLS:
        return None
    outlook = _outlook(fight, figure, foes)
    best, top = None, blow_worth(figure) if figure.engaged else 0.0
    # Spells come back with rest, and charges do not. They are appraised first, and only danger looks past them.
    thrifty = not (figure.engaged or badly_hurt(figure))
    for option in sorted(left, key=lambda option: bool(option.source)):
        if option.source and thrifty and best and not best.source and best.kind == CAST:
            break
        declaration, worth = _appraise(outlook, option)
        if declaration and worth > top and _is_legal(fight, figure, declaration):
            best, top = declaration, worth
    return best


def _outlook(fight: Fight, me: Figure, in_view: Sequence[Figure]) -> Outlook:
    foes = [
        foe for foe in in_view if not foe.conditions & CANNOT_ACT and (foe.engaged or not foe.conditions & INVISIBLE)
    ]
    foes.sort(key=lambda foe: fight.field.distance(foe, me))
    about = fight.figures[max(me.index - _NEIGHBOURS, 0) : me.index + _NEIGHBOURS + 1]
    friends = [friend for friend in about if friend.side == me.side and not friend.conditions & GONE]
    able = [friend for friend in friends if not friend.conditions & CANNOT_ACT]
    danger = sum(foe.hp for foe in foes) / max(sum(friend.hp for friend in able), 1)
    frail = all(name in ("magic-user", "illusionist") for name, _ in me.sheet.classes) and bool(me.sheet.classes)
    return Outlook(fight, me, foes, friends, _contact(fight, me, able, foes), danger, frail)


def _contact(fight: Fight, me: Figure, friends: list[Figure], foes: list[Figure]) -> float:
    if not foes:
        return inf
    field, foe = fight.field, foes[0]
    front = min(friends, key=lambda friend: (field.distance(friend, foe), friend is me), default=me)
    speed = (field.pace(foe, True) if fight.round else 0) + (0 if front is me else field.pace(front, True))
    gap = field.distance(front, foe) - REACH
    return 0 if gap <= 0 else gap / speed if speed else SEGMENTS * SEGMENTS


def _appraise(outlook: Outlook, option: Option) -> tuple[Declaration | None, float]:
    name, source, magic, segments = option
    me, view = outlook.me, Appraisal(outlook, magic)
    in_melee = me.engaged and outlook.fight.round
    if segments > SEGMENTS or not magic.outcomes or magic.aim.bars or magic.course.needs:
        return None, 0
    if in_melee and segments > _SAFE_SEGMENTS and blow_worth(me) and not outlook.frail:
        return None, 0
    declaration = Declaration(CAST, using=name, source=source, careful=magic.aim.hostile)
    if source == "potion":
        declaration, worth = Declaration(DRINK, using=name), aid.worth_to(view, me)
    elif magic.aim.whom == "ground":
        declaration, worth = ground.best_use(view, declaration, segments)
    elif magic.frees:
        declaration, worth = aid.freeing(view, declaration)
    else:
        declaration, worth = (offence if magic.aim.hostile else aid).best_use(view, declaration, segments)
    if in_melee:
        worth *= max(1 - _RISK_A_SEGMENT * segments, _RISK_A_SEGMENT)
    return declaration, worth - _THRIFT.get(source, _THRIFT["wand"]) - _THRIFT_A_LEVEL * max(magic.spell_level - 1, 0)


def _is_legal(fight: Fight, figure: Figure, declaration: Declaration) -> bool:
    if declaration.kind == DRINK:
        return not figure.conditions & PINNED
    barred = any(effect.refuses(fight, figure, declaration) for effect in figure.effects)
    return not (barred or casting.refusal(fight, figure, declaration))


def _is_a_cure(option: Option) -> bool:
    return option.source == "potion" and any(outcome.heals for outcome in option.magic.outcomes[:1])


def _healing_potion(figure: Figure, options: list[Option]) -> Declaration | None:
    """The strongest that would not be mostly wasted, or else the weakest."""
    if not badly_hurt(figure) or figure.conditions & (PINNED | DOWN):
        return None
    drinks = (option for option in options if _is_a_cure(option))
    carried = sorted((heals, option.name) for option in drinks if (heals := option.magic.outcomes[0].heals))
    fitting = [pair for pair in carried if pair[0] <= figure.real]
    return Declaration(DRINK, using=(fitting[-1] if fitting else carried[0])[1]) if carried else None
