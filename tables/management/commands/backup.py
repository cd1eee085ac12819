import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone


class Command(BaseCommand):
    help = "Copy the SQLite database as it is at one moment. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "destination",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new file, or a folder to put a dated file in (the current folder)",
        )

    def handle(self, *args: Any, destination: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("backup copies SQLite only. Back up PostgreSQL with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists():
            raise CommandError(f"There is no database at {source} to back up.")
        try:
            if destination.is_dir():
                destination /= f"blackjack-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            if destination.exists():
                raise CommandError(f"{destination} exists already, and will not be overwritten.")
            copy_database(destination)
        except OSError as error:
            path = destination.absolute()
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {destination}")


def copy_database(destination: Path) -> None:
    # Under another name until it is whole, so that a full disk leaves no half of a backup.
    with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(destination)
