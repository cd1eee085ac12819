"""50 players with no think time: the workers' CPU for a move, in turns beside release 1.1."""

import asyncio
import statistics
import time
from argparse import Namespace

from benchmarks.harness import Fault, Report, Server, Site, milliseconds, parser_for, run
from benchmarks.players import WebPlayer, sign_up
from benchmarks.release import check_out

PLAYERS = 50
MOST_CPU = {"solo": 0.7, "match": 0.6}
MOST_TAIL = 4
MATCH = {"table": "vegas", "format": "any", "rounds": "100", "bets": "flat", "clock": "60"}
MATCH |= {"start": "now", "minutes": "60"}


class Contender:
    def __init__(self, name: str, server: Server, players: list[WebPlayer]) -> None:
        self.name, self.server, self.players = name, server, players

    async def warm_up(self) -> None:
        await self.play(5)
        # The first connections may all have gone to the worker that was up first.
        for player in self.players:
            player.browser.close()
        self.times: list[float] = []
        self.cpu_per_move: list[float] = []  # for each turn
        self.elapsed = 0.0

    async def enter_a_match(self) -> None:
        link = (await self.players[0].browser.post("/matches/new/", MATCH)).redirect
        for player in self.players:
            await player.browser.post(f"{link}join/", {})
            player.table_url, player.bet = f"{link}table/", "10"
            if not await player.look():
                raise Fault("Joining did not lead to a table.")

    async def play(self, moves: int, reconnect: bool = False) -> list[float]:
        async def alone(player: WebPlayer) -> list[float]:
            times = []
            for _ in range(moves):
                times.append((await player.move()).seconds)
                if reconnect:
                    player.browser.close()
            return times

        return [it for times in await asyncio.gather(*map(alone, self.players)) for it in times]

    async def take_turn(self, moves: int, reconnect: bool) -> None:
        cpu, start = self.server.cpu_seconds(), time.monotonic()
        times = await self.play(moves, reconnect)
        self.elapsed += time.monotonic() - start
        self.cpu_per_move.append((self.server.cpu_seconds() - cpu) / len(times))
        self.times += times


async def measure(site: Site, options: Namespace, report: Report) -> None:
    threads = [f"--threads={options.threads}"] if options.threads else []
    released = Site(site.database, site.cleanup, check_out(site.cleanup))
    both = []
    for name, each in {"release 1.1": released, "this code": site}.items():
        server = Server(each, "--workers=2", *threads)
        both.append(Contender(name, server, await sign_up(server.port, PLAYERS)))
    for kind in MOST_CPU:
        for contender in both:
            if kind == "match":
                await contender.enter_a_match()
            await contender.warm_up()
        # In turns, so that other work on the machine slows both alike.
        for _ in range(options.turns):
            for contender in both:
                await contender.take_turn(options.moves, options.reconnect)
        compare(kind, both[0], both[1], report)


def compare(kind: str, old: Contender, new: Contender, report: Report) -> None:
    for it in (old, new):
        median, p99 = milliseconds(it.times), milliseconds(it.times, 99)
        report.line(
            f"{it.name}: {1000 * statistics.median(it.cpu_per_move):.2f} ms of CPU a {kind} move, "
            f"{len(it.times) / it.elapsed:,.0f} a second, median {median:.0f} ms, p99 {p99:.0f} ms",
            ok=it is old or p99 <= MOST_TAIL * median,
        )
    turns = zip(new.cpu_per_move, old.cpu_per_move, strict=True)
    ratio = statistics.median(now / before for now, before in turns)
    report.line(f"a {kind} move takes {ratio:.2f} times 1.1's CPU", ok=ratio <= MOST_CPU[kind])


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--moves", type=int, default=10, help="by each player in each turn")
    parser.add_argument("--threads", type=int, help="in each worker, if not serve's default")
    parser.add_argument(
        "--reconnect", action="store_true", help="for every move, so that any worker may get it"
    )
    run(measure, parser.parse_args())
