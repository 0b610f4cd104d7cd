"""A fight being set up on the first page: from what was typed there to an encounter. Nothing here opens a file."""

from dataclasses import replace
from typing import Any, NamedTuple

from fracas.live.play import arms_and_orders
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.live.referee import decrees, naming
from fracas.model.encounter import MOST_FIGURES, MOST_SIDES, TOO_MANY, Encounter, Entry, Scene
from fracas.model.errors import BadInput, Problem
from fracas.model.rulings import Rulings
from fracas.reading import combatants, values
from fracas.reading.encounters.script import MOST_SEGMENTS
from fracas.reading.encounters.sides import lined_up
from fracas.reading.text.blocks import Choices

Written = dict[str, Any]

_LONGEST_TITLE = 200


class SideDraft(NamedTuple):
    """`members` were picked or made in the form; `text` was typed or pasted."""

    name: str
    members: list[Written]
    text: str
    first: bool = True
    footing: tuple[tuple[str, str], ...] = ()  # Overrulings with which the whole side starts: verb and words.
    choices: Choices = Choices()

    def pasted(self) -> combatants.Pasted:
        return combatants.read_text(self.text, self.choices) if self.text.strip() else combatants.Pasted([], [])

    def entries(self) -> list[Entry]:
        found: list[Entry] = []
        for member in self.members:
            found.append(combatants.from_mapping(member))
            if sum(len(entry.sheets) for entry in found) > MOST_FIGURES:
                raise BadInput(TOO_MANY)
        return found + [figure.entry for figure in self.pasted().figures]

    def written(self) -> list[Written]:
        """Every entry in the form's terms, as a saved party has them."""
        return self.members + [_written(entry) for entry in self.placed(self.entries())[len(self.members) :]]

    def placed(self, found: list[Entry]) -> list[Entry]:
        """With the defaults of its place: only the first side's are player characters."""
        return [
            lined_up({"its": [entry]} if self.first else {"first": [], "its": [entry]})[-1].entries[0]
            for entry in found
        ]


def side(data: Any) -> SideDraft:
    match data:
        case {"name": str(name), "members": list(members), "text": str(text)} if all(
            isinstance(one, dict) for one in members
        ):
            verbs = (arms_and_orders.WIELD, arms_and_orders.ORDERS, arms_and_orders.COVER)
            chosen = tuple((verb, data[verb]) for verb in verbs if data.get(verb) and isinstance(data[verb], str))
            return SideDraft(name.strip(), members, text, data.get("first") is not False, chosen, _choices(data))
    raise BadInput("A side has a name, members and text.")


def _choices(data: dict[str, Any]) -> Choices:
    match {"answers": {}, "edits": {}, "removed": []} | data:
        case {"answers": dict(answers), "edits": dict(edits), "removed": list(removed)} if (
            all(isinstance(one, int) for one in answers.values())
            and all(isinstance(one, dict) for one in edits.values())
            and all(isinstance(one, str) for one in removed)
        ):
            return Choices(answers, edits, frozenset(removed), data.get("oneCharacter") is True)
    raise BadInput("Answers are numbers, edits are entries, and those removed are names.")


def _written(entry: Entry) -> Written:
    first = entry.sheets[0]
    written = combatants.to_mapping(first)
    if len(entry.sheets) == 1:
        return written
    written.pop("group", None)
    written |= {"name": first.group or first.name, "count": str(entry.number or len(entry.sheets))}
    if len({(sheet.hp, sheet.wounds, sheet.classes) for sheet in entry.sheets}) > 1:
        each = [combatants.to_mapping(sheet) for sheet in entry.sheets]
        for key in ("hp", "level"):
            if len({one.get(key) for one in each}) > 1:
                written[key] = [one.get(key) for one in each]
    return written


def _unnamed(found: list[Entry], place: int) -> str:
    """`Party`, or what most of them are."""
    if not place:
        return "Party"
    sheet = max(found, key=lambda entry: len(entry.sheets)).sheets[0]
    name = sheet.group
    if not name:
        return sheet.name if len(found) == 1 and len(found[0].sheets) == 1 and not found[0].number else "Foes"
    for singular, plural in (("man", "men"), ("lf", "lves"), ("arf", "arves"), ("mmy", "mmies"), ("rpy", "rpies")):
        if name.endswith(singular) and not name.lower().endswith(("human", "shaman")):
            return name.removesuffix(singular) + plural
    return name if name.endswith("s") or " " in name else name + ("es" if name.endswith(("ch", "sh", "x")) else "s")


def encounter(drafts: list[SideDraft], given: dict[str, str], rulings: Rulings) -> Encounter:
    """`given` has the page's other fields. Raises BadInput."""
    sides: dict[str, list[Entry]] = {}
    names: dict[int, str] = {}
    for place, draft in enumerate(drafts[: MOST_SIDES + 1]):
        try:
            found = draft.entries()
        except BadInput as bad:
            where = draft.name or f"Side {place + 1}"
            raise BadInput([Problem(f"{where}: {problem}") for problem in bad.problems]) from None
        if found:
            name = draft.name or _unnamed(found, place)
            names[place] = f"{name} {place + 1}" if name in sides else name
            sides[names[place]] = found
    if len(sides) < 2:
        raise BadInput("A fight needs somebody on each of two sides.")
    title = " ".join(given.get("title", "").split()) or " against ".join(sides)[:_LONGEST_TITLE]
    if len(title) > _LONGEST_TITLE or not title.isprintable():
        raise BadInput(f"A title is printable text of up to {_LONGEST_TITLE} characters.")
    try:
        met = combatants.assemble(title, sides, _scene(given, list(names)), rulings)
    except ValueError as error:
        raise BadInput(str(error)) from None
    lurkers = {"party waits": True, "foes wait": False}.get(given.get("surprise", ""))
    aware = (one._replace(aware=(place == 0) is lurkers) for place, one in zip(names, met.sides, strict=True))
    return replace(met, sides=tuple(aware))


def on_their_footing(live: LiveFight, drafts: list[SideDraft]) -> LiveFight:
    """By overruling, so that it is logged and is not carried into the next fight. Raises BadInput."""
    if not any(draft.footing for draft in drafts):
        return live
    for place, draft in enumerate(draft for draft in drafts[: MOST_SIDES + 1] if draft.entries()):
        who = naming.numbers(figure.index for figure in live.fight.figures if figure.side == place)
        for verb, words in draft.footing:
            try:
                live = live.take(decrees.about_figures(live, verb, f"{who} {' '.join(words.split())}"))
            except Refusal as refusal:
                raise BadInput(str(refusal)) from None
    return live


def _feet(field: str, text: str, least: int) -> int:
    try:
        return values.feet(text, least)
    except ValueError as error:
        raise ValueError(f"{field}: {error}") from None


def _scene(given: dict[str, str], places: list[int]) -> Scene:
    surprise, distance, width = (given.get(key, "").strip().lower() for key in ("surprise", "distance", "width"))
    scene = Scene(
        surprise="none" if surprise == "none" else "roll",
        distance=None
        if distance in ("", "roll", "rolled")
        else 0
        if distance == "melee"
        else _feet("Distance", distance, 0),
        outdoors=given.get("place") == "outdoors",
        width=None if width in ("", "open") else _feet("Width", width, 1),
    )
    light: Any = values.choice(given.get("light") or "normal", ("normal", "sunlight", "darkness"))
    scene = scene._replace(light=light)
    if surprise in ("party", "foes"):
        lost = values.whole(given.get("segments") or "1", 1, MOST_SEGMENTS, "segments?")
        return scene._replace(surprise=tuple(lost * ((place == 0) == (surprise == "party")) for place in places))
    return scene
