"""What must be true of every fight."""

import json
from random import Random

from random_fights import RandomTactics

from fracas.model import conditions
from fracas.model.dice import SeededDice
from fracas.model.effects import Wings
from fracas.model.events import Log
from fracas.model.figure import NOBODY
from fracas.model.recorded import RecordedDice
from fracas.resolve import Result, new_fight
from fracas.rules.combat.withdrawal import Running
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence.muster import muster
from fracas.rules.state import quarter

ROUNDS = 60
CANNOT_ACT = {"dead", "dying", "unconscious", "stunned", "asleep", "paralysed", "petrified", "fled", "surrendered"}


def fight_out(encounter, seed, logged=True, rounds=ROUNDS, tactics=None):
    generator = Random(seed)
    plain = SeededDice(generator)
    log = Log() if logged else None
    dice = RecordedDice(generator, log) if logged else plain
    fight = new_fight(encounter, muster(encounter, plain.total), dice, tactics or RandomTactics(seed), log)
    sequence.begin(fight)
    strides = Strides(fight) if logged else None
    while not fight.over and (fight.queue or fight.round < rounds):
        sequence.advance(fight)
        if logged:
            strides.check()
        if logged and not fight.queue:
            check_state(fight)
    sequence.finish(fight)
    return Result(encounter, seed, fight, log.events if logged else [])


class Strides:
    """Nobody ends a step further from where the round found it than its rate allows, and one step of 10 ft."""

    def __init__(self, fight):
        self.fight, self.round, self.start, self.most = fight, None, {}, {}

    def check(self):
        fight = self.fight
        for figure in fight.figures if self.round == fight.round > 0 else ():
            self.start.setdefault(figure, figure.position)  # One just summoned.
            self.most[figure] = max(self.most.get(figure, 0), self.rate(figure))
            gone = abs(fight.field.where(figure) - self.start[figure])
            assert gone <= self.most[figure] + 10, f"{figure.name} moved {gone} ft in round {fight.round}"
        if not fight.queue:
            self.round = fight.round + 1
            self.start = {figure: figure.position for figure in fight.figures}
            self.most = {figure: self.rate(figure) for figure in fight.figures}

    def rate(self, figure):
        """PHB 39 and DMG 66: ten feet an inch, or ten yards; a charge doubles it, or outdoors adds up to a half.

        DMG 50: a dive is at double the flying rate.
        """
        outdoors = self.fight.scene.outdoors
        for other in self.fight.figures if figure.conditions else ():
            if (running := other.effect(Running)) and running.by == figure.index:
                return self.rate(other)  # It is carried.
        bearer = self.fight.figures[figure.saddle] if figure.saddle >= 0 and figure.sheet.mount else figure
        flies = max((wings.speed for wings in bearer.all_effects(Wings)), default=0)
        feet = (
            max(bearer.sheet.move, flies)
            * (30 if outdoors else 10)
            * (2 if bearer.conditions & conditions.HASTED else 1)
        )
        kinds = {
            one.declaration.kind
            for one in (figure, self.fight.figures[figure.saddle] if figure.saddle >= 0 else figure)
        }
        by_the_book = self.fight.rulings.initiative_system == "dmg" and self.fight.rulings.declarations == "all"
        return feet * (1 if "charge" not in kinds else 1.5 if by_the_book and outdoors and figure.aloft < 30 else 2)


def check_state(fight):
    hash(fight.snapshot())
    assert fight.unsettled is None and not fight.looking_back
    for figure in fight.figures:
        assert figure.real >= 0 and figure.temporary >= 0
        assert figure.settled == figure.conditions
        out = bool(figure.conditions & conditions.OUT)
        assert out == (figure not in fight.standing[figure.side])
        assert not (out and figure.engaged), f"{figure.name} is out, but engaged"
        assert len(set(figure.engaged)) == len(figure.engaged)
        assert all(figure.index in fight.figures[index].engaged for index in figure.engaged)
        assert all(abs(figure.position - fight.figures[index].position) <= 40 for index in figure.engaged)
        assert all(abs(figure.aloft - fight.figures[index].aloft) <= 20 for index in figure.engaged)
        assert 0 <= figure.aloft <= (fight.scene.ceiling or (10_000 if fight.scene.outdoors else 10))
        assert not figure.aloft or fight.field.wings(figure), f"nothing holds {figure.name} up"
        if figure.saddle >= 0:
            other = fight.figures[figure.saddle]
            assert (other.saddle, other.position, other.aloft) == (figure.index, figure.position, figure.aloft)
        fights_on = any(effect.name in ("fighting on", "past fighting") for effect in figure.effects)
        assert figure.hp > 0 or out or fights_on, f"{figure.name} is up with {figure.hp} hp"


def check_rolls(events):
    """Listed modifiers account for each number needed, and each has a source."""
    for roll in (event for event in events if event["type"] == "roll"):
        assert 1 <= roll["face"] <= roll["die"]
        assert all(modifier["value"] and modifier["source"] for modifier in roll["modifiers"])
        total = sum(modifier["value"] for modifier in roll["modifiers"])
        if "base" in roll:
            assert roll["need"] == roll["base"] - total
            fumbled = roll["roll"] == "save" and roll["face"] == 1
            assert roll["success"] == (roll["face"] >= roll["need"] and not fumbled)
        elif "need" in roll:
            assert roll["need"] == total
            assert roll["success"] == (roll["face"] <= total)


def check_actors(events):
    """Whoever cannot act does not, unless what stopped them came in the same beat, or one that they look past."""
    since = {}
    beat = 0
    for event in events:
        assert event.get("beat", beat) >= beat
        beat = event.get("beat", beat)
        if event["type"] == "changed":
            known = since.setdefault(event["who"], {})
            known |= {name: (event["round"], event.get("beat")) for name in event["gained"] if name in CANNOT_ACT}
            for name in event["lost"]:
                known.pop(name, None)
        elif event["type"] == "act":
            for name, (round, when) in since.get(event["who"], {}).items():
                assert round == event["round"] > 0 and when, (name, event)
                assert when == event["beat"] or when > event.get("looks_back", when), (name, event)


def check_hit_points(events):
    """Each wound and cure moves hit points by just its amount, and they add up to the roster's."""
    hp = {}
    for event in events:
        if event["type"] in ("wound", "healed"):
            change = event["points"] if event["type"] == "healed" else -event["real"] - event["temporary"]
            before, most = hp.get(event["who"], (event["max_hp"],) * 2)  # The summoned come unhurt.
            assert most != event["max_hp"] or event["hp"] == before + change, event
            hp[event["who"]] = event["hp"], event["max_hp"]
        elif event["type"] == "roster":
            for one in event["combatants"]:
                before, most = hp.get(one["name"], (None, None))
                assert most != one["max_hp"] or before == one["hp"], one
                assert one["hp"] <= one["max_hp"] - one["temporary_damage"]
                hp[one["name"]] = one["hp"], one["max_hp"]


def check_surrenders(events, fight):
    """Failed morale makes no mindless creature or beast yield. Only the referee's own word could."""
    wits = {figure.name: figure.sheet.intelligence for figure in fight.figures}
    for event in events:
        if event.get("roll") == "morale" and event.get("row") == "surrenders":
            assert wits[event["who"]] >= 5, event


def check_ending(fight):
    """Of a side that has lost, everyone is dead, dying, captured or away. Nobody is left lying and unaccounted for."""
    for figure in fight.figures if fight.over and fight.winner is not None else ():
        if figure.own_side not in (fight.winner, NOBODY) and not figure.conditions & conditions.FLED:
            assert quarter.fate(fight, figure) in ("dies", "captured"), figure.name


def check(encounter, seed, words=True):
    """Fight it, on the record and off, and test all of the above. Returns the result."""
    result = fight_out(encounter, seed)
    data = result.data()
    check_rolls(data["events"])
    check_actors(data["events"])
    check_hit_points(data["events"])
    check_surrenders(data["events"], result.fight)
    check_ending(result.fight)
    silent = fight_out(encounter, seed, logged=False)
    assert silent.fight.roster() == result.fight.roster(), "the log changed the fight"
    if words:
        json.dumps(data)
        for brief in (False, True):
            text = result.text(brief=brief)
            assert max(map(len, text.splitlines())) <= 80
            assert "{" not in text
    return result
