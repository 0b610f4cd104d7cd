"""Figures who do nothing unless told, and a short way to script a round of casting."""

from support import fight

from fracas.books.spells import version


def caster(calling, level, *spells, name="Mage", **keys):
    return {"name": name, "class": calling, "level": level, "hp": 30, "spells": list(spells), "tactics": "wait", **keys}


def man(name="Foe", level=1, **keys):
    """At level 1 he saves against spells on 17, and hits AC 10 on 10."""
    return {"name": name, "class": "fighter", "level": level, "hp": 50, "weapon": "club", "tactics": "wait", **keys}


def monster(kind, name="Foe", **keys):
    return {"monster": kind, "name": name, "tactics": "wait", **keys}


def does(dice=None, **declarations):
    """A round. Our side wins the initiative."""
    return {"declare": declarations, "dice": {"Us": [6], "Them": [1], **(dice or {})}}


def scene(us, them, *rounds, **keys):
    """Fights the rounds, and insists that every declaration was allowed and every scripted die used."""
    fought = fight({"Us": us, "Them": them}, *rounds, rulings={"weapon-vs-armour": "off"}, **keys)
    assert fought.of("refused") == []
    assert list(fought.result.warnings) == []
    return fought


def cast(calling, level, spell, at="Foe", dice=None, them=None, then=(), **keys):
    """One caster casts one spell. A bystander keeps the fight from ending."""
    foes = [*(them or [man()]), man("Bystander", 9)]
    first = does(dice, Mage=f"cast {spell}" + (f" at {at}" if at else ""))
    return scene([caster(calling, level, spell)], foes, first, *then, **keys)


def refusal(us, them, declaration, **keys):
    return fight({"Us": us, "Them": them}, does(Mage=declaration), **keys).of("refused")[0]["reason"]


def rounds_with(fought, name, condition):
    """The rounds at whose end the figure had this condition."""
    return [
        roster["round"]
        for roster in fought.of("roster")
        for figure in roster["combatants"]
        if figure["name"] == name and condition in figure["conditions"]
    ]


def said(fought, words):
    return any(words in event["text"] for event in fought.of("ruled"))


def worked(calling, level, spell, at="Foe", dice=None, them=None, then=(), us=(), mage=None, **keys):
    """As `cast`, for a spell of any casting time. The dice are for the round in which it goes off."""
    waits = -(-(version(spell, [calling]).segments or 10) // 10) - 1
    declare = {"Mage": f"cast {spell}" + (f" at {at}" if at else "")}
    rounds = [does(**declare), *[does()] * (waits - 1), does(dice)] if waits else [does(dice, **declare)]
    foes = [*(them or [man()]), man("Bystander", 9, hp=500)]
    return scene([caster(calling, level, spell, **(mage or {})), *us], foes, *rounds, *then, **keys)


def lost(fought, name="Foe"):
    return fought[name]["max_hp"] - fought[name]["hp"]
