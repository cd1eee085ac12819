"""The simulator's speed, memory and accuracy at full size. Exits 1 if any misses its target.

Run `python -m benchmarks.simulator` on a quiet machine. `--parts` runs only some.
"""

import json
import math
import resource
import statistics
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from benchmarks.bankrolls import play_trips
from benchmarks.harness import Report
from benchmarks.release import check_out
from tables.coach import build_book, build_guide
from tables.engine import DOWNTOWN, VEGAS, Rules, dollars
from tables.simulator import Forecast, Game, Ramp, Tally, Trip, simulate
from tables.simulator.running import Simulator, usable_cores

REFERENCE = Path(__file__).parent.parent / "tests" / "reference" / "simulations.jsonl"
FULL_SIZE = 1_000_000_000
TURNS = 9
RELEASED_ENGINE = """
import sys, time
from tables.coach import build_book
from tables.engine import VEGAS, BlackJackGame, Deck, Seeds
book = build_book(VEGAS.rules)
game = BlackJackGame(VEGAS, Deck(6, Seeds("server", "client")), bankroll=10**9)
for _ in sys.stdin:
    start = time.process_time()
    for _ in range(2000):
        if game.needs_shuffle:
            game.shuffle(Seeds(str(game.score), "client"))
        round = game.deal(1000)
        while not round.settled:
            game.play(book.move(round.hand.values, round.upcard.value, game.legal_moves))
    print(2000 / (time.process_time() - start))
"""


def counter_at(rules: Rules) -> Simulator:
    simulator = Simulator(Game(rules), build_book(rules), build_guide(rules), seed=1)
    list(simulator.batches(0, 1))  # compiles it
    return simulator


def speed(report: Report) -> None:
    """CPU time on one core, in turns with the engine, so that other work counts little."""
    simulator, ours, engines = counter_at(VEGAS.rules), [], []
    with ExitStack() as cleanup:
        command, pipe = [sys.executable, "-u", "-c", RELEASED_ENGINE], subprocess.PIPE
        engine = cleanup.enter_context(
            subprocess.Popen(command, cwd=check_out(cleanup), stdin=pipe, stdout=pipe, text=True)
        )
        assert engine.stdin
        assert engine.stdout
        for _ in range(TURNS):
            print(file=engine.stdin, flush=True)
            engines.append(float(engine.stdout.readline()))
            start = time.process_time()
            list(simulator.batches(0, 6_000_000, cores=1))
            ours.append(6_000_000 / (time.process_time() - start))
    ratio = statistics.median(np.divide(ours, engines))
    report.line(
        f"one core: {statistics.median(ours):,.0f} rounds a second, {ratio:,.0f} times the "
        f"{statistics.median(engines):,.0f} of release 1.1's engine (target 1,500, goal 3,000)",
        ratio >= 1500,
    )


def cores(report: Report) -> None:
    if usable_cores() < 2:
        return report.line("two cores: not measured, as there is only one")
    simulator = counter_at(VEGAS.rules)

    def seconds(cores: int) -> float:
        start = time.perf_counter()
        list(simulator.batches(0, 30_000_000, cores))
        return time.perf_counter() - start

    ratio = statistics.median(seconds(1) / seconds(2) for _ in range(5))
    report.line(f"two cores: {ratio:.2f} times one (target 1.8)", ratio >= 1.8)


def edges(report: Report) -> None:
    """Hugues Hoppe's house edges, which are given to 0.01%. These runs also show the memory."""
    simulate(Game(VEGAS.rules, indices=0), 20_000_000)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for decks, published in ((6, 0.0064), (2, 0.0046)):
        rules = Rules(decks=decks, dealer_hits_soft_17=True, surrender=False)
        flat = Forecast.of(simulate(Game(rules, indices=0), FULL_SIZE, seed=1), Ramp.of({0: 1}))
        report.line(
            f"{decks} decks: house edge {-flat.win:.4%} ± {flat.win_error:.4%}, "
            f"published {published:.2%}",
            abs(flat.win + published) <= 4 * flat.win_error + 0.00005,
        )
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / before - 1
    report.line(f"peak memory: {growth:+.1%} from 20 million rounds to a billion", growth < 0.1)


def reference(report: Report) -> None:
    for text in REFERENCE.read_text("utf-8").splitlines():
        line = json.loads(text) | {"rounds": FULL_SIZE, "seed": 1}
        command = [sys.executable, "manage.py", "simulate", "-"]
        answer = json.loads(subprocess.check_output(command, input=json.dumps(line), text=True))
        expected = line["expect"]
        error = math.hypot(answer["win_error"], expected["win_error"])
        errors, sd = (answer["win"] - expected["win"]) / error, answer["sd"] / expected["sd"] - 1
        report.line(
            f"{line['table']} {json.dumps(line['ramp'])}: win {answer['win']:.5f}, "
            f"{errors:+.1f} joint standard errors from the reference; sd {sd:+.3%}",
            abs(errors) <= 4 and abs(sd) <= 0.005,
        )


def formulas(report: Report) -> None:
    """The second trip is so long that whoever lasts it is all but safe for ever."""
    simulator = counter_at(DOWNTOWN.rules)
    ramp = Ramp.of({0: dollars(10), 1: dollars(25), 2: dollars(50), 3: dollars(100)})
    forecast = Forecast.of(sum(simulator.batches(0, 200_000_000), Tally()), ramp)
    trip = Trip(forecast, dollars(3000), rounds=4000)
    results = play_trips(simulator, ramp, trip.bankroll, rounds=4000, trips=25_000)
    lives = play_trips(simulator, ramp, trip.bankroll, rounds=50_000, trips=5000)
    for name, formula, happened in (
        ("ending a trip ahead", trip.ahead, results > 0),
        ("going broke on it", trip.broke, results == -trip.bankroll),
        ("ruin", forecast.ruin(trip.bankroll), lives == -trip.bankroll),
    ):
        report.line(
            f"{name}: {formula:.1%} by formula, {happened.mean():.1%} of {len(happened):,} "
            "bankrolls (target within 2 points)",
            abs(formula - happened.mean()) <= 0.02,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, cores, edges, reference, formulas)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    report = Report()
    for name in parser.parse_args().parts:
        parts[name](report)
    sys.exit(report.failed)
