"""Sleep, hold, charm, command and fear."""

from dataclasses import dataclass

from fracas.books.abilities import LOW_INTELLIGENCE
from fracas.books.spells import Spell
from fracas.books.tags import Tag
from fracas.model import marks
from fracas.model.conditions import ASLEEP, CHARMED, ENTANGLED, HELPLESS, PARALYSED, SENSELESS
from fracas.model.declarations import Declaration
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.model.rule import Roll
from fracas.rules.combat.slots import has_yet_to_act
from fracas.rules.field.panic import rout
from fracas.rules.spells.creatures import bands, mindless, not_of_kind
from fracas.rules.spells.slaying import too_great
from fracas.rules.spells.working import AFFECTED, Aim, Cast, Enchantment, Working, at_foe
from fracas.rules.state.changes import come_round
from fracas.rules.state.hands import drop
from fracas.rules.state.spoiling import spoil

DROP = Roll("drop", "to drop what is in hand", "PHB", 100)


@dataclass(frozen=True, kw_only=True)
class Slumber(Enchantment):
    conditions: int = ASLEEP

    def ended(self, fight: Fight, me: Figure) -> None:
        come_round(fight, me)


def _sleep(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """Each band of hit dice has its own roll (ruling sleep)."""
    awake = [victim for victim in victims if not victim.conditions & (ASLEEP | SENSELESS)]
    if not awake:
        cast.note("nobody there is awake")
    for top, dice, members in bands(tag, awake):
        cast.note("it can take {what} of those with up to " + top + " hit dice", what=str(dice))
        sleepers = [victim for victim in members[: cast.roll(AFFECTED, dice)] if cast.strikes(victim)]
        cast.bestow_all(sleepers, Slumber(), "sleep takes {what}, with no save")


def _aim_hold(spell: Spell, tag: Tag, level: int) -> Aim:
    adjustments = tag.words("save")
    return Aim("foe", len(adjustments)) if adjustments else at_foe(spell, tag, level)


def within_hit_dice(tag: Tag, level: int, victims: list[Figure]) -> list[Figure]:
    """As many as a hold's allowance of hit dice will cover, if it has one."""
    left = tag.number("total_hd") or tag.number("hd_per_level") * level
    if not left:
        return victims
    within = []
    for victim in victims:
        if (dice := max(victim.sheet.level, 1)) <= left:
            within.append(victim)
            left -= dice
    return within


def _hold(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """The fewer it is cast at, the harder the save. One cast over an area is limited by hit dice instead."""
    adjustments = tag.words("save")
    adjustment = int(adjustments[len(victims) - 1]) if adjustments else 0
    within = within_hit_dice(tag, cast.level, victims)
    cast.note_all("it has too few hit dice left for {what}", [victim for victim in victims if victim not in within])
    held = [victim for victim in within if cast.overcomes(victim, adjustment)]
    cast.bestow_all(held, Enchantment(conditions=PARALYSED), "it holds {what} fast")


def _charm(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    charmed = [victim for victim in victims if cast.overcomes(victim)]
    cast.bestow_all(charmed, Enchantment(conditions=CHARMED), "{what} takes {target} for a friend, and stops fighting")


@dataclass(frozen=True, kw_only=True)
class Commanded(Enchantment):
    def compels(self, fight: Fight, me: Figure) -> Declaration:
        return IDLE


def _deaf_to_command(tag: Tag, figure: Figure) -> str:
    if figure.sheet.kind in tag.words("not"):
        return figure.sheet.kind
    return "too dull to understand" if figure.sheet.intelligence < LOW_INTELLIGENCE else ""


def saves_against_command(tag: Tag, figure: Figure) -> bool:
    least = dict(word.split("_") for word in tag.words("save_if"))
    return figure.sheet.intelligence >= int(least["int"]) or figure.sheet.level >= int(least["hd"])


def _command(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """The word is "halt", and costs one round's action: this one's if that is still to come (ruling command)."""
    for victim in victims:
        if not cast.reaches(victim) or (saves_against_command(tag, victim) and cast.saved(victim)):
            continue
        spoil(cast.fight, victim)
        now = bool(cast.fight.round) and has_yet_to_act(cast.fight, victim)
        victim.marks |= marks.SKIPS
        cast.note("{who} obeys, and does nothing " + ("this round" if now else "in the coming round"), victim)
        cast.bestow(victim, Commanded(), 0 if now else 1)


def _flee(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    for victim in victims:
        if victim.conditions & (HELPLESS | ENTANGLED) or not victim.sheet.move:
            cast.note("{who} cannot run", victim)
        elif cast.overcomes(victim):
            _fumble(cast, tag, victim)
            cast.note("{who} runs for {number:round}", victim, cast.level)
            rout(cast.fight, victim, cast.level, cast.spell.name, cast.source, cast.level)


def _fumble(cast: Cast, tag: Tag, victim: Figure) -> None:
    chance = {
        cast.rule(): tag.number("drop"),
        cast.rule("levels above the first"): tag.number("drop_per_hd") * max(victim.sheet.level - 1, 0),
    }
    holding = victim.weapon or victim.has_shield
    if holding and sum(chance.values()) > 0 and cast.fight.dice.at_most(DROP, victim, chance):
        drop(cast.fight, victim, cast.rule("{who} drops the {what}"))


WORKINGS = {
    "sleep": Working(_sleep, at_foe, "N diameter", "sleep mind", too_great),
    "hold": Working(_hold, _aim_hold, "kind save total_hd hd_per_level", "hold mind", not_of_kind),
    "charm": Working(_charm, at_foe, "kind", "charm mind", not_of_kind),
    "command": Working(_command, at_foe, "save_if not", "mind", _deaf_to_command),
    "flee": Working(_flee, at_foe, "duration drop drop_per_hd", "fear mind", mindless),
}
