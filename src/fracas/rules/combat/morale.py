"""Morale (DMG 67; rulings morale-counting and morale-results)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from fracas.model.conditions import CANNOT_ACT, DEAD, DOWN, DYING, FLED, OUT, OVERBORNE, PINNED, SURRENDERED
from fracas.model.declarations import FALL_BACK, FLEE, STAND, STRIKE, SURRENDER, Declaration
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Band, Modifiers, Roll, Rule, Table
from fracas.model.sheet import Sheet
from fracas.rules.state.changes import lay, lift

FIGHTING_RETREAT = Declaration(FALL_BACK, mode=STRIKE)
MORALE: Table[tuple[Declaration, ...]] = Table(
    Roll("morale", "morale", "DMG 67", 100, secret=True),
    (
        Band(0, "holds", ()),
        Band(15, "falls back, fighting", (FIGHTING_RETREAT,)),
        Band(30, "retreats", (Declaration(FALL_BACK), Declaration(FLEE))),
        Band(50, "flees in panic", (Declaration(FLEE),)),
        Band(inf, "surrenders", (Declaration(SURRENDER),)),
    ),
)

SCORE = Rule("score", "DMG 67")
# Each with what it adds to the roll, smallest first. Each brings one check in a fight.
TRIGGERS = (
    (Rule("a quarter lost", "DMG 67"), 5),
    (Rule("leader unconscious", "DMG 67"), 10),
    (Rule("half lost", "DMG 67"), 15),
    (Rule("leader dead or fled", "DMG 67"), 30),
)
ENEMIES_SLAIN = Rule("enemies slain", "DMG 67")
ENEMIES_FLED = Rule("enemies fled", "DMG 67")
FRIENDS_SLAIN = Rule("friends slain", "DMG 67")
FRIENDS_FLED = Rule("friends fled", "DMG 67")
UNSCATHED = Rule("causing losses and taking none", "DMG 67")
MAULED = Rule("taking losses and causing none", "DMG 67")
OUTNUMBERED = Rule("outnumbered and outclassed", "DMG 67")
CHECKS_OUTFOUGHT = Rule("{who} faces a plainly stronger force", "ruling stronger-force")

ANIMAL_INTELLIGENCE = 1
BASE_LOYALTY = 50  # DMG 36-37


class Losses(NamedTuple):
    friends_slain: int = 0
    friends_fled: int = 0
    enemies_slain: int = 0
    enemies_fled: int = 0


@dataclass(frozen=True, kw_only=True)
class Tested(Effect):
    """The triggers that it has faced, as bits, and the losses as they stood at its last check."""

    id = "morale-tested"
    triggers: int
    losses: Losses


@dataclass(frozen=True, kw_only=True)
class Broken(Effect):
    """What its failed morale makes it do in the coming rounds. Flight goes on until it is away."""

    id = "morale-broken"
    course: tuple[Declaration, ...]

    def compels(self, fight: Fight, me: Figure) -> Declaration | None:
        step = self.course[0]
        if step.kind != SURRENDER and (me.conditions & (PINNED | DOWN) or not me.sheet.move):
            if step.kind == FLEE and (me.conditions & PINNED or not me.sheet.move):
                return Declaration(SURRENDER)
            return Declaration(STAND) if me.conditions & DOWN and not me.conditions & PINNED else None
        return step

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.declaration.kind in (STAND, FLEE):
            return
        if self.course[1:]:
            me.swap(self, Broken(name=self.name, course=self.course[1:]))
        elif self.course[0].kind != FLEE:
            lift(fight, me, self)


def checks_morale(sheet: Sheet) -> bool:
    return not (sheet.player or sheet.leader or sheet.traits.fearless or sheet.intelligence <= ANIMAL_INTELLIGENCE)


def score(sheet: Sheet, with_players: bool = False) -> int:
    """50, and 5 for each hit die above the first, and 1 for each bonus hit point. A henchman has his loyalty."""
    if sheet.morale is not None:
        return sheet.morale
    if with_players and sheet.classes:
        return BASE_LOYALTY
    return 50 + 5 * max(sheet.level - 1, 0) + (max(sheet.hit_dice.plus, 0) if sheet.hit_dice else 0)


def _might(sheet: Sheet) -> float:
    return sheet.level or 0.5


def can_be_outfought(sides: list[list[Sheet]]) -> bool:
    """Whether anyone might come to face a plainly stronger force, so that the count of blows could matter."""
    totals = [sum(map(_might, side)) for side in sides]
    rivals = (sum(totals) - total for total in totals)
    return any(
        checks_morale(sheet) and enemy >= 2 * _might(sheet)
        for side, enemy in zip(sides, rivals, strict=True)
        for sheet in side
    )


def check_all(fight: Fight, arriving: Sequence[Figure] = ()) -> None:
    """Every figure with cause to waver rolls, all against the same tally.

    Those `arriving` only take note of it, so that they are never tested on what happened before they came.
    """
    groups = [arriving] if arriving else fight.standing
    wavering = [figure for side in groups for figure in side if checks_morale(figure.sheet)]
    if not wavering:
        return
    sides = range(len(fight.sides))
    size, slain, fled, leader = ([0 for _ in sides] for _ in range(4))
    might = [0.0 for _ in sides]
    players = set()
    for figure in fight.figures:
        side, conditions = figure.side, figure.conditions
        size[side] += 1
        if figure.sheet.player:
            players.add(side)
        if not conditions & OUT:
            might[side] += _might(figure.sheet)
            continue
        if conditions & (DEAD | DYING):
            slain[side] += 1
        elif conditions & (FLED | SURRENDERED):
            fled[side] += 1
        if figure.sheet.leader:
            leader[side] |= 0b1000 if conditions & (DEAD | FLED | SURRENDERED) else 0b0010
    standing = [len(figures) for figures in fight.standing]
    hits = fight.hits or [0 for _ in sides]
    for figure in wavering:
        side = figure.side
        lost = max(1 - standing[side] / size[side], 1 - figure.hp / figure.max_hp)
        triggers = leader[side] | (lost >= 0.25) | (lost >= 0.5) << 2
        enemy_might = sum(might) - might[side]
        outfought = enemy_might >= 2 * might[side] and sum(hits) - hits[side] >= 2 * max(hits[side], 1)
        if arriving or ((triggers or outfought) and not figure.conditions & CANNOT_ACT & ~OVERBORNE):
            losses = Losses(slain[side], fled[side], sum(slain) - slain[side], sum(fled) - fled[side])
            if arriving:
                lay(fight, figure, Tested(triggers=triggers, losses=losses))
                continue
            swamped = enemy_might >= 3 * might[side] and sum(standing) >= 4 * standing[side]
            _check(fight, figure, score(figure.sheet, side in players), triggers, outfought, losses, swamped)


def _check(
    fight: Fight, figure: Figure, base: int, triggers: int, outfought: bool, losses: Losses, swamped: bool
) -> None:
    last = figure.effect(Tested)
    fresh = triggers & ~last.triggers if last else triggers
    if not (fresh or outfought) or figure.effect(Broken):
        return
    since = Losses(*(max(now - then, 0) for now, then in zip(losses, last.losses, strict=True))) if last else losses
    chance = {SCORE: base}
    for effect in figure.effects:
        effect.morale(figure, chance)
    if fresh:
        rule, addition = TRIGGERS[fresh.bit_length() - 1]
        chance[rule] = -addition
    else:
        fight.note(CHECKS_OUTFOUGHT, figure, secret=True)
    chance |= _tallies(since, swamped)
    tested = Tested(triggers=triggers | (last.triggers if last else 0), losses=losses)
    if last:
        figure.swap(last, tested)
    else:
        lay(fight, figure, tested)
    band = fight.dice.margin(MORALE, figure, chance)
    if band.result:
        lay(fight, figure, Broken(name="morale broken", course=band.result))


def _tallies(since: Losses, swamped: bool) -> Modifiers:
    """The book adds these to the roll; here they come off the chance."""
    return {
        ENEMIES_SLAIN: 10 * since.enemies_slain,
        ENEMIES_FLED: 5 * since.enemies_fled,
        FRIENDS_SLAIN: -10 * since.friends_slain,
        FRIENDS_FLED: -15 * since.friends_fled,
        UNSCATHED: 20 if since.enemies_slain and not since.friends_slain else 0,
        MAULED: -10 if since.friends_slain and not since.enemies_slain else 0,
        OUTNUMBERED: -20 if swamped else 0,
    }
