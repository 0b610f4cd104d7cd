"""Initiative as living tables play it: OSRIC's segments, side by side, a die each, and a die each with speed."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from fracas.books.units import SEGMENTS
from fracas.model import declarations as d
from fracas.model import marks
from fracas.model.dice import Leads, Roller
from fracas.model.events import AND_THE_REST, Initiative
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.places import MIDDLE, Slot
from fracas.model.rule import Roll, Rule, named
from fracas.rules.combat import routines, slots
from fracas.rules.effects.spells import casting
from fracas.rules.sequence import placing
from fracas.rules.sequence.initiative_dice import InitiativeDice, RolledDie
from fracas.rules.systems.counted import Count, Counted, only_order_matters

OSRIC_DIE = Roll("initiative", "initiative", "OSRIC", 6)
HOUSE_DICE = {f"d{sides}": Roll("initiative", "initiative", "ruling initiative-system", sides) for sides in (10, 6)}

ENEMYS_DIE = Rule("segment {factor}, the enemy's die", "OSRIC")
AMONG_SIDES = Rule("segment {factor}, for a die of {die}", "ruling osric-sides")
SHOOTER = Rule("segment {factor}, moved from {against} by the shooter's DEX", "ruling osric-missile")
HELD = Rule("a held act comes in segment {factor}", "ruling osric-hold")
SIDE_WON = Rule("won initiative {die} to {against}", "ruling initiative-system")
SIDE_LOST = Rule("lost initiative {die} to {against}", "ruling initiative-system")
SIDE_TIED = Rule("initiative tied at {die}", "ruling initiative-system")
OWN_DIE = Rule("count {factor}, the initiative die", "ruling initiative-system")
WITH_DEXTERITY = Rule("count {factor}: rolled {die}, DEX {against:+d}", "ruling initiative-system")
_OSRIC_ROUTINES = {
    why: Rule(why.name, "ruling osric-routines")
    for why in (slots.FIRST_ROUTINE, slots.MIDDLE_ROUTINE, slots.LAST_ROUTINE)
}

HELD_SEGMENT = 7
# What an act adds under `speed`, where it has no speed factor or casting time of its own.
MISSILE, BREATH, NATURAL, LARGE_NATURAL, WAND, POTION, OTHER = 1, 1, 3, 6, 3, 4, 3


def _by_side(fight: Fight, faces: Sequence[int]) -> Sequence[int]:
    if fight.log:
        fight.tell(Initiative(tuple(zip(fight.sides, faces, strict=True))))
    return faces


def _best_hostile(fight: Fight, faces: Sequence[int], side: int) -> int:
    return max((face for other, face in enumerate(faces) if other != side and fight.standing[other]), default=0)


def _slowed_by_its_hands(fight: Fight, figure: Figure) -> int:
    """Unearthed Arcana adjusts a weaponless attacker's die, where the higher is the better."""
    if figure.declaration.kind not in d.WEAPONLESS or figure.target == NOBODY:
        return 0
    return -fight.ruleset.weaponless.initiative(fight, figure, fight.figures[figure.target])


def _with_hands(count: Count, change: int) -> Count:
    if not change:
        return count
    return count._replace(number=count.number + change, why=UNARMED, against=change)


UNARMED = Rule("at {factor}, with {against:+d} for the weaponless attack", "ruling ua-initiative")


class OsricInitiative(Counted):
    """A d6 a side, which gives the segment in which the other side acts."""

    casting_takes_time = True
    spell_ends = Rule("the casting ends in segment {factor}", "OSRIC")

    def counts(self, fight: Fight, actors: Sequence[Figure]) -> list[Count]:
        def leads() -> Leads | None:
            sooner = {
                (one.side, one.sheet.reaction * _shoots(one) - _slowed_by_its_hands(fight, one)) for one in actors
            }
            # Whoever is put later than its die may come before a held act or after it.
            return frozenset(sooner) if only_order_matters(actors) and all(by >= 0 for _, by in sooner) else None

        faces = _by_side(fight, fight.dice.initiative_order(OSRIC_DIE, fight.sides, leads))
        in_play = [face for side, face in enumerate(faces) if fight.standing[side]] or faces
        span, why = max(in_play) + min(in_play), ENEMYS_DIE if len(in_play) == 2 else AMONG_SIDES
        found = []
        for figure in actors:
            segment = span - faces[figure.side]
            if figure.sheet.reaction and _shoots(figure):
                count = Count(segment - figure.sheet.reaction, SHOOTER, faces[figure.side], segment)
            else:
                count = Count(segment, why, faces[figure.side])
            found.append(_with_hands(count, _slowed_by_its_hands(fight, figure)))
        return found

    def delays(self, caster: Figure) -> bool:
        return True

    def waiting(self, count: Count) -> Count:
        return Count(HELD_SEGMENT, HELD)

    def stage(self, figure: Figure, number: int, routines: int) -> tuple[float, Rule | None]:
        """First and last, as in the DMG (ruling osric-routines)."""
        placed = placing.stage(figure, 0, number, routines)
        if placed is None:
            return MIDDLE, None
        place, slot = placed
        return place.stage + number / 1000 * (place.stage > 1), _OSRIC_ROUTINES.get(slot.why, slot.why)


def _shoots(figure: Figure) -> bool:
    """One who has yet to choose is taken to, if it stands free with a bow or a sling in hand."""
    if not figure.marks & marks.UNDECIDED:
        return figure.declaration.kind in d.VOLLEYS
    return figure.weapon is not None and figure.melee_weapon is None and not figure.engaged


class SideInitiative(Counted):
    """A d6 a side, and the whole of the higher side first."""

    def counts(self, fight: Fight, actors: Sequence[Figure]) -> list[Count]:
        faces = _by_side(fight, fight.dice.initiative(fight.sides, faces_matter=False))
        by_side = []
        for side, die in enumerate(faces):
            against = _best_hostile(fight, faces, side)
            why = SIDE_WON if die > against else SIDE_LOST if die < against else SIDE_TIED
            by_side.append(Count(0, why, die, against, rank=-die))
        return [by_side[figure.side] for figure in actors]


class DmgInTurn(Counted):
    """The DMG's dice and casting times, for a table that does not declare its blows (ruling declarations)."""

    casting_takes_time = True
    only_wounds_spoil = False

    def counts(self, fight: Fight, actors: Sequence[Figure]) -> list[Count]:
        faces = _by_side(fight, fight.dice.initiative(fight.sides, faces_matter=not only_order_matters(actors)))
        rolled = {side: RolledDie(name, side, faces[side]) for side, name in enumerate(fight.sides)}
        dice = InitiativeDice(rolled, attrgetter("side"))
        places = sorted({place for place, _ in dice.usual.values()})
        by_side = {}
        for side, (place, slot) in dice.usual.items():
            rank = sum(other.segment == place.segment for other in places[: places.index(place)])
            by_side[side] = Count(place.segment, slot.why, slot.die, slot.against, rank)
        return [by_side[figure.side] for figure in actors]

    def spell(self, fight: Fight, figure: Figure, count: Count) -> Iterator[tuple[float, Count, Slot]]:
        """One that was declared begins with the round."""
        segments = casting.begin(fight, figure)
        slot = Slot(min(segments, SEGMENTS), slots.CASTING_TIME if segments <= SEGMENTS else slots.STILL_CASTING)
        yield MIDDLE, Count(segments, slot.why), slot


class IndividualInitiative(Counted):
    """A die each, less DEX."""

    casting_takes_time = True

    def counts(self, fight: Fight, actors: Sequence[Figure]) -> list[Count]:
        def count(figure: Figure, die: int) -> Count:
            return _with_hands(self.count(fight, figure, die), _slowed_by_its_hands(fight, figure))

        return list(map(count, actors, _own_dice(fight, actors, count)))

    def count(self, fight: Fight, figure: Figure, die: int) -> Count:
        reaction = figure.sheet.reaction
        return Count(die - reaction, WITH_DEXTERITY if reaction else OWN_DIE, die, -reaction)


class SpeedInitiative(IndividualInitiative):
    """A die each, less DEX, plus the time that the act takes."""

    casting_takes_time = False

    def count(self, fight: Fight, figure: Figure, die: int) -> Count:
        reaction, (added, what) = figure.sheet.reaction, _speed(fight, figure)
        dexterity = f", DEX {-reaction:+d}" if reaction else ""
        why = named(f"count {{factor}}: rolled {{die}}{dexterity}, {what} {{against:+d}}", OWN_DIE.source)
        return Count(die - reaction + added, why, die, added)


def _speed(fight: Fight, figure: Figure) -> tuple[int, str]:
    declaration = figure.declaration
    kind = declaration.attack
    if kind == d.CAST:
        segments = 0 if declaration.source == "wand" else casting.segments_needed(fight, figure)
        return (segments, "casting time") if segments else (WAND, declaration.source or "power")
    if kind in d.BLOWS or kind in (d.CHARGE, d.SET):
        factor = routines.speed_factor(fight, figure)
        if factor is not None:
            return factor, "speed factor"
        return LARGE_NATURAL if figure.sheet.size == "L" else NATURAL, "natural weapons"
    if kind in d.VOLLEYS:
        return MISSILE, "missile"
    if kind == d.USE and declaration.using == "breath":
        return BREATH, "breath"
    return (POTION, "potion") if kind == d.DRINK else (OTHER, "other act")


def _own_dice(fight: Fight, actors: Sequence[Figure], count: Callable[[Figure, int], Count]) -> list[int]:
    """One die serves a whole entry of monsters, but not its leaders and casters (ruling counts)."""
    by_side = fight.rulings.initiative_roll == "side"
    keys = [figure.side if by_side else _shared_by(fight, figure) for figure in actors]
    sharing: dict[object, list[Figure]] = {}
    for key, figure in sorted(zip(keys, actors, strict=True), key=lambda pair: pair[1].index):
        sharing.setdefault(key, []).append(figure)
    rollers: list[Roller] = [fight.sides[first.side] if by_side else first for first, *_ in sharing.values()]

    def leads() -> Leads | None:
        if not only_order_matters(actors):
            return None
        return frozenset((die, count(one, 0).number) for die, group in enumerate(sharing.values()) for one in group)

    rolled = fight.dice.initiative_order(HOUSE_DICE[fight.rulings.initiative_die], rollers, leads)
    faces = dict(zip(sharing, rolled, strict=True))
    if fight.log:
        names = (
            fight.sides[first.side] if by_side else first.name + AND_THE_REST * any(not one.sheet.rider for one in rest)
            for first, *rest in sharing.values()
        )
        fight.tell(Initiative(tuple(zip(names, faces.values(), strict=True))))
    return [faces[key] for key in keys]


def _shared_by(fight: Fight, figure: Figure) -> object:
    if figure.sheet.rider and figure.saddle != NOBODY:
        figure = fight.figures[figure.saddle]
    sheet = figure.sheet
    alone = sheet.player or sheet.leader or sheet.spells or not sheet.group
    return figure.index if alone else (figure.side, sheet.group)
