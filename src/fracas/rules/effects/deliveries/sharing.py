"""A power that also covers the friends about its bearer (ruling paladin-aura)."""

from dataclasses import dataclass

from fracas.books.arguments import Arguments
from fracas.books.units import FEET_TO_THE_INCH
from fracas.model.conditions import GONE
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.effects.power import Power
from fracas.rules.field.areas import neighbours
from fracas.rules.state.changes import lay

_MOST_COVERED = 12  # As many as have room in ten feet, with some to spare.


@dataclass(frozen=True, kw_only=True)
class Shared(Power):
    """Those within so many `feet` as a round begins have the power until it ends."""

    power: Power
    feet: int

    def opening(self, fight: Fight, me: Figure) -> None:
        lent = self.power.but(rounds=1, by=me.index, cause=self.cause, source=self.source)
        for friend in neighbours(fight, me, self.feet, _MOST_COVERED * self.feet // FEET_TO_THE_INCH):
            if lent not in friend.effects and not friend.conditions & GONE:
                lay(fight, friend, lent)


def shared(arguments: Arguments, power: Power) -> list[Power]:
    """The power and, if the tag gives a `radius`, what lends it to others."""
    feet = int(arguments.inches("radius") * FEET_TO_THE_INCH) if power.id else 0
    return [power, Shared(power=power, feet=feet)] if feet else [power]
