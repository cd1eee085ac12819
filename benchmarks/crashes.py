"""kill -9 the server again and again while people play. No acknowledged move may be lost."""

import asyncio
import random
from argparse import Namespace
from collections import Counter
from contextlib import suppress

from benchmarks.client import DROPPED
from benchmarks.harness import Report, Server, Site, parser_for, run
from benchmarks.players import ShownTable, WebPlayer, check_the_books, sign_up

PLAYERS = 20


async def play_until_dropped(player: WebPlayer) -> None:
    with suppress(*DROPPED):
        while True:
            await player.move()


def resumes(before: ShownTable, after: ShownTable | None) -> bool:
    """The same hand is back, unless the move that was on its way was stored."""
    if not after or after.session != before.session:
        return False
    if after.revision == before.revision:
        return after.cards == before.cards != [] and after.actions == before.actions
    return after.revision == before.revision + 1


async def measure(site: Site, options: Namespace, report: Report) -> None:
    server, moments = Server(site), random.Random(21)
    players = await sign_up(server.port, PLAYERS, cashes_out=True)
    resumed: Counter[bool] = Counter()
    for _ in range(options.kills):
        playing = asyncio.gather(*map(play_until_dropped, players))
        await asyncio.sleep(moments.uniform(0.3, 0.8))
        server.kill()
        await playing
        server.start()
        for player in players:
            before, after = player.table, await player.look()
            if before and "deal" not in before.actions:
                resumed[resumes(before, after)] += 1
    report.line(
        f"{options.kills} kills under {PLAYERS} players: "
        f"{resumed[True]} open hands resumed, {resumed[False]} did not",
        ok=resumed[True] > 0 and not resumed[False],
    )
    check_the_books(site, players, report)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--kills", type=int, default=20)
    run(measure, parser.parse_args())
