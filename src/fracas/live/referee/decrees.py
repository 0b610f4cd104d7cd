"""Reads the referee's overrulings from words into steps."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fracas.books.names import fold, suggestion
from fracas.live.play import arms_and_orders
from fracas.live.play.asking import DICE
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.overrules import BONUSES
from fracas.live.play.record import Refusal, Step
from fracas.live.referee import naming
from fracas.model import conditions
from fracas.model.orders import orders
from fracas.narration.words import Count
from fracas.reading import values
from fracas.reading.declarations.cast import Cast
from fracas.reading.entries import fields

_LONGEST_REASON = 60
_LONGEST_NOTE = 500
_LASTING = ("make", "modify", "effect")
_TAIL = re.compile(r"(.*?)(?:(?:^|,? )for (\d{1,4}) ?(rounds?|rds?|turns?)?)?(?:, ?(.*))?", re.IGNORECASE | re.ASCII)
_LATE = re.compile(r"(.*?),? ?\bfor (\d{1,4}) ?(rounds?|rds?|turns?)", re.IGNORECASE | re.ASCII)
_BONUSES = {fold(name): name for name in BONUSES} | {fold("hit"): "to hit", fold("save"): "saves", "": "to hit"}


class Words(NamedTuple):
    """An overruling of some figures, cut up: `VERB WHO what for ROUNDS rounds, why`."""

    live: LiveFight
    step: Step
    what: str
    names: str


class Malformed(Exception):
    """The words do not have the verb's form."""


def _number(text: str, least: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,5}", text) or int(text) < least:
        raise Malformed
    return int(text)


def _points(told: str) -> Callable[[Words], Step]:
    def read(words: Words) -> Step:
        points = _number(words.what, 1)
        return words.step._replace(number=points, said=told.format(points=points, names=words.names))

    return read


def _heal(words: Words) -> Step:
    fight = words.live.fight
    living = tuple(index for index in words.step.who if not fight.figures[index].conditions & conditions.DEAD)
    if not living:
        raise Refusal(f"Healing does nothing for the dead. To bring {words.names} back, set hit points with hp.")
    alive = words._replace(step=words.step._replace(who=living), names=naming.names(fight, living))
    return _points("{points} hp healed for {names}")(alive)


def _hit_points(words: Words) -> Step:
    points = _number(words.what.removeprefix("to "), -1000)
    shown = tuple(words.live.fight.figures[index].hp for index in words.step.who)
    return words.step._replace(number=points, shown=shown, said=f"{words.names} set to {points} hp")


def _make(words: Words) -> Step:
    word = words.what.lower().replace("paralyzed", "paralysed")
    if word not in conditions.BY_NAME:
        hint = suggestion(word, conditions.BY_NAME) or f" The conditions are {', '.join(conditions.BY_NAME)}."
        raise Refusal(f"{values.quoted(word)} is not a condition.{hint}")
    return words.step._replace(word=word, said=f"{words.names} made {word}")


def clearable(live: LiveFight, who: tuple[int, ...]) -> list[str]:
    figures = [live.fight.figures[index] for index in who]
    states = [name for figure in figures for name in conditions.names(figure.conditions)]
    return list(dict.fromkeys(states + [effect.name for figure in figures for effect in figure.effects if effect.name]))


def _clear(words: Words) -> Step:
    present = clearable(words.live, words.step.who)
    # An effect's name may itself have a comma in it.
    wanted = fold(words.what + words.step.why)
    fitting = sorted((name for name in present if wanted and wanted in fold(name)), key=len)
    if not fitting:
        raise Refusal(f"For {words.names}, what can be cleared is: {', '.join(present) or 'nothing'}.")
    return words.step._replace(word=fitting[0], why="", said=f"{words.names} cleared of {fitting[0]}")


def _modify(words: Words) -> Step:
    points, _, to = words.what.partition(" ")
    bonus = _BONUSES.get(fold(to)) or _BONUSES.get(fold(re.sub("^(?:to|on) ", "", to)))
    if bonus is None:
        raise Refusal(f"A modifier is to one of: {', '.join(BONUSES)}.")
    number = _number(points, -1000)
    return words.step._replace(word=bonus, number=number, said=f"{number:+d} {bonus} for {words.names}")


def _effect(words: Words) -> Step:
    if not 0 < len(words.what) <= _LONGEST_REASON:
        raise Malformed
    return words.step._replace(word=words.what, said=f"{words.what} on {words.names}")


def _plain(told: str) -> Callable[[Words], Step]:
    def read(words: Words) -> Step:
        if words.what:
            raise Malformed
        return words.step._replace(said=told.format(names=words.names))

    return read


def feet(text: str) -> int:
    """A place on the line, on which the first side starts at 0."""
    place = re.fullmatch(r"(?:at |to )?(-?[0-9]{1,5}) ?(?:ft|feet)?", text)
    if place is None:
        raise Refusal("A place is a number of feet from where the first side began, like 30.")
    return int(place[1])


def _place(words: Words) -> Step:
    place = feet(words.what)
    return words.step._replace(number=place, said=f"{words.names} placed at {place} ft")


def _dice(words: Words) -> Step:
    word = words.what.lower()
    if word not in ("real", "machine"):
        raise Malformed
    return words.step._replace(kind=DICE, word=word, said=f"{word} dice for {words.names}")


def wieldable(live: LiveFight, who: tuple[int, ...]) -> list[str]:
    weapons = live.fight.figures[who[0]].sheet.weapons if len(who) == 1 else ()
    return [*(weapon.title for weapon in weapons), "nothing"] if weapons else list(arms_and_orders.HANDS)


def _wield(words: Words) -> Step:
    word = "nothing" if values.is_none(words.what.lower()) else words.what.lower()
    if not words.what or not fold(word):
        raise Malformed
    fight = words.live.fight
    able = tuple(index for index in words.step.who if arms_and_orders.to_hand(fight.figures[index], word) is not None)
    thing = arms_and_orders.HANDS.get(word, word)
    if not able:
        raise Refusal(f"For {words.names}, there is nothing like {values.quoted(thing)} to take in hand.")
    return words.step._replace(who=able, word=word, said=f"{thing} in hand for {naming.names(fight, able)}")


def _orders(words: Words) -> Step:
    if not words.what:
        raise Malformed
    try:
        given = str(orders(f"{words.what} {words.step.why}".strip()))
    except ValueError as error:
        raise Refusal(str(error)) from None
    return words.step._replace(word=given, why="", said=f"standing orders for {words.names}: {given}")


def _cover(words: Words) -> Step:
    if not words.what:
        raise Malformed
    try:
        share = fields.share_hidden(words.what)
    except ValueError as error:
        raise Refusal(str(error)) from None
    return words.step._replace(number=share, said=f"{f'{share}%' if share else 'no'} cover for {words.names}")


class Verb(NamedTuple):
    example: str
    does: str
    read: Callable[[Words], Step]


VERBS = {
    "bruise": Verb("bruise Alice 4", "Temporary damage", _points("{points} temporary damage to {names}")),
    "heal": Verb("heal Alice 4", "Healing, as the rules have it", _heal),
    "hp": Verb("hp Alice 5", "Set hit points, even of the dead", _hit_points),
    "make": Verb("make Orcs asleep for 5 rounds", "Give a condition", _make),
    "clear": Verb("clear Alice prone", "End a condition, a spell or a modifier", _clear),
    "modify": Verb("modify Party +1 to hit for 6 rounds, chant", f"A plus is good: {', '.join(BONUSES)}", _modify),
    "effect": Verb("effect Ogre faerie fire for 4 rounds", "A reminder that counts down", _effect),
    "skip": Verb("skip Alice", "Lose the rest of this round", _plain("the rest of the round skipped for {names}")),
    "place": Verb("place Alice 30", "Move to so many feet along the line", _place),
    arms_and_orders.WIELD: Verb("wield Alice long bow", "In hand at once; or nothing, missiles, melee", _wield),
    arms_and_orders.ORDERS: Verb("orders Party take prisoners", "Standing orders, for this fight", _orders),
    arms_and_orders.COVER: Verb("cover Orcs 50", "The share hidden from missiles", _cover),
    "hide": Verb("hide Assassin", "Keep off the players' view", _plain("{names} hidden from the players")),
    "reveal": Verb("reveal Assassin", "Put on the players' view", _plain("{names} shown to the players")),
    "dice": Verb("dice Orcs real", "Who rolls: real or machine", _dice),
}


def about_figures(live: LiveFight, verb: str, text: str) -> Step:
    example, _, read = VERBS[verb]
    if verb == "skip" and not text and live.replay.actor is not None:
        text = f"#{live.replay.actor}"
    who, rest = naming.required(text, Cast.of(live.fight), example)
    tail = _TAIL.fullmatch(rest)
    assert tail
    what, count, unit, why = tail.groups("")
    if not count and (late := _LATE.fullmatch(why)):
        why, count, unit = late.groups("")
    if len(why) > _LONGEST_REASON:
        raise Refusal(f"A reason is at most {_LONGEST_REASON} characters; `note` takes more.")
    if not count and verb in _LASTING and re.search(r"\b(?:rounds?|turns?|segments?)\b", why, re.IGNORECASE):
        raise Refusal(f"How long it lasts is written like: {example}")
    rounds = int(count or 0) * (10 if unit.lower().startswith("turn") else 1)
    try:
        if count and (not rounds or verb not in _LASTING):
            raise Malformed
        step = read(Words(live, Step(verb, who=who, rounds=rounds, why=why), what, naming.names(live.fight, who)))
    except Malformed:
        raise Refusal(f"Write it like: {example}") from None
    lasting = f" for {Count(rounds):round}" if rounds else ""
    return step._replace(said=step.said + lasting + (f" ({step.why})" if step.why else ""))


def note(text: str) -> Step:
    if not 0 < len(text) <= _LONGEST_NOTE:
        raise Refusal(f"A note is up to {_LONGEST_NOTE} characters, like: note the bridge gives way")
    return Step("note", said=text)
