"""The DMG's system (DMG 72-73): a percentile roll for the chance, and another for the result."""

from collections.abc import Sequence

from fracas.model.conditions import DOWN, GRAPPLED, KNEELING
from fracas.model.declarations import BLOWS, PUMMEL, WEAPONLESS
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.places import Slot
from fracas.model.rule import Rule
from fracas.model.ruleset import WeaponlessSystem
from fracas.rules.combat import slots
from fracas.rules.weaponless import exchange, grapple, pummel
from fracas.rules.weaponless.bout import Bout
from fracas.rules.weaponless.overbear import has_downed


class Percentiles(WeaponlessSystem):
    cramping = (DOWN | GRAPPLED) & ~KNEELING
    holds_confine = every_mode_hurts = has_variables = subdues_dragons_apart = True

    def refusal(self, attacker: Figure, defender: Figure | None, mode: str) -> str:
        return exchange.refusal(attacker, defender, mode)

    def attack(self, fight: Fight, batch: Sequence[tuple[Figure, Slot]], defender: Figure) -> None:
        opened = []
        for attacker, slot in batch:
            slots.announce(fight, attacker, slot, defender)
            opened += exchange.open_attack(fight, attacker, defender, attacker.declaration.attack, len(batch) == 1)
        fight.queue += reversed(opened)

    def keep_hold(self, fight: Fight, holder: Figure, victim: Figure, rank: int) -> None:
        grapple.keep_hold(fight, holder, victim, rank)

    def lead(self, attacker: Figure, defender: Figure, die: int, theirs: int) -> tuple[int, Rule] | None:
        """By DEX if both have a score, and then by the die. Any attack on one just overborne comes before his."""
        kind = attacker.declaration.kind
        if (kind in WEAPONLESS or kind in BLOWS) and has_downed(attacker, defender):
            return 1, slots.HAS_HIM_DOWN
        if kind not in WEAPONLESS:
            return None
        if has_downed(defender, attacker):
            return -1, slots.WAS_DOWNED
        mine, his = attacker.sheet.full_dexterity, defender.sheet.full_dexterity
        if mine and his and mine != his:
            return mine - his, slots.HIGHER_DEXTERITY if mine > his else slots.LOWER_DEXTERITY
        return die - theirs, slots.LEADS if die > theirs else slots.LOST if die < theirs else slots.TIED

    def hopeless(self, fight: Fight, attacker: Figure, defender: Figure, mode: str, charging: bool) -> bool:
        best_variables = attacker.sheet.column + 6 - (defender.sheet.column + 1)
        return _chance(fight, Bout(attacker, defender, charging=charging), mode, best_variables) < 1

    def promise(self, fight: Fight, attacker: Figure, defender: Figure, mode: str) -> float:
        """Chance, times the mean damage of one result roll, times attacks; all without the variables."""
        bout, rules, bonus = Bout(attacker, defender), exchange.MODES[mode], attacker.sheet.strength_damage
        rows = rules.table.chances(sum(rules.result_modifiers(fight, bout).values()))
        damage: float = sum(odds * max(band.result.damage + bonus, 1) for band, odds in rows if band.result.damage)
        return _chance(fight, bout, mode) * damage * (pummel.ATTACKS if mode == PUMMEL else 1)


def _chance(fight: Fight, bout: Bout, mode: str, variables: int = 0) -> int:
    if mode == PUMMEL and pummel.automatic(fight, bout):
        return 100
    return min(max(sum(exchange.chance_of(fight, bout, mode).values()) + variables, 0), 100)
