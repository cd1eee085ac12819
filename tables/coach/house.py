"""A match's hard cells and score, and the house players, who play the same cards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tables.engine import BlackJackGame, Deck, Move, Table
from tables.engine.hand import best_total
from tables.engine.match_deals import MatchFormat

from .advice import Advice, advise
from .book import Book, margin
from .cells import cell_of
from .counting import running_count, true_count
from .grading import Decision
from .guide import CountGuide
from .shoe import ACE, Counts

HARD_CELLS = 60
RAISES_AT = 2  # the true count from which the Counter makes the largest bet


def hard_cells(book: Book) -> list[str]:
    """The cells in which the best move leads the next by least, the closest first."""
    closest = sorted(book.cells, key=lambda cell: margin(book.cells[cell]))
    return [cell.key for cell in closest[:HARD_CELLS]]


def edge_before_deal(book: Book, guide: CountGuide, unseen: Counts) -> float:
    """An estimate of the next round's value, in initial bets."""
    return book.edge + guide.shift(unseen)


def round_score(format: MatchFormat, bet: int, edge: float, skill: float) -> float:
    """In cents for counting, where `edge` is `edge_before_deal`. Otherwise in initial bets."""
    return bet * (edge + skill) if format is MatchFormat.COUNTING else skill


@dataclass
class HouseResult:
    bets: list[int] = field(default_factory=list)  # of each round played
    decisions: list[list[Decision]] = field(default_factory=list)
    score: float = 0.0
    net: int = 0


@dataclass(frozen=True)
class HousePlayer:
    name: str
    rating: int
    choose: Callable[[Advice], Move]
    counts: bool = False

    def bet(self, game: BlackJackGame) -> int:
        stakes, unseen = game.table.stakes, game.unseen
        if self.counts and true_count(running_count(unseen), sum(unseen)) >= RAISES_AT:
            return min(stakes.max_bet, game.bankroll // 100 * 100)
        return stakes.min_bet

    def play(
        self,
        format: MatchFormat,
        table: Table,
        decks: Iterable[Deck],
        book: Book,
        guide: CountGuide | None,
    ) -> HouseResult:
        """Play a round from each deck, which is used up. Only counting needs the guide."""
        result = HouseResult()
        for deck in decks:
            game = BlackJackGame(table, deck, bankroll=table.stakes.bankroll + result.net)
            if game.is_broke:
                break
            bet, decisions = self.bet(game), []
            edge = edge_before_deal(book, guide, game.unseen) if guide else book.edge
            game.deal(bet)
            while game.in_round:
                advice = advise(game, book, guide)
                decisions.append(decision := advice.grade(self.choose(advice)))
                game.play(decision.move)
            result.bets.append(bet)
            result.decisions.append(decisions)
            result.score += round_score(format, bet, edge, sum(each.skill for each in decisions))
            result.net += game.net
        return result


def _first_legal(advice: Advice, *wanted: Move) -> Move:
    return next(move for move in (*wanted, Move.STAND, Move.DECLINE) if move in advice.values)


def _rookies_move(advice: Advice) -> Move:
    return _first_legal(advice, Move.HIT if advice.position.total < 17 else Move.STAND)


def _regulars_move(advice: Advice) -> Move:
    hand, upcard = advice.position.hand, advice.position.upcard
    total, soft = best_total(hand)
    stands_on = 18 if soft else 12 if 2 <= upcard <= 6 else 17
    wants = {
        Move.SPLIT: hand in ((ACE, ACE), (8, 8)),
        Move.DOUBLE: total in (10, 11) and 2 <= upcard <= 9,
        Move.HIT: total < stands_on,
    }
    return _first_legal(advice, *(move for move, wanted in wants.items() if wanted))


def _counters_move(advice: Advice) -> Move:
    assert advice.guide is not None
    position, guide = advice.position, advice.guide
    known = CountGuide(guide.decks, guide.effects, guide.top_indices)
    cell = cell_of(position.hand, position.upcard) if advice.odds else None
    index = known.deviation(cell, advice.book, advice.values, position.true_count)
    return index.move_at(position.true_count) if index else advice.book


ROOKIE = HousePlayer("Rookie", 1000, _rookies_move)
REGULAR = HousePlayer("Regular", 1500, _regulars_move)
THE_BOOK = HousePlayer("The book", 2000, lambda advice: advice.book)
COUNTER = HousePlayer("Counter", 2300, _counters_move, counts=True)

HOUSE_PLAYERS = {
    MatchFormat.HARD: (ROOKIE, REGULAR, THE_BOOK),
    MatchFormat.COUNTING: (ROOKIE, REGULAR, THE_BOOK, COUNTER),
}
