"""Giving up a shield to cancel a blow (ruling splinter-shields)."""

from dataclasses import replace
from functools import lru_cache

from fracas.model.declarations import Facing
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import Sheet
from fracas.rules.combat.defence import shield_counts

SPLINTERS = Rule("{who}'s shield takes the whole blow, and is destroyed", "ruling splinter-shields")


def splinters(fight: Fight, target: Figure, attacker: Figure, facing: Facing, points: int) -> bool:
    """Left to itself, a figure does so only to stay standing."""
    if not shield_counts(target, facing):
        return False
    options = ("yes", "no") if points >= target.hp > 0 else ("no", "yes")
    if fight.tactics.choose(fight, target, attacker, "splinter", options) == "no":
        return False
    fight.note(SPLINTERS, target)
    target.sheet = _shieldless(target.sheet)
    return True


@lru_cache(maxsize=4096)
def _shieldless(sheet: Sheet) -> Sheet:
    stated = None if sheet.stated_ac is None else sheet.stated_ac + sheet.shield_worth
    return replace(sheet, shield=False, shield_plus=0, stated_ac=stated)
