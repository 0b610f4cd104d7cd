"""Ruling zones. No spell of the books is needed: the caster's spell is given a row of the test's own."""

import pytest
from cast import beast, clash, lost, mage, turn

from fracas.books.spells import version
from fracas.books.tags import tags
from fracas.rules.effects.spells import casting

CAST = turn({"Ann": "cast wall of force at Near"})


@pytest.fixture
def conjure(monkeypatch):
    def fight(row, foes, *script):
        spell = version("wall of force")._replace(effect=tags(row))
        monkeypatch.setattr(casting, "spell_of", lambda sheet, declaration: spell)
        return clash(mage("Ann", "wall of force", tactics="wait"), foes, *script, distance=60)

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
