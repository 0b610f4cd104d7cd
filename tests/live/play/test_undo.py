import json
from random import Random

import pytest
from tabletop import PARTY, TO_THE_PRONE_BANDIT, typed, walkthrough

from fracas.books.monsters import monsters
from fracas.books.spells import spells
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.live.storage.fight_file import Scribe
from fracas.live.views import roster
from fracas.model import conditions
from fracas.model.encounter import Scene
from fracas.reading import combatants


def shown(live):
    return live.question.text, roster.roster(live), list(roster.order(live)), live.export("text")


def test_every_step_can_be_undone_across_rounds():
    fights = [walkthrough()]
    for line in ("Alex parry", *TO_THE_PRONE_BANDIT, "hp everyone 50", ".", "add an orc", ".", "end"):
        fights.append(typed(fights[-1], line))
    live = fights.pop()
    while fights:
        live = typed(live, "undo")
        assert shown(live) == shown(fights.pop())
    with pytest.raises(Refusal, match="nothing to undo"):
        typed(live, "undo")


def test_undo_round_goes_back_to_the_declarations():
    assert shown(walkthrough(*TO_THE_PRONE_BANDIT, ".", "undo round")) == shown(walkthrough())


def test_undo_is_no_second_try():
    assert shown(walkthrough(".", "undo", ".")) == shown(walkthrough("."))
    assert shown(walkthrough(".", seed=2)) != shown(walkthrough("."))


def test_a_machine_die_does_not_depend_on_what_others_roll():
    def alexs_first_blow(live):
        return next(
            fact["face"] for fact in live.record.chapters[1].log.facts if fact.get("who") == "Alex" and "face" in fact
        )

    start = walkthrough("hp everyone 50")
    assert alexs_first_blow(typed(start, ".")) == alexs_first_blow(typed(start, "Ambrose wait", "Alice parry", "."))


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
    # A die typed at a choice would be two steps.
    return random.choice(
        ["", "", ".", live.question.options[-1] if live.question.options else "3", random.choice(decrees)]
    )


@pytest.mark.parametrize("seed", range(20))
def test_any_step_of_any_fight_can_be_undone_and_saved(seed):
    random = Random(seed)
    live, scribe = random_fight(random), Scribe()
    for _ in range(40):
        try:
            after = typed(live, random_line(random, live))
        except Refusal:
            continue
        assert shown(typed(after, "undo")) == shown(live)
        live = after
        text = scribe.write(live, "r")
    saved = json.loads(text)
    again, notice = Scribe().read(saved)
    assert (shown(again), notice) == (shown(live), "")
    assert all(combatants.from_mapping(member).sheets for member in saved["party"])
