"""What 2,000 idle streams cost: memory, and a solo move's time beside a server that has none."""

import asyncio
import resource
from argparse import Namespace

from benchmarks.harness import Fault, Report, Server, Site, milliseconds, parser_for, run
from benchmarks.players import sign_up

MOST_MEGABYTES, MOST_SLOWING = 100, 1.2
SEATS, CLASSROOM = 5, 200
RING = b"data: ring\n\n"

PRINT_URLS = """
from django.http import HttpRequest
from tables.models import Player
from tables.web import doorbell
request = HttpRequest()
request.META[doorbell.HAS_STREAMS] = True
for number in range({count}):
    request.user = Player(pk=number + 1)
    print(doorbell.stream_url(request, f"idle:{{number // {seats}}}"))
"""
RING_ALL = """
from django.db import transaction
from tables.web import doorbell
with transaction.atomic():
    for number in range({count}):
        doorbell.ring(f"idle:{{number}}")
"""

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def listen(port: int, url: str, number: int) -> Stream:
    """Each classroom comes from a loopback address of its own."""
    address = (f"127.0.1.{number // CLASSROOM + 1}", 0)
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=address)
    writer.write(f"GET {url} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    if b" 200 " not in (status := await reader.readline()):
        raise Fault(f"Stream {number + 1} was refused: {status.decode().strip()}")
    await reader.readuntil(RING)
    return reader, writer


async def measure(site: Site, options: Namespace, report: Report) -> None:
    count = options.streams
    bare, busy = Server(site), Server(site)
    players = [(await sign_up(server.port, 1))[0] for server in (bare, busy)]
    for player in players * 20:
        await player.move()
    urls = site.shell(PRINT_URLS.format(count=count, seats=SEATS)).split()

    before = busy.megabytes()
    streams = [await listen(busy.port, url, number) for number, url in enumerate(urls)]
    # In turns, so that other work on the machine slows both alike.
    turns = [[(await player.move()).seconds for player in players] for _ in range(options.moves)]
    cost = busy.megabytes() - before
    report.line(f"{len(streams):,} idle streams take {cost:.0f} MB", ok=cost < MOST_MEGABYTES)
    alone, beside = (milliseconds(list(times)) for times in zip(*turns, strict=True))
    report.line(
        f"a move takes {alone:.1f} ms without them and {beside:.1f} ms beside them "
        f"({beside / alone:.2f} times)",
        ok=beside < MOST_SLOWING * alone,
    )

    site.shell(RING_ALL.format(count=count // SEATS + 1))
    try:
        async with asyncio.timeout(10):
            for reader, writer in streams:
                await reader.readuntil(RING)
                writer.close()
    except TimeoutError:
        raise Fault("A stream did not hear its ring.") from None
    report.line("every stream then heard a ring from another process")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--streams", type=int, default=2000)
    parser.add_argument("--moves", type=int, default=400, help="on each of the two servers")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    run(measure, parser.parse_args())
