import math
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import pytest

from tables.coach import build_book
from tables.engine import VEGAS, Malformed, Rules
from tables.simulator import Forecast, Game, Ramp, Tally, running, simulate

BOOK_PLAYER = Game(VEGAS.rules, indices=0)
ONE_UNIT = Ramp.of({0: 1})


@pytest.mark.parametrize(("decks", "published"), [(6, 0.0064), (2, 0.0046)])
def test_flat_book_play_has_the_published_house_edge(decks, published):
    rules = Rules(decks=decks, dealer_hits_soft_17=True, surrender=False)
    flat = Forecast.of(simulate(Game(rules, indices=0), 20_000_000, seed=1), ONE_UNIT)
    assert -flat.win == pytest.approx(published, abs=3 * flat.win_error + 0.00005)


def test_a_continuous_shuffler_has_one_count_and_the_solvers_edge():
    rules = replace(VEGAS.rules, reshuffle_at="0")
    tally = simulate(Game(rules, indices=0), 10_000_000, seed=1)
    flat = Forecast.of(tally, ONE_UNIT)
    assert [(row.count, row.share) for row in tally.counts] == [(0, 1)]
    assert flat.win == pytest.approx(build_book(rules).edge, abs=3 * flat.win_error)


def test_a_seed_gives_one_answer_on_any_number_of_cores():
    one, three = (simulate(BOOK_PLAYER, 3_500_001, seed=7, cores=cores) for cores in (1, 3))
    assert one == three == Tally.from_dict(one.to_dict())
    assert one.rounds == 3_500_001
    assert one != simulate(BOOK_PLAYER, 3_500_001, seed=8)


def test_batches_are_independent_so_the_stated_error_is_the_real_one(monkeypatch):
    monkeypatch.setattr(running, "BATCH_ROUNDS", 20_000)
    simulator = running.Simulator(BOOK_PLAYER, build_book(VEGAS.rules), None, seed=1)
    ramp = Ramp.of({0: 1, 2: 4, 4: 8})
    batches = [Forecast.of(batch, ramp) for batch in simulator.batches(0, 400 * 20_000)]
    mean = sum(batch.win for batch in batches) / 400
    spread = math.sqrt(sum((batch.win - mean) ** 2 for batch in batches) / 399)
    assert spread == pytest.approx(sum(batch.win_error for batch in batches) / 400, rel=0.1)


def test_memory_does_not_grow_with_the_rounds(monkeypatch):
    monkeypatch.setattr(running, "BATCH_ROUNDS", 10_000)

    def peak(batches):
        tracemalloc.start()
        simulate(BOOK_PLAYER, batches * 10_000, cores=1)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    simulate(BOOK_PLAYER, 1)
    assert peak(300) < 1.2 * peak(10)


@pytest.mark.parametrize("rounds", [0, running.MOST_ROUNDS + 1, 1.5, True])
def test_rounds_have_a_limit(rounds):
    with pytest.raises(Malformed, match="from 1 to 10,000,000,000"):
        simulate(BOOK_PLAYER, rounds)


def test_a_web_worker_never_imports_numba():
    script = (
        "import sys, blackjack_site.wsgi, blackjack_site.urls, tables.simulator, tables.tasks;"
        "tables.tasks.owing.import_tasks();"
        "sys.exit(bool({'numba', 'llvmlite'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
