"""What the fight remembers of the choices that tactics have made, since tactics themselves write nothing."""

from dataclasses import dataclass

from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.conditions import OUT
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.rules.state.changes import lay

# Only what some later choice asks about is kept, since exact odds must tell apart all positions that differ.
KINDS = frozenset({d.SET, d.GRAPPLE, d.OVERBEAR, d.BIND, d.THROW})


@dataclass(frozen=True, kw_only=True)
class StoodReady(Effect):
    """It chose to set its weapon last round."""

    id = "stood-ready"


@dataclass(frozen=True, kw_only=True)
class Wrestled(Effect):
    """It chose to grapple or overbear last round, under a system in which neither does damage."""

    id = "wrestled"


def remember(fight: Fight, figure: Figure) -> None:
    declaration = figure.declaration
    if declaration.kind == d.SET:
        lay(fight, figure, StoodReady(rounds=2))
    elif declaration.kind in (d.GRAPPLE, d.OVERBEAR) and not fight.ruleset.weaponless.every_mode_hurts:
        lay(fight, figure, Wrestled(rounds=2))
    elif declaration.kind in (d.BIND, d.THROW, d.STRIKE, d.CLOSE, d.WAKE, d.FLEE):
        for index in declaration.targets:
            if fight.figures[index].conditions & OUT:
                fight.figures[index].marks |= marks.CLAIMED
