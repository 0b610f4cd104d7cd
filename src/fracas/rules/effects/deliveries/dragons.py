"""What age gives a dragon: better saves, and the awe of its onset (MM 30; rulings dragon-age and dragon-awe)."""

from dataclasses import dataclass

from fracas.books.amounts import amount
from fracas.books.arguments import Arguments, Time
from fracas.books.monsters import ADULT, AGES
from fracas.model import marks
from fracas.model.conditions import OUT, PARALYSED
from fracas.model.declarations import CHARGE
from fracas.model.effects import LASTING
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.lasting.bonuses import Bonus, Faced
from fracas.rules.effects.outcomes.minds import Flight
from fracas.rules.effects.power import Power, immune_to
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field.crowding import foes_in_view
from fracas.rules.state.changes import lay
from fracas.rules.state.stricken import Stricken

SOURCE = "MM 30"
AWES = Rule("the onset of {who} strikes awe into its foes", SOURCE)
AGE = Rule("dragon's age", SOURCE)
FREEZES = Roll("awe", "to freeze rather than run", SOURCE, 100)
EVEN_ODDS = Rule("even odds", SOURCE)

_PANIC = Flight(what="awe", kinds=frozenset({"fear", "mind"}), time=Time(amount("4d6"), "t"), moot=OUT)
_FACED = Faced(what="a dragon's awe")
_SAVES = (5, 3, 1, 0)  # Adult, old, very old and ancient.
_SHAKEN_FROM, _DAUNTLESS_FROM = 3, 6  # Hit dice or levels.


@dataclass(frozen=True, kw_only=True)
class Awe(Power):
    save: int

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.declaration.kind == CHARGE:
            self.strike(fight, me)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        flying = me.aloft and not me.conditions & OUT
        if flying and any(fight.field.along(me, foe) <= REACH for foe in foes_in_view(fight, me)):
            self.strike(fight, me)

    def strike(self, fight: Fight, me: Figure) -> None:
        harm = _PANIC.harm("awe")
        foes = [foe for foe in foes_in_view(fight, me) if foe.sheet.level < _DAUNTLESS_FROM]
        foes = [foe for foe in foes if _FACED not in foe.effects and not immune_to(foe, harm)]
        if foes and fight.log:
            # Those who act at the same moment are not stopped by it, and the log must show that it was the same.
            shared = fight.unsettled is not None or any(foe.marks & marks.LOOKS_BACK for foe in foes)
            fight.log.in_act = shared
            fight.log.beats += shared and fight.unsettled is None
            fight.note(AWES, me)
        delivery = Delivery(fight, me, harm, SOURCE, on_saves={AGE: self.save})
        for foe in foes:
            lay(fight, foe, _FACED)
            if delivery.reaches(foe) and not delivery.saved(foe, None if foe.sheet.under_one_hit_die else "spell"):
                self._overawe(delivery, foe)

    def _overawe(self, delivery: Delivery, foe: Figure) -> None:
        if foe.sheet.level >= _SHAKEN_FROM:
            delivery.note("{who} is shaken, and fights at -1", foe)
            delivery.bestow(foe, Bonus(name="shaken", label="awe of the dragon", to_hit=-1), LASTING)
        elif not foe.sheet.under_one_hit_die and delivery.fight.dice.at_most(FREEZES, foe, {EVEN_ODDS: 50}):
            frozen = Stricken(name="frozen with fear", conditions=PARALYSED)
            delivery.bestow(foe, frozen, delivery.rounds(Time(amount("1d4+1")), "terror"))
        else:
            _PANIC.work(delivery, [foe])


@kind("dragon")
def dragon(arguments: Arguments) -> tuple[Power, ...]:
    age = arguments.number("age", 1, len(AGES), ADULT)
    if age < ADULT:
        return ()
    return Bonus(save=age - ADULT + 1, label="dragon's age", cites="ruling dragon-age"), Awe(save=_SAVES[age - ADULT])
