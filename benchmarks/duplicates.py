"""Send 20 copies of each move at once, half to each of two servers. Each must apply once."""

import asyncio
from argparse import Namespace

from benchmarks.client import Browser
from benchmarks.harness import Report, Server, Site, parser_for, run
from benchmarks.players import check_the_books, sign_up, stored_actions

COPIES = 20


async def measure(site: Site, options: Namespace, report: Report) -> None:
    ports = [Server(site).port, Server(site).port]
    [player] = await sign_up(ports[0], 1, cashes_out=True)
    tabs = [Browser(ports[number % 2], player.browser.cookies) for number in range(COPIES)]
    for _ in range(options.moves):
        table = await player.seated()
        fields = player.choose(table)
        for response in await asyncio.gather(
            *(tab.post("/table/", fields, htmx=True) for tab in tabs)
        ):
            # Whether a copy won or lost, it shows the table exactly one move on.
            player.note(table, fields["action"], response)
    applied = len(stored_actions(site))
    report.line(
        f"{options.moves} moves sent {COPIES} times each, {applied} applied",
        ok=applied == options.moves,
    )
    check_the_books(site, [player], report)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--moves", type=int, default=100)
    run(measure, parser.parse_args())
