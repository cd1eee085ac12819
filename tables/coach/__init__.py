"""Exact odds, the book, grading and counting, with no Django.

The coach sees how many cards of each value are unseen, and never their order.
"""

from .advice import Advice, advise, advise_on
from .book import Book, build_book
from .cells import Cell, cell_of
from .counting import hi_lo, running_count, true_count
from .edge import shoe_edge
from .grading import Decision, Grade, worst_grade
from .guide import CountGuide, build_guide
from .indices import Index
from .notation import parse_values
from .odds import Odds, solve
from .position import Position
from .side_bets import side_bet_value

__all__ = [
    "Advice",
    "Book",
    "Cell",
    "CountGuide",
    "Decision",
    "Grade",
    "Index",
    "Odds",
    "Position",
    "advise",
    "advise_on",
    "build_book",
    "build_guide",
    "cell_of",
    "hi_lo",
    "parse_values",
    "running_count",
    "shoe_edge",
    "side_bet_value",
    "solve",
    "true_count",
    "worst_grade",
]
