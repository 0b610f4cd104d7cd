"""Fights many random encounters under the invariants: `python benchmarks/stress.py [FIGHTS] [FIRST_SEED]`."""

import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import invariants
import random_fights


def attempt(seed):
    try:
        result = invariants.check(random_fights.encounter(seed), seed, words=seed % 10 == 0)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{Path(place.filename).name}:{place.lineno}", f"seed {seed}: {error!r:.300}"
    return ("ended" if result.fight.over else f"undecided after {invariants.ROUNDS} rounds"), f"seed {seed}"


def main(fights=100_000, first=0):
    counts, examples = Counter(), {}
    with ProcessPoolExecutor() as pool:
        for outcome, example in pool.map(attempt, range(first, first + fights), chunksize=50):
            counts[outcome] += 1
            examples.setdefault(outcome, []).append(example)
    for outcome, count in counts.most_common():
        print(f"{count:7,}  {outcome}", *examples[outcome][:3] if outcome != "ended" else (), sep="\n           ")
    return any(":" in outcome for outcome in counts)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
