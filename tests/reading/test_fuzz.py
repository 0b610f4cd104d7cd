"""Whatever is typed is either read, or refused with a reason."""

from contextlib import suppress
from random import Random

from fracas.books.amounts import amount
from fracas.model.errors import BadInput
from fracas.reading.combatants import from_mapping, from_text, to_mapping
from fracas.reading.declarations.grammar import Cast, completions, parse
from fracas.reading.encounters.loading import EXAMPLES, loads
from fracas.reading.entries.fields import KEYS
from fracas.reading.entries.writing import differences

ODD = ["", " ", ",", "(", ")", "-", "+", "/", "%", "'", "#", ":", "\u00b2", "\u0663", "\u0130", "9" * 30, "0", "00"]


def babble(random, words, most, joint=" "):
    return joint.join(random.choice(words) for _ in range(random.randint(1, most)))


def test_dice():
    random, read = Random(1), 0
    for _ in range(5000):
        with suppress(ValueError):
            dice = amount(babble(random, [*"dd+-1234689", "d%", "to", "1000", *ODD], 6, ""))
            assert amount(str(dice)).mean == dice.mean
            read += 1
    assert read > 200


def test_declarations():
    (entry,) = from_text("{monster: red dragon, count: 2, weapons: [spear, sling, oil, wand of fear], spells: web}")
    cast = Cast(["Us", "Them"], [(sheet, side) for side, sheet in enumerate(entry.sheets)])
    verbs = [*completions("", 0, cast), "cast", "use", "read", "give", "breathe", "throw", "set", "draw"]
    words = "Red dragon 2,Them,with,and,at,on,to,of,only,spear,wand,scroll,potion,web,from behind,50% cover,overbear"
    random, read = Random(2), 0
    for _ in range(1500):
        text = f"{random.choice(verbs)} {babble(random, words.split(',') * 3 + ODD, 3)}"
        assert all(line.strip() for line in completions(text, 0, cast))
        with suppress(ValueError):
            assert set(parse(text, 0, cast).targets) <= {0, 1}
            read += 1
    assert read > 100


def test_entries():
    values = [
        *("yes", "no", "none", "1", "2", "3/2", "18/00", "1d6", "1-3/1-3/1-6", "4+1", "50", "L", "elf", "evil"),
        *("fighter", "monk", "spear +1", "short bow", "chain mail", "shield", "sleep", "oil", "natural", "weapon"),
        *("dragon", "heads", "fearless", "prone", [], ["dagger", "sling"], {"name": "whip", "damage": "1d2"}, {}),
    ]
    starts = [{}, {"class": "fighter"}, {"hd": 3}, *({"monster": name} for name in ("orc", "hydra", "red dragon"))]
    random, read = Random(3), 0
    for _ in range(2500):
        mapping = {"name": "Bo", **random.choice(starts)}
        mapping |= {random.choice(KEYS.names): random.choice(values * 3 + ODD) for _ in range(random.randint(1, 2))}
        try:
            sheet = from_mapping(mapping).sheets[0]
        except BadInput:
            continue
        assert not differences(sheet, from_mapping(to_mapping(sheet)).sheets[0]), mapping
        read += 1
    assert read > 200


def test_damaged_files():
    text = (EXAMPLES / "walkthrough.yaml").read_text().partition("\nname:")[2]
    random, refused = Random(4), 0
    for _ in range(300):
        place = random.randrange(len(text))
        damage = random.choice([*ODD, *"[]{}*&!|>\t\n?", "- ", "\n  "])
        try:
            loads("name:" + text[:place] + damage + text[place + random.randint(0, 9) :])
        except BadInput as bad:
            assert all(problem.cause for problem in bad.problems)
            refused += 1
    assert refused > 100
