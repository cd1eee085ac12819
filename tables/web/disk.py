"""Carrying on when the database can be read but not written."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

# A quota or a limit on file size shows as an I/O error.
SQLITE_CODES = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_CODE = "53100"


def disk_is_full(error: BaseException | None) -> bool:
    cause = error.__cause__ if isinstance(error, DatabaseError) else None
    return (
        getattr(cause, "sqlite_errorcode", None) in SQLITE_CODES
        or getattr(cause, "sqlstate", None) == POSTGRESQL_CODE
    )


@contextmanager
def unless_disk_is_full() -> Iterator[None]:
    """For a write that the page can do without."""
    try:
        yield
    except DatabaseError as error:
        if not disk_is_full(error):
            raise
