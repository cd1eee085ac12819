import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from tables.management.backups import DATED_NAME, thin_backups, write_backup


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key to one file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "destination",
            nargs="?",
            default=f"{settings.DATA_DIR}/backups/",
            help="a new file, or a folder/ to put a dated file in (backups/ in the data folder)",
        )
        parser.add_argument(
            "--keep-all", action="store_true", help="do not thin the folder's older dated files"
        )

    def handle(self, *args: Any, destination: str, keep_all: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("backup copies SQLite only. Back up PostgreSQL with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists():
            raise CommandError(f"There is no database at {source} to back up.")
        path, now = Path(destination), timezone.now()
        try:
            if str(destination).endswith(("/", os.sep)):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if is_dated := path.is_dir():
                path /= now.strftime(DATED_NAME)
            if path.exists():
                raise CommandError(f"{path} exists already, and will not be overwritten.")
            write_backup(path)
            thinned = thin_backups(path.parent, now) if is_dated and not keep_all else 0
        except OSError as error:
            raise CommandError(f"Cannot write {path.absolute()}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {path}")
        if thinned:
            self.stdout.write(f"Older backups deleted: {thinned:,}.")
