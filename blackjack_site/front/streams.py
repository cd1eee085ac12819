"""Server-sent events. Each says only that its channel has rung, or that the stream is alive."""

import asyncio
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.signing import BadSignature

from blackjack_site.front.messages import Environ, Receive, Send, body, head, refuse, until_gone
from blackjack_site.proxies import apply_forwarded_headers
from tables.web.doorbell import read_stream_url
from tables.web.limits import network_of

# In each worker. An address has room for a classroom of 200, with two windows each.
MOST_FOR_A_PLAYER, MOST_FOR_AN_ADDRESS = 8, 500
# nginx drops a stream that is silent for 60 s. doorbell.js gives one up after 50.
HEARTBEAT_SECONDS = 20

RING, HEARTBEAT = b"data: ring\n\n", b"data: alive\n\n"
HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Accel-Buffering": "no",  # or nginx would hold the events back
}


class Bell(asyncio.Event):
    """One stream's. Of rings that come quicker than it can send them, it sends the last."""

    news = RING


class Streams:
    """One worker's open streams. Only the event loop's thread may call its methods."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.bells: dict[str, set[Bell]] = defaultdict(set)
        self.held: Counter[str] = Counter()
        self.in_use = threading.Event()
        self.closed = False
        self.can_hear = True

    async def serve(self, environ: Environ, receive: Receive, send: Send) -> None:
        try:
            channel, player = read_stream_url(environ["PATH_INFO"])
        except BadSignature:
            return await refuse(send, 404, "There is no such stream.\n")
        apply_forwarded_headers(environ)
        limits = {"all": self.most, network_of(environ["REMOTE_ADDR"]): MOST_FOR_AN_ADDRESS}
        if player:
            limits[f"player {player}"] = MOST_FOR_A_PLAYER
        if not self.can_hear or any(self.held[it] >= most for it, most in limits.items()):
            # How a server tells an EventSource to stop. The page polls instead.
            return await refuse(send, 204)
        with self._listening(channel, limits) as bell:
            await send(head(200, HEADERS.items()))
            await self._relay(bell, receive, send)

    def ring(self, rings: Iterable[str]) -> None:
        """Each is a channel, which a revision may follow after a space."""
        for channel, _, revision in (ring.partition(" ") for ring in rings):
            for bell in self.bells.get(channel, ()):
                bell.news = f"data: ring {revision}\n\n".encode() if revision else RING
                bell.set()

    def ring_all(self) -> None:
        self.ring(self.bells)

    def listening(self, can_hear: bool) -> None:
        """Whatever rang before now has been missed. If no ring can arrive, every stream ends."""
        self.can_hear = can_hear
        self.ring_all()

    def close(self) -> None:
        self.closed = True
        self.ring_all()

    async def _relay(self, bell: Bell, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(until_gone(receive))
        gone.add_done_callback(lambda _: bell.set())
        # Something may have happened since the page was drawn.
        event = RING
        try:
            while self.can_hear and not (gone.done() or self.closed):
                await send(body(event, more=True))
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await bell.wait()
                except TimeoutError:
                    event = HEARTBEAT
                else:
                    event = bell.news
                    bell.clear()
            await send(body(b""))
        finally:
            gone.cancel()

    @contextmanager
    def _listening(self, channel: str, holders: Iterable[str]) -> Iterator[Bell]:
        bell = Bell()
        self.bells[channel].add(bell)
        self.in_use.set()
        for holder in holders:
            self.held[holder] += 1
        try:
            yield bell
        finally:
            self.bells[channel].remove(bell)
            if not self.bells[channel]:
                del self.bells[channel]
            if not self.bells:
                self.in_use.clear()
            for holder in holders:
                self.held[holder] -= 1
                if not self.held[holder]:
                    del self.held[holder]
