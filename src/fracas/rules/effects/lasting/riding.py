"""A rider and a mount (rulings mount-target, saddle-height, saddle-missiles, unhorsed and riderless)."""

from collections.abc import Iterator

from fracas.books.amounts import Amount
from fracas.books.weapons import Harm, unhorses
from fracas.model import declarations as d
from fracas.model.conditions import CANNOT_ACT, CONFUSED, DOWN, FLED, GONE, HELPLESS, OUT, PINNED, PRONE
from fracas.model.declarations import Declaration
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.sheet import SIZES, Sheet
from fracas.rules.combat.damage import wound
from fracas.rules.combat.saves import saves
from fracas.rules.effects.lasting.flying import FALL, FALLING, fall
from fracas.rules.effects.power import Power
from fracas.rules.field import saddle
from fracas.rules.state.changes import inflict, relieve
from fracas.rules.state.hooks import resisted

UNHORSING = Harm("unhorsing", frozenset({"unhorsing"}))
PANIC = Roll("panic", "to panic", "MM 53", 100)
FEAR_OF_FIRE = Rule("fear of fire", "MM 53")
THROWN = Rule("{who} is thrown from the saddle", "ruling unhorsed")
SLIPS = Rule("{who} is out of the saddle", "ruling unhorsed")
BOLTS = Rule("{who} bolts", "MM 53")
RIDERLESS = Rule("{who} has lost its rider, and leaves the fight", "ruling riderless")
FROM_THE_SADDLE = Rule("from the saddle", "ruling saddle-height")
AT_A_RIDER = Rule("target is mounted", "ruling saddle-height")

_HORSES = ("horse", "mule", "pony", "camel")
_WHILE_RIDDEN = d.MELEE | {d.USE, d.CAST, d.WAIT, d.PARRY}


def throw(fight: Fight, rider: Figure) -> None:
    saddle.leave(fight, rider)
    if rider.conditions & GONE:
        return
    fight.note(THROWN, rider)
    if not rider.aloft:
        inflict(fight, rider, PRONE, "ruling unhorsed")
        wound(fight, rider, fight.dice.roll(FALLING, rider, Amount((6,))), FALL)
    elif not fight.field.wings(rider):
        fall(fight, rider)


def _towers_over(rider: Figure, foe: Figure) -> bool:
    size = rider.sheet.mount.size if rider.sheet.mount else "L"
    return rider.mounted and not (foe.mounted or foe.aloft) and SIZES.index(foe.sheet.size) < SIZES.index(size)


class Rider(Power):
    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if fight.rulings.saddle_height and not blow.missile and _towers_over(blow.attacker, blow.target):
            modifiers[FROM_THE_SADDLE] = 1

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if fight.rulings.saddle_height and not blow.missile and _towers_over(blow.target, blow.attacker):
            modifiers[AT_A_RIDER] = -1

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        casts = declaration.kind == d.CAST and not declaration.source
        return f"{me.name} cannot cast from a moving mount" if casts and saddle.is_borne_along(fight, me) else ""

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        if me.saddle == NOBODY or me.hp <= 0 or "missile" in harm.kinds or not unhorses(harm.name):
            return
        if not resisted(fight, me, UNHORSING) and not saves(fight, me, "petrification", UNHORSING):
            throw(fight, me)

    def changed(self, fight: Fight, me: Figure) -> None:
        if me.saddle == NOBODY:
            if me.aloft and not fight.field.wings(me):
                fall(fight, me)
            return
        mount = fight.figures[me.saddle]
        if mount.conditions & ~me.conditions & FLED and _runs_by_itself(mount):
            throw(fight, me)
        elif (me.conditions ^ mount.conditions) & FLED:
            (inflict if me.conditions & FLED else relieve)(fight, mount, FLED, "")
        elif me.conditions & (OUT & ~FLED | HELPLESS | DOWN):
            saddle.leave(fight, me)
            if not me.conditions & GONE:
                fight.note(SLIPS, me)
            if me.aloft and not fight.field.wings(me):
                fall(fight, me)
            _leave_if_riderless(fight, mount)


def _runs_by_itself(mount: Figure) -> bool:
    """It has taken fright at this same moment, or its own fright outlasts its rider's."""
    return not mount.settled & FLED or any(effect.conditions & FLED for effect in mount.effects)


def _leave_if_riderless(fight: Fight, mount: Figure) -> None:
    if saddle.is_a_beast(mount.sheet) and saddle.rider_of(fight, mount).conditions & OUT and not mount.conditions & OUT:
        fight.note(RIDERLESS, mount)
        inflict(fight, mount, FLED, "")


class Mount(Power):
    def pace(self, me: Figure, feet: float) -> float:
        return 0 if me.conditions & (CANNOT_ACT & ~FLED | PINNED) else feet

    def opening(self, fight: Fight, me: Figure) -> None:
        if me.saddle == NOBODY:
            _leave_if_riderless(fight, me)
            return
        rider = fight.figures[me.saddle]
        if me.side != rider.side or me.conditions & CONFUSED or any(one.compels(fight, me) for one in me.effects):
            throw(fight, rider)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        if me.saddle == NOBODY:
            _leave_if_riderless(fight, me)

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        if me.saddle == NOBODY:
            return ""
        if declaration.kind not in _WHILE_RIDDEN:
            return f"{me.name} goes where its rider takes it"
        fresh = declaration.kind in d.MELEE and not fight.figures[me.saddle].engaged
        return f"{me.name} fights only from the second round of melee" if fresh else ""

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        kind = me.sheet.monster
        singed = "fire" in harm.kinds and me.hp > 0 and kind.endswith(_HORSES) and not me.conditions & (OUT | PINNED)
        if singed and fight.dice.at_most(PANIC, me, {FEAR_OF_FIRE: 10 if "war" in kind else 90}):
            fight.note(BOLTS, me)
            inflict(fight, me, FLED, "")

    def changed(self, fight: Fight, me: Figure) -> None:
        if me.saddle == NOBODY:
            return
        rider = fight.figures[me.saddle]
        if rider.conditions & ~me.conditions & FLED:
            inflict(fight, me, FLED, "")  # Its own fright is over, but its rider's is not.
        elif me.conditions & ~(rider.conditions & FLED) & (OUT | HELPLESS | DOWN):
            throw(fight, rider)


def in_the_saddle(sheet: Sheet) -> Iterator[Power]:
    if sheet.mounted or sheet.mount:
        yield Rider(innate=True)
    if sheet.rider:
        yield Mount(innate=True)
