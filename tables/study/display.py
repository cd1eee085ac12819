"""The parts of the strategy page and of the hand calculator."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from tables.coach import Book, Cell, Position, advise_on, cell_of, running_count, true_count
from tables.coach.notation import describe_values, format_values
from tables.engine import TABLES, Card, Move, Rules, describe_rules
from tables.models import CUSTOM
from tables.web.felt import lay_out_hand
from tables.web.links import calculator_url, custom_query, rules_query, strategy_url, url_with
from tables.web.values import bars_for, ranks_for


class Link(NamedTuple):
    text: str
    url: str
    current: bool = False


class Ending(NamedTuple):
    label: str
    chance: float
    width: float  # percent of the likeliest ending's


def table_tabs(route: str, slug: str, rules: Rules | None, kept: dict[str, str]) -> list[Link]:
    """The same question, `kept`, at each table. Custom rules start from the present ones."""
    tabs = [
        Link(table.name, url_with(route, {"table": table.slug} | kept), table.slug == slug)
        for table in TABLES.values()
    ]
    # On a phone the calculator's rules are below its answer.
    custom = url_with(route, custom_query(rules or Rules()) | kept) + "#rules" * (route == "odds")
    return [*tabs, Link("Custom", custom, slug == CUSTOM)]


def left_out(query: Iterable[str], known: Collection[str]) -> list[str]:
    """The parameters that mean nothing here, other than the tags that other sites add to links."""
    return [name for name in query if name not in known and not re.match(r"utm_|\w+clid$", name)]


def rule_lines(rules: Rules) -> list[str]:
    """The rules in words, less the place of the cut card, which changes no odds."""
    decks, *others = describe_rules(rules)
    return [decks.partition(",")[0], *others]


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


def cell_details(rules: Rules, book: Book, cell: Cell) -> dict[str, Any]:
    values = book.rows[cell.section][cell.row][cell.upcard]
    # Players name the higher card first, and an ace before any other.
    hands = [hand if cell.section == "soft" else hand[::-1] for hand in cell.hands]
    move = book.move(hands[0], cell.upcard, values)
    return {
        "cell": cell,
        "bars": bars_for(values, best=move),
        "hands": [
            Link(
                format_values(hand).replace(" ", ","),
                calculator_url(Position.off_full_shoe(rules, hand, cell.upcard)),
            )
            for hand in hands
        ],
    }


def answer_to(position: Position, book: Book, hand: Sequence[Card], upcard: Card) -> dict[str, Any]:
    """What the calculator says. `hand` and `upcard` are the position's cards, as typed."""
    running, cards = running_count(position.unseen), sum(position.unseen)
    answer: dict[str, Any] = {
        "position": position,
        "read": _read_back(position),
        "is_charlie": position.rules.is_charlie(len(position.hand)),
        "felt": lay_out_hand(hand, upcard, from_split=position.hands > 1),
        "ranks": ranks_for(position.unseen, position.rules.decks),
        "cards": cards,
        "running_count": running,
        "true_count": true_count(running, cards),
    }
    if position.offers_insurance:
        offer = advise_on(position, book, [Move.INSURE, Move.DECLINE])
        answer["insurance"] = offer
        answer["insurance_bars"] = bars_for(offer.values, best=offer.best, book=offer.book)
    advice = advise_on(position, book) if position.moves else None
    if advice and advice.odds:
        cell = cell_of(position.hand, position.upcard)
        answer["advice"] = advice
        answer["bars"] = bars_for(advice.values, best=advice.best, book=advice.book)
        answer["endings"] = _endings(advice.odds.dealer)
        answer["chart_url"] = strategy_url(position.rules, cell if cell.is_printed else None)
    return answer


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
