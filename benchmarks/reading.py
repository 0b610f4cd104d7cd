"""How the time to read text grows with its length, up to the limit of 1 MB."""

import time
from contextlib import suppress

from fracas.model.errors import BadInput
from fracas.reading.combatants import from_text

SIZES = (125_000, 250_000, 500_000, 1_000_000)
BLOCK = 'Four gnolls (AC 5; MV 9"; HD 2; hp 11, 9, 8, 7; #AT 1; D 2-8) wait here. '
SCENERY = "The passage slopes gently downward, and its walls glisten with moisture where 2 torches once burned. "
SHEET = (
    "Name: Ada\nClass: Fighter\nLevel: 3\nSTR 17 (+1 to hit)\nDEX 12\nHP: 20\nAC: 4\n"
    f"Equipment: chain mail, shield, long sword +1, rope\nBackground: {SCENERY * 5}\n\n"
)
TEXTS = {
    "Keyed rooms": ("", f"{BLOCK}{SCENERY * 20}\n\n"),
    "Character sheets": ("", SHEET + SHEET.replace("Ada", "Bo").replace("20", "21")),
    "One paragraph": (BLOCK, SCENERY),
    "One sheet's endless gear": ("Name: Ada\nClass: Thief\nHP: 4\nGear: ", "weatherproofed lantern, broadsword, "),
    "One block's endless fields": ("Gnoll: ", "Armour Class 5; Movement 9; "),
    "Brackets never closed": (BLOCK, "(notwithstanding "),
    "One word": (BLOCK, "a"),
    "Blanks": (BLOCK, " "),
}


def seconds(text: str) -> float:
    began = time.process_time()
    with suppress(BadInput):
        from_text(text)
    return time.process_time() - began


def main() -> None:
    seconds(BLOCK)  # The tables are loaded once.
    print("| Text |", " | ".join(f"{size // 1000:,} kB" for size in SIZES), "|")
    for name, (first, repeated) in TEXTS.items():
        times = (seconds(first + repeated * ((size - len(first)) // len(repeated))) for size in SIZES)
        print(f"| {name} |", " | ".join(f"{each:.1f} s" for each in times), "|", flush=True)


if __name__ == "__main__":
    main()
