"""Whole lines that carry on from what the referee has typed."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.overrules import BONUSES
from fracas.live.referee import commands, decrees, naming
from fracas.model import conditions
from fracas.model.orders import MANNERS
from fracas.narration.phrases import phrase
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.rules.sequence.legal_declarations import legal_declarations

MOST = 8


def completions(live: LiveFight, text: str, also: Sequence[str] = ()) -> list[str]:
    """`also` are the front end's own commands."""
    typed = text.lstrip()
    if not typed or typed[0] in "0123456789+-.":
        return []
    lines = dict.fromkeys((*_lines(live, typed), *also))
    fitting = (line for line in lines if line.lower().startswith(typed.lower()) and line.lower() != typed.lower())
    return list(islice(fitting, MOST))


def _lines(live: LiveFight, typed: str) -> Iterator[str]:
    fight, cast = live.fight, Cast.of(live.fight)
    names = [*(figure.name for figure in fight.figures if not figure.sheet.group), *cast.bands]
    names += [figure.name for figure in fight.figures if figure.sheet.group]
    yield from live.question.options
    verb, space, rest = typed.partition(" ")
    if space and verb.lower() in decrees.VERBS:
        who, words = naming.leading(rest, cast)
        if who and (words or rest.endswith(" ")):
            opening = typed[: typed.rindex(words)] if words else typed
            yield from (opening + ending for ending in _endings(live, verb.lower(), who, words))
        yield from (f"{verb} {name} " for name in names)
        return
    if live.question.kind == "declare":
        who, words = naming.leading(typed, cast)
        if who and (words or typed.endswith(" ")):
            opening = typed[: typed.rindex(words)] if words else typed
            yield from (opening + line for line in _declarations(live, cast, who[0], typed[len(opening) :]))
        elif live.question.who is not None:
            yield from _declarations(live, cast, live.question.who, typed)
        yield from (f"{name} " for name in names)
    yield from (word + " " * (word in (*decrees.VERBS, "add", "note")) for word in (*commands.VERBS, "undo round"))


def _declarations(live: LiveFight, cast: Cast, actor: int, words: str) -> list[str]:
    """What is legal now comes first, and what names the fallen last. The rest may be legal once the foes declare."""
    figures = live.fight.figures
    legal = {
        phrase(declaration, [figures[index].name for index in declaration.targets])
        for declaration in legal_declarations(live.fight, figures[actor])
    }
    tending = words.startswith(("bind", "wake", "give"))
    fallen = tuple(f" {figure.name}" for figure in figures if figure.conditions & conditions.OUT and not tending)
    lines = [*grammar.completions(words, actor, cast), commands.TACTICS[0]]
    return sorted(lines, key=lambda line: (line.endswith(fallen), line not in legal))


def _endings(live: LiveFight, verb: str, who: tuple[int, ...], words: str) -> Sequence[str]:
    if verb == "modify":
        return [f"{words.partition(' ')[0] or '+1'} {bonus}" for bonus in BONUSES]
    if verb == "clear":
        return decrees.clearable(live, who)
    if verb == "wield":
        return decrees.wieldable(live, who)
    fixed = {"make": tuple(conditions.BY_NAME), "dice": ("real", "machine"), "orders": (*MANNERS, "default")}
    return fixed.get(verb, ())
