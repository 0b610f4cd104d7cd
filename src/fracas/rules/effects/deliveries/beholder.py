"""A beholder's eyes, and the parts of it that a blow may strike (MM 10; ruling beholder-eyes)."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from fracas.books.amounts import Amount, amount
from fracas.books.arguments import Arguments
from fracas.books.harms import BLOWS
from fracas.books.tables import rows
from fracas.books.tags import Origin, tags
from fracas.books.weapons import Harm
from fracas.model.conditions import BLIND, CANNOT_ACT, INVISIBLE, OUT
from fracas.model.declarations import CAST, USE, Declaration
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.rules.combat import melee
from fracas.rules.combat.anti_magic import AntiMagic
from fracas.rules.combat.damage import slay
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.power import Power
from fracas.rules.effects.spells.magic import Magic, read
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field import crowding
from fracas.rules.field.areas import roll_call
from fracas.rules.state.changes import lay
from fracas.rules.state.hooks import turn_hostile
from fracas.rules.state.spoiling import spoil
from fracas.rules.state.surprised import OPEN_TO_ATTACK

SOURCE, RULING, EYES = "MM 10", "ruling beholder-eyes", "eyes"
PART = Roll("part", "part struck at", SOURCE)
WHICH_STALK = Roll("stalk", "stalk struck", RULING)
STALK_POINTS = Roll("stalk", "hit points in that stalk", SOURCE, secret=True)
BEARING = Roll("eyes", "eyes that bear", SOURCE)
WHICH_EYE = Roll("eye", "which eye", RULING, secret=True)
FIRES = Rule("its eye of {what} turns on {target}", SOURCE)
BITES = Rule("it also bites at {target}", RULING)
NO_MARK = Rule("no eye of {who} has anyone to turn on", RULING)
STALK_HURT = Rule("the stalk of its eye of {what} takes {number} damage", SOURCE)
EYE_LOST = Rule("{who} loses its eye of {what}", SOURCE)
GREAT_EYE_LOST = Rule("the central eye of {who} is put out, and its anti-magic ends", SOURCE)
BODY_BROKEN = Rule("the body of {who} has taken two-thirds of its hit points", SOURCE)
COVERS = Rule("the central eye of {who} holds {what} in its anti-magic", RULING)
FIZZLES = Rule("the {what} cannot reach {who} in the anti-magic", RULING)

BODY, GREAT_EYE, STALK, SMALL_EYE = "body", "central eye", "eyestalk", "small eye"
_PARTS = ((75, BODY, 0), (85, GREAT_EYE, 7), (95, STALK, 2), (100, SMALL_EYE, 7))  # d100, and the AC over the body's.
_STALK_POINTS = amount("1d5+7")
_CONE_FEET, _CONE_HOLDS = 140, 3
_TO_A_QUARTER = 2  # Man-sized attackers to each 90 degrees about a large creature (DMG 69).


class Ray(NamedTuple):
    name: str
    feet: int
    magic: Magic


@cache
def rays(level: int) -> tuple[Ray, ...]:
    return tuple(
        Ray(
            row["name"],
            int(row["feet"]),
            read(tags(row["effect"]), Origin(row["name"], SOURCE, level), int(row["level"])),
        )
        for row in rows("beholder_eyes")
    )


@dataclass(frozen=True, kw_only=True)
class Scars(Effect):
    """The part that the present blow is aimed at, the damage to the central eye, and the stalks that have suffered."""

    id = "beholder-scars"
    struck: str = BODY
    central: int = 0
    stalks: tuple[int, ...] = ()  # The hit points of each: 0 if it is lost, and -1 if it is whole.


def _scars(me: Figure) -> Scars:
    return me.effect(Scars) or Scars()


def _scar(fight: Fight, me: Figure, scars: Scars) -> None:
    me.effects = tuple(effect for effect in me.effects if not isinstance(effect, Scars))
    if scars != Scars():
        lay(fight, me, scars)


@dataclass(frozen=True, kw_only=True)
class Quenched(AntiMagic):
    """In the central eye's cone, where no spell, ray or enchanted gear works."""

    id = "quenched"
    name: str = "in anti-magic"

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        return f"no magic works for {me.name} in the anti-magic" if declaration.kind == CAST else ""

    def stops(self, harm: Harm) -> bool:
        return "spell" in harm.kinds

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        if self.stops(harm):
            fight.note(FIZZLES, me, what=harm.name)
        return self.stops(harm)


@dataclass(frozen=True, kw_only=True)
class Eyes(Power):
    caster: int  # The level that its rays work at.

    @property
    def usable(self) -> str:
        return EYES

    def _living(self, me: Figure) -> list[int]:
        stalks = _scars(me).stalks
        return [place for place in range(len(rays(self.caster))) if not stalks or stalks[place]]

    def opening(self, fight: Fight, me: Figure) -> None:
        """It turns the cone on the greatest casters, so long as that leaves its rays a mark."""
        if _scars(me).central >= me.max_hp // 3 or me.conditions & (CANNOT_ACT | BLIND) or not fight.round:
            return
        foes = [foe for foe in crowding.foes_in_view(fight, me) if not foe.effect(Quenched)]
        casters = [foe for foe in foes if _has_magic(foe) and fight.field.distance(me, foe) <= _CONE_FEET]
        held = sorted(casters, key=lambda foe: -foe.sheet.level)[: min(_CONE_HOLDS, max(len(foes) - 1, 1))]
        if held:
            fight.note(COVERS, me, what=roll_call(held))
        for foe in held:
            spoil(fight, foe)
            lay(fight, foe, Quenched(by=me.index, rounds=1))

    def _marks(self, fight: Fight, me: Figure, ray: Ray) -> list[Figure]:
        outcome, harm = ray.magic.outcomes[0], ray.magic.harm
        return [
            foe
            for foe in (() if me.conditions & BLIND else crowding.foes_in_view(fight, me))
            if fight.field.distance(me, foe) <= ray.feet
            and not foe.conditions & (OUT | INVISIBLE)
            and foe.side != me.side
            and (fight.round or foe.marks & OPEN_TO_ATTACK)
            and outcome.could_touch(foe, harm)
        ]

    def _ready(self, fight: Fight, me: Figure, spent: list[Ray]) -> list[Ray]:
        unused = (ray for place in self._living(me) if (ray := rays(self.caster)[place]) not in spent)
        return [ray for ray in unused if self._marks(fight, me, ray)]

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        return Declaration(USE, using=EYES) if self._ready(fight, me, []) else None

    def use(self, fight: Fight, me: Figure) -> None:
        turn_hostile(fight, me)
        quarters = min(max(-(-len(me.engaged) // _TO_A_QUARTER), 1), 4)
        fired: list[Ray] = []
        struck: list[Figure] = []
        from_above = any(fight.figures[index].aloft > me.aloft for index in me.engaged)
        for _ in range(len(rays(self.caster)) if from_above else fight.dice.roll(BEARING, me, Amount((4,) * quarters))):
            if not (ready := self._ready(fight, me, fired)):
                break
            ray = ready[fight.dice.roll(WHICH_EYE, me, Amount((len(ready),))) - 1] if ready[1:] else ready[0]
            foe = min(self._marks(fight, me, ray), key=lambda foe: _appeal(fight, me, foe, struck))
            fired.append(ray)
            struck.append(foe)
            fight.note(FIRES, me, foe, ray.name)
            for outcome in ray.magic.outcomes:
                outcome.befall(Delivery(fight, me, ray.magic.harm, SOURCE, ray.magic.lasts), [foe])
        if not fired:
            fight.note(NO_MARK, me)
        near = (fight.figures[index] for index in me.engaged)
        if prey := next((foe for foe in near if not foe.conditions & OUT and foe.side != me.side), None):
            fight.note(BITES, me, prey)
            melee.routine(fight, me, prey, "front")

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        _scar(fight, me, replace(_scars(me), struck=BODY))
        return False

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        me = blow.target
        face = fight.dice.roll(PART, blow.attacker, Amount((100,)), target=me)
        _, part, worse = next(row for row in _PARTS if face <= row[0])
        gone = _scars(me).central >= me.max_hp // 3 if part == GREAT_EYE else not self._living(me)
        if part != BODY and not gone:
            changes[named(f"at its {part}", SOURCE)] = worse
            _scar(fight, me, replace(_scars(me), struck=part))

    def takes(self, fight: Fight, me: Figure, harm: Harm, points: int) -> int:
        scars = _scars(me)
        if scars.struck == BODY or points <= 0 or BLOWS.isdisjoint(harm.kinds):
            return points
        if scars.struck != GREAT_EYE:
            _scar(fight, me, Scars(central=scars.central, stalks=self._maim(fight, me, scars, points)))
            return 0
        points = min(points, me.max_hp // 3 - scars.central)
        _scar(fight, me, Scars(central=scars.central + points, stalks=scars.stalks))
        if scars.central + points >= me.max_hp // 3:
            fight.note(GREAT_EYE_LOST, me)
            for figure in fight.figures:
                figure.effects = tuple(e for e in figure.effects if not (isinstance(e, Quenched) and e.by == me.index))
        return points

    def _maim(self, fight: Fight, me: Figure, scars: Scars, points: int) -> tuple[int, ...]:
        living, stalks = self._living(me), list(scars.stalks or (-1,) * len(rays(self.caster)))
        place = living[fight.dice.roll(WHICH_STALK, me, Amount((len(living),))) - 1] if living[1:] else living[0]
        name = rays(self.caster)[place].name
        if scars.struck == STALK:
            had = stalks[place] if stalks[place] > 0 else fight.dice.roll(STALK_POINTS, me, _STALK_POINTS)
            fight.note(STALK_HURT, me, what=name, number=points)
        stalks[place] = max(had - points, 0) if scars.struck == STALK else 0
        if not stalks[place]:
            fight.note(EYE_LOST, me, what=name)
        return tuple(stalks)

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        if me.max_hp > me.real >= me.max_hp - me.max_hp // 3 + _scars(me).central:
            fight.note(BODY_BROKEN, me)
            slay(fight, me, SOURCE)


def _has_magic(foe: Figure) -> bool:
    devices = any(item.kind not in ("flask", "potion", "worn") for item in foe.sheet.items)
    return bool(foe.spells or foe.sheet.innate_spells or devices)


def _appeal(fight: Fight, me: Figure, foe: Figure, struck: list[Figure]) -> tuple[bool, int, int, int]:
    """Whom the referee named; then those not yet struck, the nearest and the greatest."""
    return foe.index not in me.declaration.targets, struck.count(foe), fight.field.distance(me, foe), -foe.sheet.level


@kind("eyes", merit="exceptional", changes="rate")
def eyes(arguments: Arguments) -> tuple[Power]:
    return (Eyes(caster=arguments.number("level", 1, 30, max(arguments.origin.level, 1))),)
