"""Attacks and damage: `#AT 3; D 1-3/1-3/1-6`, `2 claws (1d4) and a bite (2d6)`, `1-8 by long sword`."""

from dataclasses import replace

from fracas.books.amounts import Amount, amount
from fracas.books.weapons import weapons
from fracas.reading.entries.arms import MOST_ATTACKS
from fracas.reading.text.statblocks.creatures import singular
from fracas.reading.text.statblocks.draft import Arm, Blow, Draft
from fracas.reading.text.statblocks.kit import take_weapon
from fracas.reading.text.statblocks.tokens import Token
from fracas.reading.text.statblocks.vocabulary import number, words

_JOINS = words("/ , and & +")
_PADDING = words("( ) [ ] : by with a an its his her their each for point points of damage dmg hp per attack attacks")
_PARTS = {"stinger": "sting", "hoove": "hoof", "hooves": "hoof"}


def take_blows(draft: Draft, tokens: list[Token], start: int) -> int:
    """Reads the list after the label at `start`, and returns where it ends."""
    label = tokens[start]
    counting = label.kind == "attacks"
    if (draft.listed_attacks if counting else draft.listed_damage) and label.kind != "deals":
        return start + 1
    place = start + 1
    if counting and (total := _total(tokens[place : place + 3])):
        if draft.number_of_attacks not in ("", total):
            return place
        draft.number_of_attacks, tokens[place].used = total, True
        place += 1
    blows, end = _blows(draft, tokens, place, counting)
    parts, dice = [blow for blow in blows if blow.part], [blow for blow in blows if blow.damage]
    if len(parts) == len(dice) > 1 and parts[0].damage is None:  # `claw/claw/bite 1-4/1-4/2-8`
        blows = [replace(roll, part=part.part, times=part.times) for part, roll in zip(parts, dice, strict=True)]
    _share_out(blows)
    if label.kind == "deals" and blows:
        _name_from_before(draft, blows[0], tokens[max(0, start - 4) : start])
    label.used = any(token.used for token in tokens[start + 1 : end]) or (end < len(tokens) and tokens[end].filler)
    (draft.listed_attacks if counting else draft.listed_damage).extend(blows)
    return end


def _share_out(blows: list[Blow]) -> None:
    """In `2 claws (1-4/1-4)` the second dice are the second claw's, and no third attack."""
    for place, blow in enumerate(blows):
        others = blows[place + 1 : place + blow.times]
        bare = [one for one in others if one.damage == blow.damage and not (one.part or one.arm or one.other)]
        if blow.part and blow.damage and len(bare) == blow.times - 1:
            blow.times = 1
            for one in bare:
                one.part = blow.part


def _total(tokens: list[Token]) -> str:
    """The 2 of `#AT 2`, but not of `#AT 2 claws`."""
    if not tokens or tokens[0].kind not in ("number", "fraction"):
        return ""
    if tokens[0].kind == "fraction":
        return tokens[0].value.removesuffix("/1")
    named = len(tokens) > 1 and tokens[1].kind in ("part", "weapon", "by_weapon") and not tokens[1].gap
    return "" if named or number(tokens[0].value) > MOST_ATTACKS else str(number(tokens[0].value))


def _blows(draft: Draft, tokens: list[Token], place: int, counting: bool) -> tuple[list[Blow], int]:
    blows = [Blow()]
    end, depth = place, 0
    for at in range(place, min(len(tokens), place + 4 * MOST_ATTACKS)):
        token, blow = tokens[at], blows[-1]
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        wrapped = at == place or tokens[at - 1].filler or token.text in ("(", "/")
        if token.gap > 1 or (token.gap and not wrapped):
            break
        depth += (token.text in "([") - (token.text in ")]") if token.kind == "mark" else 0
        if depth < 0:
            break
        if token.word == "or" or token.word in _JOINS:
            if blow.tokens or token.word == "or":
                blows.append(Blow(other=blow.other or token.word == "or"))
            continue
        if token.kind == "damage" and blow.damage and token.word in ("damage", "dmg") and not token.gap:
            token.used, end = True, at + 1
            continue
        if token.word in _PADDING and token.kind != "damage":
            token.used = token.used or (token.kind != "mark" and bool(blow.tokens))
            continue
        if (
            token.kind in ("deals", "damage")
            and blow.tokens
            and blow.damage is None
            and (depth or token.kind == "deals")
        ):
            token.used = True
            continue
        if (token.kind == "part" and blow.part) or (token.kind == "dice" and blow.damage and not depth):
            blow = Blow(other=blow.other)
            blows.append(blow)
        if not _add(draft, blow, token, following, counting):
            break
        token.used = True
        blow.tokens.append(token)
        end = at + 1
    return [blow for blow in blows if blow.tokens], end


def _add(draft: Draft, blow: Blow, token: Token, following: Token | None, counting: bool) -> bool:
    """Adds one token to a blow, unless it is no part of one."""
    kind, word = (following.kind, following.word) if following and not following.gap else ("", "")
    counts = kind in ("part", "weapon", "by_weapon") and (counting or word.endswith("s"))
    if token.kind == "times" or (token.kind == "number" and counts):
        fits = 0 < number(token.value) <= MOST_ATTACKS
        blow.times = number(token.value) if fits else 1
        return fits
    if token.kind in ("dice", "number") and blow.damage is None:
        of_something_else = kind == "word" and word not in _PADDING | {"or", "and"}
        if token.kind == "number" and (of_something_else or (counting and not blow.tokens)):
            return False
        try:
            blow.damage = amount(token.value)
        except ValueError:
            return False
    elif token.kind == "part":
        blow.part = _PARTS.get(token.word) or _PARTS.get(singular(token.word), singular(token.word))
    elif token.kind == "weapon" and blow.arm is None:
        blow.arm = take_weapon(draft, token)
    elif token.kind == "by_weapon":
        blow.by_weapon = True
        draft.by_weapon = draft.by_weapon or not blow.other
    else:
        return False
    return True


def _name_from_before(draft: Draft, blow: Blow, before: list[Token]) -> None:
    """The `bites` of `bites for 1-6`, or the sword of `a long sword doing 1d8+1`."""
    near = [token for token in before if not token.filler][-2:]
    if near and near[-1].kind == "part" and not blow.part:
        blow.part, near[-1].used = singular(near[-1].word), True
        if near[0].kind == "number" and 0 < number(near[0].value) <= MOST_ATTACKS:
            blow.times, near[0].used = number(near[0].value), True
    elif near and near[-1].kind == "weapon" and blow.arm is None:
        blow.arm = draft.last_arm


def settle_blows(draft: Draft) -> None:
    """Puts the lists of attacks and of damage together into one routine. What does not fit becomes unread."""
    named, listed = _spread(draft.listed_attacks), _spread(draft.listed_damage)
    stated = draft.number_of_attacks
    if not stated and (len(named) > 1 or (named and named[0].tokens[0].kind in ("number", "times"))):
        stated = str(len(named))
    blows = listed if any(blow.damage for blow in listed) else named
    routine = [blow for blow in blows if blow.damage]
    if routine and stated == str(len(blows)) and all(blow.damage or blow.by_weapon or blow.arm for blow in blows):
        routine = blows  # `#AT 2; D by weapon/1-6`
    kinds = [blow for blow in draft.listed_attacks if not blow.other]
    if len(kinds) == len(routine) < len(named):  # `2 claws, 1 bite; D 1-4/2-8`
        routine = [blow for blow, kind in zip(routine, kinds, strict=True) for _ in range(kind.times)]
    if stated.isdigit():
        routine = (routine * int(stated) if len(routine) == 1 else routine)[: int(stated)]
    elif stated or (routine and routine[0].arm and not any(blow.part for blow in routine)):
        routine = routine[:1]  # A rate such as 3/2, a choice of weapons, or damage against small and large.
    if len(named) == len(routine):
        routine = [replace(b, part=b.part or n.part, arm=b.arm or n.arm) for b, n in zip(routine, named, strict=True)]
    kept = {id(blow.tokens) for blow in routine}
    for blow in (*draft.listed_attacks, *draft.listed_damage):
        if id(blow.tokens) not in kept and not _says_nothing_new(blow, routine):
            for token in blow.tokens:
                token.used = token.kind == "weapon"
    draft.routine = routine[:MOST_ATTACKS]
    draft.number_of_attacks = stated or (str(len(routine)) if len(routine) > 1 else "")


def _spread(blows: list[Blow]) -> list[Blow]:
    """One item for each attack. Of alternatives, the first that gives any damage."""
    first = [blow for blow in blows if not blow.other]
    if blows and not any(blow.damage or blow.arm or blow.part for blow in first):
        first = [blow for blow in blows if blow.damage][:1] or first
    return [blow for blow in first for _ in range(blow.times)][:MOST_ATTACKS]


def _says_nothing_new(blow: Blow, routine: list[Blow]) -> bool:
    """A second weapon listed with the damage that the book gives it loses nothing by being merely carried."""
    if blow.damage is None:
        return not blow.part or not routine or any(blow.part == kept.part for kept in routine)
    return blow.arm is not None and is_usual(blow.arm, blow.damage)


def is_usual(arm: Arm, damage: Amount) -> bool:
    weapon = weapons()[arm.name]
    usual: list[Amount | None] = [weapon.damage, weapon.missile.damage if weapon.missile else None]
    return any(each and (each.least, each.most) == (damage.least, damage.most) for each in usual)
