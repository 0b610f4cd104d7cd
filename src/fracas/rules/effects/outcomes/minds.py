"""What bends the will: fear, a command and a lure."""

from dataclasses import dataclass

from fracas.books.arguments import Arguments
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import DOWN, HELPLESS, OUT, PINNED
from fracas.model.declarations import BLOWS, CLOSE, WAIT, Declaration
from fracas.model.effects import LASTING, Effect
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.combat.slots import has_yet_to_act
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import Appraisal, blow_worth
from fracas.rules.field.panic import Panic, rout
from fracas.rules.state.changes import lay, lift
from fracas.rules.state.hands import drop

DROP = Roll("drop", "to drop what is in hand", "PHB", 100)
LURED = Rule("{who} is drawn helplessly towards {target}", "ruling lure")
UNLURED = Rule("{who} is no longer entranced", "ruling lure")


@dataclass(frozen=True, kw_only=True)
class Flight(Outcome):
    """`drops` is the chance that it lets fall what it holds, which changes with each level above the first."""

    drops: int = 0
    drops_a_level: int = 0

    def overcomes(self, delivery: Delivery, victim: Figure, adjustment: int) -> bool:
        if victim.conditions & HELPLESS or not victim.sheet.move:
            delivery.note("{who} cannot run", victim)
            return False
        return super().overcomes(delivery, victim, adjustment)

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        fight, name = delivery.fight, delivery.name if delivery.level else "fear"
        for victim in victims:
            self._fumble(delivery, victim)
            rounds = delivery.rounds(self.time, "flight")
            if rounds == LASTING:
                lay(fight, victim, Panic(name=name, level=delivery.level), delivery.source)
                continue
            if delivery.level:
                delivery.note("{who} runs for {number:round}", victim, rounds)
            rout(fight, victim, rounds, name, delivery.source, delivery.level)

    def _fumble(self, delivery: Delivery, victim: Figure) -> None:
        chance = {
            delivery.rule(): self.drops,
            delivery.rule("levels above the first"): self.drops_a_level * max(victim.sheet.level - 1, 0),
        }
        holding = victim.weapon or victim.has_shield
        if holding and sum(chance.values()) > 0 and delivery.fight.dice.at_most(DROP, victim, chance):
            drop(delivery.fight, victim, delivery.rule("{who} drops the {what}"))

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return view.disabling(self, figures, 0.8)


@kind("flee")
def flee(arguments: Arguments) -> tuple[Outcome]:
    drops, change = arguments.number("drop", 1, 100, 0), arguments.number("drop_per_hd", -100, 100, 0)
    fields = usual(arguments, "fear", "spell", "fear", "mind", timed=True, moot=OUT)
    return (Flight(drops=drops, drops_a_level=change, **fields),)


@dataclass(frozen=True, kw_only=True)
class Commanded(Effect):
    id = "commanded"

    def compels(self, fight: Fight, me: Figure) -> Declaration:
        return IDLE


@dataclass(frozen=True, kw_only=True)
class Command(Outcome):
    """The word is "halt", and costs one round's action: this one's if that is still to come (ruling command)."""

    intelligence: int
    hit_dice: int

    def _may_save(self, figure: Figure) -> bool:
        return figure.sheet.intelligence >= self.intelligence or figure.sheet.level >= self.hit_dice

    def overcomes(self, delivery: Delivery, victim: Figure, adjustment: int) -> bool:
        save = self.save if self._may_save(victim) else None
        return delivery.reaches(victim) and not delivery.saved(victim, save, adjustment)

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:
            now = bool(delivery.fight.round) and has_yet_to_act(delivery.fight, victim)
            victim.marks |= marks.SKIPS
            delivery.note("{who} obeys, and does nothing " + ("this round" if now else "in the coming round"), victim)
            delivery.bestow(victim, Commanded(), 0 if now else 1)

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return sum(blow_worth(foe) * (view.fails(foe, self) if self._may_save(foe) else 1) for foe in figures)


@kind("command")
def command(arguments: Arguments) -> tuple[Outcome]:
    least = arguments.number("saves_from_int", 1, 25, 0), arguments.number("saves_from_hd", 1, 100, 0)
    return (
        Command(intelligence=least[0], hit_dice=least[1], **usual(arguments, "command", "spell", "mind", moot=OUT)),
    )


@dataclass(frozen=True, kw_only=True)
class Lured(Effect):
    """It walks to the singer and stands there, until it is wounded or the song stops."""

    id = "lured"
    name: str = "lured"

    def compels(self, fight: Fight, me: Figure) -> Declaration | None:
        singer = fight.figures[self.by]
        if singer.conditions & OUT:
            return None
        stuck = me.engaged or me.conditions & (PINNED | DOWN) or fight.field.together(me, singer) or not me.sheet.move
        return Declaration(WAIT) if stuck else Declaration(CLOSE, (self.by,))

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        entranced = not fight.figures[self.by].conditions & OUT
        return f"{me.name} is entranced" if entranced and declaration.kind in BLOWS else ""

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        self._end(fight, me)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        if fight.figures[self.by].conditions & OUT:
            self._end(fight, me)

    def _end(self, fight: Fight, me: Figure) -> None:
        if me.hp > 0 and not me.conditions & OUT:
            fight.note(UNLURED, me)
        lift(fight, me, self)


class Lure(Outcome):
    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:
            delivery.fight.note(LURED, victim, delivery.by)
            delivery.bestow(victim, Lured(), delivery.rounds(self.time, "enchantment"))


@kind("lure")
def lure(arguments: Arguments) -> tuple[Outcome]:
    return (Lure(**usual(arguments, "lure", "spell", "charm", "mind", "song", timed=True, moot=OUT)),)
