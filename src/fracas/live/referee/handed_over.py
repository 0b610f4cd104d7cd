"""What has been left to the referee, with all that fracas knows of it and the tools that could settle it."""

import re
from typing import NamedTuple

from fracas.books.spells import spells
from fracas.live.play.live_fight import LiveFight
from fracas.live.referee import naming, tool_words
from fracas.model.figure import NOBODY
from fracas.rules.effects.spells.casting import caster_levels


class Matter(NamedTuple):
    """`whom`, `harm` and `save` are first guesses for the referee's tools."""

    text: str
    whom: str = ""
    name: str = ""
    harm: str = ""
    save: str = ""
    rounds: int = 0


def matters(live: LiveFight) -> list[Matter]:
    """Those of this round and, until its dice begin, of the last. When play has stopped for some, only those."""
    facts, chapters = live.log.facts, live.record.chapters
    if chapters and live.question.kind in ("declare", "over"):
        facts = chapters[-1].log.facts + facts
    handed = [(fact["who"], fact["topic"], fact["detail"]) for fact in facts if fact["type"] == "referee"]
    if live.question.kind == "settle":
        handed = [one for one in handed if f"{one[0]}, {one[1]}" in live.replay.checkpoint.handed]
    return [_matter(live, *one) for one in dict.fromkeys(handed)]


def _matter(live: LiveFight, who: str, topic: str, detail: str) -> Matter:
    fight = live.fight
    figure = next((one for one in fight.figures if one.name == who), None)
    if figure is None:
        return Matter(f"{who}, {topic}" + (f": {detail}" if detail else ""))
    targets = figure.declaration.targets or (figure.index if figure.target == NOBODY else figure.target,)
    save = ""
    if versions := spells().find(topic):
        spell = next((one for one in versions if one.caster in caster_levels(figure.sheet)), versions[0])
        save = "" if spell.save.lower() in ("", "none") else "spell"
        kind = f"{spell.caster} spell of level {spell.level}, components {spell.components}"
        detail = "; ".join(filter(None, (detail, kind)))
    return Matter(
        f"{who}, {topic}" + (f": {detail}" if detail else ""),
        naming.typed(fight, targets),
        topic[: tool_words.LONGEST_REASON].replace(",", ""),
        tool_words.harm_in(topic),
        save,
        _rounds(detail),
    )


def _rounds(detail: str) -> int:
    """A spell's duration, if it is so many rounds or turns and so many more a level. Otherwise 0."""
    found = re.search(r"cast at level (\d+).*; duration ([^;]+)", detail)
    terms = [re.fullmatch(r"(\d+) (round|turn)s?(/level)?", term) for term in found[2].split(" + ")] if found else []
    if not found or not all(terms):
        return 0
    return sum(int(one[1]) * (10 if one[2] == "turn" else 1) * (int(found[1]) if one[3] else 1) for one in terms if one)
