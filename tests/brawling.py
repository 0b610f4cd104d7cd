"""Al against Zed: two unarmed, unarmoured 0-level men of one size, unless a test says otherwise.

Both are in column 1, so variable dice of 1 and 1 cancel. Al's dice for an attack are d6, chance and result; Zed's
are his fend, if armed, and then d4. Between these two every chance is over 100, so the variables go on the result.
"""

from support import fight, modifiers

SWORD = {"weapon": "long sword"}


def man(name, **keys):
    if "monster" in keys:
        return {"name": name, "hp": 100, **keys}
    return {"name": name, "level": 1 if "class" in keys else 0, "hp": 100, "weapon": "none", "armour": "none", **keys}


def turn(al="wait", al_dice="", zed="wait", zed_dice="", initiative=(6, 1), **others):
    """One round. A declaration of None is left to tactics. Others are given as `Bo=("wait", "1 2")`."""
    acts = {"Al": (al, al_dice), "Zed": (zed, zed_dice), **others}
    dice = {"Us": initiative[0], "Them": initiative[1]} | {name: faces for name, (_, faces) in acts.items() if faces}
    return {"declare": {name: act for name, (act, _) in acts.items() if act}, "dice": dice}


def brawl(*turns, al=None, zed=None, friends=(), foes=(), **keys):
    sides = {"Us": [man("Al", **al or {}), *friends], "Them": [man("Zed", **zed or {}), *foes]}
    return fight(sides, *turns, **keys)


def attack(declaration, al_dice="1 1 30", zed_dice="1", **keys):
    """One round in which Al acts and Zed waits."""
    return brawl(turn(declaration, al_dice, zed_dice=zed_dice), **keys)


def totalling(mode, total, bonus=0, then="", **keys):
    """Al's first result comes to `total`, given his usual `bonus`. The variables make up what the d100 cannot."""
    face = min(max(total - bonus, 1), 100)
    extra = total - bonus - face
    fought = attack(f"{mode} Zed", f"{1 + max(extra, 0)} 1 {face} {then}", f"{1 + max(-extra, 0)}", **keys)
    assert fought.roll("result", "Al")["total"] == total
    return fought


def terms(fought, roll, who="Al"):
    """The modifiers of the first such roll, without the variables."""
    return {name: value for name, value in modifiers(fought.roll(roll, who)).items() if "variable" not in name}


def wounds(fought, who="Zed", **facts):
    return [(wound["real"], wound["temporary"]) for wound in fought.of("wound", who=who, **facts)]


def state(fought, who, round):
    """A combatant as it stood at the end of a round."""
    return next(one for one in fought.of("roster", round=round)[-1]["combatants"] if one["name"] == who)


def refusal(fought, who="Al"):
    return next((event["reason"] for event in fought.of("refused", who=who)), "")


def action(fought, who, round=1):
    return fought.of("act", who=who, round=round)[0]["action"]


def prose(fought):
    """The text log, with its lines unwrapped."""
    return " ".join(fought.text.split())
