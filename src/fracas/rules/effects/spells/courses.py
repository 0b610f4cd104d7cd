"""What a spell's `cast` says of how it goes on: on the ground, or round after round."""

from typing import NamedTuple

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments
from fracas.books.units import FEET_TO_THE_INCH


class Lingering(NamedTuple):
    """What a spell leaves on the ground (ruling zones).

    It `works` on a figure in `each_round`, `once` as it comes in, or for as long as it is `inside`. What lingers after
    a spell on an area is a `snare` or works `inside`.
    """

    works: str = ""
    wall: bool = False
    opaque: bool = False
    at_caster: bool = False
    follows: bool = False
    drift: int = 0  # Feet a round.
    heat: tuple[tuple[int, Amount], ...] = ()  # Damage to those so many feet beyond a wall.
    pool: Amount | None = None  # The hit points that it can take in all.
    proof: bool = False


class Course(NamedTuple):
    """How a spell goes on, beyond its first going off."""

    repeats: int = 0  # Every so many rounds.
    seeks: bool = False  # Each time it is aimed afresh.
    die: int = 0  # Rolled for each victim, to choose among its outcomes.
    twice_on: int = 0
    needs: str = ""  # Something that only the referee knows to be there.


NO_ZONE, AT_ONCE = Lingering(), Course()


def lingering_of(arguments: Arguments, whom: str) -> Lingering:
    if whom == "area":
        works = arguments.choice("lingers", ("snare", "inside"), "")
        return Lingering(works, follows=bool(works) and arguments.flag("follows"))
    if whom != "ground":
        return Lingering()
    heat = arguments.bands("heat")
    return Lingering(
        arguments.choice("works", ("each_round", "once", "inside"), "each_round"),
        wall=arguments.flag("bars") or arguments.text("on") == "wall",
        opaque=arguments.flag("opaque"),
        at_caster=not arguments.text("range"),
        drift=int(arguments.inches("drift") * FEET_TO_THE_INCH),
        heat=tuple(
            (int(arguments.inches("heat", top) * FEET_TO_THE_INCH), arguments.dice("heat", dice) or Amount())
            for top, dice in heat
        ),
        pool=arguments.dice("hundreds"),
        proof=not arguments.flag("dispelled", True),
    )


def course_of(arguments: Arguments) -> Course:
    every = arguments.time("repeats")
    return Course(
        every.in_rounds(every.dice.least) if every else 0,
        arguments.flag("seeks"),
        arguments.number("die", 2, 100, 0),
        arguments.number("twice_on", 2, 100, 0),
        " ".join(arguments.words("needs")),
    )
