"""Stop and crash PostgreSQL under play. Players must be told, and the site must come back."""

import asyncio
import time
from argparse import Namespace
from collections import Counter

from benchmarks.client import Refused
from benchmarks.harness import Report, Server, Site, parser_for, run
from benchmarks.players import Player, check_the_books, sign_up

PLAYERS = 20
MESSAGE = "cannot reach its database"
# pg_ctl's stop mode, and the seconds before it starts again. "immediate" is a crash.
OUTAGES = [("fast", 0), ("immediate", 0), ("fast", 8)]
RECOVERY_SECONDS = 10


class Watch:
    """What the players have seen."""

    def __init__(self) -> None:
        self.errors: Counter[str] = Counter()
        self.moved: set[Player] = set()
        self.longest_wait = 0.0
        self.over = False

    async def play(self, player: Player) -> None:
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
    assert site.postgres
    players = await sign_up(Server(site).port, PLAYERS, cashes_out=True)
    watch = Watch()
    playing = asyncio.gather(*map(watch.play, players))
    for mode, seconds in OUTAGES:
        await asyncio.sleep(1)
        watch.errors.clear()
        await asyncio.to_thread(site.postgres.stop, mode)
        await asyncio.sleep(seconds)
        await asyncio.to_thread(site.postgres.start)
        watch.moved.clear()
        back = time.monotonic()
        while len(watch.moved) < PLAYERS and time.monotonic() < back + RECOVERY_SECONDS:
            await asyncio.sleep(0.02)
        told, other = watch.errors["told"], watch.errors["other"]
        report.line(
            f"{mode} stop, {seconds} s away: {told} requests got the message, {other} another "
            f"error. {len(watch.moved)} of {PLAYERS} playing {time.monotonic() - back:.1f} s after",
            # A brief outage may only make players wait.
            ok=len(watch.moved) == PLAYERS and not other and (told > 0 or not seconds),
        )
    watch.over = True
    await playing
    report.line(f"the longest wait for the message: {watch.longest_wait:.1f} s")
    check_the_books(site, players, report)


if __name__ == "__main__":
    run(measure, parser_for(__doc__, ["postgresql"]).parse_args())
