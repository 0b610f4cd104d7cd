import re

import pytest
from support import fight

HERO = {"name": "Hero", "class": "fighter", "level": 5, "hp": 60, "weapon": "long sword", "ac": 5}


@pytest.fixture
def hero():
    """A 5th-level fighter, who saves on 11 against poison, 12 petrification, 13 wands and breath, 14 spells."""
    return lambda **changes: HERO | changes


@pytest.fixture
def duel(hero):
    """Hero against Foe. Each round is (Hero's declaration, his dice, Foe's declaration, its dice); Foe goes first."""

    def run(foe, *rounds, me=None, friends=(), foes=(), **keys):
        foe = {"name": "Foe"} | ({"monster": foe} if isinstance(foe, str) else foe)
        script = []
        for mine, my_dice, its, its_dice in rounds:
            declare = {name: text for name, text in (("Hero", mine), ("Foe", its)) if text}
            dice = {name: text for name, text in (("Hero", my_dice), ("Foe", its_dice)) if text}
            script.append({"declare": declare, "dice": {"Party": "1", "Foes": "6"} | dice})
        fought = fight({"Party": [hero(**me or {}), *friends], "Foes": [foe, *foes]}, *script, **keys)
        assert [
            str(warning) for warning in fought.result.warnings if re.search("dice of (Hero|Foe):", str(warning))
        ] == []
        fought.prose = " ".join(fought.text.split())
        return fought

    return run
