"""Initiative, and the ordering algorithm's own checks."""

from itertools import product
from math import ceil

import invariants
import pytest
import random_fights
from cast import beast, clash, groups, mage, man, turn
from support import encounter, fight

import fracas
from fracas import resolve
from fracas.rules.combat import routines
from fracas.rules.combat.slots import has_yet_to_act
from fracas.rules.sequence import round as sequence

MISSES = "1 1 1 1 1 1"


@pytest.mark.parametrize(("red", "blue", "expected"), [(4, 3, "Al Bo"), (1, 6, "Bo Al"), (2, 2, "Al+Bo")])
def test_the_higher_die_acts_first(red, blue, expected):
    assert groups(clash(man("Al"), man("Bo", dex=18), turn(red=red, blue=blue))) == expected


def test_the_winners_results_apply_before_the_answer():
    assert clash(man("Al"), man("Bo", hp=1), turn(Al="20 8")).order() == ["Al"]


def test_on_a_tie_both_blows_land_though_both_kill():
    fought = clash(man("Al", hp=1), man("Bo", hp=1), turn(red=3, Al="20 8", Bo="20 8"))
    assert fought["Al"]["conditions"] == fought["Bo"]["conditions"] == ["dead"]
    assert fought.data["outcome"] == {"winner": None, "rounds": 1, "finished": True}


def test_three_sides_act_from_the_highest_die_down():
    sides = {"Red": [man("Al")], "Blue": [man("Bo")], "Green": [man("Cy")]}
    assert fight(sides, turn(red=2, blue=1, Green=5)).order() == ["Cy", "Al", "Bo"]


def test_friends_act_in_the_order_that_they_declared():
    assert clash([man("Al"), man("Ann")], man("Bo"), turn({"Ann": "strike", "Al": "strike"})).order()[0] == "Ann"


@pytest.mark.parametrize(
    ("rates", "dice", "expected"),
    [
        ((2, 1), (1, 6), "Al Bo Al"),
        ((2, 2), (1, 6), "Bo Al Bo Al"),
        ((3, 1), (1, 6), "Al Bo Al Al"),
        ((3, 1), (6, 1), "Al Al Bo Al"),
        ((3, 2), (1, 6), "Bo Al Al Bo Al"),
        ((4, 1), (1, 6), "Al Al Bo Al Al"),
    ],
)
def test_several_routines_fall_first_and_last(rates, dice, expected):
    fought = clash(man("Al", rate=rates[0]), man("Bo", rate=rates[1]), turn(red=dice[0], blue=dice[1]))
    assert groups(fought) == expected


def test_the_hasted_strike_before_even_a_first_routine():
    fought = clash(man("Al", conditions=["hasted"]), man("Bo", level=13), turn(red=1, blue=6))
    assert groups(fought) == "Al Bo Bo Al"


def test_the_slowed_strike_after_even_a_last_routine():
    assert groups(clash(man("Al", conditions=["slowed"]), man("Bo", level=13), turn(red=6, blue=1))) == "Bo Bo Al"


def test_waiting_comes_after_everyone_with_one_act():
    assert clash(man("Al"), man("Bo"), turn({"Al": "wait"}, red=6, blue=1)).order() == ["Bo", "Al"]


def test_a_blow_whose_target_is_gone_takes_another():
    script = turn({"Al": "strike Bo", "Ann": "strike Bo", "Blue": "wait"}, Al="20 8")
    assert clash([man("Al"), man("Ann")], [man("Bo", hp=1), man("Cy")], script).roll("attack", "Ann")["target"] == "Cy"


def test_dagger_then_sword_then_the_wolf_bites_though_just_slain():
    declare = {"Dagger": "strike Wolf", "Sword": "strike Dagger", "Wolf": "strike Dagger"}
    script = turn(declare, red=3, Dagger="20 4", Wolf="20 2", Sword=1)
    fought = clash(man("Dagger", weapon="dagger"), [beast("Wolf", hp=1), man("Sword")], script)
    assert groups(fought) == "Dagger Sword Wolf"
    assert (fought["Wolf"]["conditions"], fought["Dagger"]["hp"]) == (["dead"], 88)


def planned(fought):
    return [act["who"] for act in fought.of("order")[0]["acts"]]


BANDITS = ["Bandit 1", "Bandit 2", "Bandit 3"]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ((4, 3), ["Ambrose", "Alice", "Alex", "Amber", *BANDITS]),
        ((3, 4), [*BANDITS, "Ambrose", "Alice", "Alex", "Amber"]),
        ((3, 3), ["Amber", *BANDITS, "Alice", "Alex", "Ambrose"]),
    ],
)
def test_the_walkthrough_is_ordered_as_the_check_table_has_it(dice, expected):
    party = [
        man("Ambrose", level=3, dex=13, armour="chain mail", shield=True),
        man("Alice", weapon="spear"),
        man("Alex", "cleric", weapon="mace"),
        man("Amber", "thief", weapon="short sword"),
    ]
    bandits = {"name": "Bandit", "count": 3, "level": 0, "hp": 90, "weapon": "short sword", "armour": "leather"}
    declare = {"Ambrose": "overbear Bandit 1", "Alice": "strike Bandit 1", "Alex": "strike Bandit 2"}
    script = turn(declare | {"Amber": "strike Bandit 3"}, *dice)
    fought = clash(party, bandits, script, rulings={"speed-extra-blows": "off"})
    assert planned(fought) == expected
    assert ("Amber+Bandit 1+Bandit 2+Bandit 3" in groups(fought)) == (dice == (3, 3))


def test_the_mixed_round_is_ordered_as_the_check_table_has_it():
    # A line of figures cannot have the orc at the mage and the wolf 70 ft off, unless round 1 brings some of them up.
    red = [man("Lord", level=13), man("Thief", "thief", weapon="sling"), man("Spear", weapon="spear")]
    blue = [mage("Shaman", "light"), beast("Wolf", move=18), man("Orc"), man("Bow", weapon="long bow"), beast("Ogre")]
    first = turn({"Red": "wait", "Blue": "wait", "Orc": "close Mage", "Ogre": "close Lord"})
    declare = {
        "Lord": "strike Ogre",
        "Thief": "shoot Shaman",
        "Spear": "set spear",
        "Mage": "cast clairvoyance",
        "Shaman": "cast light",
        "Wolf": "charge Spear",
        "Orc": "strike Mage",
        "Bow": "shoot Mage",
        "Ogre": "strike Lord",
    }
    second = turn(declare, 5, 3, **dict.fromkeys(["Lord", "Thief", "Spear", "Wolf", "Orc", "Bow", "Ogre"], MISSES))
    fought = clash([*red, mage("Mage", "clairvoyance")], blue, first, second, distance=70)
    assert groups(fought, 2) == "Lord Thief Shaman Spear Wolf Orc Mage Bow Ogre Lord"


# The pair rules of the books, written out afresh and without the sort key.

WEAPONS = {"dagger": (2, 1.25), "long sword": (5, 3.5), "mace": (7, 2.5), "two-handed sword": (10, 6), "pike": (13, 18)}
SPELLS = {"light": 1, "detect evil": 2, "clairvoyance": 3, "dig": 4, "airy water": 5, "glassteel": 8, "write": 10}
FOES = [*WEAPONS, "claws"]
DICE = [(1, 6), (2, 5), (3, 3), (6, 6), (1, 1), (4, 3), (5, 6), (6, 1), (5, 2)]


def armed(name, weapon, **keys):
    return beast(name, **keys) if weapon == "claws" else man(name, weapon=weapon, **keys)


def first_of(al, bo):
    """By two times, the lower first."""
    return ["Al", "Bo"] if al < bo else ["Bo", "Al"] if bo < al else ["both"]


def blows_by_the_book(weapons, rates, dice):
    speeds = [WEAPONS.get(weapon, (None,))[0] for weapon in weapons]
    if dice[0] != dice[1]:
        exchange = first_of(-dice[0], -dice[1])
    elif None in speeds:
        exchange = ["both"]
    else:
        exchange = first_of(*speeds)
        low, high = sorted(speeds)
        if rates == (1, 1) and high - low >= 10:
            return [exchange[0], exchange[0], "both"]
        if rates == (1, 1) and high - low >= min(2 * low, 5):
            return [exchange[0], *exchange]
    return {
        (1, 1): exchange,
        (2, 1): ["Al", "Bo", "Al"],
        (2, 2): exchange * 2,
        (1, 3): ["Bo", *exchange, "Bo"],
        (3, 2): [*exchange, "Al", *exchange],
    }[rates]


def as_fought(red, blue, declare, dice, **keys):
    fought = clash(red, blue, turn(declare, *dice, Al=MISSES, Bo=MISSES), **keys)
    assert not fought.of("refused")
    return ["both" if "+" in group else group for group in groups(fought).split()]


def both_land(red, blue, declare, dice):
    """Acts joined by a look-back are listed apart, so the test of a tie is that a killing blow stops neither."""
    script = turn(declare, *dice, Al="20 1", Bo="20 1")
    return set(clash(red | {"hp": 1}, blue | {"hp": 1}, script).order()) == {"Al", "Bo"}


@pytest.mark.parametrize("rates", [(1, 1), (2, 1), (2, 2), (1, 3), (3, 2)])
def test_two_lone_fighters_strike_in_the_order_of_the_pair_rules(rates):
    for weapons, dice in product(product(FOES, repeat=2), [(2, 5), (3, 3), (4, 3)]):
        al, bo = armed("Al", weapons[0], rate=rates[0]), armed("Bo", weapons[1], rate=rates[1])
        expected = blows_by_the_book(weapons, rates, dice)
        if weapons.count("claws") == 1 and "both" in expected:
            assert rates not in ((1, 1), (2, 2)) or both_land(al, bo, {}, dice), (weapons, dice)
            in_turn = ["Bo", "Al"] if weapons[0] == "claws" else ["Al", "Bo"]
            expected = [who for group in expected for who in (in_turn if group == "both" else [group])]
        assert as_fought(al, bo, {}, dice) == expected, (weapons, dice)


@pytest.mark.parametrize("weapon", [*FOES, "long bow"])
def test_a_lone_attacker_races_a_spell_as_the_pair_rules_have_it(weapon):
    for (spell, time), dice in product(SPELLS.items(), DICE):
        mine, theirs = dice
        if mine > theirs:
            arrives = 0
        elif weapon in WEAPONS:
            arrives = WEAPONS[weapon][0] if mine == theirs else abs(WEAPONS[weapon][0] - mine)
        else:
            arrives = theirs
        shoots = weapon == "long bow"
        script = turn({"Al": "shoot Bo" if shoots else "strike Bo", "Bo": f"cast {spell}"}, *dice, Al="20 1")
        fought = clash(armed("Al", weapon), mage("Bo", spell), script, distance=40 if shoots else 0)
        assert fought.of("spell")[0]["spoiled"] == (arrives < time), (spell, dice)
        assert fought.order()[0] == ("Bo" if time < arrives else "Al"), (spell, dice)


def test_two_lone_casters_go_by_casting_time_and_then_by_the_die():
    for (one, other), dice in product(product(["light", "clairvoyance", "write"], repeat=2), DICE[1:6]):
        declare = {"Al": f"cast {one}", "Bo": f"cast {other}"}
        expected = first_of((SPELLS[one], -dice[0]), (SPELLS[other], -dice[1]))
        assert as_fought(mage("Al", one), mage("Bo", other), declare, dice) == expected, (one, other, dice)


@pytest.mark.parametrize("answer", ["strike", "close", "charge"])
def test_a_lone_charge_goes_by_length_whatever_the_dice(answer):
    for number, weapons in enumerate(product(FOES, repeat=2)):
        dice = DICE[number % len(DICE)]
        lengths = [WEAPONS.get(weapon, (None, 2))[1] for weapon in weapons]
        declare = {"Al": "charge Bo", "Bo": f"{answer} Al"}
        order = as_fought(armed("Al", weapons[0]), armed("Bo", weapons[1]), declare, dice, distance=80)
        assert order == first_of(-lengths[0], -lengths[1]), (weapons, dice)


def test_a_lone_charger_races_a_spell_by_distance():
    for (spell, time), feet in product(SPELLS.items(), [20, 35, 82, 83, 250]):
        script = turn({"Al": "charge Bo", "Bo": f"cast {spell}"}, *DICE[feet % len(DICE)], Al="20 1")
        fought = clash(man("Al"), mage("Bo", spell), script, distance=feet)
        assert fought.of("spell")[0]["spoiled"] == (ceil((feet - 10) / 24) < time), (spell, feet)


def test_the_fast_path_for_plain_blows_agrees_with_the_full_ordering(monkeypatch):
    def fights():
        plain = [fracas.run(fracas.load("plain-blows"), seed) for seed in range(30)]
        mixed = [invariants.fight_out(random_fights.encounter(seed), seed, rounds=6) for seed in range(100)]
        return [result.data() for result in plain + mixed]

    fast = fights()
    monkeypatch.setattr(routines, "is_plain", lambda fight, figure: False)
    for number, (one, other) in enumerate(zip(fast, fights(), strict=True)):
        assert one == other, number


@pytest.mark.parametrize(("red", "blue"), [(1, 6), (3, 3), (6, 1)])
def test_a_zombie_strikes_after_even_a_last_routine_whatever_the_dice(red, blue):
    zombie = {"monster": "zombie", "name": "Zed", "hp": 90}
    fought = clash(man("Al", level=13), zombie, turn(red=red, blue=blue))
    assert groups(fought) == "Al Al Zed"
    assert fought.of("act", who="Zed")[0]["why"] == "always strikes last"


def test_those_who_strike_last_go_by_the_dice_among_themselves():
    zed, zoe = ({"monster": "zombie", "name": name, "hp": 90} for name in ("Zed", "Zoe"))
    assert groups(clash(zed, zoe, turn(red=2, blue=5))) == "Zoe Zed"
    assert groups(clash(zed, zoe, turn(red=2, blue=2))) == "Zed+Zoe"


def test_a_beast_slain_on_a_tie_says_which_beat_its_bite_looks_back_to():
    sword, bite = clash(man("Al"), beast("Bo", hp=1), turn(red=3, Al="20 8")).of("act")
    assert "looks_back" not in sword
    assert (bite["who"], bite["looks_back"]) == ("Bo", sword["beat"] - 1)


def test_a_figure_has_yet_to_act_until_its_act_or_its_batch_is_taken():
    sides = {"Red": [man("Al"), man("Cy")], "Blue": [man("Bo")]}
    script = turn({"Al": "overbear Bo", "Cy": "overbear Bo", "Bo": "wait"})
    going = resolve.begin(encounter(sides, [script]), seed=1)
    sequence.begin(going)
    waiting = []
    for _ in range(4):  # The round opens, all declare, the acts are ordered, and Red's batch is taken.
        sequence.advance(going)
        waiting.append([figure.name for figure in going.figures if has_yet_to_act(going, figure)])
    assert waiting == [[], [], ["Al", "Cy", "Bo"], ["Bo"]]
