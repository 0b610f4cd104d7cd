"""A spell goes off, or a potion is drunk."""

from dataclasses import dataclass

from fracas.books.spells import Spell, spells, version
from fracas.books.weapons import Harm
from fracas.model.conditions import OUT
from fracas.model.declarations import WAIT, Declaration
from fracas.model.effects import Effect
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.power import DISTRACTED
from fracas.rules.effects.spells import aiming, lingering, unfolding
from fracas.rules.effects.spells.magic import Magic, magic_of
from fracas.rules.state.changes import lay, lift
from fracas.rules.state.hooks import turn_hostile


def is_automated(name: str) -> bool:
    """Whether this spell, as any class casts it, is applied in full."""
    versions = spells().find(name)
    return versions is not None and all(map(is_applied, versions))


def is_applied(spell: Spell) -> bool:
    magic = magic_of(spell, spell.level)
    return magic is not None and not magic.judged


def release(fight: Fight, caster: Figure, spell: Spell, level: int, declaration: Declaration) -> None:
    magic = magic_of(spell, level)
    if magic is None:
        fight.hand_over(caster, spell.name, _particulars(spell, level))
        return
    if magic.aim.hostile:
        turn_hostile(fight, caster)
    wand = declaration.source == "wand"
    delivery = Delivery(fight, caster, magic.harm, magic.source, magic.lasts, wand, declaration.targets)
    subjects = aiming.subjects(fight, caster, magic, declaration)
    if magic.course.needs:
        delivery.note(f"it needs {magic.course.needs}, which is taken to be there")
    if fight.field.zones and magic.aim.whom != "ground":
        subjects = [subject for subject in subjects if not fight.field.screen(caster, subject, by_sight=False)]
    if subjects and magic.aim.whom == "ground":
        lingering.lay_on_the_ground(delivery, magic, subjects[0])
    elif subjects or (fight.field.zones and magic.frees):
        _deliver(delivery, magic, subjects)


def potion_of(name: str, level: int) -> Magic | None:
    """A potion of a spell works as if that were cast on the drinker alone (ruling potions)."""
    magic = magic_of(version(name), level)
    return magic if magic and magic.aim.whom in ("self", "friend", "friends") else None


def drink(fight: Fight, drinker: Figure, potion: str, level: int) -> None:
    magic = potion_of(potion, level)
    if magic is None or magic.unfit(drinker):
        fight.hand_over(drinker, f"potion of {potion}", _particulars(version(potion), level))
    else:
        _deliver(Delivery(fight, drinker, magic.harm, magic.source, magic.lasts), magic, [drinker])


def _deliver(delivery: Delivery, magic: Magic, subjects: list[Figure]) -> None:
    taken = unfolding.unfold(delivery, magic, subjects)
    if magic.course.repeats:
        unfolding.repeat(delivery, magic, subjects, taken)
    if magic.lingering.works:
        lingering.leave_behind(delivery, magic, subjects, taken)
    if magic.sustained and delivery.bestowed:
        delivery.note("it lasts while {target} waits, and is not hurt")
        lay(delivery.fight, delivery.by, Concentrating(spell=magic.name, source=magic.source))


def _particulars(spell: Spell, level: int) -> str:
    facts = {"range": spell.range, "area": spell.area, "duration": spell.duration, "save": spell.save}
    return "; ".join([f"cast at level {level}", *(f"{name} {words}" for name, words in facts.items() if words)])


@dataclass(frozen=True, kw_only=True)
class Concentrating(Effect):
    """The caster keeps a spell up for as long as it is unhurt and does nothing else."""

    id = "concentrating"
    name: str = "concentrating"
    spell: str

    def opening(self, fight: Fight, me: Figure) -> None:
        if not any((it.cause, it.by) == (self.spell, me.index) for one in fight.figures for it in one.effects):
            lift(fight, me, self)

    def offers(self, fight: Fight, me: Figure) -> Declaration | None:
        """Default tactics keep it up while there is someone else to do the fighting."""
        others = (friend for friend in fight.standing[me.side][:3] if friend is not me)
        return IDLE if not me.engaged and any(not friend.effect(Concentrating) for friend in others) else None

    def acting(self, fight: Fight, me: Figure) -> None:
        if me.declaration.kind != WAIT:
            lift(fight, me, self)

    def wounded(self, fight: Fight, me: Figure, harm: Harm, points: int) -> None:
        lift(fight, me, self)

    def upkeep(self, fight: Fight, me: Figure) -> None:
        if me.conditions & (DISTRACTED | OUT):
            lift(fight, me, self)

    def ended(self, fight: Fight, me: Figure) -> None:
        fight.note(self.rule("{who} stops concentrating, and the {what} ends"), me, what=self.spell)
        for figure in fight.figures:
            for effect in figure.effects:
                if (effect.cause, effect.by) == (self.spell, me.index):
                    lift(fight, figure, effect, self.source)
