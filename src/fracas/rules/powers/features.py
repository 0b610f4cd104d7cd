"""What a character's race and class bring to a fight, beyond the tables."""

from collections.abc import Iterator

from fracas.books.amounts import amount
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, OUT, PINNED
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.rule import Modifiers, Roll, Rule
from fracas.model.sheet import OPEN_HAND, Sheet
from fracas.rules.combat.damage import slay
from fracas.rules.combat.saves import saves
from fracas.rules.powers.base import Power, is_one_of
from fracas.rules.powers.bonuses import HardToHit, ToHit
from fracas.rules.state.stunning import stun

RACES = "PHB 15-17"
MONKS = "PHB 30"

STUNNED_FOR = Roll("duration", "rounds of stunning", MONKS)
KILL = Roll("kill", "to kill outright", MONKS, 100)
VICTIM_AC = Rule("victim's AC", MONKS)
MASTERY = Rule("levels above the 7th", MONKS)
MONK_DAMAGE = Rule("monk", MONKS)
RANGER_DAMAGE = Rule("ranger against the giant class", "PHB")
STUNS = Rule("the roll is {number} above the need, so the open hand stuns", "ruling monk-stun")
UNSHAKEN = Rule("{target} is not a creature that {who} can stun", "DMG 70-71")
TURNED_ASIDE = Rule("{who} knocks the missile aside", MONKS)

STUN_MARGIN = 5
_GIANT_CLASS = ("bugbear", "giant", "gnoll", "goblin", "hobgoblin", "kobold", "ogre", "orc", "troll")
_HATED = {"dwarf": ("goblin", "hobgoblin", "orc"), "gnome": ("goblin", "kobold")}
_TOO_TALL = {"dwarf": ("ogre", "troll", "giant"), "gnome": ("gnoll", "bugbear", "ogre", "troll", "giant")}
_ELVEN_WEAPONS = ("bow", "short sword", "long sword")
_WAKEFULNESS = {"elf": 90, "half-elf": 30}


class Ranger(Power):
    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        foe = blow.target.sheet
        if not blow.missile and foe.race != "half-orc" and is_one_of(foe, _GIANT_CLASS):
            modifiers[RANGER_DAMAGE] = blow.attacker.sheet.level_as("ranger")


def _can_stun(level: int, victim: Sheet) -> bool:
    if victim.lifeless or victim.monster == "doppleganger" or victim.shape in ("bodiless", "shapeless"):
        return False
    return victim.height <= 78 + 2 * (level - 1) and victim.weight <= 300 + 50 * (level - 1)


class Monk(Power):
    """It reads the level from the sheet, which a drain may have changed."""

    reads_face = True

    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not blow.weapon.natural and not blow.weapon.listed:
            modifiers[MONK_DAMAGE] = blow.attacker.sheet.monk_level // 2

    def hit(self, fight: Fight, blow: Blow) -> None:
        me, victim, margin = blow.attacker, blow.target, blow.face - blow.need
        if blow.weapon.name != OPEN_HAND or not blow.face or margin < STUN_MARGIN or victim.conditions & OUT:
            return
        level = me.sheet.monk_level
        if not _can_stun(level, victim.sheet):
            fight.note(UNSHAKEN, me, victim)
            return
        fight.note(STUNS, number=margin)
        stun(fight, victim, fight.dice.roll(STUNNED_FOR, me, amount("1d6"), None, victim), MONKS)
        chance = {VICTIM_AC: victim.sheet.ac, MASTERY: max(level - 7, 0)}
        if sum(chance.values()) > 0 and fight.dice.at_most(KILL, me, chance, victim):
            slay(fight, victim, MONKS)

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        me, missile = blow.target, blow.weapon.missile
        if not blow.missile or blow.weapon.plus > 0 or (missile and missile.kind == "boulder"):
            return False
        if not me.sheet.monk_level or me.settled & (CANNOT_ACT | PINNED) or me.marks & marks.SURPRISED:
            return False
        turned = saves(fight, me, "petrification", Harm("a missile"), blow.attacker)
        if turned:
            fight.note(TURNED_ASIDE, me)
        return turned


def features(sheet: Sheet) -> Iterator[Power]:
    if sheet.monk_level:
        yield Monk()
    if sheet.level_as("ranger"):
        yield Ranger()
    # One made from the bestiary's entry for its race has these among its tags.
    if sheet.monster != sheet.race or not sheet.powers:
        yield from _racial(sheet.race)


def _racial(race: str) -> Iterator[Power]:
    if race in _HATED:
        yield ToHit(points=1, label=f"{race} against an old enemy", source=RACES, creatures=_HATED[race])
        yield HardToHit(points=-4, label=f"target is a {race}", source=RACES, creatures=_TOO_TALL[race])
    if race == "elf":
        yield ToHit(points=1, label="elf with bow or sword", source=RACES, attacks=_ELVEN_WEAPONS)
    if race in _WAKEFULNESS:
        from fracas.rules.powers.defences import Resist

        yield Resist(kinds=frozenset({"sleep", "charm"}), chance=_WAKEFULNESS[race], source=RACES)
