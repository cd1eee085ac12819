"""manage.py odds: the value of every move, for each position in a JSON Lines file."""

from typing import Any

from tables.coach import Position, solve
from tables.coach.notation import format_values
from tables.engine import Malformed, Rules
from tables.management.jsonlines import JsonLinesCommand
from tables.management.questions import cards_of, table_of, unseen_of, whole


class Command(JsonLinesCommand):
    help = (
        "Write the value of every legal move for each line, such as "
        '{"table": "vegas", "hand": "T 6", "upcard": "T"}. Optional keys are "rules", '
        '"seen" (other cards gone from the shoe) or "unseen" (ten counts, aces to tens), '
        'and "hands" (above 1 after a split).'
    )
    keys = ("table", "rules", "hand", "upcard", "seen", "unseen", "hands")

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        position = _position(table_of(question).rules, question)
        odds = solve(position)
        insurance = {} if odds.insurance is None else {"insurance": odds.insurance}
        return {
            "values": odds.values,
            **insurance,
            "dealer": odds.dealer,
            "bust": odds.bust,
            "approximate": odds.approximate,
            "read": {
                **position.to_dict(),
                "hand": format_values(position.hand),
                "upcard": format_values([position.upcard]),
                "rules": position.rules.to_dict(),
            },
        }


def _position(rules: Rules, question: dict[str, Any]) -> Position:
    hand = cards_of(question, "hand", example="T 6")
    upcards = cards_of(question, "upcard", example="T")
    if len(upcards) != 1:
        raise Malformed(f'"upcard" must be one card, not {len(upcards)}.')
    hands = question.get("hands")
    unseen = unseen_of(question, rules, shown=(*hand, *upcards))
    return Position(rules, hand, upcards[0], unseen, 1 if hands is None else whole(hands))
