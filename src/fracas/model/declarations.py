"""What a figure means to do this round."""

from typing import Final, Literal, NamedTuple

from fracas.model.sheet import Variable

STRIKE: Final = "strike"
SUBDUE: Final = "subdue"
BACKSTAB: Final = "backstab"
DISARM: Final = "disarm"
PUMMEL: Final = "pummel"
GRAPPLE: Final = "grapple"
OVERBEAR: Final = "overbear"
HOLD: Final = "hold"  # Keep the hold it has.
CLOSE: Final = "close"
CHARGE: Final = "charge"
SET: Final = "set"
BRACE: Final = "brace"
SHOOT: Final = "shoot"
THROW: Final = "throw"
CAST: Final = "cast"
USE: Final = "use"  # A power of its own, such as breath.
DRINK: Final = "drink"
TURN: Final = "turn"
PARRY: Final = "parry"
FALL_BACK: Final = "fall back"
FLEE: Final = "flee"
SURRENDER: Final = "surrender"
STAND: Final = "stand"
BIND: Final = "bind"
WAKE: Final = "wake"
DRAW: Final = "draw"
PICK_UP: Final = "pick up"
PARLEY: Final = "parley"
WAIT: Final = "wait"
FLY: Final = "fly"  # Over its target, if it has one, and to the height given as its `distance`.
HIDE: Final = "hide"
MOUNT: Final = "mount"
DISMOUNT: Final = "dismount"

BLOWS = frozenset({STRIKE, SUBDUE, BACKSTAB, DISARM})
WEAPONLESS = frozenset({PUMMEL, GRAPPLE, OVERBEAR})
MELEE = BLOWS | WEAPONLESS | {HOLD}
APPROACHES = frozenset({CLOSE, CHARGE})
VOLLEYS = frozenset({SHOOT, THROW})
AIMED = MELEE | APPROACHES | VOLLEYS  # These go for one foe, whom the figure keeps as its target.
UNAIMED_FEATS = frozenset({"self-healing", "shape", "evasion", "music"})  # Each is a `use`.

Facing = Literal["front", "flank", "rear flank", "rear"]
# What a pummel can be made with. Kicks and larger objects matter only under UA's System II.
PUMMELS = ("fist", "mailed fist", "butt", "pommel", "kick", "body", "chair")


class Declaration(NamedTuple):
    """A kind of action and its particulars. With no `targets`, tactics choose.

    `using` is a carried weapon's title, one of PUMMELS or FLASKS, a spell, a potion or a power.
    """

    kind: str
    targets: tuple[int, ...] = ()
    using: str = ""
    off_hand: str = ""  # The title of a blow's second weapon.
    variable: Variable | None = None
    area_named: bool = False  # The targets are all that the spell's area holds, not its aiming point.
    careful: bool = False  # A spell or a rock is kept off friends who come in its way, and off fallen foes.
    # The referee's word on position, for this attack.
    facing: Facing | None = None
    cover: int = 0
    concealment: int = 0
    distance: int | None = None
    ready: bool = False  # Weapon and ammunition were ready, for a surprise segment.
    mode: str = ""  # The weaponless attack that a charge ends in; `parry` or `strike` while falling back.
    source: str = ""  # `scroll` or `wand`, for a spell that is not cast from memory.
    sort: str = ""  # Which breath, for a creature that has two; or which arrow.
    charges: int = 0  # What a staff or rod is to spend on a hit.
    guard: int = 0  # How much of a defender's plus goes to AC.

    @property
    def is_spell(self) -> bool:
        """It is cast from memory or read from a scroll, and is no device or power."""
        return self.kind == CAST and self.source in ("", "scroll")

    @property
    def attack(self) -> str:
        """Its kind or, for a charge that ends in a weaponless attack, that."""
        return (self.kind == CHARGE and self.mode) or self.kind
