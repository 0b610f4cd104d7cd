"""Whether a declaration is possible and, if not, why."""

from fracas.model import conditions, marks
from fracas.model import declarations as d
from fracas.model.conditions import CANNOT_ACT, DOWN, GONE, GRAPPLED, OUT, PINNED, PRONE
from fracas.model.declarations import Declaration
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.sheet import FLASKS
from fracas.rules import targets
from fracas.rules.combat import (
    ammunition,
    disarm,
    flasks,
    melee,
    missiles,
    routines,
    sneaking,
    subdual,
    turning,
    withdrawal,
)
from fracas.rules.effects.spells import casting
from fracas.rules.field import crowding, flight, movement, saddle
from fracas.rules.field.ranks import reaches_from_rank
from fracas.rules.sequence import chores
from fracas.rules.state.surprised import OPEN_TO_ATTACK
from fracas.rules.weaponless.holds import Holding, must_strike

_MOVES = d.APPROACHES | {d.FALL_BACK, d.FLEE}
_NEEDS_FEET = _MOVES | {d.SET, d.BRACE}
_WHILE_HELD = d.MELEE | {d.WAIT, d.SURRENDER, d.PARLEY, d.USE, d.STAND, d.CAST}
_SECOND_WEAPONS = ("dagger", "hand axe")


def refusal(fight: Fight, figure: Figure) -> str:
    """Why its declaration is impossible, or nothing. Everyone must have declared, since a foe may come to it."""
    declaration = figure.declaration
    target = fight.figures[declaration.targets[0]] if declaration.targets else None
    if target is not None and target.settled & GONE:
        target = None  # The attack moves on to another (ruling retarget).
    reason = disability(figure) or _own_state(fight, figure, declaration.kind) or _surprise(fight, figure, target)
    for effect in figure.effects:
        reason = reason or effect.refuses(fight, figure, declaration)
    if (declaration.charges or declaration.guard) and not any(it.allows(figure, declaration) for it in figure.effects):
        wanted = f"spend {declaration.charges} on a hit" if declaration.charges else f"defend with {declaration.guard}"
        reason = reason or f"{figure.name} has no weapon in hand that can {wanted}"
    return reason or _particulars(fight, figure, declaration, target)


def too_late(fight: Fight, figure: Figure, declaration: Declaration) -> bool:
    """Whether this is a spell, chosen in mid-round at a table that wants them declared."""
    return bool(figure.marks & marks.CHOSE_LATE) and declaration.is_spell and fight.rulings.declarations == "spells"


def disability(figure: Figure) -> str:
    """Why it can declare nothing at all, if that is so."""
    if figure.settled & CANNOT_ACT:
        return f"{figure.name} is {next(iter(conditions.names(figure.settled & CANNOT_ACT)), 'overborne')}"
    return f"{figure.name} is surprised" if figure.marks & marks.SURPRISED else ""


def _own_state(fight: Fight, figure: Figure, kind: str) -> str:
    name, state = figure.name, figure.settled
    if kind in _MOVES and state & PINNED:
        return f"{name} is held, and cannot move away"
    if (kind in _NEEDS_FEET and state & DOWN) or (kind in d.VOLLEYS and state & PRONE):
        return f"{name} must stand up first"
    if kind in _MOVES and not figure.sheet.move:
        return f"{name} cannot move"
    if state & GRAPPLED and kind not in _WHILE_HELD and fight.ruleset.weaponless.holds_confine:
        return f"{name} is held, and can only grapple back or use a dagger, claws or teeth"
    if figure.engaged and kind in d.APPROACHES:
        return f"{name} is engaged, and must first fall back or flee"
    if figure.engaged and kind in d.VOLLEYS:
        return f"{name} is engaged, and cannot shoot or throw"
    return ""


def _surprise(fight: Fight, figure: Figure, target: Figure | None) -> str:
    if fight.round or target is None or target.side == figure.side or figure.declaration.kind == d.CLOSE:
        return ""
    # A spell that takes in several needs only one of them to be surprised.
    aimed_at = (fight.figures[index] for index in figure.declaration.targets)
    if any(foe.marks & OPEN_TO_ATTACK or foe.settled & OUT for foe in aimed_at):
        return ""
    return f"{target.name} is not surprised, and cannot be attacked in a surprise segment"


def _particulars(fight: Fight, figure: Figure, declaration: Declaration, target: Figure | None) -> str:
    kind = declaration.kind
    if target is figure and kind in d.MELEE | d.APPROACHES | d.VOLLEYS:
        return f"{figure.name} cannot be their own target"
    if kind in d.AIMED and target and target.index not in figure.engaged and crowding.is_hidden(fight, target):
        return f"{target.name} is hiding"
    if kind == d.HOLD:
        return "" if figure.effect(Holding) else f"{figure.name} has no hold to keep"
    if kind in d.BLOWS:
        return _weapons(fight, figure, declaration) or _blow(fight, figure, target) or _reach(fight, figure, target)
    if kind in d.WEAPONLESS:
        return _weaponless(fight, figure, target, kind) or _reach(fight, figure, target)
    if kind in d.APPROACHES:
        return _approach(fight, figure, declaration, target)
    if kind == d.SET:
        weapon = figure.melee_weapon
        return _weapons(fight, figure, declaration) or (
            "" if weapon and weapon.can_set else "only a spear or pole arm can be set"
        )
    if kind in d.VOLLEYS:
        return _volley(fight, figure, declaration, target)
    if too_late(fight, figure, declaration):
        return "a spell has to be declared before initiative"
    if kind == d.CAST:
        return casting.refusal(fight, figure, declaration)
    if kind in (d.MOUNT, d.DISMOUNT):
        return saddle.refusal(fight, figure, kind)
    if kind == d.FLEE and target:
        return withdrawal.cannot_carry(fight, figure, target)
    if kind == d.HIDE:
        return sneaking.refusal(fight, figure)
    if kind == d.FLY:
        return flight.refusal(fight, figure, declaration)
    if kind == d.TURN:
        return turning.refusal(fight, figure)
    if kind == d.USE and not any(effect.usable == declaration.using for effect in figure.effects):
        return f"{figure.name} has no {declaration.using} to use"
    return chores.refusal(fight, figure, declaration)


def _weapons(fight: Fight, figure: Figure, declaration: Declaration) -> str:
    attacks = routines.attacks(fight, figure)
    if not attacks:
        if figure.melee_weapon:
            return f"{figure.name} is down or held, and cannot swing a {figure.melee_weapon.name}"
        return f"{figure.name} has no melee weapon in hand"
    if declaration.using and not any(declaration.using in (weapon.title, weapon.name) for weapon in attacks):
        return f"{figure.name} must first draw the {declaration.using}"
    if declaration.off_hand and declaration.kind in d.BLOWS:
        second, first = routines.off_hand(figure), figure.melee_weapon
        if second is None or second.name not in _SECOND_WEAPONS:
            return "the second weapon must be a dagger or a hand axe"
        if first and first.hands > 1:
            return f"the {first.name} takes both hands"
    return ""


def _blow(fight: Fight, figure: Figure, target: Figure | None) -> str:
    kind = figure.declaration.kind
    if kind == d.BACKSTAB:
        if not melee.backstab_level(figure):
            return "only a thief or an assassin can backstab"
        if not melee.can_backstab_with(figure.melee_weapon):
            return "a backstab needs a club, a dagger or a sword"
        if target and figure.index in target.engaged and target.target == figure.index and fight.round:
            return f"{target.name} is fighting {figure.name}, and cannot be taken unawares"
    if target is None:
        return ""
    if figure.settled & GRAPPLED and fight.ruleset.weaponless.holds_confine:
        held_by = must_strike(figure)
        if held_by and target.index not in held_by:
            return f"{figure.name} is held, and can attack only the holder"
    if kind == d.SUBDUE:
        return subdual.refusal(fight, figure, target)
    return disarm.refusal(fight, figure, target) if kind == d.DISARM else ""


def _weaponless(fight: Fight, figure: Figure, target: Figure | None, mode: str) -> str:
    using = figure.declaration.using
    if using in ("pommel", "butt") and figure.weapon is None:
        return f"{figure.name} has no weapon in hand, and so no {using}"
    if using in d.PUMMELS and using not in fight.ruleset.weaponless.pummels:
        return f"only Unearthed Arcana's System II has rules for striking with a {using}"
    if figure.rank > 1:
        return f"{figure.name} is behind the front rank"
    return fight.ruleset.weaponless.refusal(figure, target, mode)


def _reach(fight: Fight, figure: Figure, target: Figure | None) -> str:
    if not reaches_from_rank(figure):
        return f"{figure.name} is in rank {figure.rank}, and cannot reach the foe from there"
    if target and target.rank > 1 and target.side != figure.side:
        return f"{target.name} is behind the front rank"
    foes = [target] if target else crowding.foes_in_view(fight, figure)
    if not target and (figure.engaged or figure.sheet.orders.manner == "stand ground"):
        return ""
    if target and target.index in figure.engaged:
        return ""
    for foe in foes:
        if fight.field.distance(figure, foe) <= fight.field.reach or foe.declaration.kind in d.APPROACHES:
            return ""
        if foe.aloft > REACH and not target:
            return ""  # It stands ready for a swoop.
    if target and not flight.can_rise_to(fight, figure, target):
        return f"{target.name} is {target.aloft} ft up, and out of reach"
    if target:
        return f"{target.name} is {fight.field.distance(figure, target)} ft away; close or charge first"
    return "no foe is within reach; close or charge first"


def _approach(fight: Fight, figure: Figure, declaration: Declaration, target: Figure | None) -> str:
    if target and target.rank > 1 and target.side != figure.side:
        return f"{target.name} is behind the front rank"
    if declaration.kind != d.CHARGE:
        return ""
    if figure.sheet.encumbered:
        return f"{figure.name} is too heavily laden to charge"
    if figure.effect(movement.Winded) and not fight.field.on_the_wing(figure):
        return f"{figure.name} has charged within the last turn"
    if figure.rank > 1:
        return f"{figure.name} is behind the front rank"
    if declaration.mode in d.WEAPONLESS:
        return fight.ruleset.weaponless.refusal(figure, target, declaration.mode)
    return _weapons(fight, figure, declaration)


def _volley(fight: Fight, figure: Figure, declaration: Declaration, target: Figure | None) -> str:
    if declaration.using in FLASKS:
        if flasks.flasks_left(figure, declaration.using) == 0:
            return f"{figure.name} has no {declaration.using} left"
    else:
        index = missiles.chosen(figure, declaration)
        if index is None and figure.weapon and not ammunition.has_any(figure, figure.weapon):
            return f"{figure.name} has no ammunition left"
        if index is None:
            return f"{figure.name} has no {declaration.using or 'weapon'} to {declaration.kind}"
        weapon = figure.sheet.weapons[index]
        if declaration.sort and all(shot.name != declaration.sort for shot in ammunition.at_hand(figure, weapon)):
            return f"{figure.name} has no {declaration.sort} left for the {weapon.title}"
        if index != figure.wielding and not missiles.is_hurled(weapon):
            return f"{figure.name} must first draw the {weapon.title}"
    ranges = targets.volley_ranges(figure)
    if target is None or ranges is None:
        return ""
    if zone := fight.field.screen(figure, target):
        return f"the {zone.name} hides {target.name} from {figure.name}"
    feet = fight.field.range_to(figure, target)
    if feet > missiles.carry(fight, figure, ranges) and target.declaration.kind not in d.APPROACHES:
        return f"{target.name} is {feet} ft away, and out of range"
    if figure.rank > 1 and target.engaged:
        return f"from behind the front rank, {figure.name} cannot shoot into the melee"
    return ""
