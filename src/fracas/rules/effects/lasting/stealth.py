"""Hiding, the stab from hiding, assassination and an acrobat's evasion (rulings stealth, assassinate and others)."""

from dataclasses import dataclass

from fracas.books import skills
from fracas.books.arguments import Arguments
from fracas.books.classes import backstab
from fracas.books.harms import BLOWS
from fracas.books.weapons import Harm
from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import ASLEEP, BLIND, CANNOT_ACT, DOWN, GONE, HIDING, INVISIBLE, PINNED
from fracas.model.declarations import Declaration
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules import targets
from fracas.rules.combat import melee, sneaking
from fracas.rules.combat.attack import ONCE, harm_of, melee_damage, roll_damage
from fracas.rules.combat.damage import slay, wound
from fracas.rules.effects.feat import Feat
from fracas.rules.effects.lasting.bonuses import Faced
from fracas.rules.effects.power import Power, can_hurt
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay, lift
from fracas.rules.state.hooks import turn_hostile

HEARD = Rule("{who} is heard, and it is an ordinary blow", "ruling stealth")
ASSASSINATION = Roll("assassination", "to assassinate", "DMG 75", 100)
TABLE = Rule("table", "DMG 75")
BUNGLED = Rule("{target} lives, but takes the weapon's damage", "ruling assassinate")
EVASION = Roll("evasion", "to evade", "UA 24", 100)
EVASION_PARTS = (Rule("level", "UA 24"), Rule("DEX", "UA 24"))
EVADES = Rule("{who} tumbles clear of {target}", "ruling acrobat-evasion")

_FROM_BEHIND = 1.4  # To tactics, how much oftener a backstab hits than a blow from the front.


@dataclass(frozen=True, kw_only=True)
class Hidden(Effect):
    """Until it does anything but wait."""

    id = "hidden"
    conditions: int = HIDING

    def opening(self, fight: Fight, me: Figure) -> None:
        if me.engaged:
            lift(fight, me, self, "ruling stealth")

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.declaration.kind == d.WAIT:
            return
        lift(fight, me, self, "ruling stealth")
        if me.declaration.kind == d.BACKSTAB and not sneaking.sneaks(fight, me, "silent"):
            fight.note(HEARD, me)
            me.marks |= marks.HAS_STRUCK


class Stealth(Feat):
    called = "hiding"

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        if me.conditions & HIDING:
            return f"{me.name} is already hiding"
        if me.engaged or me.mounted or me.aloft:
            return f"{me.name} is {'engaged' if me.engaged else 'in plain view'}, and cannot hide"
        for foe in crowding.foes_in_view(fight, me):
            if not (foe.engaged or foe.settled & (CANNOT_ACT | BLIND) or foe.marks & marks.SURPRISED):
                return f"{foe.name} is watching"
        return ""

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        if sneaking.sneaks(fight, me, "hide"):
            fight.hiding = True
            lay(fight, me, Hidden(), "PHB 28")

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        """He stabs a foe who is unaware of him, and hides first if the odds make that worth a round."""
        weapon, sheet = me.melee_weapon, me.sheet
        if (me.engaged and fight.round) or sheet.orders.manner or me.rank > 1 or me.conditions & (DOWN | PINNED):
            return None
        if not weapon or not melee.can_backstab_with(weapon) or not (level := melee.backstab_level(me)):
            return None
        unseen = me.conditions & (HIDING | INVISIBLE)
        if fight.round and not unseen and (not _pays_to_hide(me, level) or self.hindrance(fight, me, None)):
            return None
        for foe in crowding.foes_in_view(fight, me):
            unaware = foe.marks & marks.SURPRISED or (fight.round and me.index not in foe.engaged)
            if unaware and targets.within_reach(fight, me, foe) and can_hurt(me, weapon, foe):
                return Declaration(d.BACKSTAB, (foe.index,)) if unseen or not fight.round else self.at()
        return None


def _pays_to_hide(me: Figure, level: int) -> bool:
    """Against two rounds of ordinary blows. One who has spells has better things to do."""
    sheet = me.sheet
    hide, silent = (min(sum(sneaking.chance(sheet, skill).values()), 100) / 100 for skill in ("hide", "silent"))
    gain = hide * silent * (backstab(level)[1] * _FROM_BEHIND - 1)
    return gain > sheet.rates[me.wielding] and not me.spells


@kind("stealth")
def stealth(arguments: Arguments) -> tuple[Power]:
    return (Stealth(),)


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
        return "" if targets.within_reach(fight, me, target) else f"{target.name} is out of reach"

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
