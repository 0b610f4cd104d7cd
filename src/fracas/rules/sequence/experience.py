"""Experience for the beaten (DMG 84-85; ruling xp-scaling)."""

from collections.abc import Collection

from fracas.books.hit_dice import HitDice, hit_dice
from fracas.books.monsters import listed_experience, monsters
from fracas.books.tags import tags
from fracas.model.conditions import DEAD, FLED, OUT
from fracas.model.events import Experience
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.sheet import Sheet
from fracas.rules.effects.innate import kinds_of

_ADDED = {"usual_spells", "fly"}  # Tags that reading an entry may add to its row's.
HIGH_INTELLIGENCE = 13
VERY_HIGH_DAMAGE = 24  # From one attack.


def _listed(sheet: Sheet) -> tuple[int, int] | None:
    """Its base and its points a hit point, if the books list them and it is as the bestiary has it."""
    row, own = listed_experience().get(sheet.monster), monsters().find(sheet.monster)
    if row is None or own is None or sheet.classes or (sheet.spells and not sheet.traits.casts):
        return None
    least, _, most = own["hd"].partition("..")
    dice = sheet.hit_dice.dice if sheet.hit_dice else 0
    usual = not dice if own["hd"] == "0" else hit_dice(least).dice <= dice <= hit_dice(most or least).dice
    same_powers = {tag.name for tag in sheet.powers} - _ADDED == {tag.name for tag in tags(own["tags"])} - _ADDED
    return row if usual and same_powers else None


def value(fight: Fight, figure: Figure) -> int:
    """Each kind of ability counts once (ruling xp-abilities)."""
    sheet = figure.sheet
    if fight.ruleset.particulars.listed_experience and (listed := _listed(sheet)):
        return listed[0] + listed[1] * figure.max_hp
    merits = [kind.merit for kind in kinds_of(sheet).values()]
    attacks = sheet.routines[sheet.wielding] or sheet.natural
    particulars = fight.ruleset.particulars
    ordinary = [merit for merit in merits if merit not in ("", "exceptional")]
    special = (
        (len(attacks) >= particulars.many_attacks or "heads" in kinds_of(sheet))
        + any(weapon.missile and not weapon.damage for weapon in sheet.weapons)
        + (sheet.ac <= 0)
        + len(ordinary if particulars.every_ability_counts else set(ordinary))
        + (sheet.hit_dice is not None and sheet.intelligence >= HIGH_INTELLIGENCE)
    )
    exceptional = (
        merits.count("exceptional")
        + bool(sheet.magic_resistance)
        + bool(sheet.spells or sheet.traits.casts)
        + any(weapon.damage is not None and weapon.damage.most > VERY_HIGH_DAMAGE for weapon in attacks)
    )
    dice = sheet.hit_dice or HitDice(sheet.level, 1 if sheet.level else 0)
    return fight.ruleset.tables.experience(dice, figure.max_hp, special, exceptional)


def award(fight: Fight, already: Collection[str] = ()) -> Experience | None:
    """Equal shares for the players' surviving side; a henchman keeps half of one. Nobody is counted twice."""
    winner = fight.winner
    party = [figure for figure in fight.present if figure.own_side == winner and not figure.conditions & DEAD]
    party = [figure for figure in party if not figure.sheet.rider]
    if not any(figure.sheet.player for figure in party):
        return None
    # One who was charmed into changing sides is beaten too.
    foes = (one for one in fight.figures if one.own_side != winner and (one.side != winner or one.home != NOBODY))
    foes = (one for one in foes if one.name not in already and (one.conditions & OUT or one.index not in fight.lurking))
    values = tuple((foe.name, value(fight, foe)) for foe in foes if not foe.conditions & FLED or foe.hp <= 0)
    share = sum(points for _, points in values) // len(party)
    return Experience(values, tuple((one.name, share if one.sheet.player else share // 2) for one in party))
