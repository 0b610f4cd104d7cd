"""The engine's list of what a figure may declare."""

import invariants
import pytest
import random_fights
from cast import beast, mage, man
from support import encounter

from fracas import resolve
from fracas.model.declarations import Declaration
from fracas.model.events import Log, Refused
from fracas.model.fight import Fight
from fracas.narration.phrases import phrase
from fracas.rules.sequence import declaring
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence.legal_declarations import legal_declarations
from fracas.tactics.scripted import ScriptedTactics


def opened(red, blue, **keys):
    """At the declarations of round 1."""
    fight = resolve.begin(encounter({"Red": red, "Blue": blue}, **keys), seed=1)
    sequence.begin(fight)
    sequence.open_round(fight)
    return fight


def menu(fight, who=0):
    listed = legal_declarations(fight, fight.figures[who])
    return [phrase(one, [fight.figures[index].name for index in one.targets]) for one in listed]


def test_a_swordsman_far_from_a_wolf_can_come_on_or_stay_but_not_strike():
    charges = [
        f"charge{whom}{how}" for whom in ("", " Bo") for how in ("", " and grapple", " and overbear", " and pummel")
    ]
    assert set(menu(opened([man("Al")], [beast("Bo")], distance=60))) == {
        *charges,
        *("close", "close Bo", "draw none", "parry", "brace", "fall back", "fall back and parry"),
        *("fall back and strike", "flee", "parley", "surrender", "wait"),
    }


def test_weapons_spells_and_items_are_listed_with_their_targets():
    wren = mage("Wren", "sleep", "shield", items=["potion of healing", "oil", "scroll of web"])
    listed = menu(opened([wren, man("Al")], [beast("Bo")]))
    assert {"strike Bo", "throw dagger at Bo", "throw oil at Bo", "cast sleep at Bo", "cast shield"} <= set(listed)
    assert {"read scroll of web at Bo", "drink potion of healing", "give potion of healing to Al"} <= set(listed)
    assert not {"strike Al", "cast shield at Al", "backstab Bo", "bind Al", "turn undead", "stand"} & set(listed)
    assert len(listed) == len(set(listed))


def test_each_breath_is_listed():
    fight = opened([man("Al")], [{"monster": "gold dragon"}], distance=30)
    assert len({one.sort for one in legal_declarations(fight, fight.figures[1]) if one.using == "breath"}) == 2


def test_the_list_for_a_great_battle_is_no_longer_than_for_a_small_one_and_uses_no_dice():
    small, great = (opened([mage("Wren", "sleep")], [{"monster": "orc", "count": n}]) for n in (30, 1999))
    untouched = opened([mage("Wren", "sleep")], [{"monster": "orc", "count": 1999}])
    assert len(menu(great)) == len(menu(small))
    assert Declaration("strike", (1999,)) in legal_declarations(great, great.figures[0], among=great.figures[-1:])
    assert great.dice.pick(range(10**6)) == untouched.dice.pick(range(10**6))


class Auditing(random_fights.RandomTactics):
    """Plays as the random fights do, and holds the list against the round's own handling of a statement."""

    def stated(self, fight):
        if fight.round < 4:
            before = fight.snapshot()
            figure = fight.figures[(fight.round + fight.segment) * 3 % len(fight.figures)]
            listed = legal_declarations(fight, figure)
            assert fight.snapshot() == before
            for declaration in listed:
                assert not self.refusals(fight, figure, declaration), declaration
        return super().stated(fight)

    def refusals(self, fight, figure, declaration):
        """Everyone else is told to wait, as they stand while the list is made."""
        stated = {one.index: Declaration("wait") for one in fight.figures} | {figure.index: declaration}
        tactics = ScriptedTactics({(fight.round, 0 if fight.round else fight.segment): stated})
        copy = Fight(fight.sides, [], fight.scene, fight.ruleset, fight.dice, tactics, Log())
        copy.restore(fight.snapshot())
        declaring.declare_all(copy)
        return [event for event in copy.log.events if isinstance(event, Refused) and event.who == figure.name]

    def declare(self, fight, figure):
        chosen = super().declare(fight, figure)
        listed = legal_declarations(fight, figure)
        bare = chosen._replace(careful=False, area_named=False)
        bare = bare._replace(distance=None) if bare.kind == "close" else bare  # A rider, which is not listed.
        aims = [(target,) for target in chosen.targets] or [()]
        assert any(bare._replace(targets=aim) in listed for aim in aims), f"{figure.name} chose {chosen}"
        return chosen


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_all_that_is_listed_is_accepted_and_default_tactics_choose_from_it(first):
    for seed in range(first, first + 30):
        invariants.fight_out(random_fights.encounter(seed), seed, logged=False, rounds=5, tactics=Auditing(seed))
