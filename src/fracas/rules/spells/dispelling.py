"""Dispel magic (ruling dispel)."""

from fracas.books.tags import Tag
from fracas.model.effects import Effect
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.spells.working import Cast, Working, at_foe, source
from fracas.rules.state.changes import lift
from fracas.rules.state.spoiling import spoil

DISPEL = Roll("dispel", "to dispel", source("dispel magic"), 100)


def _dispel(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    """One roll for each spell, however many in the area bear it."""
    spells: dict[tuple[str, int, int], list[tuple[Figure, Effect]]] = {}
    for subject in subjects:
        spoil(cast.fight, subject)
        for effect in subject.effects:
            if effect.level:
                spells.setdefault((effect.name, effect.by, effect.level), []).append((subject, effect))
    if not spells:
        cast.note("there is no spell there to dispel")
    for (name, by, level), borne in spells.items():
        bearers = [bearer for bearer, _ in borne]
        if by != cast.caster.index and not _overpowers(cast, tag, name, level):
            cast.note_all(f"the {name} stays on {{what}}", bearers)
            continue
        cast.note_all(f"the {name} is dispelled from {{what}}", bearers)
        for bearer, effect in borne:
            lift(cast.fight, bearer, effect, cast.source)


def _overpowers(cast: Cast, tag: Tag, name: str, level: int) -> bool:
    lead = cast.level - level
    chance = {cast.rule("base chance"): tag.number("base")}
    if lead:
        side = "above" if lead > 0 else "below"
        chance[cast.rule(f"levels {side} its caster")] = abs(lead) * tag.number(side)
    return cast.fight.dice.at_most(DISPEL, cast.caster, chance, using=name)


WORKINGS = {"dispel": Working(_dispel, at_foe, "base above below")}
