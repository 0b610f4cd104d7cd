"""The sequence of a fight: meet, then round after round, then the reckoning (DMG 61)."""

from collections.abc import Collection

from fracas.model.conditions import DEAD, DYING, LOST
from fracas.model.events import Ended, Phase, Roster
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.effects.survey import from_the_start
from fracas.rules.sequence import declaring, experience, surprise
from fracas.rules.sequence.order import order_round
from fracas.rules.sequence.upkeep import upkeep
from fracas.rules.state import quarter
from fracas.rules.state.changes import judge

MOST_ROUNDS = 1000  # ruling stalemate
FATES = {
    "captured": Rule("taken captive: {what}", "ruling quarter"),
    "dies": Rule("left to foes who give no quarter: {what}", "ruling quarter"),
}

STOCK = Rule("charges and missiles left to {who}: {what}", "ruling item-charges")


def begin(fight: Fight) -> None:
    """Queue what comes before round 1. The queue is empty again between rounds, and only then."""
    if fight.log:
        fight.tell(fight.roster())
        fight.tell(Phase("meeting"))
        mention_powers(fight, fight.figures)
    judge(fight)
    scene = fight.scene
    if scene.surprise == "none" and scene.distance is not None:
        surprise.place_sides(fight, scene.distance)
    else:
        fight.then(surprise.meet, None)


def mention_powers(fight: Fight, figures: list[Figure]) -> None:
    """Once for each kind of creature."""
    for figure in {(figure.sheet.group or figure.name): figure for figure in reversed(figures)}.values():
        if topics := from_the_start(figure.sheet):
            fight.hand_over(figure, "; ".join(topics), figure.sheet.notes)


def open_round(fight: Fight) -> None:
    fight.round += 1
    if fight.log:
        fight.log.round, fight.log.in_act = fight.round, False
        fight.tell(Phase("round", fight.round))
    fight.queue += ((upkeep, None), (declare, None))
    declaring.stir(fight)


def declare(fight: Fight, _: None) -> None:
    fight.queue.append((order_round, declaring.declare_all(fight)))


def advance(fight: Fight) -> None:
    """Take one step, opening a new round if the last is done."""
    if fight.queue:
        fight.step()
    else:
        open_round(fight)


def fight_out(fight: Fight, rounds: int = MOST_ROUNDS) -> None:
    """Go on until the fight is over, or this many rounds have been fought in all."""
    queue = fight.queue
    while not fight.over:
        if queue:
            step, detail = queue.pop()
            step(fight, detail)
        elif fight.round < rounds:
            open_round(fight)
        else:
            break


def finish(fight: Fight, rewarded: Collection[str] = ()) -> None:
    """Log how it ended, what is left for the referee, and the experience for foes not yet `rewarded`."""
    if not fight.log:
        return
    fight.log.in_act = False
    if not isinstance(fight.log.events[-1] if fight.log.events else None, Roster):
        fight.tell(fight.roster())
    fight.tell(Phase("aftermath"))
    winner = fight.winner if fight.over else None
    fight.tell(Ended(None if winner is None else fight.sides[winner], fight.round, fight.over))
    if not fight.over:
        return
    for figure in fight.figures:
        if figure.conditions & DYING:
            fight.hand_over(figure, "dying", "loses a hit point a round until bound, and dies at -10")
        for effect in () if figure.conditions & DEAD else figure.effects:
            effect.aftermath(fight, figure)
        if figure.sheet.player and figure.spent:
            _tell_stock(fight, figure)
    _tell_fates(fight)
    if award := experience.award(fight, rewarded):
        fight.tell(award)


def _tell_stock(fight: Fight, figure: Figure) -> None:
    counted = {item.label for item in figure.sheet.items if item.kind in ("wand", "device", "ammunition")}
    if used := [f"{name}: {left}" for name, left in figure.stock.items() if name in counted and name in figure.spent]:
        fight.note(STOCK, figure, what="; ".join(used))


def _tell_fates(fight: Fight) -> None:
    """What the players do with the beaten is their own affair."""
    if any(figure.sheet.player and figure.own_side == fight.winner for figure in fight.figures):
        return
    living = [figure for figure in fight.figures if not figure.conditions & (LOST | DYING)]
    for fate, rule in FATES.items():
        if names := [figure.name for figure in living if quarter.fate(fight, figure) == fate]:
            fight.note(rule, what=", ".join(names))
