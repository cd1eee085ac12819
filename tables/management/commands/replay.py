from dataclasses import replace
from typing import Any

from tables.engine import (
    Bet,
    Deck,
    Malformed,
    Move,
    Round,
    SideBet,
    Stakes,
    format_cards,
    parse_cards,
    parse_money,
    replay,
    replay_seats,
    replay_spots,
)
from tables.engine.errors import prefix_errors, quoted
from tables.engine.table import MAX_BANKROLL
from tables.management.jsonlines import JsonLinesCommand
from tables.management.questions import check_keys, table_of

_SPOT_KEYS = ("bet", "side_bets", "moves")
_SEAT_KEYS = (*_SPOT_KEYS, "bankroll")


class Command(JsonLinesCommand):
    help = (
        "Say what each round should pay. A line looks like "
        '{"table": "vegas", "bet": 10, "cards": "KS 8D QH TC", "moves": ["stand"]}. '
        'For several players, give "seats": a list with each one\'s bet and moves. '
        'For one player\'s several hands, give "spots" in the same way.'
    )
    keys = ("table", "rules", "cards", "min_bet", "max_bet", "seats", "spots", *_SEAT_KEYS)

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
        ways = [key for key in ("seats", "spots") if question.get(key) is not None]
        if not ways:
            bet, deck = _bet(question), _deck(question)
            round = replay(table, deck, bet, _moves(question), bankroll=bankroll)
            return {"net_cents": round.net, "dealer": _dealer(round)} | _spot(round, 0)
        if len(ways) > 1:
            raise Malformed('Give "seats" for several players or "spots" for one, and not both.')
        way = ways[0]
        parts = _parts(question, way, _SEAT_KEYS if way == "seats" else _SPOT_KEYS)
        deck, bets, moves = _deck(question), [*map(_bet, parts)], [*map(_moves, parts)]
        if way == "spots":
            round = replay_spots(table, deck, bets, moves, bankroll=bankroll)
            spots = [_spot(round, index) for index in range(len(parts))]
            return {"net_cents": round.net, "dealer": _dealer(round), "spots": spots}
        bankrolls = [_cents(seat, "bankroll", bankroll) for seat in parts]
        seats = replay_seats(table, deck, bets, moves, bankrolls=bankrolls).seats
        return {"dealer": _dealer(seats[0]), "seats": [_spot(round, 0) for round in seats]}


def _parts(question: dict[str, Any], way: str, keys: tuple[str, ...]) -> list[dict[str, Any]]:
    """The line's seats, or its spots."""
    if question.get("bet") is not None or question.get("moves") or question.get("side_bets"):
        raise Malformed(f'With "{way}", each {way[:-1]} has its own "bet" and "moves".')
    parts = question[way]
    if not (isinstance(parts, list) and all(isinstance(part, dict) for part in parts)):
        raise Malformed(f'"{way}" must look like [{{"bet": 10, "moves": ["stand"]}}].')
    for part in parts:
        check_keys(part, keys, outer=Command.keys)
    return parts


def _bet(question: dict[str, Any]) -> Bet:
    sides = question.get("side_bets")
    if not isinstance(sides, dict | None):
        raise Malformed('"side_bets" must look like {"pairs": 5, "21+3": 1}.')
    cents = {SideBet.parse(name): _cents(sides, name) for name in sides} if sides else {}
    if sides and len(cents) < len(sides):
        raise Malformed('"side_bets" names a side bet twice.')
    return Bet(_cents(question, "bet"), cents)


def _deck(question: dict[str, Any]) -> Deck:
    return Deck.stacked(parse_cards(_words(question, "cards", '"KS 8D QH TC"')))


def _moves(question: dict[str, Any]) -> list[Move]:
    words = _words(question, "moves", '["hit", "stand"]').replace(",", " ").split()
    return list(map(Move.parse, words))


def _dealer(round: Round) -> str:
    return format_cards(round.dealer.cards)


def _spot(round: Round, index: int) -> dict[str, Any]:
    hands = [
        {"cards": format_cards(it.cards), "outcome": it.outcome} for it in round.hands_on(index)
    ]
    sides = {side.kind.value: side.net for side in round.spots[index].side_bets}
    return {"net_cents": round.net_on(index), "hands": hands} | (
        {"side_bets": sides} if sides else {}
    )


def _cents(question: dict[str, Any], key: str, default: int | None = None) -> int:
    """Read dollars, given as a number or as a player would type them."""
    amount = question.get(key)
    if amount is None and default is not None:
        return default
    if type(amount) not in (int, float, str):
        raise Malformed(f'"{key}" must be a number of dollars, such as 10.')
    if isinstance(amount, float) and round(amount, 2) != amount:
        raise Malformed(f'"{key}" has a fraction of a cent: {quoted(amount)}.')
    with prefix_errors(f'"{key}"'):
        return parse_money(f"{amount:.2f}" if isinstance(amount, float) else str(amount))


def _words(question: dict[str, Any], key: str, example: str) -> str:
    """Read text, or a list of words as text."""
    words = question.get(key, [])
    if isinstance(words, list) and all(isinstance(word, str) and word.strip() for word in words):
        return " ".join(words)
    if not isinstance(words, str):
        raise Malformed(f'"{key}" must look like {example}.')
    return words
