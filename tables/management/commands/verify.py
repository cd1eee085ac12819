import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from tables.engine import BlackjackError, Malformed
from tables.engine.verifying import held_shoes, verify
from tables.management.decoding import decode

MEGABYTE = 1_000_000
MAX_MEGABYTES = 200  # about 200,000 rounds


class Command(BaseCommand):
    help = "Check every shuffle and payout in a history export. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a JSON export, or - for standard input")
        parser.add_argument(
            "--max-mb",
            type=int,
            default=MAX_MEGABYTES,
            help=f"the largest file to read, in megabytes (default {MAX_MEGABYTES})",
        )

    def handle(self, *args: Any, file: str, max_mb: int, **options: Any) -> None:
        try:
            advice = "Give the whole of the JSON export, not the CSV."
            export = decode(_read(file, max_mb), "The file", advice)
            with tqdm(unit=" rounds", delay=1, leave=False, disable=None) as progress:
                checked = verify(export, progress.update)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except BlackjackError as error:
            raise CommandError(error) from None
        self.stdout.write(
            f"Verified {_count(checked.rounds, 'round')} "
            f"and the order of {_count(checked.retired_shoes, 'retired shoe')}.\n"
            "Their cards, moves and payouts agree. Grades, skill, values and counts were not "
            "checked, and are only what the file says."
        )
        if checked.live_shoes:
            self.stdout.write(
                f"Not checked: the order of {_count(checked.live_shoes, 'shoe')} still in play. "
                "Shuffle or cash out, then export again before the next deal."
            )
        if any("table_rounds" in shoe and not shoe.get("server_seed") for shoe in export["shoes"]):
            self.stdout.write("A live table's shoe is in play until the table shuffles or closes.")
        if held := held_shoes(export):
            self.stdout.write(
                f"Not checked: the order of {_count(held, 'shoe')} held for an open match. "
                "Export again once it has closed."
            )


def _read(file: str, max_mb: int) -> bytearray:
    limit, data = max_mb * MEGABYTE, bytearray()
    too_large = Malformed(f"The file is over the limit of {max_mb:,} MB. --max-mb raises it.")
    if file != "-" and Path(file).stat().st_size > limit:
        raise too_large
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        # A pipe has no size to go by.
        while chunk := source.read(MEGABYTE):
            data += chunk
            if len(data) > limit:
                raise too_large
    if not data.strip():
        raise Malformed("The file is empty.")
    return data


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"
