"""Everyday gear, which has no bearing on a fight."""

import re

_GEAR = re.compile(
    r"\b(?:rope|torch|lantern|candle|tinder ?box|flint|steel|(?:back ?)?pack|sack|bag|pouch|purse|ration|food|wine"
    r"|water|(?:water|wine)?skin|blanket|bed ?roll|tent|pole|spike|piton|mallet|crowbar|mirror|chalk|ink|quill"
    r"|parchment|paper|(?:spell ?)?book|case|quiver|arrow|bolt|quarrel|bullet|stone|scabbard|sheath|belt|boot"
    r"|cloak|cap|hat|robe|tunic|cloth(?:e|ing)|glove|tool|(?:lock ?)?pick|symbol|garlic|wolfsbane|belladonna"
    r"|mistletoe|stake|hook|saddle|key|component|bandage|whetstone|shovel|soap|map|flask|vial|kit)(?:e?s)?\b"
)
_ENCHANTED = re.compile(r"[+-] ?\d|magic|curse|elven|enchanted|\biron flask")
# `X of Y` is how magic is named, so it is gear only as a measure or a holder of gear: `50' of rope`, `flask of wine`.
_MEASURE = re.compile(
    r"\d|\b(?:feet|foot|ft|yard|coil|length|piece|stick|set|pair|suit|change|week|day|pound|lb|pint|quart|gallon|sheet"
    r"|roll|bundle|bunch|sprig|bud|clove|loaf|bar|box|bottle|jug|jar|pot|keg|flask|vial|skin|sack|bag|pouch|case|quiver"
    r"|ball)(?:e?s)?\b"
)
_PLAIN_STUFF = re.compile(r"\b(?:ale|beer|mead|brandy|flour|salt|sand|coin|gold|silver|copper|nail|marble|herb)s?\b")


def is_gear(name: str) -> bool:
    """
    >>> is_gear("50' of rope"), is_gear("rope of climbing"), is_gear("idol")
    (True, False, False)
    >>> [is_gear(name) for name in ("flask of ale", "belt of dwarvenkind", "wall of stone", "symbol of St Cuthbert")]
    [True, False, False, True]
    """
    name = name.lower()
    holder, of, held = name.partition(" of ")
    if of and "symbol" not in holder and "map" not in holder:
        is_plain = _GEAR.search(held) or (_GEAR.search(holder) and _PLAIN_STUFF.search(held))
        return bool(_MEASURE.search(holder) and is_plain) and not _ENCHANTED.search(name)
    return bool(_GEAR.search(name)) and not _ENCHANTED.search(name)
