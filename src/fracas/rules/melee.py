"""A melee routine: every attack that a figure makes in one go (DMG 63, 66, 70)."""

from fracas.books.classes import backstab, character_class
from fracas.books.weapons import Weapon
from fracas.model import marks
from fracas.model.conditions import GONE, HELPLESS, OUT, SENSELESS
from fracas.model.declarations import BACKSTAB, DISARM, SET, SUBDUE, Facing
from fracas.model.effects import Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule
from fracas.rules import defence, position, routines, subdual
from fracas.rules.attack import attack, melee_to_hit
from fracas.rules.damage import slay
from fracas.rules.disarm import disarm

CHARGE = Rule("charge", "DMG 66")
TWO_WEAPONS = Rule("two weapons", "DMG 70")
BACKSTABBING = Rule("backstab", "PHB 27")
UNDISTURBED = Rule("nobody hinders {who}, who kills the helpless {target}", "DMG 70")

_SPECIAL = marks.CHARGING | marks.TWO_WEAPONS


def strike(fight: Fight, attacker: Figure, target: Figure) -> None:
    """One routine, made as the attacker declared."""
    kind = attacker.declaration.kind
    if kind == DISARM:
        disarm(fight, attacker, target)
    elif target.settled & HELPLESS:
        _strike_helpless(fight, attacker, target)
    else:
        routine(fight, attacker, target, position.facing(fight, attacker, target))


def _strike_helpless(fight: Fight, attacker: Figure, target: Figure) -> None:
    """Twice the attacks amid a melee; undisturbed, one victim a round."""
    if attacker.engaged or attacker.declaration.kind == SUBDUE or not _plainly_mortal(target):
        routine(fight, attacker, target, "front")
        if not target.conditions & (GONE | SENSELESS):
            routine(fight, attacker, target, "front")
    else:
        fight.note(UNDISTURBED, attacker, target)
        slay(fight, target, "DMG 70")
        attacker.blows = 0


def _plainly_mortal(target: Figure) -> bool:
    """Where a blade might not bite, or the wound might close, the blows have to be dealt one by one."""
    return not any(tag.name in ("needs_weapon", "regenerate", "immune") for tag in target.sheet.powers)


def routine(fight: Fight, attacker: Figure, target: Figure, facing: Facing) -> None:
    sheet = attacker.sheet
    attacks = routines.attacks(fight, attacker)
    for effect in attacker.effects:
        attacks = effect.routine(attacker, target, attacks)
    kind = attacker.declaration.kind
    subduing = kind == SUBDUE and not subdual.refusal(fight, attacker, target)
    if subduing:
        subdual.begin(fight, target)
    second = None
    if attacker.marks & marks.TWO_WEAPONS and (second := routines.off_hand(attacker)):
        attacks += (second,)
    before = target.conditions
    hits: Routine = ()
    for number, weapon in enumerate(attacks, 1):
        modifiers = melee_to_hit(sheet, weapon)
        times = 1
        if attacker.marks & _SPECIAL or kind in (SET, BACKSTAB):
            if second:
                modifiers[TWO_WEAPONS] = min(0, sheet.reaction - (4 if number == len(attacks) else 2))
            if kind == BACKSTAB and number == 1 and not attacker.marks & marks.HAS_STRUCK:
                facing = "rear"
                times = _backstab(attacker, target, modifiers)
            else:
                times = _impact(attacker, target, weapon, modifiers)
        if attack(fight, attacker, target, weapon, facing, modifiers, times, subduing=subduing):
            hits += (weapon,)
            # Nobody goes on hitting a foe who has just dropped (ruling lethal-overflow).
            if target.conditions & ~before & (OUT & ~HELPLESS | SENSELESS | GONE):
                break
    for effect in attacker.effects:
        effect.routine_done(fight, attacker, target, hits)


def backstab_level(figure: Figure) -> int:
    return max((level for name, level in figure.sheet.classes if character_class(name).backstabs), default=0)


def _backstab(attacker: Figure, target: Figure, modifiers: Modifiers) -> int:
    """Its +4 takes the place of whatever the target's position gives (ruling backstab)."""
    bonus, times = backstab(backstab_level(attacker))
    modifiers[BACKSTABBING] = bonus - sum(defence.opening(target, "rear").values())
    return times


def _impact(attacker: Figure, target: Figure, weapon: Weapon, modifiers: Modifiers) -> int:
    """What a charge does for the charger, or for a weapon set against it."""
    if target.marks & marks.BREAKING_OFF:
        return 1  # A free blow comes after the shock is spent.
    if attacker.marks & marks.CHARGING:
        modifiers[CHARGE] = 2
        return 2 if weapon.lance and attacker.sheet.mounted else 1
    meets_charge = attacker.declaration.kind == SET and target.marks & marks.CHARGING
    return 2 if meets_charge and weapon.can_set and not attacker.marks & marks.HAS_STRUCK else 1
