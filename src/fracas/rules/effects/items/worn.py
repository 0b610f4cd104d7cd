"""Tags that an item fixes on the sheet, and those that burden, hide or betray its wearer."""

from dataclasses import dataclass

from fracas.books.arguments import Arguments
from fracas.model import attire
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.model.rule import Roll
from fracas.rules.effects.deliveries.hurling import Rocks
from fracas.rules.effects.lasting.bonuses import Faced
from fracas.rules.effects.outcomes.sight import Unseen
from fracas.rules.effects.power import Power
from fracas.rules.effects.vocabulary import kind
from fracas.rules.state.changes import lay
from fracas.rules.state.hands import lose_weapon

FUMBLE = Roll("chance", "to fumble", "DMG", 100)
HIDE = Roll("chance", "to go unseen", "DMG", 100, secret=True)


@kind(*attire.WORN)
def fixed(arguments: Arguments) -> tuple[()]:
    attire.WORN[arguments.tag.name](arguments)
    return ()


@kind("user")
def user(arguments: Arguments) -> tuple[()]:
    attire.user(arguments)
    return ()


@kind("wizardry")
def wizardry(arguments: Arguments) -> tuple[()]:
    """Only the warning about too many spells reads this."""
    first, _, last = (arguments.text("") or arguments.missing("", "1-2")).partition("-")
    for level in (first, last or first):
        arguments.among("", level, "123456789")
    return ()


class Boulders(Rocks):
    """A man's rock does less than his sword, so tactics never choose one."""

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        return None


@kind("hurls_rocks")
def hurls_rocks(arguments: Arguments) -> tuple[Power]:
    feet = int(10 * (arguments.inches("range") or arguments.missing("range", "8")))
    return (Boulders(power="rocks", damage=arguments.damage(), feet=feet, catch=0),)


class Dances(Power):
    def compels(self, fight: Fight, me: Figure) -> Declaration | None:
        return IDLE if me.engaged else None


@kind("dances")
def dances(arguments: Arguments) -> tuple[Power]:
    return (Dances(),)


class Burden(Power):
    def rate(self, me: Figure, routines: float) -> float:
        return routines / 2

    def pace(self, me: Figure, feet: float) -> float:
        return feet / 2


@kind("burden", changes="rate")
def burden(arguments: Arguments) -> tuple[Power]:
    return (Burden(),)


@dataclass(frozen=True, kw_only=True)
class Fumbles(Power):
    chance: int

    def opening(self, fight: Fight, me: Figure) -> None:
        if fight.round and (held := me.weapon) and fight.dice.at_most(FUMBLE, me, {self.rule(): self.chance}):
            fight.note(self.rule("{who} fumbles, and drops the {what}"), me, what=held.title)
            lose_weapon(fight, me)


@kind("fumbles")
def fumbles(arguments: Arguments) -> tuple[Power]:
    return (Fumbles(chance=arguments.number("chance", 1, 100)),)


@dataclass(frozen=True, kw_only=True)
class Blends(Power):
    """One roll as the fight opens. Whoever makes it is unseen until they attack (ruling elvenkind)."""

    indoors: int
    outdoors: int
    sunlight: int

    def opening(self, fight: Fight, me: Figure) -> None:
        tried = Faced(what=self.cause)
        if tried in me.effects:
            return
        lay(fight, me, tried)
        scene = fight.scene
        chance = self.sunlight if scene.light == "sunlight" else self.outdoors if scene.outdoors else self.indoors
        if fight.dice.at_most(HIDE, me, {self.rule(): chance}):
            lay(fight, me, Unseen(cause=f"hiding of the {self.cause}", source=self.source), self.source)


@kind("blends")
def blends(arguments: Arguments) -> tuple[Power]:
    indoors, outdoors, sunlight = (arguments.number(key, 1, 100) for key in ("indoors", "outdoors", "sunlight"))
    return (Blends(indoors=indoors, outdoors=outdoors, sunlight=sunlight),)
