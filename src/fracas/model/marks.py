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
HAS_COUNTERED = 1 << 11
FENDED_OFF = 1 << 12
LOOKS_BACK = 1 << 13  # Its act ignores what is done to it meanwhile (ordering, step 10).
HURT = 1 << 14
HURT_BY_TARGET = 1 << 15
NEWLY_BRUISED = 1 << 16
NEWLY_DOWN = 1 << 17
DELAYED = 1 << 18
CLAIMED = 1 << 19  # Someone has set out to reach it, or taken aim at it.
FINISHING = 1 << 20  # It declared against a foe who was already out of the fight.
WAS_DELAYED = 1 << 21
SKIPS = 1 << 22  # The referee has taken away the rest of its round.
FROM_AFAR = 1 << 23  # It began this surprise segment too far off to step up and strike.
UNDER_WAY = 1 << 24  # Its Unearthed Arcana attack has begun, and what happens at the same moment cannot stop it.
STALKING = 1 << 25  # It is creeping up for a backstab, and has not yet engaged.
DISARMED = 1 << 26  # Its weapon is on its way to the ground, but may finish a blow struck at the same moment.
# The repeats that the result tables have granted it, in its own attack and its counter together.
OVERBORE_AGAIN = 1 << 27
OVERBORE_YET_AGAIN = 1 << 28
GRAPPLED_AGAIN = 1 << 29
# Where the round goes turn by turn.
UNDECIDED = 1 << 40  # It will say what it does when its turn comes.
CHOSE_LATE = 1 << 41
TURN_TAKEN = 1 << 42
READY = 1 << 43  # Its turn found nobody in reach, so it may still meet a charge.
FAIR_GAME = 1 << 44  # It is not surprised, and yet can be attacked in this surprise segment.
