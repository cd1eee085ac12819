"""Commands that answer each line of a JSON Lines file with one line of JSON."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine import BlackjackError, Malformed
from tables.management import quiet_on_closed_pipe
from tables.management.decoding import decode
from tables.management.questions import check_keys

MAX_LINE = 1_000_000  # bytes; a whole eight-deck shoe takes about 1,250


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
            f"a line may hold {MAX_LINE:,} bytes",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with (
                quiet_on_closed_pipe(),
                sys.stdin.buffer if file == "-" else Path(file).open("rb") as source,
            ):
                self._answer_all(source)
        except OSError as error:
            raise CommandError(f"Cannot answer {file}: {error.strerror}.") from None

    def _answer_all(self, source: BinaryIO) -> None:
        answers, failures, first_failure = 0, 0, ""
        for number, line in enumerate(_lines(source), start=1):
            try:
                if not (text := _text(line)):
                    continue
                question = _parse(text)
                check_keys(question, self.keys)
                answer = self.answer(question)
            except BlackjackError as error:
                answer = {"error": str(error)}
                failures += 1
                first_failure = first_failure or f"Line {number} could not be answered. {error}"
            answers += 1
            self.stdout.write(json.dumps(answer))
            # Another program may be waiting for this answer before it asks again.
            self.stdout.flush()
        if not answers:
            raise CommandError("The input is empty. Write one JSON object on each line.")
        if failures:
            in_all = f"\nIn all, {failures:,} lines could not be answered." if failures > 1 else ""
            raise CommandError(first_failure + in_all)


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Each line, cut off just past the limit."""
    while line := source.readline(MAX_LINE + 1):
        yield line.removesuffix(b"\n")
        while line and not line.endswith(b"\n"):
            line = source.readline(MAX_LINE)


def _text(line: bytes) -> str:
    if len(line) > MAX_LINE:
        raise Malformed(f"This line is longer than the limit of {MAX_LINE:,} bytes.")
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise Malformed("This line is not UTF-8. Save the file as UTF-8.") from None


def _parse(text: str) -> dict[str, Any]:
    if text.startswith("["):
        raise Malformed(
            "This is a JSON array. Write one object on each line, "
            "with no brackets around them and no commas between them."
        )
    question = decode(text, "This line", "Write one whole object on each line.")
    if not isinstance(question, dict):
        raise Malformed("Each line must be one JSON object, in curly braces.")
    return question
