"""Whole lines that carry on from what the referee has typed."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fracas.books.harms import SAVES
from fracas.live.play import menus
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.overrules import BONUSES
from fracas.live.referee import commands, decrees, naming, shorthand
from fracas.live.referee.declaring_words import TACTICS
from fracas.model import conditions
from fracas.model.orders import MANNERS
from fracas.narration.phrases import phrase
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.rules.sequence.legal_declarations import means

MOST = 8
_ABOUT_FIGURES = (*decrees.VERBS, "hurt", "save")
_MAGIC = ("cast ", "read ", "use ", "drink ", "give ")


def completions(live: LiveFight, text: str, also: Sequence[str] = ()) -> list[str]:
    """`also` are the front end's own commands."""
    typed = text.lstrip()
    if not typed or typed[0] in "0123456789+-.":
        return []
    lines = dict.fromkeys((*_lines(live, typed), *also))
    fitting = (line for line in lines if line.lower().startswith(typed.lower()) and line.lower() != typed.lower())
    return list(islice(fitting, MOST)) or [line for line in islice(_short(live, typed), MOST) if line != typed.strip()]


def _lines(live: LiveFight, typed: str) -> Iterator[str]:
    fight, cast = live.fight, Cast.of(live.fight)
    names = [*(figure.name for figure in fight.figures if not figure.sheet.group), *cast.bands]
    names += [figure.name for figure in fight.figures if figure.sheet.group]
    yield from live.question.options
    verb, space, rest = typed.partition(" ")
    if space and verb.lower() in _ABOUT_FIGURES:
        who, words = naming.leading(rest, cast)
        if who and (words or rest.endswith(" ")):
            opening = typed[: typed.rindex(words)] if words else typed
            yield from (opening + ending for ending in _endings(live, verb.lower(), who, words))
        yield from (f"{verb} {name} " for name in names)
        return
    if live.question.kind != "over":
        who, words = naming.leading(typed, cast)
        if who and (words or typed.endswith(" ")):
            opening = typed[: typed.rindex(words)] if words else typed
            yield from (opening + line for line in _declarations(live, cast, who[0], typed[len(opening) :]))
        elif live.question.who is not None:
            yield from _declarations(live, cast, live.question.who, typed)
        yield from (f"{name} " for name in names)
    yield from (
        word + " " * (word in (*_ABOUT_FIGURES, "add", "note", "roll", "correct"))
        for word in (*commands.VERBS, "undo round")
    )


def _declarations(live: LiveFight, cast: Cast, actor: int, words: str) -> list[str]:
    """What is legal now comes first, and what names the fallen last. The rest may be legal once the foes declare.

    Of spells, items and powers there is only what is left, and only at those whom it suits.
    """
    figures = live.fight.figures
    acts = menus.acts(live.fight, actor)
    legal = [line for act in acts for line in (*filter(None, [act.alone]), *(aim.words for aim in act.aims))]
    tending = words.startswith(("bind", "wake", "give"))
    fallen = tuple(f" {figure.name}" for figure in figures if figure.conditions & conditions.OUT and not tending)
    stated = [line for line in grammar.completions(words, actor, cast) if not line.startswith(_MAGIC)]
    left = [phrase(one, ()) for one in means(live.fight, figures[actor])]
    magic = [line for line in (*left, *legal) if line.startswith(_MAGIC)]
    return sorted([*stated, *magic, TACTICS[0]], key=lambda line: (line.endswith(fallen), line not in legal))


def _short(live: LiveFight, typed: str) -> Iterator[str]:
    """Whole lines for the start of a spell's or an item's name, with or without who has it."""
    cast = Cast.of(live.fight)
    who, words = naming.leading(typed, cast)
    players = [one.index for side in live.fight.standing for one in side if one.sheet.player]
    for actor in who[:1] or players[:MOST]:
        opening = typed[: len(typed.rstrip()) - len(words)] if who else f"{live.fight.figures[actor].name} "
        yield from (opening + line for line in shorthand.fitting(live, words if who else typed, actor, cast))


def _endings(live: LiveFight, verb: str, who: tuple[int, ...], words: str) -> Sequence[str]:
    if verb == "modify":
        return [f"{words.partition(' ')[0] or '+1'} {bonus}" for bonus in BONUSES]
    if verb == "save":
        return [f"vs {save}" for save in SAVES]
    if verb == "clear":
        return decrees.clearable(live, who)
    if verb == "wield":
        return decrees.wieldable(live, who)
    fixed = {"make": tuple(conditions.BY_NAME), "dice": ("real", "machine"), "orders": (*MANNERS, "default")}
    return fixed.get(verb, ())
