"""Haste and slow, each of which cancels the other."""

from fracas.books.spells import Spell
from fracas.books.tags import Tag
from fracas.model.conditions import HASTED, SLOWED
from fracas.model.figure import Figure
from fracas.rules.spells.working import Aim, Cast, Enchantment, Working, at_friend
from fracas.rules.state.changes import rid


def hastens(tag: Tag) -> bool:
    return tag.get("times") == "2"


def _aim(spell: Spell, tag: Tag, level: int) -> Aim:
    return Aim("friends" if hastens(tag) else "foes", level, at_friend(spell, tag, level).area)


def _speed(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    condition, opposite = (HASTED, SLOWED) if hastens(tag) else (SLOWED, HASTED)
    if condition == SLOWED:
        subjects = [subject for subject in subjects if cast.strikes(subject)]
    cancelled = [subject for subject in subjects if subject.conditions & opposite]
    changed = [subject for subject in subjects if not subject.conditions & opposite]
    cast.note_all("haste and slow cancel out for {what}", cancelled)
    for subject in cancelled:
        rid(cast.fight, subject, opposite, cast.source)
    words = "doubled" if condition == HASTED else "halved"
    cast.bestow_all(changed, Enchantment(conditions=condition), f"movement and attacks are {words} for {{what}}")


WORKINGS = {"speed": Working(_speed, _aim, "times targets")}
