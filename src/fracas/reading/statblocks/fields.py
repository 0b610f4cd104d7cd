"""Walks through a passage, and hands each token to what can read it where it stands."""

from dataclasses import dataclass, field

from fracas.books.tags import tags
from fracas.reading.statblocks.blows import settle_blows, take_blows
from fracas.reading.statblocks.creatures import creature, named_like, singular
from fracas.reading.statblocks.draft import Draft
from fracas.reading.statblocks.heading import Heading, heading
from fracas.reading.statblocks.kit import take_kit
from fracas.reading.statblocks.passages import Passage
from fracas.reading.statblocks.powers import ON_A_HIT, power
from fracas.reading.statblocks.tidying import BULLET
from fracas.reading.statblocks.tokens import FIELD_KINDS, Token, spelt
from fracas.reading.statblocks.values import READERS, settle_hit_points
from fracas.reading.statblocks.vocabulary import DOUBT

_TRAITS = ("race", "gender", "aligned", "class")
_LONGEST_ASIDE = 30


def drafted(passage: Passage) -> Draft:
    draft = Draft(passage.line, [tokens for tokens, _ in passage.parts])
    own = [tokens for tokens, belongs in passage.parts if belongs]
    head = heading(own[0])
    tokens = [token for part in own for token in part]
    draft.name, draft.count = head.name, head.count
    for token in (*head.taken, *head.naming):
        token.used = True
    if head.met and len(head.lead) <= 3:
        for token in head.lead:
            token.used = True
    walk = _Walk(draft, tokens)
    walk.run(head.end)
    _identify(draft, head, tokens[head.end : head.end + 14])
    settle_blows(draft)
    settle_hit_points(draft, singular(draft.name) != draft.name)
    _settle_levels(draft)
    walk.settle_powers()
    return draft


@dataclass(slots=True)
class _Walk:
    """`section` is the label in force, such as SA, and `doubted` is set after a word such as `not` or `if`."""

    draft: Draft
    tokens: list[Token]
    section: str = ""
    section_depth: int = 0
    depth: int = 0
    doubted: bool = False
    list_doubted: bool = False
    powers: list[tuple[int, str]] = field(default_factory=list)
    notes: list[Token] = field(default_factory=list)

    def run(self, place: int) -> None:
        while place < len(self.tokens):
            token = self.tokens[place]
            if token.gap and (token.kind in FIELD_KINDS or not token.text[:1].islower()):
                self.doubted = self.list_doubted = False
            if token.kind == "mark":
                self.punctuate(token.text)
            elif token.kind == "word":
                self.doubted |= token.word.rstrip(".") in DOUBT
                self.list_doubted |= self.doubted
            elif not token.used:
                place = self.take(place)
                continue
            place += 1

    def punctuate(self, mark: str) -> None:
        self.depth += (mark == "(") - (mark == ")")
        if mark in ",;.()|":
            self.doubted = False
        if mark in (";", ".", BULLET):
            self.list_doubted = False
        if mark in (".", BULLET) or self.depth < self.section_depth or (mark == ";" and self.section == "damage"):
            self.section, self.section_depth = "", min(self.depth, self.section_depth)

    def take(self, place: int) -> int:
        draft, token = self.draft, self.tokens[place]
        kind = token.kind
        labelled = kind in FIELD_KINDS and not token.text[:1].isdigit() and kind not in ("class", "level")
        special = self.section in ("special", "defence")
        if labelled and (not special or self.depth <= self.section_depth) and kind not in ("spells", "idle"):
            self.section, special = "", False
            self.doubted &= token.text.islower() or kind in ("ac", "move")
        if kind in ("special", "defence"):
            self.section, self.section_depth, token.used = kind, self.depth, True
        elif kind == "aside":
            return self.skip_aside(place)
        elif kind in ("idle", "label", "spell_level"):
            token.used = True
        elif kind == "spells":
            token.used = any(
                each.kind in ("spell", "spell_level") or each.word == "none"
                for each in self.tokens[place + 1 : place + 4]
            )
        elif self.doubted:
            pass
        elif kind == "power":
            self.powers += [] if self.list_doubted else [(place, self.section)]
        elif kind == "strength_note":
            self.notes.append(token)
        elif kind in ("attacks", "damage", "deals") and not special:
            end = take_blows(draft, self.tokens, place)
            self.depth += sum((each.text == "(") - (each.text == ")") for each in self.tokens[place:end])
            self.section, self.section_depth = "damage", min(self.depth, 0)
            return end
        elif kind in ("part", "weapon") and not special and self.has_damage(place):
            return self.take_prose_blow(place)
        elif kind == "fights_as" and "hd" in draft.values:
            draft.powers["attacks_as"] = tags(f"attacks_as(hd={''.join(token.value.split()).rstrip('*')})")[0]
            token.used = True
        elif kind in READERS:
            token.used = not (special and kind in ("level", "class", "hp", "hd", "race")) and READERS[kind](
                draft, token
            )
        else:
            token.used = kind == "by_weapon" and not special or take_kit(draft, self.tokens, place)
        return place + 1

    def has_damage(self, place: int) -> bool:
        """Whether this is `bite 1-6` or `long sword (1d8+1)`, with no label before it."""
        after = [token for token in self.tokens[place + 1 : place + 4] if token.text not in ("(", ":")]
        listed = self.draft.listed_damage or any(blow.damage for blow in self.draft.listed_attacks)
        routine = [token.kind if token.text != "/" else "/" for token in after[:2]] == ["/", "part"]
        return bool(after) and (after[0].kind == "dice" or routine) and not after[0].gap and not listed

    def take_prose_blow(self, place: int) -> int:
        start = place - (place > 0 and self.tokens[place - 1].kind == "number" and not self.tokens[place - 1].used)
        unlabelled = [Token("damage", "", "", 0, 0, False), *self.tokens[start : start + 60]]
        end = max(start + take_blows(self.draft, unlabelled, 0) - 1, place + 1)
        self.depth += sum((each.text == "(") - (each.text == ")") for each in self.tokens[place:end])
        self.section = "damage"
        return end

    def skip_aside(self, place: int) -> int:
        """Passes over a field with no bearing on a fight, such as `FREQUENCY: Rare`."""
        self.tokens[place].used = True
        depth = 0
        for at in range(place + 1, min(len(self.tokens), place + _LONGEST_ASIDE)):
            token = self.tokens[at]
            depth += (token.text == "(") - (token.text == ")")
            field_starts = token.kind in FIELD_KINDS - {"idle", "class", "level"} or (
                token.kind == "level" and ":" in token.text
            )
            if token.gap or depth < 0 or field_starts or token.text in (";", ".", "|"):
                return at
            token.used = True
        return min(len(self.tokens), place + _LONGEST_ASIDE)

    def settle_powers(self) -> None:
        draft = self.draft
        known = tags(draft.monster["tags"]) if draft.monster else ()
        attacks = [blow.part for blow in draft.routine]
        for place, section in self.powers:
            token = self.tokens[place]
            text = token.text
            if section == "damage" and len(attacks) > 1 and text.lower() == "poison":
                carrier = next((t for t in reversed(self.tokens[max(0, place - 6) : place]) if t.kind == "part"), None)
                text += f" {carrier.word}" if carrier and carrier.word in ("bite", "sting") else ""
            stated = power(text, (*draft.powers.values(), *known), attacks) if self.stands_alone(place) else None
            if stated is None:
                continue
            one_word = len(token.text.split()) == 1 and any(tag.name in ON_A_HIT for tag in stated)
            if not one_word or section in ("special", "damage"):
                draft.powers |= {tag.name: tag for tag in stated}
                token.used = True
        for token in self.notes:
            if token.value:
                draft.give("str", token.value, token)
            token.used = "str" in draft.values and bool(draft.classes)

    def stands_alone(self, place: int) -> bool:
        """Whether nothing beside a power qualifies it, as `for 1 turn` or `(weak)` would."""
        for step in (-1, 1):
            for at in range(place + step, place + 8 * step, step):
                if not 0 <= at < len(self.tokens):
                    break
                token = self.tokens[at]
                new_line = self.tokens[at + (step < 0)].gap and not self.tokens[at + (step < 0)].text.islower()
                if token.used or token.text in (",", ";", ".", BULLET) or token.kind == "power" or new_line:
                    break
                if not token.filler:
                    return False
        return True


def _identify(draft: Draft, head: Heading, after: list[Token]) -> None:
    """Reads the name for what it says of class, race and kind of creature."""
    whole = creature(head.name)
    for token in head.naming:
        in_a_creature = whole is not None and token.kind == "class"
        if token.kind in _TRAITS and not in_a_creature:
            READERS[token.kind](draft, token)
    if draft.classes and not draft.levels and "hd" in draft.values and draft.sources["class"] in head.naming:
        draft.classes = []  # An `orc priest` with hit dice is a monster with a title.
    classed = bool(draft.classes)
    draft.monster = named_like(spelt(head.naming).split(), classed)
    described = _description(after)
    if described and (row := named_like([token.text for token in described], classed)):
        proper = bool(head.naming) and not head.taken and not head.count
        if draft.monster is None or (proper and described[0] is not after[0] and after[0].text == ","):
            draft.monster = row
            for start in range(len(described)):
                for end in range(start + 1, min(start + 4, len(described)) + 1):
                    if creature(spelt(described[start:end])) is row:
                        for token in described[start:end]:
                            token.used = True
    if not draft.name and described and not classed and draft.levels:
        draft.name = spelt(described).capitalize()
        for token in described:
            token.used = True
    if classed and all(token.kind in _TRAITS[:3] for token in head.naming):
        draft.name = f"{draft.name} {'/'.join(draft.classes)}".strip().capitalize()
    draft.name = draft.name or (draft.monster["name"].capitalize() if draft.monster else "Unnamed")


def _description(after: list[Token]) -> list[Token]:
    """The `orc chief` of `Grishnak, an orc chief (AC 4)`."""
    described: list[Token] = []
    for token in after:
        if token.gap and not described and token.kind != "word":
            break
        if token.kind == "word" and not token.filler and token.word not in DOUBT or token.kind == "race":
            described.append(token)
        elif described or not (
            token.word in (",", ":", "(", "-", "a", "an", "the", "is") or token.kind in ("level", "aligned", "gender")
        ):
            break
    return described


def _settle_levels(draft: Draft) -> None:
    levels, classes = draft.levels, draft.classes
    if len(levels) == 1 and len(classes) > 1:
        draft.levels = levels * len(classes)
    elif draft.level_a_figure:
        figures = draft.count or str(len(draft.hp) if len(draft.hp) > 1 else len(levels))
        draft.levels = levels if figures == str(len(levels)) else []
    elif len(classes) > 1 and len(levels) != len(classes):
        draft.levels = []
    if levels and not draft.levels:
        draft.sources.get("level", draft.sources.get("class", draft.parts[0][0])).used = False
