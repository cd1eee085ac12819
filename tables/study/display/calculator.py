"""What the hand calculator says."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tables.coach import Book, CountGuide, Position, advise_on, cell_of
from tables.coach.edge import edge_is_approximate
from tables.coach.notation import describe_values
from tables.coach.shoe import Counts
from tables.engine import Card, Move, Rules
from tables.felt.laying import lay_out_hand
from tables.strategy.links import rules_query, strategy_url, url_with
from tables.strategy.values import bars_for

from .heading import Link


class Ending(NamedTuple):
    label: str
    chance: float
    width: float  # percent of the likeliest ending's


class NextRound(NamedTuple):
    """The player's edges, in percent."""

    edge: float
    off_a_full_shoe: float
    approximate: bool


def examples(rules: Rules) -> list[Link]:
    twelve, half = {"hand": "10 2", "upcard": "3"}, 2 * rules.decks
    questions = {
        "16 against a 10": {"hand": "10 6", "upcard": "K"},
        "A pair of 8s against an ace": {"hand": "8 8", "upcard": "A"},
        "12 against a 3": twelve,
        "The same, with small cards gone": twelve | {"seen": f"4:{half} 5:{half} 6:{half}"},
    }
    query = rules_query(rules)
    return [Link(text, url_with("odds", query | cards)) for text, cards in questions.items()]


def answer_to(
    position: Position, book: Book, guide: CountGuide | None, hand: Sequence[Card], upcard: Card
) -> dict[str, Any]:
    """What the calculator says. `hand` and `upcard` are the position's cards, as typed."""
    rules = position.rules
    answer: dict[str, Any] = {
        "position": position,
        "read": _read_back(position),
        "is_charlie": rules.is_charlie(len(position.hand)),
        "felt": lay_out_hand(
            hand, upcard, from_split=position.hands > 1, hole=not rules.no_hole_card
        ),
    }
    if position.offers_insurance:
        offer = advise_on(position, book, [Move.INSURE, Move.DECLINE], guide)
        answer["insurance"] = offer
        answer["insurance_bars"] = bars_for(offer.values, best=offer.best, book=offer.book)
    advice = advise_on(position, book, guide=guide) if position.moves else None
    if advice and advice.odds:
        cell = cell_of(position.hand, position.upcard)
        answer["advice"] = advice
        answer["bars"] = bars_for(advice.values, best=advice.best, book=advice.book)
        answer["endings"] = _endings(advice.odds.dealer)
        answer["chart_url"] = strategy_url(rules, cell if cell.is_printed else None)
    return answer


def next_round(rules: Rules, book: Book, unseen: Counts, edge: float) -> NextRound:
    return NextRound(100 * edge, 100 * book.edge, edge_is_approximate(rules, unseen))


def _read_back(position: Position) -> str:
    hand, upcard = describe_values(position.hand), describe_values([position.upcard])
    split = f", in one of {position.hands} split hands" if position.hands > 1 else ""
    seen = f"Also seen: {describe_values(position.seen)}" if position.seen else "No other card seen"
    return f"You hold {hand} against {upcard}{split}. {seen}."


def _endings(dealer: dict[str, float]) -> list[Ending]:
    likeliest = max(dealer.values())
    return [
        Ending(ending.capitalize(), chance, round(100 * chance / likeliest, 1))
        for ending, chance in dealer.items()
        if chance or ending != "blackjack"
    ]
