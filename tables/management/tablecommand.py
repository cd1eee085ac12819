"""Commands that print something about one table's rules."""

import json
from collections.abc import Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine import TABLES, BlackjackError, Malformed, Rules, Table, describe_rules
from tables.engine.errors import quoted
from tables.management import quiet_on_closed_pipe
from tables.management.decoding import decode
from tables.management.questions import table_of


class TableCommand(BaseCommand):
    requires_system_checks = []

    def as_json(self, rules: Rules) -> Any:
        raise NotImplementedError

    def as_lines(self, name: str, rules: Rules) -> Iterable[str]:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("table", help=f"one of {', '.join(TABLES)}")
        parser.add_argument(
            "--rules",
            nargs="+",
            action="extend",
            default=[],
            metavar="RULE=VALUE",
            help="rules to change, such as decks=2 surrender=off, or one JSON object",
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            table = table_of({"table": options["table"], "rules": _changes(options["rules"])})
        except BlackjackError as error:
            raise CommandError(str(error)) from None
        with quiet_on_closed_pipe():
            if options["json"]:
                self.stdout.write(json.dumps(self.as_json(table.rules)))
            else:
                self.stdout.write("\n".join(self._described(table)))

    def _described(self, table: Table) -> Iterable[str]:
        is_custom = table != TABLES[table.slug]
        yield from self.as_lines("Custom rules" if is_custom else table.name, table.rules)
        if is_custom:
            yield ""
            yield from describe_rules(table.rules)


def _changes(given: list[str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for text in given:
        if text.lstrip().startswith("{"):
            changes |= decode(text, "--rules", "Put the whole object in single quotes.")
            continue
        for change in text.replace(",", " ").split():
            name, equals, value = change.partition("=")
            if not (equals and value):
                raise Malformed(f"{quoted(change)} has no value. Write a rule as decks=2.")
            changes[name.replace("-", "_")] = value
    return changes
