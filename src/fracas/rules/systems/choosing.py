"""From a table's rulings to the rules that its fight is fought by."""

from operator import attrgetter

from fracas.books import matrices
from fracas.model.ruleset import Bestiary, Ruleset, Tables
from fracas.model.rulings import Rulings
from fracas.rules.combat import attack, morale, saves, turning
from fracas.rules.systems.initiative import INITIATIVES
from fracas.rules.weaponless import dmg, ua

DMG_TABLES = Tables(
    attack=attack.ATTACK,
    against_ac_10=attrgetter("against_ac_10"),
    save=saves.SAVE,
    saving_throw=matrices.saving_throw,
    turn=turning.TURN,
    turning=matrices.turning,
    experience=matrices.experience,
)
WEAPONLESS = {"dmg": dmg.Percentiles(), "ua1": ua.SystemOne(), "ua2": ua.SystemTwo()}


def ruleset(rulings: Rulings, bestiary: Bestiary) -> Ruleset:
    return Ruleset(
        rulings,
        DMG_TABLES,
        INITIATIVES[rulings.initiative_system],
        WEAPONLESS[rulings.weaponless_system],
        morale.check_all if rulings.morale else None,
        bestiary,
    )
