"""A browser, cut down so that it leaves the cores to the server. It speaks to loopback only."""

import asyncio
import gzip
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlencode

TIMEOUT = 300  # Two exports of 100,000 rounds take minutes.
CSRF_COOKIE = "blackjack_csrf"
# What a request raises when its server has gone.
DROPPED = (ConnectionError, asyncio.IncompleteReadError)


@dataclass
class Response:
    status: int
    headers: dict[str, str]
    body: bytes  # as it was sent
    seconds: float

    @property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    @property
    def redirect(self) -> str | None:
        return self.headers.get("location") or self.headers.get("hx-redirect")


Request = Callable[[], Awaitable[Response]]


class Refused(Exception):
    def __init__(self, path: str, response: Response) -> None:
        super().__init__(f"{path} answered {response.status}")
        self.response = response


class Browser:
    """One kept connection, and cookies. Any error status raises `Refused`."""

    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self.port = port
        self.cookies = dict(cookies or {})
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, *, htmx: bool = False) -> Response:
        return await self._request("GET", path, {"HX-Request": "true"} if htmx else {}, "")

    async def post(self, path: str, fields: dict[str, str], *, htmx: bool = False) -> Response:
        if not self.csrf_token:
            await self.get("/login/")
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self.csrf_token,
        }
        if htmx:
            headers["HX-Request"] = "true"
        return await self._request("POST", path, headers, urlencode(fields))

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    @property
    def csrf_token(self) -> str:
        # Release 1.0, which `upgrade` starts from, has Django's name for the cookie.
        return self.cookies.get(CSRF_COOKIE) or self.cookies.get("csrftoken", "")

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _request(self, method: str, path: str, extra: dict[str, str], body: str) -> Response:
        headers = extra | {
            "Host": f"127.0.0.1:{self.port}",
            "Accept-Encoding": "gzip",
            "Cookie": self.cookie_header,
            "Content-Length": str(len(body)),
        }
        lines = [f"{method} {path} HTTP/1.1", *(": ".join(pair) for pair in headers.items())]
        try:
            async with asyncio.timeout(TIMEOUT):
                response = await self._exchange("\r\n".join([*lines, "", body]).encode())
        except BaseException:
            self.close()
            raise
        if response.status >= 400:
            raise Refused(path, response)
        return response

    async def _exchange(self, request: bytes) -> Response:
        if not self._streams or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        start = time.perf_counter()
        writer.write(request)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, text = value.strip().partition(";")[0].partition("=")
                self.cookies[cookie] = text
        if "content-length" in headers or " 204 " in status:
            body = await reader.readexactly(int(headers.get("content-length", 0)))
        else:
            body = await _chunks(reader)
        return Response(int(status.split()[1]), headers, body, time.perf_counter() - start)


async def _chunks(reader: asyncio.StreamReader) -> bytes:
    body = bytearray()
    while size := int(await reader.readuntil(b"\r\n"), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
    return bytes(body)
