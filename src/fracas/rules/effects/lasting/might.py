"""The spells that make their bearer's blows tell: strength, growth, a fighter's skill and a charmed weapon."""

from dataclasses import dataclass, replace

from fracas.books import abilities
from fracas.books.abilities import Strength
from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments, Words
from fracas.books.weapons import Weapon
from fracas.model.effects import Blow, Routine
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers
from fracas.rules.combat.attack import MAGIC
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.lasting.bonuses import Bonus
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.outcomes.conjured_blows import stand_in
from fracas.rules.effects.power import Power, carries
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import ROUNDS_AHEAD, Appraisal, blow_worth

_STRENGTH_DIE = {"cleric": 6, "druid": 6, "thief": 6, "assassin": 6}  # A fighter's is 8, and any other's 4.
_STRONGEST = 18
_PERCENT_A_POINT = 10


class Strengthening(Outcome):
    """It gives the difference that the higher score would make to blows."""

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        for figure in victims:
            sheet, old = figure.sheet, figure.sheet.strength
            die = (
                8 if sheet.fighter_level else max((_STRENGTH_DIE.get(name, 4) for name, _ in sheet.classes), default=4)
            )
            score = old.score + delivery.roll("strength", "points of STR", Amount((die,)), figure)
            over = max(score - _STRONGEST, 0) * _PERCENT_A_POINT if sheet.fighter_level else 0
            new = old if old.score > _STRONGEST else Strength(min(score, _STRONGEST), min(old.percentile + over, 100))
            to_hit, damage = abilities.strength_adjustments(new)
            gain = Bonus(to_hit=to_hit - sheet.strength_to_hit, damage=damage - sheet.strength_damage, melee_only=True)
            delivery.bestow_all([figure], gain, f"{{what}} has STR {new}")
        return victims


@kind("strengthen")
def strengthen(arguments: Arguments) -> tuple[Outcome]:
    return (Strengthening(**usual(arguments, "strength", None)),)


@dataclass(frozen=True, kw_only=True)
class Scaled(Power):
    """Its blows do this percentage of their damage."""

    id = "scaled"
    percent: int
    hinders = 0.4

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        points = max(points * self.percent // 100, 1)
        fight.note(self.rule("{who}'s size makes that {number}"), blow.attacker, number=points)
        return points

    @property
    def words(self) -> str:
        return f"{{what}} deals {self.percent}% of the usual damage"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        return blow_worth(friend) * ROUNDS_AHEAD * (self.percent - 100) / 100


@kind("scale_damage")
def scale_damage(arguments: Arguments) -> tuple[Power]:
    return (Scaled(percent=arguments.number("percent", 1, 1000)),)


@dataclass(frozen=True, kw_only=True)
class Martial(Power):
    """It attacks as a fighter of its level, so many `routines` a round."""

    id = "martial"
    routines: int

    def rate(self, me: Figure, routines: float) -> float:
        return max(routines, self.routines)

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        table, sheet = fight.ruleset.tables.against_ac_10, blow.attacker.sheet
        modifiers[self.rule("as a fighter")] = max(table(sheet) - table(stand_in(max(sheet.level, 1))), 0)

    @property
    def words(self) -> str:
        return f"{{what}} attacks as a fighter, {self.routines} times a round"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        return blow_worth(friend) * self.routines * ROUNDS_AHEAD


@kind("martial")
def martial(arguments: Arguments) -> tuple[Power]:
    return (Martial(routines=arguments.number("attacks", 1, 4, 1)),)


@dataclass(frozen=True, kw_only=True)
class Imbued(Power):
    """Its weapon counts as +1, adds only `to_hit`, and may have other dice."""

    id = "imbued"
    attacks: Words = ()
    to_hit: int = 0
    dice: Amount | None = None
    large: Amount | None = None

    def _suits(self, weapon: Weapon | None) -> bool:
        return weapon is not None and not (weapon.plus or weapon.natural) and carries(weapon, self.attacks)

    def routine(self, me: Figure, target: Figure, attacks: Routine) -> Routine:
        return tuple(
            replace(one, plus=1, damage=self.dice or one.damage, damage_large=self.large or one.damage_large)
            if self._suits(one)
            else one
            for one in attacks
        )

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self._suits(blow.attacker.melee_weapon) and modifiers.pop(MAGIC, 0):
            modifiers[self.rule()] = self.to_hit

    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self._suits(blow.attacker.melee_weapon) and not blow.missile:
            modifiers.pop(MAGIC, 0)

    @property
    def words(self) -> str:
        dice = f", at {self.to_hit:+d} to hit for {self.dice}" * bool(self.dice)
        return f"{{what}}'s {' or '.join(self.attacks)} strikes as a magic one{dice}"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        weapon = friend.melee_weapon
        if not (self.dice and weapon and weapon.damage and self._suits(weapon)):
            return 0
        return (self.dice.mean - weapon.damage.mean + self.to_hit / 2) * ROUNDS_AHEAD / 2


@kind("imbue")
def imbue(arguments: Arguments) -> tuple[Power]:
    dice = arguments.dice("dice")
    to_hit = arguments.number("to_hit", 0, 5, 0)
    return (Imbued(attacks=arguments.attacks(), to_hit=to_hit, dice=dice, large=arguments.dice("large") or dice),)
