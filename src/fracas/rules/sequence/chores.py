"""Acts that attack nobody. Each takes the figure's round."""

from fracas.model.conditions import ASLEEP, DOWN, DYING, GONE, PINNED, SURRENDERED
from fracas.model.declarations import BIND, DRAW, DRINK, PARLEY, PICK_UP, STAND, SURRENDER, WAKE, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import EMPTY_HANDED
from fracas.rules.combat import routines
from fracas.rules.combat.damage import Bleeding, stop_bleeding, wake
from fracas.rules.effects.spells import casting, devices
from fracas.rules.effects.spells.release import drink
from fracas.rules.field import movement
from fracas.rules.state.changes import inflict, lift, relieve

PICKS_UP = Rule("{who} picks up the {what}", "ruling drop-items")
BINDS = Rule("{who} binds a bleeding wound of {target}", "DMG")
KINDS = frozenset({STAND, PICK_UP, DRAW, BIND, WAKE, DRINK, SURRENDER, PARLEY})

_NEEDS_HELP = {BIND: DYING, WAKE: ASLEEP}


def patient(fight: Fight, figure: Figure, declaration: Declaration) -> Figure | None:
    """Whom it means to help: the one named, or the first friend in need."""
    if declaration.kind == DRINK:
        named = fight.figures[declaration.targets[0]] if declaration.targets else figure
        return None if named.conditions & GONE else named
    if declaration.kind not in _NEEDS_HELP:
        return None
    friends = [fight.figures[index] for index in declaration.targets] or (
        other for other in fight.figures if other.side == figure.side
    )
    needy = (one for one in friends if one.conditions & _NEEDS_HELP[declaration.kind] or _bleeds(one, declaration))
    return max(needy, key=lambda one: bool(one.conditions & _NEEDS_HELP[declaration.kind]), default=None)


def _bleeds(friend: Figure, declaration: Declaration) -> bool:
    return declaration.kind == BIND and not friend.conditions & GONE and friend.effect(Bleeding) is not None


def refusal(fight: Fight, figure: Figure, declaration: Declaration) -> str:
    kind, name = declaration.kind, figure.name
    if kind == STAND and not figure.conditions & DOWN:
        return f"{name} is already standing"
    if kind == STAND and figure.conditions & PINNED and fight.ruleset.weaponless.holds_confine:
        return f"{name} cannot stand while held"
    if kind == PICK_UP and figure.dropped == EMPTY_HANDED and not figure.shield_dropped:
        return f"{name} has dropped nothing"
    if kind == DRAW and declaration.using and _to_draw(figure, declaration) is None:
        return f"{name} has no {declaration.using} to draw"
    if kind == DRINK and casting.uses_left(figure, "potion", declaration.using) < 1:
        return f"{name} has no potion of {declaration.using}"
    if kind in (BIND, WAKE, DRINK):
        friend = patient(fight, figure, declaration)
        if friend is None:
            who = fight.figures[declaration.targets[0]].name + " is not" if declaration.targets else "nobody is"
            return f"{who} " + {BIND: "dying", WAKE: "asleep", DRINK: "there to drink it"}[kind]
        if not movement.can_tend(fight, figure, friend):
            return f"{friend.name} is too far away"
    return ""


def _to_draw(figure: Figure, declaration: Declaration) -> int | None:
    for index, weapon in enumerate(figure.sheet.weapons):
        at_hand = routines.in_stock(figure, index) > 0 or index == figure.dropped
        if declaration.using in (weapon.title, weapon.name) and at_hand:
            return index
    return None


def do(fight: Fight, figure: Figure, friend: Figure | None) -> None:
    declaration = figure.declaration
    kind = declaration.kind
    if friend and not figure.engaged:
        fight.field.go_to(figure, friend)
    if kind == STAND:
        relieve(fight, figure, DOWN, "ruling standing-up")
    if kind in (STAND, PICK_UP):
        _pick_up(fight, figure)
    elif kind == DRAW:
        index = _to_draw(figure, declaration) if declaration.using else None
        figure.wielding = EMPTY_HANDED if index is None else index
        figure.dropped = EMPTY_HANDED if figure.dropped == index else figure.dropped
    elif kind == SURRENDER:
        inflict(fight, figure, SURRENDERED, "DMG 67")
    elif kind == PARLEY:
        fight.hand_over(figure, "parley")
    elif kind == BIND and friend:
        stop_bleeding(fight, friend)
        for wound in friend.all_effects(Bleeding):
            fight.note(BINDS, figure, friend)
            lift(fight, friend, wound)
    elif kind == WAKE and friend:
        wake(fight, friend)
    elif kind == DRINK and friend:
        figure.spend(f"potion of {declaration.using}")
        if own := casting.own_row(figure.sheet, declaration._replace(source="potion")):
            devices.drink(fight, friend, own)
        else:
            drink(fight, friend, declaration.using, casting.potion_level(figure.sheet, declaration.using))


def _pick_up(fight: Fight, figure: Figure) -> None:
    found = [figure.sheet.weapons[figure.dropped].title] if figure.dropped != EMPTY_HANDED else []
    if found:
        figure.wielding, figure.dropped = figure.dropped, EMPTY_HANDED
    if figure.shield_dropped:
        figure.shield_dropped = False
        found.append("shield")
    if found:
        fight.note(PICKS_UP, figure, what=" and ".join(found))
