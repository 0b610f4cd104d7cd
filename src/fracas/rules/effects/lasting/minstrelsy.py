"""A bard's verse and music (PHB 118; ruling bard-song)."""

from dataclasses import dataclass

from fracas.books import skills
from fracas.books.arguments import Arguments
from fracas.books.units import ROUNDS_TO_THE_TURN
from fracas.books.weapons import Harm
from fracas.model.conditions import CHARMED, GONE, OUT
from fracas.model.declarations import CAST, USE, Declaration
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Roll, Rule
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.feat import Feat
from fracas.rules.effects.lasting.bonuses import Bonus, Faced
from fracas.rules.effects.power import DISTRACTED, Power, immune_to
from fracas.rules.effects.vocabulary import kind
from fracas.rules.field import crowding
from fracas.rules.state.changes import lay, lift

SOURCE = "PHB 118"
MUSIC = Harm("bard's music", frozenset({"charm", "mind"}))
CHARM = Roll("charm", "to charm", SOURCE, 100)
LEVEL = Rule("level", SOURCE)
INSPIRES = Rule("the verse of {who} gives friends +1 to hit and +10% morale, for a turn", SOURCE)

_EARSHOT = 40
_WORTH_PLAYING_TO = 1.5  # To tactics, the foes that he must expect to overcome before their saves.
_INSPIRED = Bonus(name="inspired", cause="bard's verse", source=SOURCE, to_hit=1, spirit=2)


@dataclass(frozen=True, kw_only=True)
class Reciting(Effect):
    """He has kept up his verse for one round."""

    id = "reciting"


def _plays(bard: Figure) -> bool:
    return bard.declaration.kind == USE and bard.declaration.using == Music.called


class Verse(Power):
    """He recites whenever his voice is free, so it takes no declaration."""

    def upkeep(self, fight: Fight, me: Figure) -> None:
        begun = me.effect(Reciting)
        if begun:
            lift(fight, me, begun)
        if me.conditions & DISTRACTED or me.declaration.kind == CAST or _plays(me):
            return
        friends = (one for one in fight.standing[me.side][: crowding.IN_VIEW] if one is not me)
        uninspired = [one for one in friends if not any(effect.name == _INSPIRED.name for effect in one.effects)]
        if uninspired and not begun:
            lay(fight, me, Reciting())
        elif uninspired:
            fight.note(INSPIRES, me)
            for friend in uninspired:
                # Those after him in the list have this round's upkeep still to come.
                lay(fight, friend, _INSPIRED.but(by=me.index, rounds=ROUNDS_TO_THE_TURN + (friend.index > me.index)))


@kind("verse")
def verse(arguments: Arguments) -> tuple[Power]:
    return (Verse(),)


@dataclass(frozen=True, kw_only=True)
class Entranced(Effect):
    """It stands listening until it is hurt, or the music stops."""

    id = "entranced"
    name: str = "entranced"
    conditions: int = CHARMED

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        lift(fight, me, self, SOURCE)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        bard = fight.figures[self.by]
        if bard.conditions & DISTRACTED or not _plays(bard):
            lift(fight, me, self, SOURCE)

    def aftermath(self, fight: Fight, me: Figure) -> None:
        fight.hand_over(me, "entranced", f"it listens for as long as {fight.figures[self.by].name} plays")


@dataclass(frozen=True, kw_only=True)
class Music(Feat):
    called = "music"
    chance: int

    def hindrance(self, fight: Fight, me: Figure, target: Figure | None) -> str:
        return f"{me.name} is held or silenced, and cannot play" if me.conditions & DISTRACTED & ~OUT else ""

    def _audience(self, fight: Fight, me: Figure) -> list[Figure]:
        near = (foe for foe in crowding.foes_in_view(fight, me) if fight.field.distance(me, foe) <= _EARSHOT)
        heard = Faced(what=f"music of {me.index}")
        return [
            foe for foe in near if heard not in foe.effects and foe.sheet.intelligence and not immune_to(foe, MUSIC)
        ]

    def perform(self, fight: Fight, me: Figure, target: Figure | None) -> None:
        delivery = Delivery(fight, me, MUSIC, SOURCE)
        for foe in self._audience(fight, me):
            lay(fight, foe, Faced(what=f"music of {me.index}"))
            caught = not foe.conditions & GONE and fight.dice.at_most(CHARM, me, {LEVEL: self.chance}, foe)
            if caught and delivery.reaches(foe) and not delivery.saved(foe, "spell"):
                lay(fight, foe, Entranced(by=me.index), SOURCE)

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        """To a crowd, if he is not in melee; and on, while any listen and a friend is fighting the rest."""
        if me.engaged or not fight.round or me.sheet.orders.manner or self.hindrance(fight, me, None):
            return None
        if len(self._audience(fight, me)) * self.chance >= 100 * _WORTH_PLAYING_TO:
            return self.at()
        fought = any(friend.engaged for friend in fight.standing[me.side][: crowding.IN_VIEW])
        listeners = (one.effect(Entranced) for one in fight.figures if one.conditions & CHARMED)
        return self.at() if fought and any(held and held.by == me.index for held in listeners) else None


@kind("bardic_charm")
def bardic_charm(arguments: Arguments) -> tuple[Power]:
    return (Music(chance=skills.bards_charm(arguments.origin.level)),)
