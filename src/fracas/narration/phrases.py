"""Declarations and acts in words."""

import re
from collections.abc import Sequence

from fracas.model import declarations as d
from fracas.model.declarations import Declaration
from fracas.model.events import Planned
from fracas.model.sheet import FLASKS
from fracas.narration.words import article, listed

# What a figure does, with a target and without.
_DEEDS = {
    d.STRIKE: ("strikes at {}", "strikes"),
    d.SUBDUE: ("strikes to subdue {}", "strikes to subdue"),
    d.BACKSTAB: ("stabs at {} from behind", "tries to backstab"),
    d.DISARM: ("tries to disarm {}", "tries to disarm"),
    d.PUMMEL: ("pummels {}", "pummels"),
    d.GRAPPLE: ("grapples {}", "grapples"),
    d.OVERBEAR: ("tries to overbear {}", "tries to overbear"),
    d.HOLD: ("keeps hold of {}", "keeps hold"),
    d.CLOSE: ("closes with {}", "closes"),
    d.CHARGE: ("charges {}", "charges"),
    d.SET: ("meets the charge of {}", "stands with weapon set"),
    d.BRACE: ("braces", "braces"),
    d.SHOOT: ("shoots at {}", "shoots"),
    d.TURN: ("tries to turn the undead", "tries to turn the undead"),
    d.PARRY: ("parries", "parries"),
    d.FALL_BACK: ("falls back", "falls back"),
    d.FLEE: ("flees, to carry off {}", "flees"),
    d.SURRENDER: ("surrenders", "surrenders"),
    d.STAND: ("stands up", "stands up"),
    d.BIND: ("binds the wounds of {}", "binds wounds"),
    d.WAKE: ("wakes {}", "wakes a sleeper"),
    d.PICK_UP: ("picks up what was dropped", "picks up what was dropped"),
    d.PARLEY: ("parleys", "parleys"),
    d.FLY: ("flies over {}", "flies"),
    d.HIDE: ("tries to hide in shadows", "tries to hide in shadows"),
    d.MOUNT: ("mounts", "mounts"),
    d.DISMOUNT: ("dismounts", "dismounts"),
    d.WAIT: ("waits", "waits"),
}
_FEATS = {
    "hands": "lays hands on {}",
    "self-healing": "heals their own wounds",
    "quivering palm": "tries the quivering palm on {}",
    "shape": "changes shape",
    "assassination": "tries to assassinate {}",
    "evasion": "tumbles, to evade what comes",
    "music": "plays",
}
_WITH_WEAPON = d.BLOWS | {d.CHARGE, d.SET, d.SHOOT}
_AMMUNITION = re.compile(r"(?<=sling) (bullet|stone)")  # The table names a sling by what it throws.
_FACINGS = {
    "front": "from the front",
    "flank": "from the flank",
    "rear flank": "from the rear flank",
    "rear": "from behind",
}


def _is_an_items(declaration: Declaration) -> bool:
    return declaration.kind == d.CAST and declaration.source not in ("", "scroll", "wand", "innate")


def _function(declaration: Declaration) -> str:
    return declaration.source + (f" for {declaration.using}" if declaration.using != declaration.source else "")


def deed(act: Planned, with_weapon: bool = True) -> str:
    """`Alice strikes at Bandit 1 with a spear`."""
    declaration = act.declaration
    kind, whom = declaration.kind, listed(act.targets)
    at = f" at {whom}" if whom and whom != act.who else ""
    if act.role == "answer":
        kind = d.SET
    elif act.routine > 1 and kind in (d.CLOSE, d.SET):
        kind = d.STRIKE  # It met a charge, and these are the rest of its blows.
    if act.role == "turn":
        return f"{act.who}'s turn"
    if act.role == "begin":
        words = f"begins to {'read a scroll of' if declaration.source == 'scroll' else 'cast'} {declaration.using}{at}"
    elif act.role == "struggle":
        words = f"struggles against {whom}"
    elif act.role == "move":
        words = f"{'charges' if kind == d.CHARGE else 'moves'} towards {whom}"
    elif act.role == "result":
        words = f"carries through the {declaration.mode or kind} on {whom}"
    elif _is_an_items(declaration):
        words = f"uses the {_function(declaration)}{at}"
    elif kind == d.CAST:
        verb = {"scroll": "reads a scroll of", "wand": "uses a wand of", "innate": "uses the power of"}.get(
            declaration.source, "casts"
        )
        words = f"{verb} {declaration.using}{at}"
    elif kind == d.THROW:
        thing = declaration.using if declaration.using in FLASKS else act.using
        words = f"throws {thing if thing in FLASKS else article(thing or 'weapon')}{at}"
    elif kind == d.USE and declaration.using in _FEATS:
        words = _FEATS[declaration.using].format(whom if at else "their own wounds")
    elif kind == d.USE:
        words = {"breath": "breathes", "rocks": "hurls a rock"}.get(
            declaration.using, f"uses its {declaration.using}"
        ) + at
    elif kind == d.FLY and declaration.distance == 0:
        words = f"lands by {whom}" if whom else "lands"
    elif kind == d.DRINK:
        words = f"{f'gives {whom}' if at else 'drinks'} a potion of {declaration.using}"
    elif kind == d.DRAW:
        words = (
            f"draws {article(_AMMUNITION.sub('', declaration.using))}"
            if declaration.using
            else "puts their weapon away"
        )
    else:
        words = _DEEDS[kind][0].format(whom) if whom else _DEEDS[kind][1]
        if kind == d.CHARGE and declaration.mode:
            words += f", to {declaration.mode}"
        elif kind == d.PUMMEL and declaration.using not in ("", "fist"):
            words += f" with {article(declaration.using)}"
        elif kind == d.FALL_BACK and declaration.mode:
            words += ", parrying" if declaration.mode == d.PARRY else ", fighting"
        elif with_weapon and whom and act.using not in ("", "weapon") and kind in _WITH_WEAPON:
            words += f" with {article(act.using)}"
    return f"{act.who} {words}"


def unfinished(act: Planned) -> str:
    """`Odo is casting bless`, of a spell that runs on into the next round."""
    whom, declaration = listed(act.targets), act.declaration
    verb = "reading a scroll of" if declaration.source == "scroll" else "casting"
    return f"{act.who} is {verb} {declaration.using}" + (f" at {whom}" if whom and whom != act.who else "")


def reason(act: Planned) -> str:
    """Why it came where it did, in one clause."""
    target = act.targets[0] if act.targets else ""
    why = act.why.name.format(die=act.die, against=act.against, segment=act.segment, factor=act.factor, target=target)
    return f"attack {act.routine} of {act.routines}: {why}" if act.routines > 1 else why


def phrase(declaration: Declaration, targets: Sequence[str]) -> str:
    """A declaration as it is typed, such that reading it gives the same declaration back."""
    kind, using = declaration.kind, declaration.using
    whom = ", ".join(targets) + (" only" if declaration.area_named and len(targets) == 1 else "")
    at = f" at {whom}" if whom else ""
    if _is_an_items(declaration):
        text = f"use {_function(declaration)}{at}"
    elif kind == d.SHOOT and declaration.sort:
        text = f"shoot {whom}".strip() + f" with {declaration.sort}"
    elif kind == d.CAST:
        text = {"scroll": "read scroll of", "wand": "use wand of", "innate": "use"}.get(
            declaration.source, "cast"
        ) + f" {using}{at}"
    elif kind in (d.THROW, d.USE):
        text = f"{kind} {using}".strip() + at
    elif kind == d.DRINK:
        text = f"give potion of {using} to {whom}" if whom else f"drink potion of {using}"
    elif kind == d.DRAW:
        text = f"draw {using or 'none'}"
    elif kind == d.SET:
        text = f"set {using}".strip() + (f" against {whom}" if whom else "")
    elif kind == d.FLEE and whom:
        text = f"carry off {whom}"
    elif kind == d.HIDE:
        text = "hide in shadows"
    elif kind == d.TURN:
        text = "turn undead"
    elif kind == d.HOLD:
        text = "keep hold"
    else:
        also = declaration.off_hand or declaration.mode
        text = f"{kind} {whom}".strip() + (f" with {using}" if using else "") + (f" and {also}" if also else "")
    riders = (
        declaration.variable and f"variable on {declaration.variable}",
        declaration.facing and _FACINGS[declaration.facing],
        declaration.cover and f"{declaration.cover}% cover",
        declaration.concealment and f"{declaration.concealment}% concealment",
        declaration.distance is not None and f"at {declaration.distance} ft",
        declaration.ready and "ready",
        declaration.charges and f"{declaration.charges} charge{'s' * (declaration.charges > 1)}",
        declaration.guard and f"defending {declaration.guard}",
    )
    return ", ".join([text, *(str(rider) for rider in riders if rider)])
