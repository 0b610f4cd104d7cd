"""What sunlight does to the deep races (UA 10). Their foes' better saves are with the other saves."""

from fracas.books import abilities
from fracas.books.arguments import Arguments
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.rule import Modifiers, Rule
from fracas.rules.combat import defence
from fracas.rules.effects.power import Power, is_so
from fracas.rules.effects.vocabulary import kind

BRIGHT_LIGHT = Rule("bright light", "UA 10")
DULLED = Rule("DEX 2 lower in bright light", "UA 10")


class LightShy(Power):
    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not is_so(fight, "sunlight"):
            return
        modifiers[BRIGHT_LIGHT] = -2
        sheet = blow.attacker.sheet
        if blow.missile and sheet.dexterity:
            modifiers[DULLED] = abilities.reaction_adjustment(sheet.dexterity - 2) - sheet.reaction

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        me = blow.target
        if not is_so(fight, "sunlight") or not me.sheet.dexterity or me.sheet.monk_level:
            return
        if defence.armour_lost(fight, me, blow.facing).keys() <= {defence.NO_SHIELD}:
            usual, dulled = (abilities.defensive_bonus(me.sheet.dexterity - less) for less in (0, 2))
            changes[DULLED] = usual - dulled


@kind("light_shy")
def light_shy(arguments: Arguments) -> tuple[Power]:
    return (LightShy(),)
