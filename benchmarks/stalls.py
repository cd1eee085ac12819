"""How long a move takes beside slow work, and beside clients that stop half-way."""

import asyncio
import socket
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from functools import partial
from itertools import cycle, product

from benchmarks.client import Browser, Request
from benchmarks.harness import (
    PASSWORD,
    REGULAR,
    Fault,
    Report,
    Server,
    Site,
    milliseconds,
    parser_for,
    run,
)
from benchmarks.players import WebPlayer, log_in, repeat, sign_up

PLAYERS, THINK_SECONDS = 10, 0.25
ROUNDS = 100_000  # The regular, who exports, has a tenth of them.
EXPORT = "/history/export.json"
# Moves have stalled if both marks are passed, so that a slow machine alone fails nothing.
STALLED_SECONDS, STALLED_TIMES = 1, 4
GIVE_UP_SECONDS = 15

# More rule sets than a worker keeps charts for, so that every one has to be built.
CHARTS = cycle(
    f"/strategy/?table=custom&decks={decks}&double={double}&max_hands={hands}&resplit_aces=on"
    for double, hands, decks in product(["any", "9-11", "none"], [4, 3, 2], range(1, 9))
)

Job = Callable[[], AbstractAsyncContextManager[None]]


@asynccontextmanager
async def repeating(*requests: Request) -> AsyncIterator[None]:
    task = asyncio.create_task(repeat(requests, float("inf")))
    try:
        yield
        if task.done():
            task.result()
    finally:
        task.cancel()


@asynccontextmanager
async def stalling(port: int, count: int, request: str) -> AsyncIterator[None]:
    """Connections that send this, and then neither send nor read."""
    with ExitStack() as connections:
        for _ in range(count):
            connection = connections.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            connection.connect(("127.0.0.1", port))
            connection.sendall(request.encode())
        yield


def jobs_for(regular: Browser) -> dict[str, Job]:
    port, cookies = regular.port, regular.cookies
    login = {"username": REGULAR, "password": PASSWORD}
    download = f"GET {EXPORT} HTTP/1.1\r\nHost: x\r\nCookie: {regular.cookie_header}\r\n\r\n"
    upload = (
        "POST /login/ HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        "Content-Length: 120\r\n\r\nusername=a"
    )
    exports = [partial(Browser(port, cookies).get, EXPORT) for _ in range(4)]
    charts, logins = Browser(port), Browser(port)
    return {
        "charts": partial(repeating, lambda: charts.get(next(CHARTS))),
        "logins": partial(repeating, partial(logins.post, "/login/", login)),
        "200 stalled uploads": partial(stalling, port, 200, upload),
        "4 long exports": partial(repeating, *exports),
        "20 stalled downloads": partial(stalling, port, 20, download),
    }


async def time_moves(players: list[WebPlayer], seconds: float, beside: str) -> list[float]:
    try:
        async with asyncio.timeout(seconds + GIVE_UP_SECONDS):
            return await repeat([player.move for player in players], seconds, THINK_SECONDS)
    except TimeoutError:
        raise Fault(f"Beside {beside}, a move had no answer in {GIVE_UP_SECONDS} s.") from None


def figures(moves: list[float]) -> str:
    return f"{milliseconds(moves):.0f} / {1000 * max(moves):,.0f}"


async def measure_server(server: Server, seconds: float, report: Report) -> None:
    players = await sign_up(server.port, PLAYERS)
    jobs = jobs_for(await log_in(server.port, REGULAR))
    await time_moves(players, 1, "nothing")
    for name, job in jobs.items():
        # In turns, so that other work on the machine slows both alike.
        quiet = await time_moves(players, seconds / 2, "nothing")
        async with job():
            moves = await time_moves(players, seconds, name)
        stalled = max(moves) > max(STALLED_SECONDS, STALLED_TIMES * max(quiet))
        report.line(f"  {name}: {figures(moves)}, against {figures(quiet)}", ok=not stalled)
    server.kill()


async def measure(site: Site, options: Namespace, report: Report) -> None:
    site.fill(ROUNDS)
    for threads in options.threads:
        report.line(f"{threads} threads a worker. Median / longest move in ms, against no job:")
        await measure_server(Server(site, f"--threads={threads}"), options.seconds, report)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="for each job")
    parser.add_argument("--threads", type=int, nargs="+", default=[2], help="counts to compare")
    run(measure, parser.parse_args())
