"""Powers that work without a blow: gazes, auras, a wail and a dragon's terror (rulings gaze and auras)."""

from dataclasses import dataclass

from fracas.books.monsters import ADULT
from fracas.books.units import FEET_TO_THE_INCH
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import BLIND, INVISIBLE, OUT, SILENCED
from fracas.model.declarations import USE, Declaration
from fracas.model.effects import Effect
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.field import crowding
from fracas.rules.powers.afflictions import EFFECTS, Affliction, affliction
from fracas.rules.powers.arguments import Arguments
from fracas.rules.powers.base import MM, WHEN, Power, is_so
from fracas.rules.powers.bonuses import SaveBonus
from fracas.rules.powers.taints import grow_older
from fracas.rules.state.changes import lay
from fracas.rules.state.hooks import turn_hostile

MEETS_GAZE = Rule("{target} meets the gaze of {who}", "ruling gaze")
NOBODY_LOOKS = Rule("nobody meets the gaze of {who}", "ruling gaze")
COMES_NEAR = Rule("{target} is exposed to the {what} of {who}", "ruling auras")
UNHEARD = Rule("no foe is near enough to hear it", MM)

GAZE_INCHES = 3
DAUNTLESS = 5  # The level at which a dragon's foes stand firm.
_AURAS = {"nausea": "stench", "lose_strength": "stench", "lure": "song", "flee": "terror"}


@dataclass(frozen=True, kw_only=True)
class Faced(Effect):
    """It has already taken its chance against this power of this kind of creature."""

    what: str


@dataclass(frozen=True, kw_only=True)
class Presence(Power):
    """It reaches so many `feet` or, with none, as far as it can be seen and heard."""

    what: str
    affliction: Affliction
    feet: int
    when: str = ""

    @property
    def harm(self) -> Harm:
        return self.affliction.harm(self.what)

    def reaches(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        feet = self.feet or fight.scene.sight
        return not foe.conditions & OUT and (not feet or fight.field.distance(me, foe) <= feet)

    def _memory(self, me: Figure) -> Faced:
        return Faced(what=f"{me.sheet.monster or me.sheet.group or me.name} {self.what} {self.affliction.effect}")

    def newcomers(self, fight: Fight, me: Figure) -> list[Figure]:
        """The foes in reach who have yet to face it, and have something to fear."""
        faced, harm = self._memory(me), self.harm
        foes = (foe for foe in crowding.foes_in_view(fight, me) if faced not in foe.effects)
        return [foe for foe in foes if self.reaches(fight, me, foe) and self.affliction.could_touch(foe, harm)]

    def confront(self, fight: Fight, me: Figure, foe: Figure, rule: Rule) -> bool:
        if (faced := self._memory(me)) not in foe.effects:
            lay(fight, foe, faced)
        fight.note(rule, me, foe, self.what)
        return self.affliction.befall(fight, me, foe, self.harm)


@dataclass(frozen=True, kw_only=True)
class Aura(Presence):
    below: int = 0
    years: int = 0

    def reaches(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        unheard = self.what == "song" and (me.conditions | foe.conditions) & SILENCED
        return not unheard and not 0 < self.below <= foe.sheet.level and super().reaches(fight, me, foe)

    def opening(self, fight: Fight, me: Figure) -> None:
        for foe in self.newcomers(fight, me) if is_so(fight, self.when) else ():
            if self.confront(fight, me, foe, COMES_NEAR) and self.years:
                grow_older(fight, foe, self.years)


class Gaze(Presence):
    """Each round one foe who knows no better meets it. To catch a wary eye takes the creature's action."""

    @property
    def harm(self) -> Harm:
        return self.affliction.harm(self.what, "gaze")

    def reaches(self, fight: Fight, me: Figure, foe: Figure) -> bool:
        return (
            not foe.conditions & BLIND and not me.conditions & (BLIND | INVISIBLE) and super().reaches(fight, me, foe)
        )

    def opening(self, fight: Fight, me: Figure) -> None:
        if self.when == "unsuspecting":
            foes = [foe for foe in self.newcomers(fight, me) if foe.marks & marks.SURPRISED]
        else:
            foes = self.newcomers(fight, me) if is_so(fight, self.when) else []
        if foes:
            self.confront(fight, me, self._nearest(fight, me, foes), MEETS_GAZE)

    def _nearest(self, fight: Fight, me: Figure, foes: list[Figure]) -> Figure:
        return min(foes, key=lambda foe: (foe.index not in me.engaged, fight.field.distance(me, foe), foe.rank))

    def answers_to(self, name: str) -> bool:
        return name == "gaze"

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
        return self.affliction.harm(self.what, "death")

    def answers_to(self, name: str) -> bool:
        return name == self.what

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
        worth_it = any(self.affliction.could_touch(foe, self.harm) for foe in self._hearers(fight, me))
        return Declaration(USE, using=self.what) if worth_it else None

    def use(self, fight: Fight, me: Figure) -> None:
        me.spend(self.what)
        turn_hostile(fight, me)
        hearers = self._hearers(fight, me)
        if not hearers:
            fight.note(UNHEARD)
        for foe in hearers:
            self.affliction.befall(fight, me, foe, self.harm)


def _feet(inches: float) -> int:
    """Whoever is within striking range is within any radius."""
    return max(int(inches * FEET_TO_THE_INCH), REACH) if inches else 0


def aura(arguments: Arguments) -> tuple[Power, ...]:
    effect = arguments.choice("effect", EFFECTS)
    what = _AURAS.get(effect, "aura")
    return (
        Aura(
            what=what,
            affliction=affliction(arguments, effect),
            feet=_feet(arguments.inches("radius") or int(what == "stench")),
            when=arguments.choice("when", WHEN, ""),
            below=arguments.number("below_hd", 1, 100, 0),
            years=arguments.number("years", 1, 1000, 0),
        ),
    )


def gaze(arguments: Arguments) -> tuple[Power, ...]:
    effect, feet = arguments.choice("effect", EFFECTS), _feet(arguments.inches("range") or GAZE_INCHES)
    when = arguments.choice("when", ("unsuspecting", *WHEN), "")
    return (Gaze(what="gaze", affliction=affliction(arguments, effect), feet=feet, when=when),)


def wail(arguments: Arguments) -> tuple[Power, ...]:
    death, feet = affliction(arguments, "death", "spell"), _feet(arguments.inches("radius"))
    when, uses = arguments.choice("when", WHEN, ""), arguments.number("uses", 1, 100, 1)
    return (Wail(what="wail", affliction=death, feet=feet, when=when, uses=uses),)


def dragon(arguments: Arguments) -> tuple[Power, ...]:
    age = arguments.number("age", 1, 8, ADULT)
    if age < ADULT:
        return ()
    return (
        SaveBonus(points=age - ADULT + 1, label="dragon's age", source="ruling dragon-age"),
        Aura(what="terror", affliction=Affliction("flee", "spell"), feet=0, below=DAUNTLESS),
    )
