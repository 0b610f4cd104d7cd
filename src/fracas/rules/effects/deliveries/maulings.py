"""Powers that add attacks to a routine: raking, rending, a sting after a bite, a hydra's heads."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments, Words
from fracas.books.weapons import Harm, Weapon, natural_attack
from fracas.model import marks
from fracas.model.conditions import OUT
from fracas.model.effects import Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import attack, melee_to_hit
from fracas.rules.effects.deliveries.hits import both_hit, maul, still_up
from fracas.rules.effects.power import MM, Power, attacks_of, carries
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field import crowding

RAKES = Rule("both forepaws have hit, so {who} rakes with its hind claws", MM)
RENDS = Rule("both arms have hit, so {who} rends {target}", MM)
FOLLOWS_UP = Rule("{who} has a grip, and brings its {what} to bear", MM)
MORE_HEADS = Rule("{who} turns {number:head} on {target}", MM)
HEADS_LEFT = Rule("{who} has {number:head} left", MM)


def _further(fight: Fight, me: Figure, target: Figure, attacks: Routine) -> None:
    facing = crowding.facing(fight, me, target)
    for weapon in attacks:
        if still_up(target):
            attack(fight, me, target, weapon, facing, melee_to_hit(me.sheet, weapon))


@dataclass(frozen=True, kw_only=True)
class Rend(Power):
    damage: Amount

    def fits(self, sheet: Sheet) -> bool:
        return len(sheet.natural) > 1

    def routine_done(self, fight: Fight, me: Figure, target: Figure, hits: Routine) -> None:
        if both_hit(me, hits) and still_up(target):
            self.follow(fight, me, target)

    def follow(self, fight: Fight, me: Figure, target: Figure) -> None:
        fight.note(RENDS, me, target)
        maul(fight, me, target, "rending", self.damage)


class Rake(Rend):
    def follow(self, fight: Fight, me: Figure, target: Figure) -> None:
        fight.note(RAKES, me)
        _further(fight, me, target, (natural_attack("hind claw", self.damage),) * 2)


@dataclass(frozen=True, kw_only=True)
class FollowUp(Power):
    second: Words
    first: Words

    def fits(self, sheet: Sheet) -> bool:
        return all(any(carries(weapon, names) for weapon in attacks_of(sheet)) for names in (self.first, self.second))

    def routine(self, me: Figure, target: Figure, attacks: Routine) -> Routine:
        return tuple(weapon for weapon in attacks if not carries(weapon, self.second))

    def routine_done(self, fight: Fight, me: Figure, target: Figure, hits: Routine) -> None:
        held_back = tuple(weapon for weapon in me.sheet.routines[me.wielding] if carries(weapon, self.second))
        if held_back and still_up(target) and any(carries(weapon, self.first) for weapon in hits):
            fight.note(FOLLOWS_UP, me, what=held_back[0].name)
            _further(fight, me, target, held_back)


def _heads(me: Figure, wounds: int) -> int:
    """One a hit die, each with an equal share of the hit points. The last may still bite as it dies."""
    whole = max(me.sheet.level, 1)
    return max(whole - wounds * whole // me.max_hp, 1)


@dataclass(frozen=True, kw_only=True)
class Heads(Power):
    """Heads that cannot get at its opponent go for the others who are fighting it (ruling hydra-heads)."""

    per_target: int

    def fits(self, sheet: Sheet) -> bool:
        return bool(sheet.natural)

    def _bites(self, me: Figure, heads: int) -> tuple[Weapon, ...]:
        return me.sheet.natural[:1] * min(heads, self.per_target)

    def routine(self, me: Figure, target: Figure, attacks: Routine) -> Routine:
        return self._bites(me, _heads(me, me.real))

    def routine_done(self, fight: Fight, me: Figure, target: Figure, hits: Routine) -> None:
        if target.marks & marks.BREAKING_OFF or me.marks & marks.FINISHING:
            return  # A free routine is for that one foe only.
        spare = _heads(me, me.real) - self.per_target
        for foe in [fight.figures[index] for index in me.engaged]:
            if spare > 0 and foe is not target and not foe.conditions & OUT:
                bites = self._bites(me, spare)
                spare -= len(bites)
                fight.note(MORE_HEADS, me, foe, number=len(bites))
                _further(fight, me, foe, bites)

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        left = _heads(me, me.real)
        if me.real < me.max_hp and "weaponless" not in harm.kinds and left < _heads(me, max(me.real - points, 0)):
            fight.note(HEADS_LEFT, me, number=left)


@kind("rake", merit="special attack")
def rake(arguments: Arguments) -> tuple[Power, ...]:
    return (Rake(damage=arguments.damage()),)


@kind("rend", merit="special attack")
def rend(arguments: Arguments) -> tuple[Power, ...]:
    return (Rend(damage=arguments.damage()),)


@kind("follow_up")
def follow_up(arguments: Arguments) -> tuple[Power, ...]:
    second = arguments.attacks("attack") or arguments.missing("attack", "sting,after=bite")
    first = arguments.attacks("after") or arguments.missing("after", "bite,attack=sting")
    if set(first) & set(second):
        arguments.refuse("an attack cannot follow itself.")
    return (FollowUp(second=second, first=first),)


@kind("heads")
def heads(arguments: Arguments) -> tuple[Power, ...]:
    arguments.number("hp", 1, 100, 8)  # The sheet's hit points come from this.
    return (Heads(per_target=arguments.number("per_target", 1, 20, 4)),)
