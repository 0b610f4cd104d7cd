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
)
from fracas.model.declarations import Facing
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule

NO_SHIELD = Rule("no shield", "DMG 70")
NO_DEXTERITY = Rule("no DEX", "DMG 70")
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
    for condition, rule, bonus in _OPENINGS:
        if target.settled & condition:
            return {rule: bonus}
    if facing == "rear":
        return {FROM_BEHIND: 2}
    return {ENCUMBERED: 2} if target.sheet.encumbered else {}


def screens(fight: Fight, target: Figure, hard: int = 0, soft: int = 0) -> tuple[int, int]:
    """What cover and concealment are worth, if not as stated then its own. In melee or on the move it has none."""
    if not (target.engaged or fight.field.is_moving(target)):
        hard, soft = hard or target.sheet.cover, soft or target.sheet.concealment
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
    """How much worse than usual the target's AC is."""
    sheet = target.sheet
    lost = {}
    if sheet.shield and not shield_counts(target, facing):
        lost[NO_SHIELD] = sheet.shield_bonus
    hampered = target.settled & ~fight.ruleset.weaponless.keeps_dexterity
    if hampered & _WITHOUT_DEXTERITY or "rear" in facing or target.marks & marks.BREAKING_OFF or sheet.encumbered:
        lost[NO_DEXTERITY] = sheet.dexterity_bonus
    elif target.marks & (marks.CASTING | marks.CHARGING) and sheet.dexterity_bonus > 0:
        lost[CASTER_STANDS_STILL if target.marks & marks.CASTING else CHARGER_EXPOSED] = sheet.dexterity_bonus
    if target.marks & marks.CHARGING and sheet.dexterity_bonus <= 0 and sheet.ac + sum(lost.values()) < 10:
        lost[CHARGER_EXPOSED] = 1
    return lost
