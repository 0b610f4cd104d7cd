"""A monk's open hand, which stuns, kills and turns missiles aside."""

from dataclasses import dataclass

from fracas.books.amounts import amount
from fracas.books.arguments import Arguments
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, OUT, PINNED
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.rule import Roll, Rule
from fracas.model.sheet import OPEN_HAND, Sheet
from fracas.rules.combat.damage import slay
from fracas.rules.combat.saves import saves
from fracas.rules.effects.power import Power
from fracas.rules.effects.vocabulary import kind
from fracas.rules.state.stunning import stun

MONKS = "PHB 30"

STUNNED_FOR = Roll("duration", "rounds of stunning", MONKS)
KILL = Roll("kill", "to kill outright", MONKS, 100)
VICTIM_AC = Rule("victim's AC", MONKS)
MASTERY = Rule("levels above the 7th", MONKS)
STUNS = Rule("the roll is {number} above the need, so the open hand stuns", "ruling monk-stun")
UNSHAKEN = Rule("{target} is not a creature that {who} can stun", "DMG 70-71")
TURNED_ASIDE = Rule("{who} knocks the missile aside", MONKS)


def _can_stun(level: int, victim: Sheet) -> bool:
    if victim.lifeless or victim.monster == "doppleganger" or victim.shape in ("bodiless", "shapeless"):
        return False
    return victim.height <= 78 + 2 * (level - 1) and victim.weight <= 300 + 50 * (level - 1)


@dataclass(frozen=True, kw_only=True)
class StunningBlow(Power):
    mastery: int
    margin: int
    reads_face = True

    def hit(self, fight: Fight, blow: Blow) -> None:
        me, victim, margin = blow.attacker, blow.target, blow.face - blow.need
        if blow.weapon.name != OPEN_HAND or not blow.face or margin < self.margin or victim.conditions & OUT:
            return
        level = self.mastery
        if not _can_stun(level, victim.sheet):
            fight.note(UNSHAKEN, me, victim)
            return
        fight.note(STUNS, number=margin)
        stun(fight, victim, fight.dice.roll(STUNNED_FOR, me, amount("1d6"), None, victim), MONKS)
        chance = {VICTIM_AC: victim.sheet.ac, MASTERY: max(level - 7, 0)}
        if sum(chance.values()) > 0 and fight.dice.at_most(KILL, me, chance, victim):
            slay(fight, victim, MONKS)


class DeflectMissiles(Power):
    def dodges(self, fight: Fight, blow: Blow) -> bool:
        me, missile = blow.target, blow.weapon.missile
        if not blow.missile or blow.weapon.plus > 0 or (missile and missile.kind == "boulder"):
            return False
        if me.settled & (CANNOT_ACT | PINNED) or me.marks & marks.SURPRISED:
            return False
        turned = saves(fight, me, "petrification", Harm("a missile"), blow.attacker)
        if turned:
            fight.note(TURNED_ASIDE, me)
        return turned


@kind("stunning_blow")
def stunning_blow(arguments: Arguments) -> tuple[Power]:
    return (StunningBlow(mastery=arguments.origin.level, margin=arguments.number("margin", 1, 19)),)


@kind("deflect_missiles")
def deflect_missiles(arguments: Arguments) -> tuple[Power]:
    return (DeflectMissiles(),)
