"""Runs scripted fights, and finds things in what `fracas run --format json` would print."""

import yaml

from fracas import resolve
from fracas.reading.encounters.loading import loads


class Fought:
    def __init__(self, result):
        self.result = result
        self.data = result.data()
        self.events = self.data["events"]
        self.text = result.text()

    def of(self, kind, **facts):
        """The events of one type that have these facts."""
        return [e for e in self.events if e["type"] == kind and all(e.get(k) == v for k, v in facts.items())]

    def rolls(self, roll, who=None, **facts):
        return self.of("roll", roll=roll, **facts, **({"who": who} if who else {}))

    def roll(self, roll, who=None, **facts):
        """The first such roll."""
        return self.rolls(roll, who, **facts)[0]

    def order(self, round=1):
        """Who acted, in order."""
        return [act["who"] for act in self.of("act", round=round)]

    def __getitem__(self, name):
        """A combatant as it ended."""
        return next(figure for figure in self.data["combatants"] if figure["name"] == name)


def modifiers(roll):
    return {modifier["name"]: modifier["value"] for modifier in roll["modifiers"]}


def encounter(sides, script=(), rulings=None, **keys):
    """At melee range with no surprise or morale, unless told otherwise. `sides` maps names to lists of entries."""
    document = {"surprise": "none", "distance": "melee", **keys, "sides": sides}
    document["rulings"] = {"morale": "off", **(rulings or {})}
    if script:
        document["rounds"] = list(script)
    return loads(yaml.safe_dump(document, sort_keys=False))


def fight(sides, *script, rounds=None, seed=1, rulings=None, **keys):
    """Fight one round for each item of the script, each a mapping with `declare` and `dice`."""
    rounds = (len(script) or None) if rounds is None else rounds
    return Fought(resolve.run(encounter(sides, script, rulings, **keys), seed, rounds))


def power(sheet, name):
    return next(tag for tag in sheet.powers if tag.name == name)
