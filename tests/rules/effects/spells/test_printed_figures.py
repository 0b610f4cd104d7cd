"""Each spell reaches and lasts as its printed line says; and the dice and saves that other tests leave open."""

import re
from fractions import Fraction

import pytest
from rules.effects.spells.spellbook import man, monster, worked

from fracas.books.spells import spells
from fracas.model.effects import LASTING
from fracas.rules.effects.spells.magic import magic_of

MU, CL, DR, IL = "magic-user", "cleric", "druid", "illusionist"
ONLY = "Foe only"
LEVEL = 12
APPLIED = [(spell, magic_of(spell, LEVEL)) for versions in spells().entries for spell in versions if spell.effect]
ROUNDS = {"segment": Fraction(1, 10), "round": 1, "turn": 10, "hour": 60}


def printed(text, units):
    """`1 turn + 1 round/level` at LEVEL; None if it has dice, or is not a figure at all."""
    terms = [re.fullmatch(rf"(\d+(?:/\d)?) ?({'|'.join(units)})s?(/level)?", term) for term in text.split(" + ")]
    return sum(Fraction(t[1]) * units[t[2]] * (LEVEL if t[3] else 1) for t in terms) if all(terms) else None


def test_every_spell_that_is_aimed_has_its_printed_range():
    ranged = [(spell, magic.aim.inches, printed(spell.range, {'"': 1})) for spell, magic in APPLIED]
    ranged = [(spell.name, inches, book) for spell, inches, book in ranged if inches and book]
    assert len(ranged) > 100
    # The hound is set down within 1", and bites those within 3" of it.
    assert {name for name, inches, book in ranged if inches != book} == {"mordenkainen's faithful hound"}


def test_every_spell_that_lasts_has_its_printed_duration():
    timed = [(spell, magic.lasts, printed(spell.duration, ROUNDS)) for spell, magic in APPLIED]
    timed = [(spell, lasts.in_rounds(lasts.dice.most), book) for spell, lasts, book in timed if lasts and book]
    assert len(timed) > 100
    assert {(spell.name, spell.caster) for spell, rounds, book in timed if rounds != book} == {
        ("darkness", CL),  # Half as long as the light that it reverses.
        ("heat metal", DR),  # The round of casting is the first of its seven.
        ("chill metal", DR),
        ("flame arrow", MU),  # Segments are not kept from one round to the next.
    }


@pytest.mark.parametrize(
    ("calling", "level", "spell", "at", "foe", "mage", "saves", "rounds"),
    [
        (CL, 4, "darkness", "Foe", None, [], [], 50),
        (IL, 4, "darkness", "Foe", None, [2, 3], [], 9),
        (IL, 4, "wall of fog", "Foe", None, [4, 1], [], 9),
        (MU, 16, "incendiary cloud", "Foe", None, [5], [], 9),
        (MU, 5, "fly", "Mage", None, [3], [], 80),
        (MU, 5, "scare", "Foe", None, [1, 2, 4], [16], 7),
        (MU, 5, "pyrotechnics", ONLY, None, [3], [], 4),
        (MU, 16, "otto's irresistible dance", "Foe", None, [20, 3], [], 4),
        (MU, 16, "power word, blind", ONLY, man(hp=50), [2], [], 30),
        (MU, 16, "power word, blind", ONLY, man(hp=51), [2], [], 3),
        (MU, 16, "symbol of pain", ONLY, None, [3, 9], [], 120),
        (MU, 16, "symbol of discord", ONLY, None, [1, 2, 3, 4, 4], [], 14),
        (MU, 16, "symbol of sleep", ONLY, None, [7], [], 110),
        (MU, 16, "symbol of fear", ONLY, None, [], [20], 16),
        (MU, 12, "repulsion", "Foe", None, [], [], 6),
        (MU, 9, "hold monster", "Foe", None, [], [1], 9),
        (MU, 7, "fumble", "Foe", None, [], [16], 7),
        (CL, 16, "symbol of persuasion", ONLY, None, [13], [16], 130),
        (CL, 16, "holy (unholy) word", ONLY, man(level=4), [3], [], 30),
        (CL, 9, "snake charm", ONLY, monster("giant poisonous snake", hp=9), [3], [], 7),
        (IL, 10, "chaos", ONLY, monster("ogre", int=10), [], [], 10),
        (IL, 8, "emotion", ONLY, None, [], [18], 8),
    ],
)
def test_how_long_it_lasts(calling, level, spell, at, foe, mage, saves, rounds):
    dice = {name: faces for name, faces in (("Mage", mage), ("Foe", saves)) if faces}
    fight = worked(calling, level, spell, at, dice, foe and [foe]).result.fight
    bearer = next(
        figure for figure in fight.figures if figure.name == ("Mage" if spell == "repulsion" else at.split()[0])
    )
    left = {effect.rounds for effect in fight.field.zones or bearer.effects if not effect.innate}
    assert left - {LASTING} == {rounds}  # A duration runs for the rest of the round of casting, and then in full.


@pytest.mark.parametrize(
    ("calling", "spell", "at", "touch", "need"),
    [
        (CL, "slay living", "Foe", [], 14),
        (CL, "plane shift", "Foe", [20], 17),
        (CL, "cause blindness", "Foe", [20], 17),
        (CL, "blinding light", "Foe", [], 17),
        (CL, "symbol", ONLY, [], 17),
        (CL, "symbol of hopelessness", ONLY, [], 17),
        (MU, "polymorph any object", "Foe", [], 19),
        (MU, "symbol of fear", ONLY, [], 21),
        (MU, "reduce", "Foe", [], 17),
        (IL, "emotion", ONLY, [], 19),
        (IL, "emotion of hopelessness", ONLY, [], 17),
    ],
)
def test_the_save_that_a_first_level_fighter_needs(calling, spell, at, touch, need):
    assert worked(calling, 18, spell, at, {"Mage": touch} if touch else {}).roll("save", "Foe")["need"] == need
