"""Odds from where the fight stands: of each thing that a figure could do, and of how it will all end."""

from time import monotonic
from typing import NamedTuple

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.model import declarations as d
from fracas.model.conditions import OUT
from fracas.model.fight import Snapshot
from fracas.model.figure import NOBODY
from fracas.odds import verdict, wording
from fracas.odds.actions import action_odds
from fracas.odds.chain import TooBig
from fracas.odds.simulation import simulate_from
from fracas.rules.combat import missiles

FIGHTS = 2000
SECONDS = 3.0
COLUMNS = ("Fended", "Lands", "Prone", "Held", "Stunned", "Out", "Damage")


class Option(NamedTuple):
    """`words` declare it, and `figures` go under COLUMNS."""

    action: str
    words: str
    figures: tuple[str, ...]


class Prospect(NamedTuple):
    """A side's chance of winning, and for each of its figures the chances of dropping, dying and being captured."""

    side: str
    wins: float
    chance: str
    risks: tuple[tuple[str, str, str, str], ...]


class Forecast(NamedTuple):
    """In the order in which it is shown. `advice` is on lasting harms, costs and retreat."""

    left_out: str
    verdict: str
    sides: tuple[Prospect, ...]
    advice: tuple[str, ...]
    remarks: tuple[str, ...]


def foes(live: LiveFight, who: int) -> list[int]:
    """The one that it is set to attack comes first, and then the nearest."""
    fight = live.fight
    figure, plan = fight.figures[who], live.replay.plans.get(who)
    aim = plan.target if plan and plan.target != NOBODY else figure.target
    found = [foe for foe in fight.figures if foe.side != figure.side and not foe.conditions & OUT]
    found.sort(key=lambda foe: (foe.index != aim, foe.index not in figure.engaged, fight.field.distance(figure, foe)))
    return [foe.index for foe in found]


def percent(chance: float) -> str:
    if chance < 1e-12:
        return "\u2013"
    return "<1%" if chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def options(live: LiveFight, who: int, target: int) -> list[Option]:
    """Exact, and taking it that the figure gets to act. What it has declared against this foe is taken as it stands."""
    planning = live.replay.planning
    declarer = (planning.as_declared if planning else live.fight).figures[who]
    stated = declarer.declaration if target in (declarer.target, *declarer.declaration.targets) else None
    fight = live.before_the_question()
    figure, foe = fight.figures[who], fight.figures[target]
    try:
        found = action_odds(fight, figure, foe, stated)
    except TooBig:
        raise Refusal("There are too many ways for this to go to work the odds out exactly.") from None
    missile = missiles.chosen(figure, d.Declaration(d.SHOOT))
    hurled = figure.sheet.weapons[missile] if missile is not None else None
    listed = []
    for action, odds in found.items():
        words = f"{action} {foe.name}"
        if action == d.SHOOT and hurled and missiles.is_hurled(hurled):
            action, words = d.THROW, f"throw {hurled.title} at {foe.name}"
        elif action in d.MELEE and fight.field.distance(figure, foe) > fight.field.reach:
            words = ""  # These are the odds once they have closed.
        chances = (odds.fended, odds.lands, odds.prone, odds.held, odds.stunned, odds.out)
        listed.append(Option(action, words, (*map(percent, chances), f"{odds.mean_damage:.1f}")))
    return listed


def forecast(live: LiveFight, seconds: float = SECONDS) -> Forecast:
    if live.question.kind == "over":
        raise Refusal("The fight is over.")
    deadline, fight = monotonic() + seconds, live.once_declared()
    starts: list[Snapshot] = []
    # In mid-act, the dice that have been rolled stand.
    for start in live.ways_on() if live.seen.results and live.question.kind in ("roll", "choice") else ():
        starts.append(start)
        if len(starts) == FIGHTS or monotonic() > deadline - seconds * 2 / 3:  # A third of the time is for this.
            break
    try:
        summary = simulate_from(fight, FIGHTS, live.record.setup.seed, deadline - monotonic(), starts)
    except TooBig:
        raise Refusal(f"This fight is too big or too long to play out even once in {seconds:g} seconds.") from None
    risks = wording.risks(summary)
    sides = tuple(
        Prospect(
            side.name,
            side.wins.value,
            wording.percent(side.wins.value),
            tuple(
                (risk.name, percent(risk.drops.value), percent(risk.dies.value), percent(risk.captured.value))
                for risk in risks
                if risk.side == side.name
            ),
        )
        for side in summary.sides
    )
    margin = max(max(side.wins.high - side.wins.value, side.wins.value - side.wins.low) for side in summary.sides)
    remarks = [
        f"On average it ends in round {summary.rounds.value:.1f}.",
        f"From {summary.fights:,} fights, so each chance of winning is good to about {100 * margin:.1f} points.",
        "After the present declarations, everyone follows their own tactics.",
    ]
    left_out = f"Not modelled: {wording.omissions(summary.not_modelled)}." if summary.not_modelled else ""
    lists = (("Lasting harms", verdict.on_harms(summary)), ("Still to be used up", verdict.on_costs(summary)))
    advice = [
        verdict.on_retreat(summary),
        *(f"{heading} \u2014 {'; '.join(lines)}." for heading, lines in lists if lines),
    ]
    return Forecast(left_out, summary.verdict, sides, tuple(filter(None, advice)), tuple(remarks))
