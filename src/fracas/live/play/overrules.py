"""What the referee can do to a fight by decree. It goes through the rules, so that all that should follow does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from fracas.books.names import fold
from fracas.books.weapons import Harm
from fracas.live.play import arms_and_orders, tools
from fracas.live.play.record import Step
from fracas.live.play.tools import REFEREE
from fracas.model import conditions, marks
from fracas.model.conditions import DEAD, DYING, HASTED, KNEELING, PRONE, SENSELESS, SLOWED, UNCONSCIOUS
from fracas.model.dice import SeededDice
from fracas.model.effects import LASTING, Effect
from fracas.model.events import Wounded
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Modifiers
from fracas.rules.combat import damage
from fracas.rules.effects.lasting.bonuses import Bonus
from fracas.rules.field.ranks import form_ranks
from fracas.rules.sequence import muster
from fracas.rules.sequence.round import mention_powers
from fracas.rules.state import changes

# A plus from the referee is always to the bearer's good, AC included.
_BONUSES = {
    "to hit": ("to_hit", 1),
    "damage": ("damage", 1),
    "AC": ("ac", -1),
    "saves": ("save", 1),
    "morale": ("spirit", 1),
}
BONUSES = tuple(_BONUSES)
# The conditions that another puts an end to, and that it brings with it.
_OUSTS = {PRONE: KNEELING, KNEELING: PRONE, HASTED: SLOWED, SLOWED: HASTED}
_BRINGS = {DYING: UNCONSCIOUS}


@dataclass(frozen=True, kw_only=True)
class Decree(Effect):
    """A condition or a reminder that the referee has laid on a figure. Nothing follows from its ending."""

    id = "decree"


class MoraleInPercent(Bonus):
    """The referee's `spirit` is in single percents, where the books' is in steps of five."""

    id = "morale-percent"

    def morale(self, me: Figure, modifiers: Modifiers) -> None:
        self._add(modifiers, self.spirit)


def _hurt(fight: Fight, figure: Figure, step: Step) -> None:
    if not figure.conditions & DEAD:
        damage.wound(fight, figure, step.number, Harm(step.why or REFEREE))


def _bruise(fight: Fight, figure: Figure, step: Step) -> None:
    if figure.conditions & DEAD:
        return
    figure.marks |= marks.NONE if figure.temporary else marks.NEWLY_BRUISED
    figure.temporary += step.number
    fight.tell(Wounded(figure.name, None, step.why or REFEREE, 0, step.number, figure.hp, figure.max_hp))
    if figure.hp <= 0:
        changes.inflict(fight, figure, UNCONSCIOUS, "DMG 72")


def _heal(fight: Fight, figure: Figure, step: Step) -> None:
    damage.heal(fight, figure, step.number, step.why or REFEREE)


def _hit_points(fight: Fight, figure: Figure, step: Step) -> None:
    """Unlike healing, this raises the dead and the maximum."""
    change = step.number - figure.hp
    if change < 0:
        _hurt(fight, figure, step._replace(number=-change))
        return
    figure.max_hp = max(figure.max_hp, step.number)
    figure.temporary = min(figure.temporary, figure.max_hp - step.number)
    figure.real = figure.max_hp - step.number - figure.temporary
    if figure.hp > 0 and figure.conditions & SENSELESS:
        changes.rid(fight, figure, SENSELESS, REFEREE)


def _make(fight: Fight, figure: Figure, step: Step) -> None:
    condition = conditions.BY_NAME[step.word]
    if condition == DEAD:
        damage.slay(fight, figure, REFEREE)
        return
    changes.rid(fight, figure, _OUSTS.get(condition, 0), REFEREE)
    condition |= _BRINGS.get(condition, 0)
    if step.rounds:
        changes.lay(
            fight, figure, Decree(name=step.why or step.word, rounds=step.rounds, conditions=condition), REFEREE
        )
    else:
        changes.inflict(fight, figure, condition, REFEREE)


def _clear(fight: Fight, figure: Figure, step: Step) -> None:
    for effect in figure.effects:
        if effect.name and fold(effect.name) == fold(step.word):
            changes.lift(fight, figure, effect, REFEREE)
    condition = conditions.BY_NAME.get(step.word, 0) & figure.conditions
    if condition & (DEAD | UNCONSCIOUS):
        _hit_points(fight, figure, step._replace(number=max(figure.hp, 1)))
    elif condition == DYING:
        damage.stop_bleeding(fight, figure)
    else:
        changes.rid(fight, figure, condition, REFEREE)


def _modify(fight: Fight, figure: Figure, step: Step) -> None:
    name = f"{step.why} {step.number:+d} {step.word}".strip()
    field, sign = _BONUSES[step.word]
    points: dict[str, Any] = {field: sign * step.number}
    label = step.why or "referee"
    kind = MoraleInPercent if field == "spirit" else Bonus
    bonus = kind(name=name, rounds=step.rounds or LASTING, label=label, source=REFEREE, adds=True, **points)
    changes.lay(fight, figure, bonus)


def _effect(fight: Fight, figure: Figure, step: Step) -> None:
    changes.lay(fight, figure, Decree(name=step.word, rounds=step.rounds or LASTING))


def _skip(fight: Fight, figure: Figure, step: Step) -> None:
    figure.marks |= marks.SKIPS


def _hide(fight: Fight, figure: Figure, step: Step) -> None:
    if step.kind == "reveal" and figure.index in fight.lurking:
        arms_and_orders.give_orders(fight, figure, step._replace(word="default"))
    figure.sheet = replace(figure.sheet, hidden=step.kind == "hide")


def _place(fight: Fight, figure: Figure, step: Step) -> None:
    changes.disengage(fight, figure)
    fight.field.place(figure, step.number)
    figure.target = NOBODY


def _reinforce(fight: Fight, step: Step, generator: Random) -> None:
    if step.word not in fight.sides:
        fight.sides += (step.word,)
        fight.hits += (0,) if fight.hits else ()
    first, side = len(fight.figures), fight.sides.index(step.word)
    for sheet in step.sheets:
        fight.figures += muster.enlist_with_mount(
            len(fight.figures), sheet, side, SeededDice(generator).total, fight.rulings
        )
    for figure in fight.figures[first:]:
        fight.field.place(figure, step.number)
    fight.count_standing()
    mention_powers(fight, fight.figures[-len(step.sheets) :])
    if fight.ruleset.morale:
        fight.ruleset.morale(fight, arriving=fight.figures[first:])


_FOR_EACH: dict[str, Callable[[Fight, Figure, Step], None]] = {
    "bruise": _bruise,
    "heal": _heal,
    "hp": _hit_points,
    "make": _make,
    "clear": _clear,
    "modify": _modify,
    "effect": _effect,
    "skip": _skip,
    "hide": _hide,
    "reveal": _hide,
    "place": _place,
    arms_and_orders.WIELD: arms_and_orders.wield,
    arms_and_orders.ORDERS: arms_and_orders.give_orders,
    arms_and_orders.COVER: arms_and_orders.take_cover,
}
KINDS = frozenset({*_FOR_EACH, *tools.KINDS, "add", "note", "end", "continue"})
# These go by how a figure stands, so they wait for the question if the act in progress has already changed that.
OF_THE_MOMENT = frozenset({*tools.KINDS, "bruise", "heal", "hp", "make", "clear"})


def apply(fight: Fight, step: Step, seed: int) -> None:
    if step.kind == "add":
        _reinforce(fight, step, Random(f"{seed}/{len(fight.figures)}"))
    elif step.kind in tools.KINDS:
        tools.use(fight, step, seed)
    elif step.kind == "hp":
        # It takes effect before the act in progress, so it allows for what that act has already done.
        for index, shown in zip(step.who, step.shown, strict=True):
            figure = fight.figures[index]
            _hit_points(fight, figure, step._replace(number=step.number + figure.hp - shown))
    else:
        for index in step.who:
            _FOR_EACH[step.kind](fight, fight.figures[index], step)
    if step.kind in ("hide", "reveal", arms_and_orders.ORDERS):
        fight.count_standing()
    if step.kind in ("add", "place") or (step.kind == "reveal" and fight.scene.width):
        form_ranks(fight)
    changes.judge(fight)
