"""What a spell can lay on a foe, or ask of its caster: idleness, darkness, a slow pace and lost spells."""

from dataclasses import dataclass

from fracas.books.arguments import Arguments
from fracas.model import marks
from fracas.model.conditions import BLIND, INVISIBLE
from fracas.model.declarations import CAST, Declaration
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.model.rule import Modifiers, Roll
from fracas.rules.combat.anti_magic import AntiMagic
from fracas.rules.effects.power import Power
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import ROUNDS_AHEAD, Appraisal
from fracas.rules.state.hands import drop
from fracas.rules.state.spoiling import stop_casting

_A_SPELL = 15  # Hit points.
MISCAST = Roll("miscast", "to lose the spell", "PHB", 100)


@dataclass(frozen=True, kw_only=True)
class Idle(Power):
    """It can do nothing, but is not helpless."""

    id = "idle"
    drops: bool = False
    hinders = 0.7

    def compels(self, fight: Fight, me: Figure) -> Declaration:
        return IDLE

    def laid(self, fight: Fight, me: Figure) -> None:
        me.marks |= marks.SKIPS
        stop_casting(fight, me, spoiled=True)
        if self.drops:
            drop(fight, me, self.rule("{who} drops the {what}"))

    @property
    def words(self) -> str:
        return "{what} can do nothing"


@kind("idle")
def idle(arguments: Arguments) -> tuple[Power]:
    return (Idle(drops=arguments.flag("drops")),)


@dataclass(frozen=True, kw_only=True)
class Obscured(Power):
    """It can neither see nor be seen (ruling darkness). Between two such, the -4 comes only once."""

    id = "obscured"
    conditions: int = BLIND
    hinders = 0.2

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not (blow.attacker.settled & BLIND or blow.target.settled & INVISIBLE):
            modifiers[self.rule()] = -4

    @property
    def words(self) -> str:
        return "{what} can neither see nor be seen"

    def troubles(self, foe: Figure) -> bool:
        shoots = foe.weapon is not None and foe.weapon.damage is None
        return not foe.engaged and (shoots or bool(foe.spells))

    def backfires(self, view: Appraisal) -> bool:
        """What is in the dark cannot be shot at, nor have spells aimed at it."""
        fight, me = view.outlook.fight, view.outlook.me
        ours = sum(self.troubles(friend) for friend in view.outlook.friends if friend in fight.standing[me.side])
        return not fight.round or ours > sum(map(self.troubles, view.outlook.foes))


@kind("obscured")
def obscured(arguments: Arguments) -> tuple[Power]:
    return (Obscured(),)


@dataclass(frozen=True, kw_only=True)
class Hobbled(Power):
    id = "hobbled"
    percent: int
    hinders = 0.05

    def pace(self, me: Figure, feet: float) -> float:
        return feet * (100 - self.percent) / 100

    @property
    def words(self) -> str:
        return f"{self.percent}% less movement for {{what}}"


@kind("hobble")
def hobble(arguments: Arguments) -> tuple[Power]:
    return (Hobbled(percent=arguments.number("percent", 1, 99)),)


@dataclass(frozen=True, kw_only=True)
class Miscasting(Power):
    """At 100 it cannot even try."""

    id = "miscasting"
    chance: int

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        barred = self.chance == 100 and declaration.kind == CAST
        return f"{me.name} can work no magic while the {self.cause or 'hindrance'} lasts" if barred else ""

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.marks & marks.CASTING and fight.dice.at_most(MISCAST, me, {self.rule(): self.chance}):
            stop_casting(fight, me, spoiled=True)

    def troubles(self, foe: Figure) -> bool:
        return bool(foe.spells)

    def worth(self, view: Appraisal, friend: Figure) -> float:
        """What a spell costs its own caster in other spells."""
        return -_A_SPELL * min(len(friend.spells) - 1, ROUNDS_AHEAD) * self.chance / 100

    @property
    def words(self) -> str:
        return "{what} can work no magic" if self.chance == 100 else f"{{what}} loses {self.chance}% of spells"


@kind("miscast")
def miscast(arguments: Arguments) -> tuple[Power]:
    return (Miscasting(chance=arguments.number("chance", 1, 100)),)


class Disenchanted(AntiMagic, Power):
    id = "anti-magic"

    @property
    def words(self) -> str:
        return "magic arms and armour are plain ones, for {what} and in any attack on them"


@kind("anti_magic")
def anti_magic(arguments: Arguments) -> tuple[Power]:
    return (Disenchanted(),)
