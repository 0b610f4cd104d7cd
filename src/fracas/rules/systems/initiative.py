"""The initiative systems. Only these know who rolls which die."""

from collections.abc import Collection
from functools import lru_cache
from operator import attrgetter
from typing import ClassVar

from fracas.model import declarations as d
from fracas.model.conditions import SLOWED
from fracas.model.events import Initiative
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.places import Blocks
from fracas.model.ruleset import InitiativeSystem
from fracas.rules.combat import routines
from fracas.rules.sequence import order, placing
from fracas.rules.sequence.initiative_dice import InitiativeDice, RolledDie
from fracas.rules.systems import house_initiative as house

_TIMED = d.APPROACHES | d.VOLLEYS | {d.CAST, d.USE}


class DmgInitiative:
    """A d6 for each side, and the book's segments. Override `roll` for other dice, or `place` for other timing."""

    sort = staticmethod(order.sort)
    moves_whole: ClassVar[bool] = False
    casting_takes_time: ClassVar[bool] = True
    only_wounds_spoil: ClassVar[bool] = False

    def delays(self, caster: Figure) -> bool:
        return False

    def place(self, fight: Fight, actors: tuple[int, ...]) -> Blocks:
        unusual = {}
        for index in actors:
            if not routines.is_plain(fight, figure := fight.figures[index]):
                unusual[index] = figure
        dice = self.roll(fight, unusual.values())
        if fight.log:
            fight.tell(Initiative(tuple((one.name, one.face) for one in dice.rolled.values())))
        return placing.place_all(fight, actors, unusual, dice)

    def roll(self, fight: Fight, unusual: Collection[Figure]) -> InitiativeDice:
        """Step 1. The `unusual` are those who mean to do anything but strike one plain blow."""
        faces = fight.dice.initiative(fight.sides, bool(unusual) and _faces_matter(fight, unusual))
        if fight.lurking:
            present = {figure.side for figure in fight.present}
            faces = [face * (side in present) for side, face in enumerate(faces)]
        return _by_side(fight.sides, tuple(faces))


def _faces_matter(fight: Fight, figures: Collection[Figure]) -> bool:
    """Whether anything is timed in segments or adjusts its die. If not, only who rolled higher counts."""
    if len(fight.sides) > 2 or fight.ruleset.weaponless.modifies_initiative:
        return True
    return any(figure.declaration.kind in _TIMED or figure.conditions & SLOWED for figure in figures)


@lru_cache(maxsize=4096)
def _by_side(names: tuple[str, ...], faces: tuple[int, ...]) -> InitiativeDice:
    return InitiativeDice(
        {side: RolledDie(name, side, faces[side]) for side, name in enumerate(names)}, attrgetter("side")
    )


INITIATIVES: dict[str, InitiativeSystem] = {
    "dmg": DmgInitiative(),
    "osric": house.OsricInitiative(),
    "side": house.SideInitiative(),
    "individual": house.IndividualInitiative(),
    "speed": house.SpeedInitiative(),
}
