"""Spells that cheat the eye: invisibility, mirror image, blindness and colour spray."""

from dataclasses import dataclass, replace

from fracas.books.amounts import Amount, amount
from fracas.books.tags import Tag
from fracas.books.weapons import Harm
from fracas.model.conditions import BLIND, INVISIBLE, SENSELESS, UNCONSCIOUS
from fracas.model.effects import Blow
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll
from fracas.rules.spells.working import AFFECTED, DURATION, Cast, Enchantment, Working, at_foe, at_friend, end, timespan
from fracas.rules.state.changes import come_round, lift
from fracas.rules.state.spoiling import spoil
from fracas.rules.state.stunning import stun_briefly

IMAGES = Roll("images", "number of images", "PHB")
WHICH_IMAGE = Roll("image", "pick among the images (1 is the real one)", "PHB")
STUN = Roll("duration", "duration in segments", "PHB")

_SAVES_FROM = 6  # Hit dice at which anyone saves against colour spray.
_BLINDS_UP_TO = 2  # Hit dice above the caster's level.


@dataclass(frozen=True, kw_only=True)
class Unseen(Enchantment):
    conditions: int = INVISIBLE
    until_attack: bool = True

    def turned_hostile(self, fight: Fight, me: Figure) -> None:
        if self.until_attack:
            end(fight, me, self, "{who} attacks, which ends the {what}")


def _invisible(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    unseen = Unseen(until_attack=tag.get("ends") == "attack")
    until = ", until they attack" if unseen.until_attack else ""
    cast.bestow_all(subjects, unseen, f"attacks on {{what}} are at {tag.number('to_hit'):+d}{until}")


@dataclass(frozen=True, kw_only=True)
class Images(Enchantment):
    """A blow that hits may have hit an image (ruling mirror-image)."""

    count: int = 0

    def dodges(self, fight: Fight, blow: Blow) -> bool:
        return self._fools(fight, blow.target, blow.attacker)

    def deflects(self, fight: Fight, me: Figure, attacker: Figure, harm: Harm) -> bool:
        return "weaponless" in harm.kinds and self._fools(fight, me, attacker)

    def _fools(self, fight: Fight, me: Figure, attacker: Figure) -> bool:
        if fight.dice.roll(WHICH_IMAGE, attacker, Amount((self.count + 1,)), target=me) == 1:
            fight.note(self.rule("it is the real {who}"), me)
            return False
        fight.note(self.rule("it is an image, which vanishes; {who} has {number} left"), me, number=self.count - 1)
        if self.count > 1:
            me.swap(self, replace(self, count=self.count - 1))
        else:
            lift(fight, me, self)
        return True


def _images(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    count = cast.roll(IMAGES, amount(tag.get("count")))
    cast.bestow_all(subjects, Images(count=count), f"{{what}} has {count} image{'s' * (count > 1)}")


def _eyeless(tag: Tag, figure: Figure) -> str:
    return "without sight" if figure.sheet.shape == "shapeless" or figure.conditions & BLIND else ""


def _blind(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    blinded = [victim for victim in victims if cast.overcomes(victim)]
    cast.bestow_all(blinded, Enchantment(conditions=BLIND), f"{{what}} attacks at {tag.number('to_hit'):+d}")


@dataclass(frozen=True, kw_only=True)
class Dazzled(Enchantment):
    conditions: int = UNCONSCIOUS

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        """Once its wounds keep it senseless, the end of the spell must not wake it."""
        if me.hp <= 0:
            me.effects = tuple(effect for effect in me.effects if effect is not self)

    def ended(self, fight: Fight, me: Figure) -> None:
        come_round(fight, me)


def _colour_spray(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    """It goes from one to the next until the caster's level in hit dice is spent (ruling colour-spray)."""
    left = cast.level
    awake = [victim for victim in victims if not victim.conditions & SENSELESS]
    for victim in awake[: cast.roll(AFFECTED, amount(tag.get("count")))]:
        if left <= 0:
            cast.note("its {number} hit dice are spent", number=cast.level)
            return
        dice = victim.sheet.level
        left -= max(dice, 1)
        if not cast.reaches(victim) or ((dice > cast.level or dice >= _SAVES_FROM) and cast.saved(victim)):
            continue
        spoil(cast.fight, victim)
        if dice <= cast.level:
            cast.bestow(victim, Dazzled(), cast.roll(DURATION, timespan(tag.get("unconscious")), target=victim))
        elif dice <= cast.level + _BLINDS_UP_TO:
            rounds = cast.roll(DURATION, timespan(tag.get("blind")), target=victim)
            cast.bestow(victim, Enchantment(conditions=BLIND), rounds)
        else:
            stun_briefly(cast.fight, victim, cast.roll(STUN, timespan(tag.get("stun")), target=victim), cast.source)


WORKINGS = {
    "invisible": Working(_invisible, at_friend, "to_hit ends radius"),
    "images": Working(_images, at_friend, "count"),
    "blind": Working(_blind, at_foe, "to_hit", unfit=_eyeless),
    "color_spray": Working(_colour_spray, at_foe, "count unconscious blind stun", unfit=_eyeless),
}
