"""Giving up on a PostgreSQL that has gone silent.

A server that is paused, or cut off, closes no socket and enforces none of its own timeouts, so a
query would wait for ever. A time limit on every query would also end those that are only slow.
Instead each worker's watcher asks a question of its own, and hangs up for all if no answer comes.
"""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self
from weakref import WeakSet

import psycopg
from django.conf import settings

_connections: WeakSet["WatchedConnection"] = WeakSet()
_lock = threading.Lock()


class WatchedConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        connection = super().connect(*arguments, **options)
        with _lock:
            _connections.add(connection)
        # By default PostgreSQL waits for a lock for ever, too.
        connection.execute(f"SET lock_timeout = '{settings.LOCK_SECONDS}s'")
        return connection


@contextmanager
def hang_up_after(seconds: float) -> Iterator[None]:
    """If the block takes longer, every query under way in this process raises OperationalError."""
    timer = threading.Timer(seconds, _hang_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _hang_up() -> None:
    with _lock:
        for connection in _connections:
            # Closing it would not wake the thread that is waiting on it.
            with (
                suppress(psycopg.Error, OSError),
                socket.socket(fileno=socket.dup(connection.fileno())) as line,
            ):
                line.shutdown(socket.SHUT_RDWR)
