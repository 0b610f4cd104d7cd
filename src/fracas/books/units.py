"""The game's measures (PHB 39)."""

SEGMENTS = 10  # To the round.
ROUNDS_TO_THE_TURN = 10
FEET_TO_THE_INCH = 10  # Outdoors a range is in yards, but an area is no larger.
PERCENT_TO_THE_POINT = 5  # A point on a d20, where the roll is a d100 (rulings morale-bonus and bless-morale).
