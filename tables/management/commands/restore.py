import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from blackjack_site.data_folder import KEY_FILE, locked, writing_to
from blackjack_site.secret_key import settle_secret_key
from blackjack_site.sqlite import take_for_restore
from tables.management.backups import open_backup
from tables.models.site import SiteKey


class Command(BaseCommand):
    help = "Put a backup in the place of the SQLite database, which is kept. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what backup wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "restore is for SQLite only. Restore PostgreSQL with pg_restore, and then run "
                "migrate and retire_shoes."
            )
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        database, folder = Path(connection.settings_dict["NAME"]), settings.DATA_DIR
        with locked(folder, "restore"), writing_to(folder):
            if not take_for_restore(database):
                raise CommandError(
                    "The site, or another of its commands, is using the database. Stop it first. "
                    "Nothing has been changed."
                )
            # All of the work is done on a copy, so a failure leaves the present data as it is.
            with tempfile.TemporaryDirectory(dir=folder, prefix="restoring-") as scratch:
                draft = Path(scratch, database.name)
                _copy(file, draft)
                with _using(draft):
                    _check_release(file)
                    call_command("migrate", verbosity=0)
                    retired = open_backup()
                    _check_key()
                kept = _set_aside(database)
                draft.replace(database)
        self.stdout.write(f"Restored {file}. {retired}")
        if kept:
            self.stdout.write(f"The data that it replaced is in {kept}")
        settle_secret_key()


def _copy(file: Path, draft: Path) -> None:
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        raise CommandError(f"Cannot restore {file}: {error}. Nothing has been changed.") from None
    if verdict != "ok":
        raise CommandError(f"Cannot restore {file}: it is damaged. Nothing has been changed.")


@contextmanager
def _using(database: Path) -> Iterator[None]:
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], database
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


def _check_release(file: Path) -> None:
    loader = MigrationLoader(connection)
    applied = {key for key in loader.applied_migrations if key[0] == "tables"}
    if not applied:
        raise CommandError(f"{file} is not a backup of a blackjack site.")
    if applied - loader.disk_migrations.keys():
        raise CommandError(f"{file} was made by a later release. Upgrade, and then restore it.")


def _check_key() -> None:
    if settings.SECRET_KEY_IS_GIVEN and SiteKey.objects.exclude(value=settings.SECRET_KEY):
        raise CommandError(
            "BLACKJACK_SECRET_KEY is not the key in the backup, so every guest would lose their "
            "account. Unset it, and restore again. Nothing has been changed."
        )


def _set_aside(database: Path) -> Path | None:
    """The files are moved as they are, since they may be too damaged to read."""
    files = [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    if not (present := [path for path in files if path.exists()]):
        return None
    prefix = f"replaced-{timezone.now():%Y%m%d-%H%M%S}-"
    kept = Path(tempfile.mkdtemp(dir=database.parent, prefix=prefix))
    if (key := database.parent / KEY_FILE).exists():
        shutil.copy(key, kept)
    for path in present:
        path.rename(kept / path.name)
    return kept
