"""Looking after a SQLite database's files: its write-ahead log, and who has it open."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db.backends.base.base import BaseDatabaseWrapper

from blackjack_site.data_folder import writing_to

LOG_BYTES = 4 * 1024 * 1024  # as much as SQLite would let it hold
# SQLite's own checkpoints are off: see `checkpoint`.
LOG_PRAGMAS = (
    f"PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES}"
)


def checkpoint(database: Path, *, wait_seconds: float = 0) -> None:
    """Copy the log into the database, unless somebody is writing.

    Before 3.51.3, SQLite can lose a commit that is made while another connection checkpoints
    (sqlite.org/wal.html, "The WAL-Reset Bug"). So one connection holds the write lock meanwhile.
    """
    with (
        suppress(sqlite3.OperationalError),  # busy, or a full disk: the next write tries again
        closing(sqlite3.connect(database, timeout=wait_seconds)) as holder,
        closing(sqlite3.connect(database, timeout=wait_seconds)) as copier,
    ):
        holder.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def prepare_connection(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """For each new connection."""
    if connection.vendor != "sqlite":
        return
    if not _lock(Path(connection.settings_dict["NAME"]), locks.LOCK_SH):
        connection.close()
        raise ImproperlyConfigured("A backup is being restored. Try again when that is done.")
    if _checkpoint_when_due not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _checkpoint_when_due)


def take_for_restore(database: Path) -> bool:
    """False if another process has opened it. Otherwise none can, until this one does or ends."""
    return _lock(database, locks.LOCK_EX)


def _checkpoint_when_due(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    connection = context["connection"]
    if not (connection.in_atomic_block or sql.startswith("SELECT")):
        database = connection.settings_dict["NAME"]
        with suppress(FileNotFoundError):
            if Path(f"{database}-wal").stat().st_size > LOG_BYTES:
                checkpoint(database)
    return execute(sql, params, many, context)


def _lock(database: Path, mode: int) -> bool:
    return locks.lock(_lock_file(database.parent), mode | locks.LOCK_NB)


@cache
def _lock_file(folder: Path) -> IO[str]:
    """It stays open, and so locked, for as long as the process lives."""
    with writing_to(folder):
        return (folder / ".database.lock").open("a")
