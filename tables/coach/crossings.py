"""Finding the indices: where two moves' values cross as the true count changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .cells import ROWS, UPCARDS, Cell, cell_of
from .counting import hi_lo
from .deals import Deal, Opening, Values, average, deals_by_cell
from .draws import Floats
from .indices import Index
from .odds import insurance_value
from .shoe import ACE, VALUES, Mix, full_shoe, without

LOWEST, HIGHEST = -6, 8  # other indices come up too seldom to learn
TOP_BET = 6
WORTH_MEANS = (
    "Worth is the gain in units for each 100 rounds, "
    f"if you bet one unit for each point of true count, from 1 to {TOP_BET}."
)

_SOLVED_AT = (-6, 0, 7)  # true counts; a parabola through three values gives the rest
_COUNTS = np.linspace(-15, 15, 601)
_LONGER_HANDS_MOVES = (Move.HIT, Move.STAND)


class _Sample(NamedTuple):
    true_count: float  # at the decision, so with the hand and the upcard counted
    values: Values


def find_indices(rules: Rules) -> list[Index]:
    """The most valuable first."""
    shoes = [typical_shoe(rules.decks, count) for count in _SOLVED_AT]
    dealt = [deals_by_cell(Opening(rules, up, shoe) for up in UPCARDS) for shoe in shoes]
    neutral, stakes = dealt[_SOLVED_AT.index(0)], _stakes_by_count(rules.decks)
    longer = _longer_hands(neutral)
    found: list[Index] = []
    for cell, deals in neutral.items():
        samples = [_sample(shoe, cell, by[cell]) for shoe, by in zip(shoes, dealt, strict=True)]
        chance = sum(deal.chance for deal in deals)
        found += _indices(cell, samples, stakes * chance, stakes * longer[cell])
    if rules.insurance:
        samples = [_insurance_sample(shoe) for shoe in shoes]
        found += _indices(None, samples, stakes / 13, stakes * 0)
    return sorted(found, key=lambda index: -index.worth)


def typical_shoe(decks: int, true_count: float) -> Mix:
    """The average make-up of the unseen cards at this true count, scaled up to a full shoe.

    At that size a hand's own cards weigh as much as they do on average over the whole shoe.
    """
    # Each pack has 40 cards that count, so one point moves each of them by a fortieth.
    held = zip(VALUES, full_shoe(decks), strict=True)
    return tuple(count * (1 - hi_lo(value) * true_count / 40) for value, count in held)


def _true_count(shoe: Mix) -> float:
    return -52 * sum(hi_lo(value) * shoe[value - 1] for value in VALUES) / sum(shoe)


def _sample(shoe: Mix, cell: Cell, deals: list[Deal]) -> _Sample:
    counts = (it.chance * _true_count(without(shoe, (*it.hand, cell.upcard))) for it in deals)
    return _Sample(sum(counts) / sum(deal.chance for deal in deals), average(deals))


def _insurance_sample(shoe: Mix) -> _Sample:
    unseen = without(shoe, [ACE])
    return _Sample(_true_count(unseen), {Move.INSURE: insurance_value(unseen), Move.DECLINE: 0.0})


def _indices(
    cell: Cell | None, samples: Sequence[_Sample], first_stakes: Floats, longer_stakes: Floats
) -> Iterator[Index]:
    """The stakes are what is bet at each of _COUNTS, on two-card hands and on longer ones."""
    book = samples[_SOLVED_AT.index(0)].values
    moves = list(book)
    solved = [[sample.values[move] for move in moves] for sample in samples]
    parabolas = np.linalg.solve(np.vander([sample.true_count for sample in samples]), solved)
    curves = dict(zip(moves, (np.vander(_COUNTS, len(samples)) @ parabolas).T, strict=True))
    best = np.maximum.reduce(list(curves.values()))

    crossings = first = _crossings(curves)
    if cell and cell.section != "pair":
        crossings = _crossings({move: curves[move] for move in _LONGER_HANDS_MOVES}) | first
    for (below, above), index in crossings.items():
        usual, deviation = (below, above) if book[below] >= book[above] else (above, below)
        stakes = first_stakes * (curves[deviation] == best)
        if below in _LONGER_HANDS_MOVES and above in _LONGER_HANDS_MOVES:
            stakes = stakes + longer_stakes
        worth = np.maximum(curves[deviation] - curves[usual], 0).dot(stakes)
        yield Index(cell, below, above, index, deviation, float(worth), (below, above) not in first)


def _crossings(curves: Mapping[Move, Floats]) -> dict[tuple[Move, Move], int]:
    """Each change of the best of these moves, with its true count."""
    moves, best = list(curves), np.argmax(list(curves.values()), axis=0)
    changes = [
        (moves[best[at]], moves[best[at + 1]], round(float(_COUNTS[at : at + 2].mean())))
        for at in np.flatnonzero(np.diff(best))
    ]
    return {(below, above): index for below, above, index in changes if LOWEST <= index <= HIGHEST}


def _stakes_by_count(decks: int) -> Floats:
    """The chance of each of _COUNTS times the bet there, over three quarters of a shoe."""
    dealt = np.linspace(0.025, 0.725, 15)[:, None]
    variance = 40 / decks * dealt / (1 - dealt)
    chances = np.exp(-(_COUNTS**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    stakes: Floats = chances.mean(axis=0) * np.clip(np.floor(_COUNTS), 1, TOP_BET)
    return stakes * float(_COUNTS[1] - _COUNTS[0])


def _longer_hands(cells: Mapping[Cell, list[Deal]]) -> defaultdict[Cell, float]:
    """Roughly how often a book player comes to each cell by hitting."""
    arrivals: defaultdict[Cell, float] = defaultdict(float)
    # In an order in which a hit leads only to later rows.
    rows = [("pair", ROWS["pair"]), ("hard", range(5, 12)), ("soft", ROWS["soft"])]
    for section, totals in [*rows, ("hard", range(12, 20))]:
        for cell in (Cell(section, total, upcard) for total in totals for upcard in UPCARDS):
            deals, values = cells[cell], average(cells[cell])
            hitting = arrivals[cell] * (values[Move.HIT] > values[Move.STAND])
            if values[Move.HIT] == max(values.values()):
                hitting += sum(deal.chance for deal in deals)
            for card, count in zip(VALUES, full_shoe(1), strict=True):
                arrivals[cell_of((*deals[0].hand, card), cell.upcard)] += hitting * count / 52
    return arrivals
