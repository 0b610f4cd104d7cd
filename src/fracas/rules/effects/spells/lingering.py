"""The walls, clouds, webs and darkness that spells leave on the ground (rulings zones and walls)."""

from dataclasses import dataclass

from fracas.books.amounts import Amount
from fracas.books.arguments import Time
from fracas.model.conditions import GONE, OUT
from fracas.model.declarations import AIMED
from fracas.model.effects import LASTING, Zone
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.power import immune_to
from fracas.rules.effects.spells import aiming
from fracas.rules.effects.spells.magic import Magic
from fracas.rules.effects.spells.unfolding import kept, unfold
from fracas.rules.field import zones
from fracas.rules.state.changes import lift
from fracas.rules.state.durations import lasting


@dataclass(frozen=True, kw_only=True)
class SpellZone(Zone):
    id = "spell-zone"
    row: str
    spell_level: int
    from_a_wand: bool = False
    clear: frozenset[int] = frozenset()  # Those within it on whom it has done its work, or who stand at its edge.
    follows: int = NOBODY
    heading: int = 0  # Away from its caster.
    age: int = 0  # The ends of rounds that it has seen.
    pool: int = 0  # Hit points that it can still take, if they are counted.

    @property
    def magic(self) -> Magic:
        return kept(self.name, self.source, self.level, self.row, self.spell_level)

    def _delivery(self, fight: Fight, magic: Magic) -> Delivery:
        timeless = magic.lingering.works == "inside" or self.rounds == LASTING
        left = None if timeless else Time(Amount((), max(self.rounds - 1, 1)))
        return Delivery(fight, fight.figures[self.by], magic.harm, self.source, left, self.from_a_wand, lingering=True)

    def touches(self, fight: Fight, figure: Figure) -> None:
        magic = self.magic
        if figure.index in self.clear or not magic.outcomes or magic.unfit(figure):
            return
        works = magic.lingering.works
        if works != "each_round":
            fight.field.alter(self, clear=self.clear | {figure.index})
        after = fight.figures[figure.target] if figure.declaration.kind in AIMED and figure.target != NOBODY else None
        if after and self.skirted(fight.field.where(after)):
            return
        if magic.steps and not self._due(fight, figure):
            return
        delivery, before = self._delivery(fight, magic), figure.hp
        if works != "inside":
            fight.note(self.rule("{who} is in the {what}"), figure, what=self.name)
        unfold(delivery, magic, [figure], max(self.age, 1))
        if self.pool and figure.conditions & GONE:
            fight.field.alter(self, pool=self.pool - max(before, 0))
            if self.pool <= before:
                delivery.note("the {what} is spent")
                zones.remove(fight, self)

    def _due(self, fight: Fight, figure: Figure) -> bool:
        gates = (gate for _, gate, _ in self.magic.steps if gate.is_due(max(self.age, 1)))
        return any(gate.admitted(fight.figures[self.by], [figure]) for gate in gates)

    def skirted(self, spot: int) -> bool:
        return self.holds(spot) and self.magic.lingering.works == "snare"

    def moved(self, fight: Fight, figure: Figure) -> None:
        field = fight.field
        if figure.index == self.follows:
            self._shift(fight, field.where(figure))
            zones.work_on_those_in(fight, self.number)
        elif not self.holds(field.where(figure)):
            self._let_go(fight, [figure] if figure.index in self.clear else [])
        elif not self.in_passing:
            field.expose(figure, self)

    def _shift(self, fight: Fight, centre: int) -> None:
        fight.field.alter(self, centre=centre)
        near = {figure.index for figure in fight.field.within(self.radius, centre, fight.figures)}
        self._let_go(fight, [fight.figures[index] for index in sorted(self.clear - near)])

    def _let_go(self, fight: Fight, figures: list[Figure]) -> None:
        if figures and (now := fight.field.zone(self.number)):
            gone = {figure.index for figure in figures}
            fight.field.alter(self, clear=self.clear - gone, touched=now.touched - gone)
        for figure in figures if not self.in_passing else ():
            for effect in figure.effects:
                if (effect.cause, effect.by) == (self.name, self.by) and not effect.innate:
                    lift(fight, figure, effect, self.source)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        from fracas.rules.effects.outcomes.wounding import Damage  # A plain fight loads no outcomes.

        lingering = self.magic.lingering
        fight.field.alter(self, age=self.age + 1)
        drift = lingering.drift * self.heading if self.age else 0
        if drift:
            fight.note(self.rule("the {what} moves on {number} ft"), what=self.name, number=lingering.drift)
        self._shift(fight, self.centre + drift)
        for figure in fight.figures if lingering.heat else ():
            if (dice := self._heat(fight, figure)) and not figure.conditions & GONE:
                delivery = self._delivery(fight, self.magic)
                delivery.note("{who} is scorched by the {what}", figure)
                Damage(dice=dice).befall(delivery, [figure])

    def _heat(self, fight: Fight, figure: Figure) -> Amount | None:
        beyond = (fight.field.where(figure) - self.centre) * self.heading
        return next((dice for feet, dice in self.magic.lingering.heat if 0 < beyond <= feet), None)

    def ended(self, fight: Fight, me: Figure) -> None:
        self._let_go(fight, [fight.figures[index] for index in sorted(self.clear)])

    def peril(self, fight: Fight, figure: Figure, staying: bool) -> float:
        magic, caster = self.magic, fight.figures[self.by]
        if immune_to(figure, magic.harm) or figure.index in self.clear:
            return 0
        if staying and not self.holds(fight.field.where(figure)):
            dice = self._heat(fight, figure)
            return dice.mean / max(figure.hp, 1) if dice else 0
        outcomes = [one for one, gate, _ in magic.steps if gate.admitted(caster, [figure])] if magic.steps else None
        fit = (one for one in (magic.outcomes if outcomes is None else outcomes) if not one.unfit(figure))
        return sum(outcome.peril(figure, caster) for outcome in fit)


def _raise(delivery: Delivery, magic: Magic, rounds: int, centre: int, heading: int, **more: object) -> None:
    lingering = magic.lingering
    pool = delivery.roll("number", "hundreds of hit points", lingering.pool) * 100 if lingering.pool else 0
    zone = SpellZone(
        name=magic.name,
        source=magic.source,
        level=magic.level,
        by=delivery.by.index,
        rounds=lasting(delivery.fight, rounds),
        centre=centre,
        radius=magic.aim.area.feet // 2,
        bars=magic.aim.bars,
        wall=lingering.wall,
        opaque=lingering.opaque,
        in_passing=lingering.works != "inside",
        proof=lingering.proof,
        row="; ".join(map(str, magic.row)),
        spell_level=magic.spell_level,
        from_a_wand=delivery.from_a_wand,
        heading=heading,
        pool=pool,
        **more,  # type: ignore[arg-type]
    )
    zones.raise_zone(delivery.fight, zone)


def site(fight: Fight, caster: Figure, magic: Magic, target: Figure) -> tuple[int, list[Figure]]:
    """Where it would lie, and who would have to stand back. What drifts starts as near to its target as it can."""
    field, lingering = fight.field, magic.lingering
    if lingering.wall:
        return zones.wall_site(fight, caster, target)
    if lingering.drift:
        feet = min(max(field.distance(caster, target), magic.aim.area.feet // 2 + 1), aiming.reach(fight, magic))
        return field.where(caster) + feet * zones.outwards(fight, caster, target), []
    return field.where(caster if lingering.at_caster else target), []


def lay_on_the_ground(delivery: Delivery, magic: Magic, target: Figure) -> None:
    fight, caster, rounds = delivery.fight, delivery.by, delivery.rounds()
    heading = zones.outwards(fight, caster, target)
    spot, behind = site(fight, caster, magic, target)
    feet = abs(spot - fight.field.where(caster))
    where = f"{feet} ft from {{target}}" if feet > 1 else "by {target}"
    delivery.note(f"the {{what}} appears {where}" + ", for {number:round}" * (rounds > 0), number=rounds)
    for figure in behind:
        fight.field.halt(figure)
        fight.field.place(figure, spot + heading * (magic.aim.area.feet // 2 + 1))
    if magic.lingering.wall:
        beyond = [one for one in fight.figures if (fight.field.where(one) - spot) * heading > 0]
        delivery.note_all("it cuts off {what}", [one for one in beyond if not one.conditions & OUT])
    _raise(delivery, magic, rounds, spot, heading)


def leave_behind(delivery: Delivery, magic: Magic, subjects: list[Figure], taken: list[Figure]) -> None:
    """After a spell on an area. Whoever else is there already stands beside it."""
    field, centre = delivery.fight.field, subjects[0]
    if magic.lingering.works == "inside" and not taken:
        return
    lasts = magic.lasts.in_rounds(magic.lasts.dice.most) if magic.lasts else LASTING
    there = field.within(magic.aim.area.feet // 2, field.where(centre), delivery.fight.figures)
    on_one = magic.lingering.follows and delivery.aimed_at in ((), (centre.index,))
    clear = frozenset(figure.index for figure in (*there, *taken))
    _raise(delivery, magic, lasts, field.where(centre), 0, clear=clear, follows=centre.index if on_one else NOBODY)
