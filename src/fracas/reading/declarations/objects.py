"""Reads what follows the verb of a declaration: whom it is aimed at, and with what."""

import re
from collections.abc import Iterator

from fracas.books.innate_spells import INNATE
from fracas.books.names import Index, fold, suggestion
from fracas.model import declarations as kinds
from fracas.model.declarations import Declaration
from fracas.reading import values
from fracas.reading.declarations import carried, device_uses
from fracas.reading.declarations.cast import Cast
from fracas.reading.declarations.device_uses import ARTICLE
from fracas.reading.entries import magic
from fracas.reading.values import quoted
from fracas.rules.effects.innate import usable

# Powers that take a declaration, with the other words for each.
USABLE = Index(
    [
        (("breath", "breath weapon"), "breath"),
        (("wail", "keen"), "wail"),
        (("gaze",), "gaze"),
        *(((feat,), feat) for feat in (*sorted(kinds.UNAIMED_FEATS), "hands", "quivering palm", "assassination")),
        (("rocks", "rock", "boulder"), "rocks"),
        (("volley", "spike", "tail spike"), "volley"),
    ]
)
_PUMMELS = Index(
    [((name,), name) for name in kinds.PUMMELS]
    + [(("gauntlet",), "mailed fist"), (("hilt", "sword pommel"), "pommel"), (("haft", "weapon butt"), "butt")]
)
_AIMED = "at|on|against|upon|over"
_SELF = ("self", "me", "myself", "himself", "herself", "itself", "themselves")
_FROM_DEVICE = re.compile(r"(?:^| )(?:from|off|with|using) (?:(?:an?|the|his|her|its|my) )?(scroll|wand)\b")
_MODE = "|".join(sorted(kinds.WEAPONLESS))
_INTO = "and|to|into an?|into|then"
_AMMUNITION = ("arrow", "arrows", "bolt", "bolts", "quarrel")


def _splits(text: str, words: str) -> Iterator[tuple[str, str]]:
    """Each way of cutting the text at one of these words. A name or a spell may contain them too."""
    for found in re.finditer(rf"(?:^| )(?:{words}) ", text):
        yield text[: found.start()], text[found.end() :]


class Particulars:
    """Each public method reads the rest of one kind of declaration, in lower case, or raises ValueError."""

    def __init__(self, actor: int, cast: Cast) -> None:
        self.actor = actor
        self.cast = cast
        self.sheet = cast.sheets[actor][0]

    def nothing(self, kind: str, text: str) -> Declaration:
        if text:
            raise ValueError(f"Nothing follows '{kind}', so {quoted(text)} is not understood.")
        return Declaration(kind)

    def someone(self, kind: str, text: str) -> Declaration:
        return Declaration(kind, self._one(self._without(text, f"{_AIMED}|with|to|of|towards?|up"), kind))

    def flee(self, kind: str, text: str) -> Declaration:
        word, _, whom = text.partition(" ")
        return self.burden(kind, whom) if word in ("with", "carrying") else self.nothing(kind, text)

    def burden(self, kind: str, text: str) -> Declaration:
        declaration = Declaration(kind, self._one(text.removesuffix(" off"), kind))
        if not declaration.targets:
            raise ValueError("Name the one fallen friend who is to be carried off.")
        return declaration

    def blow(self, kind: str, text: str) -> Declaration:
        if kind == kinds.STRIKE and text.endswith(" to subdue"):
            kind, text = kinds.SUBDUE, text.removesuffix(" to subdue").rstrip(",")
        whom, thing = self._whom_with(text)
        one = not thing or carried.find_weapon(self.sheet, thing) is not None
        main, second = (thing, "") if one else next(_splits(thing, "and|&"), (thing, ""))
        using, off_hand = (self._weapon(name) if name else "" for name in (main, second))
        return Declaration(kind, self._one(whom, kind), using, off_hand)

    def pummel(self, kind: str, text: str) -> Declaration:
        whom, thing = self._whom_with(text)
        using = _PUMMELS.find(ARTICLE.sub("", thing)) if thing else ""
        if using is None:
            hint = suggestion(thing, kinds.PUMMELS)
            raise ValueError(f"A pummel is made with {', '.join(kinds.PUMMELS)}; not {quoted(thing)}.{hint}")
        return Declaration(kind, self._one(whom, kind), using)

    def charge(self, kind: str, text: str) -> Declaration:
        mode = None if self.cast.find(text) else re.search(rf"(?:(?:^|,? )(?:{_INTO})|,) ({_MODE})\b", text)
        if mode is None:
            found = self.blow(kind, text)
            if found.off_hand:
                raise ValueError("A charger strikes with one weapon only.")
            return found
        after = re.sub(r"^ (?:him|her|it|them)\b", "", text[mode.end() :])
        rest = (text[: mode.start()] + after).strip()
        return (self.pummel if mode[1] == kinds.PUMMEL else self.someone)(kind, rest)._replace(mode=mode[1])

    def set_weapon(self, kind: str, text: str) -> Declaration:
        thing, whom = next(_splits(text, f"{_AIMED}|for|vs"), (text, ""))
        if self.cast.find(whom) is None and ARTICLE.sub("", whom) == "charge":
            whom = ""
        return Declaration(kind, self._one(whom, kind), self._weapon(thing) if thing not in ("", "weapon") else "")

    def shoot(self, kind: str, text: str) -> Declaration:
        whom, thing = self._whom_with(text)
        if not thing and not self.cast.find(whom):
            thing, whom = next(_splits(whom, "at"), (whom, "") if carried.find_weapon(self.sheet, whom) else ("", whom))
        if power := self._find_power(thing):
            return Declaration(kinds.USE, self._one(whom, kind), power)
        if shot := carried.ammunition(self.sheet, thing):
            return Declaration(kind, self._one(whom, kind), sort=shot)
        using = "" if ARTICLE.sub("", thing) in ("", *_AMMUNITION) else self._weapon(thing)
        return Declaration(kind, self._one(whom, kind), using)

    def throw(self, kind: str, text: str) -> Declaration:
        thing, whom = next(_splits(text, _AIMED), (text, ""))
        if carried.find_weapon(self.sheet, thing) is None and (own := self._function(text)):
            return own
        if flask := magic.find_flask(ARTICLE.sub("", thing)):
            return Declaration(kind, self._one(whom, kind), flask)
        if USABLE.find(ARTICLE.sub("", thing)) and carried.find_weapon(self.sheet, thing) is None:
            return Declaration(kinds.USE, self._one(whom, kind), self._power(thing))
        return Declaration(kind, self._one(whom, kind), self._weapon(thing, ("oil", "holy water")) if thing else "")

    def cast_spell(self, kind: str, text: str) -> Declaration:
        if not self._is_memorised(text) and (own := self._function(text)):
            return own
        if device := _FROM_DEVICE.search(text):
            return self._spell((text[: device.start()] + text[device.end() :]).strip(), device[1])
        return self._device(text) or self._innate(text, self.sheet.spells) or self._spell(text, "")

    def read(self, kind: str, text: str) -> Declaration:
        return self._device(text) or self._spell(_FROM_DEVICE.sub("", text), "scroll")

    def use(self, kind: str, text: str) -> Declaration:
        if own := self._function(text):
            return own
        if "potion" in text.split():
            return self.drink(kinds.DRINK, text)
        if device := self._device(text):
            return device
        thing, whom = next(_splits(text, _AIMED), (text, ""))
        if not self._find_power(thing) and (innate := self._innate(text)):
            return innate
        if not self._find_power(thing) and magic.find_spell(thing):
            return self._spell(text, "")
        return self._aimed(Declaration(kinds.USE, using=self._power(thing)), whom)

    def breathe(self, kind: str, text: str) -> Declaration:
        """`sort` is the type or effect of the breath, for a dragon that has two."""
        sort, whom = next(_splits(text, _AIMED), ("", text) if self.cast.find(text) else (text, ""))
        power = self._power("breath")
        sorts = usable(self.sheet)[power]
        return self._aimed(Declaration(kind, using=power, sort=sort and values.choice(sort, sorts)), whom)

    def drink(self, kind: str, text: str) -> Declaration:
        if own := self._function(text):
            return own
        thing, whom = next(_splits(text, "to|on"), (text, ""))
        name = re.sub(r"^potion(?: of |$)| potion$", "", ARTICLE.sub("", thing))
        using = carried.held(self.sheet, "potion", name) if name else self._only("potion")
        return Declaration(kind, self._one(whom, kind), using)

    def turn(self, kind: str, text: str) -> Declaration:
        return Declaration(kind) if text in ("", "undead", "the undead") else self.someone(kind, text)

    def fall_back(self, kind: str, text: str) -> Declaration:
        modes = {"": "", "parry": "parry", "parrying": "parry", "strike": "strike", "fighting": "strike"}
        word = re.sub(r"^(?:and|with a|while) ", "", text)
        if word not in modes:
            raise ValueError(f"Write 'fall back', 'fall back and parry' or 'fall back and strike'; not {quoted(text)}.")
        return Declaration(kind, mode=modes[word])

    def feat(self, kind: str, text: str, name: str) -> Declaration:
        """A feature of its class."""
        if name not in usable(self.sheet):
            raise ValueError(f"Its class and level give it no use of {name}.")
        if name in kinds.UNAIMED_FEATS:
            return self.nothing(name, text)._replace(kind=kind, using=name)
        whom = self._without(text, _AIMED)
        return Declaration(kind, self._one(whom, kinds.DRINK if name == "hands" else name), name)

    def fly(self, kind: str, text: str) -> Declaration:
        """`fly`, `fly to 60 ft`, `fly over Ann`."""
        if height := re.fullmatch(r"(?:(?:up|down) )?(?:to )?(\d{1,9} ?(?:ft|feet|'|yds?|yards)?)", text):
            return Declaration(kind, distance=values.feet(height[1]))
        return self.someone(kind, "" if text == "up" else self._without(text, "above"))

    def land(self, kind: str, text: str) -> Declaration:
        return self.someone(kind, self._without(text, "by|beside"))._replace(distance=0)

    def draw(self, kind: str, text: str) -> Declaration:
        if not text:
            raise ValueError(f"Say which weapon to draw, or 'draw none'.{self._carries()}")
        return Declaration(kind, using="" if values.is_none(text) else self._weapon(text))

    def sheathe(self, kind: str, text: str) -> Declaration:
        self.pick_up(kind, text)
        return Declaration(kind)

    def pick_up(self, kind: str, text: str) -> Declaration:
        anything = ARTICLE.sub("", text) in ("", "weapon", "shield")
        return Declaration(kind, using="" if anything else self._weapon(text))

    def _without(self, text: str, words: str) -> str:
        return text if self.cast.find(text) else re.sub(rf"^(?:{words}) ", "", text)

    def _whom_with(self, text: str) -> tuple[str, str]:
        text = self._without(text, "at|on|against")
        if self.cast.find(text):
            return text, ""
        splits = list(_splits(text, "with|using"))
        whom, thing = next((split for split in splits if self.cast.find(split[0])), splits[0] if splits else (text, ""))
        if not whom:
            thing, whom = next(_splits(thing, "at|against"), (thing, ""))
        return whom, thing

    def _one(self, name: str, kind: str) -> tuple[int, ...]:
        """One figure; or none, which leaves the choice to tactics, for no name or that of a group."""
        if not name:
            return ()
        figures, several = ((self.actor,), False) if name in _SELF else self.cast.named(name)
        if not several and figures == (self.actor,) and kind != kinds.DRINK:
            raise ValueError(f"The target of '{kind}' must be someone else.")
        return () if several else figures

    def _aimed(self, declaration: Declaration, text: str) -> Declaration:
        """One figure is an aiming point. A group, a list or `only` names everyone in the area."""
        if not text:
            return declaration
        if text in _SELF:
            return declaration._replace(targets=(self.actor,))
        if found := self.cast.find(text):
            return declaration._replace(targets=found.figures, area_named=found.several)
        text = re.sub(r"^only |,? only$", "", text)
        bands: dict[str, tuple[int, ...]] = {}
        stem = ""
        for name in [text] if self.cast.find(text) else values.pieces(text, r",(?: and )?| and | & "):
            name = f"{stem} {name}" if stem and name.isdigit() else name  # Orc 1, 2 and 3
            stem = name.rpartition(" ")[0]
            bands[fold(name)] = (self.actor,) if name in _SELF else self.cast.named(name).figures
        targets = dict.fromkeys(figure for band in bands.values() for figure in band)
        if not targets:
            raise ValueError("Name who is in the area.")
        return declaration._replace(targets=tuple(targets), area_named=True)

    def _function(self, text: str) -> Declaration | None:
        """One of the things that an item does: `wand of fear at Orc`, `fireball at Orc from the staff`."""
        if not self.sheet.items:
            return None
        orders = [text]
        if late := re.fullmatch(rf"(.+?)( (?:{_AIMED}) .+)( (?:from|with|using) .+)", text):
            orders.insert(0, late[1] + late[3] + late[2])
        for words in orders:
            for thing, whom in (*_splits(words, _AIMED), (words, "")):
                if found := device_uses.function(self.sheet, thing):
                    return self._aimed(found.declaration, whom)
        return None

    def _is_memorised(self, text: str) -> bool:
        name = next(_splits(text, _AIMED), (text, ""))[0]
        return not re.search(" (?:from|with|using) ", text[len(name) :]) and magic.find_spell(name) in self.sheet.spells

    def _device(self, text: str) -> Declaration | None:
        text = ARTICLE.sub("", text)
        if found := re.match(r"(scroll|wand)\b(?: of\b)? ?", text):
            return self._spell(text[found.end() :], found[1])
        thing, whom = next(_splits(text, _AIMED), (text, ""))
        spell, _, device = thing.rpartition(" ")
        return self._spell(f"{spell} at {whom}" if whom else spell, device) if device in ("scroll", "wand") else None

    def _spell(self, text: str, device: str) -> Declaration:
        splits = [*_splits(text, _AIMED), (text, "")]
        own = Index(((spell.name,), spell) for spell in self.sheet.own_spells)
        name, whom = next((split for split in splits if own.find(split[0]) or magic.find_spell(split[0])), splits[0])

        def read(words: str) -> str:
            return carried.held(self.sheet, device, words) if device else magic.spell(words, own)

        if not name and not device:
            known = ", ".join(dict.fromkeys(self.sheet.spells))
            raise ValueError("Say which spell to cast." + (f" It has {known}." if known else ""))
        return self._aimed(
            Declaration(kinds.CAST, using=read(name) if name else self._only(device), source=device), whom
        )

    def _innate(self, text: str, memorised: tuple[str, ...] = ()) -> Declaration | None:
        """A spell-like power. One that is also `memorised` is meant only by `use`."""
        own = [one.name for one in self.sheet.innate_spells if one.name not in memorised]
        for words, whom in (*_splits(text, _AIMED), (text, "")) if own else ():
            if (name := magic.find_shortened(words) or words) in own:
                return self._aimed(Declaration(kinds.CAST, using=name, source=INNATE), whom)
        return None

    def _only(self, kind: str) -> str:
        names = list(dict.fromkeys(item.name for item in self.sheet.items if item.kind == kind))
        if len(names) != 1:
            raise ValueError(f"Say which {kind}: {' or '.join(names)}." if names else f"It carries no {kind}.")
        return names[0]

    def _find_power(self, text: str) -> str | None:
        words = ARTICLE.sub("", text)
        name = words if words in usable(self.sheet) else USABLE.find(words)
        return name if name in usable(self.sheet) else None

    def _power(self, text: str) -> str:
        found = self._find_power(text)
        if found is None:
            has = list(usable(self.sheet))
            hint = suggestion(text, has) or (f" It can use {', '.join(has)}." if has else "")
            raise ValueError(
                f"It has no power called {quoted(text)} to use.{hint}" if text else f"Say what to use.{hint}"
            )
        return found

    def _weapon(self, text: str, others: tuple[str, ...] = ()) -> str:
        found = carried.find_weapon(self.sheet, text)
        if found is None:
            hint = suggestion(text, (*(weapon.title for weapon in self.sheet.weapons), *others))
            raise ValueError(f"It carries no {quoted(text)}.{hint or self._carries()}")
        return found

    def _carries(self) -> str:
        return f" It has {', '.join(weapon.title for weapon in self.sheet.weapons) or 'no weapons'}."
