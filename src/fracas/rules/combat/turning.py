"""Turning undead (DMG 65-66, 75-76)."""

from dataclasses import dataclass
from functools import lru_cache

from fracas.books.amounts import amount
from fracas.books.classes import character_class
from fracas.model.conditions import CHARMED
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.model.sheet import ClassLevel
from fracas.rules.combat.damage import slay
from fracas.rules.field.crowding import known_to
from fracas.rules.field.panic import rout
from fracas.rules.state.changes import inflict, lay

TURN = Roll("turn", "to turn", "DMG 75", 20, base="table")
AFFECTED = Roll("turned", "number affected", "DMG 76")
RUNS_FOR = Roll("duration", "rounds of flight", "DMG 76")
NO_ROLL = Rule("a cleric of this level needs no roll against a {what}", "DMG 75")
ALSO = Rule("that also reaches the {number} needed for a {what}", "DMG 75")
NOT_ALSO = Rule("that is short of the {number} needed for a {what}", "DMG 75")
AGAIN = Rule("{who} has turned some, and so may try again against the other kinds", "DMG 65")
FAILS = Rule("{who} can try no more in this fight", "DMG 65")


@dataclass(frozen=True, kw_only=True)
class HasTurned(Effect):
    """The types that it has already affected or, if none, a failure that ends its attempts."""

    id = "has-turned"
    types: frozenset[str] = frozenset()


def turning_level(figure: Figure) -> int:
    return _turning_level(figure.sheet.practised)


@lru_cache(maxsize=4096)
def _turning_level(classes: tuple[ClassLevel, ...]) -> int:
    offsets = ((level, character_class(name).turn_level_offset) for name, level in classes)
    return max((level + offset for level, offset in offsets if offset is not None), default=0)


def open_to(fight: Fight, cleric: Figure, undead: Figure) -> bool:
    """Whether there is any chance, now, of this cleric turning that creature."""
    kind, level = undead.sheet.turn_as, turning_level(cleric)
    if not kind or level < 1 or not fight.ruleset.tables.turning(kind, level).entry:
        return False
    again = fight.ruleset.particulars.turns_again
    for attempt in cleric.effects:
        if isinstance(attempt, HasTurned) and not (attempt.types and (again or kind not in attempt.types)):
            return False
    return True


def undead_facing(fight: Fight, cleric: Figure) -> list[Figure]:
    foes = (foe for side, figures in enumerate(known_to(fight, cleric)) if side != cleric.side for foe in figures)
    return [foe for foe in foes if foe.sheet.turn_as]


def refusal(fight: Fight, cleric: Figure) -> str:
    if turning_level(cleric) < 1:
        return "only a cleric, or a paladin of 3rd level or more, can turn undead"
    if not undead_facing(fight, cleric):
        return "there are no undead to turn"
    tried = cleric.all_effects(HasTurned)
    if tried and not any(open_to(fight, cleric, foe) for foe in undead_facing(fight, cleric)):
        return f"{cleric.name} has already tried to turn these undead"
    return ""


def turn(fight: Fight, cleric: Figure) -> None:
    """One d20 is read against every type present, and the weakest are affected first."""
    level, tables = turning_level(cleric), fight.ruleset.tables
    undead = [foe for foe in undead_facing(fight, cleric) if open_to(fight, cleric, foe)]
    if cleric.effect(HasTurned):
        fight.note(AGAIN, cleric)
    cells = {foe.sheet.turn_as: tables.turning(foe.sheet.turn_as, level) for foe in undead}
    numbers = {kind: int(cell.entry) for kind, cell in cells.items() if cell.entry.isdigit()}
    for kind in (kind for kind in cells if kind not in numbers):
        fight.note(NO_ROLL, what=kind)
    face = 0
    if numbers:
        easiest = min(numbers, key=numbers.__getitem__)
        face = fight.dice.at_least(
            tables.turn, cleric, numbers[easiest], {}, using=easiest, face_matters=len(numbers) > 1
        )
        for kind in (kind for kind in numbers if face and kind != easiest):
            fight.note(ALSO if face >= numbers[kind] else NOT_ALSO, what=kind, number=numbers[kind])
    beaten = [foe for foe in undead if face >= numbers.get(foe.sheet.turn_as, 0)]
    beaten.sort(key=lambda foe: cells[foe.sheet.turn_as].row)
    if beaten:
        beaten = beaten[: fight.dice.roll(AFFECTED, cleric, cells[beaten[0].sheet.turn_as].affected)]
    else:
        fight.note(FAILS, cleric)
    lay(fight, cleric, HasTurned(types=frozenset(foe.sheet.turn_as for foe in beaten)))
    rounds = 0
    for foe in beaten:
        if cleric.sheet.evil:
            inflict(fight, foe, CHARMED, "DMG 66")
        elif cells[foe.sheet.turn_as].entry.startswith("D"):
            slay(fight, foe, "DMG 76")
        else:
            rounds = rounds or fight.dice.roll(RUNS_FOR, cleric, amount("3d4"))
            rout(fight, foe, rounds, "turned", "DMG 76")
