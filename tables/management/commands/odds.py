"""manage.py odds: the value of every move, for each position in a JSON Lines file."""

import re
from typing import Any

from tables.coach import Position, parse_values, solve
from tables.engine import Malformed, Rules
from tables.management.jsonlines import JsonLinesCommand, table_of


class Command(JsonLinesCommand):
    help = (
        "Write the value of every legal move for each line, such as "
        '{"table": "vegas", "hand": "T 6", "upcard": "T"}. Optional keys are "rules", '
        '"unseen" (ten counts, aces to tens) and "hands" (above 1 after a split).'
    )

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        odds = solve(_position(table_of(question).rules, question))
        insurance = {} if odds.insurance is None else {"insurance": odds.insurance}
        return {
            "values": odds.values,
            **insurance,
            "dealer": odds.dealer,
            "bust": odds.bust,
            "approximate": odds.approximate,
        }


def _position(rules: Rules, question: dict[str, Any]) -> Position:
    hand = _cards(question, "hand", example="T 6")
    upcards = _cards(question, "upcard", example="T")
    if len(upcards) != 1:
        raise Malformed(f'"upcard" must be one card, not {len(upcards)}.')
    unseen, hands = question.get("unseen"), question.get("hands")
    hands = 1 if hands is None else _whole(hands)
    if unseen is None:
        return Position.off_full_shoe(rules, hand, upcards[0], hands=hands)
    if not isinstance(unseen, list):
        raise Malformed('"unseen" must be a list of ten counts, aces to tens.')
    position = Position(rules, hand, upcards[0], tuple(map(_whole, unseen)), hands)
    position.require_dealable()
    return position


def _cards(question: dict[str, Any], key: str, example: str) -> tuple[int, ...]:
    """Cards as text. A bare number, or a list of cards, can mean only one thing too."""
    given = question.get(key)
    parts = [_whole(part) for part in (given if isinstance(given, list) else [given])]
    if any(type(part) not in (str, int) for part in parts):
        raise Malformed(f'"{key}" must be given as text, such as "{example}".')
    return parse_values(" ".join(map(str, parts)))


def _whole(number: Any) -> Any:
    """Some programs write 24 as 24.0 or "24". Anything else is left for the position to judge."""
    if isinstance(number, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", number):
        return int(number)
    return int(number) if isinstance(number, float) and number.is_integer() else number
