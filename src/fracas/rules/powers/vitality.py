"""Creatures that are hard to keep down: regeneration, and fighting on when slain."""

from dataclasses import dataclass, replace

from fracas.books.weapons import Harm
from fracas.model.conditions import DEAD, HELPLESS, PETRIFIED, UNCONSCIOUS
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.combat.damage import heal, slay
from fracas.rules.powers.arguments import Arguments, Time
from fracas.rules.powers.base import MM, Power
from fracas.rules.powers.durations import rounds_of
from fracas.rules.powers.vocabulary import harms
from fracas.rules.state.changes import inflict, lay
from fracas.rules.state.durations import lasting

WILL_RISE = Rule("{who} is down, but its wounds are closing", "ruling regeneration")
FIGHTS_ON = Rule("{who} should be dead, but fights on for {number:round}", MM)
GIVES_OUT = Rule("{who} can fight on no longer", MM)


@dataclass(frozen=True, kw_only=True)
class Regenerate(Power):
    """`wait` is the rounds until it begins, and `seared` the damage from its `banes`, which does not mend."""

    points: int
    wait: int
    banes: frozenset[str]
    rises: bool
    seared: int = 0

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        if harm.kinds & self.banes:
            me.swap(self, replace(self, seared=min(self.seared + points, me.real)))

    def falls(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        if not self.rises or harm.kinds & self.banes or me.conditions & DEAD:
            return False
        if not me.conditions & UNCONSCIOUS:
            inflict(fight, me, UNCONSCIOUS, "")
            fight.note(WILL_RISE, me)
        return True

    def upkeep(self, fight: Fight, me: Figure) -> None:
        open_wounds = max(me.real - self.seared, 0)
        if not (open_wounds or me.temporary) or me.conditions & PETRIFIED:
            return
        if self.wait:
            me.swap(self, replace(self, wait=self.wait - 1))
        elif points := min(self.points, open_wounds if self.seared else open_wounds + me.temporary):
            heal(fight, me, points, "regeneration")

    def aftermath(self, fight: Fight, me: Figure) -> None:
        if self.rises and me.hp <= 0:
            rounds = self.wait - (me.hp - 1) // self.points
            unless = f", unless {' or '.join(sorted(self.banes))} destroys it" if self.banes else ""
            fight.hand_over(me, "regeneration", f"it rises again in {rounds} round{'s' * (rounds > 1)}{unless}")


@dataclass(frozen=True, kw_only=True)
class LastStand(Effect):
    name: str = "fighting on"

    def expired(self, fight: Fight, me: Figure) -> None:
        if me.real >= me.max_hp:
            fight.note(GIVES_OUT, me)
            slay(fight, me, MM)

    def aftermath(self, fight: Fight, me: Figure) -> None:
        if me.real >= me.max_hp:
            fight.hand_over(me, "fighting on", "it now dies of its wounds")


@dataclass(frozen=True, kw_only=True)
class FightsOn(Power):
    time: Time
    down_to: int

    def falls(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        if me.max_hp - me.real < self.down_to or me.conditions & HELPLESS:
            return False
        if not me.effect(LastStand):
            rounds = rounds_of(fight, me, self.time, "fighting on")
            fight.note(FIGHTS_ON, me, number=rounds)
            lay(fight, me, LastStand(rounds=lasting(fight, rounds)))
        return True


def regenerate(arguments: Arguments) -> tuple[Power, ...]:
    points, wait = arguments.number("hp", 1, 100), arguments.number("after", 0, 100, 0)
    banes = harms(arguments, "except")
    return (Regenerate(points=points, wait=wait, banes=banes, rises=arguments.flag("rises", bool(banes))),)


def fights_on(arguments: Arguments) -> tuple[Power, ...]:
    time = arguments.time("for") or arguments.missing("for", "1d4r")
    return (FightsOn(time=time, down_to=arguments.number("down_to", -100, 0, -10)),)
