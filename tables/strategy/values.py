"""The coach's figures as bars."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tables.coach import Position
from tables.coach.reasons import EXAMPLE_BET
from tables.coach.shoe import full_shoe
from tables.engine import Move, format_money

EXAMPLE_STAKE = format_money(EXAMPLE_BET)
EVEN_MONEY_LABELS = {Move.INSURE: "Even money", Move.DECLINE: "No thanks"}


class Bar(NamedTuple):
    """`left` and `width` are percentages of a track with zero in the middle."""

    move: Move
    label: str
    value: float
    amount: str
    left: float
    width: float
    best: bool
    book: bool
    chosen: bool


class Rank(NamedTuple):
    label: str
    cards: int
    gone: int  # percent of a full shoe's


def label_at_table(move: Move, position: Position) -> str:
    """What the move's button said: insuring a blackjack may be offered as even money."""
    if position.rules.has_even_money and position.hand_label == "blackjack":
        return EVEN_MONEY_LABELS.get(move, move.label)
    return move.label


def bars_for(
    values: Mapping[Move, float],
    *,
    best: Move,
    book: Move | None = None,
    chosen: Move | None = None,
    bet: int = EXAMPLE_BET,
    at_table: Position | None = None,
) -> list[Bar]:
    """Amounts are in dollars on `bet` cents."""
    scale = 50 / max(0.5, *map(abs, values.values()))
    return [
        Bar(
            move,
            label_at_table(move, at_table) if at_table else move.label,
            value,
            _amount(value, bet),
            left=round(50 + min(value, 0) * scale, 1),
            width=round(abs(value) * scale, 1),
            best=move is best,
            book=move is book,
            chosen=move is chosen,
        )
        for move, value in sorted(values.items(), key=lambda item: list(Move).index(item[0]))
    ]


def ranks_for(unseen: Sequence[int], decks: int) -> list[Rank]:
    labels = ["A", *map(str, range(2, 11))]
    return [
        Rank(label, count, 100 - round(100 * count / most))
        for label, count, most in zip(labels, unseen, full_shoe(decks), strict=True)
    ]


def in_dollars(bets: float) -> str:
    """A cost or a gain, which is never below 0, on the example bet."""
    cents = bets * EXAMPLE_BET
    return "under 1¢" if 0 < cents < 0.5 else f"${cents / 100:,.2f}"


def _amount(value: float, bet: int) -> str:
    sign = "+" if value > 0 else "−" if value < 0 else ""
    return f"{sign}${abs(value) * bet / 100:,.2f}"
