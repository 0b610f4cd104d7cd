"""A weaponless attack from first to last: fend, variable, chance, result, and whatever follows (DMG 72-73)."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fracas.books.amounts import Amount
from fracas.model import marks
from fracas.model.conditions import ASLEEP, CANNOT_ACT, DOWN, GONE, GRAPPLED, PRONE, SENSELESS
from fracas.model.declarations import GRAPPLE, OVERBEAR, PUMMEL
from fracas.model.fight import Fight, Step
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, Table
from fracas.rules.combat.slots import resume
from fracas.rules.field import crowding
from fracas.rules.state.changes import able
from fracas.rules.state.hands import drop
from fracas.rules.state.hooks import deflected, turn_hostile
from fracas.rules.weaponless import grapple, holds, overbear, pummel
from fracas.rules.weaponless.bout import Bout, Sequel, harm, implement
from fracas.rules.weaponless.fending import fends_off

VARIABLE = Roll("variable", "variable", "DMG 72", secret=True)
COLUMN = Rule("matrix column", "DMG 72")
_MOST_TUMBLING = 20
TUMBLING = Rule("tumbling", "UA 24")
OWN_VARIABLE = Rule("variable", "DMG 72")
DEFENDER_VARIABLE = Rule("defender's variable", "DMG 72")
FREES_HANDS = Rule("{who} drops the {what} to have both hands free", "DMG 72")
SECOND_ATTACK = Rule("{who} pummels {target} a second time", "ruling pummel-attacks")
TRIES_AGAIN = Rule("{who} tries at once to {what} {target} again", "DMG 73")
RESULTS = Rule("results follow all the chance rolls", "ruling group-resolution")
COUNTERS = Rule("{who} counters, trying to {what} {target}", "ruling counter")


class Mode(NamedTuple):
    chance: Callable[[Fight, Bout], Modifiers]
    result_modifiers: Callable[[Fight, Bout], Modifiers]
    table: Table[Any]
    result: Callable[[Fight, Bout, Modifiers], Sequel]
    repeats: tuple[marks.Marks, ...] = ()  # A mark for each that a figure may have in a round.


MODES: dict[str, Mode] = {
    PUMMEL: Mode(pummel.chance, pummel.result_modifiers, pummel.PUMMELLING, pummel.result),
    GRAPPLE: Mode(grapple.chance, grapple.result_modifiers, grapple.GRAPPLING, grapple.result, grapple.REPEATS),
    OVERBEAR: Mode(overbear.chance, overbear.result_modifiers, overbear.OVERBEARING, overbear.result, overbear.REPEATS),
}
_NO_COUNTER = marks.HAS_COUNTERED | marks.FENDED_OFF | marks.CASTING | marks.SURPRISED


class Attempt(NamedTuple):
    """One try at a weaponless attack, as it waits in the queue."""

    attacker: int
    defender: int
    mode: str
    number: int = 1
    counter: bool = False
    own_variable: int = 0  # Those kept for the result.
    defender_variable: int = 0
    blow: int = 1


def refusal(attacker: Figure, defender: Figure | None, mode: str) -> str:
    """Why this mode cannot be used, or nothing."""
    hugs = mode == GRAPPLE and any(effect.hugs for effect in attacker.effects)
    if mode != OVERBEAR and attacker.sheet.shape != "humanoid" and not hugs:
        return f"{attacker.name} has no hands to {mode} with"
    if attacker.settled & GRAPPLED:
        held_by = holds.holders(attacker)
        if mode != GRAPPLE or (defender and held_by and defender.index not in held_by):
            return f"{attacker.name} is held, and can only grapple back or use a dagger, claws or teeth"
    if mode == OVERBEAR and attacker.settled & PRONE:
        return f"{attacker.name} cannot overbear from the ground"
    if defender is None:
        return ""
    if defender.sheet.shape in ("bodiless", "shapeless"):
        return f"{defender.name} has no body to take hold of"
    if mode == OVERBEAR and defender.settled & (DOWN | SENSELESS):
        return f"{defender.name} is already down"
    return ""


def bout_of(fight: Fight, attempt: Attempt) -> Bout:
    attacker, defender = fight.figures[attempt.attacker], fight.figures[attempt.defender]
    charging = bool(attacker.marks & marks.CHARGING) and attempt.number == 1 and not attempt.counter
    return Bout(attacker, defender, crowding.facing(fight, attacker, defender), implement(attacker), charging)


def open_attack(fight: Fight, attacker: Figure, defender: Figure, mode: str, alone: bool) -> list[Step]:
    """As far as the chance roll. Gives the steps that wait until all have rolled (ruling group-resolution)."""
    attempt = Attempt(attacker.index, defender.index, mode)
    turn_hostile(fight, attacker)
    if mode == GRAPPLE:
        drop(fight, attacker, FREES_HANDS)
    if deflected(fight, defender, attacker, harm(mode)) or fends_off(fight, bout_of(fight, attempt)):
        return []
    steps: list[Step] = []
    if alone:
        steps.append((_roll_chance, attempt))
    elif landed := _try(fight, attempt):
        steps.append((_result, landed))
    if mode == PUMMEL:
        steps.append((_attempt, attempt._replace(number=pummel.ATTACKS)))
    return steps


def _goes_on(fight: Fight, attempt: Attempt) -> bool:
    attacker, defender = fight.figures[attempt.attacker], fight.figures[attempt.defender]
    beaten = defender.conditions & SENSELESS and not attacker.marks & marks.FINISHING
    return able(attacker) and not beaten and not defender.conditions & GONE


def _attempt(fight: Fight, attempt: Attempt) -> None:
    """A second pummel, a repeat or a counter. None of them can be fended off."""
    attacker, defender = fight.figures[attempt.attacker], fight.figures[attempt.defender]
    if not _goes_on(fight, attempt) or refusal(attacker, defender, attempt.mode):
        return
    if not attempt.counter:
        resume(fight, attacker, defender, RESULTS)
    if attempt.number > 1:
        fight.note(SECOND_ATTACK if attempt.mode == PUMMEL else TRIES_AGAIN, attacker, defender, attempt.mode)
    else:
        fight.note(COUNTERS, attacker, defender, attempt.mode)
        turn_hostile(fight, attacker)
        if attempt.mode == GRAPPLE:
            drop(fight, attacker, FREES_HANDS)
    _roll_chance(fight, attempt)


def chance_of(fight: Fight, bout: Bout, mode: str) -> Modifiers:
    skill = min(bout.attacker.sheet.traits.tumbling, _MOST_TUMBLING)
    return MODES[mode].chance(fight, bout) | ({TUMBLING: skill} if skill else {})


def _roll_chance(fight: Fight, attempt: Attempt) -> None:
    if landed := _try(fight, attempt):
        fight.then(_result, landed)


def _try(fight: Fight, attempt: Attempt) -> Attempt | None:
    bout = bout_of(fight, attempt)
    attacker, defender = bout.attacker, bout.defender
    automatic = pummel.automatic(fight, bout) if attempt.mode == PUMMEL else None
    chance = {} if automatic else chance_of(fight, bout, attempt.mode)
    sure = automatic is not None or sum(chance.values()) >= 100
    aware = not defender.conditions & (SENSELESS | ASLEEP)
    spenders = [(attacker, defender, 6, 1, OWN_VARIABLE), (defender, attacker, 4, -1, DEFENDER_VARIABLE)][: 1 + aware]
    kept = [0, 0]
    for place, (figure, foe, sides, sign, rule) in enumerate(spenders):
        column = {COLUMN: figure.sheet.column}
        if _on_result(fight, figure, foe, sure):
            kept[place] = fight.dice.roll(VARIABLE, figure, Amount((sides,)), column)
        else:
            chance[rule] = fight.dice.towards_chance(VARIABLE, figure, sides, column, sign)
    # Off the record only their difference matters, and exact odds have fewer cases to follow.
    mine, theirs = kept if fight.log else (kept[0] - kept[1], 0)
    attempt = attempt._replace(own_variable=mine, defender_variable=theirs)
    if automatic:
        fight.note(automatic, attacker, defender)
        return attempt
    roll = {PUMMEL: pummel.CHANCE, GRAPPLE: grapple.CHANCE, OVERBEAR: overbear.chance_roll(fight)}[attempt.mode]
    return attempt if fight.dice.at_most(roll, attacker, chance, defender) else None


def _on_result(fight: Fight, figure: Figure, foe: Figure, sure: bool) -> bool:
    """As declared; otherwise on the chance, unless that is already certain (ruling variable-default)."""
    options = ("result", "chance") if sure else ("chance", "result")
    stated = figure.declaration.variable or figure.sheet.variable
    return (stated or fight.tactics.choose(fight, figure, foe, "variable", options)) == "result"


def _result(fight: Fight, attempt: Attempt) -> None:
    if not _goes_on(fight, attempt):
        return
    bout = bout_of(fight, attempt)
    if attempt.blow == 1 and not attempt.counter:
        resume(fight, bout.attacker, bout.defender, RESULTS)
    if attempt.blow == 1 and attempt.mode == PUMMEL:
        pummel.begin_series(fight, bout)
    variables: Modifiers = {OWN_VARIABLE: attempt.own_variable, DEFENDER_VARIABLE: -attempt.defender_variable}
    sequel = MODES[attempt.mode].result(fight, bout, variables)
    if sequel == "another blow":
        if attempt.blow < pummel.MOST_BLOWS and not bout.defender.conditions & SENSELESS:
            fight.then(_result, attempt._replace(blow=attempt.blow + 1))
    elif sequel == "again":
        if repeat := next((mark for mark in MODES[attempt.mode].repeats if not bout.attacker.marks & mark), None):
            bout.attacker.marks |= repeat
            fresh = Attempt(attempt.attacker, attempt.defender, attempt.mode, attempt.number + 1, attempt.counter)
            fight.then(_attempt, fresh)
    elif sequel == "counter" and not attempt.counter:
        _offer_counter(fight, bout, attempt.mode)


def _offer_counter(fight: Fight, bout: Bout, mode: str) -> None:
    """Undeclared, an unarmed defender answers in kind and an armed one declines (ruling counter)."""
    attacker, defender = bout.attacker, bout.defender
    if defender.marks & _NO_COUNTER or defender.conditions & CANNOT_ACT or defender.effect(holds.Holding):
        return
    legal = [other for other in MODES if not refusal(defender, attacker, other)]
    if not legal:
        return
    default = mode if mode in legal and defender.melee_weapon is None else "no"
    options = (default, *(option for option in (*legal, "no") if option != default))
    answer = fight.tactics.choose(fight, defender, attacker, "counter", options)
    if answer != "no":
        defender.marks |= marks.HAS_COUNTERED
        fight.then(_attempt, Attempt(defender.index, attacker.index, answer, counter=True))
