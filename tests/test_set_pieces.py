"""The four bundled fights for a name-level party."""

import invariants
import pytest

import fracas

SET_PIECES = ("giants-hall", "drow-patrol", "dragon", "beholder")


@pytest.mark.parametrize("name", SET_PIECES)
def test_nothing_is_left_to_the_referee(name):
    encounter = fracas.load(name)
    assert not encounter.warnings
    assert fracas.simulate(encounter, 2, seed=1).data()["not_modelled"] == []


def test_the_champions_items_are_in_their_armour_classes():
    # Plate 3, +2, and a shield +2. Bracers 4, ring +2, DEX 15. Leather 8, +2, DEX 17, and boots of speed +2.
    ac = {sheet.name: sheet.ac for sheet in fracas.load("dragon").sides[0].sheets}
    assert (ac["Hild"], ac["Wren"], ac["Pike"]) == (3 - 2 - 3, 4 - 2 - 1, 8 - 2 - 3 - 2)


@pytest.mark.parametrize("name", SET_PIECES)
def test_the_invariants_hold(name):
    invariants.check(fracas.load(name), seed=1)
