"""Handing requests to Django, on threads that never wait for a client.

The ready-made bridges from ASGI to WSGI keep a thread until the last byte of a download has gone,
and pass each part of a response between threads by itself. Here a page crosses once each way.
"""

import asyncio
import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import close_old_connections

from blackjack_site.front.arrivals import WaitingPresses
from blackjack_site.front.messages import (
    Environ,
    Message,
    Receive,
    Send,
    body,
    head,
    refuse,
    until_gone,
)
from blackjack_site.health import HEALTH_PATHS
from tables.web.presses import STILL_WORKING

UPLOAD_SECONDS = 20
# A form that was sent twice waits here for its first sending, and holds no thread meanwhile.
PRESS_WAITS = (0.1, 0.2, 0.4, 0.8, 1.5, 2)
# A download slows the pages beside it, as threads share one interpreter. So while there are any,
# it rests for this many times as long as it worked.
REST, MOST_REST_SECONDS = 4, 1


class Pages:
    def __init__(self, django: WSGIApplication, threads: int) -> None:
        self.django = django
        self.for_pages = ThreadPoolExecutor(threads, "pages")
        # Every download shares one thread, a piece at a time.
        self.for_downloads = ThreadPoolExecutor(1, "downloads")
        # A health check writes, and so may wait for a lock.
        self.for_health = ThreadPoolExecutor(1, "health")
        self.download_turn = asyncio.Lock()
        self.last_page_at = -math.inf
        self.presses = WaitingPresses()

    async def serve(self, environ: Environ, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                await _read_upload(environ, receive)
        except TimeoutError:
            return await refuse(send, 408, "The request took too long to arrive. Try again.\n")
        except ConnectionAbortedError:
            return await refuse(send, 400, "The request was cut short.\n")
        start, content = await self._ask(environ)
        for seconds in PRESS_WAITS:
            if STILL_WORKING.lower().encode() not in dict(start["headers"]):
                break
            await asyncio.sleep(seconds)
            start, content = await self._ask(environ)
        await send(start)
        if isinstance(content, bytes):
            self.last_page_at = time.monotonic()
            await send(body(content))
        else:
            await self._download(content, receive, send)

    async def _ask(self, environ: Environ) -> tuple[Message, Any]:
        threads = self.for_health if environ["PATH_INFO"] in HEALTH_PATHS else self.for_pages
        environ["wsgi.input"].seek(0)
        loop = asyncio.get_running_loop()
        with self.presses.waiting() if environ["REQUEST_METHOD"] == "POST" else nullcontext():
            return await loop.run_in_executor(threads, self._respond, dict(environ))

    def _respond(self, environ: Environ) -> tuple[Message, Any]:
        """The head, and either the whole body or a response that has yet to make it."""
        heads = []

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            heads.append(head(int(status[:3]), headers))

        response: Any = self.django(environ, start_response)
        is_download = response.streaming and "Content-Length" not in response
        if is_download and environ["REQUEST_METHOD"] != "HEAD":
            close_old_connections()
            return heads[0], response
        with closing(response):
            return heads[0], b"" if is_download else b"".join(response)

    async def _download(self, response: Any, receive: Receive, send: Send) -> None:
        pieces, gone = iter(response), asyncio.create_task(until_gone(receive))
        try:
            while not gone.done():
                piece = await self._take_turn(pieces)
                if piece is None:
                    return await send(body(b""))
                await send(body(piece, more=True))
        finally:
            gone.cancel()
            self.for_downloads.submit(response.close)

    async def _take_turn(self, pieces: Iterator[bytes]) -> bytes | None:
        async with self.download_turn:
            loop, start = asyncio.get_running_loop(), time.monotonic()
            piece = await loop.run_in_executor(self.for_downloads, _next_piece, pieces)
            if self.last_page_at > start - MOST_REST_SECONDS:
                await asyncio.sleep(min(REST * (time.monotonic() - start), MOST_REST_SECONDS))
            return piece


async def _read_upload(environ: Environ, receive: Receive) -> None:
    """Stop at the size limit. Django then refuses the request by its length."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    stated = environ.get("CONTENT_LENGTH", "")
    too_long = stated.isdecimal() and int(stated) > limit
    upload, more = bytearray(), environ["REQUEST_METHOD"] != "GET" and not too_long
    while more and len(upload) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        upload += message.get("body", b"")
        more = message.get("more_body", False)
        environ["CONTENT_LENGTH"] = str(len(upload))
    environ["wsgi.input"] = BytesIO(upload)


def _next_piece(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        close_old_connections()
