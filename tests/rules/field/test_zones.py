"""Ruling zones. No spell of the books is needed: the caster's spell is given a row of the test's own."""

import pytest
from cast import beast, clash, lost, mage, man, turn

from fracas.books.spells import version
from fracas.books.tags import tags
from fracas.rules.effects.spells import casting

CAST = turn({"Ann": "cast wall of force at Near"})


@pytest.fixture
def conjure(monkeypatch):
    def fight(row, foes, *script, **keys):
        spell = version("wall of force")._replace(effect=tags(row))
        monkeypatch.setattr(casting, "spell_of", lambda sheet, declaration: spell)
        return clash(mage("Ann", "wall of force", tactics="wait"), foes, *script, distance=60, **keys)

    return fight


def idle(name, **keys):
    return beast(name, move=12, tactics="wait", **keys)


def test_it_works_when_it_appears_and_at_the_end_of_each_later_round_until_it_goes(conjure):
    fought = conjure("cast(on=ground,range=9,circle=1,lasts=2r); damage(dice=5)", idle("Near"), CAST, *[turn()] * 3)
    assert [wound["round"] for wound in fought.of("wound")] == [1, 2, 3]
    assert "The wall of force is gone" in fought.text


def test_it_works_once_on_one_who_walks_through_and_stops_one_that_it_holds(conjure):
    back, close = turn({"Near": "fall back"}), turn({"Near": "close Ann"})
    burnt = conjure("cast(on=ground,range=9,circle=1); damage(dice=5)", idle("Near"), CAST, back, close)
    assert ([wound["round"] for wound in burnt.of("wound")], burnt["Near"]["position"]) == ([1, 3], 0)
    saved, failed = turn({"Ann": "cast wall of force at Near"}, Near=20), turn({"Near": "close Ann"}, Near=1)
    held = conjure("cast(on=ground,range=9,circle=1); hold", [idle("Near"), idle("Other")], saved, back, failed)
    assert (held["Near"]["conditions"], held["Near"]["position"]) == (["paralysed"], 65)


def test_a_wall_stops_a_charge_at_its_edge(conjure):
    fought = conjure("cast(on=ground,range=9,circle=0.2,bars=yes)", idle("Near"), CAST, turn({"Near": "charge Ann"}))
    assert (fought["Near"]["position"], lost(fought, "Ann"), fought.rolls("attack")) == (32, 0, [])


def test_zones_are_part_of_the_snapshot(conjure):
    fight = conjure("cast(on=ground,range=9,circle=1); damage(dice=5)", idle("Near"), CAST).result.fight
    snapshot = fight.snapshot()
    fight.restart(fight.figures)
    assert fight.field.zones == () and hash(snapshot) != hash(fight.snapshot())
    fight.restore(snapshot)
    assert [(zone.centre, zone.radius) for zone in fight.field.zones] == [(60, 5)]


def test_it_works_on_both_the_rider_and_the_mount_who_go_through(conjure):
    rider = man("Near", tactics="wait", mount={"monster": "heavy warhorse", "hp": 20})
    back, close = turn({"Near": "fall back"}), turn({"Near": "close Ann"})
    fought = conjure("cast(on=ground,range=9,circle=1); damage(dice=5)", rider, CAST, back, close)
    assert [wound["who"] for wound in fought.of("wound", round=3)] == ["Near", "Near's heavy warhorse"]


def test_a_rider_goes_no_further_than_the_mount_that_it_kills(conjure):
    rider = man("Near", tactics="wait", mount={"monster": "heavy warhorse", "hp": 8})
    back, charge = turn({"Near": "fall back"}), turn({"Near": "charge Ann"})
    fought = conjure("cast(on=ground,range=9,circle=1); damage(dice=5)", rider, CAST, back, charge)
    assert (fought["Near"]["position"], fought["Near"]["conditions"], fought.rolls("attack")) == (65, ["prone"], [])


@pytest.mark.parametrize("deed", ["close", "charge"])
def test_one_whom_it_kills_in_a_shared_osric_segment_never_arrives(conjure, deed):
    back, come = turn({"Near": "fall back"}), turn({"Near": f"{deed} Ann"}, red=3, blue=3)
    foes = [idle("Near", hp=8), idle("Other")]
    fought = conjure("cast(on=ground,range=9,circle=1); damage(dice=5)", foes, CAST, back, come, rules="osric")
    assert (fought["Near"]["conditions"], fought.of("act", who="Near", round=3)) == (["dead"], [])
