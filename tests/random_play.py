"""Live fights played at random, and all that a table sees of one."""

from contextlib import suppress

from tabletop import PARTY, typed

from fracas.books.monsters import monsters
from fracas.books.spells import spells
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.live.views import roster
from fracas.model import conditions
from fracas.model.encounter import Scene
from fracas.reading import combatants


def shown(live):
    return live.question.text, roster.roster(live), list(roster.order(live)), live.export("text")


def random_fight(random):
    book = [versions[0].name for versions in spells().entries]
    casters = [
        {"name": name, "class": name, "level": 12, "spells": random.sample(book, 8)}
        for name in ("cleric", "magic-user")
    ]
    foes = [{"monster": row["name"], "count": random.randint(1, 5)} for row in random.sample(monsters().entries, 2)]
    sides = {
        "Party": combatants.from_text(PARTY) + list(map(combatants.from_mapping, casters)),
        "Foes": list(map(combatants.from_mapping, foes)),
    }
    scene = Scene(distance=random.choice([0, None]), width=random.choice([None, 10]))
    return LiveFight.begin(combatants.assemble("Anything", sides, scene), random.randrange(1000), "everyone")


def random_line(random, live):
    one, other = random.choice(live.fight.figures), random.choice(live.fight.figures)
    if live.question.kind == "declare" and random.random() < 0.4:
        deeds = ["strike", "overbear", "grapple", "pummel", "charge", *(f"cast {spell} at" for spell in one.spells)]
        return f"{one.name}: {random.choice(deeds)} {other.name}"
    decrees = [f"{verb} {one.name} 3" for verb in ("hurt", "bruise", "heal", "hp", "place", "modify")]
    decrees += [f"make {one.name} {random.choice(list(conditions.BY_NAME))}", f"clear {one.name} e", f"hide {one.name}"]
    decrees += ["skip", "+2", "end", "continue", "add 2 orcs", f"dice {one.name} machine"]
    decrees += ["roll 2d6", f"save {one.name} vs breath", f"hurt {other.name} 2d6 fire, save vs spell for half"]
    # A die typed at a choice would be two steps.
    return random.choice(
        ["", "", ".", live.question.options[-1] if live.question.options else "3", random.choice(decrees)]
    )


def played(random, live, steps):
    """The fight after each of so many random lines, less those that are refused."""
    for _ in range(steps):
        with suppress(Refusal):
            live = typed(live, random_line(random, live))
            yield live
