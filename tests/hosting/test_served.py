"""What only the real server can show. One serves all of these tests, with one thread for pages."""

import signal
import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.hosting.processes import RELEASES, Install, announced_port, free_port, get

STREAM_URL = (
    "from types import SimpleNamespace as Stub; from tables.web import doorbell as bell; "
    "print(bell.stream_url(Stub(META={bell.HAS_STREAMS: 1}, user=Stub(pk=1)), 'live:1'))"
)
RING = "from tables.web import doorbell; doorbell.ring('live:1')"


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    with ExitStack() as cleanup:
        site = Install(tmp_path_factory.mktemp("served"), cleanup)
        site.restore(RELEASES[-1])
        site.server = None
        yield site


@pytest.fixture
def site(restored):
    """One test stops the server, and it need not be the last to run."""
    site = restored
    if site.server is None or site.server.poll() is not None:
        site.server = site.start("serve", "--port", free_port(), "--workers=1", "--threads=1")
        site.port = announced_port(site.server)
    return site


def test_stalled_uploads_hold_up_nobody(site):
    with ExitStack() as stalled:
        for _ in range(200):
            upload = stalled.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            upload.sendall(b"POST /login/ HTTP/1.1\r\nHost: x\r\nContent-Length: 120\r\n\r\nuser=")
        assert [get(site.port, path).status for path in ("/login/", "/healthz")] == [200, 200]
        # It was still waiting, and has not been timed out to make room.
        upload.sendall(b"x" * 115)
        assert upload.recv(12) == b"HTTP/1.1 403"


def test_a_cookie_that_is_not_ascii_does_not_hide_the_others(site):
    cookies = f"theme=é; blackjack_csrf={'a' * 32}".encode()
    page = get(site.port, "/login/", {"Cookie": cookies})
    assert f"blackjack_csrf={'a' * 32};" in page.getheader("Set-Cookie")


def test_a_held_write_lock_gives_the_503_and_then_the_site_recovers(site):
    with closing(sqlite3.connect(site.data / "blackjack.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert get(site.port, "/healthz").status == 503
        assert get(site.port, "/how-to-play/").status == 200
    assert get(site.port, "/strategy/").status == 200


def test_another_process_rings_a_stream_and_closing_the_terminal_ends_it(site):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.request("GET", site.run("shell", "--no-imports", "-c", STREAM_URL).strip())
    with closing(connection), connection.getresponse() as stream:
        assert stream.getheader("Content-Type") == "text/event-stream"
        assert stream.read(12) == b"data: ring\n\n"
        site.run("shell", "-c", RING)
        assert b"data: ring\n" in stream

        site.server.send_signal(signal.SIGHUP)
        # A worker that had to be killed would leave the stream cut short, which raises.
        stream.read()
    site.server.communicate(timeout=30)
    assert site.server.returncode == 0
