"""Upgrade a released site as docs/hosting.md says, in mid-play, and then go back to its backup."""

import re
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from benchmarks.client import Browser
from benchmarks.harness import ROOT, Fault, Report, Server, Site, parser_for, run
from benchmarks.matches import Entrant, Outage, make_match
from benchmarks.players import BUTTON, WebPlayer, check_the_books, sign_up
from benchmarks.release import COMMITS, check_out

GUESTS, MOVES = 10, 20


async def guest_in_a_hand(port: int, seed: int) -> WebPlayer:
    guest = WebPlayer(Browser(port), seed)
    await guest.browser.post("/guest/", {})
    await guest.look()
    while len(guest.acknowledged) < MOVES or "deal" in (await guest.seated()).actions:
        await guest.move()
    return guest


async def entrant_in_a_hand(port: int) -> Entrant:
    [organiser] = await sign_up(port, 1)
    entrant = Entrant(port, 0, await make_match(organiser.browser, rounds=10), Outage())
    await entrant.join()
    while entrant.table and "deal" in entrant.table.actions:
        await entrant.press()
    return entrant


class LivePlayer:
    """Alone, at a table with no clock."""

    def __init__(self, port: int) -> None:
        self.browser, self.link = Browser(port), ""

    async def sit(self) -> None:
        form = {"table": "classic", "clock": "0", "nickname": "Ann"}
        self.link = (await self.browser.post("/live/new/", form)).redirect or ""
        while not await self.has_hand():
            await self.press("deal")

    async def has_hand(self) -> bool:
        buttons = BUTTON.findall((await self.browser.get(self.link)).text)
        return any(action == "stand" and " disabled" not in rest for action, rest in buttons)

    async def press(self, action: str) -> None:
        [revision, *_] = re.findall(
            r'name="revision" value="([^"]+)"', (await self.browser.get(self.link)).text
        )
        form = {"action": action, "revision": revision, "bet": "5", "client_seed": "upgrade"}
        await self.browser.post(self.link, form)


def stop(server: Server) -> None:
    server.process.terminate()
    server.process.communicate()


def call(site: Site, *command: str | Path) -> None:
    subprocess.run(command, cwd=site.checkout, env=site.environ, check=True, capture_output=True)


def back_up(site: Site, file: Path) -> None:
    if site.postgres:
        call(site, "pg_dump", "--format", "custom", "--file", file, site.environ["DATABASE_URL"])
    else:
        call(site, sys.executable, "manage.py", "backup", file)


def restore(site: Site, file: Path) -> str:
    if not site.postgres:
        return site.manage("restore", str(file))
    call(site, "psql", site.postgres.url, "--command", "CREATE DATABASE restored")
    site.environ["DATABASE_URL"] = url = site.postgres.url.removesuffix("postgres") + "restored"
    call(site, "pg_restore", "--no-owner", "--dbname", url, file)
    site.manage("migrate")
    return site.manage("retire_shoes")


async def measure(site: Site, options: Namespace, report: Report) -> None:
    site.checkout = check_out(site.cleanup, options.release)
    server, backup = Server(site), site.log.with_name("before-the-upgrade")
    guests = [await guest_in_a_hand(server.port, seed) for seed in range(GUESTS)]
    entrant = live = None
    if options.release != "1.0":
        entrant, live = await entrant_in_a_hand(server.port), LivePlayer(server.port)
        await live.sit()
    back_up(site, backup)
    stop(server)
    site.checkout = ROOT
    server.start()

    # Half press a button on the page that they have open, and half reload it first.
    resumed = 0
    for guest in guests[::2]:
        guest.browser.close()
        before, after = await guest.seated(), await guest.look()
        resumed += bool(after and after[:2] == before[:2] and {*after.actions} >= {*before.actions})
    report.line(f"{resumed} of {GUESTS // 2} reloads found their hand", ok=resumed == GUESTS // 2)
    for guest in guests[1::2]:
        guest.browser.close()
        if options.release == "1.0":  # Its page has no token of ours, and reloads when refused.
            await guest.look()
    for guest in guests * MOVES:
        await guest.move()
    if entrant and live:
        entrant.browser.close()
        live.browser.close()
        had_hand = await live.has_hand()
        await live.press("stand")
        report.line("The live round was finished", ok=had_hand and not await live.has_hand())
        await entrant.play(pace=0)
        standings = (await entrant.browser.get(entrant.link)).text
        report.line("The match was played to its end", ok="Pupil 0" in standings)
    check_the_books(site, guests, report)

    stop(server)
    report.line(restore(site, backup).splitlines()[0].replace(str(backup), "the backup"))
    server.start()
    for guest in guests:
        guest.browser.close()
        if not (table := await guest.look()) or "deal" not in table.actions:
            raise Fault("After the restore, a guest was not at their table between rounds.")
        await guest.move()
    site.manage("audit")
    report.line(f"{GUESTS} guests play on after the restore, and audit is clean")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--release", choices=COMMITS, default=max(COMMITS))
    run(measure, parser.parse_args())
