"""Acts, and where each comes in the round."""

from typing import Final, Literal, NamedTuple

from fracas.model.rule import Rule

# Stages
HOLDS, HASTE, FIRST, MIDDLE, LAST, SLOW = -2, -1, 0, 0.5, 1, 2
# Classes
CONTACT, ORDINARY, TIMED = 0, 1, 2
# The order within a contact
SET_WEAPONS, RUSHES, BY_LENGTH, ARRIVALS = range(4)
WAITING_SEGMENT: Final = 14

Role = Literal["", "arrival", "move", "answer", "extra", "result", "begin", "turn", "chosen", "struggle"]


class Place(NamedTuple):
    """Acts come in the order of their places, which compare field by field, the lower first."""

    stage: float
    segment: int
    class_: int
    at_contact: int = 0
    minus_length: float = 0  # At contact the longer weapon is first.
    minus_die: int = 0  # Anywhere else, the higher die.
    follows: bool = True  # False for a weaponless attack that leads its own side.


class Slot(NamedTuple):
    """What the log says of an act's place. `role` tells apart the acts that one declaration can give rise to."""

    segment: int
    why: Rule
    die: int = 0
    against: int = 0
    role: Role = ""
    routine: int = 1
    routines: int = 1
    factor: int = 0


class Act(NamedTuple):
    who: int
    slot: Slot


class Batch(NamedTuple):
    """Weaponless attacks on one foe, which are made as one step."""

    acts: tuple[Act, ...]


Placed = tuple[Place, Slot]
Blocks = dict[Place, list[Act]]  # The acts that are level, in the order declared.
