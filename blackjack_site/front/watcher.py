"""One listener on the database for each worker, shared by all its streams."""

import asyncio
import logging
import secrets
import sqlite3
import threading
from contextlib import closing

import psycopg
from django.db import connection

from blackjack_site.database import drop_dead_connections
from blackjack_site.front.streams import Streams
from blackjack_site.hangups import WatchedConnection, hang_up_after
from tables.models import Ring
from tables.web.doorbell import NOTIFY_CHANNEL

POLL_SECONDS = 0.025
RETRY_SECONDS = TRIAL_SECONDS = 1
# With the pool's own wait, a player hears of a silent PostgreSQL within five seconds.
PING_SECONDS, PATIENCE_SECONDS = 0.5, 2.5

logger = logging.getLogger(__name__)


class Watcher(threading.Thread):
    def __init__(self, streams: Streams) -> None:
        super().__init__(name="watcher", daemon=True)
        self.streams = streams
        self.loop = asyncio.get_running_loop()
        self.stopping = threading.Event()
        self.listening = True

    def run(self) -> None:
        watch = self._poll_sqlite if connection.vendor == "sqlite" else self._listen_to_postgresql
        while not self.stopping.is_set():
            try:
                watch()
            except (sqlite3.Error, psycopg.Error) as error:
                if self.listening:
                    logger.error("Live updates wait for the database: %s", error)
                self.listening = False
                self.stopping.wait(RETRY_SECONDS)

    def _connected(self, *, can_hear: bool = True) -> None:
        self.listening = True
        self.loop.call_soon_threadsafe(self.streams.listening, can_hear)

    def _poll_sqlite(self) -> None:
        table, version = Ring._meta.db_table, None
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            [(last,)] = database.execute(f"SELECT coalesce(max(id), 0) FROM {table}")
            self._connected()
            while not self.stopping.wait(POLL_SECONDS):
                if not self.streams.in_use.wait(RETRY_SECONDS):
                    continue
                # It moves when any other connection commits, and reading it touches no table.
                seen, version = version, database.execute("PRAGMA data_version").fetchall()
                if version == seen:
                    continue
                query = f"SELECT id, channel FROM {table} WHERE id > ? ORDER BY id"
                if rings := dict(database.execute(query, [last]).fetchall()):
                    last = max(rings)
                    self.loop.call_soon_threadsafe(self.streams.ring, list(rings.values()))

    def _listen_to_postgresql(self) -> None:
        with hang_up_after(PATIENCE_SECONDS):
            parameters = connection.get_connection_params()
            database = WatchedConnection.connect(autocommit=True, **parameters)
        with closing(database):
            can_hear = _can_hear(database)
            with hang_up_after(PATIENCE_SECONDS):
                if can_hear:
                    database.execute(f"LISTEN {NOTIFY_CHANNEL}")
                if not self.listening:
                    drop_dead_connections()
            self._connected(can_hear=can_hear)
            while not self.stopping.is_set():
                for ring in database.notifies(timeout=PING_SECONDS):
                    self.loop.call_soon_threadsafe(self.streams.ring, [ring.payload])
                with hang_up_after(PATIENCE_SECONDS):
                    database.execute("SELECT 1")


def _can_hear(database: WatchedConnection) -> bool:
    """Behind a pooler in transaction mode, LISTEN succeeds and nothing ever arrives."""
    channel = f"{NOTIFY_CHANNEL}_{secrets.token_hex(4)}"
    with hang_up_after(PATIENCE_SECONDS):
        database.execute(f"LISTEN {channel}")
        # From another connection, since a pooler does pass on a client's own.
        with WatchedConnection.connect(
            autocommit=True, **connection.get_connection_params()
        ) as other:
            other.execute(f"NOTIFY {channel}")
    if list(database.notifies(timeout=TRIAL_SECONDS, stop_after=1)):
        return True
    logger.warning("No notification arrives from PostgreSQL, as behind a pooler. Pages will poll.")
    return False
