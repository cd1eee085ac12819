"""How long a move takes while the server also builds charts, exports or checks passwords."""

import asyncio
from argparse import Namespace
from functools import partial
from itertools import cycle, product

from benchmarks.client import Request
from benchmarks.harness import (
    PASSWORD,
    REGULAR,
    Report,
    Server,
    Site,
    milliseconds,
    parser_for,
    run,
)
from benchmarks.players import log_in, repeat, sign_up

PLAYERS, THINK_SECONDS = 20, 0.25
ROUNDS = 100_000  # The regular, who exports, has a tenth of them.
FROZEN_MILLISECONDS = 250

# More rule sets than a worker keeps charts for, so that every one has to be built.
CHARTS = cycle(
    f"/strategy/?table=custom&decks={decks}&double={double}&max_hands={hands}&resplit_aces=on"
    for double, hands, decks in product(["any", "9-11", "none"], [4, 3, 2], range(1, 9))
)


async def measure_server(server: Server, seconds: float, report: Report) -> None:
    players = await sign_up(server.port, PLAYERS)
    other = await log_in(server.port, REGULAR)
    jobs: dict[str, Request] = {
        "nothing else": partial(other.get, "/healthz"),
        "charts": lambda: other.get(next(CHARTS)),
        "exports": partial(other.get, "/history/export.json"),
        "logins": partial(other.post, "/login/", {"username": REGULAR, "password": PASSWORD}),
    }
    for name, job in jobs.items():
        moves, done = await asyncio.gather(
            repeat([player.move for player in players], seconds, THINK_SECONDS),
            repeat([] if name == "nothing else" else [job], seconds),
        )
        p99 = milliseconds(moves, 99)
        each = f" ({len(done)}, {1000 * sum(done) / len(done):,.0f} ms each)" if done else ""
        report.line(
            f"  {name}{each}: moves take {milliseconds(moves):.0f} ms, p99 {p99:,.0f} ms",
            ok=p99 <= FROZEN_MILLISECONDS,
        )
    server.kill()


async def measure(site: Site, options: Namespace, report: Report) -> None:
    site.fill(ROUNDS)
    for threads in options.threads:
        report.line(f"threads in each worker: {threads}")
        await measure_server(Server(site, f"--threads={threads}"), options.seconds, report)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="for each job")
    parser.add_argument("--threads", type=int, nargs="+", default=[2], help="counts to compare")
    run(measure, parser.parse_args())
