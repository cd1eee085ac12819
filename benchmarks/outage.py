"""Take the database away under play. Players must be told, and the site must come back."""

import asyncio
import sqlite3
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial

from benchmarks.client import Refused
from benchmarks.harness import Report, Server, Site, parser_for, run
from benchmarks.players import WebPlayer, check_the_books, sign_up
from benchmarks.postgres import Postgres

PLAYERS = 20
MESSAGE = "cannot reach its database"
AWAY_SECONDS, MOST_WAIT_SECONDS, RECOVERY_SECONDS = 8, 6, 10


def restart(postgres: Postgres, mode: str, seconds: float) -> None:
    postgres.stop(mode)
    time.sleep(seconds)
    postgres.start()


def pause(postgres: Postgres) -> None:
    with postgres.paused():
        time.sleep(AWAY_SECONDS)


def hold_the_lock(site: Site) -> None:
    with closing(sqlite3.connect(site.sqlite_file, timeout=60, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        time.sleep(AWAY_SECONDS)


def outages_of(site: Site) -> list[tuple[str, Callable[[], None], bool]]:
    """Each with whether it is long. A brief one may only make players wait."""
    if not site.postgres:
        return [(f"locked for {AWAY_SECONDS} s", partial(hold_the_lock, site), True)]
    stop = partial(restart, site.postgres)
    return [
        ("restarted", partial(stop, "fast", 0), False),
        ("crashed", partial(stop, "immediate", 0), False),
        (f"stopped for {AWAY_SECONDS} s", partial(stop, "fast", AWAY_SECONDS), True),
        (f"paused for {AWAY_SECONDS} s", partial(pause, site.postgres), True),
    ]


class Watch:
    """What the players have seen."""

    def __init__(self) -> None:
        self.errors: Counter[str] = Counter()
        self.moved: set[WebPlayer] = set()
        self.longest_wait = 0.0
        self.over = False

    async def play(self, player: WebPlayer) -> None:
        reload = False
        while not self.over:
            try:
                if reload:
                    await player.look()
                    reload = False
                await player.move()
                self.moved.add(player)
            except Refused as refusal:
                told = refusal.response.status == 503 and MESSAGE in refusal.response.text
                self.errors["told" if told else "other"] += 1
                self.longest_wait = max(self.longest_wait, refusal.response.seconds)
                reload = True
                await asyncio.sleep(0.2)


async def measure(site: Site, options: Namespace, report: Report) -> None:
    players = await sign_up(Server(site).port, PLAYERS, cashes_out=True)
    watch = Watch()
    playing = asyncio.gather(*map(watch.play, players))
    for name, outage, is_long in outages_of(site):
        await asyncio.sleep(1)
        watch.errors.clear()
        watch.longest_wait = 0
        await asyncio.to_thread(outage)
        watch.moved.clear()
        back = time.monotonic()
        while len(watch.moved) < PLAYERS and time.monotonic() < back + RECOVERY_SECONDS:
            await asyncio.sleep(0.02)
        told, other = watch.errors["told"], watch.errors["other"]
        report.line(
            f"{name}: {told} requests got the message, the slowest in {watch.longest_wait:.1f} s, "
            f"and {other} another error",
            ok=not other and (told > 0 or not is_long) and watch.longest_wait <= MOST_WAIT_SECONDS,
        )
        report.line(
            f"  {len(watch.moved)} of {PLAYERS} playing {time.monotonic() - back:.1f} s after",
            ok=len(watch.moved) == PLAYERS,
        )
    watch.over = True
    await playing
    check_the_books(site, players, report)


if __name__ == "__main__":
    run(measure, parser_for(__doc__).parse_args())
