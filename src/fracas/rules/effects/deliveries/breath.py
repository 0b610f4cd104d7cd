"""Breath weapons (rulings breath-areas and breath-damage)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from fracas.books.arguments import Arguments
from fracas.books.harms import ENERGIES
from fracas.books.units import FEET_TO_THE_INCH
from fracas.books.weapons import Harm
from fracas.model.conditions import GONE, OUT
from fracas.model.declarations import APPROACHES, USE, Declaration
from fracas.model.effects import Effect
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.outcomes.wounding import Damage, damage_of
from fracas.rules.effects.power import Power
from fracas.rules.effects.vocabulary import kind, outcome_named
from fracas.rules.field import areas, crowding
from fracas.rules.state.changes import lay
from fracas.rules.state.hooks import turn_hostile
from fracas.rules.state.surprised import OPEN_TO_ATTACK

BREATH = "breath"
TAKES_IN = Rule("no area was named, so by default the {what}", "ruling breath-areas")
FROM_THE_AIR = Rule("breathed on the wing", "DMG 53")
HELD = Rule("{who} has nobody in range, and holds its breath", "ruling retarget")

_AIMS_TRIED = 6


@dataclass(frozen=True, kw_only=True)
class OutOfBreath(Effect):
    id = "out-of-breath"
    name: str = "out of breath"


@dataclass(frozen=True, kw_only=True)
class Breath(Power):
    """A dragon's two breaths are `made_of` different things, and share their `uses`.

    It reaches `length` feet, and takes in those within half its `spread` of the aiming point, as `room` allows.
    """

    outcome: Outcome
    harm: Harm
    made_of: str
    length: int
    spread: int
    room: int
    uses: int
    every: int
    chance: int

    @property
    def usable(self) -> str:
        return BREATH

    @property
    def sort(self) -> str:
        return self.made_of

    @property
    def threatens(self) -> frozenset[str]:
        return frozenset({self.sort})

    def would_touch(self, figure: Figure) -> bool:
        return self.outcome.could_touch(figure, self.harm)

    def beats_its_blows(self, me: Figure, victims: int) -> bool:
        """Reckoning that half the saves are made, and half the blows miss."""
        if not me.engaged or not isinstance(self.outcome, Damage):
            return True
        blows = sum(weapon.damage.mean for weapon in me.sheet.routines[me.wielding] if weapon.damage)
        return 0.75 * self.outcome.mean(me) * victims >= 0.5 * blows

    def _declared(self, me: Figure, declaration: Declaration) -> "Breath":
        breaths = me.all_effects(Breath)
        return next((breath for breath in breaths if breath.sort == declaration.sort), breaths[0])

    def _hindrance(self, me: Figure) -> str:
        if 0 < self.uses <= me.spent.count(BREATH):
            return f"{me.name} has no breath left today"
        return f"{me.name} cannot breathe again yet" if me.effect(OutOfBreath) else ""

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        if (declaration.kind, declaration.using) != (USE, BREATH) or self._declared(me, declaration) is not self:
            return ""
        for foe in (fight.figures[index] for index in declaration.targets[:1]):
            feet = fight.field.range_to(me, foe)
            if feet > self.length and foe.declaration.kind not in APPROACHES and not foe.settled & GONE:
                return f"{foe.name} is {feet} ft away, and the breath reaches {self.length} ft"
        return self._hindrance(me)

    def _reaches(self, fight: Fight, me: Figure, figure: Figure) -> bool:
        return fight.field.range_to(me, figure) <= self.length and not fight.field.screen(me, figure, by_sight=False)

    def _area(self, fight: Fight, me: Figure, aimed: tuple[int, ...]) -> list[Figure]:
        inside = areas.would_catch(fight, me, Declaration(USE, aimed), self.spread, self.room)
        return [figure for figure in inside if self._reaches(fight, me, figure)]

    def _best_aim(self, fight: Fight, me: Figure, scrupulous: bool) -> tuple[int, Figure | None]:
        """The foe to aim at, and how many that takes in. A `scrupulous` aim has no friend near enough to fear it."""
        foes = [
            foe
            for foe in crowding.foes_in_view(fight, me)
            if self._reaches(fight, me, foe) and self.would_touch(foe) and (fight.round or foe.marks & OPEN_TO_ATTACK)
        ]
        foes.sort(key=lambda foe: (foe.index != me.target, foe.index not in me.engaged, foe.rank))
        best: tuple[int, Figure | None] = (0, None)
        for foe in foes[:_AIMS_TRIED]:
            inside = [one for one in self._area(fight, me, (foe.index,)) if self.would_touch(one)]
            if scrupulous and self.room > 1 and any(one.side == me.side for one in inside):
                continue
            count = sum(one.side != me.side and not one.conditions & OUT for one in inside)
            best = max(best, (count, foe), key=lambda aim: aim[0])
        return best

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        if self._hindrance(me):
            return None
        count, foe = self._best_aim(fight, me, scrupulous=True)
        if foe is None or (self.chance == 100 and not self.beats_its_blows(me, count)):
            return None
        odds = Fraction(self.chance, 100)
        if odds < 1 and fight.dice.pick(range(odds.denominator)) >= odds.numerator:
            return None
        return Declaration(USE, (foe.index,), BREATH, sort=self.sort if len(me.all_effects(Breath)) > 1 else "")

    def use(self, fight: Fight, me: Figure) -> None:
        breath = self._declared(me, me.declaration)
        victims = breath._victims(fight, me)
        if not victims:
            fight.note(HELD, me)
            return
        if breath.uses:
            me.spend(BREATH)
        if breath.every > 1:
            lay(fight, me, OutOfBreath(rounds=breath.every))
        turn_hostile(fight, me)
        on_saves = {FROM_THE_AIR: 2} if fight.field.on_the_wing(me) else {}
        breath.outcome.afflict(Delivery(fight, me, breath.harm, breath.source, on_saves=on_saves), victims)

    def _victims(self, fight: Fight, me: Figure) -> list[Figure]:
        """Unless the referee names them, it turns its head to spare its own side."""
        declaration = me.declaration
        if declaration.area_named:
            return areas.caught(fight, me, declaration, self.spread, len(declaration.targets), self.harm.name)
        named = (fight.figures[index] for index in declaration.targets)
        aimed = tuple(foe.index for foe in named if not foe.settled & OUT and self._reaches(fight, me, foe))
        if not aimed:
            foe = self._best_aim(fight, me, scrupulous=False)[1]
            if foe is None:
                return []
            aimed = (foe.index,)
        victims = [one for one in self._area(fight, me, aimed) if one.side != me.side or one.index in aimed]
        if fight.log:
            fight.note(TAKES_IN, what=f"{self.harm.name} takes in {areas.roll_call(victims)}")
        return victims


def _extent(arguments: Arguments, shape: str) -> tuple[int, int, int]:
    """A cone or a line sweeps all its length, but fills only half of its length times its width."""
    parts = (arguments.text("size") or "3").split("x")
    if len(parts) > 3:
        arguments.refuse("size must be length x width x height at most, like 5x4x3.")
    length, *rest = (arguments.inches("size", part.strip()) for part in parts)
    width = rest[0] if rest else {"cone": length / 3, "line": 0.5, "cloud": length}[shape]
    spread, room = (width, length * width) if shape == "cloud" else (2 * length, length * width / 2)
    return max(int(length * FEET_TO_THE_INCH), REACH), int(spread * FEET_TO_THE_INCH), ceil(room)


@kind("breath", merit="exceptional")
def breath(arguments: Arguments) -> tuple[Power]:
    shape = arguments.choice("shape", ("cone", "line", "cloud"), "cone")
    every = arguments.time("every")
    if every and every.dice.dice:
        arguments.refuse("every must be a fixed time, like 7r.")
    arguments.usual_save = "breath"
    if sort := arguments.text("effect"):
        outcome = outcome_named(arguments, sort)
        harm = outcome.harm("gas", "gas", BREATH)
    else:
        sort, outcome = arguments.choice("type", ENERGIES), damage_of(arguments, "damage")
        harm = Harm(f"{sort} breath", frozenset({sort, BREATH, BREATH if shape == "cloud" else "dodge"}))
    length, spread, room = _extent(arguments, shape)
    found = Breath(
        outcome=outcome,
        harm=harm,
        made_of=sort,
        length=length,
        spread=spread,
        room=room,
        uses=arguments.number("uses", 1, 100, 0),
        every=every.in_rounds(every.dice.bonus) if every else 0,
        chance=arguments.number("chance", 1, 100, 100),
    )
    return (found,)
