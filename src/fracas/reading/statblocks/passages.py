"""Parts a pasted text into one passage for each creature."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fracas.model.errors import BadInput, Problem
from fracas.reading.statblocks.creatures import creature, singular
from fracas.reading.statblocks.heading import ARTICLES, PRONOUNS, TRAITS, Heading, heading
from fracas.reading.statblocks.tidying import BULLET
from fracas.reading.statblocks.tokens import FIELD_KINDS, KIT_KINDS, Token
from fracas.reading.statblocks.vocabulary import DOUBT, words

MOST_FIGURES = 2000
TOO_MANY = f"That is more than {MOST_FIGURES:,} figures, the limit for one fight."

# A creature has one of each, so a second is a sign of the next creature.
_KEYS = {"ac": "ac", "hp": "hp", "hd": "rank", "fights_as": "rank", "level": "rank", "class": "class"}
_CARRIES_ON = words(
    "wears wearing carries carrying wields wielding armed has uses with and or current base total rear shieldless "
    "combat stats statistics abilities attributes equipment defence defense offence offense weapons notes his her "
    "their its"
)
_UNFINISHED = words("a an the and or with of by in at for is are has have his her its their wears carries wields")
_PLACES = words("room area module map location cave hex see")


@dataclass(slots=True)
class _Piece:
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


@dataclass(slots=True)
class Passage:
    """`parts` are its lines and sentences in order, each marked True if it is about this creature."""

    line: int
    name: str
    monster: str
    keys: frozenset[str]
    in_passing: bool
    parts: list[tuple[list[Token], bool]] = field(default_factory=list)


def passages(tokens: list[Token]) -> list[Passage]:
    pieces = _weighed(list(_pieces(tokens)))
    statted = {row["name"] for piece in pieces if _strong(piece.ahead) and (row := piece.head.monster)}
    found: list[Passage] = []
    by_name: dict[str, Passage] = {}
    before: list[tuple[list[Token], bool]] = []
    previous, belonged = None, False
    for piece in pieces:
        current = found[-1] if found else None
        spoken_of = _spoken_of(piece, current, by_name)
        if spoken_of is None and _opens(piece, previous, current, statted):
            if len(found) == MOST_FIGURES:
                raise BadInput([Problem(TOO_MANY, line=piece.first.line)])
            row = piece.head.monster
            bare = not _strong(piece.ahead)
            current = Passage(piece.first.line, piece.head.name.lower(), row["name"] if row else "", piece.keys, bare)
            current.parts, before, belonged = [*before, (piece.tokens, True)], [], True
            found.append(current)
            by_name[current.name] = current
        elif current is None:
            before.append((piece.tokens, False))
        else:
            current = spoken_of or current
            for token in piece.head.naming if spoken_of else ():
                token.used = True
            belonged = spoken_of is not None or _belongs(piece, previous, belonged)
            current.parts.append((piece.tokens, belonged))
            current.keys |= piece.keys if belonged else frozenset()
        previous = piece
    return found


def _strong(keys: frozenset[str]) -> bool:
    """Whether these fields make a stat block. A level alone may be the dungeon's, and a class a mere mention."""
    return bool(keys & {"ac", "hp", "sure"}) or keys >= {"class", "rank"}


def _clash(keys: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    return (keys & others) - {"sure"}


def _spoken_of(piece: _Piece, current: Passage | None, by_name: dict[str, Passage]) -> Passage | None:
    """The creature already met that a sentence such as `Alice has 7 hp` goes back to."""
    head = piece.head
    verb = piece.tokens[head.end : head.end + 1]
    if (
        current is None
        or not head.name
        or head.count
        or head.lead
        or not any(v.kind == "word" and v.filler for v in verb)
    ):
        return None
    name = head.name.lower()
    same = singular(name) in map(singular, current.name.split()[-1:] + current.name.split()[:1])
    passage = by_name.get(name) or (current if same else None)
    return passage if passage and not _clash(piece.keys, passage.keys) else None


def _opens(piece: _Piece, previous: _Piece | None, current: Passage | None, statted: set[str]) -> bool:
    head, first = piece.head, piece.first
    if first.kind == "name":
        return _strong(piece.ahead) or "class" in piece.ahead or head.monster is not None
    if not _strong(piece.ahead):
        return _lists_creatures(piece, previous, statted)
    if current is None:
        return True
    clash = _clash(piece.ahead, current.keys)
    if piece.headless:
        repeats = _clash(piece.keys, current.keys)
        whole = len(clash) > 1 and (repeats or piece.set_apart) and first.kind != "mark"
        return bool(whole or (repeats and first.kind in ("class", "level", *TRAITS) and "class" in clash))
    if not head.name and not head.count:
        return len(clash) > 1 and first.word not in PRONOUNS
    if clash:
        return first.word not in _CARRIES_ON - ARTICLES or bool(head.lead)
    if head.count or _someone_else(piece) or (head.monster and not _wrapped(piece, previous)):
        return True
    if piece.inline or _wrapped(piece, previous) or first.word in _CARRIES_ON or first.kind in KIT_KINDS:
        return False
    labelled = any(token.text == ":" for token in piece.tokens[:-1])
    return bool(piece.keys) or (not labelled and (piece.set_apart or current.in_passing))


def _lists_creatures(piece: _Piece, previous: _Piece | None, statted: set[str]) -> bool:
    """Whether a piece without figures, such as `3 bandits`, puts creatures in the fight."""
    head, row = piece.head, piece.head.monster
    if row is None:
        classed = any(token.kind == "class" for token in head.naming) and piece.plain
        armed = piece.has_kit and bool(head.name) and head.naming[-1].kind == "word" and piece.plain
        return bool(head.count) and (classed or armed) and (not head.lead or head.met)
    if head.count and not head.lead and piece.plain:
        return True
    # A module tells of its orcs and then gives their figures: they are the same orcs.
    if row["name"] in statted or (
        _wrapped(piece, previous) and not piece.inline and not piece.set_apart and not creature(head.name)
    ):
        return False
    if head.lead:
        return head.met and not any(token.word in DOUBT - {"against", "vs", "versus"} for token in head.lead)
    if piece.first.kind in TRAITS and not piece.set_apart and previous and len(head.naming) == 1:
        return False
    return piece.plain or (piece.has_kit and bool(head.count))


def _wrapped(piece: _Piece, previous: _Piece | None) -> bool:
    if previous is None or piece.set_apart:
        return False
    last = previous.tokens[-1]
    return last.text in (",", ";", "(", "/", "&", "+") or (piece.first.text[:1].islower() and last.text != ".")


def _belongs(piece: _Piece, previous: _Piece | None, previous_belonged: bool) -> bool:
    """Whether a piece goes on about the current creature, and is not just a sentence that follows it."""
    first = piece.first
    if piece.headless and first.kind not in ("mark", "class", "level", *TRAITS):
        return True
    if first.word in PRONOUNS | _CARRIES_ON:
        return previous_belonged and not piece.head.lead
    if piece.inline or _wrapped(piece, previous) or first.kind == "mark":
        return previous_belonged
    if piece.tokens[-1].text in ".!?" and sum(token.kind == "word" for token in piece.tokens) > 2:
        return False
    has_fields = previous_belonged and any(token.kind in FIELD_KINDS for token in piece.tokens)
    return first.kind != "word" or bool(piece.keys) or piece.tokens[0].text == BULLET or has_fields


def _weighed(pieces: list[_Piece]) -> list[_Piece]:
    following = None
    for piece in reversed(pieces):
        piece.head = heading(piece.tokens)
        piece.ahead = piece.keys = _keys(piece)
        if following and not _clash(piece.keys, following.ahead) and _leans_on(following, piece):
            piece.ahead |= following.ahead
        following = piece
    return pieces


def _leans_on(piece: _Piece, previous: _Piece) -> bool:
    """Whether a piece's fields would go to a name in the one before it."""
    head, first = previous.head, piece.first
    among_fields = bool(previous.keys) or previous.headless or previous.first.kind == "name"
    rest = len(previous.tokens) - head.end
    sentence = rest > (1 if previous.tokens[-1].text in ".!?" else 8) or bool(head.lead and not head.name)
    if first.kind == "name" or (sentence and not (among_fields or head.monster or head.count or previous.has_kit)):
        return False
    if piece.headless:
        return True
    if first.word in PRONOUNS | _CARRIES_ON:
        return not piece.head.lead and not _someone_else(piece)
    if piece.keys or piece.head.count or piece.head.monster:
        return False
    unknown_field = any(token.text == ":" for token in piece.tokens[1:4])  # `Homeland: Keoland`
    return (unknown_field or first.kind != "word" or first.text.islower()) and (among_fields or not piece.set_apart)


def _someone_else(piece: _Piece) -> bool:
    """`Their leader (AC 4)` is another creature, but `His shield (AC 4)` is not."""
    head = piece.head
    bracketed = any(token.text in ("(", ":", ",") for token in piece.tokens[head.end : head.end + 1])
    return bool(piece.keys and head.taken and head.naming) and head.naming[-1].kind not in KIT_KINDS and bracketed


def _keys(piece: _Piece) -> frozenset[str]:
    keys = set()
    doubted = False
    for place, token in enumerate(piece.tokens):
        doubted = token.kind != "mark" and (doubted or (token.word in DOUBT and place >= piece.head.end))
        if doubted or token.kind not in _KEYS or _is_a_place(piece.tokens, place):
            continue
        keys.add(_KEYS[token.kind])
        if token.kind == "class" and any(map(str.isdigit, token.text)):
            keys.add("rank")
        if token.kind in ("hd", "fights_as") or (token.kind == "level" and token.value.lower() in ("0", "0th", "zero")):
            keys.add("sure")
        if token.kind == "class" and _introduced(piece, place):
            keys.add("sure")
    return frozenset(keys)


def _is_a_place(tokens: list[Token], place: int) -> bool:
    """Area C3 is no cleric."""
    token = tokens[place]
    numbers_a_key = place == 0 and len(tokens) > 1 and tokens[1].text in (".", ":")
    return token.kind == "class" and len(token.text) < 4 and (numbers_a_key or tokens[place - 1].word in _PLACES)


def _introduced(piece: _Piece, place: int) -> bool:
    """Whether a class is said of someone, as in `Bram, a cleric` or `a thief with a dagger`."""
    head = piece.head
    if (head.lead and not head.met) or place > head.end + 6:
        return False
    between = piece.tokens[head.end : place]
    if place < head.end:
        return piece.has_kit and piece.plain
    proper = bool(head.naming) and not head.taken and all(t.text[0].isupper() or t.filler for t in head.naming)
    linked = all(t.kind in (*TRAITS, "mark") or t.word in ("a", "an", "the", "is") for t in between[:2])
    return proper and linked and head.naming[0].word not in _CARRIES_ON


def _pieces(tokens: list[Token]) -> Iterator[_Piece]:
    start = depth = 0
    inline = keyed = False
    for place in range(1, len(tokens)):
        before, token = tokens[place - 1], tokens[place]
        depth = max(0, depth + (before.text == "(") - (before.text == ")"))
        keyed = keyed or before.kind in FIELD_KINDS
        ended = before.text in (".", "!", "?") and before.kind == "mark" and token.spaced and not depth
        if token.gap > 1 or token.text == BULLET or ended or (token.gap and not _runs_on(before, token, keyed)):
            cut, depth = False, 0
        elif not depth and _next_creature(tokens, place, keyed):
            cut = True
        else:
            continue
        yield _Piece(tokens[start:place], inline)
        start, inline, keyed = place, cut, False
    if tokens:
        yield _Piece(tokens[start:], inline)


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
    head = heading(ahead) if any(t.kind in _KEYS or t.kind == "word" for t in ahead[:6]) else Heading()
    if head.lead or not head.name or (head.naming[-1].kind in KIT_KINDS and not head.monster):
        return False
    rest = ahead[head.end : head.end + 3]
    if not joined:
        return head.monster is not None and len(rest) > 1 and rest[0].text == "(" and rest[1].kind in _KEYS
    if keyed and len(rest) > 1 and rest[0].text in ("(", ":", ",") and head.naming[0].kind != "class":
        if rest[0].text != "," and rest[1].kind in _KEYS:
            return True
        if rest[0].text == "," and head.naming[0].text.istitle() and any(t.kind in ("class", "level") for t in rest):
            return before.text != ","
    counted = bool(head.count) or (token.word in ("a", "an") and (before.text != "," or _in_a_list(tokens, place)))
    return counted and head.monster is not None and before.word != "with"


def _in_a_list(tokens: list[Token], place: int) -> bool:
    """`3 orcs, an ogre` lists two things; `Grok, an ogre` is one."""
    return place > 1 and (tokens[place - 2].text == ")" or creature(tokens[place - 2].text) is not None)
