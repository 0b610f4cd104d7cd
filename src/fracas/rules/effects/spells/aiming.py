"""Whom a spell falls on: range, touch, and fit targets (ruling spell-targets)."""

from functools import lru_cache

from fracas.books.weapons import Weapon
from fracas.model.conditions import FLED, GONE, HELPLESS, OUT, PETRIFIED
from fracas.model.declarations import APPROACHES, CHARGE, Declaration
from fracas.model.effects import Blow
from fracas.model.field import REACH
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Rule
from fracas.rules.combat.attack import CANNOT_MISS, roll_to_hit
from fracas.rules.effects.spells.magic import Magic
from fracas.rules.field import areas, crowding
from fracas.rules.state.hooks import deflected

IS_GONE = Rule("{target} is gone, and the {what} is wasted", "ruling retarget")
HAS_FALLEN = Rule("{target} is already out of the fight, and {who} lets the {what} go to waste", "ruling retarget")
NO_TARGET = Rule("the {what} finds nobody to work on, and is wasted", "ruling spell-targets")
MISSED = Rule("{what}", "ruling spell-targets")
WASTED = Rule("{what}: it is wasted", "ruling spell-targets")
TOO_MANY = Rule("it can be cast on only {number}, which leaves out {what}", "ruling spell-targets")
CHOSEN = Rule("nobody was named, so by default it is cast on {what}", "ruling spell-targets")

_ANY_PLUS = 10  # A spell's touch needs no magic weapon.


def reach(fight: Fight, magic: Magic) -> int:
    """How far off a target may be, in feet. A cone reaches its own length, and a ball its radius beyond the range."""
    if magic.aim.touch:
        return fight.field.reach
    return _reach(magic, fight.field.inch)


@lru_cache(maxsize=4096)
def _reach(magic: Magic, inch: int) -> int:
    feet = magic.aim.area.feet
    return max(REACH, int(magic.aim.inches * inch) + feet // 2 if magic.aim.inches else feet)


def out_of_reach(
    fight: Fight, caster: Figure, magic: Magic, declaration: Declaration, target: Figure, nearer: int = 0
) -> str:
    """`nearer` is the feet that it may yet come."""
    if target is caster:
        return ""
    feet = fight.field.distance(caster, target) if declaration.distance is None else declaration.distance
    touch = magic.aim.touch
    if fight.field.zones and not magic.frees and (zone := fight.field.screen(caster, target, not magic.aim.area.room)):
        return f"the {zone.name} hides {target.name} from {caster.name}"
    if magic.lingering.drift or magic.lingering.at_caster:
        return ""
    if feet - nearer > (most := reach(fight, magic)):
        limit = "needs a touch" if touch else f"reaches {most} ft"
        in_time = f" and can come only {nearer} ft nearer in time" if nearer else ""
        return f"{target.name} is {feet} ft away{in_time}, and {magic.name} {limit}"
    if is_screened(magic, caster, target):
        return f"{caster.name} cannot touch {target.name} past the front rank"
    return ""


def is_screened(magic: Magic, caster: Figure, target: Figure) -> bool:
    return magic.aim.touch and target.side != caster.side and caster.rank + target.rank > 2


def _beyond(magic: Magic) -> int:
    return GONE & ~PETRIFIED if magic.aim.stone else GONE


def _unfit(magic: Magic, target: Figure) -> str:
    why = magic.unfit(target)
    return why and f"{magic.name} does not work on {target.name}, who is {why}"


def refusal(fight: Fight, caster: Figure, magic: Magic, declaration: Declaration, segments: int) -> str:
    """It is enough that one target will do. One who is on the way may be in range after so many segments."""
    aim = magic.aim
    named = [fight.figures[index] for index in declaration.targets]
    if aim.whom == "self" and any(target is not caster for target in named):
        return f"{magic.name} works only on its caster"
    if aim.whom in ("self", "around") or not (named or aim.hostile):
        return ""
    reason = ""
    for target in named or nearest_foes(fight, caster):
        coming = target.declaration.kind in APPROACHES and target.side != caster.side
        why = f"{target.name} is gone" if target.settled & _beyond(magic) else ""
        why = why or ("" if aim.area.room else _unfit(magic, target))
        nearer = int(fight.field.pace(target, target.declaration.kind == CHARGE) * segments) if coming else 0
        why = why or out_of_reach(fight, caster, magic, declaration, target, nearer)
        if not why:
            return ""
        reason = reason or why
    return reason


def nearest_foes(fight: Fight, caster: Figure) -> list[Figure]:
    """Its own opponent, and then the nearest."""
    sides = (foes for side, foes in enumerate(crowding.known_to(fight, caster)) if side != caster.side)
    foes = [fight.figures[index] for index in caster.engaged] + [f for foes in sides for f in foes[: crowding.IN_VIEW]]
    return sorted(foes, key=lambda foe: (foe.index != caster.target, fight.field.distance(caster, foe), foe.rank))


def subjects(fight: Fight, caster: Figure, magic: Magic, declaration: Declaration) -> list[Figure]:
    """Those that it works on, now that it goes off. The log is told why anyone is left out."""
    aim = magic.aim
    if aim.whom == "self":
        return [caster]
    if aim.whom == "around":
        if declaration.area_named:
            return [figure for index in declaration.targets if not (figure := fight.figures[index]).conditions & GONE]
        return _near(fight, caster, fight.present, aim.area.feet // 2)[: aim.most]
    targets = _targets(fight, caster, magic, declaration)
    if not targets or aim.whom == "ground":
        return targets[:1]
    if aim.whom == "area":
        aimed = declaration if declaration.targets else declaration._replace(targets=(targets[0].index,))
        targets = areas.caught(fight, caster, aimed, *aim.area, magic.name, aim.burst)
    elif aim.area.room and not declaration.area_named:
        comrades = fight.standing[targets[0].side]
        targets = _near(fight, targets[0], comrades, aim.area.feet // 2)[: aim.most]
        fight.note(areas.BY_DEFAULT, what=areas.roll_call(targets))
    fit = _fit(fight, magic, targets)
    if aim.whom == "area":
        return fit
    if len(fit) > aim.most:
        fight.note(TOO_MANY, what=areas.roll_call(fit[aim.most :]), number=aim.most)
    if aim.hostile and magic.aim.touch:
        return [target for target in fit[:1] if _touches(fight, caster, magic, target)]
    return fit[: aim.most]


def _near(fight: Fight, centre: Figure, figures: list[Figure], radius: int) -> list[Figure]:
    near = [f for f in figures if f is not centre and fight.field.distance(centre, f) <= radius]
    near.sort(key=lambda figure: fight.field.distance(centre, figure))
    return [figure for figure in (centre, *near) if not figure.conditions & GONE]


def _targets(fight: Fight, caster: Figure, magic: Magic, declaration: Declaration) -> list[Figure]:
    """Those named who can still be reached; or, if none was named, the caster or the nearest fit foe."""
    name, aim = magic.name, magic.aim
    if not declaration.targets:
        if not aim.hostile:
            return [caster]
        for foe in nearest_foes(fight, caster):
            if not (magic.unfit(foe) or out_of_reach(fight, caster, magic, declaration, foe)):
                if not aim.area.room:
                    fight.note(CHOSEN, what=foe.name)
                return [foe]
        fight.note(NO_TARGET, what=name)
        return []
    named = [fight.figures[index] for index in declaration.targets]
    lost = _beyond(magic) | (OUT if declaration.careful and aim.hostile else 0)
    # An area is aimed at a place, which is still there when whoever stood in it has fallen.
    at_a_place = aim.area.room and aim.hostile and not declaration.area_named
    present = [target for target in named if not target.conditions & (FLED if at_a_place else lost)]
    if not present:
        fight.note(IS_GONE if named[0].conditions & GONE else HAS_FALLEN, caster, named[0], name)
        return []
    reasons = [out_of_reach(fight, caster, magic, declaration, target) for target in present]
    if aim.area.room and not all(reasons):
        return present
    for reason in list(filter(None, reasons))[:1]:
        fight.note(WASTED if all(reasons) else MISSED, what=reason)
    return [target for target, reason in zip(present, reasons, strict=True) if not reason]


def _fit(fight: Fight, magic: Magic, targets: list[Figure]) -> list[Figure]:
    groups: dict[str, list[Figure]] = {}
    for target in targets:
        groups.setdefault(magic.unfit(target), []).append(target)
    fit = groups.pop("", [])
    for why, unfit in groups.items():
        fight.note(MISSED, what=f"{magic.name} does not work on {areas.roll_call(unfit)}: {why}")
    return fit


def _touches(fight: Fight, caster: Figure, magic: Magic, target: Figure) -> bool:
    """A foe has to be hit, as with a bare hand. A miss wastes the spell (ruling touch-spells)."""
    hand = Weapon("touch", natural=True, plus=_ANY_PLUS)
    if deflected(fight, target, caster, hand.harm):
        return False
    facing = caster.declaration.facing or "front"
    if target.settled & HELPLESS:
        fight.note(CANNOT_MISS, caster, target, hand.name)
    elif not roll_to_hit(fight, caster, target, hand, facing, {})[0]:
        return False
    blow = Blow(caster, target, hand, facing)
    return not any(effect.dodges(fight, blow) for effect in target.effects)
