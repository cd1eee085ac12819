"""Running a simulation, in batches shared among the cores."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from tables.coach import Book, CountGuide, build_book, build_guide

from .game import Game, require_whole
from .tally import COUNTS, Tally

MOST_ROUNDS = 10_000_000_000
MOST_SEED = 2**64 - 1
# A batch's cards depend on the seed and on its number alone, whichever core plays it.
BATCH_ROUNDS = 1_000_000


def simulate(
    game: Game,
    rounds: int,
    *,
    seed: int | None = None,
    cores: int | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Tally:
    """`on_progress` is given the number of rounds in each batch, as it ends."""
    require_whole("rounds", rounds, 1, MOST_ROUNDS)
    seed = secrets.randbits(64) if seed is None else seed
    require_whole("seed", seed, 0, MOST_SEED)
    guide = build_guide(game.rules) if game.indices else None
    tally = Tally()
    for batch in Simulator(game, build_book(game.rules), guide, seed).batches(0, rounds, cores):
        tally += batch
        if on_progress:
            on_progress(batch.rounds)
    return tally


def usable_cores() -> int:
    """A container may be given only some of the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Simulator:
    """Making the first one imports Numba, which a process that only reads tallies is spared."""

    def __init__(self, game: Game, book: Book, guide: CountGuide | None, seed: int) -> None:
        from . import kernel, lookups

        self._kernel, self._new_shoe = kernel, lookups.new_shoe
        self._lookups = lookups.build_lookups(game, book, guide)
        self._decks, self._seed = game.rules.decks, seed

    def batches(self, start: int, stop: int, cores: int | None = None) -> Iterator[Tally]:
        """Of the rounds from `start`, where a batch begins, up to `stop`."""
        cores = cores or usable_cores()
        under_way: deque[Future[Tally]] = deque()
        with ThreadPoolExecutor(cores) as pool:
            for first in range(start, stop, BATCH_ROUNDS):
                rounds = min(BATCH_ROUNDS, stop - first)
                under_way.append(pool.submit(self._tally, first // BATCH_ROUNDS, rounds))
                if len(under_way) > 2 * cores:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()

    def play(self, batch: int, rounds: int) -> tuple[np.ndarray, np.ndarray]:
        """Round by round: the true count's place in COUNTS, and the result in UNITs."""
        shoe = self._new_shoe(self._decks, np.random.SeedSequence(self._seed, spawn_key=[batch]))
        counts, nets = np.empty(rounds, np.uint8), np.empty(rounds, np.int16)
        self._kernel.play(self._lookups, shoe, counts, nets)
        return counts, nets

    def _tally(self, batch: int, rounds: int) -> Tally:
        sums = np.zeros((len(COUNTS), 3), np.int64)
        self._kernel.add_up(*self.play(batch, rounds), sums)
        return Tally.of(np.column_stack([COUNTS, sums]).tolist())
