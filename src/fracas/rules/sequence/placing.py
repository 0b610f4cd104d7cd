"""Gives each act its sort key: steps 1 to 7 of the ordering algorithm."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fracas.books.units import SEGMENTS
from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import HASTED, SLOWED
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Rule
from fracas.rules.combat import routines, slots
from fracas.rules.combat.slots import Key, Slot
from fracas.rules.effects.spells import casting
from fracas.rules.field import movement
from fracas.rules.weaponless import ua
from fracas.rules.weaponless.overbear import has_downed

Place = tuple[Key, Slot]

# Stages
HOLDS, HASTE, FIRST, MIDDLE, LAST, SLOW = -2, -1, 0, 0.5, 1, 2
# Classes
CONTACT, ORDINARY, TIMED = 0, 1, 2
# Within a contact, and within the ordinary class
SET_WEAPONS, RUSHES, BY_LENGTH, ARRIVALS = range(4)
LEADING, FOLLOWING = 0, 1
WAITING_SEGMENT = 14

NO_ATTACK = Rule("{who} is too slow to attack this round", "PHB 75")

_AIMED = d.AIMED | {d.SET}
_ANSWERS = (d.SET, d.STRIKE, d.SUBDUE, d.CLOSE)


class Round(NamedTuple):
    """What placing one act needs to know about the others."""

    dice: tuple[int, ...]
    casting: dict[int, int]  # Segments that each caster still needs.
    contacts: dict[int, int | None]  # When each mover arrives.
    chargers: dict[int, list[Figure]]  # Who will reach each figure at a charge.


@lru_cache(maxsize=4096)
def by_initiative(dice: tuple[int, ...], side: int, die: int) -> Place:
    """An act with nothing special about it: segment 0 for the winners, and the highest die for the rest."""
    highest = max(dice)
    against = max(dice[:side] + dice[side + 1 :])
    ahead = die > against or (die == highest and dice.count(highest) == 1)
    segment = 0 if ahead else highest
    why = slots.WON if die > against else slots.LOST if die < against else slots.TIED
    return (MIDDLE, segment, ORDINARY, -die, FOLLOWING), Slot(segment, why, die, against)


@lru_cache(maxsize=4096)
def usual_places(dice: tuple[int, ...]) -> tuple[Place, ...]:
    return tuple(by_initiative(dice, side, die) for side, die in enumerate(dice))


def prepare(fight: Fight, figures: Iterable[Figure], dice: tuple[int, ...]) -> Round:
    """Set in train whatever lasts the whole round: casting, movement, parrying."""
    this = Round(dice, {}, {}, {})
    movers = []
    for figure in figures:
        kind = figure.declaration.kind
        if kind == d.CAST:
            this.casting[figure.index] = casting.begin(fight, figure)
        elif kind in d.APPROACHES and figure.target != NOBODY:
            if figure.engaged and figure.target not in figure.engaged:
                figure.target = figure.engaged[0]  # It was set upon before it could leave.
            movement.set_out(fight, figure, fight.figures[figure.target])
            movers.append(figure)
        else:
            take_stance(figure)
    for mover in movers:
        target = fight.figures[mover.target]
        # Whoever is not engaged, and has the initiative, gets clean away (DMG 63).
        if target.declaration.kind == d.FLEE and not target.engaged and dice[target.side] > dice[mover.side]:
            fight.field.halt(mover)
            this.contacts[mover.index] = None
            continue
        this.contacts[mover.index] = movement.contact(fight, mover, target)
        if mover.marks & marks.CHARGING and this.contacts[mover.index]:
            this.chargers.setdefault(mover.target, []).append(mover)
    return this


def take_stance(figure: Figure) -> None:
    kind = figure.declaration.kind
    if kind == d.PARRY or (kind == d.FALL_BACK and figure.declaration.mode == d.PARRY):
        figure.marks |= marks.PARRYING
    elif kind in (d.SET, d.BRACE):
        figure.marks |= marks.BRACED
    elif routines.off_hand(figure):
        figure.marks |= marks.TWO_WEAPONS


def die_of(fight: Fight, figure: Figure, dice: tuple[int, ...]) -> int:
    """Its side's die, with its DEX if it shoots or throws; 0 if slowed."""
    if figure.conditions & SLOWED:
        return 0
    die, sheet = dice[figure.side], figure.sheet
    if figure.declaration.kind in d.VOLLEYS and (sheet.reaction < 0 or sheet.lightly_loaded):
        die += sheet.reaction
    return die


def places(fight: Fight, figure: Figure, this: Round) -> list[Place]:
    """One place for each melee routine, or one for anything else."""
    kind = figure.declaration.kind
    die = die_of(fight, figure, this.dice)
    if kind == d.HOLD:
        return [((HOLDS, 0, ORDINARY, -die, FOLLOWING), Slot(0, slots.HOLD_FIRST))]
    if segments := this.casting.get(figure.index):
        if segments > SEGMENTS:
            return [((MIDDLE, WAITING_SEGMENT, TIMED, -die, 0), Slot(SEGMENTS, slots.STILL_CASTING))]
        return [((MIDDLE, segments, TIMED, -die, 0), Slot(segments, slots.CASTING_TIME))]
    charger = _charger_answered(fight, figure, this) if kind in _ANSWERS else None
    target = None if figure.target == NOBODY or kind not in _AIMED else fight.figures[figure.target]
    if charger is None and figure.index in this.contacts and target:
        return [_arrival(fight, figure, target, this)]
    if kind not in d.BLOWS and charger is None:
        return [_staged(figure, die, MIDDLE, 1) or _in_the_middle(fight, figure, target, die, this)]

    count = routines.count(fight, figure, target)
    if not count and kind in d.BLOWS:
        fight.note(NO_ATTACK, figure)
    count = count or int(kind not in d.BLOWS)
    found = []
    for number in range(1, count + 1):
        stage = (number - 1) / (count - 1) if count > 1 else MIDDLE
        if charger and number == 1:
            found.append(_at_contact(fight, figure, charger, this.contacts[charger.index] or 1, "answer"))
        elif charger is None or stage > MIDDLE:
            place = _staged(figure, die, stage, number) or _in_the_middle(fight, figure, target, die, this)
            found.append(_numbered(place, number, count))
    figure.blows = len(found)
    return found


@lru_cache(maxsize=4096)
def _numbered(place: Place, number: int, count: int) -> Place:
    return place[0], place[1]._replace(routine=number, routines=count)


def _staged(figure: Figure, die: int, stage: float, number: int) -> Place | None:
    """The place of an act outside the middle stage, where segments play no part."""
    why = slots.FIRST_ROUTINE if stage == FIRST else slots.LAST_ROUTINE if stage == LAST else slots.MIDDLE_ROUTINE
    if figure.declaration.kind == d.WAIT:
        return None
    if figure.conditions & SLOWED or figure.sheet.traits.strikes_last:
        stage, why = SLOW, slots.SLOWED if figure.conditions & SLOWED else slots.ALWAYS_LAST
    elif figure.conditions & HASTED and number == 1:
        stage, why = HASTE, slots.HASTED
    if stage == MIDDLE:
        return None
    return (stage, 0, ORDINARY, -die, FOLLOWING), Slot(0 if stage < MIDDLE else SEGMENTS, why)


def _in_the_middle(fight: Fight, figure: Figure, target: Figure | None, die: int, this: Round) -> Place:
    kind = figure.declaration.kind
    if kind == d.WAIT:
        return (MIDDLE, WAITING_SEGMENT, ORDINARY, -die, FOLLOWING), Slot(SEGMENTS, slots.WAITS)
    if target is None and figure.declaration.targets:
        target = fight.figures[figure.declaration.targets[0]]
    if target is None or target.side == figure.side:
        return by_initiative(this.dice, figure.side, die)
    if kind in d.WEAPONLESS and fight.rulings.weaponless_system != "dmg":
        die += (change := ua.initiative(fight, figure, target))
        if change and not target.marks & marks.CASTING:
            key, slot = by_initiative(this.dice, figure.side, die)
            return key, slot._replace(why=slots.MODIFIED_DIE)
    elif kind in d.WEAPONLESS or (kind in d.BLOWS and figure.effects and has_downed(figure, target)):
        return _weaponless(fight, figure, target, die, this)
    if target.marks & marks.CASTING:
        return _against_caster(fight, figure, target, die, this)
    key, slot = by_initiative(this.dice, figure.side, die)
    return key, slot._replace(why=slots.WITH_DEXTERITY) if kind in d.VOLLEYS and die != this.dice[figure.side] else slot


def _weaponless(fight: Fight, figure: Figure, target: Figure, die: int, this: Round) -> Place:
    """Attacker and target are compared by DEX if both have a score, and then by the die (DMG 72-73)."""
    theirs = die_of(fight, target, this.dice)
    mine_dex, their_dex = figure.sheet.dexterity, target.sheet.dexterity
    if has_downed(figure, target):
        lead, why = 1, slots.HAS_HIM_DOWN
    elif has_downed(target, figure):
        lead, why = -1, slots.WAS_DOWNED
    elif mine_dex and their_dex and mine_dex != their_dex:
        lead, why = mine_dex - their_dex, slots.HIGHER_DEXTERITY if mine_dex > their_dex else slots.LOWER_DEXTERITY
    else:
        lead, why = die - theirs, slots.LEADS if die > theirs else slots.LOST if die < theirs else slots.TIED
    highest = max(this.dice)
    if lead > 0:
        several = target.declaration.kind in d.BLOWS and _routines_of(fight, target) > 1
        key = (FIRST if several else MIDDLE, 0, ORDINARY, -max(die, theirs + 1), LEADING)
        return key, Slot(0, why, die, theirs)
    if lead < 0:
        return (MIDDLE, highest, ORDINARY, -min(die, theirs - 1), LEADING), Slot(highest, why, die, theirs)
    return (MIDDLE, highest, ORDINARY, -die, FOLLOWING), Slot(highest, why, die, theirs)


def _routines_of(fight: Fight, figure: Figure) -> int:
    return routines.count(fight, figure, None if figure.target == NOBODY else fight.figures[figure.target])


def _against_caster(fight: Fight, figure: Figure, caster: Figure, die: int, this: Round) -> Place:
    """When an attack on a spell caster arrives (ruling attack-on-caster)."""
    theirs = die_of(fight, caster, this.dice)
    factor = routines.speed_factor(fight, figure) if figure.declaration.kind in d.BLOWS else None
    if die > theirs:
        segment = 0
    elif factor is None:
        segment = theirs
    else:
        segment = factor if die == theirs else abs(factor - die)
    why = slots.BEFORE_THE_SPELL if die > theirs else slots.AGAINST_THE_SPELL
    return (MIDDLE, segment, ORDINARY, -die, FOLLOWING), Slot(segment, why, die, theirs)


def _charger_answered(fight: Fight, figure: Figure, this: Round) -> Figure | None:
    """The charger that it declared against or, if it named nobody and is free, the first to reach it."""
    chargers = this.chargers.get(figure.index)
    if not chargers:
        return None
    named = figure.declaration.targets
    if named or (figure.engaged and figure.declaration.kind != d.SET):
        wanted = named[0] if named else figure.target
        chargers = [charger for charger in chargers if charger.index == wanted]
    charger = min(chargers, key=lambda one: (this.contacts[one.index], one.index != figure.target), default=None)
    if charger is None or not routines.attacks(fight, figure):
        return None
    if any(effect.refuses(fight, figure, d.Declaration(d.STRIKE, (charger.index,))) for effect in figure.effects):
        return None
    figure.target = charger.index
    return charger


def _arrival(fight: Fight, figure: Figure, target: Figure, this: Round) -> Place:
    segment = this.contacts[figure.index]
    if segment is None:
        return (MIDDLE, WAITING_SEGMENT, CONTACT, ARRIVALS, 0), Slot(SEGMENTS, slots.ON_THE_MOVE, role="move")
    if figure.declaration.kind == d.CLOSE:
        return (MIDDLE, segment, CONTACT, ARRIVALS, 0), Slot(segment, slots.ARRIVES, role="arrival")
    figure.blows = 1
    return _at_contact(fight, figure, target, segment, "arrival")


def _at_contact(fight: Fight, figure: Figure, foe: Figure, segment: int, role: slots.Role) -> Place:
    """The dice are ignored: set weapons, then weaponless rushes, then the longer weapon (DMG 66)."""
    declaration = figure.declaration
    if declaration.kind == d.SET:
        return (MIDDLE, segment, CONTACT, SET_WEAPONS, 0), Slot(segment, slots.SET_WEAPON, role=role)
    if declaration.mode in d.WEAPONLESS:
        return (MIDDLE, segment, CONTACT, RUSHES, 0), Slot(segment, slots.RUSH, role=role)
    length = routines.length(fight, figure)
    return (MIDDLE, segment, CONTACT, BY_LENGTH, -length), Slot(
        segment, _by_length(fight, length, foe, figure), role=role
    )


def _by_length(fight: Fight, length: float, foe: Figure, figure: Figure) -> Rule:
    meets_it = foe.target == figure.index and foe.declaration.kind in (d.CHARGE, d.CLOSE, d.STRIKE, d.SUBDUE)
    if not meets_it or foe.declaration.mode in d.WEAPONLESS:
        return slots.AT_CONTACT
    theirs = routines.length(fight, foe)
    return slots.LONGER_WEAPON if length > theirs else slots.SHORTER_WEAPON if length < theirs else slots.EQUAL_WEAPONS
