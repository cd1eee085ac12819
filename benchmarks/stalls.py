"""How long a move takes beside slow work, and beside clients that stop half-way."""

import asyncio
import html
import re
import socket
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from functools import partial
from itertools import product

from benchmarks.client import Browser, Refused, Request, Response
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
from benchmarks.matches import Outage, StandingsTab
from benchmarks.players import WebPlayer, log_in, repeat, sign_up

PLAYERS, THINK_SECONDS = 10, 0.25
ROUNDS = 100_000  # The regular, who exports, has a tenth of them.
EXPORT = "/history/export.json"
# Moves have stalled if both marks are passed, so that a slow machine alone fails nothing.
STALLED_SECONDS, STALLED_TIMES = 1, 4
GIVE_UP_SECONDS = 15

ENTRANTS, STANDINGS_PAGES = 5000, 10

# So many that none is asked for twice.
NEW_RULES = (
    f"table=custom&decks={decks}&double={double}&max_hands={hands}&blackjack_pays={pays}"
    f"&resplit_aces=on&charlie={charlie}&reshuffle_at=3/4{others}"
    for others, charlie, pays, double, hands, decks in product(
        ["", "&insurance=on", "&dealer_hits_soft_17=on", "&hit_split_aces=on"],
        [0, 5],
        ["3:2", "6:5", "7:5", "1:1"],
        ["any", "9-11", "none"],
        [4, 3, 2],
        range(1, 9),
    )
)
PROGRESS = re.compile(r'hx-get="(/strategy/progress/[^"]+)"')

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


async def new_chart(browser: Browser, page: str = "/strategy/") -> Response:
    """Ask, wait as the page does, and fetch the result. A refusal is an answer too."""
    address = f"{page}?{next(NEW_RULES)}"
    try:
        response = await browser.get(address)
        while progress := PROGRESS.search(response.text):
            await asyncio.sleep(0.15)
            response = await browser.get(html.unescape(progress[1]), htmx=True)
        return await browser.get(address)
    except Refused as refusal:
        if refusal.response.status != 429:
            raise
        return refusal.response


@asynccontextmanager
async def resets(port: int, mail_server: socket.socket) -> AsyncIterator[None]:
    """The mail server takes the connection, and never says a word."""
    asking = (
        Browser(port).post("/reset/", {"email": f"{number}@cards.example"}) for number in range(6)
    )
    asked = asyncio.gather(*asking)
    yield
    await asked
    mail_server.settimeout(GIVE_UP_SECONDS)
    mail_server.accept()[0].close()  # or else no mail was ever tried


def jobs_for(regular: Browser, mail_server: socket.socket) -> dict[str, Job]:
    port, cookies = regular.port, regular.cookies
    login = {"username": REGULAR, "password": PASSWORD}
    download = (
        f"GET {EXPORT} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {regular.cookie_header}\r\n\r\n"
    )
    upload = (
        "POST /login/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n"
        "Content-Length: 120\r\n\r\nusername=a"
    )
    exports = [partial(Browser(port, cookies).get, EXPORT) for _ in range(4)]
    charts = [partial(new_chart, Browser(port)) for _ in range(12)]
    forms = [partial(new_chart, Browser(port), "/rules/form/") for _ in range(12)]
    logins = Browser(port)
    return {
        "charts": partial(repeating, charts[0]),
        "12 connections of new charts": partial(repeating, *charts),
        "12 connections of new rules forms": partial(repeating, *forms),
        "6 resets to a hung mail server": partial(resets, port, mail_server),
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


def compare(name: str, moves: list[float], quiet: list[float], report: Report) -> None:
    stalled = max(moves) > max(STALLED_SECONDS, STALLED_TIMES * max(quiet))
    report.line(f"  {name}: {figures(moves)}, against {figures(quiet)}", ok=not stalled)


async def measure_jobs(
    server: Server, mail_server: socket.socket, seconds: float, report: Report
) -> None:
    players = await sign_up(server.port, PLAYERS)
    jobs = jobs_for(await log_in(server.port, REGULAR), mail_server)
    await time_moves(players, 1, "nothing")
    for name, job in jobs.items():
        # In turns, so that other work on the machine slows both alike.
        quiet = await time_moves(players, seconds / 2, "nothing")
        async with job():
            moves = await time_moves(players, seconds, name)
        compare(name, moves, quiet, report)
    server.kill()


async def measure_close(site: Site, options: Namespace, report: Report) -> None:
    """From the close until its task has finished, with standings pages open throughout."""
    address = slow_work(site, f"crowd_todays_match({options.entrants})").strip()
    server, name = Server(site), f"a close of {options.entrants:,} entries"
    players = await sign_up(server.port, PLAYERS)
    tabs = [StandingsTab(it.browser, address, Outage()) for it in players[:STANDINGS_PAGES]]

    async def poll(tab: StandingsTab) -> None:
        while True:
            await tab.fetch()
            await asyncio.sleep(2)

    polls = asyncio.gather(*map(poll, tabs))
    await time_moves(players, options.seconds, "nothing")
    quiet, moves = await time_moves(players, options.seconds, "nothing"), []
    closing = asyncio.create_task(asyncio.to_thread(slow_work, site, "close_todays_match()"))
    while not (closing.done() or polls.done()):
        moves += await time_moves(players, options.seconds, name)
    if polls.done():
        polls.result()
    polls.cancel()
    with suppress(asyncio.CancelledError):
        await polls
    compare(f"{name}, which took {closing.result().strip()} s", moves, quiet, report)
    server.kill()


def slow_work(site: Site, call: str) -> str:
    return site.shell(f"from benchmarks import slow_work; slow_work.{call}")


async def measure(site: Site, options: Namespace, report: Report) -> None:
    site.fill(options.rounds)
    slow_work(site, "give_addresses()")
    mail_server = site.cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    site.environ |= {
        "BLACKJACK_PUBLIC_URL": "http://127.0.0.1",
        "BLACKJACK_MAIL_URL": f"smtp://127.0.0.1:{mail_server.getsockname()[1]}",
        "BLACKJACK_MAIL_FROM": "dealer@cards.example",
    }
    for threads in options.threads:
        report.line(f"{threads} threads a worker. Median / longest move in ms, against no job:")
        server = Server(site, f"--threads={threads}")
        await measure_jobs(server, mail_server, options.seconds, report)
    await measure_close(site, options, report)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="for each job")
    parser.add_argument("--threads", type=int, nargs="+", default=[2], help="counts to compare")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="that the site has stored")
    parser.add_argument("--entrants", type=int, default=ENTRANTS, help="in the match that closes")
    run(measure, parser.parse_args())
