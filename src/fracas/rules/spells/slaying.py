"""Spells that kill outright, and the power words."""

from fracas.books.tags import Tag
from fracas.model.figure import Figure
from fracas.rules.combat.damage import slay
from fracas.rules.combat.poison import succumb
from fracas.rules.spells.creatures import bands, greatest_dice, lifeless, size_in_dice
from fracas.rules.spells.working import AFFECTED, DURATION, Cast, Working, at_foe, timespan
from fracas.rules.state.stunning import stun

TOO_STRONG = "{who} has too many hit points for it"


def _slay(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """Disintegration is no death magic, and is saved against as any spell is."""
    death = cast.spell.name != "disintegrate"
    if death:
        cast.harm = cast.harm._replace(kinds=cast.harm.kinds | {"death"})
    for victim in victims:
        if cast.reaches(victim) and not cast.saved(victim, save="death" if death else None):
            slay(cast.fight, victim, cast.source)


def _poison(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    for victim in victims:
        if cast.reaches(victim) and not cast.saved(victim, save="poison"):
            succumb(cast.fight, victim)


def too_great(tag: Tag, figure: Figure) -> str:
    return lifeless(tag, figure) or ("of too many hit dice" if size_in_dice(figure) > greatest_dice(tag) else "")


def _slay_by_hit_dice(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    for _, dice, members in bands(tag, victims):
        for victim in members[: cast.roll(AFFECTED, dice)]:
            if cast.strikes(victim):
                slay(cast.fight, victim, cast.source)


def _slay_by_hit_points(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """One strong creature if it is aimed at one, or else many weak."""
    chosen, left = [], tag.number("total")
    if victims[0].hp > tag.number("one"):
        cast.note(TOO_STRONG, victims[0])
    elif victims[0].hp > tag.number("each"):
        chosen = victims[:1]
    else:
        for victim in victims:
            if victim.hp <= min(tag.number("each"), left):
                chosen.append(victim)
                left -= max(victim.hp, 0)
    for victim in chosen:
        if cast.strikes(victim):
            slay(cast.fight, victim, cast.source)


def _stun_by_hit_points(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    for victim in victims:
        time = next((time for top, time in tag.arguments if victim.hp <= int(top)), None)
        if time is None:
            cast.note(TOO_STRONG, victim)
        elif cast.strikes(victim):
            stun(cast.fight, victim, cast.roll(DURATION, timespan(time), target=victim), cast.source)


WORKINGS = {
    "slay": Working(_slay, at_foe),
    "poison": Working(_poison, at_foe, kinds="poison", unfit=lifeless),
    "slay_by_hd": Working(_slay_by_hit_dice, at_foe, "N", "death", too_great),
    "slay_by_hp": Working(_slay_by_hit_points, at_foe, "one each total", "death", lifeless),
    "stun_by_hp": Working(_stun_by_hit_points, at_foe, "N"),
}
