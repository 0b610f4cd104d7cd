"""Powers that work without a blow: gazes, auras and a wail (rulings gaze and auras)."""

from dataclasses import dataclass, replace

from fracas.books.arguments import Arguments
from fracas.books.units import FEET_TO_THE_INCH
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import BLIND, INVISIBLE, OUT, SILENCED
from fracas.model.declarations import USE, Declaration
from fracas.model.effects import Blow
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.lasting.bonuses import Faced
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.outcomes.taints import grow_older
from fracas.rules.effects.power import MM, WHEN, Power, is_so
from fracas.rules.effects.sorts import Creatures, creatures
from fracas.rules.effects.vocabulary import kind, outcome_named
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay
from fracas.rules.state.hooks import turn_hostile

MEETS_GAZE = Rule("{target} meets the gaze of {who}", "ruling gaze")
NOBODY_LOOKS = Rule("nobody meets the gaze of {who}", "ruling gaze")
COMES_NEAR = Rule("{target} is exposed to the {what} of {who}", "ruling auras")
AVERTED = Rule("eyes averted", "ruling gaze")
UNHEARD = Rule("no foe is near enough to hear it", MM)

GAZE_INCHES = 3
_AURAS = {"nausea": "stench", "lose_strength": "stench", "lure": "song", "flee": "terror"}


@dataclass(frozen=True, kw_only=True)
class Presence(Power):
    """It reaches so many `feet` or, with none, as far as it can be seen and heard."""

    what: str
    effect: str
    outcome: Outcome
    feet: int
    when: str = ""

    @property
    def harm(self) -> Harm:
        return self.outcome.harm(self.what)

    def reaches(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        feet = self.feet or fight.scene.sight
        if fight.field.zones and fight.field.screen(me, foe):
            return False
        return not foe.conditions & OUT and (not feet or fight.field.distance(me, foe) <= feet)

    def _memory(self, me: Figure) -> Faced:
        return Faced(what=f"{me.sheet.monster or me.sheet.group or me.name} {self.what} {self.effect}")

    def newcomers(self, fight: Fight, me: Figure) -> list[Figure]:
        """The foes in reach who have yet to face it, and have something to fear."""
        faced, harm = self._memory(me), self.harm
        foes = (foe for foe in crowding.foes_in_view(fight, me) if faced not in foe.effects)
        return [foe for foe in foes if self.reaches(fight, me, foe) and self.outcome.could_touch(foe, harm)]

    def courage(self, fight: Fight, me: Figure, foe: Figure) -> Modifiers:
        return {}

    def confront(self, fight: Fight, me: Figure, foe: Figure, rule: Rule) -> bool:
        if (faced := self._memory(me)) not in foe.effects:
            lay(fight, foe, faced)
        fight.note(rule, me, foe, self.what)
        return bool(
            self.outcome.afflict(
                Delivery(fight, me, self.harm, self.source, on_saves=self.courage(fight, me, foe)), [foe]
            )
        )


@dataclass(frozen=True, kw_only=True)
class Aura(Presence):
    """The `brave` save at `bravery`, and all at +1 for each of them beyond `odds` to one."""

    years: int = 0
    brave: Creatures = Creatures()
    bravery: int = 0
    odds: int = 0
    repeats: bool = False  # It is faced again in each round.

    def courage(self, fight: Fight, me: Figure, foe: Figure) -> Modifiers:
        found = {}
        if self.brave.only and self.brave.include(foe.sheet):
            found[self.rule(" or ".join(self.brave.only))] = self.bravery
        if self.odds:
            kin = sum(self in other.effects for other in fight.standing[me.side])
            found[self.rule("strength in numbers")] = max(len(fight.standing[foe.side]) // max(kin, 1) - self.odds, 0)
        return found

    def reaches(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        unheard = self.what == "song" and (me.conditions | foe.conditions) & SILENCED
        return not unheard and super().reaches(fight, me, foe)

    def opening(self, fight: Fight, me: Figure) -> None:
        for foe in self.newcomers(fight, me) if is_so(fight, self.when) else ():
            if self.confront(fight, me, foe, COMES_NEAR) and self.years:
                grow_older(fight, foe, self.years)

    def _memory(self, me: Figure) -> Faced:
        return replace(super()._memory(me), rounds=1) if self.repeats else super()._memory(me)


def _averts(figure: Figure) -> bool:
    return any(tag.name == "averts_eyes" for tag in figure.sheet.powers)


class Gaze(Presence):
    """Each round one foe who knows no better meets it. To catch a wary eye takes the creature's action."""

    @property
    def harm(self) -> Harm:
        return self.outcome.harm(self.what, "gaze")

    def reaches(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        return (
            not foe.conditions & BLIND and not me.conditions & (BLIND | INVISIBLE) and super().reaches(fight, me, foe)
        )

    def opening(self, fight: Fight, me: Figure) -> None:
        if self.when == "unsuspecting":
            foes = [foe for foe in self.newcomers(fight, me) if foe.marks & marks.SURPRISED]
        else:
            foes = self.newcomers(fight, me) if is_so(fight, self.when) else []
        if foes := [foe for foe in foes if not _averts(foe)]:
            self.confront(fight, me, self._nearest(fight, me, foes), MEETS_GAZE)

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        me, foe = blow.target, blow.attacker
        wary = self.when != "unsuspecting" and (self._memory(me) in foe.effects or _averts(foe))
        if wary and self.reaches(fight, me, foe) and self.outcome.could_touch(foe, self.harm):
            modifiers[AVERTED] = -4

    def _nearest(self, fight: Fight, me: Figure, foes: list[Figure]) -> Figure:
        return min(foes, key=lambda foe: (foe.index not in me.engaged, fight.field.distance(me, foe), foe.rank))

    @property
    def usable(self) -> str:
        return self.what

    def use(self, fight: Fight, me: Figure) -> None:
        named = [fight.figures[index] for index in me.declaration.targets]
        foes = [foe for foe in named or crowding.foes_in_view(fight, me) if self.reaches(fight, me, foe)]
        if foes:
            turn_hostile(fight, me)
            self.confront(fight, me, self._nearest(fight, me, foes), MEETS_GAZE)
        else:
            fight.note(NOBODY_LOOKS, me)


@dataclass(frozen=True, kw_only=True)
class Wail(Presence):
    uses: int

    @property
    def harm(self) -> Harm:
        return self.outcome.harm(self.what, "death")

    @property
    def usable(self) -> str:
        return self.what

    def _hindrance(self, fight: Fight, me: Figure) -> str:
        if not is_so(fight, self.when):
            return f"{me.name} can wail only {self.when if self.when.endswith('doors') else f'in {self.when}'}"
        if me.conditions & SILENCED:
            return f"{me.name} is silenced"
        return f"{me.name} can wail no more today" if me.spent.count(self.what) >= self.uses else ""

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        return self._hindrance(fight, me) if (declaration.kind, declaration.using) == (USE, self.what) else ""

    def _hearers(self, fight: Fight, me: Figure) -> list[Figure]:
        if me.declaration.area_named:
            return [fight.figures[index] for index in me.declaration.targets]
        foes = (foe for side, foes in enumerate(fight.standing) if side != me.side for foe in foes)
        return [foe for foe in foes if self.reaches(fight, me, foe) and not (me.conditions | foe.conditions) & SILENCED]

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        if self._hindrance(fight, me):
            return None
        worth_it = any(self.outcome.could_touch(foe, self.harm) for foe in self._hearers(fight, me))
        return Declaration(USE, using=self.what) if worth_it else None

    def use(self, fight: Fight, me: Figure) -> None:
        me.spend(self.what)
        turn_hostile(fight, me)
        hearers = self._hearers(fight, me)
        if not hearers:
            fight.note(UNHEARD)
        self.outcome.afflict(Delivery(fight, me, self.harm, self.source), hearers)


def _feet(inches: float) -> int:
    """Whoever is within striking range is within any radius."""
    return max(int(inches * FEET_TO_THE_INCH), REACH) if inches else 0


def _effect(arguments: Arguments) -> tuple[str, Outcome]:
    effect = arguments.text("effect") or arguments.missing("effect", "flee")
    return effect, outcome_named(arguments, effect)


@kind("aura", merit="special attack")
def aura(arguments: Arguments) -> tuple[Power]:
    effect, outcome = _effect(arguments)
    what = " ".join(arguments.words("name")) or _AURAS.get(effect, "aura")
    feet, when = _feet(arguments.inches("radius") or int(what == "stench")), arguments.choice("when", WHEN, "")
    years = 0 if effect == "age" else arguments.number("years", 1, 1000, 0)
    brave = creatures(arguments, "brave", "")
    bravery = arguments.number("bravery", 1, 20) if brave.only else 0
    return (
        Aura(
            what=what,
            effect=effect,
            outcome=outcome,
            feet=feet,
            when=when,
            years=years,
            brave=brave,
            bravery=bravery,
            odds=arguments.number("odds", 1, 100, 0),
            repeats=arguments.flag("repeats"),
        ),
    )


@kind("gaze", merit="exceptional")
def gaze(arguments: Arguments) -> tuple[Power]:
    effect, outcome = _effect(arguments)
    feet, when = _feet(arguments.inches("range") or GAZE_INCHES), arguments.choice("when", ("unsuspecting", *WHEN), "")
    return (Gaze(what="gaze", effect=effect, outcome=outcome, feet=feet, when=when),)


@kind("wail", merit="exceptional")
def wail(arguments: Arguments) -> tuple[Power]:
    arguments.usual_save = "spell"
    death, feet = outcome_named(arguments, "death"), _feet(arguments.inches("radius"))
    when, uses = arguments.choice("when", WHEN, ""), arguments.number("uses", 1, 100, 1)
    return (Wail(what="wail", effect="death", outcome=death, feet=feet, when=when, uses=uses),)
