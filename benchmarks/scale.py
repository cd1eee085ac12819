"""Pages with 1,000,000 rounds and 100,000 players, against the same with a tenth of that."""

import asyncio
import time
from argparse import Namespace
from functools import partial

from benchmarks.client import Browser, Request
from benchmarks.harness import REGULAR, Report, Server, Site, milliseconds, parser_for, run
from benchmarks.players import WebPlayer, log_in

MOST_GROWTH, MOST_MEGABYTES = 2, 250
SAMPLES = 15
PAGES = [
    "/",
    "/matches/",
    "/matches/today/",
    "/matches/crowd0/",  # the standings of a closed one
    "/clubs/",
    "/clubs/crowd/",
    "/live/",
    f"/players/{REGULAR}/",
    "/players/player7/",
    "/leaderboard/",
    "/leaderboard/?period=month",
    "/history/",
    "/history/?table=classic",
    "/history/?outcome=surrender",
    "/history/sessions/",
    "/history/sessions/1/",
    "/history/sessions/1/shoes/",
    "/history/rounds/1/",
    "/history/shoes/1/",
    "/profile/",
    "/train/",
    *(f"/admin/tables/{model}/" for model in ("player", "session", "shoe", "round")),
    "/admin/tables/player/?q=player7-7",
    "/admin/tables/shoe/?q=player7-7",
    "/admin/tables/round/?q=player7-7",
    "/admin/tables/round/?outcome=open",
    "/admin/tables/round/?table=custom",
    *(f"/admin/tables/{model}/" for model in ("match", "livetable", "club", "staffaction")),
    "/admin/tables/match/?q=player49-1",
    "/admin/tables/match/?since=2020-01-01",
    "/admin/tables/livetable/?q=player49-1",
    "/admin/tables/livetable/?since=2020-01-01",
    "/admin/tables/livetable/?state=open",
]


async def requests_to(server: Server) -> dict[str, Request]:
    browser = await log_in(server.port, REGULAR)
    return {
        "a move": WebPlayer(browser, seed=0).move,
        **{
            f"{path}, as a visitor": partial(Browser(server.port).get, path)
            for path in ("/", "/leaderboard/")
        },
        **{path: partial(browser.get, path) for path in PAGES},
    }


async def compare(name: str, small: Request, large: Request, report: Report) -> None:
    # In turns, so that other work on the machine slows both alike.
    pairs = [((await small()).seconds, (await large()).seconds) for _ in range(SAMPLES + 2)]
    before, after = (milliseconds(list(times)) for times in zip(*pairs[2:], strict=True))
    report.line(
        f"{name}: {before:.1f} ms, then {after:.1f} ms ({after / before:.2f} times)",
        ok=after <= MOST_GROWTH * before,
    )


async def measure(site: Site, options: Namespace, report: Report) -> None:
    tenth, start = Site(site.database, site.cleanup), time.monotonic()
    await asyncio.gather(
        asyncio.to_thread(site.fill, options.rounds),
        asyncio.to_thread(tenth.fill, options.rounds // 10),
    )
    report.line(f"filled in {time.monotonic() - start:.0f} s")
    for each in (site, tenth):
        each.shell("from benchmarks.crowd import start_the_day; start_the_day()")
    server = Server(site)
    small, large = await requests_to(Server(tenth)), await requests_to(server)
    for name in large:
        await compare(name, small[name], large[name], report)

    async def export(extension: str) -> None:
        browser = await log_in(server.port, REGULAR)
        response = await browser.get(f"/history/export.{extension}")
        report.line(
            f"{extension} export of {options.rounds // 10:,} rounds: {response.seconds:.0f} s, "
            f"{len(response.text) / 1e6:.0f} MB"
        )

    if not options.skip_exports:
        await asyncio.gather(export("csv"), export("json"))
    megabytes = server.peak_worker_megabytes()
    report.line(f"largest worker: {megabytes:.0f} MB", ok=megabytes < MOST_MEGABYTES)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000, help="a multiple of 10,000")
    parser.add_argument("--skip-exports", action="store_true", help="the two slowest requests")
    run(measure, parser.parse_args())
