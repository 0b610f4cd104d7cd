"""Reads who is joining a fight, and gives them names of their own."""

import re
from dataclasses import replace
from random import Random

from fracas.books.names import fold
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal, Step
from fracas.model.dice import SeededDice
from fracas.model.encounter import MOST_FIGURES, MOST_SIDES, Entry
from fracas.model.errors import BadInput
from fracas.model.sheet import Sheet
from fracas.narration.words import listed
from fracas.reading import combatants, values
from fracas.reading.declarations.cast import Cast

_MOST_UNREAD = 300  # Characters.


def from_words(live: LiveFight, line: str) -> Step:
    """`2 orcs`, then perhaps `to SIDE` or `as NEW SIDE`, then perhaps `at 60 ft` and `, hidden`."""
    hidden = line.lower().endswith(", hidden")
    line = line[: -len(", hidden")] if hidden else line
    where = re.search(r",? at (-?[0-9]{1,5}) ?(?:ft|feet)$", line)
    text = line[: where.start()] if where else line
    place = int(where[1]) if where else None
    for joint in re.finditer(" to ", text):
        if (side := Cast.of(live.fight).find_side(text[joint.end() :])) is not None:
            return newcomers(live, text[: joint.start()], live.fight.sides[side], place, hidden)
    if new := re.fullmatch(r"(.+) as ([^;()]+)", text):
        return newcomers(live, new[1], new[2], place, hidden)
    return newcomers(live, text, live.fight.sides[1], place, hidden)


def newcomers(live: LiveFight, text: str, side: str, place: int | None, hidden: bool) -> Step:
    """They arrive where the last of their side stands, unless told otherwise."""
    fight = live.fight
    if not text.strip():
        raise Refusal(f"Write it like: add 2 orcs to {fight.sides[1]}")
    try:
        found, side = combatants.from_text(text), values.name(side)
    except (BadInput, ValueError) as error:
        raise Refusal(str(error).removeprefix("line 1: ")) from None
    known = Cast.of(fight).find_side(side)
    if known is None and (not fight.round or len(fight.sides) >= MOST_SIDES):
        raise Refusal(f"A new side can join from round 1 on, up to {MOST_SIDES} sides in all.")
    # Read beside a stand-in foe, so that they get the defaults of the first side or of a later one.
    rivals = {"rivals": [Entry((Sheet(name="stand-in"),))]}
    sides = {"new": found} | rivals if known == 0 else rivals | {"new": found}
    placed = combatants.assemble("", sides).sides[known != 0].entries
    generator = Random(f"{live.record.setup.seed}/{len(fight.figures)}/number")
    sheets = _renamed(
        [one.sheet for one in fight.figures], [one for entry in placed for one in _come(entry, generator)]
    )
    if len(fight.figures) + len(sheets) > MOST_FIGURES:
        raise Refusal(f"A fight has at most {MOST_FIGURES:,} figures.")
    if known is not None:
        side = fight.sides[known]
    if place is None:
        friends = [] if known is None else fight.standing[known] or [one for one in fight.figures if one.side == known]
        place = fight.field.where((friends or fight.figures)[-1])
    said = f"{listed([sheet.name for sheet in sheets], most=4)} added to {side}"
    if unread := [words for entry in found for words in entry.unread]:
        said += f". Not read, and left to you: {'; '.join(unread)[:_MOST_UNREAD]}"
    return Step(
        "add",
        said=said,
        word=side,
        number=place,
        sheets=tuple(replace(sheet, hidden=True) if hidden else sheet for sheet in sheets),
    )


def _come(entry: Entry, generator: Random) -> tuple[Sheet, ...]:
    if entry.number is None:
        return entry.sheets
    return entry.sheets[: max(1, SeededDice(generator).total(entry.number))]


def _renamed(present: list[Sheet], fresh: list[Sheet]) -> list[Sheet]:
    """Numbering goes on from where the fight's own left off."""
    taken = {fold(name) for sheet in present for name in (sheet.name, sheet.group)}
    found = []
    for sheet in fresh:
        stem = sheet.group or sheet.name
        if fold(sheet.name) in taken or fold(stem) in taken:
            names = (f"{stem} {number}" for number in range(1, 2 * MOST_FIGURES + 2))
            sheet = replace(sheet, name=next(name for name in names if fold(name) not in taken), group=stem)
        taken.add(fold(sheet.name))
        found.append(sheet)
    return found
