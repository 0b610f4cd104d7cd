"""An attack that is neither blow nor breath: spittle, a mind blast, a roper's strands, a gate (ruling specials)."""

from dataclasses import dataclass, replace

from fracas.books.arguments import Arguments
from fracas.books.units import FEET_TO_THE_INCH
from fracas.books.weapons import Harm, Weapon
from fracas.model.conditions import GONE, HELPLESS, OUT
from fracas.model.declarations import APPROACHES, USE, Declaration
from fracas.model.effects import Effect
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Roll, Rule, named
from fracas.model.sheet import Sheet
from fracas.rules.combat.attack import roll_to_hit
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.outcomes.wounding import Damage
from fracas.rules.effects.power import MM, Power
from fracas.rules.effects.vocabulary import kind, outcome_named
from fracas.rules.effects.worth import blow_worth
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay
from fracas.rules.state.hooks import turn_hostile
from fracas.rules.state.surprised import OPEN_TO_ATTACK

NOBODY_NEAR = Rule("{who} has nobody in range of its {what}", "ruling specials")
AIM = Roll("aim", "to find the range", MM, 100)
FIRST_SHOT = Rule("first shot", MM)
BY_RANGE = Rule("chance at this range", MM)

_FIRST_SHOT = 10
_POINT_BLANK = 110  # Less a point for each foot.
_HARD_PRESSED = 0.75  # Of its hit points left.


@dataclass(frozen=True, kw_only=True)
class Recovering(Effect):
    id = "recovering"
    what: str


@dataclass(frozen=True, kw_only=True)
class Special(Power):
    """It is declared by what it is `called`, at most so many `uses` a day and once in `every` rounds."""

    called: str
    outcome: Outcome
    uses: int
    every: int = 0
    sex: str = ""  # Only they have it.

    def fits(self, sheet: Sheet) -> bool:
        return self.sex in ("", sheet.sex)

    def is_stranded(self, sheet: Sheet) -> bool:
        return False

    @property
    def usable(self) -> str:
        return self.called

    @property
    def harm(self) -> Harm:
        return self.outcome.harm(self.called)

    def hindrance(self, me: Figure) -> str:
        if 0 < self.uses <= me.spent.count(self.called):
            return f"{me.name} cannot use its {self.called} again today"
        resting = any(rest.what == self.called for rest in me.all_effects(Recovering))
        return f"{me.name} cannot use its {self.called} again yet" if resting else ""

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        return self.hindrance(me) if (declaration.kind, declaration.using) == (USE, self.called) else ""

    def expend(self, fight: Fight, me: Figure) -> Delivery:
        if self.uses:
            me.spend(self.called)
        if self.every > 1:
            lay(fight, me, Recovering(what=self.called, rounds=self.every))
        return Delivery(fight, me, self.harm, self.source)


class OnItself(Special):
    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        return Declaration(USE, using=self.called) if me.engaged and not self.hindrance(me) else None

    def use(self, fight: Fight, me: Figure) -> None:
        self.outcome.befall(self.expend(fight, me), [me])


class Gate(OnItself):
    """Default tactics call for help only when hard pressed (ruling gate)."""

    def hindrance(self, me: Figure) -> str:
        return f"{me.name} was itself summoned, and cannot gate" if me.home == NOBODY else super().hindrance(me)

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        pressed = me.hp <= _HARD_PRESSED * me.max_hp
        return Declaration(USE, using=self.called) if pressed and not self.hindrance(me) else None


@dataclass(frozen=True, kw_only=True)
class AtFoes(Special):
    """It takes the nearest, up to `most`. It `hits` by a `roll`, by a chance that goes by `range`, or without fail."""

    feet: int
    most: int
    hits: str
    bonus: int

    @property
    def threatens(self) -> frozenset[str]:
        return self.outcome.kinds

    def _marks(self, fight: Fight, me: Figure) -> list[Figure]:
        harm, field = self.harm, fight.field
        foes = [
            foe
            for foe in crowding.foes_in_view(fight, me)
            if field.distance(me, foe) <= self.feet
            and not foe.conditions & OUT
            and self.outcome.could_touch(foe, harm)
            and (fight.round or foe.marks & OPEN_TO_ATTACK)
        ]
        return sorted(foes, key=lambda foe: (foe.index != me.target, field.distance(me, foe), foe.rank))[: self.most]

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        foes = [] if self.hindrance(me) else self._marks(fight, me)
        if not foes or (me.engaged and not self._beats_its_blows(me, len(foes))):
            return None
        return Declaration(USE, (foes[0].index,), self.called)

    def _beats_its_blows(self, me: Figure, victims: int) -> bool:
        if isinstance(self.outcome, Damage):
            return 0.75 * self.outcome.mean(me) * victims >= blow_worth(me)
        return victims > 1 or bool(self.uses or self.every) or not me.sheet.routines[me.wielding]

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        aimed = declaration.targets[:1] if (declaration.kind, declaration.using) == (USE, self.called) else ()
        for foe in (fight.figures[index] for index in aimed):
            feet = fight.field.range_to(me, foe)
            if feet > self.feet and foe.declaration.kind not in APPROACHES and not foe.settled & GONE:
                return f"{foe.name} is {feet} ft away, and the {self.called} reaches {self.feet} ft"
        return super().refuses(fight, me, declaration)

    def use(self, fight: Fight, me: Figure) -> None:
        declared = (fight.figures[index] for index in me.declaration.targets)
        foes = [foe for foe in declared if not foe.conditions & OUT and fight.field.range_to(me, foe) <= self.feet]
        if not me.declaration.area_named:
            foes = list(dict.fromkeys((*foes, *self._marks(fight, me))))
        if not foes:
            fight.note(NOBODY_NEAR, me, what=self.called)
            return
        turn_hostile(fight, me)
        struck = [foe for foe in foes[: self.most] if self._strikes(fight, me, foe)]
        self.outcome.afflict(self.expend(fight, me), struck)

    def _strikes(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        if self.hits == "range":
            if self.called not in me.spent:
                me.spend(self.called)
                return fight.dice.at_most(AIM, me, {FIRST_SHOT: _FIRST_SHOT}, foe)
            return fight.dice.at_most(
                AIM, me, {BY_RANGE: _POINT_BLANK - max(fight.field.range_to(me, foe), REACH)}, foe
            )
        if not self.hits or foe.settled & HELPLESS:
            return True
        weapon, bonus = Weapon(self.called, natural=True), {named(self.called, self.source): self.bonus}
        return bool(roll_to_hit(fight, me, foe, weapon, "front", bonus if self.bonus else {})[0])


@kind("special", merit="special attack")
def special(arguments: Arguments) -> tuple[Power]:
    called = " ".join(arguments.words("name", "spittle,effect=blind"))
    outcome = outcome_named(arguments, arguments.text("effect") or arguments.missing("effect", "blind"))
    pause = arguments.time("every")
    if pause and pause.dice.dice:
        arguments.refuse("every must be a fixed time, like 2r.")
    uses, every = arguments.number("uses", 1, 100, 0), pause.in_rounds(pause.dice.bonus) if pause else 0
    if arguments.choice("on", ("self",), ""):
        return (OnItself(called=called, outcome=outcome, uses=uses or 1, every=every),)
    hits = arguments.choice("hits", ("roll",) if uses else ("roll", "range"), "")
    found = AtFoes(
        called=called,
        outcome=outcome,
        uses=uses,
        every=every,
        feet=max(int(arguments.inches("range") * FEET_TO_THE_INCH), REACH),
        most=arguments.number("targets", 1, 30, 1),
        hits=hits,
        sex=arguments.choice("sex", ("male", "female"), ""),
        bonus=arguments.number("bonus", -20, 20, 0) if hits == "roll" else 0,
    )
    return (found,)


@kind("gate", merit="exceptional")
def gate(arguments: Arguments) -> tuple[Power, ...]:
    if not arguments.text("creature"):
        chance = arguments.number("chance", 1, 100, 0)
        arguments.leave(f"it may gate in others{f' ({chance}%)' * bool(chance)}, but no creature is named")
        return ()
    call = replace(outcome_named(arguments, "summon"), what="gate")
    return (Gate(called="gate", outcome=call, uses=arguments.number("uses", 1, 100, 1)),)
