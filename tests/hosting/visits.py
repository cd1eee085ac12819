"""Requests to the front, made in this process as an ASGI server would make them."""

import asyncio
import functools

from blackjack_site.front.messages import environ_for

PATIENCE = 60


class Visit:
    """A client that reads only when asked to. Until then the server waits, as on a full socket."""

    def __init__(
        self, serve, path="/", *, method="GET", headers=(), upload=(b"",), peer="127.0.0.1"
    ):
        scope = {
            "method": method,
            "raw_path": path.encode(),
            "query_string": b"",
            "http_version": "1.1",
            "scheme": "http",
            "server": ("127.0.0.1", 8000),
            "client": (peer, 50000),
            "headers": [(name.encode(), text.encode()) for name, text in headers],
        }
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue(1)
        for number, piece in enumerate(upload, 1):
            more = number < len(upload)
            self.incoming.put_nowait({"type": "http.request", "body": piece, "more_body": more})
        self.task = asyncio.create_task(
            serve(environ_for(scope), self.incoming.get, self.outgoing.put)
        )

    async def read(self):
        return await asyncio.wait_for(self.outgoing.get(), PATIENCE)

    async def status(self):
        return (await self.read())["status"]

    async def piece(self):
        return (await self.read())["body"]

    async def leave(self):
        self.incoming.put_nowait({"type": "http.disconnect"})
        async with asyncio.timeout(PATIENCE):
            while not self.task.done():
                if self.outgoing.full():
                    self.outgoing.get_nowait()
                await asyncio.sleep(0)
        await self.task


def in_a_loop(test):
    """Lets a test be a coroutine."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run
