"""Declarations in words: the same in files, at the prompt and on the screen."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from fracas.books.names import suggestion
from fracas.model import declarations as kinds
from fracas.model.declarations import Declaration
from fracas.reading import values
from fracas.reading.declarations.cast import Cast
from fracas.reading.declarations.objects import Particulars
from fracas.reading.entries import fields
from fracas.reading.values import quoted
from fracas.rules.effects.innate import usable
from fracas.rules.effects.spells.devices import carried

__all__ = ["Cast", "completions", "parse"]

MOST_COMPLETIONS = 50

Reader = Callable[[Particulars, str, str], Declaration]

_FEATS = {
    "hands": "lay on hands/lay hands",
    "self-healing": "heal self/heal himself/heal herself",
    "quivering palm": "quivering palm",
    "shape": "change shape/shapechange",
    "assassination": "assassinate",
    "evasion": "evade/tumble/dodge",
    "music": "play/sing",
}
# The first verb of each line is the one that is offered as a completion.
_PHRASES: tuple[tuple[str, str, Reader], ...] = (
    ("strike/attack/hit/fight/melee/stab", kinds.STRIKE, Particulars.blow),
    ("overbear/tackle/knock down", kinds.OVERBEAR, Particulars.someone),
    ("grapple/wrestle/grab", kinds.GRAPPLE, Particulars.someone),
    ("pummel/punch", kinds.PUMMEL, Particulars.pummel),
    ("keep hold/hold/keep holding/keep the hold/hold on", kinds.HOLD, Particulars.someone),
    ("subdue/strike to subdue", kinds.SUBDUE, Particulars.blow),
    ("backstab/back stab/back-stab", kinds.BACKSTAB, Particulars.blow),
    ("disarm", kinds.DISARM, Particulars.blow),
    ("close/advance/approach/engage/close in", kinds.CLOSE, Particulars.someone),
    ("charge/rush/swoop/dive", kinds.CHARGE, Particulars.charge),
    ("set", kinds.SET, Particulars.set_weapon),
    ("brace", kinds.BRACE, Particulars.nothing),
    ("shoot/fire/loose", kinds.SHOOT, Particulars.shoot),
    ("throw/hurl/toss", kinds.THROW, Particulars.throw),
    ("cast", kinds.CAST, Particulars.cast_spell),
    ("read", kinds.CAST, Particulars.read),
    ("use/activate/invoke/blow/sound/apply", kinds.USE, Particulars.use),
    ("breathe/breath", kinds.USE, Particulars.breathe),
    ("drink/quaff", kinds.DRINK, Particulars.drink),
    ("give/administer", kinds.DRINK, Particulars.drink),
    ("turn undead/turn", kinds.TURN, Particulars.turn),
    ("parry/defend", kinds.PARRY, Particulars.nothing),
    ("fall back/fallback/withdraw/retreat/back away", kinds.FALL_BACK, Particulars.fall_back),
    ("flee/run/run away", kinds.FLEE, Particulars.flee),
    ("carry off/carry/drag off/drag", kinds.FLEE, Particulars.burden),
    ("surrender/yield/give up", kinds.SURRENDER, Particulars.nothing),
    ("stand/stand up/get up/rise", kinds.STAND, Particulars.nothing),
    ("bind/bandage/bind wounds/bind the wounds", kinds.BIND, Particulars.someone),
    ("wake/wake up/rouse", kinds.WAKE, Particulars.someone),
    ("draw/wield/switch to/change to", kinds.DRAW, Particulars.draw),
    ("sheathe/put away", kinds.DRAW, Particulars.sheathe),
    ("pick up/pickup/retrieve", kinds.PICK_UP, Particulars.pick_up),
    ("fly/take off/climb/levitate/hover/circle/wheel", kinds.FLY, Particulars.fly),
    ("mount/remount/mount up", kinds.MOUNT, Particulars.nothing),
    ("hide in shadows/hide", kinds.HIDE, Particulars.nothing),
    ("dismount", kinds.DISMOUNT, Particulars.nothing),
    *((verbs, kinds.USE, partial(Particulars.feat, name=name)) for name, verbs in _FEATS.items()),
    ("land/alight", kinds.FLY, Particulars.land),
    ("parley/talk", kinds.PARLEY, Particulars.someone),
    ("wait/pass/do nothing/nothing/stand ground/hold ground", kinds.WAIT, Particulars.nothing),
)
_VERBS = {verb: (kind, read) for verbs, kind, read in _PHRASES for verb in verbs.split("/")}
_VERB = re.compile(rf"({'|'.join(sorted(_VERBS, key=len, reverse=True))})(?:,? |$)")

_FACINGS = {"behind": "rear", "rear": "rear", "flank": "flank", "side": "flank", "rear flank": "rear flank"}
_RIDERS: tuple[tuple[str, str, Callable[[str], Any]], ...] = (
    ("variable", r"variable (?:on |to )?(?:the )?(\w+)", lambda word: values.choice(word, ("chance", "result"))),
    ("facing", r"from (?:the |in )?(behind|rear flank|rear|flank|side|front)", lambda word: _FACINGS.get(word, word)),
    ("cover", r"(?:behind |in |with )?(\d{1,9}) ?% cover", fields.share_hidden),
    ("concealment", r"(?:in |with )?(\d{1,9}) ?% concealment", fields.share_hidden),
    ("distance", r"(?:at|range) (\d{1,9} ?(?:ft|feet|'|yds?|yards))", values.feet),
    ("charges", r"(?:and )?(?:spending |with |for )?(\d) charges?", int),
    ("guard", r"(?:and )?defending (?:with )?\+?(\d)", int),
    ("ready", r"(ready)", bool),
)
_RIDER_PATTERNS = [(key, re.compile(rf"(?:, ?| ){pattern}$"), read) for key, pattern, read in _RIDERS]
RIDERS = (
    *("variable on chance", "variable on result", "from behind", "from the flank", "from the rear flank"),
    *(f"{share}% {what}" for what in ("cover", "concealment") for share in (25, 50, 75, 90)),
    *("at 60 ft", "ready"),
)


def parse(text: str, actor: int, cast: Cast) -> Declaration:
    """What figure number `actor` means by these words. Raises ValueError with the cause and the nearest word.

    Only the words are checked. Whether the figure can do it just now is for the rules to say.
    """
    text = values.tidy(text).rstrip(".! ")
    if (first := text.partition(" ")[0]) in ("wail", "gaze"):
        text = f"use {text}"
    verb = _VERB.match(text)
    if verb is None:
        hint = suggestion(first, _VERBS) or " Try strike, overbear, grapple, pummel, charge, shoot, cast or wait."
        raise ValueError(f"{quoted(first)} is not something that can be declared.{hint}")
    rest, riders = _riders(text[verb.end(1) :], cast)
    kind, read = _VERBS[verb[1]]
    try:
        return read(Particulars(actor, cast), kind, rest.strip(", "))._replace(**riders)
    except ValueError:
        if "," in rest and (hint := suggestion(last := rest.rpartition(",")[2], RIDERS)):
            raise ValueError(f"{quoted(last)} is not understood.{hint}") from None
        raise


def _riders(text: str, cast: Cast) -> tuple[str, dict[str, Any]]:
    """Take the referee's riders off the end, stopping short of a figure called something like `Ethelred the Ready`."""
    riders: dict[str, Any] = {}
    while not (cast.find(text) or cast.find(re.split(" (?:at|on|to|and|against) ", text)[-1])):
        found = next(
            ((key, match, read) for key, rider, read in _RIDER_PATTERNS if (match := rider.search(text))), None
        )
        if found is None:
            break
        key, match, read = found
        if key in riders:
            raise ValueError(f"The {key} is given twice.")
        riders[key] = read(match[1])
        text = text[: match.start()]
    return text, riders


def completions(text: str, actor: int, cast: Cast) -> list[str]:
    """Whole lines that carry on from what has been typed, the likeliest first."""
    typed = " ".join(text.lower().split()) + (" " if text[-1:].isspace() and text.strip() else "")
    found: dict[str, None] = {}
    for line in _continuations(typed, actor, cast):
        if line.lower().startswith(typed) and line.lower() != typed:
            found[line] = None
            if len(found) == MOST_COMPLETIONS:
                break
    return list(found)


def _continuations(typed: str, actor: int, cast: Cast) -> Iterator[str]:
    sheet, side = cast.sheets[actor]
    foes = [other.name for other, its_side in cast.sheets if its_side != side]
    friends = [other.name for other, its_side in cast.sheets if its_side == side and other is not sheet]
    anyone = [*foes, *cast.bands, *friends, sheet.name]
    melee = [weapon.title for weapon in sheet.weapons if weapon.damage]
    missiles = [(weapon.title, weapon.missile.kind == "hurled") for weapon in sheet.weapons if weapon.missile]
    with_weapon = [f" with {title}" for title in melee]

    def things(kind: str) -> list[str]:
        return [item.name for item in sheet.items if item.kind == kind]

    # Each opening, then the word that leads to a name, the names, and what may follow one.
    openings: list[tuple[str, str, list[str], list[str]]] = [
        ("strike", " ", foes, with_weapon),
        ("overbear", " ", foes, []),
        ("grapple", " ", foes, []),
        ("pummel", " ", foes, [f" with {thing}" for thing in kinds.PUMMELS]),
        ("charge", " ", foes, [f" and {mode}" for mode in sorted(kinds.WEAPONLESS)] + with_weapon),
        ("close", " ", foes, []),
        *((verb, " ", foes, with_weapon) for verb in ("subdue", "backstab", "disarm")),
        *(("shoot", " ", foes, [f" with {title}"]) for title, hurled in missiles if not hurled),
        *((f"throw {title}", " at ", foes, []) for title, hurled in missiles if hurled),
        *((f"throw {flask}", " at ", foes, []) for flask in things("flask")),
        *((f"set {weapon.title}", " against ", foes, []) for weapon in sheet.weapons if weapon.can_set),
        *((f"cast {spell}", word, anyone, []) for spell in dict.fromkeys(sheet.spells) for word in (" at ", " on ")),
        *((f"read scroll of {spell}", " at ", anyone, []) for spell in things("scroll")),
        *((f"use wand of {spell}", " at ", anyone, []) for spell in things("wand")),
        *((f"use {one.name}", " at ", anyone, []) for one in sheet.innate_spells),
        *(
            (_FEATS[feat].partition("/")[0], " on " if feat == "hands" else " ", anyone, [])
            for feat in usable(sheet)
            if feat in _FEATS
        ),
        *((f"use {name}", " at ", anyone, []) for name, item in carried(sheet) if name == item),
        *((f"use {item} for {name}", " at ", anyone, []) for name, item in carried(sheet) if name != item),
        *(("shoot", " ", foes, [f" with {name}"]) for name in things("ammunition")),
        *((f"use {power}", " at ", anyone, []) for power in usable(sheet)),
        *((f"drink potion of {name}", "", [], []) for name in things("potion")),
        *((f"give potion of {name}", " to ", friends, []) for name in things("potion")),
        *((f"draw {weapon.title}", "", [], []) for weapon in sheet.weapons),
        *((verb, " ", friends, []) for verb in ("bind", "wake")),
        *((phrase, "", [], []) for phrase in _ALONE),
        *((f"carry off {name}", "", [], []) for name in friends),
    ]
    for opening, word, names, endings in openings:
        yield opening
        if typed.startswith(f"{opening.lower()} "):
            for name in names:
                line = opening + word + name
                yield line
                if typed.startswith(f"{line.lower()} "):
                    yield from (line + ending for ending in endings)
    if "," in typed:
        before = typed.rpartition(",")[0]
        yield from (f"{before}, {rider}" for rider in RIDERS)


_ALONE = (
    *("turn undead", "parry", "fall back", "fall back and parry", "flee", "stand", "keep hold", "brace"),
    *("pick up", "sheathe", "parley", "surrender", "wait", "fly", "land", "mount", "dismount", "hide in shadows"),
)
