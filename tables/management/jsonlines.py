"""Commands that answer each line of a JSON Lines file with one line of JSON."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine import BlackjackError, Malformed
from tables.management import quiet_on_closed_pipe
from tables.management.decoding import decode
from tables.management.keys import check_keys

MAX_LINE = 1_000_000  # characters; a whole eight-deck shoe takes about 1,250


class JsonLinesCommand(BaseCommand):
    """A bad line gets {"error": "why"}, the rest still run, and the exit status is 1."""

    requires_system_checks = []
    keys: tuple[str, ...]  # all that `answer` reads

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
        number, failures, first_failure = 0, 0, ""
        for number, line in _numbered_lines(source):
            try:
                question = _parse(line)
                check_keys(question, self.keys)
                answer = self.answer(question)
            except BlackjackError as error:
                answer = {"error": str(error)}
                failures += 1
                first_failure = first_failure or f"Line {number} could not be answered. {error}"
            self.stdout.write(json.dumps(answer))
            # Another program may be waiting for this answer before it asks again.
            self.stdout.flush()
        if not number:
            raise CommandError("The input is empty. Write one JSON object on each line.")
        if failures:
            in_all = f"\nIn all, {failures:,} lines could not be answered." if failures > 1 else ""
            raise CommandError(first_failure + in_all)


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
    if line.lstrip("\ufeff \t").startswith("["):
        raise Malformed(
            "This is a JSON array. Write one object on each line, "
            "with no brackets around them and no commas between them."
        )
    advice = "Write one whole object on each line."
    question = decode(line.lstrip("\ufeff").strip(), "This line", advice)
    if not isinstance(question, dict):
        raise Malformed("Each line must be one JSON object, in curly braces.")
    return question
