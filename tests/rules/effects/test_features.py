"""What classes and races bring to a fight (PHB 15-17, 22, 30-31)."""

import pytest
from cast import beast, clash, lost, mage, man, need, turn
from support import modifiers

PALADIN = man("Pal", "paladin", armour="chain mail", shield=True)
ORC = {"name": "Orc", "monster": "orc", "hp": 50, "weapon": "club"}
PLAIN = {"weapon-vs-armour": "off"}


def monk(level):
    return man("Monk", "monk", level, weapon="none", tactics="wait")


def test_evil_strikes_at_a_paladin_at_minus_two():
    # One hit die needs 15 against AC 4.
    assert need(clash(PALADIN, ORC, turn({"Pal": "wait"}), rulings=PLAIN), "Orc") == 17
    assert (
        need(clash(PALADIN, beast("It", hd=1, alignment="neutral"), turn({"Pal": "wait"}), rulings=PLAIN), "It") == 15
    )


def test_the_aura_covers_friends_beside_him_and_does_not_add_to_the_spell():
    party = [PALADIN, mage("Wren", "protection from evil")]
    first = turn({"Pal": "wait", "Wren": "cast protection from evil", "Orc": "wait"})
    for script in ([], [first]):
        fought = clash(party, ORC, *script, turn({"Red": "wait", "Orc": "strike Wren"}), rulings=PLAIN)
        assert modifiers(fought.roll("attack", "Orc")) == {"protection from evil": -2}


def test_the_aura_does_not_follow_a_friend_who_has_gone_ahead():
    script = turn({"Pal": "wait", "Ann": "close Orc", "Orc": "wait"}), turn({"Red": "wait", "Orc": "strike Ann"})
    assert modifiers(clash([PALADIN, man("Ann")], ORC, *script, distance=60, rulings=PLAIN).roll("attack", "Orc")) == {}


def test_the_aura_adds_to_his_own_saves():
    priest = mage("Priest", "hold person", alignment="evil")
    fought = clash(PALADIN, priest, turn({"Pal": "wait", "Priest": "cast hold person at Pal"}))
    assert modifiers(fought.roll("save")) == {"class": 2, "hold person": -3, "protection from evil": 2}


def test_a_ward_keeps_a_ghoul_at_bay_but_not_a_ghast():
    script = turn({"Wren": "cast protection from evil", "Blue": "wait"}), turn({"Wren": "wait", "Blue": "strike Wren"})
    foes = [{"monster": "ghoul"}, {"monster": "ghast"}]
    fought = clash(mage("Wren", "protection from evil"), foes, *script)
    assert {roll["who"] for roll in fought.rolls("attack")} == {"Ghast"}
    assert "Ghoul is kept at bay" in fought.text


def test_the_aura_fails_against_a_creature_that_he_attacks():
    script = turn({"Pal": "wait", "Ghoul": "strike Pal"}), turn({"Pal": "strike Ghoul", "Ghoul": "strike Pal"}, Pal=1)
    assert {roll["round"] for roll in clash(PALADIN, "ghoul", *script).rolls("attack", "Ghoul")} == {2}


@pytest.mark.parametrize(("level", "die", "damage"), [(1, 20, 0), (8, 1, 12), (9, 1, 6), (9, 20, 0)])
def test_a_monk_escapes_a_blast_by_a_save_and_from_ninth_level_half_of_it_anyway(level, die, damage):
    blast = turn({"Mage": "cast fireball at Monk only"}, Monk=die, Mage="2 2 2 2 2 2")
    assert lost(clash(monk(level), mage("Mage", "fireball", level=6), blast, distance=60), "Monk") == damage


@pytest.mark.parametrize(("spell", "condition"), [("slow", "slowed"), ("haste", "hasted")])
def test_haste_and_slow_do_nothing_to_a_monk_of_fifth_level(spell, condition):
    cast = turn({"Mage": f"cast {spell} at Monk only"})
    assert [clash(monk(level), mage("Mage", spell), cast)["Monk"]["conditions"] for level in (4, 5)] == [
        [condition],
        [],
    ]


def test_poison_does_nothing_to_a_monk_of_eleventh_level():
    sting = turn({"It": "strike Monk"}, It="20 1", Monk=1)
    spider = beast("It", powers=["poison"])
    assert [clash(monk(level), spider, sting)["Monk"]["conditions"] for level in (10, 11)] == [["poisoned"], []]


@pytest.mark.parametrize(("level", "chance"), [(9, 50), (10, 55), (17, 90)])
def test_a_master_monk_resists_charms(level, chance):
    fought = clash(monk(level), mage("Mage", "charm person"), turn({"Mage": "cast charm person at Monk"}))
    assert fought.roll("resistance")["need"] == chance


@pytest.mark.parametrize(
    ("scouts", "caught"),
    [
        ([{"race": "halfling", "armour": "leather"}], True),
        ([{"race": "elf"}, {"race": "halfling"}], True),
        ([{"race": "elf", "armour": "chain mail"}], False),
        ([{"race": "elf"}, {"race": "human"}], False),
    ],
)
def test_elves_and_halflings_alone_and_out_of_metal_surprise_on_four(scouts, caught):
    party = [man(f"Scout {number}", **scout) for number, scout in enumerate(scouts)]
    assert bool(clash(party, "orc", turn(red=5, blue=4), surprise="roll").of("surprised")) == caught
