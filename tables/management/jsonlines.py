"""Commands that answer each line of a JSON Lines file with one line of JSON."""

import io
import json
import math
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine import TABLES, BlackjackError, Malformed, Table, table_named
from tables.engine.errors import quoted
from tables.management import quiet_on_closed_pipe

MAX_LINE = 1_000_000  # characters; a whole eight-deck shoe takes about 1,250
MAX_DIGITS = 300


class JsonLinesCommand(BaseCommand):
    """A bad line gets {"error": "why"}, the rest still run, and the exit status is 1."""

    requires_system_checks = []

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        """Answer one line, or raise BlackjackError."""
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            help="one JSON object a line, or - for standard input; "
            f"a line may hold {MAX_LINE:,} characters",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with quiet_on_closed_pipe():
                if file == "-":
                    self._answer_all(cast(io.BufferedReader, sys.stdin.buffer))
                else:
                    with Path(file).open("rb") as source:
                        self._answer_all(source)
        except OSError as error:
            raise CommandError(f"Cannot answer {file}: {error.strerror}.") from None

    def _answer_all(self, source: io.BufferedReader) -> None:
        failures = first_failure = 0
        for number, line in _numbered_lines(source):
            try:
                answer = self.answer(_parse(line))
            except BlackjackError as error:
                answer = {"error": str(error)}
                failures += 1
                first_failure = first_failure or number
            self.stdout.write(json.dumps(answer))
            # Another program may be waiting for this answer before it asks again.
            self.stdout.flush()
        if failures == 1:
            raise CommandError(f"Line {first_failure} could not be answered.")
        if failures:
            raise CommandError(
                f"{failures:,} lines could not be answered. The first is line {first_failure}."
            )


def table_of(question: dict[str, Any]) -> Table:
    """The table that a question names, with its `rules` overrides."""
    name, changes = question.get("table"), question.get("rules")
    if not isinstance(name, str):
        raise Malformed(f'"table" must name a table: {", ".join(TABLES)}.')
    table = table_named(name)
    if changes is None:
        return table
    if not isinstance(changes, dict):
        raise Malformed('"rules" must be an object, such as {"decks": 2}.')
    if isinstance(share := changes.get("reshuffle_at"), float):
        changes = changes | {"reshuffle_at": f"{share:.6f}"}
    return replace(table, rules=table.rules.with_changes(changes))


def _numbered_lines(source: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each cut off just past the limit."""
    encoding = json.detect_encoding(source.peek(4)[:4])
    # A bad byte matters only in a value that is read, and that value's own check names it.
    text = io.TextIOWrapper(source, encoding, errors="replace")
    number = 0
    try:
        while line := text.readline(MAX_LINE + 1):
            number += 1
            # Files that were joined together keep a byte order mark at each seam.
            if len(line) > MAX_LINE or line.lstrip("\ufeff").strip():
                yield number, line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = text.readline(MAX_LINE)
    finally:
        if not source.closed:
            text.detach()  # or it would close standard input


def _parse(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise Malformed(f"This line is longer than the limit of {MAX_LINE:,} characters.")
    try:
        question = _DECODER.decode(line.lstrip("\ufeff").strip())
    except json.JSONDecodeError as error:
        raise Malformed(
            f"This line is not JSON ({error.msg}: column {error.colno}). "
            "Write one whole object on each line."
        ) from None
    except RecursionError:
        raise Malformed("This line is nested too deeply.") from None
    if not isinstance(question, dict):
        raise Malformed("Each line must be one JSON object, in curly braces.")
    return question


def _whole_number(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise Malformed(f"The number {quoted(text)} is too large.")
    return int(text)


def _finite_number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise Malformed(f"{quoted(text)} is not a finite number.")
    return number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Malformed(f"{quoted(key)} is given twice, with different values.")
    return found


_DECODER = json.JSONDecoder(
    parse_int=_whole_number,
    parse_float=_finite_number,
    parse_constant=_finite_number,
    object_pairs_hook=_without_repeats,
)
