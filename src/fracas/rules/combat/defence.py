"""What a target's position and condition do to an attack on it (DMG 67, 69-70)."""

from fracas.model import marks
from fracas.model.conditions import (
    ENTANGLED,
    GRAPPLED,
    HELPLESS,
    KNEELING,
    LEG_HELD,
    LEGS_HELD,
    PRONE,
    SLOWED,
    STUNNED,
    names,
)
from fracas.model.declarations import Facing
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule, named
from fracas.model.sheet import WORST_AC

NO_SHIELD = Rule("no shield", "DMG 70")
CASTER_STANDS_STILL = Rule("no DEX while casting", "DMG 65")
CHARGER_EXPOSED = Rule("target is charging", "DMG 66")
BREAKING_OFF = Rule("breaking off", "DMG 70")
FROM_BEHIND = Rule("from behind", "DMG 70")
BACKSTAB = Rule("backstab", "PHB 27")
ENCUMBERED = Rule("encumbered", "DMG 70")
COVER = Rule("cover", "DMG 64")

_SCREENS = ((90, 10, 4), (75, 7, 3), (50, 4, 2), (25, 2, 1))  # Percent hidden; AC for cover; for concealment.

# Largest first, since only the largest counts (ruling bonus-stacking).
_OPENINGS = (
    (PRONE, Rule("prone", "DMG 70"), 4),
    (STUNNED, Rule("stunned", "DMG 70"), 4),
    (SLOWED, Rule("slowed", "DMG 67"), 4),
    (ENTANGLED, Rule("entangled", "DMG 67"), 4),
    (LEGS_HELD, Rule("both legs held", "DMG 67"), 4),
    (KNEELING, Rule("kneeling", "ruling knockdown-states"), 2),
    (LEG_HELD, Rule("leg held", "DMG 67"), 2),
    (GRAPPLED, Rule("held", "ruling held-actions"), 2),
)
_WITHOUT_SHIELD = PRONE | STUNNED | HELPLESS
_WITHOUT_DEXTERITY = _WITHOUT_SHIELD | SLOWED | ENTANGLED | LEGS_HELD | KNEELING | LEG_HELD | GRAPPLED


def opening(target: Figure, facing: Facing) -> Modifiers:
    """The one bonus to hit that the target's plight gives."""
    if target.marks & marks.BREAKING_OFF:
        return {BREAKING_OFF: 4}
    for condition, rule, bonus in _OPENINGS if target.settled else ():
        if target.settled & condition:
            return {rule: bonus}
    if facing == "rear":
        return {FROM_BEHIND: 2}
    return {ENCUMBERED: 2} if target.sheet.encumbered else {}


def screens(fight: Fight, target: Figure, hard: int = 0, soft: int = 0) -> tuple[int, int]:
    """What cover and concealment are worth, if not as stated then its own. In melee or on the move it has none."""
    if not (target.engaged or fight.field.is_moving(target)):
        hard, soft = hard or target.sheet.cover, soft or target.sheet.concealment
    if not (hard or soft):
        return 0, 0
    cover = next((ac for percent, ac, _ in _SCREENS if hard >= percent), 0)
    return cover, next((ac for percent, _, ac in _SCREENS if soft >= percent), 0)


def shield_counts(target: Figure, facing: Facing) -> bool:
    return (
        target.has_shield
        and facing == "front"
        and not target.settled & _WITHOUT_SHIELD
        and not target.marks & (marks.BREAKING_OFF | marks.TWO_WEAPONS)
    )


def armour_lost(fight: Fight, target: Figure, facing: Facing) -> Modifiers:
    """How much worse than usual the target's AC is. A penalty for DEX goes where a bonus would."""
    sheet = target.sheet
    lost = {}
    why = _without_dexterity(fight, target, facing) if sheet.dexterity_bonus else None
    if sheet.shield and not shield_counts(target, facing):
        lost[NO_SHIELD] = sheet.shield_bonus if why else sheet.shield_worth
    if why:
        lost[why] = sheet.dexterity_worth
    if target.marks & marks.CHARGING and sheet.dexterity_bonus <= 0 and sheet.ac + sum(lost.values()) < WORST_AC:
        lost[CHARGER_EXPOSED] = 1
    return lost


def _without_dexterity(fight: Fight, target: Figure, facing: Facing) -> Rule | None:
    if hampered := target.settled & ~fight.ruleset.weaponless.keeps_dexterity & _WITHOUT_DEXTERITY:
        return _no_dexterity(f"when {names(hampered)[0]}")
    if "rear" in facing:
        return _no_dexterity("from behind")
    if target.marks & marks.BREAKING_OFF or target.sheet.encumbered:
        return _no_dexterity("when encumbered" if target.sheet.encumbered else "when breaking off")
    if target.sheet.dexterity_bonus < 0:
        return None
    if target.marks & marks.CASTING and not _has_finished(fight, target):
        return CASTER_STANDS_STILL
    return CHARGER_EXPOSED if target.marks & marks.CHARGING else None


def _has_finished(fight: Fight, caster: Figure) -> bool:
    """Where a casting runs from count to count, DEX is back on the last of them (ruling osric-spoil)."""
    system = fight.ruleset.initiative
    return bool(caster.marks & marks.LOOKS_BACK) and system.casting_takes_time and system.only_wounds_spoil


def _no_dexterity(cause: str) -> Rule:
    return named(f"no DEX {cause}", "DMG 70")
