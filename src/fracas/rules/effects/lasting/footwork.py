"""What a creature's build and way of moving do to the blows that it gives and takes."""

from dataclasses import dataclass

from fracas.books.arguments import Arguments
from fracas.model import marks
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.rules.combat import defence
from fracas.rules.effects.deliveries.hits import Rider
from fracas.rules.effects.power import CHANCE, MM, Power
from fracas.rules.effects.vocabulary import kind

BLINK = Roll("blink", "to blink behind its foe", MM, 100)
ONSET = Rule("its onset", MM)
IMPACT = Rule("the onset multiplies the damage by {number}", MM)


@dataclass(frozen=True, kw_only=True)
class Exposed(Power):
    """How much worse than its listed AC each side of it is (ruling ac-by-part)."""

    front: int
    flank: int
    rear: int

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        side = "flank" if "flank" in blow.facing else blow.facing
        if worse := getattr(self, side):
            changes[named(f"at its {side}", "ruling ac-by-part")] = worse


@kind("exposed")
def exposed(arguments: Arguments) -> tuple[Power]:
    front, flank, rear = (arguments.number(side, -20, 20, 0) for side in ("front", "flank", "rear"))
    return (
        (Exposed(front=front, flank=flank, rear=rear),) if front or flank or rear else arguments.missing("rear", "+2")
    )


@dataclass(frozen=True, kw_only=True)
class Blinks(Power):
    chance: int

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if blow.missile or blow.facing == "rear":
            return
        if fight.dice.at_most(BLINK, blow.attacker, {CHANCE: self.chance}, blow.target):
            lost = sum(defence.armour_lost(fight, blow.target, "rear").values())
            lost -= sum(defence.armour_lost(fight, blow.target, blow.facing).values())
            modifiers[named("no shield or DEX from behind", "DMG 70")] = lost
            modifiers.update(defence.opening(blow.target, "rear"))


@kind("blinks", merit="special attack")
def blinks(arguments: Arguments) -> tuple[Power]:
    return (Blinks(chance=arguments.number("chance", 1, 100, 75)),)


@dataclass(frozen=True, kw_only=True)
class Onset(Rider):
    bonus: int
    times: int

    def _charges(self, blow: Blow) -> bool:
        return bool(blow.attacker.marks & marks.CHARGING) and not blow.missile and self.rides(blow)

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self._charges(blow):
            modifiers[ONSET] = self.bonus

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        if self.times == 1 or not self._charges(blow):
            return points
        fight.note(IMPACT, number=self.times)
        return points * self.times


@kind("onset")
def onset(arguments: Arguments) -> tuple[Power]:
    bonus, times = arguments.number("to_hit", 1, 20, 0), arguments.number("times", 2, 5, 1)
    return (Onset(bonus=bonus, times=times, attacks=arguments.attacks()),)
