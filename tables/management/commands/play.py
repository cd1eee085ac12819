import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine import CLASSIC, TABLES, BlackjackError, BlackJackGame, Deck, table_named
from tables.management import quiet_on_closed_pipe
from tables.terminal import Terminal, fresh_seeds


class Command(BaseCommand):
    help = "Play blackjack in the terminal. It needs no database or login, and saves nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--table",
            default=CLASSIC.slug,
            help=f"one of {', '.join(TABLES)} (default: %(default)s)",
        )
        parser.add_argument(
            "--ascii", action="store_true", help="write suits as letters, not symbols"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            table = table_named(options["table"])
        except BlackjackError as error:
            raise CommandError(error) from None
        is_unicode = (self.stdout.encoding or "utf-8").lower().startswith("utf")
        terminal = Terminal(
            BlackJackGame(table, Deck(table.rules.decks, fresh_seeds())),
            self._ask,
            self.stdout.write,
            suit_symbols=is_unicode and not options["ascii"],
        )
        with quiet_on_closed_pipe():
            terminal.run()
            self.stdout.flush()

    def _ask(self, prompt: str) -> str:
        self.stdout.write(prompt, ending="")
        self.stdout.flush()
        try:
            reply = sys.stdin.readline()
        except UnicodeDecodeError as error:
            raise CommandError(f"The input is not {error.encoding} text.") from None
        if not reply:
            raise EOFError
        if not sys.stdin.isatty():
            self.stdout.write("")  # nobody pressed Enter to end the prompt's line
        return reply
