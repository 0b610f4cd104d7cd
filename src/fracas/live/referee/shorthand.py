"""Understands `sleep`, `cure Brenna` and `potion`, from what a figure has left."""

import re
from collections.abc import Iterator

from fracas.live.play.live_fight import LiveFight
from fracas.model import declarations as d
from fracas.model.conditions import CANNOT_ACT
from fracas.model.declarations import Declaration
from fracas.narration.phrases import phrase
from fracas.narration.words import listed
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.rules.sequence.legal_declarations import means

_MOST_WORDS = 8
_LEADS = re.compile(r"(?:cast|use|drink|read) (?:(?:an?|the|his|her) )?", re.IGNORECASE)


def _splits(words: str, cast: Cast) -> Iterator[tuple[str, str]]:
    """Each way of reading it as a thing, and then perhaps whom it is for."""
    parts = _LEADS.sub("", words, 1).split() if _LEADS.match(words) else words.split()
    yield " ".join(parts), ""
    for place in reversed(range(1, min(len(parts), _MOST_WORDS))):
        whom = re.sub("^(?:at|on|to|for) ", "", " ".join(parts[place:]))
        if parts[place - 1] not in ("at", "on", "to", "for") and (
            whom in ("self", "me") or cast.find(whom.split(",")[0])
        ):
            yield " ".join(parts[:place]), whom


def fitting(live: LiveFight, words: str, actor: int, cast: Cast) -> list[str]:
    """The full phrases that these words could be short for."""
    things = [one for one in means(live.fight, live.fight.figures[actor]) if one.kind != d.THROW or one.using]
    for thing, whom in _splits(words, cast):
        wanted = re.compile(r"\b" + r"\S*\s+(?:\S+\s+)*?".join(map(re.escape, thing.split())), re.IGNORECASE)
        found = [one for one in things if len(thing) > 2 and wanted.search(phrase(one, ()).partition(" ")[2])]
        exact = [one for one in found if one.using.lower() == thing.lower()] or found
        # A spell in memory comes before a scroll or a charge of the same.
        best = [one for one in exact if not one.source and one.kind == d.CAST] or exact
        if best:
            # `wand` is one charge of it, though two could be spent.
            plainest = min((phrase(one, ()) for one in best), key=len)
            best = [one for one in best if not phrase(one, ()).startswith(f"{plainest} for ")]
            return list(dict.fromkeys(phrase(one, [whom] if whom else ()) for one in best))
    return []


def parse(live: LiveFight, words: str, actor: int, cast: Cast) -> Declaration:
    """Raises ValueError with the cause."""
    try:
        return grammar.parse(words, actor, cast)
    except ValueError:
        found = fitting(live, words, actor, cast)
        if len(found) > 1:
            raise ValueError(f"Say which: {' or '.join(found)}.") from None
        if not found:
            raise
    return grammar.parse(found[0], actor, cast)


def who_has(live: LiveFight, words: str, cast: Cast) -> int | None:
    """The one figure that could mean this. Players come before the rest."""
    able = [one for side in live.fight.standing for one in side if not one.conditions & CANNOT_ACT]
    magical = (one for one in able if one.sheet.spells or one.sheet.items or one.effects)
    found = [one for one in magical if fitting(live, words, one.index, cast)]
    found = (
        [one for one in found if one.index == live.question.who] or [one for one in found if one.sheet.player] or found
    )
    if len(found) > 1:
        raise ValueError(f"Say who: {listed([one.name for one in found], most=4)} could each do that.")
    return found[0].index if found else None
