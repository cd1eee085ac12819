"""What the coach makes of the decision now open."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tables.engine import IllegalMove, Move, PlayerSeat

from .book import Book, Values
from .grading import TIE, Decision, grade_of, skill_of
from .odds import Odds, insurance_value, solve
from .position import Position
from .reasons import insurance_reason, playing_reason


@dataclass(frozen=True)
class Advice:
    position: Position
    values: Values  # of the legal moves only
    book: Move
    odds: Odds | None  # None when the question is insurance
    approximate: bool

    @property
    def best(self) -> Move:
        """The move with the highest value. In a tie, the book's."""
        best = max(self.values, key=self.values.__getitem__)
        return best if self.values[best] > self.values[self.book] + TIE else self.book

    @property
    def reason(self) -> str:
        if self.odds is None:
            return insurance_reason(self.position)
        return playing_reason(self.position, self.odds, self.values, self.best)

    def grade(self, move: Move) -> Decision:
        if move not in self.values:
            position = self.position
            reason = position.rules.objection(move, position.hand, position.hands, position.upcard)
            raise IllegalMove(reason or f"You cannot {move} now.")
        graded = not self.approximate
        return Decision(
            position=self.position,
            move=move,
            book=self.book,
            best=self.best,
            values=self.values,
            skill=skill_of(self.values, move, self.book) if graded else 0.0,
            grade=grade_of(self.values, move, self.book) if graded else None,
        )


def advise(game: PlayerSeat, book: Book) -> Advice:
    """Advice on the game's open decision, among the moves that the player can afford."""
    advice = advise_on(Position.of(game), book, game.legal_moves)
    # After a refill the hole card is from the old shoe, not a random one of the unseen cards.
    return replace(advice, approximate=True) if game.deck.refilled else advice


def advise_on(position: Position, book: Book, legal: Collection[Move] | None = None) -> Advice:
    """Advice on playing the hand, or on insurance if that is what `legal` offers."""
    if legal is not None and Move.INSURE in legal:
        values = {Move.INSURE: insurance_value(position.unseen), Move.DECLINE: 0.0}
        return Advice(position, values, Move.DECLINE, odds=None, approximate=False)
    odds = solve(position)
    values = {move: value for move, value in odds.values.items() if legal is None or move in legal}
    book_move = book.move(position.hand, position.upcard, values)
    return Advice(position, values, book_move, odds, odds.approximate)
