"""A hammer, a sword or a phantasm that a spell makes strike, and the hands that keep a foe off."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.books.harms import BLOWS
from fracas.books.hit_dice import HitDice
from fracas.books.matrices import to_hit
from fracas.books.weapons import Harm, Weapon
from fracas.model.conditions import HELPLESS
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers
from fracas.model.sheet import ClassLevel, Sheet
from fracas.rules.combat.attack import roll_to_hit
from fracas.rules.combat.damage import slay, wound
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import ROUNDS_AHEAD, Appraisal, blow_worth, hurting, value_of


@lru_cache(maxsize=128)
def stand_in(fighter: int, hit_dice: int = 0) -> Sheet:
    """Someone who attacks on that row of the tables."""
    if hit_dice:
        return Sheet(name=f"a monster of {hit_dice} hit dice", hit_dice=HitDice(hit_dice, 0))
    return Sheet(name=f"a fighter of level {fighter}", classes=(ClassLevel("fighter", fighter),))


@dataclass(frozen=True, kw_only=True)
class Strike(Outcome):
    """Its `plus` lets it harm what needs a magic weapon, and adds nothing. With no dice, a hit kills."""

    dice: Amount | None
    large: Amount | None
    plus: int
    edge: str
    attacks_as: Sheet | None
    deadly = True

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        return [victim for victim in victims if delivery.reaches(victim) and self._hits(delivery, victim)]

    def _hits(self, delivery: Delivery, victim: Figure) -> bool:
        fight, caster = delivery.fight, delivery.by
        weapon = Weapon(delivery.name, edge=self.edge, plus=self.plus)
        modifiers: Modifiers = {}
        if self.attacks_as:
            table = fight.ruleset.tables.against_ac_10
            modifiers[delivery.rule(f"as {self.attacks_as.name}")] = table(caster.sheet) - table(self.attacks_as)
        if not victim.settled & HELPLESS and not roll_to_hit(fight, caster, victim, weapon, "front", modifiers)[0]:
            return False
        dice = self.large if victim.sheet.size == "L" else self.dice
        if dice is None:
            slay(fight, victim, delivery.source)
        else:
            wound(fight, victim, delivery.roll("damage", "damage", dice, victim), weapon.harm, caster)
        return True

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        foe = figures[0]
        need = to_hit((self.attacks_as or view.outlook.me.sheet).against_ac_10, foe.ac)
        hit = hurting(foe, self.dice.mean) if self.dice else value_of(foe) / 2
        return hit * min(max(21 - need, 0), 20) / 20


@kind("strike")
def strike(arguments: Arguments) -> tuple[Outcome]:
    dice = None if arguments.flag("kills") else arguments.damage("dice")
    fighter, hit_dice = int(arguments.measure("as_fighter")), arguments.number("as_hd", 1, 30, 0)
    return (
        Strike(
            dice=dice,
            large=arguments.dice("large") or dice,
            plus=int(arguments.measure("plus")),
            edge=arguments.choice("edge", ("blunt", "edged", "piercing"), ""),
            attacks_as=stand_in(fighter, hit_dice) if fighter or hit_dice else None,
            **usual(arguments, "blow", None),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class KeptOff(Effect):
    """On the caster. These `foes` strike at it with a `penalty` or, with none, cannot get at it in melee."""

    id = "kept-off"
    foes: tuple[int, ...] = ()
    penalty: int = 0

    @cached_property
    def turns_blows(self) -> bool:
        return True

    def keeps_off(self, attacker: Figure, harm: Harm) -> bool:
        in_melee = "missile" not in harm.kinds and not BLOWS.isdisjoint(harm.kinds)
        return in_melee and not self.penalty and attacker.index in self.foes

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        if kept := self.keeps_off(attacker, harm):
            fight.note(self.rule("the {what} keeps {who} from {target}"), attacker, me, self.cause)
        return kept

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.penalty and blow.attacker.index in self.foes:
            modifiers[self.rule()] = self.penalty


@dataclass(frozen=True, kw_only=True)
class KeepOff(Outcome):
    effect: KeptOff
    together = True

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        penalty = self.effect.penalty
        delivery.note_all(
            f"{{what}} will be at {penalty} to hit {{target}}" if penalty else "it keeps {what} from {target}", victims
        )
        effect = replace(self.effect, foes=tuple(victim.index for victim in victims))
        delivery.bestow_all([delivery.by], effect, "", self.time)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        me = view.outlook.me
        near = (foe for foe in figures if foe.index in me.engaged)
        return 0 if me.effect(KeptOff) else sum(map(blow_worth, near)) * ROUNDS_AHEAD


@kind("keep_off")
def keep_off(arguments: Arguments) -> tuple[Outcome]:
    effect = KeptOff(penalty=arguments.number("to_hit", -20, -1, 0))
    return (KeepOff(effect=effect, **usual(arguments, "warding", None, timed=True)),)
