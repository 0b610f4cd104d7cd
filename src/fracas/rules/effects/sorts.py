"""The one test of what sort of creature a figure is (ruling spell-subjects)."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from fracas.books.abilities import LOW_INTELLIGENCE, races
from fracas.books.arguments import Arguments, Words
from fracas.books.classes import classes
from fracas.books.monsters import monsters
from fracas.books.names import fold, singulars
from fracas.books.spell_slots import CASTERS
from fracas.model.sheet import Sheet

_LARGEST_PERSON = 2  # Hit dice: a gnoll is a person, and a bugbear is not.
_KIN = {
    "ogre mage": "ogre",
    "half-orc": "orc",
    "drow": "elf",
    "duergar": "dwarf",
    "svirfneblin": "gnome",
    "thief-acrobat": "thief",
}
_PLANTS = ("treant", "shambling mound", "shrieker", "fungi", "mold", "creeper", "sundew", "myconid", "vegepygmy")
_WOODLAND = ("brownie", "dryad", "leprechaun", "nixie", "nymph", "pixie", "satyr", "sprite", "sylph")
_NEAR_MISS = 0.85


class Sort(NamedTuple):
    """`called` finishes the sentence "who is ...", where the sort's own name would not."""

    test: Callable[[Sheet], bool]
    called: str = ""


def _is_person(sheet: Sheet) -> bool:
    small = not sheet.hit_dice or sheet.hit_dice.dice <= _LARGEST_PERSON
    return sheet.kind in ("men", "demi-human") or (sheet.kind == "humanoid" and small)


def _is_reptile(sheet: Sheet) -> bool:
    return sheet.kind in ("animal", "vermin") and any(
        word in sheet.monster for word in ("snake", "lizard", "crocodile")
    )


def _among(words: str) -> Callable[[Sheet], bool]:
    """Those whose bestiary name has one of these words (ruling banes)."""
    listed = words.split(",")
    return lambda sheet: any(f" {word} " in f" {sheet.monster} " for word in listed)


def _uses(energy: str, words: str) -> Callable[[Sheet], bool]:
    named = _among(words)
    return lambda sheet: named(sheet) or any(tag.get("type") == energy for tag in sheet.powers)


_CHANGES_SHAPE = _among("vampire,doppleganger,mimic,rakshasa,ogre mage,succubus,imp,quasit,gold,silver,bronze")
_CHAOTIC = _among(
    "gnoll,bugbear,ogre,troll,troglodyte,minotaur,hill giant,frost giant,ettin,brigand,ghoul,ghast,shadow,vampire,"
    "groaning spirit,werewolf,jackalwere,red dragon,black dragon,white dragon,chimera,gargoyle,harpy,lamia,leucrotta,"
    "peryton,roper,umber hulk,will-o-wisp,salamander,drow,drider,yuan-ti,sea hag,spirit naga,ixitxachitl,bullywug"
)


def _is_chaotic_evil(sheet: Sheet) -> bool:
    return sheet.evil and (sheet.kind == "demon" or _CHAOTIC(sheet) if sheet.chaotic is None else sheet.chaotic)


def _is_woodland(sheet: Sheet) -> bool:
    """The bestiary has none that charms, so a referee's own is known by its name."""
    words = (sheet.monster or sheet.group or sheet.name).lower().split()
    return any(word in _WOODLAND for word in words)


def _uses_magic(sheet: Sheet) -> bool:
    by_nature = sheet.traits.casts or sheet.innate_spells or (sheet.spells and not sheet.classes)
    return bool(by_nature or sheet.level_as("magic-user", "illusionist"))


SORTS = {
    "person": Sort(_is_person, "a person"),
    "animal": Sort(lambda sheet: sheet.kind == "animal" or _is_reptile(sheet), "an animal"),
    "mammal": Sort(lambda it: it.kind == "animal" and not _is_reptile(it) and "eagle" not in it.monster, "a mammal"),
    "reptile": Sort(_is_reptile, "a reptile"),
    "plant": Sort(lambda sheet: any(word in sheet.monster for word in _PLANTS), "a plant"),
    "in metal": Sort(lambda sheet: sheet.armour is not None and sheet.armour.is_metal, "in metal armour"),
    "spell user": Sort(lambda it: bool(it.spells or it.traits.casts or it.level_as(*CASTERS)), "a user of spells"),
    "conjured": Sort(lambda sheet: sheet.kind in ("demon", "devil", "elemental")),  # ruling wards
    "regenerating": Sort(lambda sheet: any(tag.name in ("regenerate", "mends") for tag, _ in sheet.tags())),
    "evil": Sort(lambda sheet: sheet.evil),
    "not evil": Sort(lambda sheet: not sheet.evil, "good"),  # ruling wards
    "lifeless": Sort(lambda sheet: sheet.lifeless, "not alive"),
    "mindless": Sort(lambda sheet: not sheet.intelligence),
    "dull": Sort(lambda sheet: sheet.intelligence < LOW_INTELLIGENCE, "too dull to understand"),
    "bodiless": Sort(lambda sheet: sheet.shape == "bodiless"),
    "shapeless": Sort(lambda sheet: sheet.shape == "shapeless"),
    "small": Sort(lambda sheet: sheet.size == "S"),
    "large": Sort(lambda sheet: sheet.size == "L"),
    "chaotic evil": Sort(_is_chaotic_evil),
    "magic using": Sort(_uses_magic),
    "enchanted": Sort(lambda sheet: sheet.kind in ("demon", "devil", "elemental", "construct")),
    "shape changing": Sort(lambda it: it.kind == "lycanthrope" or _CHANGES_SHAPE(it) or it.level_as("druid") > 6),
    "woodland": Sort(_is_woodland, "a woodland creature"),
    "true giant": Sort(lambda sheet: sheet.monster.endswith(" giant")),
    "fiery": Sort(_uses("fire", "fire giant,fire elemental,efreeti,salamander,type VI,fire lizard,nightmare")),
    "cold using": Sort(_uses("cold", "frost giant,ice,yeti,winter,brown mold")),
    "inflammable": Sort(_among("mummy,treant,yellow mold")),
    "avian": Sort(_among("eagle,cockatrice,griffon,harpy,hippogriff,peryton,stirge,roc,owl")),
    "solid": Sort(_among("stone golem,iron golem,earth elemental,gargoyle,xorn")),
}


@lru_cache(maxsize=4096)
def sorts_of(sheet: Sheet) -> frozenset[str]:
    """Its bestiary entry or else its name, its group, race and classes, and each of SORTS that it belongs to."""
    own = sheet.monster or (sheet.group or sheet.name).lower()
    last_word = sheet.monster.rpartition(" ")[2]  # A dire wolf is a wolf, but a giant rat is no giant.
    names = {own, last_word, sheet.kind, sheet.race, *(name for name, _ in sheet.classes)}
    names |= {_KIN.get(name, "") for name in names}
    return frozenset(names - {""}) | {name for name, sort in SORTS.items() if sort.test(sheet)}


class Creatures(NamedTuple):
    """Those that are one of `only`, if any are given, and none of `but`."""

    only: Words = ()
    but: Words = ()

    def include(self, sheet: Sheet) -> bool:
        if not (self.only or self.but):
            return True
        sorts = sorts_of(sheet)
        return sorts.isdisjoint(self.but) and not (self.only and sorts.isdisjoint(self.only))

    def why_not(self, sheet: Sheet) -> str:
        """What it is that leaves it out, or nothing."""
        if self.include(sheet):
            return ""
        excepted = next((word for word in self.but if word in sorts_of(sheet)), "")
        return called(excepted) if excepted else "not " + " or ".join(map(called, self.only))


def called(word: str) -> str:
    return (SORTS[word].called if word in SORTS else "") or word


def creatures(arguments: Arguments, only: str = "vs", but: str = "except") -> Creatures:
    lists = (arguments.words(key) if key else () for key in (only, but))
    return Creatures(*(tuple(_creature(arguments, word) for word in words) for words in lists))


@cache
def known_sorts() -> frozenset[str]:
    """Words that take in more than one entry of the bestiary."""
    rows = monsters().entries
    groups = {row["group"] for row in rows} | {row["name"].lower().rpartition(" ")[2] for row in rows}
    return frozenset({*SORTS, *groups, *races(), *(known.name for known in classes().entries)})


def find_creature(word: str) -> str:
    """A sort or an entry of the bestiary, as people write one; or nothing."""
    word = word.removesuffix(" creatures")
    by_fold = {fold(sort): sort for sort in known_sorts()}
    row = monsters().find(word)
    return next((by_fold[form] for form in singulars(word) if form in by_fold), row["name"].lower() if row else "")


def _creature(arguments: Arguments, word: str) -> str:
    """A word that is like nothing in the books may be one of the referee's own monsters."""
    if sort := next((form for form in (word, word.removesuffix("s")) if form in known_sorts()), None):
        return sort
    if row := monsters().find(word):
        return row["name"]
    if close := nearest_creature(word, _NEAR_MISS):
        arguments.refuse(f"'{word}' is not a creature. Did you mean '{close}'?")
    arguments.strangers.append(word)
    return word


def nearest_creature(word: str, likeness: float) -> str:
    return next(iter(get_close_matches(word, [*sorted(known_sorts()), *monsters().names], 1, likeness)), "")
