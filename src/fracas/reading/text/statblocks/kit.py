"""Weapons, armour, spells and things that are used up."""

import re

from fracas.books.armour import suits
from fracas.books.weapons import weapons
from fracas.reading.text.statblocks.draft import Arm, Draft
from fracas.reading.text.statblocks.tokens import Token
from fracas.reading.text.statblocks.vocabulary import number

_MOST_COPIES = 20


def _plus(text: str) -> tuple[str, str]:
    """`+1 chain mail` gives `chain mail` and ` +1`."""
    plus = re.search(r"\+\s?(\d)", text)
    bare = re.sub(r"^magic(?:al)?\s|[+(),]|(?<=\+)\s?\d", "", text.lower())
    return " ".join(bare.split()), f" +{plus[1]}" if plus else ""


def take_weapon(draft: Draft, token: Token) -> Arm | None:
    bare, plus = _plus(token.value)
    metal = re.match(r"(?:cold )?(silver|iron)(?:ed)? ", bare)
    weapon = weapons().find(bare[metal.end() :] if metal else bare)
    if weapon is None:
        return None
    title = (f"{metal[1]} " if metal else "") + weapon.name + plus
    plain = draft.arms.get(weapon.name)
    if plain and plain.title == plain.name:
        plain.title = title  # `D 1-8 (long sword)`, and later `long sword +1` among its equipment.
    key = weapon.name if not plain or title in (plain.title, weapon.name) else title
    draft.last_arm = draft.arms.setdefault(key, Arm(weapon.name, title))
    return draft.last_arm


def feet(text: str) -> float:
    """The length in `3.5'`, `5'9"`, `3 1/2 ft` or `30"`. A bare number is in feet."""
    figures = [float(each) for each in re.findall(r"\d+(?:\.\d)?", text.replace(" 1/2", ".5"))]
    if len(figures) == 1 and re.search(r'"|in', text):
        return figures[0] / 12
    return figures[0] + sum(figures[1:]) / 12


def take_kit(draft: Draft, tokens: list[Token], place: int) -> bool:
    token = tokens[place]
    if token.kind == "weapon":
        arm = take_weapon(draft, token)
        if arm and weapons()[arm.name].missile and (copies := _copies(tokens, place)) > 1:
            arm.number = copies
        return arm is not None
    if token.kind in ("speed", "length"):
        if draft.last_arm and token.kind == "speed" and "-" in token.value:
            least, most = map(int, token.value.split("-"))
            return least <= (weapons()[draft.last_arm.name].speed or 0) <= most  # The book's own range.
        if draft.last_arm and token.kind == "speed":
            draft.last_arm.speed = token.value
        elif draft.last_arm:
            draft.last_arm.length = f"{round(feet(token.value), 2):g}"
        return draft.last_arm is not None
    if token.kind == "charges":
        wand = bool(draft.items) and draft.items[-1].startswith("wand") and tokens[max(0, place - 2)].kind == "stored"
        if wand:
            draft.items[-1] += f" ({token.value} charges)"
        return wand
    bare, plus = _plus(token.value)
    if token.kind == "armour":
        shorter = re.sub(" armou?r$", "", bare)
        suit = suits().find(bare) or suits().find(shorter) or suits().find(shorter.removesuffix(" mail"))
        return suit is not None and _improve(draft, "armour", suit.name, suit.name + plus, token)
    if token.kind == "shield":
        return _improve(draft, "shield", "yes", plus.strip() or "yes", token)
    if token.kind == "bare":
        return draft.give("shield", "no", token)
    if token.kind == "helmet":
        kind = "visored" if bare.startswith(("great", "visored")) else "nasal" if "nasal" in bare else "open"
        return draft.give("helmet", kind, token)
    if token.kind == "protection":
        return draft.give("protection", plus.strip(), token)
    if token.kind == "item":
        draft.items += [_item(bare)] * _copies(tokens, place)
    elif token.kind == "stored":
        tokens[place - 1].used = True
        draft.items += [f"{tokens[place - 1].value.lower()} of {token.value}"] * _copies(tokens, place - 1)
    elif token.kind == "spell":
        draft.spells += [token.value] * _copies(tokens, place)
    return token.kind in ("item", "stored", "spell")


def _improve(draft: Draft, key: str, plain: str, value: str, token: Token) -> bool:
    """`AC 3 (chain & shield)` may be followed by `chain mail +1`, or the other way about."""
    if draft.values.get(key) == plain:
        draft.values[key] = value
    given = draft.give(key, value, token)
    return given or (value == plain and draft.values[key].startswith(("+", plain)))


def _item(text: str) -> str:
    if "healing" in text:
        return "potion of extra-healing" if "extra" in text else "potion of healing"
    return next(flask for flask in ("holy water", "acid", "oil") if flask in text)


def _copies(tokens: list[Token], place: int) -> int:
    """The number in `3 daggers` or `sleep (x2)`."""
    before, after = tokens[max(place - 1, 0)], tokens[min(place + 1, len(tokens) - 1)]
    for token, kinds in ((before, ("number", "times", "copies")), (after, ("times", "copies"))):
        if token.kind in kinds and not token.used and 0 < number(token.value) <= _MOST_COPIES:
            token.used = True
            return number(token.value)
    return 1
