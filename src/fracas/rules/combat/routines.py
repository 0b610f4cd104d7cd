"""How many melee routines a figure has in a round, and what each is made of (PHB 25, DMG 63)."""

from math import ceil, floor

from fracas.books.weapons import Weapon
from fracas.model import marks
from fracas.model.declarations import BLOWS, STRIKE
from fracas.model.effects import Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.sheet import EMPTY_HANDED

CYCLE = 8  # Rounds after which every rate repeats: a slowed monk's 5/8 is the longest.
_NATURAL_REACH = {"S": 0, "M": 2, "L": 6}  # ruling natural-reach


def in_this_round(fight: Fight, rate: float, late: bool = False) -> int:
    """An odd attack comes at the start of its cycle (ruling three-for-two), but a monk's at the end."""
    number = fight.round or 1
    whole = floor if late else ceil
    return whole(rate * number) - whole(rate * (number - 1))


def count(fight: Fight, figure: Figure, target: Figure | None) -> int:
    """This round's routines. Marks the figure if they are a sweep."""
    sheet = figure.sheet
    rate = sheet.rates[figure.wielding]
    if rate > 1 and (changed := fight.ruleset.particulars.routines):
        rate = changed(figure, rate)
    for effect in figure.effects:
        rate = effect.rate(figure, rate)
    sweeps = fight.rulings.sweep and target is not None and target.sheet.under_one_hit_die
    if sweeps and sheet.fighter_level > rate:
        rate = sheet.fighter_level
        figure.marks |= marks.SWEEPING
    open_hand = bool(sheet.monk_level) and figure.melee_weapon is None
    return in_this_round(fight, figure.quickened(rate), late=open_hand and rate > 1)


def is_plain(fight: Fight, figure: Figure) -> bool:
    """Whether it is sure to strike just one routine, with one weapon, at the usual time."""
    sheet, declaration = figure.sheet, figure.declaration
    if declaration.kind != STRIKE or declaration.off_hand or figure.effects or figure.conditions:
        return False
    return sheet.strikes_once[figure.wielding] and (sheet.fighter_level < 2 or not fight.rulings.sweep)


def cramped(fight: Fight, figure: Figure) -> bool:
    """On the ground or in a hold, it can use nothing larger than a dagger (rulings prone, held-actions)."""
    return bool(figure.settled & fight.ruleset.weaponless.cramping)


def is_dagger(weapon: Weapon) -> bool:
    return weapon.name in ("dagger", "knife")


def attacks(fight: Fight, figure: Figure) -> Routine:
    """What it has to strike with, as things stand."""
    sheet = figure.sheet
    routine = sheet.routines[figure.wielding]
    if not figure.settled or not cramped(fight, figure):
        return routine
    usable = tuple(weapon for weapon in routine if weapon.natural or is_dagger(weapon))
    return usable or sheet.routines[EMPTY_HANDED] or _belt_dagger(figure)


def _belt_dagger(figure: Figure) -> Routine:
    weapons = figure.sheet.weapons
    return tuple(w for index, w in enumerate(weapons) if is_dagger(w) and in_stock(figure, index))[:1]


def in_stock(figure: Figure, index: int) -> int:
    """How many of a carried weapon it has neither thrown nor dropped."""
    weapon = figure.sheet.weapons[index]
    return weapon.number - (figure.spent.count(weapon.title) if figure.spent else 0) - (figure.dropped == index)


def off_hand(figure: Figure) -> Weapon | None:
    """The second weapon that it has declared, or habitually uses."""
    sheet, declaration = figure.sheet, figure.declaration
    if declaration.kind not in BLOWS or figure.melee_weapon is None:
        return None
    if declaration.off_hand:
        titles = [weapon.title for weapon in sheet.weapons]
        return sheet.weapons[titles.index(declaration.off_hand)] if declaration.off_hand in titles else None
    habitual = sheet.off_hand != EMPTY_HANDED and not declaration.using and figure.wielding == sheet.wielding
    return sheet.weapons[sheet.off_hand] if habitual and in_stock(figure, sheet.off_hand) else None


def speed_factor(fight: Fight, figure: Figure) -> int | None:
    for weapon in attacks(fight, figure):
        if weapon.speed is not None:
            return weapon.speed if fight.rulings.speed_factors else None
    return None


def length(fight: Fight, figure: Figure) -> float:
    natural = _NATURAL_REACH[figure.sheet.size]
    return max([natural if w.length is None else w.length for w in attacks(fight, figure)] or [natural])
