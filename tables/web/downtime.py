"""The time that the site itself has lost, which no clock may count against a player.

The database cannot record its own absence. Files in the data folder do, for every process.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

STALL = timedelta(seconds=2)
LONGEST_WAIT = timedelta(minutes=1)  # An older mark was left by a worker that died.


def note() -> None:
    """The site was down until now."""
    _mark(_outage(), timezone.now())


def note_if_stalled(since: datetime) -> None:
    """Call it after waiting for the database, which may hang without ever failing."""
    if timezone.now() - since > STALL:
        note()


def latest() -> datetime:
    """When the site was last down."""
    moments = [_time_of(_outage()) or datetime.fromtimestamp(0, UTC)]
    if connection.vendor == "postgresql":  # It may have restarted with no request to notice.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_postmaster_start_time()")
            moments += cursor.fetchone()
    return max(moments)


def note_waiting(worker: str, arrived_at: datetime) -> None:
    """No clock, in any process, runs past the arrival of a press that this worker still has."""
    _mark(_waiting() / worker, arrived_at)


def note_answered(worker: str) -> None:
    with suppress(OSError):
        (_waiting() / worker).unlink()


def clock_time() -> datetime:
    """The time to judge a clock by: now, or when the oldest press that is still waiting arrived."""
    now = timezone.now()
    arrivals = filter(None, map(_time_of, _waiting().glob("*")))
    return min([now, *(at for at in arrivals if now - at < LONGEST_WAIT)])


def _mark(file: Path, at: datetime) -> None:
    with suppress(OSError):  # a full disk may be the very cause
        file.parent.mkdir(exist_ok=True)
        file.touch()
        os.utime(file, (at.timestamp(),) * 2)


def _time_of(file: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(file.stat().st_mtime, UTC)
    except OSError:
        return None


def _outage() -> Path:
    return Path(settings.DATA_DIR) / "last-outage"


def _waiting() -> Path:
    return Path(settings.DATA_DIR) / "waiting-presses"
