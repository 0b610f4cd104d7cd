"""A roll in words: what was needed and from which parts, and what came up."""

from fracas.books.amounts import Amount
from fracas.model.events import Request, Rolled
from fracas.narration.words import capital, cited, possessive

_ONE_LINE = 78  # A short working goes in the sentence itself.

# What success and failure are called, for the rolls that have their own words for them.
VERDICTS = {
    "attack": ("a hit", "a miss"),
    "fend-off": ("fended off", "not fended off"),
    "save": ("saved", "failed"),
    "drop": ("dropped", "kept"),
    "turn": ("turned", "no effect"),
    "flask": ("whole", "it breaks"),
    "helmet": ("it goes for the head", "it does not"),
    "pursuit": ("gives chase", "lets them go"),
}


def dice_of(request: Request) -> str:
    """`d20`, `2d4+1`."""
    text = str(Amount(request.dice, request.bonus))
    return text[1:] if text.startswith("1d") else text


def purpose(request: Request) -> str:
    """`to hit Orc with the claw`, `to save against poison`."""
    roll = request.roll
    if roll.name == "save":
        return f"to save against {request.using}"
    if roll.name == "turn":
        return f"to turn a {request.using}"
    return roll.label


def need(request: Request) -> str:
    """`needs 8`, `needs 58 or less`; nothing if the roll is no test."""
    if request.need is None:
        return ""
    if request.need < 1 and not request.rolls_under:
        return f"needs anything ({request.need})"
    if request.need < 1:
        return f"has no chance ({request.need})"
    return f"needs {request.need}" + (" or less" if request.rolls_under else "")


def parts(request: Request, sources: bool = True) -> list[str]:
    """The table's number and each modifier. Neighbours that share a source cite it once."""
    found: list[tuple[str, str]] = []
    if request.base is not None:
        row = request.armour or f"AC {request.ac}"
        base = f"{request.base} against {row}" if request.ac is not None else f"{request.base} on the table"
        found.append((base if sources else str(request.base), request.roll.source))
    starts_the_sum = request.rolls_under or not request.dice
    for rule, value in request.modifiers.items():
        first = starts_the_sum and not found
        found.append((f"{rule.name} = {value}" if first else f"{rule.name} {value:+d}", rule.source))
    following = [source for _, source in found[1:]] + [""]
    return [
        cited(text, source) if sources and source != after else text
        for (text, source), after in zip(found, following, strict=False)
    ]


def sentence(event: Rolled, actor: str, target: str) -> tuple[str, str]:
    """The roll, and its working. The actor's and target's names are left out where the heading has them."""
    request = event.request
    roll = request.roll
    working = ", ".join(parts(request))
    faces = " + ".join(map(str, event.faces))
    if event.success is not None:
        verdict = event.row or VERDICTS.get(roll.name, ("success", "failure"))[not event.success]
        aim = purpose(request)
        if roll.name == "morale":
            aim = "for morale"
        elif roll.name == "attack" and request.target != target:
            aim += f" {request.target}"
        elif roll.name == "fend-off":
            aim = f"to fend {request.target} off with the {request.using}"
        subject = capital(need(request)) if request.who == actor else f"{request.who} {need(request)}"
        text = f"{subject} {aim}, and rolls {faces}: {verdict}"
        if request.ac is None and not request.modifiers:
            return cited(text, roll.source) + ".", ""
        return f"{text}.", working
    label = capital(roll.label) if request.who == actor else f"{possessive(request.who)} {roll.label}"
    if roll.name == "variable":
        label = f"{possessive(request.who)} variable"
    came_up = f"{dice_of(request)} rolls {faces}" if event.faces else ""
    total = (
        ""
        if event.faces == (event.total,) or (not event.faces and len(request.modifiers) == 1)
        else f", making {event.total}"
    )
    if event.row:
        return cited(f"{label}: {came_up}{total}: {event.row}", roll.source) + ".", working
    whole = f"{label}: {', '.join(filter(None, (came_up, working)))}{total}."
    return (
        (whole, "")
        if len(whole) <= _ONE_LINE
        else (f"{label}: {came_up}{total}." if came_up else f"{label}: {event.total}.", working)
    )
