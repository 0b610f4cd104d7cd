import pytest

from fracas.model.declarations import Declaration as D
from fracas.reading.declarations.grammar import Cast, completions, parse
from fracas.reading.encounters.loading import loads

ENCOUNTER = loads("""
sides:
  Party:
    - name: Bo
      class: fighter/magic-user
      weapons: [long sword +1, dagger, silver dagger, spear, sling]
      spells: [sleep]
      items: [potion of healing, scroll of web, wand of fireballs, oil]
    - {name: Amber, class: thief}
  Foes:
    - 3 orcs
    - ogre
    - {name: Man with no Name, level: 0}
    - hill giant
    - gold dragon
    - {name: Ethelred the Ready, level: 0}
""")
CAST = Cast(
    [side.name for side in ENCOUNTER.sides],
    [(sheet, place) for place, side in enumerate(ENCOUNTER.sides) for entry in side.entries for sheet in entry.sheets],
)
BO, AMBER, ORC, ORC_2, ORC_3, OGRE, STRANGER, GIANT, DRAGON, ETHELRED = range(10)
ORCS = (ORC, ORC_2, ORC_3)

PHRASES = {
    "strike": D("strike"),
    "Attack the OGRE.": D("strike", (OGRE,)),
    "strike Orcs": D("strike"),
    "strike Man with no Name with sword": D("strike", (STRANGER,), "long sword +1"),
    "strike Ethelred the Ready": D("strike", (ETHELRED,)),
    "strike Ogre with long sword and dagger": D("strike", (OGRE,), "long sword +1", "dagger"),
    "hit orc 2 with the silver dagger": D("strike", (ORC_2,), "silver dagger"),
    "overbear Orc 1, variable on result": D("overbear", (ORC,), variable="result"),
    "grapple Ogre": D("grapple", (OGRE,)),
    "pummel Ogre with pommel": D("pummel", (OGRE,), "pommel"),
    "keep hold": D("hold"),
    "backstab Ogre": D("backstab", (OGRE,)),
    "subdue gold dragon": D("subdue", (DRAGON,)),
    "disarm Ogre": D("disarm", (OGRE,)),
    "close with Ogre": D("close", (OGRE,)),
    "charge Ogre with spear": D("charge", (OGRE,), "spear"),
    "charge Ogre and overbear": D("charge", (OGRE,), mode="overbear"),
    "charge Ogre to overbear him": D("charge", (OGRE,), mode="overbear"),
    "charge Ogre, overbear": D("charge", (OGRE,), mode="overbear"),
    "charge into overbear Ogre": D("charge", (OGRE,), mode="overbear"),
    "strike Ogre to subdue": D("subdue", (OGRE,)),
    "charge and grapple Ogre": D("charge", (OGRE,), mode="grapple"),
    "set spear": D("set", (), "spear"),
    "set spear against Ogre": D("set", (OGRE,), "spear"),
    "shoot Ogre with sling, 50% cover, at 60 ft, ready": D(
        "shoot", (OGRE,), "sling bullet", cover=50, distance=60, ready=True
    ),
    "fire at Ogre, 25% concealment": D("shoot", (OGRE,), concealment=25),
    "shoot sling at Ogre": D("shoot", (OGRE,), "sling bullet"),
    "strike Ogre from behind": D("strike", (OGRE,), facing="rear"),
    "strike, from the rear flank": D("strike", facing="rear flank"),
    "throw holy water at Ogre": D("throw", (OGRE,), "holy water"),
    "throw a flask of oil at Ogre": D("throw", (OGRE,), "oil"),
    "throw dagger at Ogre": D("throw", (OGRE,), "dagger"),
    "cast shield": D("cast", (), "shield"),
    "cast sleep at Orcs": D("cast", ORCS, "sleep", area_named=True),
    "cast sleep at Orc 1": D("cast", (ORC,), "sleep"),
    "cast sleep at Orc 1 only": D("cast", (ORC,), "sleep", area_named=True),
    "cast sleep at Orc 1, Orc 2 and Orc 3": D("cast", ORCS, "sleep", area_named=True),
    "cast sleep at Orc 1, 2, and 3": D("cast", ORCS, "sleep", area_named=True),
    "cast bless on Party": D("cast", (BO, AMBER), "bless", area_named=True),
    "cast cure light wounds on Amber": D("cast", (AMBER,), "cure light wounds"),
    "cast protection from evil on self": D("cast", (BO,), "protection from evil"),
    "cast silence, 15' radius at Ogre": D("cast", (OGRE,), "silence, 15' radius"),
    "read scroll of web at Ogre": D("cast", (OGRE,), "web", source="scroll"),
    "cast web from scroll": D("cast", (), "web", source="scroll"),
    "use wand of fireballs at Ogre": D("cast", (OGRE,), "fireball", source="wand"),
    "use wand at Ogre": D("cast", (OGRE,), "fireball", source="wand"),
    "drink potion of healing": D("drink", (), "healing"),
    "give potion of healing to Amber": D("drink", (AMBER,), "healing"),
    "turn undead": D("turn"),
    "fall back": D("fall back"),
    "fall back and parry": D("fall back", mode="parry"),
    "run away": D("flee"),
    "stand up": D("stand"),
    "bind Amber": D("bind", (AMBER,)),
    "wake Amber": D("wake", (AMBER,)),
    "draw dagger": D("draw", (), "dagger"),
    "draw none": D("draw"),
    "sheathe": D("draw"),
    **{word: D(word) for word in ("parry", "wait", "brace", "pick up", "parley", "surrender")},
}


@pytest.mark.parametrize(("text", "meaning"), PHRASES.items())
def test_phrases(text, meaning):
    assert parse(text, BO, CAST) == meaning


def test_powers():
    assert parse("throw rocks at Bo", GIANT, CAST) == D("use", (BO,), "rocks")
    assert parse("use breath", DRAGON, CAST) == D("use", (), "breath")
    assert parse("breathe at Party", DRAGON, CAST) == D("use", (BO, AMBER), "breath", area_named=True)
    assert parse("breathe gas at Bo", DRAGON, CAST) == D("use", (BO,), "breath", sort="gas")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ovrbear Ogre", "Did you mean 'overbear'"),
        ("strike Ogr", "Did you mean 'Ogre'"),
        ("strike Bo", "someone else"),
        ("strike Ogre with halberd", "carries no 'halberd'"),
        ("strike Ogre, from behnd", "Did you mean 'from behind'"),
        ("cast slep at Ogre", "Did you mean 'sleep'"),
        ("cast sleep at Orc 1, Orc 9", "Nobody here is called 'orc 9'"),
        ("cast", "which spell"),
        ("pummel Ogre with pomel", "Did you mean 'pommel'"),
        ("shoot Ogre, 30% cover", "25, 50, 75, 90"),
        ("breathe at Ogre", "no power"),
        ("flee Ogre", "Nothing follows"),
        ("", "not something that can be declared"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse(text, BO, CAST)


def test_completions_carry_on_from_what_is_typed():
    assert completions("ov", BO, CAST) == ["overbear"]
    assert completions("strike og", BO, CAST) == ["strike Ogre"]
    assert "strike Ogre with spear" in completions("strike ogre ", BO, CAST)
    assert "cast sleep at Orc 1" in completions("cast sleep ", BO, CAST)
    assert completions("strike ogre, from b", BO, CAST) == ["strike ogre, from behind"]


@pytest.mark.parametrize("actor", [BO, GIANT, DRAGON])
def test_every_completion_is_a_declaration(actor):
    openings = completions("", actor, CAST)
    lines = [line for opening in openings for line in completions(f"{opening} ", actor, CAST)]
    assert len(lines) > len(openings)
    assert all(parse(line, actor, CAST).kind for line in openings + lines)
