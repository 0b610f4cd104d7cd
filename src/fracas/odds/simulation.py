"""Many fights. They are seeded in fixed batches, so the result does not depend on how the work is shared out."""

import os
import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from random import Random
from threading import Thread
from time import monotonic

from fracas.model.conditions import DROPPED
from fracas.model.dice import SeededDice
from fracas.model.encounter import Encounter
from fracas.model.events import Log
from fracas.model.fight import Fight
from fracas.model.recorded import RecordedDice
from fracas.model.sheet import Sheet
from fracas.odds.chain import TooBig
from fracas.odds.summary import Summary, summarise
from fracas.odds.tally import Tally
from fracas.resolve import Result, draw_seed, new_fight
from fracas.rules.sequence import round as sequence
from fracas.rules.sequence.muster import musterer
from fracas.tactics.default import DefaultTactics

FIGHTS = 10_000
MOST_FIGHTS = 100_000_000
_FIGURES_A_BATCH = 1500
_FEWEST_BATCHES_SHARED = 4

_encounter: Encounter  # In a worker process, the one that it is to fight.


def _cast(encounter: Encounter) -> list[tuple[Sheet, int]]:
    return [(sheet, n) for n, side in enumerate(encounter.sides) for sheet in side.sheets]


def batch_size(encounter: Encounter) -> int:
    """Fewer fights when they are large, so that progress and Ctrl-C stay prompt."""
    return max(1, _FIGURES_A_BATCH // max(len(_cast(encounter)), 6))


def _fights(encounter: Encounter, generator: Random) -> Iterator[Fight]:
    """Fight after fight, each from fresh figures."""
    dice = SeededDice(generator)
    fresh = musterer(encounter, dice.total)
    fight = new_fight(encounter, [], dice, DefaultTactics())
    while True:
        fight.restart(fresh())
        sequence.begin(fight)
        sequence.fight_out(fight)
        yield fight


def fight_batch(encounter: Encounter, seed: int, batch: int, fights: int) -> Tally:
    size = batch_size(encounter)
    numbers = range(batch * size + 1, min((batch + 1) * size, fights) + 1)
    tally = Tally.empty(len(encounter.sides))
    for number, fight in zip(numbers, _fights(encounter, Random(f"{seed}:{batch}")), strict=False):
        tally.count(fight, number)
    return tally


def replay(encounter: Encounter, seed: int, number: int) -> Result:
    """Fight this one of a simulation's fights again, counting from 1, on the record."""
    batch, earlier = divmod(number - 1, batch_size(encounter))
    generator = Random(f"{seed}:{batch}")
    for _ in islice(_fights(encounter, generator), earlier):
        pass
    log = Log()
    dice = RecordedDice(generator, log)
    fight = new_fight(encounter, musterer(encounter, dice.machine.total)(), dice, DefaultTactics(), log)
    sequence.begin(fight)
    sequence.fight_out(fight)
    sequence.finish(fight)
    return Result(replace(encounter, name=f"{encounter.name}: simulated fight {number:,}"), seed, fight, log.events)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(encounter: Encounter) -> None:
    global _encounter
    _encounter = encounter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports what is done, and ends its workers.
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Even one that is killed outright."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile is deaf to it from its first line. Ours comes once this is over."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _work(seed: int, batch: int, fights: int) -> Tally:
    return fight_batch(_encounter, seed, batch, fights)


def _shared(encounter: Encounter, seed: int, fights: int, batches: int, jobs: int) -> Generator[Tally, None, None]:
    """Only a few batches are in hand at once, which keeps memory flat."""
    from collections import deque
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(encounter,))
    try:
        futures = (pool.submit(_work, seed, batch, fights) for batch in range(batches))
        with _ctrl_c_held_back():
            in_hand = deque(islice(futures, 3 * jobs))
        while in_hand:
            yield in_hand.popleft().result()
            in_hand.extend(islice(futures, 1))
    except BaseException:
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def simulate(
    encounter: Encounter,
    fights: int = FIGHTS,
    seed: int | None = None,
    jobs: int | None = 1,
    progress: Callable[[int], None] | None = None,
) -> Summary:
    """Fight an encounter many times under default tactics. `jobs=None` uses every core.

    `progress` is told how many more fights are done. After Ctrl-C the summary covers those done so far.
    """
    seed = draw_seed() if seed is None else seed
    batches = -(-fights // batch_size(encounter))
    jobs = min(jobs or cores(), batches, 61)
    tally = Tally.empty(len(encounter.sides))
    inline = (fight_batch(encounter, seed, batch, fights) for batch in range(batches))
    parts = (
        _shared(encounter, seed, fights, batches, jobs) if jobs > 1 and batches >= _FEWEST_BATCHES_SHARED else inline
    )
    try:
        for part in parts:
            tally = tally.plus(part)
            if progress:
                progress(part.fights)
    except KeyboardInterrupt:
        if not tally.fights:
            raise
    finally:
        parts.close()
    return summarise(tally, tuple(side.name for side in encounter.sides), _cast(encounter), seed, fights)


def simulate_from(fight: Fight, fights: int, seed: int, seconds: float) -> Summary:
    """Fight on from the present position under default tactics, stopping when the time is up, even in mid-round.

    Raises TooBig if not one fight was finished by then.
    """
    position = fight.snapshot()
    copy = Fight(
        fight.sides, [], fight.scene, fight.ruleset, SeededDice(Random(seed)), DefaultTactics(), None, fight.aware
    )
    tally = Tally.empty(len(fight.sides))
    deadline, last_round = monotonic() + seconds, fight.round + sequence.MOST_ROUNDS
    for number in range(1, fights + 1):
        copy.restore(position)
        copy.fallen = [figure.index for figure in copy.figures if figure.conditions & DROPPED]
        while not copy.over and (copy.queue or copy.round < last_round) and monotonic() < deadline:
            sequence.advance(copy)
        if not copy.over and (copy.queue or copy.round < last_round):
            break
        tally.count(copy, number)
    if not tally.fights:
        raise TooBig
    return summarise(tally, fight.sides, [(figure.sheet, figure.own_side) for figure in fight.figures], seed, fights)
