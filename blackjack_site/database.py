"""The database at start-up: reaching it, and taking turns with other servers that share it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from blackjack_site import data_folder, sqlite

# Any number would do, as long as every server uses the same one.
ADVISORY_LOCK = 21


@contextmanager
def exclusive_setup() -> Iterator[None]:
    """Wait until no other server is setting up this data folder or this database."""
    with data_folder.locked(settings.DATA_DIR, "setup"):
        if connection.vendor == "sqlite":
            # It holds the order of every live shoe. SQLite would make it readable by all.
            with data_folder.writing_to(settings.DATA_DIR):
                Path(connection.settings_dict["NAME"]).touch(mode=0o600)
            yield
            return
        # A connection of its own, outside the pool: the pool would hide why it cannot connect,
        # and closing it frees the lock however the set-up ends.
        with connection.wrap_database_errors:
            parameters = connection.get_connection_params()
            holder = connection.Database.connect(autocommit=True, **parameters)  # type: ignore[attr-defined]
        # The lock is a transaction's. Behind a pooler, a session's would outlive the connection.
        with holder, holder.transaction():
            holder.execute("SET LOCAL lock_timeout = 0")
            holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            yield


def drop_dead_connections() -> None:
    """After an outage. The pool would find them one at a time, and wait longer after each."""
    connection.pool.check()  # type: ignore[attr-defined]


def disconnect() -> None:
    """Forked workers must not inherit a connection, or a pool without its threads."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def disconnect_and_checkpoint() -> None:
    """As the site stops: SQLite's one file then holds everything, whoever else has it open."""
    disconnect()
    if connection.vendor == "sqlite":
        sqlite.checkpoint(connection.settings_dict["NAME"], wait_seconds=settings.LOCK_SECONDS)
