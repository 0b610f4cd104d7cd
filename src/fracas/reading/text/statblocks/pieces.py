"""Cuts tokens into lines and sentences, and a sentence again where it turns to another creature."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fracas.reading.text.statblocks.creatures import creature
from fracas.reading.text.statblocks.heading import ARTICLES, TRAITS, Heading, heading
from fracas.reading.text.statblocks.tidying import BULLET
from fracas.reading.text.statblocks.tokens import FIELD_KINDS, KIT_KINDS, Token
from fracas.reading.text.statblocks.vocabulary import words

# A creature has one of each, so a second is a sign of the next creature.
KEYS = {"ac": "ac", "hp": "hp", "hd": "rank", "fights_as": "rank", "level": "rank", "class": "class"}
_UNFINISHED = words("a an the and or with of by in at for is are has have his her its their wears carries wields")


@dataclass(slots=True)
class Piece:
    """A line or a sentence. `keys` are the fields it gives, and `ahead` adds those of the lines that go with it."""

    tokens: list[Token]
    inline: bool = False
    keys: frozenset[str] = frozenset()
    ahead: frozenset[str] = frozenset()
    head: Heading = field(default_factory=Heading)

    @property
    def first(self) -> Token:
        return self.tokens[1] if self.tokens[0].text == BULLET and len(self.tokens) > 1 else self.tokens[0]

    @property
    def set_apart(self) -> bool:
        return self.tokens[0].gap > 1 or self.tokens[0].text == BULLET

    @property
    def headless(self) -> bool:
        """Whether it starts with a field or a description, where a name would be."""
        first = self.first
        if first.kind == "class" and self.head.count:
            return False
        if first.kind in TRAITS:
            title = self.head.monster is not None and len(self.tokens) == 1 and self.set_apart
            named = any(token.kind not in (*TRAITS, "class") for token in self.head.naming)
            return not (title or named or self.head.count or self.keys & {"ac", "hp"})
        if first.kind == "mark":
            return first.text != '"'
        return first.kind in FIELD_KINDS - {"name"} or first.kind in ("spell", "deals")

    @property
    def has_kit(self) -> bool:
        return any(token.kind in KIT_KINDS for token in self.tokens[self.head.end :])

    @property
    def plain(self) -> bool:
        """Whether nothing follows the name but kit."""
        return all(token.filler or token.kind != "word" for token in self.tokens[self.head.end :])


def cut(tokens: list[Token]) -> Iterator[Piece]:
    start = depth = 0
    inline = keyed = False
    for place in range(1, len(tokens)):
        before, token = tokens[place - 1], tokens[place]
        depth = max(0, depth + (before.text == "(") - (before.text == ")"))
        keyed = keyed or before.kind in FIELD_KINDS
        ended = before.text in (".", "!", "?") and before.kind == "mark" and token.spaced and not depth
        if token.gap > 1 or token.text == BULLET or ended or (token.gap and not _runs_on(before, token, keyed)):
            mid_line, depth = False, 0
        elif not depth and _next_creature(tokens, place, keyed):
            mid_line = True
        else:
            continue
        yield Piece(tokens[start:place], inline)
        start, inline, keyed = place, mid_line, False
    if tokens:
        yield Piece(tokens[start:], inline)


def _runs_on(before: Token, token: Token, keyed: bool) -> bool:
    """Whether a line end falls in the middle of a phrase."""
    if before.text in _UNFINISHED:
        return token.kind not in FIELD_KINDS or token.kind in ("level", "class")
    if keyed:
        return False
    if token.text == "(" or (before.kind == "number" and before.text.isalpha()):
        return True
    if not token.text[:1].islower() or token.kind in FIELD_KINDS or before.text in (".", ":"):
        return False
    return (not creature(token.text) and not creature(before.text)) or creature(
        f"{before.text} {token.text}"
    ) is not None


def _next_creature(tokens: list[Token], place: int, keyed: bool) -> bool:
    """Whether another creature starts in mid-line, as in `3 orcs and an ogre (AC 5)`."""
    before, token = tokens[place - 1], tokens[place]
    led = before.word == "by" and place > 1 and tokens[place - 2].word in ("led", "accompanied", "commanded")
    joined = led or before.word in (",", ";", "and", "plus", "&") or (keyed and before.word in (")", "with"))
    in_a_sentence = keyed and (token.word in ("a", "an", "the") or token.kind == "number") and before.text.islower()
    if not joined and not (in_a_sentence and before.word not in ARTICLES | {"is", "as", "of"}):
        return False
    if token.kind not in ("word", "number", "dice", "times", "race") or token.word in ("and", "with", "led", "plus"):
        return False
    ahead = tokens[place : place + 14]
    head = heading(ahead) if any(t.kind in KEYS or t.kind == "word" for t in ahead[:6]) else Heading()
    if head.lead or not head.name or (head.naming[-1].kind in KIT_KINDS and not head.monster):
        return False
    rest = ahead[head.end : head.end + 3]
    if not joined:
        return head.monster is not None and len(rest) > 1 and rest[0].text == "(" and rest[1].kind in KEYS
    if keyed and len(rest) > 1 and rest[0].text in ("(", ":", ",") and head.naming[0].kind != "class":
        if rest[0].text != "," and rest[1].kind in KEYS:
            return True
        if rest[0].text == "," and head.naming[0].text.istitle() and any(t.kind in ("class", "level") for t in rest):
            return before.text != ","
    counted = bool(head.count) or (token.word in ("a", "an") and (before.text != "," or _in_a_list(tokens, place)))
    return counted and head.monster is not None and before.word != "with"


def _in_a_list(tokens: list[Token], place: int) -> bool:
    """`3 orcs, an ogre` lists two things; `Grok, an ogre` is one."""
    return place > 1 and (tokens[place - 2].text == ")" or creature(tokens[place - 2].text) is not None)
