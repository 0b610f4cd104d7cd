"""Spells that add to rolls or take from them: bless, prayer, faerie fire and their like."""

from dataclasses import dataclass, replace

from fracas.books.matrices import Save
from fracas.books.spells import Spell
from fracas.books.tags import Tag
from fracas.books.units import PERCENT_TO_THE_POINT
from fracas.books.weapons import Harm
from fracas.model.conditions import OUT
from fracas.model.declarations import WAIT, Declaration
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import IDLE, Figure
from fracas.model.rule import Modifiers, Rule, named
from fracas.rules.field import crowding
from fracas.rules.spells import measures
from fracas.rules.spells.creatures import lifeless
from fracas.rules.spells.working import DISTRACTED, Aim, Cast, Enchantment, Working, at_foe, at_friend, source
from fracas.rules.state.changes import lay, lift

_OUTLINED_A_LEVEL = 2  # Faerie fire's twelve feet a level, in man-sized figures.
_WORDS = {"to_hit": "to hit", "damage": "damage", "save": "on saves", "morale": "morale", "ac": "AC"}


@dataclass(frozen=True, kw_only=True)
class Adjusted(Enchantment):
    """Adds to the bearer's own rolls and AC. `only` narrows the saves that it counts for."""

    to_hit: int = 0
    damage: int = 0
    save: int = 0
    spirit: int = 0
    ac: int = 0
    only: str = ""
    hostile: bool = False

    def _add(self, fight: Fight, modifiers: Modifiers, value: int) -> None:
        if value and self.in_force(fight):
            modifiers[self._name] = value

    @property
    def _name(self) -> Rule:
        return self.rule(f"foe's {self.spell}" if self.hostile else "")

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        self._add(fight, modifiers, self.to_hit)

    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        self._add(fight, modifiers, self.damage)

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        self._add(fight, changes, self.ac)

    def morale(self, me: Figure, modifiers: Modifiers) -> None:
        if self.spirit:
            modifiers[self._name] = self.spirit * PERCENT_TO_THE_POINT

    def saving(self, fight: Fight, me: Figure, save: Save, harm: Harm, by: Figure | None, modifiers: Modifiers) -> None:
        magic = "spell" in harm.kinds or save in ("spell", "wand")
        counts = {
            "": True,
            "front": by is None or crowding.facing(fight, by, me) == "front",
            "aimed_magic": magic and "area" not in harm.kinds,
            "not spell": not magic,
        }
        self._add(fight, modifiers, self.save if counts.get(self.only, self.only in harm.kinds) else 0)


@dataclass(frozen=True, kw_only=True)
class Marked(Enchantment):
    """Adds to rolls to hit the bearer. `first` takes its place for a foe who has not yet tried."""

    to_hit: int = 0
    first: int = 0
    tried: frozenset[int] = frozenset()

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        fresh = self.first and blow.attacker.index not in self.tried
        modifiers[self.rule()] = self.first if fresh else self.to_hit
        if fresh:
            blow.target.swap(self, replace(self, tried=self.tried | {blow.attacker.index}))


def _aim(spell: Spell, tag: Tag, level: int) -> Aim:
    area = measures.area(spell, level)
    if area is None:
        return (at_foe if spell.save == "negates" else at_friend)(spell, tag, level)
    if spell.range == "0":
        return Aim("around", area.room, area)
    if tag.get("who") == "attackers":
        return Aim("foes", _OUTLINED_A_LEVEL * level, area)
    return Aim("friends" if tag.get("who") == "allies" else "foes", area.room, area)


def _unfit(tag: Tag, figure: Figure) -> str:
    if not tag.get("below_hd"):
        return ""
    return lifeless(tag, figure) or ("of too many hit dice" if figure.sheet.level >= tag.number("below_hd") else "")


def _modifier(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    who, side = tag.get("who"), cast.caster.side
    if cast.spell.range == "0" and who in ("allies", "foes"):
        subjects = [subject for subject in subjects if (subject.side == side) == (who == "allies")]
    if tag.get("unless") == "in_melee":
        cast.note_all("it does nothing to {what}, already in melee", [s for s in subjects if s.engaged])
        subjects = [subject for subject in subjects if not subject.engaged]
    if cast.spell.save == "negates":
        cast.harm = cast.harm._replace(kinds=cast.harm.kinds | {"fear", "mind"})
        subjects = [subject for subject in subjects if cast.overcomes(subject)]
    else:
        # A prayer is no attack on anyone, and so spoils no spell.
        takes_hold = cast.reaches if cast.spell.range == "0" else cast.strikes
        subjects = [subject for subject in subjects if subject.side == side or takes_hold(subject)]
    if who == "attackers":
        marked = Marked(to_hit=tag.number("to_hit"), first=tag.number("first"))
        at_first = f" ({marked.first:+d} on each foe's first try)" if marked.first else ""
        cast.bestow_all(subjects, marked, f"attacks on {{what}} are at {marked.to_hit:+d}{at_first}")
        return
    only = tag.get("vs") or tag.get("from") or (tag.get("not_vs") and f"not {tag.get('not_vs')}")
    to_hit, damage, save, spirit, ac = map(tag.number, _WORDS)
    effect = Adjusted(to_hit=to_hit, damage=damage, save=save, spirit=spirit, ac=ac, only=only, hostile=who == "foes")
    gains = ", ".join(f"{tag.number(key):+d} {words}" for key, words in _WORDS.items() if tag.get(key))
    cast.bestow_all(subjects, effect, gains + (f" ({only.replace('_', ' ')})" if only else "") + " for {what}")


@dataclass(frozen=True, kw_only=True)
class Concentrating(Effect):
    """The caster keeps a spell up for as long as it is unhurt and does nothing else."""

    spell: str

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
        fight.note(named("{who} stops concentrating, and the {what} ends", source(self.spell)), me, what=self.spell)
        for figure in fight.figures:
            for effect in figure.all_effects(Enchantment):
                if (effect.spell, effect.by) == (self.spell, me.index):
                    lift(fight, figure, effect, source(self.spell))


def _concentrate(cast: Cast, tag: Tag, subjects: list[Figure]) -> None:
    if cast.enchanted:
        cast.note("it lasts while {target} waits, and is not hurt")
        lay(cast.fight, cast.caster, Concentrating(name="concentrating", spell=cast.spell.name))


@dataclass(frozen=True, kw_only=True)
class Enfeebled(Enchantment):
    percent: int = 0

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        lost = points * self.percent // 100
        if lost:
            fight.note(self.rule("{who} is enfeebled, and deals {number} less"), blow.attacker, number=lost)
        return points - lost


def _enfeeble(cast: Cast, tag: Tag, victims: list[Figure]) -> None:
    percent = min(tag.number("percent") + tag.number("per_level") * max(cast.level - tag.number("above"), 0), 100)
    weakened = [victim for victim in victims if cast.overcomes(victim)]
    cast.bestow_all(weakened, Enfeebled(percent=percent), f"{{what}} deals {percent}% less damage")


WORKINGS = {
    "modifier": Working(
        _modifier, _aim, "who to_hit damage save morale ac first unless vs not_vs from below_hd", "", _unfit
    ),
    "concentration": Working(_concentrate, at_friend),
    "enfeeble": Working(_enfeeble, at_foe, "percent per_level above", "enfeeblement"),
}
