"""Assassination, and an acrobat's evasion (rulings assassinate and acrobat-evasion)."""

from dataclasses import dataclass

from fracas.books import skills
from fracas.books.arguments import Arguments
from fracas.books.harms import BLOWS
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import ASLEEP, CANNOT_ACT, DOWN, GONE, PINNED
from fracas.model.declarations import Declaration
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules import targets
from fracas.rules.combat.attack import ONCE, harm_of, melee_damage, roll_damage
from fracas.rules.combat.damage import slay, wound
from fracas.rules.effects.feat import Feat
from fracas.rules.effects.lasting.bonuses import Faced
from fracas.rules.effects.power import Power, can_hurt
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay
from fracas.rules.state.hooks import turn_hostile

ASSASSINATION = Roll("assassination", "to assassinate", "DMG 75", 100)
TABLE = Rule("table", "DMG 75")
BUNGLED = Rule("{target} lives, but takes the weapon's damage", "ruling assassinate")
EVASION = Roll("evasion", "to evade", "UA 24", 100)
EVASION_PARTS = (Rule("level", "UA 24"), Rule("DEX", "UA 24"))
EVADES = Rule("{who} tumbles clear of {target}", "ruling acrobat-evasion")


@dataclass(frozen=True, kw_only=True)
class Assassin(Feat):
    called = "assassination"
    skill: int

    def _tried(self, me: Figure) -> Faced:
        return Faced(what=f"assassination by {me.index}")

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        if target is None or target is me or target.conditions & GONE:
            return "an assassination needs a victim"
        if me.melee_weapon is None:
            return f"{me.name} has no melee weapon in hand"
        if not (target.marks & marks.SURPRISED or target.settled & ASLEEP):
            return f"{target.name} is neither surprised nor asleep"
        if target.sheet.lifeless or not can_hurt(me, me.melee_weapon, target):
            return f"{target.name} cannot be killed so"
        if self._tried(me) in target.effects:
            return f"{me.name} has had one try at {target.name} already"
        near = target.index in me.engaged or targets.within_reach(fight, me, target)
        return "" if near else f"{target.name} is out of reach"

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        weapon = me.melee_weapon
        assert target and weapon and weapon.damage
        turn_hostile(fight, me)
        targets.join(fight, me, target)
        lay(fight, target, self._tried(me))
        if fight.dice.at_most(ASSASSINATION, me, {TABLE: skills.assassination(self.skill, target.sheet.level)}, target):
            slay(fight, target, "DMG 75")
            return
        fight.note(BUNGLED, me, target)
        dice = (target.sheet.size == "L" and weapon.damage_large) or weapon.damage
        blow, modifiers = Blow(me, target, weapon), melee_damage(me.sheet, weapon)
        for effect in me.effects:
            effect.damaging(fight, blow, modifiers)
        wound(fight, target, roll_damage(fight, me, target, weapon, dice, modifiers, ONCE), harm_of(me, weapon), me)
        for effect in me.effects:
            effect.hit(fight, blow)

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        if fight.round or me.sheet.orders.manner:
            return None
        marked = (foe for foe in crowding.foes_in_view(fight, me) if not self.hindrance(fight, me, foe))
        foe = max(marked, key=lambda foe: foe.hp * skills.assassination(self.skill, foe.sheet.level), default=None)
        return self.at(foe) if foe else None


@kind("assassinate", merit="special attack")
def assassinate(arguments: Arguments) -> tuple[Power]:
    return (Assassin(skill=max(arguments.origin.level, 1)),)


@dataclass(frozen=True, kw_only=True)
class Evading(Effect):
    """It begins at his turn, so those who are quicker strike as usual."""

    id = "evading"

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        if harm.kinds.isdisjoint(BLOWS) or me.settled & (CANNOT_ACT | DOWN | PINNED):
            return False
        chance = dict(zip(EVASION_PARTS, skills.evasion(me.sheet.traits.tumbling, me.sheet.dexterity), strict=True))
        clear = fight.dice.at_most(EVASION, me, chance, attacker)
        if clear:
            fight.note(EVADES, me, attacker)
        return clear


class Tumbling(Feat):
    called = "evasion"

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        return f"{me.name} has no room to tumble" if me.conditions & (DOWN | PINNED) or me.mounted else ""

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        if not me.effect(Evading):
            lay(fight, me, Evading(rounds=1))

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        """When he is badly hurt, and a sounder friend is fighting each of his foes."""
        if not me.engaged or 3 * me.hp > me.max_hp or me.sheet.orders.manner or self.hindrance(fight, me, None):
            return None
        figures = fight.figures
        helped = all(any(3 * figures[i].hp > figures[i].max_hp for i in figures[foe].engaged) for foe in me.engaged)
        return self.at() if helped else None


@kind("tumbling")
def tumbling(arguments: Arguments) -> tuple[Power]:
    return (Tumbling(),)
