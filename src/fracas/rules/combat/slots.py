"""The reasons that an act can have for its place, and acts as they wait in the queue and open in the log."""

from collections.abc import Callable, Iterable, Iterator

from fracas.model import marks
from fracas.model.declarations import AIMED
from fracas.model.events import Acted, Lapsed, Planned, Resumed
from fracas.model.fight import Fight, Step
from fracas.model.figure import NOBODY, Figure
from fracas.model.places import Act, Batch, Slot
from fracas.model.rule import Rule

WON = Rule("won initiative {die} to {against}", "DMG 62")
LOST = Rule("lost initiative {die} to {against}", "DMG 62")
TIED = Rule("initiative tied at {die}", "DMG 63")
WITH_DEXTERITY = Rule("initiative {die} with DEX, against {against}", "DMG 64")
BY_SPEED = Rule("initiative tied, speed factor {factor}", "DMG 66")
EXTRA_BLOW = Rule("an extra blow for the much faster weapon", "DMG 66")
FIRST_ROUTINE = Rule("the first of several attacks comes first", "DMG 63")
MIDDLE_ROUTINE = Rule("several attacks spread through the round", "DMG 63")
LAST_ROUTINE = Rule("the last of several attacks comes last", "DMG 63")
HASTED = Rule("hasted", "PHB 105")
SLOWED = Rule("slowed", "PHB 105")
ALWAYS_LAST = Rule("always strikes last", "MM")
HOLD_FIRST = Rule("a hold acts first", "DMG 73")
HIGHER_DEXTERITY = Rule("higher DEX than {target}", "DMG 72-73")
LOWER_DEXTERITY = Rule("lower DEX than {target}", "DMG 72-73")
LEADS = Rule("won initiative {die} to {against}, and weaponless attacks lead", "ruling weaponless-order")
MODIFIED_DIE = Rule("initiative, modified for the attack, {die} against {against}", "ruling ua-initiative")
HAS_HIM_DOWN = Rule("has just overborne {target}", "ruling after-overbear")
WAS_DOWNED = Rule("was just overborne by {target}", "ruling after-overbear")
BEFORE_THE_SPELL = Rule("won initiative {die} to {against}, so before the spell", "DMG 65")
AGAINST_THE_SPELL = Rule("segment {segment}, racing {target}'s spell", "ruling attack-on-caster")
CASTING_TIME = Rule("segment {segment}, by casting time", "DMG 65")
STILL_CASTING = Rule("the casting takes the whole round", "ruling spell-start")
SET_WEAPON = Rule("segment {segment}, a set weapon strikes first", "DMG 66")
RUSH = Rule("segment {segment}, a charging weaponless attack comes first", "DMG 72-73")
AT_CONTACT = Rule("contact in segment {segment}", "ruling charge-timing")
LONGER_WEAPON = Rule("contact in segment {segment}, longer weapon", "DMG 66")
SHORTER_WEAPON = Rule("contact in segment {segment}, shorter weapon", "DMG 66")
EQUAL_WEAPONS = Rule("contact in segment {segment}, weapons of equal length", "DMG 66")
ARRIVES = Rule("arrives in segment {segment}", "DMG 66")
ON_THE_MOVE = Rule("moving all round", "DMG 66")
WAITS = Rule("waiting comes last", "ruling wait")
SURPRISE = Rule("surprise segment {segment}", "DMG 62")


def acts_in(steps: Iterable[Step]) -> Iterator[Act]:
    for _, detail in steps:
        if isinstance(detail, Act):
            yield detail
        elif isinstance(detail, Batch):
            yield from detail.acts


def has_yet_to_act(fight: Fight, figure: Figure) -> bool:
    return any(act.who == figure.index for act in acts_in(fight.queue))


def put_off(fight: Fight, take: Callable[[Fight, Act], None], act: Act) -> None:
    """Queue an act again, behind the other acts of its segment."""
    behind = 0
    for _, coming in reversed(fight.queue):
        if not isinstance(coming, Act) or coming.slot.segment > act.slot.segment:
            break
        behind += 1
    fight.queue.insert(len(fight.queue) - behind, (take, act))


def planned(fight: Fight, figure: Figure, slot: Slot, target: Figure | None = None) -> Planned:
    declaration = figure.declaration
    if target is None and figure.target != NOBODY and declaration.kind in AIMED:
        target = fight.figures[figure.target]
    names = (target.name,) if target else tuple(fight.figures[index].name for index in declaration.targets)
    weapon = figure.weapon.title if figure.weapon else ""
    return Planned(figure.name, declaration, names, weapon, **slot._asdict())


def announce(fight: Fight, figure: Figure, slot: Slot, target: Figure | None = None, using: str | None = None) -> None:
    """Open an act in the log. Acts of one simultaneous group share a beat."""
    if log := fight.log:
        log.in_act = True
        log.beats += fight.unsettled is None
        act = planned(fight, figure, slot, target)
        act = act if using is None else act._replace(using=using)
        looks_back = log.looks_back.get(figure.index) if figure.marks & marks.LOOKS_BACK else None
        log.add(Acted(act, fight.unsettled is not None, looks_back))


def resume(fight: Fight, figure: Figure, target: Figure, why: Rule) -> None:
    """Go back to its act in the log, if another has been opened since."""
    if log := fight.log:
        last = next(event for event in reversed(log.events) if isinstance(event, Acted))
        if last.act.who != figure.name or not log.in_act:
            log.in_act = True
            log.add(Resumed(planned(fight, figure, Slot(fight.segment, why, role="result"), target)))


def lapse(fight: Fight, figure: Figure, why: Rule, what: str = "") -> None:
    if log := fight.log:
        log.in_act = False
        log.add(Lapsed(figure.name, why, what))
