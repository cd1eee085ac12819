"""How fast the solver is on one core, and how much memory its caches can take.

Run `python -m benchmarks.odds`. Times are CPU time, so other work on the machine counts little.
"""

import argparse
import gc
import json
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice, product
from operator import truediv
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from benchmarks.recursion import Recursion
from benchmarks.release import check_out
from tables.coach import Position, advise, build_book, build_guide, parse_values, shoe_edge, solve
from tables.coach.book import BOOKS_KEPT
from tables.coach.odds import warm_up
from tables.coach.shoe import full_shoe
from tables.engine import TABLES, VEGAS, BlackJackGame, Deck, Rules, Seeds, Table, dollars

REFERENCE = Path(__file__).parent.parent / "tests" / "reference" / "odds.jsonl"
DECISIONS = 5000
PASSES = 5
TURNS = 21
CASINO_RULES: dict[str, dict[str, object]] = {
    "Vegas": {},
    "No hole card, early surrender": {"dealer_peeks": False, "no_hole_card": True},
    "Five-card Charlie": {"charlie": 5},
    "Seven-card Charlie": {"charlie": 7},
    "Soft 17 hit, aces hit and resplit": dict.fromkeys(
        ["dealer_hits_soft_17", "hit_split_aces", "resplit_aces"], True
    ),
}
RELEASED_BOOKS = """
import sys, time
from threadpoolctl import threadpool_limits
from tables.coach import book
from tables.engine import VEGAS
threadpool_limits(1)
for _ in sys.stdin:
    book._build_book.cache_clear()
    start = time.process_time()
    book.build_book(VEGAS.rules)
    print(time.process_time() - start)
"""


def timed(work: Callable[..., object], *args: Any) -> float:
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def summary(seconds: list[float]) -> str:
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    return f"median {median:,.2f} ms, worst {worst:,.1f} ms"


def reference_positions() -> Iterator[Position]:
    for line in map(json.loads, REFERENCE.read_text("utf-8").splitlines()):
        rules = TABLES[line["table"]].rules.with_changes(line.get("rules", {}))
        (upcard,) = parse_values(line["upcard"])
        yield Position(rules, parse_values(line["hand"]), upcard, tuple(line["unseen"]))


def measure_charts() -> None:
    """Must run first, so that the first chart finds every cache empty."""
    print(f"Vegas chart, in a new process: {timed(build_book, VEGAS.rules):.2f} s")
    # The payout changes none of the work, but makes it another book.
    again = replace(VEGAS.rules, blackjack_pays="6:5")
    print(f"The same, with the card sets already listed: {timed(build_book, again):.2f} s")


def measure_edge() -> None:
    """In turns with release 1.0, which runs in a process of its own and waits between turns."""
    shoe, now, before = full_shoe(VEGAS.rules.decks), [], []
    with ExitStack() as cleanup:
        released = subprocess.Popen(
            [sys.executable, "-u", "-c", RELEASED_BOOKS],
            cwd=check_out(cleanup, "1.0"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        cleanup.enter_context(released)
        assert released.stdin is not None
        assert released.stdout is not None
        for _ in range(TURNS):
            print(file=released.stdin, flush=True)
            before.append(float(released.stdout.readline()))
            now.append(timed(shoe_edge, VEGAS.rules, shoe))
    ratio = statistics.median(map(truediv, before, now))
    print(f"A six-deck shoe's edge: {summary(now[1:])}")
    print(f"Release 1.0's build_book: {summary(before[1:])}, or {ratio:.1f} times as long")


def measure_guides() -> None:
    seconds = {slug: timed(build_guide, table.rules) for slug, table in TABLES.items()}
    in_all = sum(seconds.values())
    print(
        f"Effects and indices: {seconds[VEGAS.slug]:.2f} s at Vegas, {in_all:.1f} s for all tables"
    )


def measure_casino_rules() -> None:
    """The reference positions' cards under each set of rules, in turns."""
    seconds: dict[str, list[float]] = {name: [] for name in CASINO_RULES}
    for position in reference_positions():
        for name, changes in CASINO_RULES.items():
            rules = VEGAS.rules.with_changes(changes)
            if rules.moves_for(position.hand):
                seconds[name].append(timed(solve, replace(position, rules=rules)))
    for name, times in seconds.items():
        ratio = statistics.median(times) / statistics.median(seconds["Vegas"])
        print(f"{name}: {summary(times)}, {ratio:.2f} times Vegas's median")


def measure_positions(with_recursion: bool) -> None:
    positions = list(reference_positions())
    # One pass is over too soon to time well. The solver keeps no answers, so each pass is alike.
    passes = [[timed(solve, position) for position in positions] for _ in range(PASSES)]
    fast = sorted(passes, key=sum)[PASSES // 2]
    print(f"Solver, {len(fast)} positions: {summary(fast)}, {sum(fast):.3f} s in all")
    if with_recursion:
        # The collector would only slow the recursion, scanning its memo again and again.
        gc.disable()
        plain = []
        for position in positions:
            plain.append(timed(Recursion(position).values))
            gc.collect()
        gc.enable()
        print(f"Plain recursion: {summary(plain)}, {sum(plain):.1f} s in all")
        print(f"The solver is {sum(plain) / sum(fast):,.0f} times faster")


def measure_play(table: Table) -> None:
    """Advise on and grade every decision of a book player."""
    book, guide, chance = build_book(table.rules), build_guide(table.rules), random.Random(1)
    deck = Deck(table.rules.decks, Seeds("benchmark", "first"))
    game = BlackJackGame(table, deck, bankroll=dollars(1_000_000))
    seconds: list[float] = []
    ungraded = 0
    while len(seconds) < DECISIONS:
        if game.needs_shuffle:
            game.shuffle(Seeds("benchmark", str(chance.random())))
        game.deal(table.stakes.min_bet)
        while game.in_round:
            start = time.process_time()
            advice = advise(game, book, guide)
            decision = advice.grade(advice.book)
            seconds.append(time.process_time() - start)
            ungraded += decision.grade is None
            game.play(decision.move)
    print(f"Grading at {table.slug}: {summary(seconds)}, {ungraded} of {len(seconds):,} ungraded")


def measure_memory() -> None:
    """Must run first too: fill every cache to its bound, from empty."""
    tracemalloc.start()
    warm_up()
    varied = product(range(1, 9), (False, True), ("any", "9-11", "none"), (2, 3))
    for decks, hits, double, max_hands in islice(varied, BOOKS_KEPT):
        build_book(Rules(decks, hits, double=double, max_hands=max_hands))
    kept, peak = (size / 1e6 for size in tracemalloc.get_traced_memory())
    print(f"Every cache full: {kept:.0f} MB, and {peak:.0f} MB at the peak of building a book")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--quick", action="store_true", help="skip the slow plain recursion")
    choice.add_argument("--memory", action="store_true", help="measure memory instead of time")
    options = parser.parse_args()
    with threadpool_limits(1):
        if options.memory:
            measure_memory()
            return
        measure_charts()
        measure_guides()
        warm_up()
        measure_edge()
        measure_casino_rules()
        for table in TABLES.values():
            measure_play(table)
        measure_positions(with_recursion=not options.quick)


if __name__ == "__main__":
    main()
