from dataclasses import replace
from typing import Any

from tables.engine import (
    Deck,
    Malformed,
    Move,
    Round,
    Stakes,
    format_cards,
    parse_cards,
    parse_money,
    replay,
    replay_seats,
)
from tables.engine.errors import quoted
from tables.engine.table import MAX_BANKROLL
from tables.management.jsonlines import JsonLinesCommand
from tables.management.keys import check_keys
from tables.management.questions import table_of

_SEAT_KEYS = ("bet", "moves", "bankroll")


class Command(JsonLinesCommand):
    help = (
        "Say what each round should pay. A line looks like "
        '{"table": "vegas", "bet": 10, "cards": "KS 8D QH TC", "moves": ["stand"]}. '
        'For several players, give "seats": a list with each one\'s bet and moves.'
    )
    keys = ("table", "rules", "cards", "min_bet", "max_bet", "seats", *_SEAT_KEYS)

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        table = table_of(question)
        # A bankroll stays apart from the stakes: in mid-session it may be any amount.
        bankroll = _cents(question, "bankroll", table.stakes.bankroll)
        stakes = Stakes(
            MAX_BANKROLL,
            _cents(question, "min_bet", table.stakes.min_bet),
            _cents(question, "max_bet", table.stakes.max_bet),
        )
        table = replace(table, stakes=stakes)
        if (seats := question.get("seats")) is None:
            bet = _cents(question, "bet")
            round = replay(table, _deck(question), bet, _moves(question), bankroll=bankroll)
            dealer = format_cards(round.dealer.cards)
            return {"net_cents": round.net, "dealer": dealer, "hands": _hands(round)}
        if question.get("bet") is not None or question.get("moves"):
            raise Malformed('With "seats", each seat has its own "bet" and "moves".')
        if not (isinstance(seats, list) and all(isinstance(seat, dict) for seat in seats)):
            raise Malformed('"seats" must look like [{"bet": 10, "moves": ["stand"]}].')
        for seat in seats:
            check_keys(seat, _SEAT_KEYS, outer=self.keys)
        shared = replay_seats(
            table,
            _deck(question),
            [_cents(seat, "bet") for seat in seats],
            [_moves(seat) for seat in seats],
            bankrolls=[_cents(seat, "bankroll", bankroll) for seat in seats],
        )
        return {
            "dealer": format_cards(shared.dealer.cards),
            "seats": [{"net_cents": round.net, "hands": _hands(round)} for round in shared.seats],
        }


def _deck(question: dict[str, Any]) -> Deck:
    return Deck.stacked(parse_cards(_words(question, "cards", '"KS 8D QH TC"')))


def _moves(question: dict[str, Any]) -> list[Move]:
    words = _words(question, "moves", '["hit", "stand"]').replace(",", " ").split()
    return list(map(Move.parse, words))


def _hands(round: Round) -> list[dict[str, Any]]:
    return [{"cards": format_cards(hand.cards), "outcome": hand.outcome} for hand in round.hands]


def _cents(question: dict[str, Any], key: str, default: int | None = None) -> int:
    """Read dollars, given as a number or as a player would type them."""
    amount = question.get(key)
    if amount is None and default is not None:
        return default
    if type(amount) not in (int, float, str):
        raise Malformed(f'"{key}" must be a number of dollars, such as 10.')
    if isinstance(amount, float) and round(amount, 2) != amount:
        raise Malformed(f'"{key}" has a fraction of a cent: {quoted(amount)}.')
    try:
        return parse_money(f"{amount:.2f}" if isinstance(amount, float) else str(amount))
    except Malformed as error:
        raise Malformed(f'"{key}": {error}') from None


def _words(question: dict[str, Any], key: str, example: str) -> str:
    """Read text, or a list of words as text."""
    words = question.get(key, [])
    if isinstance(words, list) and all(isinstance(word, str) and word.strip() for word in words):
        return " ".join(words)
    if not isinstance(words, str):
        raise Malformed(f'"{key}" must look like {example}.')
    return words
