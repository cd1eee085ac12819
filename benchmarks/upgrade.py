"""Upgrade a release 1.0 site as docs/hosting.md says, with guests logged in and hands open."""

from argparse import Namespace

from benchmarks.client import Browser
from benchmarks.harness import ROOT, Report, Server, Site, parser_for, run
from benchmarks.players import WebPlayer, check_the_books
from benchmarks.release import check_out

GUESTS, MOVES = 10, 20


async def guest_in_a_hand(port: int, seed: int) -> WebPlayer:
    guest = WebPlayer(Browser(port), seed)
    await guest.browser.post("/guest/", {})
    await guest.look()
    while len(guest.acknowledged) < MOVES or "deal" in (await guest.seated()).actions:
        await guest.move()
    return guest


async def measure(site: Site, options: Namespace, report: Report) -> None:
    site.checkout = check_out(site.cleanup, "1.0")
    server = Server(site)
    guests = [await guest_in_a_hand(server.port, seed) for seed in range(GUESTS)]
    server.kill()
    site.checkout = ROOT
    server.start()

    # Half press a button on the page that they have open, and half reload it first.
    resumed = 0
    for guest in guests:
        guest.browser.close()
    for guest in guests[::2]:
        before, after = await guest.seated(), await guest.look()
        resumed += bool(after and after[:2] == before[:2] and {*after.actions} == {*before.actions})
    report.line(f"{resumed} of {GUESTS // 2} reloads found their hand", ok=resumed == GUESTS // 2)
    for guest in guests * MOVES:
        await guest.move()
    renamed = sum("blackjack_session" in guest.browser.cookie_header for guest in guests)
    report.line(f"{renamed} of {GUESTS} guests play on under the new cookie", ok=renamed == GUESTS)
    check_the_books(site, guests, report)


if __name__ == "__main__":
    run(measure, parser_for(__doc__).parse_args())
