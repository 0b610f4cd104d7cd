"""Random encounters, fought with random declarations, across the bestiary, the spells and every switch."""

from functools import cache
from random import Random

from fracas.books.armour import suits
from fracas.books.magic_items import magic_items
from fracas.books.monsters import monsters
from fracas.books.spells import spells
from fracas.books.weapons import weapons
from fracas.model import declarations as d
from fracas.model.declarations import Declaration
from fracas.model.encounter import Scene
from fracas.model.figure import freeze
from fracas.model.orders import MANNERS, PREFERENCES
from fracas.model.rulings import SWITCHES, Rulings
from fracas.model.sheet import FLASKS
from fracas.reading import combatants
from fracas.rules.effects.innate import usable
from fracas.rules.effects.spells.devices import carried
from fracas.rules.sequence import legality
from fracas.tactics.default import DefaultTactics

CLASSES = ["fighter", "paladin", "ranger", "cleric", "druid", "magic-user", "illusionist", "thief", "assassin", "monk"]
CLASSES += ["cavalier", "barbarian", "thief-acrobat", "bard"]
KINDS = sorted({value for name, value in vars(d).items() if name.isupper() and isinstance(value, str)})
ITEMS = [
    "2 oil",
    "holy water",
    "potion of healing",
    "scroll of web",
    "wand of magic missile (3)",
    "wand of fireball (2)",
]


ITEMS += ["3 arrows", "2 arrows +1", "2 bolts"]
TREASURES = [row.filled(row.example).name for row in magic_items().entries]


@cache
def spells_of(caster):
    versions = [spell for entry in spells().entries for spell in entry if spell.caster == caster]
    return [spell.name for spell in versions if spell.effect] * 8 + [spell.name for spell in versions]


def character(random, name):
    classes = (
        random.sample(CLASSES, 1) if random.random() < 0.9 else ["fighter", random.choice(["thief", "magic-user"])]
    )
    entry = {"name": name, "class": "/".join(classes), "level": "/".join(str(random.randint(1, 13)) for _ in classes)}
    if random.random() < 0.2:
        entry = {"name": name, "level": "0"}
    arms = [weapon.name for weapon in weapons().entries]
    entry["weapon"] = random.choice([*arms, *["none", "long sword +1", "spear", "long bow", "silver dagger"] * 6])
    entry["weapons"] = random.sample(["dagger", "hand axe", "short sword", "sling", "4 darts"], random.randint(0, 2))
    entry["armour"] = random.choice(suits().entries).name
    entry["shield"] = random.choice(["yes", "no", "no", "+1"])
    optional = {
        "str": random.choice(["3", "9", "16", "17", "18/76", "18/00"]),
        "dex": str(random.randint(3, 18)),
        "con": str(random.randint(3, 18)),
        "race": random.choice(
            ["human", "elf", "dwarf", "halfling", "gnome", "half-orc", "drow", "duergar", "svirfneblin"]
        ),
        "helmet": random.choice(["none", "open", "nasal", "visored"]),
        "items": random.sample(ITEMS, 2),
    }
    entry |= {key: value for key, value in optional.items() if random.random() < 0.4}
    if random.random() < 0.1:
        entry["mount"] = random.choice(["heavy warhorse", "light warhorse", "griffon", "worg"])
    if random.random() < 0.4:
        suits_too = [name for name in random.sample(TREASURES, 4) if "plate mail" not in name and "shield" not in name]
        entry["items"] = [*entry.get("items", []), *suits_too[1:]]
        entry["weapon"] = f"{suits_too[0]}; {entry['weapon']}" if suits_too else entry["weapon"]
    known = [spell for caster in classes for spell in spells_of(caster)]
    if known and "class" in entry:
        entry["spells"] = random.choices(known, k=random.randint(1, 5))
    return entry


def entry(random, name):
    if random.random() < 0.5:
        found = character(random, name)
    else:
        found = {"monster": random.choice(monsters().entries)["name"], "count": str(random.choice([1, 1, 2, 3, 6]))}
    if random.random() < 0.25:
        found["tactics"] = f"{random.choice(list(MANNERS)[:10])} {random.choice(['', '', 'pursue', *PREFERENCES])}"
    if random.random() < 0.1:
        found["leader"] = "yes"
    return combatants.from_mapping(found)


def encounter(seed):
    random = Random(seed)
    names = ["Red", "Blue", "Green"][: random.choice([2, 2, 2, 3])]
    sides = {side: [entry(random, f"{side}{letter}") for letter in "abc"[: random.randint(1, 3)]] for side in names}
    scene = Scene(
        surprise=random.choice(["roll", "none"]),
        distance=random.choice([None, 0, 0, 10, 30, 120]),
        outdoors=random.random() < 0.2,
        width=random.choice([None, None, None, 5, 10, 20]),
        light=random.choice(["normal", "sunlight", "darkness"]),
    )
    scene = scene._replace(ceiling=random.choice([None, None, 20, 60]))
    switches = {name: random.choice(values) for name, values in SWITCHES.items() if random.random() < 0.3}
    return combatants.assemble(
        f"Fight {seed}", sides, scene, rulings(switches, "osric" if seed % 7 == 6 else "walkthrough")
    )


def rulings(switches, preset="walkthrough"):
    """As many of these switches as make sense together."""
    found = Rulings().under(preset)
    for name, value in switches.items():
        tried = found.switched({name: value})
        found = found if tried.conflict else tried
    return found


def declaration(random, fight, figure):
    """Anything that could be typed for this figure, possible or not."""
    kind = random.choice(KINDS)
    sheet = figure.sheet
    titles = [weapon.title for weapon in sheet.weapons]
    aimed = kind in d.AIMED | {d.SET, d.CAST, d.USE, d.BIND, d.WAKE, d.DRINK, d.FLY} and kind != d.HOLD
    targets = (random.randrange(len(fight.figures)),) if aimed and random.random() < 0.7 else ()
    using = off_hand = mode = source = ""
    if kind == d.CAST:
        devices = [(item.name, item.kind) for item in sheet.items if item.kind in ("scroll", "wand")]
        devices += [(one.name, "innate") for one in sheet.innate_spells]
        devices += list(carried(sheet))
        using, source = random.choice([(name, "") for name in sheet.spells] + devices or [("sleep", "")])
    elif kind == d.CHARGE:
        mode = random.choice(["", "", *sorted(d.WEAPONLESS)])
    elif kind == d.STRIKE and len(titles) > 1 and random.random() < 0.3:
        using, off_hand = titles[:2]
    elif kind == d.FALL_BACK:
        mode = random.choice(["", d.PARRY])
    else:
        options = {
            d.THROW: ["", *FLASKS],
            d.DRAW: ["", *titles],
            d.PUMMEL: ["", "pommel", "mailed fist", "chair"],
            d.USE: ["breath", "rocks", "volley", "wail", *usable(sheet)],
            d.DRINK: ["healing", *(item.name for item in sheet.items if item.kind == "potion")],
        }
        using = random.choice(options.get(kind, [""]))
    variable = random.choice([None, None, "chance", "result"])
    area_named = bool(targets) and random.random() < 0.2
    return Declaration(kind, targets, using, off_hand, variable, area_named, mode=mode, source=source)


class RandomTactics(DefaultTactics):
    """States random declarations in the first rounds, and checks that the default tactics' own are legal."""

    def __init__(self, seed):
        self.random = Random(f"declarations {seed}")
        self.share = self.random.choice([0, 0.2, 0.7])

    def stated(self, fight):
        figures = [figure for figure in fight.figures if fight.round < 8 and self.random.random() < self.share]
        return {figure.index: declaration(self.random, fight, figure) for figure in figures}

    def declare(self, fight, figure):
        chosen = super().declare(fight, figure)
        trial = type(figure)(*freeze(figure))
        trial.declaration = chosen
        reason = legality.refusal(fight, trial)
        assert not reason, f"default tactics chose {chosen} for {figure.name}: {reason}"
        return chosen

    def choose(self, fight, figure, foe, choice, options):
        return self.random.choice(options) if self.share else super().choose(fight, figure, foe, choice, options)
