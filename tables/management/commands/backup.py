import errno
import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.utils import timezone

from tables.web.disk import disk_is_full


class Command(BaseCommand):
    help = "Copy the SQLite database as it is at one moment. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "destination",
            nargs="?",
            default=".",
            help="a new file, or a folder/ to put a dated file in (the current folder)",
        )

    def handle(self, *args: Any, destination: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("backup copies SQLite only. Back up PostgreSQL with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists():
            raise CommandError(f"There is no database at {source} to back up.")
        path = Path(destination)
        try:
            if str(destination).endswith(("/", os.sep)):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if path.is_dir():
                path /= f"blackjack-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            if path.exists():
                raise CommandError(f"{path} exists already, and will not be overwritten.")
            copy_database(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path.absolute()}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {path}")


def copy_database(destination: Path) -> None:
    # Under another name until it is whole, so that a full disk leaves no half of a backup.
    with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with connection.cursor() as cursor:
            try:
                cursor.execute("VACUUM INTO %s", [str(draft)])
            except OperationalError as error:
                if not disk_is_full(error):
                    raise
                # The copy is all that this writes.
                raise OSError(errno.ENOSPC, "there is no room left there") from None
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(destination)
