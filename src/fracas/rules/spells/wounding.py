"""Spells that deal damage."""

from fracas.books.amounts import Amount, amount
from fracas.books.spells import Spell
from fracas.books.tags import Tag
from fracas.model.conditions import GONE
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.combat.damage import wound
from fracas.rules.spells.creatures import lifeless
from fracas.rules.spells.working import Aim, Cast, Working, at_foe

DAMAGE = Roll("damage", "damage", "PHB")
LEFT = Roll("damage", "hit points left", "PHB")


def damage_dice(tag: Tag, level: int) -> Amount:
    return amount(tag.get("dice", "0")).plus(amount(tag.get("per_level", "0")).times(level))


def _aim_damage(spell: Spell, tag: Tag, level: int) -> Aim:
    aim = at_foe(spell, tag, level)
    # Cones and bolts travel away from the caster.
    return aim._replace(burst=spell.range != "0" and tag.get("type") != "lightning")


def _damage(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """One roll serves for everyone in the area. Half is rounded down."""
    dice = damage_dice(tag, cast.level)
    cast.harm = cast.harm._replace(dice=len(dice.dice))
    bonus = {cast.rule("caster's level"): dice.bonus} if dice.bonus and tag.get("per_level") else {}
    rolled = Amount(dice.dice) if bonus else dice
    points = cast.roll(DAMAGE, rolled, bonus, victims[0] if len(victims) == 1 else None)
    for victim in victims:
        if cast.reaches(victim):
            halved = tag.get("save") == "half" and cast.saved(victim)
            wound(cast.fight, victim, points // 2 if halved else points, cast.harm, cast.caster)


def missile_count(tag: Tag, level: int) -> int:
    return 1 + (level - 1) // tag.number("levels_per_extra")


def _missiles(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """They are dealt out in turn among those named."""
    each, over = divmod(missile_count(tag, cast.level), len(victims))
    for place, victim in enumerate(victims):
        count = each + (place < over)
        cast.note("{number:missile} for {who}, with no roll to hit and no save", victim, count)
        if cast.strikes(victim):
            points = cast.roll(DAMAGE, amount(tag.get("dice")).times(count), target=victim)
            wound(cast.fight, victim, points, cast.harm._replace(dice=count), cast.caster)


def _harm(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    for victim in victims:
        if cast.strikes(victim):
            left = cast.roll(LEFT, amount(tag.get("all_but")), target=victim)
            if victim.hp > left and not victim.conditions & GONE:
                wound(cast.fight, victim, victim.hp - left, cast.harm, cast.caster)
            else:
                cast.note("{who} has no more than that to begin with", victim)


WORKINGS = {
    "damage": Working(_damage, _aim_damage, "dice per_level type save touch size length_per_level"),
    "missiles": Working(
        _missiles, lambda _, tag, level: Aim("foe", missile_count(tag, level)), "dice levels_per_extra"
    ),
    "wounds": Working(_damage, at_foe, "dice", unfit=lifeless),
    "harm": Working(_harm, at_foe, "all_but", unfit=lifeless),
}
