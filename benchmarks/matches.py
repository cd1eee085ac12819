"""A school plays one match from one address, with standings open and a kill -9 in the middle."""

import asyncio
import html
import random
import re
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from benchmarks.client import DROPPED, Browser
from benchmarks.harness import Fault, Report, Server, Site, milliseconds, parser_for, run
from benchmarks.players import REVISION, ShownTable, WebPlayer, check_the_books, sign_up

MOST_SLOWING = 5
WARM_UPS = 2
JOIN_WITHIN = 60  # seconds
# As in static/web/doorbell.js: a page with no stream polls, and tries for another.
POLL, REOPEN = 2, 5
LISTENER = re.compile(r'id="standings".*?hx-get="([^"]+)"(.*?)>', re.S)

T = TypeVar("T")


class Outage:
    """The kill. Only while it lasts may a connection drop."""

    def __init__(self) -> None:
        self.began = self.ended = float("inf")

    def touched(self, since: float) -> bool:
        return self.began <= time.monotonic() and since <= self.ended

    async def outlast(self, request: Callable[[], Awaitable[T]]) -> T:
        while True:
            since = time.monotonic()
            try:
                return await request()
            except DROPPED:
                if not self.touched(since):
                    raise
                await asyncio.sleep(random.uniform(0.5, 1.5) * POLL)


class Entrant(WebPlayer):
    """A guest, whose table is the match's."""

    def __init__(self, port: int, number: int, link: str, outage: Outage) -> None:
        super().__init__(Browser(port), number)
        self.number, self.link, self.outage = number, link, outage
        self.times: list[float] = []
        self.is_unsure = False  # whether the last press arrived

    async def join(self) -> None:
        await self.browser.get(self.link)
        await self.browser.post(f"{self.link}join/", {"nickname": f"Pupil {self.number}"})
        if not await self.look():
            raise Fault("Joining did not lead to a table.")

    async def look(self) -> ShownTable | None:
        self.table = ShownTable.shown_by(await self.browser.get(f"{self.link}table/"))
        return self.table

    async def press(self) -> None:
        if self.is_unsure:
            await self.look()
        if table := self.table:
            fields, self.is_unsure = self.choose(table) | {"bet": "10"}, True
            response = await self.browser.post(f"{self.link}table/", fields, htmx=True)
            if not REVISION.search(response.text):
                raise Fault(f"A press led to {response.redirect}, and not to the table.")
            self.note(table, fields["action"], response)
            self.times.append(response.seconds)
        self.is_unsure = False

    async def play(self, pace: float) -> None:
        while self.table:
            await asyncio.sleep(self.random.uniform(0.5, 1.5) * pace)
            await self.outage.outlast(self.press)


class StandingsTab:
    """A second tab, which keeps up as the page's own attributes tell a browser to."""

    def __init__(self, first_tab: Browser, page: str, outage: Outage) -> None:
        self.browser = Browser(first_tab.port, first_tab.cookies)
        self.page, self.outage = page, outage
        self.address = self.stream = ""
        self.every: float | None = None
        self.rung = asyncio.Event()
        self.fetches = 0

    async def fetch(self) -> None:
        response = await self.browser.get(self.address or self.page, htmx=bool(self.address))
        self.fetches += 1
        if "hx-refresh" in response.headers:
            self.address = ""
            await self.fetch()
        elif response.status == 200 and (listener := LISTENER.search(response.text)):
            self.address = html.unescape(listener[1])
            every, stream = (
                re.search(pattern, listener[2])
                for pattern in (r"every (\d+)ms", r'data-doorbell="([^"]+)"')
            )
            self.every, self.stream = every and int(every[1]) / 1000, stream[1] if stream else ""
        elif response.status != 204:
            raise Fault("A page came back without its standings.")

    async def watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.rung.wait(), self.every)
            self.rung.clear()
            await self.outage.outlast(self.fetch)

    async def listen(self) -> None:
        while True:
            since = time.monotonic()
            with suppress(*DROPPED):
                await self.follow_stream()
            if not self.outage.touched(since):
                raise Fault("A stream was refused, or ended.")
            wait = random.uniform(0.5, 1.5) * REOPEN
            for _ in range(round(wait / POLL)):
                await asyncio.sleep(wait / round(wait / POLL))
                self.rung.set()

    async def follow_stream(self) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.browser.port)
        try:
            writer.write(f"GET {self.stream} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            if b" 200 " in await reader.readline():
                while line := await reader.readline():
                    if line.startswith(b"data: ring"):
                        self.rung.set()
        finally:
            writer.close()


async def make_match(organiser: Browser, rounds: int) -> str:
    plan = {"table": "vegas", "bets": "flat", "start": "now", "minutes": "60", "clock": "0"}
    made = await organiser.post("/matches/new/", plan | {"rounds": str(rounds)})
    if not made.redirect:
        raise Fault("The match was not made.")
    return made.redirect


async def play_alone(organiser: Browser, rounds: int, number: int) -> Entrant:
    """The same presses, with nobody else on the site."""
    entrant = Entrant(organiser.port, number, await make_match(organiser, rounds), Outage())
    await entrant.join()
    await entrant.play(pace=0.05)
    return entrant


async def measure(site: Site, options: Namespace, report: Report) -> None:
    server, outage = Server(site), Outage()
    (organiser,) = await sign_up(server.port, 1)
    earlier = [
        await play_alone(organiser.browser, options.rounds, number)
        for number in range(WARM_UPS + options.idle_entrants)
    ]
    idle = [seconds for entrant in earlier[WARM_UPS:] for seconds in entrant.times]
    link = await make_match(organiser.browser, options.rounds)
    entrants = [Entrant(server.port, n, link, outage) for n in range(options.entrants)]
    tabs: list[StandingsTab] = []
    joined_at: list[float] = []

    async def take_part(entrant: Entrant) -> None:
        await asyncio.sleep(options.arrive * entrant.number / options.entrants)
        await entrant.join()
        joined_at.append(time.monotonic() - start)
        await open_tab(StandingsTab(entrant.browser, link, outage))
        await entrant.play(options.pace)

    async def open_tab(tab: StandingsTab) -> None:
        await outage.outlast(tab.fetch)
        tabs.append(tab)
        watching.extend(tasks.create_task(job) for job in (tab.watch(), tab.listen()))

    async def kill_in_the_middle() -> None:
        def deals() -> int:
            return sum(list(each.acknowledged.values()).count("deal") for each in entrants)

        while len(joined_at) < len(entrants) or deals() < len(entrants) * options.rounds / 2:
            await asyncio.sleep(0.25)
        outage.began = time.monotonic()
        server.kill()
        await asyncio.to_thread(server.start)
        outage.ended = time.monotonic()

    start = time.monotonic()
    watching: list[asyncio.Task[None]] = []
    try:
        async with asyncio.TaskGroup() as tasks:
            await open_tab(StandingsTab(organiser.browser, f"{link}screen/", outage))
            await asyncio.gather(kill_in_the_middle(), *map(take_part, entrants))
            for task in watching:
                task.cancel()
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None

    report.line(
        f"{len(entrants)} joined in {max(joined_at):.0f} s", ok=max(joined_at) <= JOIN_WITHIN
    )
    roster = (await outage.outlast(lambda: organiser.browser.get(f"{link}roster.csv"))).text
    finished = roster.count(f",{options.rounds},yes,")
    report.line(
        f"{finished} finished {options.rounds} rounds with no error, in "
        f"{time.monotonic() - start:.0f} s. Standings were fetched "
        f"{sum(tab.fetches for tab in tabs):,} times.",
        ok=finished == len(entrants),
    )
    times = [seconds for entrant in entrants for seconds in entrant.times]
    busy, alone = milliseconds(times, 95), milliseconds(idle, 95)
    report.line(
        f"a move: median {milliseconds(times):.0f} ms and p95 {busy:.0f} ms, against "
        f"{milliseconds(idle):.0f} and {alone:.0f} ms when idle ({busy / alone:.1f} times at p95)",
        ok=busy < MOST_SLOWING * alone,
    )
    report.line(f"kill -9 half way: the server was back in {outage.ended - outage.began:.1f} s")
    check_the_books(site, [*entrants, *earlier], report)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--pace", type=float, default=4, help="mean seconds between presses")
    parser.add_argument("--arrive", type=float, default=55, help="seconds over which they join")
    parser.add_argument("--idle-entrants", type=int, default=4, help="who set the idle figure")
    run(measure, parser.parse_args())
