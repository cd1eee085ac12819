"""What the coach makes of the decision now open."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from tables.engine import IllegalMove, Move, PlayerSeat

from .book import Book, Values
from .cells import cell_of
from .grading import TIE, Decision, follows, grade_of, skill_of
from .guide import CountGuide
from .indices import Index
from .odds import Odds, insurance_value, solve
from .position import Position
from .reasons import EXAMPLE_BET, insurance_reason, playing_reason


@dataclass(frozen=True)
class Advice:
    position: Position
    values: Values  # of the legal moves only
    book: Move
    odds: Odds | None  # None when the question is insurance
    approximate: bool
    guide: CountGuide | None = None  # without one, no index is known

    @property
    def best(self) -> Move:
        """The move with the highest value. In a tie, the book's."""
        best = max(self.values, key=self.values.__getitem__)
        return best if self.values[best] > self.values[self.book] + TIE else self.book

    @property
    def reason(self) -> str:
        return self.reason_on(EXAMPLE_BET)

    def reason_on(self, bet_cents: int) -> str:
        if self.odds is None:
            return insurance_reason(self.position)
        return playing_reason(self.position, self.odds, self.values, self.best, bet_cents)

    @property
    def index(self) -> Index | None:
        """The index that calls for a deviation now, or else the one between best and book."""
        return self._index_for(self.best)

    @property
    def index_note(self) -> str:
        return self.index.explain(self.position.true_count, "is") if self.index else ""

    def grade(self, move: Move) -> Decision:
        if move not in self.values:
            position = self.position
            reason = position.rules.objection(move, position.hand, position.hands, position.upcard)
            raise IllegalMove(reason or f"You cannot {move} now.")
        graded, index = not self.approximate, self._index_for(move) or self.index
        follows_index = follows(index, move, self.position)
        return Decision(
            position=self.position,
            move=move,
            book=self.book,
            best=self.best,
            values=self.values,
            skill=skill_of(self.values, move, self.book) if graded else 0.0,
            grade=grade_of(self.values, move, self.book, follows_index) if graded else None,
            index=index,
        )

    def _index_for(self, move: Move) -> Index | None:
        if self.guide is None:
            return None
        position = self.position
        cell = cell_of(position.hand, position.upcard) if self.odds else None
        deviation = self.guide.deviation(cell, self.book, self.values, position.true_count)
        between = (it for it in self.guide.indices_of(cell) if it.moves == {move, self.book})
        return deviation or next(between, None)


# A match's entrants all meet the same positions.
_solve_once = lru_cache(maxsize=512)(solve)


def advise(game: PlayerSeat, book: Book, guide: CountGuide | None = None) -> Advice:
    """Advice on the game's open decision, among the moves that the player can afford."""
    advice = advise_on(Position.of(game), book, game.legal_moves, guide)
    # After a refill the hole card is from the old shoe, not a random one of the unseen cards.
    return replace(advice, approximate=True) if game.deck.refilled else advice


def advise_on(
    position: Position,
    book: Book,
    legal: Collection[Move] | None = None,
    guide: CountGuide | None = None,
) -> Advice:
    """Advice on playing the hand, or on insurance if that is what `legal` offers."""
    if legal is not None and Move.INSURE in legal:
        values = {Move.INSURE: insurance_value(position.unseen), Move.DECLINE: 0.0}
        return Advice(position, values, Move.DECLINE, odds=None, approximate=False, guide=guide)
    odds = _solve_once(position)
    values = {move: value for move, value in odds.values.items() if legal is None or move in legal}
    book_move = book.move(position.hand, position.upcard, values)
    return Advice(position, values, book_move, odds, odds.approximate, guide)
