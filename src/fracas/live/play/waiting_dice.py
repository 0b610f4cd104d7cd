"""Dice as they come: those typed before their question wait for it, and never go to another."""

from typing import NamedTuple

from fracas.live.play import questions
from fracas.live.play.asking import ANSWER, FINISH, HOLD
from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Held, Refusal, Step
from fracas.model.events import Request
from fracas.narration.words import listed

_MOST_NAMED = 6


class Outcome(NamedTuple):
    live: LiveFight
    notice: str = ""


def early(live: LiveFight, who: str, numbers: tuple[str, ...]) -> Held:
    return Held(who, f"{who} rolled {' '.join(numbers)}", numbers, chapter=len(live.record.chapters))


def answer(live: LiveFight, faces: tuple[int, ...], typed: str = "") -> Step:
    said = typed or " ".join(map(str, faces)) or "rolled by the machine"
    return Step(ANSWER, said=f"{live.question.title}, {said}", faces=faces)


def rest_of(live: LiveFight, held: Held, faces: tuple[int, ...]) -> Held:
    """What is left of early dice once these, from their front, have answered the question."""
    request = live.question.request
    assert request
    after = request.roll.name if live.replay.act else ""
    if after == "attack" and request.need is not None and faces[0] < request.need:
        after = "miss"
    return early(live, held.who, held.numbers[len(faces) :])._replace(after=after, beat=live.replay.log.beats)


def _fitting(numbers: tuple[str, ...], request: Request) -> tuple[int, ...]:
    """Each die of the roll, or else their total; or nothing, if they cannot have come up on it."""
    for count in dict.fromkeys((len(request.dice), 1)):
        try:
            return questions.read_faces(" ".join(numbers[:count]), request)
        except Refusal:
            continue
    return ()


class Run:
    """Takes steps, and after each gives the waiting dice to whichever questions they are for."""

    def __init__(self, live: LiveFight, waiting: tuple[Held, ...] | None = None) -> None:
        self.live, self.waiting = live, list(live.waiting if waiting is None else waiting)
        self.unused: list[Held] = []

    def take(self, step: Step, follows: bool = False) -> None:
        # Only what the next replay must know of is kept with every step. `outcome` records the rest.
        real = {self.live.fight.figures[index].name for index in self.live.replay.desk.real_dice}
        needed = tuple(held for held in self.waiting if not held.about or held.who not in real)
        self.live = self.live.take(step._replace(follows=follows, waiting=needed))

    def finish(self, step: Step, follows: bool = False) -> None:
        """The machine rolls only what has not been rolled already."""
        chapter = len(self.live.record.chapters)
        while any(held.chapter == chapter for held in self.waiting) and not self.live.tool:
            self.take(step._replace(kind=ANSWER), follows)
            self.go_on()
            follows = True
            if len(self.live.record.chapters) > chapter or self.live.question.kind not in ("roll", "choice"):
                return
        self.take(step._replace(kind=FINISH), follows)

    def go_on(self) -> None:
        while True:
            self._drop_the_passed()
            live = self.live
            request = live.question.request
            if request is None:
                return
            if faces := self._for(request):
                self.take(answer(live, faces), follows=True)
            elif live.tool or live.replay.desk.asks(request.roller, request.who):
                return
            else:
                self.take(answer(live, ()), follows=True)  # It was asked only in case its dice were waiting.

    def _for(self, request: Request) -> tuple[int, ...]:
        live = self.live
        for held in self.waiting:
            if held.about == live.about and held.chapter == len(live.record.chapters):
                self.waiting.remove(held)
                return tuple(map(int, held.numbers))
        for place, held in enumerate(self.waiting):
            if held.about or held.who != request.who or (held.after and live.tool):
                continue
            same_act = live.replay.act is not None and held.beat == live.replay.log.beats
            next_blow = held.after == "damage" and request.roll.name == "attack"
            faces = _fitting(held.numbers, request) if not held.after or same_act or next_blow else ()
            if faces:
                rest = rest_of(live, held, faces)
                self.waiting[place : place + 1] = [rest] if rest.numbers else []
            elif held.after:
                self.unused.append(self.waiting.pop(place))
                return self._for(request)
            return faces
        return ()

    def _drop_the_passed(self) -> None:
        passed = [held for held in self.waiting if self._has_passed(held)]
        self.unused += passed
        self.waiting = [held for held in self.waiting if held not in passed]

    def _has_passed(self, held: Held) -> bool:
        live = self.live
        if held.chapter < len(live.record.chapters) or held.after == "miss" or live.question.kind == "over":
            return True
        if held.chapter > len(live.record.chapters):
            return False
        turns, reached = live.replay.turns
        if held.about:
            places = [n for n, turn in enumerate(turns) if held.about.startswith(f"{turn.who}/{turn.routine}/")]
            return bool(places) and places[-1] < reached
        moved_on = live.replay.act is None or held.beat != live.replay.log.beats
        more = held.after == "damage" and any(turn.who == held.who for turn in turns[reached:])
        return bool(held.after) and moved_on and not more

    def outcome(self, notice: str = "") -> Outcome:
        self.go_on()
        live = self.live
        if tuple(self.waiting) != live.waiting:
            live = live.take(Step(HOLD, said="waiting dice", follows=True, waiting=tuple(self.waiting)))
        unused = listed([held.said for held in self.unused], most=_MOST_NAMED)
        return Outcome(live, " ".join(filter(None, (notice, unused and f"No longer needed: {unused}."))))
