"""Standing orders: how a figure fights when nobody declares for it."""

import re
from typing import NamedTuple

from fracas.books.names import suggestion

MANNERS = {
    "strike": ("strike", "melee", "attack", "fight"),
    "overbear": ("overbear",),
    "grapple": ("grapple", "wrestle"),
    "pummel": ("pummel", "punch"),
    "weaponless": ("weaponless", "brawl", "unarmed"),
    "take prisoners": ("take prisoners", "prisoners", "capture", "take alive"),
    "subdue": ("subdue",),
    "shoot": ("shoot", "missiles"),
    "charge": ("charge",),
    "stand ground": ("stand ground", "hold ground", "defend"),
    "parry": ("parry",),
    "flee": ("flee", "run"),
    "wait": ("wait",),
}
RETREAT = "retreat at half"
PREFERENCES = ("weakest", "strongest", "casters")
_PHRASES = {phrase: manner for manner, phrases in MANNERS.items() for phrase in phrases}
_VALID = (*_PHRASES, *PREFERENCES, "pursue", RETREAT, "default")
_WORD = re.compile("|".join(sorted(_VALID, key=len, reverse=True)) + r"|\S+")


class Orders(NamedTuple):
    """A manner of fighting, a kind of foe to go for first, and whether to chase those who run, or to run itself."""

    manner: str = ""
    prefers: str = ""
    pursues: bool = False
    retreats: bool = False

    def __str__(self) -> str:
        parts = (
            self.manner,
            self.prefers and f"{self.prefers} first",
            "pursue" * self.pursues,
            RETREAT * self.retreats,
        )
        return ", ".join(filter(None, parts)) or "default"


def orders(text: str) -> Orders:
    """Read `overbear`, `strike weakest` or `take prisoners, casters first`, or raise ValueError."""
    found = Orders()
    plain = " ".join(re.sub(r"[,;_-]|\b(?:the|first|and)\b", " ", text.lower()).split())
    for word in _WORD.findall(plain):
        if word in _PHRASES and not found.manner:
            found = found._replace(manner=_PHRASES[word])
        elif word in PREFERENCES and not found.prefers:
            found = found._replace(prefers=word)
        elif word == "pursue":
            found = found._replace(pursues=True)
        elif word == RETREAT:
            found = found._replace(retreats=True)
        elif word != "default":
            hint = suggestion(text, _VALID) if word not in _VALID else ""
            choices = f" Choose one of {', '.join(MANNERS)}; add one of {', '.join(PREFERENCES)}, pursue, or {RETREAT}."
            raise ValueError(f"'{text[:60]}' is not a standing order.{hint or choices}")
    return found
