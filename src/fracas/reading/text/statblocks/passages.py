"""Parts a pasted text into one passage for each creature."""

from dataclasses import dataclass, field

from fracas.model.encounter import MOST_FIGURES, TOO_MANY
from fracas.model.errors import BadInput, Problem
from fracas.reading.text.statblocks.creatures import creature, singular
from fracas.reading.text.statblocks.heading import ARTICLES, PRONOUNS, TRAITS, heading
from fracas.reading.text.statblocks.pieces import KEYS, Piece, cut
from fracas.reading.text.statblocks.tidying import BULLET
from fracas.reading.text.statblocks.tokens import FIELD_KINDS, KIT_KINDS, Token
from fracas.reading.text.statblocks.vocabulary import DOUBT, words

_CARRIES_ON = words(
    "wears wearing carries carrying wields wielding armed has uses with and or current base total rear shieldless "
    "combat stats statistics abilities attributes equipment defence defense offence offense weapons notes his her "
    "their its"
)
_PLACES = words("room area module map location cave hex see")


@dataclass(slots=True)
class Passage:
    """`parts` are its lines and sentences in order, each marked True if it is about this creature."""

    line: int
    name: str
    keys: frozenset[str]
    in_passing: bool
    several: bool
    parts: list[tuple[list[Token], bool]] = field(default_factory=list)


def passages(tokens: list[Token]) -> list[Passage]:
    pieces = _weighed(list(cut(tokens)))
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
            bare = not _strong(piece.ahead)
            current = Passage(piece.first.line, piece.head.name.lower(), piece.keys, bare, bool(piece.head.count))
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


def _spoken_of(piece: Piece, current: Passage | None, by_name: dict[str, Passage]) -> Passage | None:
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


def _opens(piece: Piece, previous: Piece | None, current: Passage | None, statted: set[str]) -> bool:
    head, first = piece.head, piece.first
    if first.kind == "name":
        return _strong(piece.ahead) or "class" in piece.ahead or head.monster is not None
    if not _strong(piece.ahead):
        return _lists_creatures(piece, previous, statted)
    if current is None:
        return True
    clash = _clash(piece.ahead, current.keys)
    afresh = piece.set_apart or (previous is not None and previous.tokens[-1].text in (")", "."))
    afresh |= current.in_passing and current.several
    unnamed = first.kind in ("class", "level", *TRAITS) or first.word in ("a", "an")
    if (
        unnamed
        and piece.keys >= {"class", "rank"}
        and not piece.inline
        and afresh
        and (current.keys or current.several)
    ):
        return True
    if piece.headless:
        repeats = _clash(piece.keys, current.keys)
        whole = len(clash) > 1 and (repeats or piece.set_apart) and first.kind != "mark"
        return bool(whole or (repeats and first.kind in ("class", "level", *TRAITS) and "class" in clash))
    if not head.name and not head.count:
        return len(clash) > 1 and first.word not in PRONOUNS
    if clash:
        return first.word not in _CARRIES_ON - ARTICLES or bool(head.lead)
    if head.count or _someone_else(piece) or (head.monster and (piece.keys or not _wrapped(piece, previous))):
        return True
    if piece.inline or _wrapped(piece, previous) or first.word in _CARRIES_ON or head.naming[-1].kind in KIT_KINDS:
        return False
    labelled = any(token.text == ":" for token in piece.tokens[:-1])
    return bool(piece.keys) or (not labelled and (afresh or current.in_passing))


def _lists_creatures(piece: Piece, previous: Piece | None, statted: set[str]) -> bool:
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


def _wrapped(piece: Piece, previous: Piece | None) -> bool:
    if previous is None or piece.set_apart:
        return False
    last = previous.tokens[-1]
    return last.text in (",", ";", "(", "/", "&", "+") or (piece.first.text[:1].islower() and last.text != ".")


def _belongs(piece: Piece, previous: Piece | None, previous_belonged: bool) -> bool:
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


def _weighed(pieces: list[Piece]) -> list[Piece]:
    following = None
    for piece in reversed(pieces):
        piece.head = heading(piece.tokens)
        piece.ahead = piece.keys = _keys(piece)
        if following and not _clash(piece.keys, following.ahead) and _leans_on(following, piece):
            piece.ahead |= following.ahead
        following = piece
    return pieces


def _leans_on(piece: Piece, previous: Piece) -> bool:
    """Whether a piece's fields would go to a name in the one before it."""
    head, first = previous.head, piece.first
    among_fields = bool(previous.keys) or previous.headless or previous.first.kind == "name"
    rest = len(previous.tokens) - head.end
    sentence = rest > (1 if previous.tokens[-1].text in ".!?" else 8) or bool(head.lead and not head.name)
    if first.kind == "name" or (sentence and not (among_fields or head.monster or head.count or previous.has_kit)):
        return False
    if first.kind in ("class", "level", *TRAITS) and piece.keys >= {"class", "rank"}:
        # `Human 9th level cleric` goes with a name just above it, and otherwise starts a block.
        return previous.first.kind == "name" or (previous.first.text[0].isupper() and not previous.headless)
    if piece.headless:
        return True
    if first.word in PRONOUNS | _CARRIES_ON:
        return not piece.head.lead and not _someone_else(piece)
    if piece.keys or piece.head.count or piece.head.monster:
        return False
    unknown_field = any(token.text == ":" for token in piece.tokens[1:4])  # `Homeland: Keoland`
    return (unknown_field or first.kind != "word" or first.text.islower()) and (among_fields or not piece.set_apart)


def _someone_else(piece: Piece) -> bool:
    """`Their leader (AC 4)` is another creature, but `His shield (AC 4)` is not."""
    head = piece.head
    bracketed = any(token.text in ("(", ":", ",") for token in piece.tokens[head.end : head.end + 1])
    return bool(piece.keys and head.taken and head.naming) and head.naming[-1].kind not in KIT_KINDS and bracketed


def _keys(piece: Piece) -> frozenset[str]:
    keys = set()
    doubted = False
    for place, token in enumerate(piece.tokens):
        doubted = token.kind != "mark" and (doubted or (token.word in DOUBT and place >= piece.head.end))
        if doubted or token.kind not in KEYS or _is_a_place(piece.tokens, place):
            continue
        keys.add(KEYS[token.kind])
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


def _introduced(piece: Piece, place: int) -> bool:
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
