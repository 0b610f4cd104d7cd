"""Each preset and switch in a referee's words, for the "Our rules" page."""

from typing import NamedTuple


class Choice(NamedTuple):
    """`options` gives each value its label and a sentence."""

    title: str
    options: dict[str, tuple[str, str]]


def _on_or_off(title: str, on: str, off: str) -> Choice:
    return Choice(title, {"on": ("On", on), "off": ("Off", off)})


PRESETS = {
    "walkthrough": ("AD&D", "The Dungeon Masters Guide, with the walkthrough's reading of overbearing and pummelling."),
    "dmg": ("AD&D as printed", "The same, with overbearing and pummelling exactly as the book has them."),
    "osric": ("OSRIC 2", "Its surprise, initiative, tables, brawling, morale, turning, dying and experience."),
}

_ROUND = {
    "initiative-system": Choice(
        "Initiative",
        {
            "dmg": ("As in the DMG", "A d6 a side, highest first. Spells, charges and ties go by segments and speed."),
            "osric": ("OSRIC's segments", "A d6 a side, and each side acts in the segment on the other's die."),
            "side": ("Side by side", "A d6 a side, and the whole of the higher side goes first, spells and all."),
            "individual": (
                "A die each",
                "Everyone rolls, less DEX, lowest first. A spell ends its casting time later.",
            ),
            "speed": ("A die each, plus speed", "Everyone rolls, less DEX, plus speed factor or casting time."),
        },
    ),
    "initiative-die": Choice(
        "Initiative die", {"d10": ("d10", "The usual die."), "d6": ("d6", "DEX counts for more.")}
    ),
    "initiative-roll": Choice(
        "Who rolls it",
        {
            "each": ("Everyone", "Each character rolls. A group of monsters shares a die."),
            "side": ("One for each side", "A side shares one die, and each adds their own modifiers."),
        },
    ),
    "declarations": Choice(
        "Declaring",
        {
            "all": ("Everything, first", "Everyone says what they will do before initiative is rolled."),
            "spells": ("Only spells", "Spells are declared first. Everyone else chooses when their turn comes."),
            "none": ("Nothing", "Everyone chooses when their turn comes, so earlier wounds spoil no spell."),
        },
    ),
}
_BLOWS = {
    "criticals": Choice(
        "Critical hits",
        {
            "off": ("None", "A natural 20 is a hit like any other."),
            "double": ("Double the dice", "A natural 20 always hits, and doubles the damage dice. Bonuses come after."),
            "maximum": ("Greatest damage", "A natural 20 always hits, and the damage dice do their most."),
            "own-table": ("My own table", "On a natural 20 play stops, and you settle it."),
        },
    ),
    "fumbles": Choice(
        "Fumbles",
        {
            "off": ("None", "A natural 1 is a miss like any other."),
            "lose-round": ("Lose a round", "On a natural 1, save against death or lose the next round."),
            "drop": ("Drop the weapon", "On a natural 1 the weapon falls, and the next round goes on getting it back."),
            "own-table": ("My own table", "On a natural 1 play stops, and you settle it."),
        },
    ),
    "weapon-vs-armour": _on_or_off(
        "Weapon against armour",
        "Each weapon does better or worse against each type of armour.",
        "Only armour class matters.",
    ),
}
_DYING = {
    "death-threshold": Choice(
        "At 0 hit points",
        {
            "minus-three": ("Out down to -3", "A blow to 0 to -3 leaves a character dying. Any more damage kills."),
            "exactly-zero": ("Out only at 0", "A blow to exactly 0 leaves a character dying, and a harder one kills."),
            "dead-at-zero": ("Dead at 0", "Nobody lies dying."),
            "minus-ten": ("Dead at -10", "A character is dying until -10, however the points are lost."),
            "osric": ("OSRIC: out down to -9", "A blow to 0 to -9 leaves a character dying. Any more damage kills."),
            "con-save": ("Save against death", "Down to minus their CON, a character who saves is only unconscious."),
        },
    ),
    "coma": Choice(
        "Once healed",
        {
            "book": ("Still in a coma", "A character who was dying stays out of the fight."),
            "shock": ("Up on a system shock roll", "Cured to 1 hit point, they act next round if they make the roll."),
            "off": ("Up next round", "Cured to 1 hit point, they act next round."),
        },
    ),
}
_FINER = {
    "cure-dying": Choice(
        "Curing the dying",
        {
            "book": ("As rolled", "A cure gives the points that it rolls."),
            "to-one": ("To at least 1", "Any cure brings the dying to 1 hit point or more."),
        },
    ),
    "first-level-hp": Choice(
        "First-level hit points",
        {
            "rolled": ("Rolled", "For characters whose hit points you leave out."),
            "maximum": ("Greatest", "For characters whose hit points you leave out, the first die is at its most."),
            "half": ("At least half", "For characters whose hit points you leave out, the first die is over half."),
        },
    ),
    "naturals": _on_or_off(
        "20 hits, 1 misses",
        "A natural 20 always hits, and a natural 1 always misses.",
        "The matrix alone decides, unless you use critical hits or fumbles.",
    ),
    "ac-display": Choice(
        "Armour class",
        {
            "descending": ("As in the books", "The lower the better."),
            "thac0": ("With THAC0", "Each attack also shows the number needed against AC 0."),
            "ascending": ("Ascending", "Shown as 20 less the books' AC. You still type the books' AC."),
        },
    ),
    "fighter-steps": Choice(
        "Fighters improve",
        {
            "book": ("Every two levels", "By 2 at a time, as on the DMG's matrix."),
            "level": ("Every level", "By 1 at a time, as in OSRIC."),
        },
    ),
    "sweep": _on_or_off(
        "Fighters against small fry",
        "A fighter has one attack a level against creatures under one hit die.",
        "A fighter has the usual attacks against them.",
    ),
    "splinter-shields": _on_or_off(
        "Splintering shields", "A shield can be destroyed to cancel a blow.", "A shield only improves armour class."
    ),
    "fire-into-melee": Choice(
        "Shooting into a melee",
        {
            "by-size": ("Anyone, by size", "The shot goes for anyone in it, the bigger the likelier."),
            "evenly": ("Anyone, evenly", "The shot goes for anyone in it."),
            "on-miss": ("Only a miss strays", "You aim as usual, and half of all misses hit someone else in it."),
        },
    ),
    "melee-targets": Choice(
        "Targets in a melee",
        {
            "chosen": ("Chosen", "Everyone picks whom to strike."),
            "random": ("At random", "One who faces several foes strikes any of them."),
        },
    ),
    "speed-factors": _on_or_off(
        "Speed factors",
        "With the DMG's initiative, the faster weapon wins a tie and may beat a spell.",
        "Tied blows land together, and all weapons are alike against a spell.",
    ),
    "speed-extra-blows": _on_or_off(
        "Extra blows for speed", "On a tie, a much faster weapon gets extra blows.", "Speed adds no blows."
    ),
    "morale": _on_or_off("Morale", "Monsters and henchmen check morale.", "You judge when they run."),
    "saddle-height": _on_or_off(
        "Height of the saddle",
        "A rider is +1 to hit those on foot who are smaller than the mount, and they are -1 to hit back.",
        "The saddle gives no bonus.",
    ),
    "helmets": Choice(
        "Helmets",
        {
            "assumed": ("Assumed", "Everyone in armour has one."),
            "tracked": ("Tracked", "Blows may find a bare head."),
        },
    ),
    "weaponless-system": Choice(
        "Fighting without weapons",
        {
            "dmg": ("The DMG's tables", "Percentile rolls to pummel, grapple and overbear."),
            "ua1": ("Unearthed Arcana I", "One d20, and simple results."),
            "ua2": ("Unearthed Arcana II", "One d20, with stuns, holds and several attackers."),
            "osric": ("OSRIC's", "Ordinary attack rolls, for a point or two of damage."),
        },
    ),
    "overbear-modifiers": Choice(
        "Overbearing",
        {
            "walkthrough": ("The walkthrough's way", "Strength, size and a charge improve the chance."),
            "book": ("As printed", "Strength, size and a charge improve the result."),
        },
    ),
    "prone-pummel": Choice(
        "Pummelling the prone",
        {
            "always": ("Always lands", "No roll is needed against anyone who is down."),
            "unarmed": ("Lands on the unarmed", "A roll is needed if they have a shield or a ready weapon."),
        },
    ),
    "base-movement": Choice(
        "Speed in a grapple",
        {
            "armour": ("In armour", "Moves are compared as armour limits them."),
            "racial": ("Unarmoured", "Moves are compared as if nobody wore armour."),
        },
    ),
    "damage-rounding": Choice(
        "Real part of a bruise",
        {
            "down": ("Round down", "A light punch does no lasting harm."),
            "up": ("Round up", "Every punch does some lasting harm."),
        },
    ),
    "drop-items": _on_or_off(
        "Dropping things", "Those who are knocked down or out may drop what they hold.", "They keep hold of it."
    ),
}
SECTIONS = {"The round": _ROUND, "Hitting": _BLOWS, "Dying": _DYING}
FINER_POINTS = _FINER
CHOICES = _ROUND | _BLOWS | _DYING | _FINER
