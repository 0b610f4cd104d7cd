"""What a figure has done or undergone in this round. Upkeep wipes them all."""

SURPRISED = 1 << 0
CASTING = 1 << 1
HAS_CAST = 1 << 2
CHARGING = 1 << 3
CLOSING = 1 << 4
BREAKING_OFF = 1 << 5
PARRYING = 1 << 6
BRACED = 1 << 7
TWO_WEAPONS = 1 << 8
SWEEPING = 1 << 9
HAS_STRUCK = 1 << 10
STRUCK_EARLY = 1 << 11  # Took a blow ahead of its turn, after fending off.
HAS_COUNTERED = 1 << 12
FENDED_OFF = 1 << 13
FACED_FEND = 1 << 14
LOOKS_BACK = 1 << 15  # Its act ignores what is done to it meanwhile (ordering, step 10).
HURT = 1 << 16
HURT_BY_TARGET = 1 << 17
NEWLY_BRUISED = 1 << 18
NEWLY_DOWN = 1 << 19
DELAYED = 1 << 20
SKIPS = 1 << 21  # The referee has taken away the rest of its round.
