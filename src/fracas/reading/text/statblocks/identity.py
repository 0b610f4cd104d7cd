"""Settles what a stat block's subject is: its name, its bestiary creature, its classes and levels."""

from itertools import takewhile

from fracas.books.tags import tags
from fracas.reading.text.statblocks.creatures import creature, named_like
from fracas.reading.text.statblocks.draft import Draft
from fracas.reading.text.statblocks.heading import TRAITS, Heading
from fracas.reading.text.statblocks.tokens import Token, spelt
from fracas.reading.text.statblocks.values import READERS
from fracas.reading.text.statblocks.vocabulary import DOUBT, words

_BEFORE_A_DESCRIPTION = words(", : ( - a an the is level aligned gender age heads")


def identify(draft: Draft, head: Heading, after: list[Token]) -> None:
    """Reads the name, and the words `after` it, for what they say of class, race and kind of creature."""
    for token in head.naming:
        if token.kind in (*TRAITS, "age", "heads") or (token.kind == "class" and not creature(head.name)):
            READERS[token.kind](draft, token)
    if draft.classes and not draft.levels and "hd" in draft.values and draft.sources["class"] in head.naming:
        draft.classes = []  # An `orc priest` with hit dice is a monster with a title.
    classed = bool(draft.classes)
    draft.monster = named_like(spelt(head.naming).split(), classed)
    described = _description(after)
    row = named_like([token.text for token in described], classed)
    if row and (draft.monster is None or (not head.taken and after[0].text == ",")):
        draft.monster = row
        _use([token for token in described if token.word in row["name"].split() or creature(token.text)])
    if proper := _proper_name(after):
        draft.name = spelt(proper[1:])
        _use(proper)
    if not draft.name and described and not classed and draft.levels:
        draft.name = spelt(described).capitalize()
        _use(described)
    if classed and not proper and all(token.kind in TRAITS for token in head.naming):
        draft.name = f"{draft.name} {'/'.join(draft.classes)}".strip().capitalize()
    draft.name = draft.name or (draft.monster["name"].capitalize() if draft.monster else "Unnamed")
    _settle_age_and_heads(draft)


def _use(tokens: list[Token]) -> None:
    for token in tokens:
        token.used = True


def _proper_name(after: list[Token]) -> list[Token]:
    """The `named Silas` of `a thief named Silas`, or the `is Dorn` of `My character is Dorn`."""
    for place, token in enumerate(after[:6]):
        if token.word in ("named", "called") or (token.word == "is" and place == 0):
            name = list(takewhile(lambda each: each.kind == "word" and each.text.istitle(), after[place + 1 :]))
            return [token, *name] if name else []
    return []


def _description(after: list[Token]) -> list[Token]:
    """The `orc chief` of `Grishnak, an orc chief (AC 4)`."""
    described: list[Token] = []
    for token in after:
        if token.gap > 1 or (token.gap and described):
            break
        if token.kind == "race" or (token.kind == "word" and not token.filler and token.word not in DOUBT):
            described.append(token)
        elif described or not {token.word, token.kind} & _BEFORE_A_DESCRIPTION:
            break
    return described


def _settle_age_and_heads(draft: Draft) -> None:
    """These mean something only for the bestiary's dragons and hydra."""
    powers = {tag.name for tag in tags(draft.monster["tags"])} if draft.monster else set()
    heads = draft.values.get("heads")
    for key, fits in (
        ("age", "dragon" in powers),
        ("heads", "heads" in powers and draft.values.get("hd", heads) == heads),
    ):
        if key in draft.values and not fits:
            del draft.values[key]
            draft.sources[key].used = False


def settle_levels(draft: Draft) -> None:
    """Several levels are one for each class, or one for each figure. Any others are left unread."""
    levels, classes = draft.levels, draft.classes
    if "hd" in draft.values and not classes and any(levels):
        draft.levels = []  # A monster's level says only how deep in the dungeon it lives.
    elif len(levels) == 1 and len(classes) > 1:
        draft.levels = levels * len(classes)
    elif draft.level_a_figure:
        figures = draft.count or str(len(draft.hp) if len(draft.hp) > 1 else len(levels))
        draft.levels = levels if figures == str(len(levels)) else []
    elif len(classes) > 1 and len(levels) != len(classes):
        draft.levels = []
    if levels and not draft.levels and (source := draft.sources.get("level") or draft.sources.get("class")):
        source.used = False
