"""Creatures that magic brings into a fight under way (ruling summoning)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from math import ceil
from typing import NamedTuple

from fracas.books.amounts import Amount
from fracas.books.arguments import Arguments, Time
from fracas.books.monsters import monsters
from fracas.books.names import suggestion
from fracas.books.tags import tags
from fracas.books.weapons import Harm
from fracas.model.conditions import DEAD, FLED, GONE
from fracas.model.effects import LASTING, Effect
from fracas.model.encounter import MOST_FIGURES
from fracas.model.fight import Fight
from fracas.model.figure import NOBODY, Figure
from fracas.model.sheet import Sheet
from fracas.rules.effects.delivery import Delivery, roll_named
from fracas.rules.effects.innate import effects_of, handed_over, read
from fracas.rules.effects.outcome import Outcome
from fracas.rules.effects.vocabulary import kind
from fracas.rules.effects.worth import ROUNDS_AHEAD, Appraisal, blow_worth
from fracas.rules.field.ranks import holds_the_line
from fracas.rules.state.changes import inflict, lay

_MOST_AT_ONCE = 100
_MAN = Amount((6,))


class Band(NamedTuple):
    """Those who answer. With no `hit_dice` they have their usual ones."""

    creature: str
    number: int
    hit_dice: int = 0
    rounds: int = LASTING


@dataclass(frozen=True, kw_only=True)
class Summoned(Effect):
    """The creature goes when this runs out or is dispelled."""

    id = "summoned"

    def ended(self, fight: Fight, me: Figure) -> None:
        if not me.conditions & GONE:
            fight.note(self.rule("{who} goes back whence it came"), me)
            inflict(fight, me, FLED, self.source)


@dataclass(frozen=True, kw_only=True)
class Awaiting(Effect):
    """On the summoner, while those whom it has called are on their way."""

    id = "awaiting"
    band: Band
    caster_level: int = 0

    def expired(self, fight: Fight, me: Figure) -> None:
        arrive(Delivery(fight, me, Harm(self.cause, frozenset(), level=self.caster_level), self.source), self.band)


class Risen(Effect):
    """This body has been used."""

    id = "risen"


def _corpses(fight: Fight, caster: Figure) -> list[Figure]:
    near = fight.field.within(fight.field.inch, fight.field.where(caster), fight.figures)
    dead = (one for one in near if one.conditions & DEAD and one.home != NOBODY and not one.effect(Risen))
    return [one for one in dead if one.sheet.kind in ("men", "demi-human", "humanoid") and not one.sheet.player]


@lru_cache(maxsize=4096)
def _numbered(sheet: Sheet, number: int) -> Sheet:
    group = f"Summoned {sheet.monster}"
    hit_points = sheet.hp or (sheet.hit_dice.hit_points if sheet.hit_dice else _MAN)
    return replace(sheet, name=f"{group} {number}", group=group, hp=Amount((), ceil(hit_points.mean)), player=False)


def _fresh(index: int, sheet: Sheet, side: int) -> Figure:
    assert sheet.hp
    return Figure(index, sheet, side, sheet.hp.bonus, sheet.wielding, effects=effects_of(sheet), home=NOBODY)


def arrive(delivery: Delivery, band: Band) -> list[Figure]:
    """They stand by the summoner, and act from the next round."""
    fight, summoner = delivery.fight, delivery.by
    taken = {figure.name for figure in fight.figures}
    sheets = (_numbered(fight.ruleset.bestiary(band.creature, band.hit_dice), number) for number in count(1))
    free = (sheet for sheet in sheets if sheet.name not in taken)
    come = []
    for _ in range(min(band.number, MOST_FIGURES - len(fight.figures))):
        figure = _fresh(len(fight.figures), next(free), summoner.side)
        fight.field.place(figure, fight.field.where(summoner))
        figure.rank = max(summoner.rank, 2 if holds_the_line(fight, summoner) else 1)
        fight.join(figure)
        delivery.bestow(figure, Summoned(name="summoned"), band.rounds)
        come.append(figure)
    stay = "" if band.rounds == LASTING else ", for {number:round}"
    delivery.note_all("{target} is joined by {what}" + stay, come, band.rounds)
    if come and fight.log and (topics := handed_over(come[0].sheet)):
        fight.hand_over(come[0], ", ".join(topics), come[0].sheet.notes)
    return come


@dataclass(frozen=True, kw_only=True)
class Summoning(Outcome):
    """It befalls nobody: whoever brings it about gains allies. Of several `answers`, a die picks one."""

    answers: tuple[tuple[str, Amount], ...]
    hit_dice: int
    chance: int
    delay: Time | None
    from_corpses: bool = False
    some: str = ""  # This creature takes the place of so many `percent` of them, if they come at once.
    percent: int = 0

    def befall(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        fight, by = delivery.fight, delivery.by
        if by.home == NOBODY:
            delivery.note("{target} was itself summoned, and nothing answers it")
            return []
        answered = roll_named("summon", "to be answered", delivery.source, sides=100)
        if self.chance < 100 and not fight.dice.at_most(answered, by, {delivery.rule("chance"): self.chance}):
            delivery.note("nothing answers {target}")
            return []
        sorts = len(self.answers)
        sort = delivery.roll("summoned", "what answers", Amount((sorts,))) if sorts > 1 else 1
        creature, number = self.answers[sort - 1]
        band = Band(creature, delivery.roll("number", "how many answer", number), self.hit_dice)
        if self.from_corpses:
            risen = _corpses(fight, by)[: band.number]
            delivery.note_all("it raises what is left of {what}", risen)
            if not risen:
                delivery.note("no body lies near enough")
            for corpse in risen:
                lay(fight, corpse, Risen())
            band = band._replace(number=len(risen))
        band = band._replace(rounds=delivery.rounds(self.time))
        if self.delay is None:
            others = Band(self.some, round(band.number * min(self.percent, 100) / 100), rounds=band.rounds)
            usual = arrive(delivery, band._replace(number=band.number - others.number))
            return usual + (arrive(delivery, others) if others.number else [])
        wait = self.delay.in_rounds(delivery.roll("delay", "rounds until they come", self.delay.dice))
        delivery.note("they will be there in {number:round}", number=wait)
        awaiting = Awaiting(band=band, caster_level=delivery.level, cause=delivery.name, source=delivery.source)
        lay(fight, by, replace(awaiting, name="awaiting those summoned", rounds=wait))
        return []

    def afflict(self, delivery: Delivery, victims: list[Figure]) -> list[Figure]:
        return self.befall(delivery, victims)

    @property
    def leaves(self) -> tuple[str, ...]:
        rows = (monsters()[name] for name, _ in self.answers)
        odd = (row["name"] for row in rows if any(read(tag).topics for tag in tags(row["tags"])))
        return tuple(f"some powers of a summoned {name}" for name in odd)

    def promise(self, fight: Fight, summoner: Figure) -> float:
        """To default tactics, the damage that they should do and take."""
        if summoner.home == NOBODY:
            return 0
        bestiary, rounds = fight.ruleset.bestiary, ROUNDS_AHEAD - (self.delay.dice.mean if self.delay else 1)
        most = len(_corpses(fight, summoner)) if self.from_corpses else _MOST_AT_ONCE
        each = (_might(bestiary(name, self.hit_dice)) * min(number.mean, most) for name, number in self.answers)
        return sum(each) / len(self.answers) * max(rounds, 1) / ROUNDS_AHEAD * self.chance / 100

    def worth(self, view: Appraisal, figures: list[Figure]) -> float:
        return self.promise(view.outlook.fight, view.outlook.me) if view.worth_preparing else 0


@lru_cache(maxsize=512)
def _might(sheet: Sheet) -> float:
    one = _fresh(0, _numbered(sheet, 1), 0)
    return (one.max_hp + blow_worth(one) * ROUNDS_AHEAD) / 2


def in_bestiary(arguments: Arguments, word: str) -> str:
    row = monsters().find(word)
    if row is None:
        arguments.refuse(f"'{word}' is not in the bestiary.{suggestion(word, monsters().names)}")
    return row["name"]


def _number(arguments: Arguments, text: str) -> Amount:
    grows = "/level" in text
    found = Amount((), max(int(arguments.measure("number", text)), 1)) if grows else arguments.dice("number", text)
    if found and found.most > _MOST_AT_ONCE:
        arguments.refuse(f"at most {_MOST_AT_ONCE} can come at once.")
    return found or Amount((), 1)


@kind("summon", changes="rate")
def summon(arguments: Arguments) -> tuple[Outcome]:
    arguments.changes.add("level")  # Those who come may have any power.
    usual = arguments.text("number")
    some = "".join(in_bestiary(arguments, word) for word in arguments.words("some")[:1])
    listed = (word.partition(":") for word in arguments.words("creature", "orc"))
    return (
        Summoning(
            what="summoning",
            answers=tuple((in_bestiary(arguments, name), _number(arguments, own or usual)) for name, _, own in listed),
            hit_dice=arguments.number("hd", 1, 30, 0),
            chance=arguments.number("chance", 1, 100, 100),
            delay=arguments.time("delay"),
            from_corpses=bool(arguments.choice("from", ("corpses",), "")),
            some=some,
            percent=int(arguments.measure("some_percent")) if some else 0,
            time=arguments.time("duration"),
        ),
    )
