"""Plain figures and one-round duels, for tests of the rules of the round."""

from support import fight


def man(name, kind="fighter", level=1, **keys):
    """Unarmoured, with a long sword, and with hit points enough to outlast the test."""
    return {"name": name, "class": kind, "level": level, "hp": 90, "weapon": "long sword", **keys}


def beast(name, **keys):
    """It has 2 hit dice, and so needs 6 against AC 10."""
    return {"name": name, "hd": 2, "ac": 10, "hp": 90, "attacks": "1d4", "size": "M", **keys}


def mage(name, *spells, level=18, **keys):
    return man(name, "magic-user", level, **{"weapon": "dagger", "spells": list(spells), **keys})


def turn(declare=None, red=4, blue=3, **dice):
    """One round of a script. Red wins initiative unless told otherwise; `dice` are by figure."""
    return {"declare": declare or {}, "dice": {"Red": red, "Blue": blue, **dice}}


def clash(red, blue, *script, **keys):
    """Each side is one entry or a list. The first is the players'."""
    sides = {"Red": red if isinstance(red, list) else [red], "Blue": blue if isinstance(blue, list) else [blue]}
    return fight(sides, *script, **keys)


def need(fought, who, number=0):
    return fought.rolls("attack", who)[number]["need"]


def groups(fought, round=1):
    """Who acted, in order, with those who acted together joined by a plus."""
    beats = {}
    for act in fought.of("act", round=round):
        beats.setdefault(act["beat"], []).append(act["who"])
    return " ".join("+".join(sorted(names)) for names in beats.values())


def deeds(fought, who):
    return [act["action"] for act in fought.of("act", who=who)]


def lost(fought, who):
    return fought[who]["max_hp"] - fought[who]["hp"]
