"""What the player can press."""

from typing import NamedTuple

from tables.coach.book import LETTERS
from tables.engine import Move, Phase, PlayerSeat, Rules
from tables.strategy.values import EVEN_MONEY_LABELS

HOTKEYS = LETTERS | {Move.INSURE: "I", Move.DECLINE: "N"}


class Button(NamedTuple):
    action: str
    label: str
    key: str
    objection: str  # why this hand may not, or empty


class InsuranceOffer(NamedTuple):
    cost: int
    even_money: int  # what a blackjack is sure to win by it, or 0
    buttons: tuple[Button, ...]
    hand: int  # its number among several, or 0


def buttons_for(game: PlayerSeat, moves: list[Move]) -> tuple[Button, ...]:
    labels = EVEN_MONEY_LABELS if game.offers_even_money else {}
    return tuple(
        Button(move.value, labels.get(move, move.label), HOTKEYS[move], game.objection(move) or "")
        for move in moves
    )


def moves_at(rules: Rules) -> list[Move]:
    """The playing moves that this table ever allows. Their buttons never change places."""
    optional = {
        Move.DOUBLE: rules.double != "none",
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.surrender,
    }
    return [Move.HIT, Move.STAND, *(move for move, allowed in optional.items() if allowed)]


def insurance_for(game: PlayerSeat) -> InsuranceOffer | None:
    round = game.round
    if round is None or round.phase is not Phase.INSURANCE:
        return None
    bet, hand = round.spot.bet, round.active + 1 if len(round.hands) > 1 else 0
    buttons = buttons_for(game, [Move.INSURE, Move.DECLINE])
    return InsuranceOffer(bet // 2, bet if game.offers_even_money else 0, buttons, hand)
