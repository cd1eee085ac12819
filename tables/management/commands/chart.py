"""manage.py chart: basic strategy and the player's edge for a named table."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.coach import build_book
from tables.coach.book import LETTERS
from tables.coach.cells import ROWS
from tables.engine import TABLES, BlackjackError, table_named


class Command(BaseCommand):
    help = "Print a table's basic strategy chart and the player's edge."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("table", help=f"one of {', '.join(TABLES)}")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            table = table_named(options["table"])
        except BlackjackError as error:
            raise CommandError(str(error)) from None
        chart = build_book(table.rules).chart()
        if options["json"]:
            self.stdout.write(json.dumps(chart))
        else:
            self.stdout.write("\n".join(_lines(table.name, chart)))


def _lines(name: str, chart: dict[str, Any]) -> Iterator[str]:
    yield f"{name}: the player's edge is {chart['player_edge']:+.3%} with best play."
    for section in ROWS:
        yield ""
        yield f"{section.capitalize()}  {'  '.join('23456789TA')}"
        for row, letters in chart[section].items():
            label = f"{row},{row}" if section == "pair" else row
            yield f"{label:>4}  {'  '.join(letters)}"
    yield ""
    yield ", ".join(f"{letter} {move}" for move, letter in LETTERS.items())
