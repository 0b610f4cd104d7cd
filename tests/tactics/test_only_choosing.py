"""Tactics write nothing, and their short cuts give what the full list of questions does."""

import invariants
import pytest
import random_fights

from fracas.tactics import close_quarters


def watched(method):
    def call(self, fight, *rest):
        before, told = fight.snapshot(), len(fight.log.events)
        answer = method(self, fight, *rest)
        assert (fight.snapshot(), len(fight.log.events)) == (before, told), answer
        return answer

    return call


class Watched(random_fights.RandomTactics):
    declare = watched(random_fights.RandomTactics.declare)
    target = watched(random_fights.RandomTactics.target)
    choose = watched(random_fights.RandomTactics.choose)


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_no_choice_changes_the_fight(first):
    for seed in range(first, first + 100):
        invariants.fight_out(random_fights.encounter(seed), seed, rounds=10, tactics=Watched(seed))


def test_the_short_cut_to_a_plain_blow_changes_no_fight(monkeypatch):
    quick = [invariants.fight_out(random_fights.encounter(seed), seed, rounds=4).data() for seed in range(100)]
    monkeypatch.setattr(close_quarters, "plainly_strikes", lambda fight, figure, foe: False)
    for seed, data in enumerate(quick):
        assert invariants.fight_out(random_fights.encounter(seed), seed, rounds=4).data() == data, seed
