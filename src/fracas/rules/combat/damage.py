"""Wounds, real and temporary; knock-outs, dying and healing (DMG 72-73, 82)."""

from dataclasses import dataclass

from fracas.books import abilities
from fracas.books.weapons import Harm
from fracas.model import marks
from fracas.model.conditions import ASLEEP, DEAD, DYING, UNCONSCIOUS
from fracas.model.effects import Effect
from fracas.model.events import Healed, Wounded
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.model.rulings import Rulings
from fracas.model.sheet import Sheet
from fracas.rules.combat.saves import saves
from fracas.rules.state.changes import change, come_round, inflict, lay, relieve, rid
from fracas.rules.state.spoiling import spoil

DEATH = -10
# The lowest hit points at which a blow leaves a character dying rather than dead.
_LOWEST_ALIVE = {"minus-three": -3, "exactly-zero": 0, "dead-at-zero": 1, "minus-ten": DEATH + 1}
_LOWEST_ALIVE["osric"] = DEATH + 1

KNOCKED_OUT = Rule("{who} is out cold for {number:round}", "DMG 72")
BOUND = Rule("{who} has stopped bleeding, and lies in a coma for d6 turns", "DMG 82")
BOUND_UNTIL_CURED = Rule("{who} has stopped bleeding, and lies senseless until cured", "ruling coma")
TO_ONE = Rule("any cure brings the dying {who} to 1 hit point", "ruling cure-dying")
SYSTEM_SHOCK = Roll("shock", "to come round", "ruling coma", 100)
HARDINESS = Rule("system shock", "PHB 12")
_SOURCES = {"osric": "OSRIC", "con-save": "ruling death-threshold"}


@dataclass(frozen=True, kw_only=True)
class Coma(Effect):
    """It was dying, and no cure short of `heal` will put it back in this fight or this week's."""

    id = "coma"
    name: str = "coma"
    conditions: int = UNCONSCIOUS

    @property
    def ends_with_fight(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Unhealing(Effect):
    """So many `points` of its wounds heal only with rest."""

    id = "unhealing"
    points: int

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fight.hand_over(me, "open wounds", f"{min(self.points, me.real)} hit points of them heal only with rest")


class Bleeding(Effect):
    """A wound that is open until it is bound."""


def share(fight: Fight, points: int, parts: int) -> int:
    """One part in so many, rounded blow by blow (ruling damage-rounding)."""
    return -(-points // parts) if fight.rulings.damage_rounding == "up" else points // parts


def wound(fight: Fight, victim: Figure, points: int, harm: Harm, by: Figure | None = None, parts: int = 1) -> int:
    """Deal damage, of which one part in `parts` is real and the rest temporary. Returns what was taken."""
    for effect in victim.effects:
        points = effect.takes(fight, victim, harm, points)
    if points <= 0:
        return 0
    real = points if parts == 1 else share(fight, points, parts)
    victim.real += real
    if real < points:
        if not victim.temporary:
            victim.marks |= marks.NEWLY_BRUISED
        victim.temporary += points - real
    if fight.log:
        name = by.name if by else None
        fight.tell(Wounded(victim.name, name, harm.name, real, points - real, victim.hp, victim.max_hp))
    if by is not None and (fight.ruleset.morale or fight.ruleset.weaponless.wounds_forestall):
        _tally(fight, victim, by)
    if victim.marks & marks.CASTING:
        spoil(fight, victim, harmed=True)
    for effect in victim.effects:
        effect.wounded(fight, victim, harm, points)
    if victim.real >= victim.max_hp:
        if real:
            _fall(fight, victim, harm)
    elif victim.temporary and victim.hp <= 0 and not victim.conditions & UNCONSCIOUS:
        victim.marks |= marks.NEWLY_DOWN
        inflict(fight, victim, UNCONSCIOUS, "DMG 72")
        fight.note(KNOCKED_OUT, victim, number=1 - victim.hp, secret=not victim.sheet.player)
    if victim.conditions & ASLEEP:
        wake(fight, victim)
    return points


def _tally(fight: Fight, victim: Figure, by: Figure) -> None:
    """Morale asks who is landing the blows, and Unearthed Arcana who has been hurt."""
    if fight.ruleset.weaponless.wounds_forestall:
        victim.marks |= marks.HURT | (marks.HURT_BY_TARGET if victim.target == by.index else marks.NONE)
    if fight.ruleset.morale:
        hits = list(fight.hits) or [0] * len(fight.sides)
        hits[by.side] += 1
        fight.hits = tuple(hits)


def _fall(fight: Fight, victim: Figure, harm: Harm) -> None:
    """Only real damage can start dying or kill (rulings death-threshold and lethal-overflow)."""
    for effect in victim.effects:
        if effect.falls(fight, victim, harm):
            return
    threshold = fight.rulings.death_threshold
    source = _SOURCES.get(threshold, "DMG 82") if victim.sheet.player else "DMG 82"
    if not victim.sheet.player or victim.max_hp - victim.real < lowest_alive(fight.rulings, victim.sheet):
        slay(fight, victim, source)
    elif threshold == "con-save":
        _cling_to_life(fight, victim, source)
    elif (victim.conditions & DYING or victim.effect(Coma)) and threshold != "minus-ten":
        slay(fight, victim, _SOURCES.get(threshold, "ruling death-threshold"))
    elif not victim.conditions & (DYING | DEAD):
        victim.marks |= marks.NEWLY_DOWN
        inflict(fight, victim, DYING | UNCONSCIOUS, source)


def lowest_alive(rulings: Rulings, sheet: Sheet) -> int:
    if rulings.death_threshold == "con-save":
        return -(sheet.constitution or abilities.AVERAGE_SCORE)
    return _LOWEST_ALIVE[rulings.death_threshold]


def _cling_to_life(fight: Fight, victim: Figure, source: str) -> None:
    if victim.conditions & DEAD:
        return
    if not saves(fight, victim, "death", Harm("wounds")):
        slay(fight, victim, source)
    elif not victim.effect(Coma):
        lay(fight, victim, Coma(), source)


def slay(fight: Fight, victim: Figure, source: str) -> None:
    change(fight, victim, DEAD, source)


def wake(fight: Fight, sleeper: Figure) -> None:
    """A wound or a slap ends magical sleep."""
    if sleeper.conditions & DEAD:
        return
    rid(fight, sleeper, ASLEEP, "")
    come_round(fight, sleeper)


def heal(fight: Fight, figure: Figure, points: int, cause: str) -> int:
    """Cure real damage first (ruling recovery-timing). Returns the points restored."""
    if figure.conditions & DEAD:
        return 0
    down = figure.real >= figure.max_hp and bool(figure.conditions & DYING or figure.effect(Coma))
    if down and fight.rulings.cure_dying == "to-one" and figure.real - points >= figure.max_hp:
        points = figure.real - figure.max_hp + 1
        fight.note(TO_ONE, figure)
    unhealing = figure.effect(Unhealing)
    real = min(points, max(figure.real - unhealing.points, 0) if unhealing else figure.real)
    temporary = min(points - real, figure.temporary)
    figure.real -= real
    figure.temporary -= temporary
    if fight.log:
        fight.tell(Healed(figure.name, cause, real + temporary, figure.hp, figure.max_hp))
    if down and figure.real < figure.max_hp and _escapes_coma(fight, figure):
        relieve(fight, figure, DYING, "ruling coma")
        figure.effects = tuple(effect for effect in figure.effects if not isinstance(effect, Coma))
        figure.marks |= marks.SKIPS
    stop_bleeding(fight, figure)
    revive(fight, figure)
    return real + temporary


def _escapes_coma(fight: Fight, figure: Figure) -> bool:
    """By a house rule, one who is cured to 1 hit point or more may act in the next round."""
    if fight.rulings.coma == "shock":
        return fight.dice.at_most(SYSTEM_SHOCK, figure, {HARDINESS: abilities.system_shock(figure.sheet.constitution)})
    return fight.rulings.coma == "off"


def stop_bleeding(fight: Fight, figure: Figure) -> None:
    if figure.conditions & DYING:
        relieve(fight, figure, DYING, "DMG 82")
        if not figure.effect(Coma):
            lay(fight, figure, Coma())
        fight.note(BOUND if fight.rulings.coma == "book" or figure.hp > 0 else BOUND_UNTIL_CURED, figure)


def revive(fight: Fight, figure: Figure) -> None:
    """Wake on reaching 1 hit point, unless something else keeps it senseless."""
    if figure.conditions & (UNCONSCIOUS | DYING | DEAD) != UNCONSCIOUS or figure.hp < 1:
        return
    if not any(effect.conditions & UNCONSCIOUS for effect in figure.effects):
        relieve(fight, figure, UNCONSCIOUS, "DMG 72")
        come_round(fight, figure)


def bleed(fight: Fight, figure: Figure) -> None:
    """A point a round, from the round after it fell."""
    if figure.marks & marks.NEWLY_DOWN:
        return
    figure.real += 1
    if fight.log:
        fight.tell(Wounded(figure.name, None, "bleeding", 1, 0, figure.hp, figure.max_hp))
    if figure.max_hp - figure.real <= DEATH:
        slay(fight, figure, "DMG 82")


def recover(fight: Fight, figure: Figure) -> None:
    """A point of temporary damage returns, if it began the round with some and was not knocked out in it."""
    if figure.marks & (marks.NEWLY_BRUISED | marks.NEWLY_DOWN):
        return
    figure.temporary -= 1
    if fight.log:
        fight.tell(Healed(figure.name, "recovery", 1, figure.hp, figure.max_hp))
    revive(fight, figure)
