"""The fields that hold one value: armour class, hit dice, class, ability scores and the like."""

import re
from collections.abc import Callable

from fracas.books.abilities import HIGHEST, LOWEST
from fracas.books.classes import classes
from fracas.books.hit_dice import hit_dice
from fracas.reading.entries.arms import MOST_ATTACKS
from fracas.reading.text.statblocks.draft import Draft
from fracas.reading.text.statblocks.kit import feet
from fracas.reading.text.statblocks.tokens import Token
from fracas.reading.text.statblocks.vocabulary import ANY_CLASS, ORDINAL, SCORE, SHORT_CLASSES, compiled, number

_CLASS = compiled(ANY_CLASS)
_ORDINAL = compiled(rf"\b({ORDINAL})[\s-](?:level)?")
_SCORES = compiled(rf"([a-z]+)[^\d]{{0,12}}({SCORE})")
_ABILITIES = {"s": "str", "i": "int", "w": "wis", "d": "dex", "c": "con"}
_ALIGNMENTS = {"l": "lawful", "n": "neutral", "c": "chaotic", "g": "good", "e": "evil", "t": "neutral"}
_RACES = (
    ("halfe", "half-elf"),
    ("halfo", "half-orc"),
    ("dwar", "dwarf"),
    ("gnom", "gnome"),
    ("halfl", "halfling"),
    ("hobbit", "halfling"),
    ("human", "human"),
    ("el", "elf"),
)
_DASH_AFTER_LABEL = compiled(r"[a-z\s]{2,12}-~\d")


def _ac(draft: Draft, token: Token) -> bool:
    value = int("".join(token.value.split()))
    # In `AC - 5, HP - 9` the dash is punctuation.
    if value < 0 and "ac" not in draft.values and ":" not in token.text:
        others = (other for part in draft.parts for other in part if other.kind in ("hp", "hd", "move"))
        value = -value if any(_DASH_AFTER_LABEL.match(other.text) for other in others) else value
    return -10 <= value <= 10 and draft.give("ac", str(value), token)


def _hd(draft: Draft, token: Token) -> bool:
    text = "".join(token.value.lower().split()).rstrip("*")
    text = str(number(text)) if text.isalpha() else re.sub(r"(?<=\d)(?:h\.?p|hit|htk).*", "hp", text)
    if whole := re.fullmatch(r"(\d*)d8([+-]\d+)?(hp)?", text):
        text = (whole[1] or "1") + (whole[2] or "")
    elif re.fullmatch(r"1?d[2-7]", text):
        text += "hp"
    if text == "0":
        draft.levels = draft.levels or [0]
        return True
    try:
        dice = hit_dice(text)
    except ValueError:
        return False
    if dice.plus < -2 or (dice.plus < 0 and -dice.plus > dice.dice):
        return False  # A range such as a hydra's `5-12`: the referee must choose.
    return draft.give("hd", text if "/" in text else re.sub(r"^(\d+)-\1 hp", r"\1 hp", str(dice)), token)


def _hp(draft: Draft, token: Token) -> bool:
    points, earlier = " ".join(token.value.lower().split()), draft.values.get("hp", "")
    if earlier.isdigit() and points.isdigit() and re.search("max|cur", token.word + draft.sources["hp"].word):
        draft.values["hp"] = f"{earlier} of {points}"
        return True
    return draft.give("hp", points, token)


def _move(draft: Draft, token: Token) -> bool:
    # Basic modules may give only the bracketed rate of `120' (40')`, which is a third of the full one.
    rate = number(token.value.lstrip("(")) * (3 if token.value.startswith("(") else 1)
    in_feet = rate % 10 == 0 and (rate >= 60 if token.value.isdigit() else bool(re.search("['f]", token.value.lower())))
    if not in_feet and rate > 48:
        return False
    return draft.give("move", str(rate // 10 if in_feet else rate), token)


def _rate(draft: Draft, token: Token) -> bool:
    text = token.value
    rate = (
        text.removesuffix("/1") if "/" in text else f"{text[0]}/2" if "attacks" in text.lower() else str(number(text))
    )
    if rate.isdigit() and not 0 < int(rate) <= MOST_ATTACKS:
        return False
    draft.number_of_attacks = draft.number_of_attacks or rate
    return draft.number_of_attacks == rate


def _level(draft: Draft, token: Token) -> bool:
    levels = [number(each) for each in re.findall(r"\w+", token.value) if each.lower() != "and"]
    draft.sources.setdefault("level", token)
    draft.levels = draft.levels or levels
    return draft.levels == levels


def _class(draft: Draft, token: Token) -> bool:
    named = []
    text = _ORDINAL.sub(lambda ordinal: f"{number(ordinal[1])} ", token.value)
    for word in _CLASS.findall(text):
        found = classes().find(word)
        named.append(found.name if found else SHORT_CLASSES.get(word.lower(), "thief"))
    if len(token.value) < 4 and len(draft.classes) == 1 and draft.classes[0][0] == token.word[0]:
        named = draft.classes  # A monk's M2 is no magic-user's.
    if draft.classes not in ([], named):
        return False
    draft.sources.setdefault("class", token)
    draft.classes = named
    if levels := [int(each) for each in re.findall(r"\d+", text)]:
        draft.levels = draft.levels or levels
    return not levels or draft.levels == levels


def _abilities(draft: Draft, token: Token) -> bool:
    text = token.value.lower()
    if text[0].isdigit():
        text = f"{text.split()[-1]} {text}"
    given = True
    seen: set[str] = set()
    for name, score in _SCORES.findall(text):
        key = "cha" if name.startswith("ch") or (name == "c" and "con" in seen) else _ABILITIES[name[0]]
        seen.add(key)
        whole, *percentile = re.findall(r"\d+", score)
        fits = LOWEST <= int(whole) <= HIGHEST and (key == "str" or not percentile)
        given &= fits and draft.give(key, "/".join((str(int(whole)), *(each[-2:] for each in percentile))), token)
    return given


def _alignment(draft: Draft, token: Token) -> bool:
    text = token.value.lower()
    parts = [_ALIGNMENTS[word[0]] for word in (text if len(text) < 3 else re.findall("[a-z]+", text))]
    return draft.give("alignment", " ".join(dict.fromkeys(parts)), token)


def _race(draft: Draft, token: Token) -> bool:
    text = re.sub(r"[\s-]", "", token.value.lower())
    return draft.give("race", next(race for stem, race in _RACES if stem in text), token)


def _sex(draft: Draft, token: Token) -> bool:
    return draft.give("sex", "female" if token.value[0] in "fF" else "male", token)


def _size(draft: Draft, token: Token) -> bool:
    letter = token.value[0].upper()
    return draft.give("size", {"T": "S", "H": "L", "G": "L"}.get(letter, letter), token)


def _height(draft: Draft, token: Token) -> bool:
    inches = int(token.value) if token.value.isdigit() else round(12 * feet(token.value))
    return inches > 0 and draft.give("height", str(inches), token)


def _weight(draft: Draft, token: Token) -> bool:
    return int(token.value) > 0 and draft.give("weight", token.value, token)


def _resistance(draft: Draft, token: Token) -> bool:
    return not token.value.isdigit() or (int(token.value) <= 100 and draft.give("magic_resistance", token.value, token))


def _morale(draft: Draft, token: Token) -> bool:
    """Other editions score morale out of 12 or 20; only a percentage means anything here."""
    score = re.fullmatch(r"(\d+)\s?(%?)\)?", token.value)
    return score is not None and (bool(score[2]) or int(score[1]) > 20) and draft.give("morale", score[1], token)


def _age(draft: Draft, token: Token) -> bool:
    return draft.give("age", " ".join(token.value.lower().split()).replace("subadult", "sub-adult"), token)


def _heads(draft: Draft, token: Token) -> bool:
    return 0 < number(token.value) <= MOST_ATTACKS and draft.give("heads", str(number(token.value)), token)


def _count(draft: Draft, token: Token) -> bool:
    draft.count = draft.count or token.value
    return draft.count == token.value


READERS: dict[str, Callable[[Draft, Token], bool]] = {
    "ac": _ac,
    "hd": _hd,
    "fights_as": _hd,
    "hp": _hp,
    "move": _move,
    "rate": _rate,
    "level": _level,
    "class": _class,
    "ability": _abilities,
    "abilities": _abilities,
    "alignment": _alignment,
    "aligned": _alignment,
    "race": _race,
    "sex": _sex,
    "gender": _sex,
    "size": _size,
    "height": _height,
    "weight": _weight,
    "resistance": _resistance,
    "morale": _morale,
    "leader": lambda draft, token: draft.give("leader", "yes", token),
    "unarmed": lambda draft, token: draft.give("weapon", "none", token),
    "cover": lambda draft, token: draft.give("cover", token.value, token),
    "age": _age,
    "heads": _heads,
    "count": _count,
}


def settle_hit_points(draft: Draft, several: bool) -> None:
    """Hit points wait for the count: `7/5` is two figures' if there are two, and otherwise one's who is wounded."""
    text = draft.values.pop("hp", "")
    if not text:
        return
    pair = draft.count == "2" or (several and not draft.count)
    if re.search(r"d\d|\d ?(?:-|to) ?\d", text):
        draft.hp = [text.replace(" to ", "-").replace(" ", "")]
    elif re.fullmatch(r"\d+ ?(?:/|of|out of) ?\d+", text) and ("of" in text or not pair):
        now, most = sorted(map(int, re.findall(r"\d+", text)))
        draft.hp = [str(most) if now == most else f"{now}/{most}"]
    else:
        for points, times in re.findall(r"(\d+)(?: ?(?:\(?x|\() ?(\d+))?", text) or [(str(number(text)), "")]:
            draft.hp += [str(int(points))] * int(times or 1) if len(draft.hp) < 5000 else []
    if not draft.hp or "0" in draft.hp or (len(draft.hp) > 1 and draft.count and draft.count != str(len(draft.hp))):
        draft.hp, draft.sources["hp"].used = [], False
