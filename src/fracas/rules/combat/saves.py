"""Saving throws (DMG 79-81)."""

from functools import lru_cache

from fracas.books import abilities
from fracas.books.classes import character_class
from fracas.books.harms import dangers
from fracas.books.matrices import Save, saving_throw
from fracas.books.weapons import Harm
from fracas.model.conditions import CANNOT_ACT, PINNED
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.ruleset import Tables
from fracas.model.sheet import Sheet
from fracas.rules.combat import defence
from fracas.rules.state.spoiling import spoil

SAVE = Roll("save", "save", "DMG 79", 20, base="table", one_fails=True)

RACE = Rule("race and CON", "PHB 15-17")
CONSTITUTION = Rule("CON", "DDG")
CLASS = Rule("class", "PHB 21-22")
WISDOM = Rule("WIS", "PHB 11")
DEXTERITY = Rule("DEX", "PHB 11")
PROTECTION = Rule("ring or cloak", "DMG 81")
DAZZLED_FOE = Rule("foe is in bright light", "UA 10")
MAGIC_ARMOUR = Rule("magic armour", "DMG 81")

_STOUT = ("dwarf", "gnome", "halfling", "duergar")
_PHYSICAL = frozenset({"fire", "cold", "acid", "lightning"})


@lru_cache(maxsize=4096)
def needed(sheet: Sheet, save: Save, harm: Harm, tables: Tables | None = None) -> int:
    """The table's number: the best of its classes, or as a fighter of its hit dice."""
    rows = [(character_class(name).save_group, level) for name, level in sheet.practised]
    rows += ((character_class(name).save_group, level or sheet.level) for name, level in sheet.traits.saves_as)
    if sheet.hit_dice or not sheet.classes:
        dice = sheet.hit_dice
        level = (tables.save_level(dice) if tables else dice.save_level) if dice else 0
        if sheet.intelligence == 0 and save not in ("poison", "death"):
            level = (level + 1) // 2
        rows.append(("fighter", level + _extra_levels(sheet, save, harm)))
    table = tables.saving_throw if tables else saving_throw
    return min(table(group, level, save) for group, level in rows)


def _extra_levels(sheet: Sheet, save: Save, harm: Harm) -> int:
    extra = sheet.traits.save_levels
    return sum(levels for levels, against in extra if not against or against & dangers(save, harm.kinds))


def saves(
    fight: Fight, figure: Figure, save: Save, harm: Harm, by: Figure | None = None, extra: Modifiers | None = None
) -> bool:
    """Roll a save. `harm.kinds` with `mind` brings in WIS, and with `dodge` DEX. Failure spoils a spell."""
    modifiers = all_modifiers(fight, figure, save, harm, by, extra)
    using = save if harm.name in ("", save) else f"{save} ({harm.name})"
    tables = fight.ruleset.tables
    base = needed(figure.sheet, save, harm, tables)
    if fight.dice.at_least(tables.save, figure, base, modifiers, by, using):
        return True
    spoil(fight, figure)
    return False


def all_modifiers(
    fight: Fight, figure: Figure, save: Save, harm: Harm, by: Figure | None = None, extra: Modifiers | None = None
) -> Modifiers:
    modifiers = _own_modifiers(fight, figure, save, harm) | (extra or {})
    for effect in figure.effects:
        effect.saving(fight, figure, save, harm, by, modifiers)
    if by and by.sheet.traits.light_shy and fight.scene.light == "sunlight":
        modifiers[DAZZLED_FOE] = 2
    return modifiers


def _own_modifiers(fight: Fight, figure: Figure, save: Save, harm: Harm) -> Modifiers:
    sheet = figure.sheet
    modifiers = {PROTECTION: sheet.protection}
    modifiers.update(sheet.attire.saves)
    if sheet.classes:
        modifiers[CLASS] = max(character_class(name).save_bonus for name, _ in sheet.practised)
        if sheet.race in _STOUT and (save in ("wand", "spell") or (save == "poison" and sheet.race != "gnome")):
            modifiers[RACE] = abilities.racial_save_bonus(sheet.constitution)
    if save == "poison":
        modifiers[CONSTITUTION] = abilities.poison_save_bonus(sheet.constitution)
    if "mind" in harm.kinds:
        modifiers[WISDOM] = abilities.magical_attack_adjustment(sheet.wisdom)
    if "dodge" in harm.kinds and not figure.settled & (CANNOT_ACT | PINNED):
        modifiers[DEXTERITY] = abilities.defensive_bonus(sheet.full_dexterity)
    if sheet.cover and "dodge" in harm.kinds:
        modifiers[defence.COVER] = defence.screens(fight, figure)[0]
    metal = sheet.armour is not None and sheet.armour.group in ("chain", "plate")
    if harm.kinds & _PHYSICAL and not (metal and "lightning" in harm.kinds):
        modifiers[MAGIC_ARMOUR] = sheet.armour_plus + (sheet.shield_plus if figure.has_shield else 0)
    return modifiers
