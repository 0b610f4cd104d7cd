"""Everyday gear, which has no bearing on a fight."""

import re

_GEAR = re.compile(
    r"\b(?:rope|torch|lantern|candle|tinder ?box|flint|steel|(?:back ?)?pack|sack|bag|pouch|purse|ration|food|wine"
    r"|water|(?:water|wine)?skin|blanket|bed ?roll|tent|pole|spike|piton|mallet|crowbar|mirror|chalk|ink|quill"
    r"|parchment|paper|(?:spell ?)?book|case|quiver|arrow|bolt|quarrel|bullet|stone|scabbard|sheath|belt|boot"
    r"|cloak|cap|hat|robe|tunic|cloth(?:e|ing)|glove|tool|(?:lock ?)?pick|symbol|garlic|wolfsbane|belladonna"
    r"|mistletoe|stake|hook|saddle|key|component|bandage|whetstone|shovel|soap|map|flask|vial|kit)(?:e?s)?\b"
)
_ENCHANTED = re.compile(r"[+-] ?\d|magic|cursed|elven|\b(?:cloak|boots|robe|bag|rope|stone|gloves|arrow|mirror) of ")


def is_gear(name: str) -> bool:
    """
    >>> is_gear("50' of rope"), is_gear("rope of climbing"), is_gear("idol")
    (True, False, False)
    """
    name = name.lower()
    return bool(_GEAR.search(name)) and not _ENCHANTED.search(name)
