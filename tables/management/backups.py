"""A backup is a SQLite database with one table more, which holds the secret key."""

import errno
import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection, transaction

from blackjack_site.data_folder import KEY_FILE
from tables.models.site import SiteKey
from tables.web.disk import disk_is_full

from .retiring import Retired, retire_live_shoes

KEY_TABLE = "backup_key"
DATED_NAME = "blackjack-%Y%m%d-%H%M%S.sqlite3"
NEWEST_KEPT = 7
# The first backup of each day, week and month is kept for this long.
KEPT_FOR = {
    "%Y-%m-%d": timedelta(days=7),
    "%G-%V": timedelta(weeks=5),
    "%Y-%m": timedelta(days=365),
}


def write_backup(destination: Path) -> None:
    # Under another name until it is whole, so that a full disk leaves no half of a backup.
    with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
            with connection.wrap_database_errors, closing(sqlite3.connect(draft)) as copy:
                copy.execute(
                    f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} AS SELECT ? AS value", [_key_in_use()]
                )
        except OperationalError as error:
            if not disk_is_full(error):
                raise
            # The copy is all that this writes.
            raise OSError(errno.ENOSPC, "there is no room left there") from None
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(destination)


def thin_backups(folder: Path, now: datetime) -> int:
    """Delete the older of the dated backups. Returns how many went."""
    dated = {}
    for path in sorted(folder.glob("blackjack-*.sqlite3")):
        with suppress(ValueError):
            dated[path] = datetime.strptime(path.name, DATED_NAME).replace(tzinfo=UTC)
    kept = set(list(dated)[-NEWEST_KEPT:])
    for period, length in KEPT_FOR.items():
        firsts = {f"{made:{period}}": path for path, made in reversed(dated.items())}
        kept |= {path for path in firsts.values() if now - dated[path] < length}
    for path in dated.keys() - kept:
        path.unlink()
    return len(dated) - len(kept)


def is_unopened_backup() -> bool:
    """Whether the site's database is a backup that was copied into place."""
    return connection.vendor == "sqlite" and KEY_TABLE in connection.introspection.table_names()


@transaction.atomic
def open_backup() -> Retired:
    """Make a copy of the database, which has been migrated, fit to be played on."""
    if is_unopened_backup():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT value FROM {KEY_TABLE}")
            [key] = cursor.fetchone()
            cursor.execute(f"DROP TABLE {KEY_TABLE}")
        if key:
            SiteKey.objects.all().delete()
            SiteKey.objects.create(value=key)
    return retire_live_shoes()


def _key_in_use() -> str:
    """Empty if the data folder has none. Asking the settings would then make a new one."""
    has_key = settings.SECRET_KEY_IS_GIVEN or (settings.DATA_DIR / KEY_FILE).exists()
    return str(settings.SECRET_KEY) if has_key else ""
