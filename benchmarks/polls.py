"""The workers' CPU for one poll of a crowded match's standings, against release 1.1's."""

import asyncio
import itertools
from argparse import Namespace

from benchmarks.client import Browser
from benchmarks.harness import Fault, Report, Server, Site, parser_for, run
from benchmarks.matches import Entrant, Outage, StandingsTab, make_match
from benchmarks.players import sign_up
from benchmarks.release import check_out

MOST_SHARE = 0.2
ROUNDS, TURNS = 5, 2
FINISHERS = 20  # enough to fill the list with scores
POLLS_A_SECOND = 15  # what a crowd's pages send between them


class Crowd:
    """One server's match, with every entrant's standings open."""

    def __init__(self, site: Site) -> None:
        self.server = Server(site, "--workers=1")
        self.tabs: list[StandingsTab] = []
        self.old: list[str] = []

    async def gather(self, entrants: int) -> None:
        port, outage = self.server.port, Outage()
        (organiser,) = await sign_up(port, 1)
        link = await make_match(organiser.browser, ROUNDS)
        players = [Entrant(port, number, link, outage) for number in range(entrants)]
        for player in players:
            await player.join()
        for player in players[:FINISHERS]:
            await player.play(pace=0)
        self.tabs = [StandingsTab(player.browser, link, outage) for player in players]
        for tab in self.tabs:
            await tab.fetch()
        self.old = [tab.address for tab in self.tabs]
        # One more player finishes, which makes every page out of date.
        await players[-1].play(pace=0)
        await asyncio.sleep(2)
        for tab in self.tabs:
            await tab.fetch()

    async def cpu_for(self, polls: int, status: int, pace: float) -> float:
        """Milliseconds a poll. With a pace, less what the server uses when left alone."""
        new = [tab.address for tab in self.tabs]
        asks = zip(
            (tab.browser for tab in self.tabs), new if status == 204 else self.old, strict=True
        )
        before = self.server.cpu_seconds()
        for browser, address in itertools.islice(itertools.cycle(list(asks)[:-1]), polls):
            await self._poll(browser, address, status)
            await asyncio.sleep(pace)
        used = self.server.cpu_seconds() - before
        await asyncio.sleep(pace * polls)
        idle = self.server.cpu_seconds() - before - used
        return 1000 * (used - idle) / polls

    @staticmethod
    async def _poll(browser: Browser, address: str, status: int) -> None:
        response = await browser.get(address, htmx=True)
        if response.status != status or "hx-refresh" in response.headers:
            raise Fault(f"A poll was answered with {response.status}, and not {status}.")


async def measure(site: Site, options: Namespace, report: Report) -> None:
    released = Site(site.database, site.cleanup, check_out(site.cleanup))
    crowds = [Crowd(site), Crowd(released)]
    for crowd in crowds:
        await crowd.gather(options.entrants)
    for what, status, polls, pace in (
        ("no change", 204, 400, 0),
        ("new standings", 200, 400, 0),
        (f"new standings, at {POLLS_A_SECOND} polls a second", 200, 75, 1 / POLLS_A_SECOND),
    ):
        turns = [[await it.cpu_for(polls, status, pace) for it in crowds] for _ in range(TURNS)]
        now, then = (sum(times) / TURNS for times in zip(*turns, strict=True))
        report.line(
            f"{what}: {now:.1f} ms, against {then:.1f} ms ({now / then:.2f} times)",
            ok=now <= MOST_SHARE * then,
        )


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    run(measure, parser.parse_args())
