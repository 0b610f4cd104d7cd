"""One vocabulary: any row is checked on loading, and a tag means the same wherever it stands."""

import pytest
from cast import beast, clash, lost, mage, man, turn
from support import encounter, modifiers

from fracas.books.arguments import Arguments
from fracas.books.spells import spells
from fracas.books.tables import rows
from fracas.books.tags import Origin, tags
from fracas.model.errors import BadInput
from fracas.rules.effects import innate
from fracas.rules.effects.spells.magic import magic_of, read

TROLLBANE = {"name": "long sword +1", "powers": ["bonus(to_hit=+2,damage=+2,vs=regenerating)"]}


@pytest.mark.parametrize("level", [1, 9, 29])
def test_every_row_of_the_books_reads_and_names_only_their_creatures(level, monkeypatch):
    read_so_far = []
    monkeypatch.setattr(Arguments, "close", lambda self, close=Arguments.close: (read_so_far.append(self), close(self)))
    read.cache_clear(), magic_of.cache_clear(), innate.read.cache_clear()
    for spell in (spell for versions in spells().entries for spell in versions if spell.effect):
        assert magic_of(spell, level).outcomes or magic_of(spell, level).aim.bars
    for text in [row["effect"] for row in rows("features")] + [row["tags"] for row in rows("monsters")]:
        for tag in tags(text):
            innate.read(tag, Origin(level=min(level, 17)))
    assert len(read_so_far) > 300
    assert [word for arguments in read_so_far for word in arguments.strangers] == []


@pytest.mark.parametrize(
    ("power", "complaint"),
    [
        ("bonus(to_hit=+2,vs=regenerateing)", "Did you mean 'regenerating'"),
        ("bonus(to_hit=+2,vs=undeed)", "Did you mean 'undead'"),
        ("bonus(to_hit=+2,sv=undead)", "'sv' is not an argument"),
        ("bonus(tohit=+2)", "Did you mean 'to_hit'"),
    ],
)
def test_a_misspelt_argument_or_creature_on_a_sword_is_refused_on_loading(power, complaint):
    with pytest.raises(BadInput, match=complaint):
        encounter({"A": [man("Hild", weapon={"name": "long sword", "powers": [power]})], "B": ["troll"]})


def test_a_power_may_name_the_referees_own_monster_and_is_warned_of_if_there_is_none():
    hunter = man("Hild", powers=["to_hit(bonus=+2,vs=zorbo)"])
    assert not encounter({"A": [hunter], "B": [beast("Zorbo")]}).warnings
    (warning,) = encounter({"A": [hunter], "B": ["troll"]}).warnings
    assert "'zorbo' is no creature" in str(warning)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("cast(on=area,cirlce=2); sleep", "a circle or a square"),
        ("cast(on=foe,rnage=2); sleep", "Did you mean 'range'"),
        ("cast(on=foe,range=far); sleep", "must be a number"),
        ("cast(on=foe); hug(damage=1d4)", "not something that a spell can bestow"),
        ("cast(on=foe); fearless", "not something that a spell can do"),
    ],
)
def test_a_badly_written_spell_is_refused(row, complaint):
    with pytest.raises(ValueError, match=complaint):
        read(tags(row), Origin("spell", "PHB", 5))


@pytest.mark.parametrize(("weapon", "foe", "bonus"), [(0, "troll", 2), (0, "ogre", None), (1, "troll", None)])
def test_a_swords_bonus_goes_with_that_sword_against_that_foe(weapon, foe, bonus):
    arms = [TROLLBANE, "long sword"]
    hild = man("Hild", weapon=arms[weapon], weapons=arms)
    fought = clash(hild, {"monster": foe, "tactics": "wait"}, turn(Hild="20 1"))
    assert [modifiers(fought.roll(roll)).get("long sword +1") for roll in ("attack", "damage")] == [bonus] * 2


@pytest.mark.parametrize(
    ("powers", "declaration", "dice"),
    [(["slow"], "strike", "20 1"), (["gaze(effect=slow)"], "wait", ""), (["breath(effect=slow)"], "breathe", "")],
)
def test_one_outcome_serves_every_delivery(powers, declaration, dice):
    script = turn({"It": declaration, "Ann": "wait"}, Ann=1, **({"It": dice} if dice else {}))
    assert clash(man("Ann"), beast("It", powers=powers), script)["Ann"]["conditions"] == ["slowed"]


def test_a_spell_and_a_power_cancel_each_others_haste():
    script = turn({"Ann": "cast haste", "It": "wait"}), turn({"Ann": "wait", "It": "strike"}, It="20 1", Ann=1)
    fought = clash(mage("Ann", "haste"), beast("It", powers=["slow"]), *script)
    assert (fought["Ann"]["conditions"], lost(fought, "Ann")) == ([], 1)
