"""What a failed save against a touch, a breath, a gaze or an aura does to its victim."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fracas.books.amounts import Amount
from fracas.books.matrices import Save
from fracas.books.weapons import Harm
from fracas.model import conditions as c
from fracas.model.declarations import BLOWS, CLOSE, WAIT, Declaration
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule, named
from fracas.rules.combat import poison
from fracas.rules.combat.damage import slay
from fracas.rules.combat.saves import saves
from fracas.rules.field import panic
from fracas.rules.powers import immune_to
from fracas.rules.powers.arguments import Arguments, Time
from fracas.rules.powers.base import MM, Words, is_one_of
from fracas.rules.powers.durations import rounds_of, upkeeps_of, yet_to_run
from fracas.rules.powers.vocabulary import creatures, saving_throw
from fracas.rules.state.changes import come_round, inflict, lay, lift, rid
from fracas.rules.state.hooks import resisted

NAUSEA = Rule("nausea", MM)
EXEMPT = Rule("{who} is proof against this {what}", MM)
RETCHES = Rule("{who} is sickened, and fights at -{number}", MM)
WEAKENS = Rule("{who} is revolted, and will weaken for {number:round}", MM)
LURED = Rule("{who} is drawn helplessly towards {target}", "ruling lure")
UNLURED = Rule("{who} is no longer entranced", "ruling lure")

WEAK_FOR = 10  # Rounds after the last point is lost.
_LEAST_STRENGTH = 3


class Affliction(NamedTuple):
    """An `effect`, and the save against it. `points` are those lost to hit, or of strength each round."""

    effect: str
    save: Save | None
    adjustment: int = 0
    time: Time | None = None
    points: int = 0
    exempt: Words = ()

    def harm(self, name: str, *kinds: str) -> Harm:
        poisonous = ("poison",) if self.save == "poison" else ()
        return Harm(name, frozenset((*_EFFECTS[self.effect].kinds, *poisonous, *kinds)))

    def is_moot(self, victim: Figure) -> bool:
        """Whether the victim is past caring about it."""
        return bool(victim.conditions & (c.GONE | _EFFECTS[self.effect].moot))

    def could_touch(self, victim: Figure, harm: Harm) -> bool:
        return not (self.is_moot(victim) or is_one_of(victim.sheet, self.exempt) or immune_to(victim, harm.kinds))

    def befall(self, fight: Fight, by: Figure, victim: Figure, harm: Harm) -> bool:
        """Immunity, then the save, then the effect. Returns whether it took."""
        if self.is_moot(victim):
            return False
        if is_one_of(victim.sheet, self.exempt):
            fight.note(EXEMPT, victim, what=harm.name)
            return False
        if resisted(fight, victim, harm):
            return False
        if self.save and saves(fight, victim, self.save, harm, by, {named(f"this {harm.name}", MM): self.adjustment}):
            return False
        _EFFECTS[self.effect].work(fight, by, victim, self)
        return True


@dataclass(frozen=True, kw_only=True)
class Stricken(Effect):
    """A condition laid on it for a time."""

    def expired(self, fight: Fight, me: Figure) -> None:
        if self.conditions & (c.ASLEEP | c.UNCONSCIOUS) and me.hp > 0:
            come_round(fight, me)

    def ended(self, fight: Fight, me: Figure) -> None:
        if self.conditions & c.UNCONSCIOUS and me.hp <= 0:
            inflict(fight, me, c.UNCONSCIOUS, "")  # Its wounds keep it so.

    def aftermath(self, fight: Fight, me: Figure) -> None:
        if self.conditions & c.OUT:
            fight.hand_over(me, self.name, yet_to_run(self.rounds))


class Petrified(Stricken):
    ends_with_fight = False


@dataclass(frozen=True, kw_only=True)
class Sickened(Effect):
    name: str = "nausea"
    penalty: int

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        modifiers[NAUSEA] = -self.penalty


@dataclass(frozen=True, kw_only=True)
class Weakening(Effect):
    name: str = "weakening"
    points: int

    def upkeep(self, fight: Fight, me: Figure) -> None:
        from fracas.rules.powers.drains import sap

        points = min(self.points, me.sheet.strength.score - _LEAST_STRENGTH)
        if points > 0 and not me.conditions & c.GONE:
            sap(fight, me, "strength", points, self.rounds + WEAK_FOR)


@dataclass(frozen=True, kw_only=True)
class Lured(Effect):
    """It walks to the singer and stands there, until it is wounded or the song stops."""

    name: str = "lured"

    def compels(self, fight: Fight, me: Figure) -> Declaration | None:
        singer = fight.figures[self.by]
        if singer.conditions & c.OUT:
            return None
        stuck = (
            me.engaged or me.conditions & (c.PINNED | c.DOWN) or fight.field.together(me, singer) or not me.sheet.move
        )
        return Declaration(WAIT) if stuck else Declaration(CLOSE, (self.by,))

    def refuses(self, fight: Fight, me: Figure, declaration: Declaration) -> str:
        entranced = not fight.figures[self.by].conditions & c.OUT
        return f"{me.name} is entranced" if entranced and declaration.kind in BLOWS else ""

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        self._end(fight, me)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        if fight.figures[self.by].conditions & c.OUT:
            self._end(fight, me)

    def _end(self, fight: Fight, me: Figure) -> None:
        if me.hp > 0 and not me.conditions & c.OUT:
            fight.note(UNLURED, me)
        lift(fight, me, self)


Work = Callable[[Fight, Figure, Figure, Affliction], None]


def _condition(name: str, condition: int, kind: type[Stricken] = Stricken) -> Work:
    def work(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
        rounds = upkeeps_of(fight, by, affliction.time, name)
        lay(fight, victim, kind(name=name, conditions=condition, rounds=rounds), MM)

    return work


def _die(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    if affliction.save == "poison":
        poison.succumb(fight, victim)
    else:
        slay(fight, victim, MM)


def _flee(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    if affliction.time:
        panic.rout(fight, victim, rounds_of(fight, by, affliction.time, "flight"), "fear", MM)
    else:
        lay(fight, victim, panic.Panic(name="fear"), MM)


def _slow(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    if victim.conditions & c.HASTED:
        rid(fight, victim, c.HASTED, MM)
    else:
        _condition("slowness", c.SLOWED)(fight, by, victim, affliction)


def _confuse(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    from fracas.rules.spells.confusion import Confused

    rounds = upkeeps_of(fight, by, affliction.time, "confusion")
    lay(fight, victim, Confused(name="confusion", spell="confusion", by=by.index, rounds=rounds), MM)


def _sicken(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    if not victim.effect(Sickened):
        fight.note(RETCHES, victim, number=affliction.points)
        lay(fight, victim, Sickened(penalty=affliction.points, rounds=upkeeps_of(fight, by, affliction.time, "nausea")))


def _weaken(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    rounds = rounds_of(fight, by, affliction.time or Time(Amount((6,))), "weakening")
    fight.note(WEAKENS, victim, number=rounds)
    lay(fight, victim, Weakening(points=affliction.points, rounds=rounds))


def _lure(fight: Fight, by: Figure, victim: Figure, affliction: Affliction) -> None:
    fight.note(LURED, victim, by)
    lay(fight, victim, Lured(by=by.index, rounds=upkeeps_of(fight, by, affliction.time, "enchantment")))


class _Kind(NamedTuple):
    """`moot` holds the conditions that leave no room for it."""

    work: Work
    save: Save
    kinds: tuple[str, ...]
    moot: int
    timed: bool = True


_EFFECTS = {
    "death": _Kind(_die, "death", (), c.POISONED, timed=False),
    "stone": _Kind(_condition("petrification", c.PETRIFIED, Petrified), "petrification", ("petrification",), 0, False),
    "paralysis": _Kind(_condition("paralysis", c.PARALYSED), "paralysis", ("paralysis",), c.PARALYSED | c.SENSELESS),
    "sleep": _Kind(_condition("sleep", c.ASLEEP), "spell", ("sleep",), c.ASLEEP | c.SENSELESS),
    "faint": _Kind(_condition("faint", c.UNCONSCIOUS), "poison", (), c.SENSELESS),
    "charm": _Kind(_condition("charm", c.CHARMED), "spell", ("charm", "mind"), c.CHARMED | c.SENSELESS),
    "slow": _Kind(_slow, "spell", ("slow",), c.SLOWED | c.SENSELESS),
    "confusion": _Kind(_confuse, "spell", ("confusion", "mind"), c.CONFUSED | c.OUT),
    "flee": _Kind(_flee, "spell", ("fear", "mind"), c.OUT),
    "lure": _Kind(_lure, "spell", ("charm", "mind"), c.OUT),
    "nausea": _Kind(_sicken, "poison", ("gas",), c.OUT),
    "lose_strength": _Kind(_weaken, "poison", ("gas",), c.OUT),
}
EFFECTS = tuple(_EFFECTS)


def affliction(arguments: Arguments, effect: str, usual_save: Save | None = None) -> Affliction:
    """Read the arguments that go with this effect."""
    save, adjustment = saving_throw(arguments, usual_save or _EFFECTS[effect].save)
    time = arguments.time("for" if effect == "lose_strength" else "duration") if _EFFECTS[effect].timed else None
    points = 0
    if effect == "nausea":
        points = -arguments.number("to_hit", -20, -1, -2)
    elif effect == "lose_strength":
        points = arguments.number("per_round", 1, 25, 1)
    return Affliction(effect, save, adjustment, time, points, creatures(arguments, "except"))
