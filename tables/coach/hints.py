"""The book's move with one plain reason, for a beginner."""

from typing import NamedTuple

from tables.engine import Move, PlayerSeat
from tables.engine.hand import best_total

from .book import Book
from .notation import one_card
from .odds import solve
from .position import Position


class Hint(NamedTuple):
    move: Move
    reason: str


def hint_for(game: PlayerSeat, book: Book) -> Hint:
    """Its figures are for a full shoe, so it tells ranked play nothing of the cards left."""
    legal, now = game.legal_moves, Position.of(game)
    if Move.DECLINE in legal:
        if game.offers_even_money:
            return Hint(Move.DECLINE, "Playing the blackjack out wins more, on average.")
        return Hint(Move.DECLINE, "The dealer has blackjack too rarely for insurance to pay.")
    move = book.move(now.hand, now.upcard, legal)
    if len(legal) == 1:
        return Hint(move, "It is the only move open to this hand.")
    position = Position.off_full_shoe(game.rules, now.hand, now.upcard, hands=now.hands)
    return Hint(move, _reason(move, position))


def _reason(move: Move, position: Position) -> str:
    odds, (total, is_soft) = solve(position), best_total(position.hand)
    upcard, dealer_busts = one_card(position.upcard), odds.dealer["bust"]
    match move:
        case Move.HIT if not odds.bust:
            return "No card can bust this hand, and one may improve it."
        case Move.HIT if total < 17:
            return f"{total} wins only if the dealer busts, just {dealer_busts:.0%} of the time."
        case Move.HIT:
            return f"{total} loses to {upcard} too often to stand on."
        case Move.STAND if total < 17 and not is_soft:
            return f"A dealer with {upcard} busts {dealer_busts:.0%} of the time. Take no risk."
        case Move.STAND if odds.bust and not is_soft:
            return f"A hit would bust you {odds.bust:.0%} of the time."
        case Move.DOUBLE:
            return f"One more card makes you the favourite against {upcard}, so bet more."
        case Move.SPLIT:
            return f"Two hands, each with {one_card(position.hand[0])}, do better than one."
        case Move.SURRENDER:
            return "Playing on would lose more than half the bet, on average."
    return "Another card is more likely to hurt this hand than to help it."
