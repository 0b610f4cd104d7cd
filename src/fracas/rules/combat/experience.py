"""Experience for the beaten (DMG 84-85; ruling xp-scaling)."""

from fracas.books.hit_dice import HitDice
from fracas.model.conditions import DEAD, FLED, OUT
from fracas.model.events import Experience
from fracas.model.fight import Fight
from fracas.model.figure import Figure

HIGH_INTELLIGENCE = 13
VERY_HIGH_DAMAGE = 24  # From one attack.

_EXCEPTIONAL = frozenset({"drain", "paralysis", "poison", "petrify", "swallow", "gaze", "wail", "casts", "age"})
_SPECIAL_ATTACKS = frozenset(
    {"hug", "rake", "rend", "blood_drain", "constrict", "rocks", "volley", "aura", "webs", "charm_touch", "corrodes"}
)
_SPECIAL_DEFENCES = frozenset({"needs_weapon", "regenerate", "half_damage", "divides"})


def value(fight: Fight, figure: Figure) -> int:
    """Each kind of ability counts once (ruling xp-abilities)."""
    sheet = figure.sheet
    tags = {tag.name for tag in sheet.powers}
    attacks = sheet.routines[sheet.wielding] or sheet.natural
    special = (
        (len(attacks) >= 4)
        + any(weapon.missile and not weapon.damage for weapon in sheet.weapons)
        + (sheet.ac <= 0)
        + bool(tags & _SPECIAL_ATTACKS)
        + bool(tags & _SPECIAL_DEFENCES)
        + (sheet.hit_dice is not None and sheet.intelligence >= HIGH_INTELLIGENCE)
        + ("spells" in tags)
    )
    exceptional = (
        len(tags & _EXCEPTIONAL)
        + ("breath" in tags)
        + bool(sheet.magic_resistance)
        + bool(sheet.spells and "casts" not in tags)
        + any(weapon.damage is not None and weapon.damage.most > VERY_HIGH_DAMAGE for weapon in attacks)
    )
    dice = sheet.hit_dice or HitDice(sheet.level, 1 if sheet.level else 0)
    return fight.ruleset.tables.experience(dice, figure.max_hp, special, exceptional)


def award(fight: Fight) -> Experience | None:
    """Equal shares for the players' surviving side; a henchman keeps half of one."""
    winner = fight.winner
    party = [figure for figure in fight.figures if figure.side == winner and not figure.conditions & DEAD]
    if not any(figure.sheet.player for figure in party):
        return None
    foes = (figure for figure in fight.figures if figure.side != winner and figure.conditions & OUT)
    values = tuple((foe.name, value(fight, foe)) for foe in foes if not foe.conditions & FLED)
    share = sum(points for _, points in values) // len(party)
    return Experience(values, tuple((one.name, share if one.sheet.player else share // 2) for one in party))
