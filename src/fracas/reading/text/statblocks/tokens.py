"""Cuts tidied text into tokens: whole fields such as `AC 6`, pieces of kit, spells, and leftover words."""

import re
from dataclasses import dataclass
from functools import cache

from fracas.books.spells import spells
from fracas.model.errors import BadInput
from fracas.reading.text.statblocks.phrases import DESCRIPTIONS, FIELDS
from fracas.reading.text.statblocks.powers import POWERS
from fracas.reading.text.statblocks.tidying import BULLET
from fracas.reading.text.statblocks.vocabulary import DICE, FILLER, ORDINAL, compiled

MOST_TOKENS = 250_000  # More than a megabyte of prose has; this keeps a megabyte of digits from being slow.
FIELD_KINDS = frozenset(kind for kind, _ in FIELDS) - {"deals", "shield", "bare"}
KIT_KINDS = frozenset({"weapon", "armour", "shield", "bare", "helmet", "protection", "item", "magic"})

_WORD = re.compile(r"(?:St|Sgt|Capt|Lt|Mr|Mrs|Dr|Fr|Br|vs)\.|[^\W_]+(?:['-][^\W\d_]+)*|\S")
_SPELL_WORD = re.compile(r"[A-Za-z\d]+(?:'s|'|\b)(?:,(?= \d+'))?[ \n/-]?")
_SPELL_LEVEL = compiled(rf"(?:{ORDINAL}(?:[\s-]level)?|(?:level|lvl|l)~\d)(?: spells)?~[:)-]?~|\(?\d[:)]~")
_SPELL_TIMES = compiled(r"\(?x~(\d\d?)\)?|\((\d\d?)\)|(\d\d?)~x\b|(\d\d?) (?=[a-z])|(twice)")
_ROLL = compiled(DICE)
_DICE = compiled(rf"{DICE}|\d\d?")
_LEVEL = compiled(rf"({ORDINAL})[\s-]level|(?:level|lvl|l)~(\d)")
_LONGEST_SPELL = 6


@dataclass(slots=True, eq=False)
class Token:
    """`gap` counts the line ends before it. `used` is set by whatever makes sense of it."""

    kind: str
    text: str
    value: str
    line: int
    gap: int
    spaced: bool
    used: bool = False

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def filler(self) -> bool:
        return self.kind == "mark" or (self.kind == "word" and self.word in FILLER)


def spelt(tokens: list[Token]) -> str:
    """The text that these tokens came from, on one line."""
    return " ".join("".join(" " * token.spaced + token.text for token in tokens if token.text != BULLET).split())


@cache
def _phrases() -> tuple[re.Pattern[str], dict[int, tuple[str, int]]]:
    """One pattern for every phrase, and for each phrase's group its kind and how many groups it holds."""
    rules = (*(("power", rf"(?:{pattern})(?![a-z])") for _, pattern in POWERS), *FIELDS, *DESCRIPTIONS)
    kinds, group = {}, 1
    for kind, pattern in rules:
        kinds[group] = (kind, compiled(pattern).groups)
        group += kinds[group][1] + 1
    return compiled("|".join(f"({pattern})" for _, pattern in rules)), kinds


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = self.last_end = 0
        self.line = 1
        self.tokens: list[Token] = []

    def more(self) -> bool:
        while self.place < len(self.text) and self.text[self.place] in " \n":
            self.place += 1
        return self.place < len(self.text)

    def take(self, kind: str, end: int, value: str = "") -> None:
        gap = self.text.count("\n", self.last_end, self.place)
        text = self.text[self.place : end].rstrip()
        self.line += gap
        self.tokens.append(Token(kind, text, value, self.line, gap, self.place > self.last_end))
        self.line += text.count("\n")
        self.place = self.last_end = self.place + len(text)

    def peek(self, after_deals: bool = False) -> tuple[str, int, str]:
        """The kind, end and value of the token that starts here."""
        text, place = self.text, self.place
        if not text[place].isalnum() and not text.startswith(("#", "%", "+", "-", "(x", "( x"), place):
            return "mark", place + 1, ""
        pattern, kinds = _phrases()
        if after_deals and (dice := _DICE.match(text, place)):
            return "dice", dice.end(), dice[0]
        match = pattern.match(text, place)
        if match and match.lastindex and not _splits_a_word(text, match.end()):
            kind, inner = kinds[match.lastindex]
            values = (match[match.lastindex + 1 + offset] for offset in range(inner))
            # The bracket in `(hp 4 each)` closes the stat block, and is not the field's own.
            borrowed = match[0].endswith(")") and match[0].count(")") > match[0].count("(")
            return kind, match.end() - borrowed, next(filter(None, values), "")
        word = _WORD.match(text, place)
        assert word is not None
        return "word" if word[0][0].isalnum() else "mark", word.end(), ""

    def step(self) -> None:
        kind, end, value = self.peek(
            bool(self.tokens) and self.tokens[-1].kind in ("deals", "damage") and self.dice_next()
        )
        if kind == "spell_level" and not self.spell(end):
            level = _LEVEL.match(self.text, self.place)
            word = _WORD.match(self.text, self.place)
            assert word is not None
            kind, end, value = ("level", level.end(), level[1] or level[2]) if level else ("word", word.end(), "")
        self.take(kind, end, value)
        if kind in ("spells", "spell_level"):
            self.spell_list()
        elif kind == "magic" and self.more() and (spell := self.spell(self.place)):
            self.take("stored", *spell)

    def spell(self, place: int) -> tuple[int, str] | None:
        """The end and name of the longest spell's name that starts here."""
        found = None
        end = place
        for _ in range(_LONGEST_SPELL):
            word = _SPELL_WORD.match(self.text, end)
            if word is None:
                break
            end = word.end()
            if versions := spells().find(self.text[place:end]):
                found = place + len(self.text[place:end].rstrip("/- \n")), versions[0].name
        return found

    def spell_list(self) -> None:
        """Spell names are everyday words (`shield`, `light`), so they are looked for only in a list of spells."""
        strangers = 0
        while self.more() and strangers < 5:
            last = self.tokens[-1]
            starts_item = last.kind != "word" or last.word in ("and", "spells") or "\n" in self.between()
            level = _SPELL_LEVEL.match(self.text, self.place)
            times = _SPELL_TIMES.match(self.text, self.place)
            if level and self.spell(level.end()):
                self.take("spell_level", level.end())
            elif starts_item and (spell := self.spell(self.place)) and not self.is_field(spell[0]):
                self.take("spell", *spell)
                strangers = 0
            elif times and (
                (last.kind == "spell" and not times[4] and "\n" not in self.between())
                or self.spell(times.end() + bool(times[3]))
            ):
                self.take("copies", times.end(), next(filter(None, times.groups())))
            elif self.text[self.place] == BULLET and (self.spell(self.place + 1) or last.kind == "spells"):
                self.take("mark", self.place + 1)
                self.tokens[-1].text = ","
            else:
                kind, end, _ = self.peek()
                ended = self.text[self.place] in (".", BULLET) or "\n" in self.between() or last.text == ";"
                if ended or kind in FIELD_KINDS or kind == "deals" or (kind in KIT_KINDS and starts_item):
                    return
                self.take("mark" if kind == "mark" else "word", end)
                strangers += kind != "mark"

    def dice_next(self) -> bool:
        """Dice after a word for damage are damage, whatever follows them."""
        return self.tokens[-1].kind == "deals" or _ROLL.match(self.text, self.place) is not None

    def between(self) -> str:
        return self.text[self.last_end : self.place]

    def is_field(self, spell_end: int) -> bool:
        """`Strength 17` and `shield +1` are not the spells."""
        return self.peek()[1] > spell_end


def _splits_a_word(text: str, end: int) -> bool:
    pair = text[end - 1 : end + 1]
    return len(pair) == 2 and pair.isalpha()


def scan(text: str) -> list[Token]:
    scanner = _Scanner(text)
    while scanner.more():
        scanner.step()
        if len(scanner.tokens) > MOST_TOKENS:
            raise BadInput(f"The text has over {MOST_TOKENS:,} words and signs. Give only this fight's part.")
    return scanner.tokens
