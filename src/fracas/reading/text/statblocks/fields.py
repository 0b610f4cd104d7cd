"""Walks through a passage, and hands each token to what can read it where it stands."""

from contextlib import suppress
from dataclasses import dataclass, field

from fracas.books.amounts import amount
from fracas.books.tags import tags
from fracas.reading.text.statblocks.blows import is_usual, settle_blows, take_blows
from fracas.reading.text.statblocks.creatures import singular
from fracas.reading.text.statblocks.draft import Arm, Draft
from fracas.reading.text.statblocks.heading import heading
from fracas.reading.text.statblocks.identity import identify, settle_levels
from fracas.reading.text.statblocks.kit import take_kit
from fracas.reading.text.statblocks.passages import Passage
from fracas.reading.text.statblocks.powers import ON_A_HIT, power
from fracas.reading.text.statblocks.tidying import BULLET
from fracas.reading.text.statblocks.tokens import FIELD_KINDS, Token
from fracas.reading.text.statblocks.values import READERS, settle_hit_points
from fracas.reading.text.statblocks.vocabulary import DOUBT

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
    identify(draft, head, tokens[head.end : head.end + 14])
    settle_blows(draft)
    settle_hit_points(draft, singular(draft.name) != draft.name)
    settle_levels(draft)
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
                # In `AC 5 (4 with shield)`, it may have no shield.
                before = self.tokens[place - 1]
                otherwise = token.word == "with" and before.kind in ("number", "ac") and not before.used
                self.doubted |= otherwise or token.word.rstrip(".") in DOUBT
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
        elif kind == "damage" and draft.last_arm:  # `SA 2 javelins (D 1-6)`
            self.take_usual_damage(place, draft.last_arm)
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
            token.used = take_kit(draft, self.tokens, place)
        return place + 1

    def take_usual_damage(self, place: int, arm: Arm) -> None:
        for dice in self.tokens[place + 1 : place + 2]:
            with suppress(ValueError):
                self.tokens[place].used = dice.used = dice.kind == "dice" and is_usual(arm, amount(dice.value))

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
