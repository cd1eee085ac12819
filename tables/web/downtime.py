"""When the site was last out of reach, so that a clock does not count that time against a player.

The database cannot record its own absence. A file in the data folder does, for every worker.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

STARTED_AT = timezone.now()
STALL = timedelta(seconds=2)


def note() -> None:
    with suppress(OSError):  # a full disk may be the very cause
        _marker().touch()


def note_if_stalled(since: datetime) -> None:
    """Call it after waiting for the database, which may hang without ever failing."""
    if timezone.now() - since > STALL:
        note()


def latest() -> datetime:
    moments = [STARTED_AT]
    with suppress(OSError):
        moments.append(datetime.fromtimestamp(_marker().stat().st_mtime, UTC))
    if connection.vendor == "postgresql":  # It may have restarted with no request to notice.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_postmaster_start_time()")
            moments += cursor.fetchone()
    return max(moments)


def _marker() -> Path:
    return Path(settings.DATA_DIR) / "last-outage"
