"""Finds who a stat block is about: its name, how many there are, and the words that describe them."""

from dataclasses import dataclass, field

from fracas.books.tables import Row
from fracas.reading.text.statblocks.creatures import creature, named_like, singular
from fracas.reading.text.statblocks.tokens import FIELD_KINDS, KIT_KINDS, Token, spelt
from fracas.reading.text.statblocks.vocabulary import number, words

ARTICLES = words("a an the their his her its these this each another")
PRONOUNS = words("he she it they each all both")
TRAITS = ("race", "gender", "aligned")
_COUNTS = ("number", "dice", "times")
_NAMING = words("word race gender aligned weapon armour shield helmet part power age heads")
_ENDS_A_NAME = words(
    "is are was were has have had with who which that wears wear wearing carries carry carrying wields wield wielding "
    "armed in on at and or each stands stand here fights attacks attack uses using clad led from by to will can "
    "armoured armored equipped moves named called"
)
_OPENERS = words(
    "there here in inside within on at behind beyond under near guarding they you we it this also suddenly with and "
    "then standing sitting hiding waiting lurking"
)
_MEETINGS = words(
    "face faces facing meet meets encounter encounters fight fights fighting against vs vs. versus are is by"
)
_NOT_BEFORE_A_NAME = words("of with has have wears carries wields wearing carrying wielding as to at in on room area")
_COUNT_AFTER = ("( number word )", ", number :", ": number ;")  # `Ants (6 workers)`, `Orcs, 8:`, `Orcs: 8;`
_LONGEST_LEAD = 60
_LONGEST_NAME = 9


@dataclass(slots=True)
class Heading:
    """`lead` is what comes before the creature is mentioned, and `end` is where its description starts."""

    name: str = ""
    count: str = ""
    lead: list[Token] = field(default_factory=list)
    taken: list[Token] = field(default_factory=list)
    naming: list[Token] = field(default_factory=list)
    end: int = 0

    @property
    def monster(self) -> Row | None:
        return named_like(spelt(self.naming).split())

    @property
    def met(self) -> bool:
        """Whether it comes after words such as `They face` or `There are`."""
        return bool(self.lead) and self.lead[-1].word in _MEETINGS


def heading(tokens: list[Token]) -> Heading:
    tokens = tokens[: _LONGEST_LEAD * 2]
    first = next((at for at, token in enumerate(tokens) if token.kind != "mark"), len(tokens))
    labelled = first < len(tokens) and tokens[first].kind == "name"
    start = place = first + 1 if labelled else _mention(tokens, first)
    found = Heading(lead=[] if labelled else tokens[first:start], taken=tokens[first:start] if labelled else [])
    while place < len(tokens) - 1 and not found.count:
        token = tokens[place]
        if token.kind in _COUNTS and tokens[place + 1].kind != "mark":
            found.count = "".join(token.value.split()) if token.kind == "dice" else str(number(token.value))
        elif token.word not in ARTICLES:
            break
        found.taken.append(token)
        place += 1
    found.naming = _naming(tokens, place, found.count not in ("", "1"), place > start)
    found.name = spelt(found.naming)
    place += len(found.naming)
    place += _inverted(found, tokens[place : place + 4])
    after = tokens[place : place + 4]
    if found.naming and not found.count and after:
        shape = [token.kind if token.kind != "mark" else token.text for token in after]
        if shape[0] == "times" and after[0].text[0] in "(xX":
            found.count, size = after[0].value, 1
        elif " ".join(shape).startswith(_COUNT_AFTER) and singular(found.name) != found.name:
            found.count, size = str(number(after[1].value)), 2
        elif len(shape) > 2 and shape[0] in "([" and shape[1] in _COUNTS and shape[2] in ")]":
            found.count, size = after[1].value if shape[1] == "dice" else str(number(after[1].value)), 3
        else:
            size = 0
        found.taken += after[:size]
        place += size
    found.end = place
    if found.name.isupper() and (len(found.name) > 3 or creature(found.name)):
        found.name = found.name.title().replace("'S", "'s")
    found.name = found.name[:1].upper() + found.name[1:80]
    return found


def _mention(tokens: list[Token], first: int) -> int:
    """Where the creature comes in, which in `They face 3 bandits` is not the start."""
    if first >= len(tokens) - 1:
        return first
    opener = tokens[first].word in _OPENERS
    if tokens[first].kind in _COUNTS and tokens[first + 1].kind != "mark":
        return first
    if tokens[first].word in ARTICLES and tokens[first + 1].kind in _COUNTS:
        return first
    fallback = first
    for place in range(first + 1, min(len(tokens) - 1, first + _LONGEST_LEAD)):
        token, before = tokens[place], tokens[place - 1]
        if before.kind in FIELD_KINDS or before.text == "(" or (before.kind in KIT_KINDS and before.text.islower()):
            break
        counted = token.kind in _COUNTS
        if not (counted or token.word in ARTICLES) or before.word in _NOT_BEFORE_A_NAME:
            continue
        naming = _naming(tokens, place + 1, counted, True)
        following = tokens[place + 1 + len(naming) : place + 2 + len(naming)]
        if any(each.kind in KIT_KINDS for each in naming[-1:]) and not named_like(spelt(naming).split()):
            continue
        statted = any(each.text in ("(", ":") or each.kind in ("level", "class") for each in following)
        known = named_like(spelt(naming).split()) is not None
        if not naming and not any(each.kind in ("level", "class") for each in following):
            continue
        # `Grok is an ogre` and `Grok the ogre` are about Grok.
        about_subject = not opener and (before.word in ("is", "was", ",", "-") or not before.text.islower())
        if (counted or not about_subject) and (statted or (known and counted)):
            return place
        if not about_subject and known and fallback == first and (opener or before.word in _MEETINGS):
            fallback = place
    return fallback


def _naming(tokens: list[Token], start: int, several: bool, common: bool) -> list[Token]:
    """The tokens of the name. A `common` one follows an article or a count, and may run on into a verb."""
    naming: list[Token] = []
    for place in range(start, min(len(tokens), start + _LONGEST_NAME)):
        token = tokens[place]
        following = tokens[place + 1] if place + 1 < len(tokens) else None
        if naming and (token.gap > 1 or (token.gap and not token.text.islower() and not common)):
            break
        if token.kind == "class" and token.text.replace("-", "").replace(" ", "").isalpha():
            ends_name = following is None or following.text in ("(", ":") or following.kind == "times"
            if not naming or common or ends_name or creature(spelt([naming[-1], token])):
                naming.append(token)
            break
        numbered = token.kind == "number" and naming and (following is None or following.kind not in _NAMING)
        quoted = token.text in ('"', "#") and following is not None and (naming or following.kind == "word")
        if not (token.kind in _NAMING or numbered or quoted) or token.word in _ENDS_A_NAME:
            break
        # `Torvald dwarf fighter 6` is called Torvald.
        describes = token.kind != "race" or following is None or following.kind in ("class", "level", "gender")
        if token.kind in TRAITS and describes and not common and any(each.kind not in TRAITS for each in naming):
            break
        plural = token.text.islower() and singular(token.text) != token.text
        if common and naming and token.word in ARTICLES and naming[-1].word != "of":
            break
        verb = common and plural and not several and following is not None and following.kind == "word"
        if naming and verb and following and (creature(naming[-1].text) or following.word in ARTICLES):
            break  # `An ogre guards the door`
        naming.append(token)
        if several and plural and not (following and following.word == "of"):
            break
    while naming and naming[-1].word in ("the", "of", "a", "an"):
        naming.pop()
    return [] if naming and naming[0].word in PRONOUNS else naming


def _inverted(found: Heading, after: list[Token]) -> int:
    """Reads the monster books' `Rat, Giant` and `BEAR (Cave)`, and says how many tokens that took."""
    if len(after) < 2 or after[0].text not in (",", "(") or not found.naming:
        return 0
    name = f"{after[1].text} {found.name}"
    if not creature(name):
        return 0
    found.name = name.title() if after[1].text.isupper() or found.name.isupper() else name
    found.naming = [after[1], *found.naming]
    found.naming[1].spaced = True
    return 2
