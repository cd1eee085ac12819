"""Making up questions. Chance comes from the caller."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from random import Random

from tables.coach import Index
from tables.coach.book import Book, margin
from tables.coach.cells import ROWS, UPCARDS, Cell, cell_of
from tables.coach.counting import hi_lo
from tables.coach.position import Position
from tables.coach.shoe import ACE, VALUES, full_shoe, without
from tables.engine import PACK, Card, Move, Rules
from tables.models.daily import DAILY_SIZE

from .questions import CountQuestion, HandQuestion, IndexQuestion, TrayQuestion

CLOSE_CALL = 0.05  # in bets: a cell with this margin comes up half as often as a dead heat
WEAK_CELL = 2.0  # the weight added for each right answer that a weak cell still needs

_FROM_INDEX = (0, 0, 1, 2)  # the counts next to an index are the ones that test it

NEAR_TIE = 0.02  # in bets, between the best move and the next
# How many of the daily ten overturn the book. It varies, so that it cannot be counted down.
_OVERTURNED = (3, 5)
_INSURANCE_SHARE = 0.03


def hand_question(position: Position, moves: Iterable[Move], rng: Random) -> HandQuestion:
    """Give the position faces and suits that its shoe could hold."""
    shoe = list(PACK) * position.rules.decks
    cards = []
    for value in (*position.hand, position.upcard):
        cards.append(rng.choice([card for card in shoe if card.value == value]))
        shoe.remove(cards[-1])
    return HandQuestion(position, list(moves), cards)


def chart_weights(
    book: Book, sections: Collection[str], weak: Mapping[str, int]
) -> dict[Cell, float]:
    """How often each cell comes up. `weak` gives the right answers still needed, by cell key."""
    return {
        cell: CLOSE_CALL / (CLOSE_CALL + margin(values)) + WEAK_CELL * weak.get(cell.key, 0)
        for cell, values in book.cells.items()
        if cell.section in sections
    }


def cell_weights(cell: Cell) -> dict[Cell, float]:
    """One cell among its neighbours, for alone it would have the same answer every time."""
    column = UPCARDS.index(cell.upcard)
    around = [
        Cell(cell.section, row, upcard)
        for row in (cell.row - 1, cell.row, cell.row + 1)
        for upcard in UPCARDS[max(column - 1, 0) : column + 2]
        if row in ROWS[cell.section]
    ]
    return dict.fromkeys(around, 1.0) | {cell: len(around)}


def pick_cell(weights: Mapping[Cell, float], rng: Random, but: Collection[str] = ()) -> Cell:
    cells = [cell for cell in weights if cell.key not in but]
    return rng.choices(cells, [weights[cell] for cell in cells])[0]


def strategy_question(rules: Rules, book: Book, cell: Cell, rng: Random) -> HandQuestion:
    """A hand of this cell off a full shoe, if possible one that is no exception to the chart."""
    for hand in rng.sample(cell.hands, len(cell.hands)):
        position = Position.off_full_shoe(rules, rng.sample(hand, 2), cell.upcard)
        question = hand_question(position, position.moves, rng)
        advice = question.advice(book)
        if advice.best is advice.book:
            break
    return question


def index_question(rules: Rules, index: Index, above: bool, rng: Random) -> IndexQuestion:
    distance = rng.choice(_FROM_INDEX)
    count = index.index + distance if above else index.index - 1 - distance
    hand = rng.choice(_hands_for(index))
    position = Position.off_full_shoe(rules, hand, index.cell.upcard if index.cell else ACE)
    moves = [index.below, index.at_or_above]
    return IndexQuestion(hand_question(position, moves, rng), index, count)


def _hands_for(index: Index) -> Sequence[tuple[int, ...]]:
    """An index for hands that can no longer double or surrender is shown with three cards."""
    cell = index.cell
    if cell is None:
        return list(combinations_with_replacement(VALUES[1:], 2))
    threes = combinations_with_replacement(VALUES, 3) if index.is_fallback else ()
    return [hand for hand in threes if cell_of(hand, cell.upcard) == cell] or cell.hands


def count_question(decks: int, size: int, rng: Random, dealt: list[Card]) -> CountQuestion:
    """The next cards of a shoe, or of a new one if they would cut into its last quarter."""
    shoe = PACK * decks
    if len(dealt) + size > len(shoe) * 3 // 4:
        dealt = []
    left = Counter(shoe) - Counter(dealt)
    return CountQuestion(decks, dealt, rng.sample(list(left.elements()), size))


def tray_question(decks: int, rng: Random) -> TrayQuestion:
    """A shoe dealt to between an eighth and three quarters, with a count that is worth dividing."""
    shoe = PACK * decks
    while True:
        dealt = rng.sample(shoe, rng.randint(len(shoe) // 8, len(shoe) * 3 // 4))
        running = sum(hi_lo(card.value) for card in dealt)
        if abs(running) >= 2:
            return TrayQuestion(decks, len(dealt), running)


def daily_questions(rules: Rules, book: Book, rng: Random) -> list[HandQuestion]:
    """Ten different cells, in some of which the shoe overturns the book."""
    overturned = rng.randint(*_OVERTURNED)
    wanted = {True: overturned, False: DAILY_SIZE - overturned}
    chosen: dict[str, HandQuestion] = {}
    candidates = _depleted_questions(rules, book, rng)
    while len(chosen) < DAILY_SIZE:
        question = next(candidates)
        advice = question.advice(book)
        overturns = advice.best is not advice.book
        clear = margin(advice.values) >= NEAR_TIE and not advice.approximate
        if clear and wanted[overturns] and question.cell not in chosen:
            wanted[overturns] -= 1
            chosen[question.cell] = question
    return rng.sample(list(chosen.values()), DAILY_SIZE)


def _depleted_questions(rules: Rules, book: Book, rng: Random) -> Iterator[HandQuestion]:
    """Close calls, from shoes dealt between half way and the cut card."""
    weights = {cell: weight**3 for cell, weight in chart_weights(book, ROWS, {}).items()}
    size = len(PACK) * rules.decks
    while True:
        cell = pick_cell(weights, rng)
        insurance = rules.insurance and rng.random() < _INSURANCE_SHARE
        hand, upcard = rng.choice(cell.hands), ACE if insurance else cell.upcard
        shoe = without(full_shoe(rules.decks), (*hand, upcard))
        left = rng.sample(VALUES, size - rng.randint(size // 2, rules.cut_card), counts=shoe)
        position = Position(rules, hand, upcard, tuple(map(left.count, VALUES)))
        moves = [Move.INSURE, Move.DECLINE] if insurance else position.moves
        yield hand_question(position, moves, rng)
