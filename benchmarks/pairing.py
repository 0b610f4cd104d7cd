"""How many times fewer fights `--vary` needs than unpaired fights would, for the same error in a difference."""

import fracas
from fracas.odds.pairing import compare_variants
from fracas.odds.variants import variants

FIGHTS = 1000
CASES = (
    ("walkthrough", "bandits=6,7", "player_drops"),
    ("walkthrough", "Ambrose=strike,overbear", "player_drops"),
    ("crypt", "ghouls=6,7", "player_drops"),
    ("tavern-brawl", "rules", "player_drops"),
)

for example, text, key in CASES:
    first, second = compare_variants(variants(fracas.load(example), text), FIGHTS, seed=1).values()
    assert second.change
    apart = [getattr(summary.party, key) for summary in (first, second)]
    paired = getattr(second.change.sides[0], key)
    saving = sum((one.high - one.low) ** 2 for one in apart) / (paired.high - paired.low) ** 2
    print(f"{example} --vary {text}: {saving:.1f} times fewer")
