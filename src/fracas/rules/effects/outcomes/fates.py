"""Changes of shape and mind, leaving the fight, and what is left to the referee once the save is rolled."""

from dataclasses import dataclass

from fracas.books import abilities
from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.model.conditions import FEEBLEMINDED, FLED, OUT, PETRIFIED, POLYMORPHED
from fracas.model.effects import LASTING
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat.damage import slay
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import A_LIFE, Appraisal, badly_hurt
from fracas.rules.state.changes import inflict, lay, rid
from fracas.rules.state.stricken import Stricken

SHOCK = Roll("system shock", "to survive the shock", "PHB 12", 100)
CONSTITUTION = Rule("CON", "PHB 12")
# What each class adds to its save against feeblemind. Any other user of spells has the last.
_FEEBLEMIND = {"cleric": 1, "druid": -1, "magic-user": -4, "illusionist": -5, "": -2}


def _survives(delivery: Delivery, figure: Figure) -> bool:
    chance = {CONSTITUTION: abilities.system_shock(figure.sheet.constitution)}
    if survived := delivery.fight.dice.at_most(SHOCK, figure, chance):
        return survived
    slay(delivery.fight, figure, SHOCK.source)
    return False


class Polymorph(Outcome):
    """Into something small and harmless (ruling polymorph)."""

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        changed = [victim for victim in victims if _survives(delivery, victim)]
        effect = Stricken(name=self.what, conditions=POLYMORPHED)
        delivery.bestow_all(changed, effect, "it turns {what} into something small and harmless", self.time)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return view.disabling(self, figures)


@kind("polymorph", merit="exceptional")
def polymorph(arguments: Arguments) -> tuple[Outcome]:
    return (Polymorph(**usual(arguments, "polymorph", "petrification", "polymorph", timed=True, moot=POLYMORPHED)),)


class Unpetrify(Outcome):
    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        statues = [victim for victim in victims if victim.conditions & PETRIFIED]
        for statue in statues:
            if _survives(delivery, statue):
                rid(delivery.fight, statue, PETRIFIED, delivery.source)
        return statues

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return sum(A_LIFE + statue.hp for statue in figures)


@kind("unpetrify")
def unpetrify(arguments: Arguments) -> tuple[Outcome]:
    return (Unpetrify(what="restoring"),)


class Feeblemind(Outcome):
    def overcomes(self, delivery: Delivery, victim: Figure, adjustment: int) -> bool:
        callings = [name for name, _ in (*victim.sheet.classes, *victim.sheet.traits.casts) if name in _FEEBLEMIND]
        plain = len(callings) == 1 and victim.sheet.race == "human"
        return super().overcomes(delivery, victim, adjustment + _FEEBLEMIND[callings[0] if plain else ""])

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:  # It is past dispelling, and so has no level.
            lay(delivery.fight, victim, Stricken(name="feeblemind", conditions=FEEBLEMINDED), delivery.source)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return view.disabling(self, figures)


@kind("feeblemind")
def feeblemind(arguments: Arguments) -> tuple[Outcome]:
    return (Feeblemind(**usual(arguments, "feeblemind", "spell", "mind", "insanity", moot=FEEBLEMINDED)),)


class Departure(Outcome):
    """Where to is the referee's affair (ruling teleport)."""

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        for traveller in victims:
            delivery.note("{who} vanishes, and is out of the fight", traveller)
            inflict(delivery.fight, traveller, FLED, delivery.source)
        return victims

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        me = view.outlook.me
        losing = me in figures and not me.sheet.player and badly_hurt(me) and view.outlook.danger > 1
        return A_LIFE + me.max_hp if losing else 0


@kind("depart")
def depart(arguments: Arguments) -> tuple[Outcome]:
    return (Departure(what="departure"),)


@dataclass(frozen=True, kw_only=True)
class Trial(Outcome):
    """It does nothing by itself: what follows it in a spell is for those who failed, or saved."""

    by_intelligence: bool

    def overcomes(self, delivery: Delivery, victim: Figure, adjustment: int) -> bool:
        if not self.by_intelligence:
            return super().overcomes(delivery, victim, adjustment)
        if not delivery.reaches(victim):
            return False
        dice, sheet = delivery.fight.dice, victim.sheet
        extra = {delivery.rule("illusionist"): -2 if sheet.level_as("illusionist") else 0}
        roll = Roll("disbelief", f"to disbelieve, under INT {sheet.intelligence}", "PHB")
        if dice.roll(roll, victim, Amount((6, 6, 6)), extra) < sheet.intelligence:
            delivery.note("{who} sees through it", victim)
            return False
        return True


@kind("trial")
def trial(arguments: Arguments) -> tuple[Outcome]:
    by_intelligence = bool(arguments.choice("by", ("intelligence",), ""))
    return (Trial(by_intelligence=by_intelligence, **usual(arguments, "trial", "spell")),)


@dataclass(frozen=True, kw_only=True)
class Judgement(Outcome):
    """The save is rolled, and the rest handed over."""

    matter: str
    together = True
    judged = True

    def overcomes(self, delivery: Delivery, victim: Figure, adjustment: int) -> bool:
        return victim is delivery.by or super().overcomes(delivery, victim, adjustment)

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        rounds = delivery.rounds(self.time) if not delivery.bestowed else LASTING
        others = [victim.name for victim in victims if victim is not delivery.by]
        whom = f"it takes hold of {', '.join(others)}; " * bool(others)
        lasts = f"; it lasts {rounds} rounds" * (rounds != LASTING)
        delivery.fight.hand_over(delivery.by, delivery.name, f"{whom}yours to say: {self.matter}{lasts}")


@kind("judge")
def judge(arguments: Arguments) -> tuple[Outcome]:
    matter = " ".join(arguments.words("", "what_it_does"))
    arguments.leave(matter)
    return (Judgement(matter=matter, **usual(arguments, "magic", "spell", timed=True, moot=OUT)),)
