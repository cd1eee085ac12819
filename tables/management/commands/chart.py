"""manage.py chart: basic strategy and the player's edge for any rules."""

from collections.abc import Iterator
from typing import Any

from tables.coach import build_book
from tables.coach.book import LETTERS
from tables.coach.cells import ROWS
from tables.coach.charlie import long_hands_that_hit
from tables.engine import Rules
from tables.management.tablecommand import TableCommand


class Command(TableCommand):
    help = "Print a table's basic strategy chart and the player's edge."

    def as_json(self, rules: Rules) -> dict[str, Any]:
        return build_book(rules).chart()

    def as_lines(self, name: str, rules: Rules) -> Iterator[str]:
        yield from _lines(name, build_book(rules).chart())
        if long_hands := long_hands_that_hit(rules):
            yield ""
            yield "The Charlie rule makes the chart wrong for some long hands. Hit these:"
            yield from (f"With {cards} cards: {hands}" for cards, hands in long_hands.items())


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
