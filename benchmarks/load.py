"""50 players with no think time, against an empty logged-in view on the same server."""

import time
from argparse import Namespace
from functools import partial

from benchmarks.client import Request
from benchmarks.harness import Report, Server, Site, milliseconds, parser_for, run
from benchmarks.players import repeat, sign_up

PLAYERS = 50
# The two loads take turns, so that other work on the machine slows both alike.
TURNS = 3
LEAST_RATIO, MOST_TAIL = 0.15, 4


async def measure(site: Site, options: Namespace, report: Report) -> None:
    threads = [f"--threads={options.threads}"] if options.threads else []
    server = Server(site, "--workers=2", *threads)
    players = await sign_up(server.port, PLAYERS)
    loads: dict[str, list[Request]] = {
        "empty view": [partial(player.browser.get, "/empty/") for player in players],
        "moves": [player.move for player in players],
    }
    await repeat(loads["moves"], 1)
    times: dict[str, list[float]] = {name: [] for name in loads}
    elapsed = dict.fromkeys(loads, 0.0)
    for _ in range(TURNS):
        for name, requests in loads.items():
            start = time.monotonic()
            times[name] += await repeat(requests, options.seconds / TURNS)
            elapsed[name] += time.monotonic() - start

    rates = {name: len(times[name]) / elapsed[name] for name in loads}
    for name in loads:
        median, p99 = milliseconds(times[name]), milliseconds(times[name], 99)
        report.line(
            f"{name}: {rates[name]:,.0f} a second, median {median:.0f} ms, "
            f"p99 {p99:.0f} ms ({p99 / median:.1f} times the median)",
            ok=name != "moves" or p99 <= MOST_TAIL * median,
        )
    ratio = rates["moves"] / rates["empty view"]
    report.line(f"moves reach {ratio:.3f} of the empty view, no errors", ok=ratio >= LEAST_RATIO)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=12, help="for each of the two loads")
    parser.add_argument("--threads", type=int, help="in each worker, if not serve's default")
    run(measure, parser.parse_args())
