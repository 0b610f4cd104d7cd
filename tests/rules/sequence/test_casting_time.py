import pytest
from cast import beast, clash, groups, lost, mage, man, need, turn


def spoiled(fought):
    return [(event["round"], event["spoiled"]) for event in fought.of("spell", who="Al")]


def test_a_hit_spoils_the_spell_and_uses_it_up():
    fought = clash(mage("Al", "dig"), man("Bo"), turn({"Al": "cast dig"}, 1, 6, Bo="20 1"))
    assert (spoiled(fought), fought["Al"]["spells"]) == ([(1, True)], [])


def test_a_miss_does_not():
    assert spoiled(clash(mage("Al", "dig"), man("Bo"), turn({"Al": "cast dig"}, 1, 6, Bo=1))) == [(1, False)]


def test_a_spell_goes_off_though_its_caster_is_killed_in_its_last_segment():
    script = turn({"Al": "cast magic missile at Bo"}, 5, 4, Bo="20 8")
    fought = clash(mage("Al", "magic missile", level=1, hp=1), man("Bo"), script)
    assert (spoiled(fought), fought["Al"]["conditions"]) == ([(1, False)], ["dead"])
    assert lost(fought, "Bo") >= 2


def test_the_first_of_two_routines_comes_before_any_spell():
    fought = clash(mage("Al", "light"), man("Bo", level=13), turn({"Al": "cast light"}, 6, 1, Bo="20 1"))
    assert spoiled(fought) == [(1, True)]


@pytest.mark.parametrize(("dice", "expected"), [((1, 6), 6), ((6, 1), 10)])
def test_a_caster_has_no_dexterity_bonus_until_the_spell_ends(dice, expected):
    fought = clash(mage("Al", "light", dex=18), beast("Bo"), turn({"Al": "cast light"}, *dice))
    assert need(fought, "Bo") == expected


def test_a_long_spell_carries_over_and_can_be_spoiled_in_its_second_round():
    def cast(blow):
        script = [turn({"Al": "cast permanency"}, Bo=1), turn({}, 1, 6, Bo=blow)]
        return spoiled(clash(mage("Al", "permanency"), man("Bo"), *script))

    assert (cast("1"), cast("20 1")) == ([(2, False)], [(2, True)])


@pytest.mark.parametrize("condition", ["hasted", "slowed"])
def test_casting_time_never_changes(condition):
    fought = clash(mage("Al", "dig", conditions=[condition]), man("Bo"), turn({"Al": "cast dig", "Bo": "wait"}))
    assert "segment 4" in fought.of("act", who="Al")[0]["why"]


def test_a_quicker_spell_spoils_a_slower_whatever_the_dice():
    script = turn({"Al": "cast dig", "Bo": "cast magic missile at Al"}, 6, 1)
    assert spoiled(clash(mage("Al", "dig"), mage("Bo", "magic missile", level=1), script)) == [(1, True)]


@pytest.mark.parametrize(("dice", "lost_it"), [((2, 3), True), ((3, 3), False), ((4, 3), False)])
def test_of_two_equal_spells_the_higher_die_spoils_the_other(dice, lost_it):
    script = turn({"Al": "cast light", "Bo": "cast magic missile at Al"}, *dice)
    assert spoiled(clash(mage("Al", "light"), mage("Bo", "magic missile", level=1), script)) == [(1, lost_it)]


def test_half_a_fireball_still_spoils():
    script = turn({"Al": "cast write", "Bo": "cast fireball at Al"}, Al=20)
    fought = clash(mage("Al", "write"), mage("Bo", "fireball", level=5), script, distance=60)
    assert (fought.roll("save", "Al")["success"], spoiled(fought)) == (True, [(1, True)])


@pytest.mark.parametrize(("save", "lost_it"), [(20, False), (1, True)])
def test_a_harmless_spell_spoils_only_if_the_save_fails(save, lost_it):
    script = turn({"Al": "cast write", "Bo": "cast hold person at Al"}, Al=save)
    fought = clash(mage("Al", "write"), man("Bo", "cleric", 3, spells=["hold person"]), script, distance=30)
    assert spoiled(fought) == [(1, lost_it)]


def test_a_scroll_is_cast_like_a_spell():
    script = turn({"Al": "read scroll of dig"}, 1, 6, Bo="20 1")
    assert spoiled(clash(mage("Al", items=["scroll of dig"]), man("Bo"), script)) == [(1, True)]


@pytest.mark.parametrize(
    ("wand", "dice", "expected"),
    [
        ("", (6, 1), "Al Bo"),
        ("", (1, 6), "Bo Al"),
        (" (3 segments)", (6, 1), "Al Bo"),
        (" (3 segments)", (2, 1), "Bo Al"),
    ],
)
def test_a_wand_goes_by_initiative_or_its_stated_time_and_is_never_spoiled(wand, dice, expected):
    script = turn({"Al": "use wand of magic missile at Bo"}, *dice, Bo="20 1")
    fought = clash(mage("Al", items=[f"wand of magic missile{wand}"]), man("Bo"), script)
    assert (groups(fought), spoiled(fought)) == (expected, [(1, False)])


def test_the_referee_is_told_when_a_spell_that_is_not_automated_goes_off():
    fought = clash(mage("Al", "dig"), man("Bo"), turn({"Al": "cast dig", "Bo": "wait"}))
    assert fought.of("referee", who="Al", topic="dig")
