"""Additions to rolls and to armour class, and the berserker's fury."""

from dataclasses import dataclass, replace

from fracas.books.arguments import Arguments, Words
from fracas.books.harms import dangers
from fracas.books.matrices import Save
from fracas.books.units import PERCENT_TO_THE_POINT
from fracas.books.weapons import Harm, Weapon, weapons
from fracas.model import marks
from fracas.model.conditions import OUT
from fracas.model.effects import Blow, Effect
from fracas.model.fight import Fight
from fracas.model.figure import Figure
from fracas.model.rule import Modifiers, Rule, named
from fracas.model.sheet import Sheet
from fracas.rules.combat.morale import checks_morale
from fracas.rules.effects.delivery import Delivery
from fracas.rules.effects.outcome import Outcome, usual
from fracas.rules.effects.power import MM, WHEN, Power, attacks_of, carries, is_so
from fracas.rules.effects.sorts import Creatures, called, creatures
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import A_POINT, ROUNDS_AHEAD, Appraisal, blow_worth
from fracas.rules.field.crowding import facing
from fracas.rules.state.changes import lay

BERSERK = Rule("berserk", MM)
_WORDS = {"to_hit": "to hit", "damage": "damage", "save": "on saves", "spirit": "morale", "ac": "AC"}


@dataclass(frozen=True, kw_only=True)
class Faced(Effect):
    """It has already had its first meeting with this, which is the one that counts."""

    id = "faced"
    what: str


@dataclass(frozen=True, kw_only=True)
class Bonus(Power):
    """Points on the bearer's rolls, its morale (`spirit`) and its AC, and on rolls to hit it (`attacked`).

    `first` takes the place of `attacked` for a foe who has not yet tried. They count only against these `creatures`,
    with these `attacks`, `when` it is so, and on saves `against` these dangers, where those are given.
    """

    id = "bonus"
    to_hit: int = 0
    damage: int = 0
    save: int = 0
    spirit: int = 0
    ac: int = 0
    attacked_at: int = 0
    first: int = 0
    creatures: Creatures = Creatures()
    attacks: Words = ()
    melee_only: bool = False
    when: str = ""
    against: frozenset[str] = frozenset()
    not_against: frozenset[str] = frozenset()
    label: str = ""  # Its name in the log, if not that of its cause. Two of one name do not add up,
    adds: bool = False  # unless it says so.
    cites: str = ""  # Its source, if not that of its cause.

    def _add(self, modifiers: Modifiers, points: int) -> None:
        rule = named(self.label or self.cause, self.cites or self.source)
        modifiers[rule] = points + (modifiers.get(rule, 0) if self.adds else 0)

    def _counts(self, fight: Fight, foe: Figure | None) -> bool:
        if (self.when and not is_so(fight, self.when)) or (self.sustained and not self.in_force(fight)):
            return False
        return self.creatures.include(foe.sheet) if foe else not self.creatures.only

    def _goes_with(self, weapon: Weapon) -> bool:
        """Damage `with=weapon` is for strength, which listed damage already has (ruling monster-weapons)."""
        return carries(weapon, self.attacks) and not (self.damage and weapon.listed and "weapon" in self.attacks)

    def _strikes(self, fight: Fight, blow: Blow) -> bool:
        return (
            self._goes_with(blow.weapon) and not (self.melee_only and blow.missile) and self._counts(fight, blow.target)
        )

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.to_hit and self._strikes(fight, blow):
            self._add(modifiers, self.to_hit)

    def damaging(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if self.damage and self._strikes(fight, blow):
            self._add(modifiers, self.damage)

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        if self.ac and self._counts(fight, blow.attacker):
            self._add(changes, self.ac)

    def attacked(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not (self.attacked_at or self.first) or not self._counts(fight, blow.attacker):
            return
        what = f"{self.cause} of {blow.target.index}"
        fresh = self.first and not any(faced.what == what for faced in blow.attacker.all_effects(Faced))
        self._add(modifiers, self.first if fresh else self.attacked_at)
        if fresh:
            lay(fight, blow.attacker, Faced(what=what, rounds=self.rounds))

    def saving(self, fight: Fight, me: Figure, save: Save, harm: Harm, by: Figure | None, modifiers: Modifiers) -> None:
        if not self.save or not self._counts(fight, by):
            return
        words = dangers(save, harm.kinds)
        if "front" in self.against and (by is None or facing(fight, by, me) == "front"):
            words.add("front")
        if words.isdisjoint(self.not_against) and not (self.against and words.isdisjoint(self.against)):
            self._add(modifiers, self.save)

    def morale(self, me: Figure, modifiers: Modifiers) -> None:
        if self.spirit:
            self._add(modifiers, self.spirit * PERCENT_TO_THE_POINT)

    def fits(self, sheet: Sheet) -> bool:
        if self.to_hit or self.damage:
            return not self.attacks or any(map(self._goes_with, attacks_of(sheet)))
        return bool(self.save or self.ac or self.attacked_at or self.first or (self.spirit and checks_morale(sheet)))

    def is_stranded(self, sheet: Sheet) -> bool:
        """An elf with no bow is no news."""
        return not self.fits(sheet) and not any(carries(weapon, self.attacks) for weapon in weapons().entries)

    @property
    def words(self) -> str:
        whom = f"against {' and '.join(map(called, self.creatures.only))}, " if self.creatures.only else ""
        if self.attacked_at or self.first:
            at_first = f" ({self.first:+d} on each foe's first try)" if self.first else ""
            saves = f" and saves at {self.save:+d}" if self.save else ""
            return f"{whom}attacks on {{what}} are at {self.attacked_at:+d}{at_first}{saves}"
        gains = ", ".join(f"{getattr(self, key):+d} {words}" for key, words in _WORDS.items() if getattr(self, key))
        only = ", ".join((*sorted(self.against), *(f"not {word}" for word in sorted(self.not_against))))
        return whom + gains + (f" ({only.replace('_', ' ')})" if only else "") + " for {what}"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        if self.to_hit or self.damage:
            return (abs(self.to_hit) + abs(self.damage)) * A_POINT * ROUNDS_AHEAD * max(blow_worth(friend), 1) * 1.5
        has_it = self.label and any(other.label == self.label for other in friend.all_effects(Bonus))
        if has_it or not self.creatures.include(view.outlook.foes[0].sheet):
            return 0
        return view.guarding(friend, -A_POINT * (self.ac + (self.attacked_at + (self.first or self.attacked_at)) / 2))


def _narrowed(arguments: Arguments, points: Bonus, foes: str, usual_label: str = "") -> tuple[Power]:
    """`foes` is the key that names creatures. Without one, `vs` names dangers."""
    strikes = arguments.tag.name in ("to_hit", "damage_bonus") or any(map(arguments.tag.get, ("to_hit", "damage")))
    attacks = arguments.attacks() if strikes else ()
    whom, when = creatures(arguments, foes), arguments.choice("when", WHEN, "")
    label, counts_as = " ".join(arguments.words("label")), " ".join(arguments.words("as"))
    saves = points.save or arguments.tag.get("save")  # One that grows with the level may as yet be 0.
    unnamed = not (label or counts_as or arguments.origin.name)
    if unnamed:
        narrowest = "against this foe" if whom.only else "with this attack" if attacks else "its own bonus"
        label = when or usual_label or narrowest
    found = replace(
        points,
        creatures=whom,
        attacks=tuple(word for word in attacks if word != "melee"),
        melee_only="melee" in attacks,
        when=when,
        against=arguments.dangers("against" if foes else "vs", "front") if saves else frozenset(),
        not_against=arguments.dangers("not_against") if saves else frozenset(),
        label=label or counts_as,
        adds=unnamed,
        cites=f"PHB, {counts_as}" if counts_as else points.cites,
    )
    return (found,)


@kind("bonus")
def bonus(arguments: Arguments) -> tuple[Power]:
    keys = ("to_hit", "damage", "save", "morale", "ac", "attacked", "first")
    to_hit, damage, save, spirit, ac, attacked, first = (int(arguments.measure(key)) for key in keys)
    if not any(map(arguments.text, keys)):
        arguments.missing("to_hit", "+1")
    points = Bonus(to_hit=to_hit, damage=damage, save=save, spirit=spirit, ac=ac, attacked_at=attacked, first=first)
    return _narrowed(arguments, points, "vs")


@kind("to_hit")
def to_hit(arguments: Arguments) -> tuple[Power]:
    return _narrowed(arguments, Bonus(to_hit=arguments.number("bonus", -20, 20)), "vs")


@kind("damage_bonus")
def damage_bonus(arguments: Arguments) -> tuple[Power]:
    return _narrowed(arguments, Bonus(damage=arguments.number("bonus", -100, 100)), "vs")


@kind("hard_to_hit")
def hard_to_hit(arguments: Arguments) -> tuple[Power]:
    return _narrowed(arguments, Bonus(attacked_at=-abs(arguments.number("penalty", -20, 20))), "by", "hard to hit")


@kind("morale")
def morale(arguments: Arguments) -> tuple[Power]:
    return _narrowed(arguments, Bonus(spirit=arguments.number("bonus", -20, 20), cites="ruling morale-bonus"), "")


@kind("save_bonus")
def save_bonus(arguments: Arguments) -> tuple[Power, ...]:
    """Its `levels` are among the sheet's traits."""
    points = arguments.number("bonus", -20, 20, 0)
    if not points and not arguments.text("levels"):
        arguments.missing("bonus", "+2")
    return _narrowed(arguments, Bonus(save=points), "") if points else ()


@dataclass(frozen=True, kw_only=True)
class Nausea(Outcome):
    to_hit: int

    def work(self, delivery: Delivery, victims: list[Figure]) -> None:
        for victim in victims:
            if not any(other.label == self.what for other in victim.all_effects(Bonus)):
                delivery.note("{who} is sickened, and fights at -{number}", victim, -self.to_hit)
                sickness = Bonus(name=self.what, label=self.what, to_hit=self.to_hit)
                delivery.bestow(victim, sickness, delivery.rounds(self.time, self.what))


@kind("nausea")
def nausea(arguments: Arguments) -> tuple[Outcome]:
    fields = usual(arguments, "nausea", "poison", "gas", timed=True, moot=OUT)
    return (Nausea(to_hit=arguments.number("to_hit", -20, -1, -2), **fields),)


@dataclass(frozen=True, kw_only=True)
class SetArmourClass(Power):
    """From the front, against what is `hurled`, what is `shot`, and all `other` attacks."""

    id = "set-ac"
    hurled: int
    shot: int
    other: int

    def armour_class(self, fight: Fight, blow: Blow, ac: int, changes: Modifiers) -> None:
        flight = blow.weapon.missile.kind if blow.missile and blow.weapon.missile else ""
        given = self.hurled if flight == "hurled" else self.other if flight in ("", "boulder") else self.shot
        if blow.facing == "front" and given < ac:
            changes[self.rule(self.cause + " spell" * (not self.innate) or "its own armour class")] = given - ac

    @property
    def words(self) -> str:
        return f"from the front {{what}} is AC {self.other} ({self.shot} if shot at, {self.hurled} if thrown at)"

    def worth(self, view: Appraisal, friend: Figure) -> float:
        return view.guarding(friend, 0.35)


@kind("set_ac")
def set_ac(arguments: Arguments) -> tuple[Power]:
    hurled, shot, other = (arguments.number(key, -10, 10) for key in ("hurled", "shot", "other"))
    return (SetArmourClass(hurled=hurled, shot=shot, other=other),)


@dataclass(frozen=True, kw_only=True)
class Enfeebled(Power):
    id = "enfeebled"
    percent: int
    hinders = 0.3

    def deals(self, fight: Fight, blow: Blow, points: int) -> int:
        lost = points * self.percent // 100
        if lost:
            fight.note(self.rule("{who} is enfeebled, and deals {number} less"), blow.attacker, number=lost)
        return points - lost

    @property
    def words(self) -> str:
        return f"{{what}} deals {self.percent}% less damage"


@kind("enfeeble")
def enfeeble(arguments: Arguments) -> tuple[Power]:
    levels = max(arguments.origin.level - arguments.number("above", 0, 30, 0), 0)
    percent = arguments.number("percent", 1, 100) + arguments.number("per_level", 0, 100, 0) * levels
    return (Enfeebled(percent=min(percent, 100)),)


@dataclass(frozen=True, kw_only=True)
class Berserk(Power):
    """It takes its extra attacks when it can, and otherwise the bonus (ruling berserk)."""

    routines: int
    bonus: int

    def rate(self, me: Figure, routines: float) -> float:
        return max(routines, self.routines)

    def attacking(self, fight: Fight, blow: Blow, modifiers: Modifiers) -> None:
        if not blow.missile and (self.routines == 1 or blow.attacker.marks & marks.CHARGING):
            modifiers[BERSERK] = self.bonus


@kind("berserk")
def berserk(arguments: Arguments) -> tuple[Power]:
    return (Berserk(routines=arguments.number("attacks", 1, 10, 2), bonus=arguments.number("or_to_hit", 0, 20, 2)),)
