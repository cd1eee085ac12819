"""50 players with no think time: the server's CPU for a move, in turns beside release 1.0."""

import statistics
import time
from argparse import Namespace

from benchmarks.harness import Report, Server, Site, milliseconds, parser_for, run
from benchmarks.players import WebPlayer, repeat, sign_up
from benchmarks.release import check_out

PLAYERS = 50
MOST_CPU, MOST_TAIL = 1.1, 4


class Contender:
    def __init__(self, name: str, server: Server, players: list[WebPlayer]) -> None:
        self.name, self.server, self.players = name, server, players
        self.times: list[float] = []
        self.cpu_per_move: list[float] = []  # for each turn
        self.elapsed = 0.0

    async def take_turn(self, seconds: float) -> None:
        cpu, start = self.server.cpu_seconds(), time.monotonic()
        times = await repeat([player.move for player in self.players], seconds)
        self.elapsed += time.monotonic() - start
        self.cpu_per_move.append((self.server.cpu_seconds() - cpu) / len(times))
        self.times += times


async def measure(site: Site, options: Namespace, report: Report) -> None:
    threads = [f"--threads={options.threads}"] if options.threads else []
    released = Site(site.database, site.cleanup, check_out(site.cleanup))
    contenders = []
    for name, each in {"release 1.0": released, "this code": site}.items():
        server = Server(each, "--workers=2", *threads)
        players = await sign_up(server.port, PLAYERS)
        await repeat([player.move for player in players], 2)
        # The first connections may all have gone to the worker that was up first.
        for player in players:
            player.browser.close()
        contenders.append(Contender(name, server, players))
    # In turns, so that other work on the machine slows both alike.
    for _ in range(options.turns):
        for contender in contenders:
            await contender.take_turn(options.seconds / options.turns)

    old, new = contenders
    for it in contenders:
        median, p99 = milliseconds(it.times), milliseconds(it.times, 99)
        report.line(
            f"{it.name}: {1000 * statistics.median(it.cpu_per_move):.2f} ms of CPU a move, "
            f"{len(it.times) / it.elapsed:,.0f} a second, median {median:.0f} ms, p99 {p99:.0f} ms",
            ok=it is old or p99 <= MOST_TAIL * median,
        )
    turns = zip(new.cpu_per_move, old.cpu_per_move, strict=True)
    ratio = statistics.median(now / before for now, before in turns)
    report.line(f"a move takes {ratio:.2f} times release 1.0's CPU", ok=ratio <= MOST_CPU)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=14, help="for each of the two servers")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--threads", type=int, help="in each worker, if not serve's default")
    run(measure, parser.parse_args())
