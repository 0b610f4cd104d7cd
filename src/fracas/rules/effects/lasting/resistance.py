"""Magic resistance, and any other chance in a hundred of shrugging a harm off."""

from fracas.books.weapons import Harm
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Roll, Rule, named
from fracas.rules.effects.power import MM, PAR_LEVEL, Power

RESISTANCE = Roll("resistance", "to resist", MM, 100)
MAGIC_RESISTANCE = Rule("magic resistance", MM)
CASTER_LEVEL = Rule("caster's level", MM)
SPELL_LEVEL = Rule("level of the spell", MM)
RESISTS = Rule("{who} shrugs off the {what}", MM)


class MagicResistance(Power):
    """5% better for each level that the caster is below the 11th, and 5% worse for each above."""

    def resists(self, fight: Fight, me: Figure, harm: Harm) -> bool:
        if "spell" not in harm.kinds:
            return False
        chance = {MAGIC_RESISTANCE: me.sheet.magic_resistance}
        if any(tag.name == "graded_resistance" for tag in me.sheet.powers):
            chance[SPELL_LEVEL] = next((5 - 5 * level for level in range(1, 10) if f"level_{level}" in harm.kinds), 0)
        return resists_magic(fight, me, harm, chance)


def resists_magic(fight: Fight, me: Figure, harm: Harm, chance: Modifiers) -> bool:
    below_par = PAR_LEVEL - (harm.level or PAR_LEVEL)
    return "spell" in harm.kinds and shrugs_off(fight, me, harm, chance | {CASTER_LEVEL: 5 * below_par})


def shrugs_off(fight: Fight, me: Figure, harm: Harm, chance: Modifiers) -> bool:
    resisted = sum(chance.values()) > 0 and fight.dice.at_most(RESISTANCE, me, chance, using=harm.name)
    if resisted:
        fight.note(named(RESISTS.name, next(iter(chance)).source), me, what=harm.name)
    return resisted
