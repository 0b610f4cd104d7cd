"""A cavalier's weapons, horsemanship and fortitude (UA 14-16; rulings cavalier-choice and cavalier-zero)."""

from dataclasses import dataclass

from fracas.books import abilities, matrices, skills
from fracas.books.arguments import Arguments
from fracas.books.weapons import Harm
from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, HELPLESS
from fracas.model.declarations import Declaration
from fracas.model.effects import Blow, Effect, Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule
from fracas.rules.combat import defence
from fracas.rules.combat.attack import PARRIED
from fracas.rules.effects.power import Power
from fracas.rules.effects.vocabulary import kind
from fracas.rules.state.changes import lay, lift

CAVALIERS_PARRY = Rule("cavalier's parry", "UA 15")
SHIELD_PARRY = Rule("parried with the shield", "UA 15")
MOUNTED = Rule("mounted, as a level higher", "UA 15")
LANCE = Rule("cavalier's lance", "UA 14")
STAYS_UP = Rule("{who} stays conscious, but can attack no more", "ruling cavalier-zero")

_FIRST_LEVEL_HIT_POINTS = 9  # d10+3, on average.
_STILL_ABLE = (d.FALL_BACK, d.FLEE, d.BIND, d.WAIT, d.STAND, d.SURRENDER, d.PARLEY, d.DRINK, d.DISMOUNT)


@dataclass(frozen=True, kw_only=True)
class WeaponsOfChoice(Power):
    skill: int

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not blow.missile:
            modifiers[self.rule()] = skills.choice_bonus(blow.weapon, blow.attacker.sheet.weapons, self.skill)

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        me, weapon = blow.target, blow.target.melee_weapon
        if not me.marks & marks.PARRYING or blow.missile or me.settled & CANNOT_ACT or weapon is None:
            return
        foes = sorted(me.engaged or (blow.attacker.index,), key=lambda index: index != me.target)
        if blow.attacker.index == foes[0]:
            modifiers[CAVALIERS_PARRY] = -max(
                weapon.plus + skills.choice_bonus(weapon, me.sheet.weapons, self.skill), 0
            )
        elif blow.attacker.index in foes[1:2] and defence.shield_counts(me, blow.facing):
            modifiers.pop(PARRIED, None)
            modifiers[SHIELD_PARRY] = -max(1 + me.sheet.shield_plus, 0)


@kind("weapons_of_choice")
def weapons_of_choice(arguments: Arguments) -> tuple[Power]:
    return (WeaponsOfChoice(skill=arguments.origin.level),)


@dataclass(frozen=True, kw_only=True)
class Horsemanship(Power):
    skill: int

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        me = blow.attacker
        if me.mounted and me.sheet.race == "human":
            higher = matrices.class_column("fighter", self.skill + 1)
            modifiers[MOUNTED] = max(me.sheet.against_ac_10 - higher.against_ac_10, 0)

    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if blow.weapon.lance:
            modifiers[LANCE] = self.skill if blow.attacker.mounted else 1


@kind("horsemanship")
def horsemanship(arguments: Arguments) -> tuple[Power]:
    return (Horsemanship(skill=arguments.origin.level),)


@dataclass(frozen=True, kw_only=True)
class Spent(Effect):
    """It is at 0 hit points or less, and still conscious."""

    id = "past-fighting"
    sways = True
    name: str = "past fighting"

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        fights = me.hp <= 0 and (declaration.kind not in _STILL_ABLE or declaration.mode == d.STRIKE)
        return f"{me.name} is past fighting, and can only withdraw or bind wounds" if fights else ""

    def routine(self, me: Figure, target: Figure, attacks: Routine) -> Routine:
        return attacks if me.hp > 0 else ()

    def opening(self, fight: Fight, me: Figure) -> None:
        if me.hp > 0:
            lift(fight, me, self)


class Fortitude(Power):
    def falls(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        most = _FIRST_LEVEL_HIT_POINTS + abilities.hit_point_adjustment(me.sheet.constitution, fighter=True)
        if me.real - me.max_hp > most or me.conditions & HELPLESS:
            return False
        if not me.effect(Spent):
            fight.note(STAYS_UP, me)
            lay(fight, me, Spent())
            me.marks |= marks.NONE if me.declaration.kind in _STILL_ABLE or fight.unsettled is not None else marks.SKIPS
        return True


@kind("stays_conscious")
def stays_conscious(arguments: Arguments) -> tuple[Power]:
    return (Fortitude(),)
