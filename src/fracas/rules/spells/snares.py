"""Webs, weeds, stench and silence: spells that fill a place and hamper those caught in it."""

from dataclasses import dataclass, replace

from fracas.books.amounts import Amount, amount
from fracas.books.tags import Tag
from fracas.books.units import FEET_TO_THE_INCH, ROUNDS_TO_THE_TURN
from fracas.books.weapons import Harm
from fracas.model.conditions import ENTANGLED, GONE, NAUSEATED, SILENCED
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.rule import Roll
from fracas.rules.combat.damage import slay, wound
from fracas.rules.spells.creatures import lifeless
from fracas.rules.spells.working import DURATION, Cast, Enchantment, Working, at_foe, end, source, timespan
from fracas.rules.spells.wounding import DAMAGE
from fracas.rules.state.changes import lift
from fracas.rules.state.hooks import resisted
from fracas.rules.state.spoiling import spoil

SUFFOCATION = Roll("suffocation", "to suffocate", source("web"), 100)
BURNING_WEB = Harm("burning web", frozenset({"fire", "normal_fire"}))

# All of these are ruling web.
_WEB_FEET = 5
_NO_ROOM_TO_JUMP = 10  # Feet of passage.
_HUGE_HIT_DICE = 8
_SUFFOCATION_A_TURN = 5


def _intangible(tag: Tag, figure: Figure) -> str:
    return figure.sheet.shape if figure.sheet.shape in ("bodiless", "shapeless") else ""


@dataclass(frozen=True, kw_only=True)
class Webbed(Enchantment):
    conditions: int = ENTANGLED
    burn: Amount = Amount()
    elapsed: int = 0

    def upkeep(self, fight: Fight, me: Figure) -> None:
        turns, rounds = divmod(self.elapsed + 1, ROUNDS_TO_THE_TURN)
        me.swap(self, replace(self, elapsed=self.elapsed + 1))
        if rounds or me.sheet.lifeless:
            return
        if fight.dice.at_most(SUFFOCATION, me, {self.rule("turns in the web"): _SUFFOCATION_A_TURN * turns}):
            slay(fight, me, source(self.spell))

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        """Fire on one part burns the whole web, and all who are in it."""
        if "fire" not in harm.kinds or not any(effect is self for effect in me.effects):
            return
        stuck = [(f, web) for f in fight.figures for web in f.all_effects(Webbed) if web.by == self.by]
        fight.note(self.rule("the web burns away"))
        for figure, web in stuck:
            lift(fight, figure, web, source(self.spell))
        burn = fight.dice.roll(DAMAGE, fight.figures[self.by], self.burn, using=BURNING_WEB.name)
        for figure, _ in stuck:
            if not figure.conditions & GONE and not resisted(fight, figure, BURNING_WEB):
                wound(fight, figure, burn, BURNING_WEB)


def rounds_to_break_out(figure: Figure) -> int | None:
    """None for one too weak ever to."""
    sheet = figure.sheet
    if sheet.strength.score > 18 or (sheet.size == "L" and sheet.level >= _HUGE_HIT_DICE):
        return 1
    if sheet.strength.score == 18 or (sheet.size == "L" and sheet.level >= _HUGE_HIT_DICE // 2):
        return _WEB_FEET
    return _WEB_FEET * ROUNDS_TO_THE_TURN if sheet.strength.score >= 13 else None


def _web(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    width = cast.fight.scene.width
    lasts = cast.rounds()
    for victim in victims:
        if not cast.reaches(victim):
            continue
        rounds = rounds_to_break_out(victim)
        if cast.saved(victim, tag.number("save")):
            if width is None or width > _NO_ROOM_TO_JUMP:
                cast.note("{who} jumps clear", victim)
                continue
            cast.note("{who} has no room to jump clear, but is in webs of half strength", victim)
            rounds = -(-(rounds or 2 * _WEB_FEET * ROUNDS_TO_THE_TURN) // 2)
        if rounds is None or rounds >= lasts:
            cast.note("{who} is stuck fast for {number:round}", victim, lasts)
        else:
            cast.note("{who} is caught, and will break out in {number:round}", victim, rounds)
        cast.bestow(victim, Webbed(burn=amount(tag.get("burn"))), min(rounds or lasts, lasts))


@dataclass(frozen=True, kw_only=True)
class Wading(Enchantment):
    def pace(self, me: Figure, feet: float) -> float:
        return feet / 2


def _entangle(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """Those who save are out of the plants in a round (ruling lingering-areas)."""
    held: list[Figure] = []
    wading: list[Figure] = []
    for victim in victims:
        if cast.reaches(victim):
            (wading if cast.saved(victim) else held).append(victim)
    cast.note_all("the plants slow {what} to half speed for a round", wading)
    for victim in wading:
        cast.bestow(victim, Wading(), 1)
    cast.bestow_all(held, Enchantment(conditions=ENTANGLED), "the plants hold {what} fast")


def _nausea(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """Everyone staggers out at once, so that only the time after leaving counts (ruling lingering-areas)."""
    for victim in victims:
        if not cast.reaches(victim):
            continue
        time = timespan(tag.get("success" if cast.saved(victim, save="poison") else "fail"))
        rounds = cast.roll(DURATION, time, target=victim) if time.dice else time.bonus
        cast.note("{who} is helpless with nausea for {number:round}", victim, rounds)
        cast.bestow(victim, Enchantment(conditions=NAUSEATED), rounds)


@dataclass(frozen=True, kw_only=True)
class Silenced(Enchantment):
    """The silence lies on a spot, or goes about with the figure that it `follows`."""

    conditions: int = SILENCED
    radius: int = 0
    spot: int = 0
    follows: int = NOBODY

    def upkeep(self, fight: Fight, me: Figure) -> None:
        centre = self.spot if self.follows == NOBODY else fight.field.where(fight.figures[self.follows])
        if abs(fight.field.where(me) - centre) > self.radius:
            end(fight, me, self, "{who} is out of the silence")


def _silence(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """Aimed at one foe, it allows him a save. Cast on a place, by naming several, it allows none (ruling silence)."""
    aimed, centre = cast.declaration.targets, victims[0]
    on_one = len(aimed) < 2 and (not aimed or aimed[0] == centre.index)
    if on_one and centre.side != cast.caster.side:
        if not cast.overcomes(centre):
            cast.note("the silence falls harmlessly behind {who}", centre)
            return
        hushed = [centre, *(victim for victim in victims[1:] if cast.reaches(victim))]
    else:
        hushed = [victim for victim in victims if cast.reaches(victim)]
    for victim in hushed:
        spoil(cast.fight, victim)
    silenced = Silenced(
        radius=int(float(tag.get("radius")) * FEET_TO_THE_INCH),
        spot=cast.fight.field.where(centre),
        follows=centre.index if on_one else NOBODY,
    )
    cast.bestow_all(hushed, silenced, "silence falls on {what}")


WORKINGS = {
    "web": Working(_web, at_foe, "save burn", "dodge", _intangible),
    "entangle": Working(_entangle, at_foe, unfit=_intangible),
    "nausea": Working(_nausea, at_foe, "save fail success", "gas poison", lifeless),
    "silence": Working(_silence, at_foe, "radius"),
}
