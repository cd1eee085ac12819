"""Full live tables: what a press costs, how soon the others see it, and what a crash loses."""

import asyncio
import html
import json
import random
import re
import statistics
import time
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from benchmarks.client import DROPPED, Browser, Refused, Response
from benchmarks.harness import Fault, Report, Server, Site, milliseconds, parser_for, run
from benchmarks.release import check_out
from benchmarks.streams import listen

SEATS, CLOCK, BETWEEN_PRESSES, MOST_MS = 5, 20, 2, 150
PRESSES_IN_A_ROUND = 11
MOST_CPU, TABLES_IN_TURNS = 0.7, 10
_ACTIONS = r'name="action" value="(deal|hit|stand|double|split|surrender|insure|decline)"'

# Each stored bet and move, under the seat's revision that it was sent with.
PRINT_STORED = """
import json
from tables.models import LiveSeat
stored, away = {}, 0
for seat in LiveSeat.objects.all():
    previous = 0
    for row in seat.session.rounds.order_by("number"):
        stored[f"{seat.pk}.{previous}.bet"], previous = str(row.bet // 100), row.pk
        for number, made in enumerate(row.to_decisions()):
            stored[f"{seat.pk}.{row.pk}.{number}"] = made.move
            away += made.away
    if seat.bet:
        stored[f"{seat.pk}.{previous}.bet"] = str(seat.bet // 100)
    away += seat.timeouts
print(json.dumps([stored, away]))
"""


class Page:
    """One person's open table. Like a browser, it fetches its own view when the doorbell rings."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.browser, self.url = browser, url
        self.html, self.revision, self.drawn_at = "", 0, 0.0
        self.seen, self.redraw_url = "", url
        self.acknowledged: dict[str, str] = {}
        self.changed = asyncio.Condition()  # also lets one request through at a time

    def field(self, pattern: str) -> str:
        return str(re.findall(f'{pattern}="([^"]*)"', self.html)[0])

    @property
    def actions(self) -> list[str]:
        return re.findall(_ACTIONS, self.html)

    async def fetch(self, revision: int = 0) -> None:
        async with self.changed:
            if 0 < revision <= self.revision:
                return
            self._draw(await self.browser.get(self.redraw_url, htmx=True))

    async def press(self, rng: random.Random) -> float:
        action, bet = rng.choice(self.actions), str(rng.randint(5, 15))
        revision = self.field('name="revision" value')
        form = {"action": action, "revision": revision, "bet": bet, "client_seed": bet}
        async with self.changed:
            form["seen"] = self.seen
            form["csrfmiddlewaretoken"] = self.field('name="csrfmiddlewaretoken" value')
            self._draw(response := await self.browser.post(self.url, form, htmx=True))
        if 'id="problem"' in self.html:
            raise Fault(f"A legal {action} was refused.")
        self.acknowledged[revision] = bet if action == "deal" else action
        return response.seconds

    async def shows(self, revision: int) -> float:
        async with asyncio.timeout(10), self.changed:
            await self.changed.wait_for(lambda: self.revision >= revision)
            return self.drawn_at

    async def follow(self, number: int) -> None:
        reader, writer = await listen(self.browser.port, self.field("data-doorbell"), number)
        try:
            await self.fetch()
            while line := await reader.readline():
                if line.startswith(b"data: ring"):
                    await self.fetch(int(line.removeprefix(b"data: ring").strip() or 0))
            raise Fault("A stream ended.")
        finally:
            writer.close()

    def _draw(self, response: Response) -> None:
        if response.status != 204:
            text, self.drawn_at = response.text, time.perf_counter()
            if response.headers.get("hx-reswap") != "none":  # That leaves the buttons as they are.
                self.html = text
            self.seen = re.findall('name="seen" value="([^"]*)"', text)[0]
            self.redraw_url = self.url + html.unescape(re.findall(r'(\?seen=[^"]*)"', text)[0])
            self.revision = int(self.seen.split(".")[0])
            self.changed.notify_all()


Party = list[Page]


async def open_table(port: int, clock: int = CLOCK) -> Party:
    host, *guests = (Browser(port) for _ in range(SEATS))
    form = {"nickname": "Host", "table": "vegas", "clock": str(clock)}
    if not (url := (await host.post("/live/new/", form)).redirect):
        raise Fault("The table was not opened.")
    for number, guest in enumerate(guests):
        await guest.post(f"{url}sit/", {"nickname": f"Guest {number}"})
    return [Page(browser, url) for browser in (host, *guests)]


async def reconnect(parties: list[Party], servers: list[Server]) -> None:
    """The seats of each table take turns between the servers."""
    for party in parties:
        for number, page in enumerate(party):
            page.browser.close()
            page.browser.port = servers[number % len(servers)].port
            await page.fetch()


@asynccontextmanager
async def listening(parties: list[Party]) -> AsyncIterator[None]:
    pages = [page for party in parties for page in party]
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(page.follow(number)) for number, page in enumerate(pages)]
            await asyncio.sleep(1)
            yield
            for task in tasks:
                task.cancel()
    except ExceptionGroup as errors:  # The first names the cause.
        raise errors.exceptions[0] from None


async def fall_out_of_step(parties: list[Party]) -> None:
    """Tables that opened together would all deal in one moment, and all pay in another."""
    rng = random.Random(21)
    for presses_left in range(PRESSES_IN_A_ROUND, 0, -1):
        for number, party in enumerate(parties):
            if number % PRESSES_IN_A_ROUND >= presses_left:
                for page in party:
                    await page.fetch()
                await next(page for page in party if page.actions).press(rng)


async def measure_lag(parties: list[Party], seconds: int, label: str, report: Report) -> None:
    own: list[float] = []
    lags: list[float] = []

    async def play(party: Party, rng: random.Random) -> None:
        start = time.monotonic() + rng.uniform(0, BETWEEN_PRESSES)
        for offset in range(0, seconds, BETWEEN_PRESSES):
            await asyncio.sleep(start + offset - time.monotonic())
            mover = next(page for page in party if page.actions)
            own.append(await mover.press(rng))
            revision, answered_at = mover.revision, mover.drawn_at
            lags.extend([await it.shows(revision) - answered_at for it in party if it is not mover])

    async with listening(parties):
        await asyncio.gather(*(play(party, random.Random(n)) for n, party in enumerate(parties)))
    report.line(
        f"{len(parties)} tables on {label}, {len(own):,} presses: "
        f"the mover waits {milliseconds(own):.0f} ms (p95 {milliseconds(own, 95):.0f}), "
        f"and the others {milliseconds(lags):.0f} ms more (p95 {milliseconds(lags, 95):.0f})",
        ok=milliseconds(lags, 95) < MOST_MS,
    )


async def cpu_for_a_press(server: Server, parties: list[Party], rng: random.Random) -> float:
    """With the four redraws that it rings for, over a round or so at each table."""

    async def play(party: Party, rng: random.Random) -> None:
        for _ in range(PRESSES_IN_A_ROUND):
            await (mover := next(page for page in party if page.actions)).press(rng)
            for page in party:
                await page.shows(mover.revision)

    before = server.cpu_seconds()
    await asyncio.gather(*(play(party, random.Random(rng.random())) for party in parties))
    return (server.cpu_seconds() - before) / (PRESSES_IN_A_ROUND * len(parties))


async def compare_cpu(site: Site, server: Server, turns: int, report: Report) -> None:
    released = Server(Site(site.database, site.cleanup, check_out(site.cleanup)))
    sides = []
    for each in (released, server):
        parties = [await open_table(each.port, clock=60) for _ in range(TABLES_IN_TURNS)]
        await fall_out_of_step(parties)
        await reconnect(parties, [each])
        sides.append((each, parties, random.Random(21)))
    async with listening([party for _, parties, _ in sides for party in parties]):
        # In turns, so that other work on the machine slows both alike. The first warms them up.
        costs = [[await cpu_for_a_press(*side) for side in sides] for _ in range(turns + 1)][1:]
    released.kill()
    for page in (page for party in sides[1][1] for page in party):
        await page.browser.post(page.url, {"action": "leave"})
    old, new = (1000 * statistics.median(side) for side in zip(*costs, strict=True))
    ratio = statistics.median(now / before for before, now in costs)
    report.line(
        f"a press with its redraws takes {new:.1f} ms of CPU, against {old:.1f} ms in release 1.1: "
        f"{ratio:.2f} times",
        ok=ratio <= MOST_CPU,
    )


async def play_until_dropped(party: Party, rng: random.Random) -> None:
    with suppress(*DROPPED, Refused):
        while True:
            for page in party:
                await page.fetch()
                while page.actions:
                    await page.press(rng)


async def survive(site: Site, server: Server, parties: list[Party], kills: int) -> None:
    """The first kill, and PostgreSQL's absence, each outlast the clock."""
    rng = random.Random(21)
    for number in range(kills + bool(site.postgres)):
        await reconnect(parties, [server])
        playing = asyncio.gather(*(play_until_dropped(party, rng) for party in parties))
        await asyncio.sleep(rng.uniform(0.5, 1.5))
        if site.postgres and number == kills:
            await asyncio.to_thread(site.postgres.stop, "immediate")
            await playing
            await asyncio.sleep(CLOCK + 3)
            site.postgres.start()
            await until_it_answers(parties[0][0])
        else:
            server.kill()
            await playing
            await asyncio.sleep(0 if number else CLOCK + 3)
            server.start()
    await reconnect(parties, [server])


async def until_it_answers(page: Page) -> None:
    """Many times in a row, since each worker has its own connections to renew."""
    answers = 0
    while answers < 20:
        try:
            page.browser.close()
            await page.fetch()
            answers += 1
        except Refused:
            answers = 0
            await asyncio.sleep(0.2)


async def measure(site: Site, options: Namespace, report: Report) -> None:
    server = Server(site)
    if options.turns:
        await compare_cpu(site, server, options.turns, report)
    if not options.tables:
        return
    # Both have half of the workers, since here they share the cores of one.
    pair = [Server(site, "--workers=1") for _ in range(2)] if site.postgres else []
    parties = [await open_table(server.port) for _ in range(options.tables)]
    await fall_out_of_step(parties)
    await reconnect(parties, [server])
    await measure_lag(parties, options.seconds, "one server", report)
    if pair:
        await reconnect(parties, pair)
        await measure_lag(parties, options.seconds, "two servers", report)
        for each in pair:
            each.kill()
    await survive(site, server, parties, options.kills)
    server.kill()

    stored, away = json.loads(site.shell(PRINT_STORED))
    presses = [press for party in parties for page in party for press in page.acknowledged.items()]
    lost = sum(stored.get(revision) != action for revision, action in presses)
    report.line(
        f"{options.kills} kills{' and an outage' if site.postgres else ''}: "
        f"{len(presses):,} presses acknowledged, {lost} lost, {away} timed out",
        ok=bool(presses) and not lost and not away,
    )
    site.manage("audit")
    report.line("audit is clean")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--turns", type=int, default=7, help="beside release 1.1, for the CPU")
    parser.add_argument("--seconds", type=int, default=60, help="of play, for each measurement")
    parser.add_argument("--kills", type=int, default=20)
    run(measure, parser.parse_args())
