"""Answers "should he overbear?": every action side by side, under both readings of the rules."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fracas.books.amounts import Amount
from fracas.books.names import fold, suggestion
from fracas.model import declarations as d
from fracas.model.encounter import Encounter
from fracas.model.errors import BadInput
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rulings import OWN_TABLE
from fracas.model.sheet import Variable
from fracas.odds import actions
from fracas.odds.actions import ActionOdds
from fracas.odds.branching import BranchingDice
from fracas.resolve import new_fight
from fracas.rules.sequence.muster import muster
from fracas.rules.sequence.surprise import place_sides
from fracas.tactics.default import DefaultTactics

MEAN_DISTANCE = {False: 75, True: 450}  # Of d6+4 inches indoors, and of 6d4 outdoors.
_SAME = 1e-9


class Spending(NamedTuple):
    """The action's aim, and how well it is met with the variable on the chance and on the result."""

    aim: str
    on_chance: float
    on_result: float

    @property
    def better(self) -> str:
        gain = self.on_result - self.on_chance
        return "result" if gain > _SAME else "chance" if gain < -_SAME else "either"


@dataclass(frozen=True)
class Comparison:
    """`otherwise` has the actions whose odds differ under the other preset."""

    attacker: str
    target: str
    rules: str
    actions: dict[str, ActionOdds]
    variables: dict[str, Spending]
    other_rules: str
    otherwise: dict[str, ActionOdds]
    impossible: dict[str, str]
    assumed: tuple[str, ...]

    def data(self) -> dict[str, Any]:
        """What `fracas odds --format json` prints."""
        spent = {name: {"variable": one._asdict() | {"better": one.better}} for name, one in self.variables.items()}
        return {
            "format": 1,
            "attacker": self.attacker,
            "target": self.target,
            "rules": self.rules,
            "actions": {name: odds._asdict() | spent.get(name, {}) for name, odds in self.actions.items()},
            "other_rules": {self.other_rules: {name: odds._asdict() for name, odds in self.otherwise.items()}},
            "impossible": self.impossible,
            "assumed": list(self.assumed),
        }


def _average(amount: Amount) -> int:
    return int(amount.mean + 0.5)


def _find(fight: Fight, name: str) -> Figure:
    """By its name or, for the first of a group, the group's."""
    for figure in fight.figures:
        if fold(name) in (fold(figure.name), fold(figure.sheet.group)):
            return figure
    raise BadInput(f"There is nobody called '{name}'.{suggestion(name, (one.name for one in fight.figures))}")


def _scene(encounter: Encounter) -> Fight:
    fight = new_fight(encounter, muster(encounter, _average), BranchingDice(), DefaultTactics())
    scene = encounter.scene
    place_sides(fight, MEAN_DISTANCE[scene.outdoors] if scene.distance is None else scene.distance)
    return fight


def compare(encounter: Encounter, attacker: str, target: str) -> Comparison:
    """Exact odds of each thing that the attacker could do to the target in round 1, if he gets to act."""
    fight = _scene(encounter)
    one, other = _find(fight, attacker), _find(fight, target)
    if one is other:
        raise BadInput(f"{one.name} cannot be both the attacker and the target.")
    refusals = {action: actions.refusal(fight, one, other, action) for action in actions.ACTIONS}
    found = {action: actions.odds_of(fight, one, other, action) for action, why in refusals.items() if not why}
    by_dmg = [action for action in found if action in d.WEAPONLESS and fight.ruleset.weaponless.has_variables]

    other_rules = "dmg" if encounter.rulings.preset == "walkthrough" else "walkthrough"
    rival = _scene(replace(encounter, rulings=encounter.rulings.under(other_rules)))
    rivals = {
        action: actions.odds_of(rival, _find(rival, one.name), _find(rival, other.name), action) for action in by_dmg
    }
    otherwise = {
        action: theirs
        for action, theirs in rivals.items()
        if any(abs(a - b) > _SAME for a, b in zip(theirs, found[action], strict=True))
    }
    return Comparison(
        one.name,
        other.name,
        encounter.rulings.preset,
        found,
        {action: _spending(fight, one, other, action) for action in by_dmg},
        other_rules,
        otherwise,
        {action: why for action, why in refusals.items() if why},
        _assumed(encounter, fight, one, other),
    )


def _spending(fight: Fight, attacker: Figure, target: Figure, action: str) -> Spending:
    def measure(variable: Variable) -> float:
        odds = actions.odds_of(fight, attacker, target, action, variable)
        return odds.prone if action == d.OVERBEAR else odds.mean_damage

    return Spending("prone" if action == d.OVERBEAR else "mean_damage", measure("chance"), measure("result"))


def _assumed(encounter: Encounter, fight: Fight, attacker: Figure, target: Figure) -> tuple[str, ...]:
    assumed = [f"Nobody is surprised, {attacker.name} gets to act, and {target.name} only defends, fends and counters."]
    if target.sheet.hp is None or target.sheet.hp.dice:
        assumed.append(f"{target.name} has no stated hit points, and is given the average, {target.max_hp}.")
    if encounter.scene.distance != 0:
        feet = fight.field.distance(attacker, target)
        assumed.append(f"A charge or a shot is from {feet} ft; the other attacks are made once the two have closed.")
    if changes := encounter.rulings.changes():
        assumed.append(f"Also in force: {', '.join(f'{name}={value}' for name, value in changes.items())}.")
    if own := [name for name, value in changes.items() if value == OWN_TABLE]:
        assumed.append(f"Whatever your own table adds for {' and '.join(own)} is left out.")
    return tuple(assumed)
