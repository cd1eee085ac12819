"""One worker: its pages, its streams, and the watcher that rings them."""

import asyncio
import signal
from types import FrameType
from wsgiref.types import WSGIApplication

from blackjack_site.front.messages import Receive, Scope, Send, environ_for
from blackjack_site.front.pages import Pages
from blackjack_site.front.streams import Streams
from blackjack_site.front.watcher import Watcher
from tables.web.addresses import ON_THE_NETWORK
from tables.web.doorbell import HAS_STREAMS, STREAM_PREFIX


class Front:
    def __init__(
        self, django: WSGIApplication, threads: int, connections: int, on_the_network: bool
    ) -> None:
        self.on_the_network = on_the_network
        self.pages = Pages(django, threads)
        # Streams stay open, so they must leave connections for the pages.
        self.streams = Streams(most=connections // 2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._run_lifespan(receive, send)
        environ = environ_for(scope)
        environ[HAS_STREAMS] = self.streams.can_hear
        environ[ON_THE_NETWORK] = self.on_the_network
        is_stream = scope["method"] == "GET" and scope["path"].startswith(STREAM_PREFIX)
        await (self.streams if is_stream else self.pages).serve(environ, receive, send)

    async def _run_lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        watcher = Watcher(self.streams)
        watcher.start()
        for number in (signal.SIGINT, signal.SIGTERM):
            self._close_streams_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        watcher.stopping.set()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_streams_on(self, number: signal.Signals) -> None:
        """The server announces its shutdown only once every response has ended."""
        loop, servers_handler = asyncio.get_running_loop(), signal.getsignal(number)

        def handler(number: int, frame: FrameType | None) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.streams.close)
            if callable(servers_handler):
                servers_handler(number, frame)

        signal.signal(number, handler)
