"""Players who click through the real table, and keep a note of what it acknowledged."""

import asyncio
import json
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from benchmarks.client import Browser, Request, Response
from benchmarks.harness import PASSWORD, Fault, Report, Site
from tables.engine import Round

# How often each legal button is chosen. Every move happens, and few players go broke.
WEIGHTS = {
    **{"deal": 100, "cash-out": 0, "shuffle": 0, "hint": 0},
    **{"hit": 30, "stand": 60, "double": 5, "split": 60, "surrender": 2, "insure": 1, "decline": 2},
}
REVISION = re.compile(r'name="revision" value="(\d+)\.(\d+)"')
BUTTON = re.compile(r'<button[^>]* name="action" value="([a-z-]+)"([^>]*)>')
CARD = re.compile(r'<svg class="card"[^>]* aria-label="([^"]+)"')


class ShownTable(NamedTuple):
    """What a response shows."""

    session: int
    revision: int
    actions: list[str]
    html: str

    @classmethod
    def shown_by(cls, response: Response) -> "ShownTable | None":
        """None if the player has no seat."""
        html = response.text
        if response.redirect or 'id="ended"' in html:
            return None
        if not (revision := REVISION.search(html)):
            raise Fault("A table came back without its revision.")
        actions = [action for action, rest in BUTTON.findall(html) if " disabled" not in rest]
        return cls(int(revision[1]), int(revision[2]), actions, html)

    @property
    def cards(self) -> list[str]:
        return CARD.findall(self.html)


class WebPlayer:
    table_url, bet = "/table/", "5"

    def __init__(self, browser: Browser, seed: int, *, cashes_out: bool = False) -> None:
        self.browser = browser
        self.random = random.Random(seed)
        self.weights = WEIGHTS | {"cash-out": 10 * cashes_out}
        self.table: ShownTable | None = None
        # By session, and by the revision that each was sent with.
        self.acknowledged: dict[tuple[int, int], str] = {}

    async def look(self) -> ShownTable | None:
        self.table = ShownTable.shown_by(await self.browser.get(self.table_url))
        return self.table

    async def seated(self) -> ShownTable:
        if not self.table:
            await self.browser.post("/sit/", {"table": "vegas"})
            await self.look()
        if not self.table:
            raise Fault("Sitting down did not lead to a table.")
        return self.table

    def choose(self, table: ShownTable) -> dict[str, str]:
        [action] = self.random.choices(table.actions, [self.weights[a] for a in table.actions])
        revision = f"{table.session}.{table.revision}"
        fields = {
            "action": action,
            "revision": revision,
            "bet": self.bet,
            "client_seed": "benchmark",
        }
        return fields | {"csrfmiddlewaretoken": self.browser.csrf_token}

    def note(self, before: ShownTable, action: str, response: Response) -> None:
        self.table = after = ShownTable.shown_by(response)
        if after and (after.session, after.revision) != (before.session, before.revision + 1):
            raise Fault(f"{action} took revision {before.revision} to {after.revision}.")
        if not after and "login" in str(response.redirect):
            raise Fault("A player was logged out.")
        self.acknowledged[before.session, before.revision] = action

    async def move(self) -> Response:
        table = await self.seated()
        fields = self.choose(table)
        response = await self.browser.post(self.table_url, fields, htmx=True)
        self.note(table, fields["action"], response)
        return response


async def sign_up(port: int, count: int, *, cashes_out: bool = False) -> list[WebPlayer]:
    async def one(number: int) -> WebPlayer:
        player = WebPlayer(Browser(port), number, cashes_out=cashes_out)
        fields = {"username": f"at{port}-{number}", "password": PASSWORD}
        await player.browser.post("/signup/", fields)
        await player.seated()
        return player

    return await asyncio.gather(*map(one, range(count)))


async def log_in(port: int, name: str) -> Browser:
    browser = Browser(port)
    if not (await browser.post("/login/", {"username": name, "password": PASSWORD})).redirect:
        raise Fault(f"{name} could not log in.")
    return browser


async def repeat(requests: Iterable[Request], seconds: float, pause: float = 0) -> list[float]:
    """Make each request over and over, side by side. Returns how long every one took."""
    end, times = time.monotonic() + seconds, []

    async def loop(request: Request) -> None:
        while True:
            if pause:
                await asyncio.sleep(random.uniform(0, 2 * pause))
            if time.monotonic() >= end:
                return
            times.append((await request()).seconds)

    await asyncio.gather(*map(loop, requests))
    return times


def stored_actions(site: Site) -> dict[tuple[int, int], str]:
    """Every click that the database remembers, numbered as `WebPlayer.acknowledged` is."""
    actions: dict[int, list[str]] = defaultdict(list)
    for row in json.loads(site.manage("dumpdata", "tables.Round")):
        fields = row["fields"]
        actions[fields["session"]] += ["deal", *Round.from_record(fields["record"]).moves]
    for row in json.loads(site.manage("dumpdata", "tables.Session")):
        fields = row["fields"]
        is_over = fields["kind"] == "solo" and fields["ended_at"]
        if is_over and fields["bankroll"] >= fields["min_bet"]:
            actions[row["pk"]].append("cash-out")
    return {
        (session, revision): action
        for session, clicks in actions.items()
        for revision, action in enumerate(clicks)
    }


def check_the_books(site: Site, players: list[WebPlayer], report: Report) -> None:
    stored = stored_actions(site)
    acknowledged = [click for player in players for click in player.acknowledged.items()]
    lost = sum(stored.get(key) != action for key, action in acknowledged)
    report.line(
        f"{len(acknowledged):,} moves acknowledged, {lost} lost, "
        f"{len(stored) - len(acknowledged) + lost} stored without an answer",
        ok=bool(acknowledged) and not lost,
    )
    site.manage("audit")
    report.line("audit is clean")
