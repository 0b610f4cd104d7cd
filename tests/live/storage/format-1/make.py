"""Made saves.json.xz. Run it only with the Python of commit 895efb4: `python make.py OUT [--all]`.

It plays every monster and every spell, and keeps the fewest fights that between them hold every class of effect.
With each goes what that release showed of it. `--all` keeps them all, with how each went on.
"""

import json
import lzma
import re
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fracas.table import commands, party
from fracas.table.document import Scribe
from fracas.table.live import LiveFight
from fracas.table.record import Refusal
from fracas.table.shelf import Shelf

from fracas.books.monsters import monsters
from fracas.books.spells import spells
from fracas.model import conditions
from fracas.reading import encounter

HILD = {"name": "Hild", "class": "fighter", "level": 4, "hp": 70, "str": "18/50", "weapon": "long sword +1"}
PIKE = {"name": "Pike", "class": "thief", "level": 2, "hp": 50, "weapon": "short sword", "items": ["3 oil"]}
MONK = {"name": "Ash", "class": "monk", "level": 6, "hp": 40}
RANGER = {"name": "Fen", "class": "ranger", "level": 3, "hp": 40, "race": "half-elf", "weapon": "heavy crossbow"}
DWARF = {"name": "Borin", "class": "fighter", "race": "dwarf", "con": 16, "hp": 40, "weapon": "spear"}
CLERIC = {"name": "Osric", "class": "cleric", "level": 3, "hp": 40, "weapon": "mace", "spells": ["slow poison"]}
VENOM = {"name": "Sly", "class": "assassin", "level": 3, "hp": 40, "weapon": "dagger (venom A)"}
OGRE = {"monster": "ogre", "hp": 90}
ORCS = {"monster": "orc", "count": 2, "hp": 30}
MEN = {"name": "Thug", "class": "fighter", "count": 2, "hp": 60}
ROUNDS = (".",) * 4


def scenes():
    """Each is a name, the party, the foes, more keys for the encounter, and what is typed."""
    for row in monsters().entries:
        for distance in ("melee", 40):
            yield (
                f"{row['name']} at {distance}",
                [HILD, PIKE],
                [{"monster": row["name"]}],
                {"distance": distance},
                ROUNDS,
            )
    for spell in (versions[0] for versions in spells().entries if versions[0].effect):
        wren = {"name": "Wren", "class": spell.caster, "level": 12, "hp": 80, "spells": [spell.name]}
        for target in (" at Orc 1", " at Hild", ""):
            lines = ("Foes wait", f"Wren: cast {spell.name}{target}", ".", "Foes tactics", *ROUNDS)
            yield spell.name + target, [wren, HILD], [ORCS], {"distance": 10}, lines
    for system in ("dmg", "ua1", "ua2"):
        for mode in ("grapple", "overbear", "pummel"):
            keys = {"rulings": {"weaponless-system": system}}
            yield f"{mode} {system}", [HILD, MONK], [MEN], keys, (f"orders everyone {mode}", *ROUNDS * 2)
    tough = ("hp everyone 90",)
    yield "features", [MONK, RANGER, DWARF, VENOM], [OGRE], {"distance": 90}, ROUNDS
    yield "venom", [VENOM], [OGRE], {}, (*tough, *ROUNDS * 2)
    yield "turning", [CLERIC], ["3 skeletons"], {"width": 5}, ("make Foes grappled", "Osric turn undead", *ROUNDS)
    yield "turned", [CLERIC], ["3 skeletons"], {}, ("Osric turn undead", *ROUNDS)
    yield "slow poison", [CLERIC, PIKE], ["3 giant centipedes"], {}, ("Party wait", *ROUNDS * 2)
    spider = ("Foes strike Pike", "Party wait", ".", ".", "Osric cast slow poison at Pike", ".", ".")
    yield "spider", [CLERIC, PIKE], [{"monster": "giant spider", "hp": 90}], {}, spider
    yield "subdual", [HILD], ["a white dragon"], {}, (*tough, "Hild subdue White dragon", *ROUNDS)
    yield "oil", [PIKE], ["a troll"], {"distance": 20}, ("Troll wait", *("Pike throw oil at Troll", ".") * 3)
    yield "seared", [HILD, PIKE], ["a troll"], {"distance": 20}, ("hurt Troll 9", "Troll wait", *ROUNDS)
    yield "coma", [HILD, PIKE], [OGRE], {}, ("hurt Pike 52", "heal Pike 9", *ROUNDS)
    yield "boar", [HILD], ["a wild boar"], {}, ("hp Wild boar -1", *ROUNDS)
    yield "flight", [HILD], [ORCS], {}, ("Foes flee", *ROUNDS)
    # These two last only to the end of the round, so it is stopped first.
    yield "running", [HILD, PIKE], [ORCS], {}, ("Hild flee", "dice Foes real", "", "6", "1", "1", "end")
    for wait in range(1, 4):
        lines = ("Hild grapple Thug 1", "Pike wait", "dice Foes real", "", "6", "1", *("20",) * wait, "end")
        yield "hampered", [HILD, PIKE], [MEN], {"rulings": {"weaponless-system": "ua1"}}, lines
    yield "set", [DWARF], [OGRE], {"distance": 200}, ("orders Borin stand ground", *ROUNDS)
    yield "powers", [HILD], [OGRE | {"powers": ["damage_bonus(bonus=+2)", "morale(bonus=+1)"]}], {}, ROUNDS
    yield "stopped in surprise", [HILD], [OGRE], {"surprise": {"Foes": 3}}, (".", "end", "continue", ".", ".")
    scroll = {"name": "Wren", "class": "magic-user", "level": 9, "hp": 40, "items": ["scroll of web"]}
    long_spell = scroll | {"spells": ["identify"]}
    yield "long casting", [long_spell, HILD], [OGRE], {"distance": 200}, ("Ogre wait", "Wren cast identify", *ROUNDS)
    decrees = ["modify Hild +2 AC for 9 rounds, cloak", "modify Orcs +7 morale", "effect Pike faerie fire for 9 rounds"]
    decrees += ["make Orc 1 blind for 5 rounds", "orders Hild take prisoners", "cover Orcs 50", "wield Pike nothing"]
    decrees += ["add a wolf to Foes at 30 ft", "add 2 goblins as Goblins, hidden", "note the bridge gives way"]
    yield (
        "! overrulings",
        [HILD, PIKE],
        [ORCS],
        {},
        (*decrees, ".", *decrees[:1], "add a kobold", "", "3", "+2 high ground"),
    )
    yield "! half-played", [HILD, PIKE], [ORCS], {}, (".", "Hild strike Orc 1", "", "6", "19", "hurt Pike 2", "5")
    yield "! surprise", [HILD, PIKE], [ORCS], {"surprise": {"Foes": 2}}, (".", "Hild strike Orc 2", "", "18")
    also = ("Wren read scroll of web at Orc 1", "Hild charge and overbear Orc 2", "Pike fall back parrying")
    yield "! declarations", [scroll, HILD, PIKE], [ORCS], {"distance": 30}, also
    yield "! packed", [HILD | {"count": 20}], [ORCS | {"count": 30}], {}, (".", "", "2")
    yield "! over", [HILD], [ORCS], {}, ("make Foes dead",)


def typed(live, lines):
    for line in lines:
        with suppress(Refusal):
            live = commands.obey(live, line).live
            yield live


def figures(live):
    return [
        [one.name, one.hp, one.max_hp, conditions.names(one.conditions), live.fight.status(one).effects, one.position]
        for one in live.fight.figures
    ]


def shown(live):
    view = {"question": live.question.text, "moment": live.moment, "log": live.export("text")}
    return view | {"figures": figures(live), "party": party.carried(live.fight)}


def fights():
    for name, members, foes, keys, lines in scenes():
        document = {"name": name, "surprise": "none", "distance": "melee", "sides": {"Party": members, "Foes": foes}}
        met = encounter.loads(json.dumps(document | keys))
        for seed in range(1, 2 if " at " in name or name.startswith("!") else 9):
            stages = list(typed(LiveFight.begin(met, seed, "players"), lines))
            for live in stages[-1:] if name.startswith("!") else stages:
                yield name, live


def main(out, everything):
    found = {}
    for name, live in fights():
        saved = json.loads(Scribe().write(live, "0"))
        held = frozenset(re.findall(r'"is": "([\w.]+)"', json.dumps(saved["now"]["start"])))
        # And those that have something to remember.
        held |= frozenset(re.findall(r'"(seared|tried|quiet|hits)":', json.dumps(saved["now"]["start"])))
        found.setdefault((name, held), (saved, live))
    chosen, wanted = [key for key in found if everything or key[0].startswith("!")], set().union(*(k[1] for k in found))
    while wanted := wanted.difference(*(held for _, held in chosen)):
        chosen.append(max(found, key=lambda key: len(key[1] & wanted)))
    bundle = {"fights": {}}
    for number, key in enumerate(chosen):
        saved, live = found[key]
        later = {"later": [shown(one) for one in typed(live, (".", "."))]} if everything else {}
        bundle["fights"][f"{key[0].lstrip('! ')} {number}"] = {"saved": saved, "shown": shown(live)} | later
    with TemporaryDirectory() as folder:
        Shelf(Path(folder)).keep_party("The Company", [HILD, PIKE, CLERIC, {"monster": "war dog", "count": "2"}])
        bundle["party"] = json.loads(next(Path(folder).iterdir()).read_text())
    Path(out).write_bytes(lzma.compress(json.dumps(bundle).encode()))


if __name__ == "__main__":
    main(sys.argv[1], "--all" in sys.argv)
