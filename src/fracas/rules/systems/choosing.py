"""From a table's rulings to the rules that its fight is fought by."""

from dataclasses import replace
from functools import partial
from operator import attrgetter

from fracas.books import matrices
from fracas.books.osric import fighter_against_ac_10
from fracas.model import events as e
from fracas.model.ruleset import Bestiary, InitiativeSystem, Particulars, Ruleset, Tables
from fracas.model.rulings import Rulings
from fracas.model.sheet import Sheet
from fracas.rules.combat import attack, morale, saves, turning
from fracas.rules.systems import osric, osric_morale
from fracas.rules.systems.house_initiative import DmgInTurn
from fracas.rules.systems.initiative import INITIATIVES
from fracas.rules.weaponless import dmg, ua
from fracas.rules.weaponless.osric import Brawling

DMG_TABLES = Tables(
    attack=attack.ATTACK,
    against_ac_10=attrgetter("against_ac_10"),
    save=saves.SAVE,
    saving_throw=matrices.saving_throw,
    save_level=attrgetter("save_level"),
    turn=turning.TURN,
    turning=matrices.turning,
    experience=matrices.experience,
)
WEAPONLESS = {"dmg": dmg.Percentiles(), "ua1": ua.SystemOne(), "ua2": ua.SystemTwo(), "osric": Brawling()}

_SPOILS_BY = {
    "osric": osric.BOOK,
    "side": "ruling counts",
    "individual": "ruling osric-spoil",
    "speed": "ruling counts",
}


def ruleset(rulings: Rulings, bestiary: Bestiary) -> Ruleset:
    """Raises ValueError for a combination that makes no sense."""
    by_osric = rulings.checked().preset == "osric"
    check_morale = osric_morale.check_all if by_osric else morale.check_all
    tables = _tables(by_osric, rulings.fighter_steps)
    return Ruleset(
        rulings,
        tables,
        _initiative(rulings),
        WEAPONLESS[rulings.weaponless_system],
        check_morale if rulings.morale else None,
        bestiary,
        osric.PARTICULARS if by_osric else Particulars(),
        naturals=rulings.naturals or rulings.criticals != "off" or rulings.fumbles != "off",
        armour=None if rulings.ac_display == "descending" else partial(_armour, rulings, tables),
        cite=partial(_cite, rulings) if by_osric or rulings.initiative_system in _SPOILS_BY else None,
    )


def _initiative(rulings: Rulings) -> InitiativeSystem:
    in_turn = rulings.initiative_system == "dmg" and rulings.declarations != "all"
    return DmgInTurn() if in_turn else INITIATIVES[rulings.initiative_system]


def _tables(by_osric: bool, fighter_steps: str) -> Tables:
    if by_osric:
        return osric.TABLES
    if fighter_steps == "level":
        roll = replace(attack.ATTACK, source=f"{attack.ATTACK.source}, ruling fighter-steps")
        return replace(DMG_TABLES, attack=roll, against_ac_10=_level_by_level)
    return DMG_TABLES


def _level_by_level(sheet: Sheet) -> int:
    if not sheet.fighter_level or sheet.hit_dice or sheet.traits.attacks_as:
        return sheet.against_ac_10
    return min(sheet.against_ac_10, fighter_against_ac_10(sheet.fighter_level))


def _armour(rulings: Rulings, tables: Tables, attacker: Sheet, ac: int) -> str:
    if rulings.ac_display == "thac0":
        return f"AC {ac} for THAC0 {matrices.to_hit(tables.against_ac_10(attacker), 0)}"
    return f"ascending AC {rulings.shown_ac(ac)}"


def _cite(rulings: Rulings, event: e.Event) -> None:
    if isinstance(event, e.SpellEnded):
        event.source = _SPOILS_BY.get(rulings.initiative_system, event.source)
    elif rulings.preset == "osric":
        osric.cite(event)
