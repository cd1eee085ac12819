"""The bytes in a table response, and in a first visit from the front page to the first deal."""

import shutil
from argparse import Namespace

from playwright.async_api import Request, async_playwright

from benchmarks.client import Browser
from benchmarks.harness import Report, Server, Site, parser_for, run
from benchmarks.players import WebPlayer

MOVES = 500
MOST_FOR_A_MOVE, MOST_FOR_A_VISIT = 4_000, 150_000


async def first_visit(port: int, report: Report) -> None:
    """In Chromium, with an empty cache. Headers count too."""
    origin = f"http://127.0.0.1:{port}/"
    requests: list[Request] = []
    async with async_playwright() as driver:
        chromium = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = await chromium.new_page()
        page.on("request", lambda request: requests.append(request))
        await page.goto(origin, wait_until="networkidle")
        await page.locator("form[action='/guest/'] button").first.click()
        await page.get_by_role("button", name="Deal").click()
        await page.locator("#table .card").first.wait_for()
        await page.wait_for_load_state("networkidle")
        sizes = [await request.sizes() for request in requests]
    total = sum(size["responseHeadersSize"] + max(size["responseBodySize"], 0) for size in sizes)
    foreign = sum(not request.url.startswith(origin) for request in requests)
    report.line(
        f"first visit: {total:,} bytes in {len(requests)} requests, {foreign} to other hosts",
        ok=total <= MOST_FOR_A_VISIT and not foreign,
    )


async def measure(site: Site, options: Namespace, report: Report) -> None:
    port = Server(site).port
    await first_visit(port, report)
    for mode, fields in {"table": {}, "practice table": {"practice": "1"}}.items():
        player = WebPlayer(Browser(port), seed=0)
        await player.browser.post("/guest/", {})
        await player.browser.post("/sit/", {"table": "vegas", **fields})
        await player.look()
        sizes = sorted([len((await player.move()).body) for _ in range(MOVES)])
        report.line(
            f"{mode}: median {sizes[MOVES // 2]:,} bytes a move, at most {sizes[-1]:,}",
            ok=sizes[-1] <= MOST_FOR_A_MOVE,
        )


if __name__ == "__main__":
    run(measure, parser_for(__doc__, ["sqlite"]).parse_args())
