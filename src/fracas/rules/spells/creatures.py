"""The sorts of creature that spells tell apart (ruling spell-subjects)."""

from collections.abc import Iterator

from fracas.books.amounts import Amount, amount
from fracas.books.hit_dice import hit_dice
from fracas.books.tags import Tag
from fracas.model.figure import Figure
from fracas.model.sheet import Sheet

_LARGEST_PERSON = 2  # Hit dice: a gnoll is a person, and a bugbear is not.
_REPTILES = ("snake", "lizard", "crocodile")


def _is_person(sheet: Sheet) -> bool:
    small = not sheet.hit_dice or sheet.hit_dice.dice <= _LARGEST_PERSON
    return sheet.kind in ("men", "demi-human") or (sheet.kind == "humanoid" and small)


def _is_reptile(sheet: Sheet) -> bool:
    return sheet.kind in ("animal", "vermin") and any(word in sheet.monster for word in _REPTILES)


def is_a(sort: str, sheet: Sheet) -> bool:
    if sort == "person":
        return _is_person(sheet)
    if sort == "mammal":
        return sheet.kind == "animal" and not _is_reptile(sheet) and "eagle" not in sheet.monster
    if sort == "animal":
        return sheet.kind == "animal" or _is_reptile(sheet)
    return sort == "any"


def not_of_kind(tag: Tag, figure: Figure) -> str:
    sorts = tag.words("kind")
    if any(is_a(sort, figure.sheet) for sort in sorts):
        return ""
    return "not " + " or ".join("an animal" if sort == "animal" else f"a {sort}" for sort in sorts)


def lifeless(tag: Tag, figure: Figure) -> str:
    return "not alive" if figure.sheet.lifeless else ""


def mindless(tag: Tag, figure: Figure) -> str:
    return lifeless(tag, figure) or ("" if figure.sheet.intelligence else "mindless")


def size_in_dice(figure: Figure) -> tuple[int, int]:
    """Its hit dice and their plus, or its level."""
    sheet = figure.sheet
    return (sheet.level, sheet.hit_dice.plus if sheet.hit_dice else 0)


def greatest_dice(tag: Tag) -> tuple[int, int]:
    """The top of a tag's last band."""
    return hit_dice([key for key, _ in tag.arguments if key[0].isdigit()][-1])[:2]


def bands(tag: Tag, figures: list[Figure]) -> Iterator[tuple[str, Amount, list[Figure]]]:
    """For `1=4d4,2=2d4`: each band of hit dice that has anyone in it, its dice, and its members, weakest first."""
    left = sorted(figures, key=size_in_dice)
    for top, dice in tag.arguments:
        if top[0].isdigit():
            limit = hit_dice(top)[:2]
            members = [figure for figure in left if size_in_dice(figure) <= limit]
            left = left[len(members) :]
            if members:
                yield top, amount(dice), members
