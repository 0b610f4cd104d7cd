"""Rolls initiative and turns the declarations into a queue of steps: steps 7 to 10 of the ordering algorithm."""

from collections.abc import Iterable
from itertools import groupby

from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import CANNOT_ACT, SLOWED
from fracas.model.events import Initiative, Ordered
from fracas.model.fight import Fight, Step
from fracas.model.figure import NOBODY, Figure
from fracas.rules.combat import routines, slots
from fracas.rules.combat.slots import Act, Key
from fracas.rules.sequence import placing
from fracas.rules.sequence.acts import take, take_together
from fracas.rules.sequence.placing import CONTACT, LEADING, MIDDLE, ORDINARY, TIMED
from fracas.rules.state.changes import judge, settle, settle_all
from fracas.rules.weaponless import ua

_TIMED = d.APPROACHES | d.VOLLEYS | {d.CAST, d.USE}
_LEAVING = (d.FALL_BACK, d.FLEE)
_SHARING = d.WEAPONLESS | {d.CAST}  # Acts that may need others of their block or segment taken into account.

Blocks = dict[Key, list[Act]]


def order_round(fight: Fight, actors: tuple[int, ...]) -> None:
    """`actors` are those who can act, in the order of their declarations."""
    figures = fight.figures
    others = {index: figures[index] for index in actors if not routines.is_plain(fight, figures[index])}
    faces_matter = bool(others) and _faces_matter(fight, others.values())
    dice = tuple(fight.dice.initiative(fight.sides, faces_matter))
    if fight.log:
        fight.tell(Initiative(tuple(zip(fight.sides, dice, strict=True))))
    this = placing.prepare(fight, others.values(), dice) if others else None
    # One plain blow goes by initiative alone, unless it may be racing a spell or meeting a charge.
    usual = placing.usual_places(dice)
    racing = this is not None and bool(this.casting or this.chargers)
    blocks: Blocks = {}
    for index in actors:
        figure = figures[index]
        if this and (racing or index in others):
            for key, slot in placing.places(fight, figure, this):
                blocks.setdefault(key, []).append((index, slot))
        else:
            key, slot = usual[figure.side]
            figure.blows = 1
            blocks.setdefault(key, []).append((index, slot))
    varied = this is not None and any(figure.declaration.kind in _SHARING for figure in others.values())
    steps = _steps(fight, blocks, varied)
    if fight.log:
        _tell_order(fight, steps)
    steps.reverse()
    fight.queue += steps


def _faces_matter(fight: Fight, figures: Iterable[Figure]) -> bool:
    """Whether anything is timed in segments or adjusts its die. If not, only who rolled higher counts."""
    if len(fight.sides) > 2 or fight.rulings.weaponless_system != "dmg":
        return True
    return any(figure.declaration.kind in _TIMED or figure.conditions & SLOWED for figure in figures)


def _steps(fight: Fight, blocks: Blocks, varied: bool) -> list[Step]:
    steps: list[Step] = []
    if not varied:
        for key in sorted(blocks):
            steps += _block(fight, key, blocks[key], varied)
        return steps
    for _, group in groupby(sorted(blocks), key=lambda key: key[:2]):
        keys = list(group)
        casters = tuple(index for key in keys if key[2] == TIMED for index, _ in blocks[key])
        # A spell ignores what blows of its own segment do to the caster, but not what a quicker spell does.
        raced = bool(casters) and keys[0][2] != TIMED
        if raced:
            steps.append((look_back, casters))
        steps += (step for key in keys if key[2] != TIMED for step in _block(fight, key, blocks[key], varied))
        if raced:
            steps.append((_expose, casters))
        steps += (step for key in keys if key[2] == TIMED for step in _block(fight, key, blocks[key], varied))
        if raced:
            steps.append((look_ahead, casters))
    return steps


def _block(fight: Fight, key: Key, acts: list[Act], varied: bool) -> list[Step]:
    """Friends act one after another. Foes level with each other act together, or by speed factor."""
    figures = fight.figures
    side = figures[acts[0][0]].side
    for index, _ in acts:
        if figures[index].side != side:
            break
    else:
        return _batched(fight, acts) if varied else [(take, act) for act in acts]
    if key[2] == TIMED:
        casters = tuple(index for index, _ in acts)
        return [(look_back, casters), *_together(fight, acts), (look_ahead, casters)]
    steps = _together(fight, acts) if key[2] == CONTACT or key[4] == LEADING else _by_speed(fight, key, acts)
    return steps if fight.rulings.weaponless_system == "dmg" else [(ua.begin_together, tuple(acts)), *steps]


def _batched(fight: Fight, acts: list[Act]) -> list[Step]:
    """Weaponless attacks on one target are made as one step, in the place of the first."""
    together = ua.GROUP_MODES.get(fight.rulings.weaponless_system, d.WEAPONLESS)
    batches: dict[tuple[int, int], list[Act]] = {}
    for number, act in enumerate(acts):
        figure = fight.figures[act[0]]
        shared = figure.declaration.kind in together and figure.target != NOBODY
        batches.setdefault((NOBODY, figure.target) if shared else (number, 0), []).append(act)
    return [(take, batch[0]) if len(batch) == 1 else (take_together, tuple(batch)) for batch in batches.values()]


def _together(fight: Fight, acts: list[Act]) -> list[Step]:
    if len(acts) == 1:
        return [(take, acts[0])]
    return [(_open_group, None), *_batched(fight, acts), (_close_group, None)]


def _by_speed(fight: Fight, key: Key, acts: list[Act]) -> list[Step]:
    """Weapon blows by rising speed factor, and then all that have none, as if at the same moment (DMG 66)."""
    groups: dict[float, list[Act]] = {}
    factors: dict[int, tuple[int, slots.Slot]] = {}
    rest = []
    for index, slot in acts:
        figure = fight.figures[index]
        factor = routines.speed_factor(fight, figure) if figure.declaration.kind in d.BLOWS else None
        if factor is None:
            rest.append((index, slot))
            continue
        slot = slot._replace(why=slots.BY_SPEED, factor=factor) if slot.why is slots.TIED else slot
        groups.setdefault(factor, []).append((index, slot))
        factors[index] = factor, slot
    # Whoever leaves does so after the bites of the same moment, whichever side is listed first.
    rest.sort(key=lambda act: fight.figures[act[0]].declaration.kind in _LEAVING)
    if not groups:
        return _together(fight, rest)
    if fight.rulings.speed_extra_blows and key[0] == MIDDLE and key[2] == ORDINARY:
        _add_extra_blows(fight, factors, groups)
    steps = [step for factor in sorted(groups) for step in _together(fight, groups[factor])]
    if not rest:
        return steps
    late = tuple(index for index, _ in rest)
    return [(look_back, late), *steps, *_together(fight, rest), (look_ahead, late)]


def _add_extra_blows(fight: Fight, factors: dict[int, tuple[int, slots.Slot]], groups: dict[float, list[Act]]) -> None:
    """Between two figures with one routine each, striking each other (ruling speed-extra-blows)."""
    for index, (low, slot) in factors.items():
        figure = fight.figures[index]
        if figure.target not in factors or fight.figures[figure.target].target != index:
            continue
        high, their_slot = factors[figure.target]
        if slot.routines > 1 or their_slot.routines > 1 or high - low < min(2 * low, 5):
            continue
        extra = (index, slot._replace(why=slots.EXTRA_BLOW, role="extra"))
        groups.setdefault(low + 0.5, []).append(extra)
        if high - low >= 10:
            groups[high].append(extra)


def _open_group(fight: Fight, _: None) -> None:
    fight.unsettled = ()
    if fight.log:
        fight.log.beats += 1


def _close_group(fight: Fight, _: None) -> None:
    settle_all(fight)


def look_back(fight: Fight, indexes: tuple[int, ...]) -> None:
    """From now, those of these who can act will do so whatever is done to them."""
    fight.looking_back += 1
    for index in indexes:
        figure = fight.figures[index]
        if not (figure.settled & CANNOT_ACT or (figure.engaged and figure.declaration.kind in d.VOLLEYS)):
            figure.marks |= marks.LOOKS_BACK


def _expose(fight: Fight, indexes: tuple[int, ...]) -> None:
    for index in indexes:
        if not fight.figures[index].settled & CANNOT_ACT:
            fight.figures[index].marks &= ~marks.LOOKS_BACK


def look_ahead(fight: Fight, indexes: tuple[int, ...]) -> None:
    fight.looking_back -= 1
    for index in indexes:
        fight.figures[index].marks &= ~marks.LOOKS_BACK
        settle(fight, fight.figures[index])
    judge(fight)


def _tell_order(fight: Fight, steps: list[Step]) -> None:
    acts = [
        act for step, detail in steps for act in ([detail] if step is take else detail if step is take_together else ())
    ]
    fight.tell(Ordered(tuple(slots.planned(fight, fight.figures[index], slot) for index, slot in acts)))
