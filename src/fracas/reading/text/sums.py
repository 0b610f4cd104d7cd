"""What a player writes after an AC or hit points: the working that leads to them, or what is left of them."""

import re

from fracas.reading.text.findings import Fact
from fracas.reading.text.scanning import Field
from fracas.reading.text.vocabulary import compiled

# Beside `hp`, this marks them as what is left. Any other hit points of that figure are then its full ones.
LEFT = "left?"

_NOTE = r"(?:~\([^()\n]{1,24}\)|[^\S\n][a-z]{2,10}){0,3}"
_TERMS = rf"(?:{_NOTE}[^\S\n]?[+-]~\d{{1,3}}(?![\d%]|d\d)){{1,30}}"
_ALONE = r"(?![\d%'\"]|[-/]\d|d\d|~(?:[gscep]p|xp)\b)"
_SUM = compiled(rf"(?:{_TERMS}{_NOTE}~=|{_NOTE},? total:?)~(-?\d{{1,3}}){_ALONE}")
_UNFINISHED = compiled(r"[^\S\n]?\+[^\S\n]?\d{1,2}(?![\d%]|d\d|-\d| ?[a-z]{2})")
_LEFT = compiled(
    r"(?:~\([\d\s,+]{1,60}\))?[\t ,;/|(]{1,3}(?:(?:current(?:ly)?(?: at)?|curr?|now(?: at)?|remaining|down to)"
    rf"\.?:?~(-?\d{{1,3}}){_ALONE}(?! [a-z]{{3}})|(\d{{1,3}}) (?:left|remaining)\b)"
)
_BASE = compiled(r"~\(?(?:base|unarmou?red|no armou?r|naked)\)?~[,/;]~(-?\d)\b(?![-/]\d|d\d)")


def worked_out(text: str, field: Field, facts: list[Fact], end: int) -> tuple[list[Fact], int]:
    """A field's facts in the light of what follows it, and where that ends."""
    if field.kind not in ("ac", "hp") or len(facts) != 1 or not field.labelled:
        return facts, field.end
    (fact,) = facts
    if fact.key.endswith("?"):
        return facts, field.end
    if total := _SUM.match(text, field.end, end):  # `8 + 6 + 7 = 21`
        return [fact._replace(value=total[1], span=(field.start, total.end()))], total.end()
    if field.kind == "ac":
        worn = _BASE.match(text, field.end, end)  # `10 base, 4 in chain`
        return ([fact._replace(value=worn[1], span=worn.span(1)), fact], worn.end()) if worn else (facts, field.end)
    if re.search(r"[:\s]-(?:10|\d) ?/ ?\d+\Z", field.text):  # `HP: -2/18`
        now, most = re.findall(r"\d+", field.text)[-2:]
        return [fact._replace(value=f"-{now}"), fact._replace(key="max_hp", value=most)], field.end
    if not fact.value.isdigit():
        return facts, field.end
    if _UNFINISHED.match(text, field.end, end):
        return [], field.end
    if left := _LEFT.match(text, field.end, end):
        now = fact._replace(key="hp", value=left[1] or left[2], span=left.span())
        return [fact._replace(key="max_hp"), now], left.end()
    if re.search(r"(?i)\bcur", field.text):
        down = "-" if re.search(r"[:\s]-(?:10|\d)\Z", field.text) else ""
        return [fact._replace(value=down + fact.value), fact._replace(key=LEFT)], field.end
    return facts, field.end
