"""What a wand, staff, ring or other item does when it is declared, and what that costs (DMG 129, 132-137)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.books.innate_spells import is_peaceable, least_level
from fracas.books.spells import Spell, spells, version
from fracas.books.tags import Tag
from fracas.books.units import SEGMENTS
from fracas.books.weapons import Harm
from fracas.model.attire import User, user, working
from fracas.model.conditions import SILENCED
from fracas.model.declarations import CAST, Declaration
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule, named
from fracas.model.sheet import Item, Sheet
from fracas.rules.combat.damage import wound
from fracas.rules.effects.spells.magic import Magic, magic_of
from fracas.rules.effects.spells.release import release

RING_WORKS = Roll("chance", "for the ring to work", "DMG 129", 100)
WONDER = Roll("table", "what it does", "DMG", 100)
BURSTS = Roll("chance", "for it to burst", "DMG", 100)
BURST = Roll("damage", "damage", "DMG")
USED_BEFORE = Rule("used before", "DMG")
STOUT = Rule("dwarf, gnome or halfling", "DMG 129")
NO_USE = Rule("the {what} does nothing for {who}", "ruling item-users")

DEVICE_LEVEL = 6  # A wand's caster level, and a scroll's least (ruling devices).
DECLARED = ("device", "worn", "power")  # The kinds of item that are declared by their own names.
OWN_LEVEL = -1
_STAFF_LEVEL, _RING_LEVEL = 8, 12
_RING_CHANCE = 80
_RODS = ("wand", "staff", "rod")


class Function(NamedTuple):
    """One thing that an item does, as a spell. It may be limited to so many `times` a fight, and to some `users`.

    One with `faces` cannot be chosen: it is what comes of that roll of d100.
    """

    item: Item
    spell: Spell
    level: int
    charges: int = 0
    segments: int = 0
    times: int = 0
    once_each: bool = False  # It works but once on any one creature.
    bursts: int = 0  # The chance, for each earlier use in the fight, that it does `burst` to its user instead.
    burst: Amount = Amount()
    faces: range = range(0)
    users: tuple[User, ...] = ()

    @property
    def magic(self) -> Magic | None:
        return magic_of(self.spell, max(self.level, 1))

    @property
    def declaration(self) -> Declaration:
        return Declaration(CAST, using=self.spell.name, source=self.item.name)

    @property
    def tally(self) -> str:
        return f"{self.spell.name} of the {self.item.name}"

    @property
    def is_a_rod(self) -> bool:
        """Whether it is a rod, staff or wand, which have a saving throw of their own and need a word of command."""
        return any(word in _RODS for word in self.item.name.split())

    def suits(self, sheet: Sheet) -> bool:
        return all(one.suits(sheet) for one in self.users)


def _faces(arguments: Arguments) -> range:
    first, _, last = arguments.text("roll").partition("-")
    if first and not (
        first.isdecimal() and (last or first).isdecimal() and 1 <= int(first) <= int(last or first) <= 100
    ):
        arguments.refuse("roll must be faces of d100, like 11-18.")
    return range(int(first), int(last or first) + 1) if first else range(0)


def _usual_level(item: Item, spell: Spell) -> int:
    if item.is_ring:
        return max(_RING_LEVEL, least_level(spell))
    return _STAFF_LEVEL if "staff" in item.name.split() else DEVICE_LEVEL


def _function(item: Item, heading: Tag, row: tuple[Tag, ...], users: tuple[User, ...]) -> Function:
    """With no row of its own, it is the book's spell of that name; and with no such spell, the referee's."""
    arguments = Arguments(heading)
    name = " ".join(arguments.words("")) or item.label
    book = version(name)
    spell = book
    if row or not spells().find(name):
        level = book.level if spells().find(name) else 0
        spell = Spell(book.name, book.caster, level, item.segments or 1, "", "", "", "V", "", row, source=item.source)
    by_word = {"least": least_level(book), "own": OWN_LEVEL}.get(arguments.text("level"))
    level = by_word or arguments.number("level", 1, 100, 0)
    found = Function(
        item,
        spell,
        item.level or level or _usual_level(item, book),
        arguments.number("charges", 0, 100, int(item.kind == "device" or (item.kind == "power" and item.uses > 0))),
        arguments.number("segments", 0, SEGMENTS, 0),
        arguments.number("times", 1, 100, 0),
        arguments.flag("once_each"),
        arguments.number("bursts", 1, 100, 0),
        arguments.dice("burst") or Amount(),
        _faces(arguments),
        users,
    )
    arguments.close()
    return found._replace(segments=min(item.segments, SEGMENTS) or found.segments)


@lru_cache(maxsize=4096)
def _functions(item: Item) -> tuple[Function, ...]:
    parts: list[tuple[Tag, list[Tag], tuple[User, ...]]] = []
    users: tuple[User, ...] = ()
    for tag in item.does:
        if tag.name == "user":
            arguments = Arguments(tag)
            users += (user(arguments),)
            arguments.close()
        elif tag.name == "use":
            parts.append((tag, [], users))
        elif parts:
            parts[-1][1].append(tag)
        else:
            parts.append((Tag("use"), [tag], users))
    return tuple(_function(item, heading, tuple(row), users) for heading, row, users in parts)


def functions(item: Item) -> tuple[Function, ...]:
    """Each `use` in its row begins one. Raises ValueError if that is badly written."""
    return _functions(item._replace(uses=min(item.uses, 1) if item.kind == "power" else 1)) if item.does else ()


@lru_cache(maxsize=4096)
def carried(sheet: Sheet) -> dict[tuple[str, str], Function]:
    """All that its devices can be declared to do, by the name of the function and of the item."""
    items = (item for item in working(sheet.items) if item.kind in DECLARED)
    found = (function for item in items for function in functions(item) if not function.faces)
    return {(function.spell.name, function.item.name): _in_hands_of(sheet, function) for function in found}


def _in_hands_of(sheet: Sheet, function: Function) -> Function:
    own = function.level == OWN_LEVEL or (function.item.kind == "power" and not function.item.level)
    return function._replace(level=max(sheet.level, 1)) if own else function


def function_of(sheet: Sheet, declaration: Declaration) -> Function | None:
    return carried(sheet).get((declaration.using, declaration.source)) if declaration.source else None


def is_left(figure: Figure, function: Function) -> bool:
    if function.bursts and f"{function.item.name}, burst" in figure.spent:
        return False
    if function.times and figure.spent.count(function.tally) >= function.times:
        return False
    return not function.charges or figure.charges(function.item.name) >= function.charges


def _patient(figure: Figure, function: Function, declaration: Declaration) -> str:
    return f"{function.tally} on {(declaration.targets or (figure.index,))[0]}"


def refusal(figure: Figure, function: Function, declaration: Declaration) -> str:
    name = function.item.name
    if function.once_each and _patient(figure, function, declaration) in figure.spent:
        return f"the {name} will do that only once a day for any one creature"
    if unfit := next((one for one in function.users if not one.suits(figure.sheet)), None):
        return f"only a {unfit.words} can use the {name} so"
    if not is_left(figure, function):
        left = figure.charges(name)
        if left < function.charges:
            return f"the {name} has {left or 'no'} charge{'s' * (left != 1)} left, and that takes {function.charges}"
        return f"{figure.name} has used {function.spell.name} as often as it allows"
    aim = function.magic.aim if function.magic else None
    if figure.conditions & SILENCED and function.is_a_rod and not (aim and (aim.touch or aim.whom == "self")):
        return f"{figure.name} is silenced, and cannot say the word of command"
    return ""


def is_safe(figure: Figure, function: Function) -> bool:
    return not (function.bursts and function.tally in figure.spent)


def _bursts(fight: Fight, figure: Figure, function: Function) -> bool:
    name, chance = function.item.name, function.bursts * figure.spent.count(function.tally)
    if not chance or not fight.dice.at_most(BURSTS, figure, {USED_BEFORE: chance}, using=name):
        return False
    figure.spend(f"{name}, burst")
    wound(fight, figure, fight.dice.roll(BURST, figure, function.burst, None, figure, name), Harm(f"bursting {name}"))
    return True


def go_off(fight: Fight, figure: Figure, function: Function) -> None:
    declaration, item = figure.declaration, function.item
    if function.bursts and _bursts(fight, figure, function):
        return
    if function.times or function.bursts:
        figure.spend(function.tally)
    if function.once_each:
        figure.spend(_patient(figure, function, declaration))
    if function.charges:
        figure.spend(item.name, function.charges)
        left = figure.charges(item.name)
        if function.is_a_rod:
            words = "the {what} has {number:charge} left" if left else "the {what} has spent its last charge"
            fight.note(named(words, item.source), figure, what=item.name, number=left, secret=True)
    stout = item.is_ring and figure.sheet.race in ("dwarf", "gnome", "halfling")
    if stout and not fight.dice.at_most(RING_WORKS, figure, {STOUT: _RING_CHANCE}, using=item.name):
        fight.note(NO_USE, figure, what=item.name)
        return
    if table := [one for one in functions(item) if one.faces]:
        face = fight.dice.roll(WONDER, figure, Amount((100,)), using=item.name)
        function = next((one for one in table if face in one.faces), function)
        fight.note(named("what comes of it is: {what}", item.source), what=function.spell.name)
    release(fight, figure, function.spell, function.level, declaration._replace(source="wand" * function.is_a_rod))


def drink(fight: Fight, drinker: Figure, function: Function) -> None:
    """A potion with a row of its own. One taken on top of another may go wrong (DMG 119)."""
    name = function.item.label
    if earlier := next((it.cause for it in drinker.effects if it.cause.startswith("potion of ") and not it.innate), ""):
        fight.hand_over(drinker, "mixing potions", f"the {name} is drunk while the {earlier} is working")
    if function.suits(drinker.sheet):
        release(fight, drinker, function.spell, function.level, Declaration(CAST))
    else:
        fight.note(NO_USE, drinker, what=name)


def unapplied(every: Sequence[Function]) -> list[str]:
    by_lot = any(one.faces for one in every)
    left = (one.spell.name for one in every if (not one.magic or one.magic.judged) and (one.faces or not by_lot))
    return [name for name in left if not is_peaceable(name)]


def left_to_referee(sheet: Sheet) -> Iterator[str]:
    """For each item, those of its functions that this figure could use and that are not applied."""
    for item in dict.fromkeys(working(sheet.items)):
        every = [one for one in functions(item) if one.suits(sheet)]
        if left := unapplied(every):
            whole = len(every) == 1 and (left == [item.label] or item.kind not in DECLARED)
            yield item.label if whole else f"{item.name} ({', '.join(dict.fromkeys(left))})"
