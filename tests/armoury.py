"""A hero with some items, a foe, and one line of dice for each. Nobody does anything unless told."""

from support import fight, modifiers

HERO = {"name": "Hero", "class": "fighter", "level": 5, "hp": 200, "weapon": "long sword", "tactics": "wait"}
MAGE = {"class": "magic-user", "level": 9, "weapon": "dagger", "spells": "none"}
MAN = {"class": "fighter", "level": 1, "weapon": "club"}  # Saves on 14 against poison, 16 wands and 17 spells.
BYSTANDER = {"name": "Bystander", "class": "fighter", "hp": 9, "tactics": "wait", "player": "yes"}


def go(mine="", my_dice="", its="", its_dice="", **others):
    """One round. The hero wins the initiative, and is otherwise idle."""
    dice = {name: faces for name, faces in {"Hero": my_dice, "Foe": its_dice, **others}.items() if faces}
    declare = {name: words for name, words in {"Hero": mine, "Foe": its}.items() if words}
    return {"declare": declare, "dice": {"Us": 6, "Them": 1, **dice}}


def meet(hero, foe, *rounds, foes=(), friends=(), refusals=False, rulings=None, **keys):
    """Insists that every declaration was allowed and every scripted die used."""
    foe = {"name": "Foe", "hp": 200, "tactics": "wait"} | ({"monster": foe} if isinstance(foe, str) else foe)
    sides = {"Us": [HERO | hero, *friends], "Them": [foe, *foes]}
    fought = fight(sides, *rounds, rulings={"weapon-vs-armour": "off", "sweep": "off", **(rulings or {})}, **keys)
    assert refusals or [event["reason"] for event in fought.of("refused")] == []
    assert [str(one) for one in fought.result.warnings if "dice of" in str(one) or "Not known" in str(one)] == []
    fought.prose = " ".join(fought.text.split())
    return fought


def wearing(*items, **keys):
    return {"items": list(items), **keys}


def lost(fought, who="Foe"):
    return fought[who]["max_hp"] - fought[who]["hp"]


def added(fought, roll, who="Hero", number=0):
    return modifiers(fought.rolls(roll, who)[number])


def state(fought, who="Foe"):
    return fought[who]["conditions"]


def left(fought, label):
    return fought.result.fight.figures[0].charges(label)


def refusal(hero, words, foe=MAN, before=(), **keys):
    return meet(hero, foe, *before, go(words), refusals=True, **keys).of("refused")[0]["reason"]
