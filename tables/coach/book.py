"""Basic strategy and the player's edge, computed for any rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tables.engine import Move, Rules
from tables.engine.errors import check_format

from .cells import CELLS, UPCARDS, Cell, cell_of
from .deals import Opening, average, deals_by_cell
from .deals import Values as Values
from .shoe import ACE, TEN, full_shoe

BOOK_FORMAT = 1
BOOKS_KEPT = 64
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


@dataclass(frozen=True)
class Book:
    edge: float  # the player's, in initial bets, off a full shoe with best play
    cells: dict[Cell, Values]  # in chart order

    def move(self, hand: Sequence[int], upcard: int, legal: Collection[Move]) -> Move:
        """The best of the legal moves in this hand's row."""
        if Move.DECLINE in legal:
            return Move.DECLINE
        cell = cell_of(hand, upcard)
        if not cell.is_printed:
            return Move.STAND
        return _best({move: value for move, value in self.cells[cell].items() if move in legal})

    def chart(self) -> dict[str, Any]:
        """Each row as ten letters, against 2 to 10 and then the ace."""
        chart: dict[str, Any] = {"player_edge": self.edge}
        for (section, row, _), values in self.cells.items():
            name = {ACE: "A", TEN: "T"}.get(row, str(row)) if section == "pair" else str(row)
            rows = chart.setdefault(section, {})
            rows[name] = rows.get(name, "") + LETTERS[_best(values)]
        return chart

    def to_dict(self) -> dict[str, Any]:
        cells = {
            cell.key: {move.value: value for move, value in values.items()}
            for cell, values in self.cells.items()
        }
        return {"format": BOOK_FORMAT, "edge": self.edge, "cells": cells}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Book":
        check_format(data["format"], BOOK_FORMAT, "book")
        return cls(data["edge"], {cell: load_values(data["cells"][cell.key]) for cell in CELLS})


def load_values(stored: Mapping[str, float]) -> Values:
    """Stored values, back in the usual order of moves, which a database need not keep."""
    return {move: stored[move] for move in Move if move in stored}


def build_book(rules: Rules) -> Book:
    return _build_book(rules.for_odds())


@lru_cache(maxsize=BOOKS_KEPT)
def _build_book(rules: Rules) -> Book:
    shoe = full_shoe(rules.decks)
    openings = [Opening(rules, upcard, shoe, every_split=True) for upcard in UPCARDS]
    deals, edge = deals_by_cell(openings), sum(it.chance * it.edge() for it in openings)
    return Book(edge, {cell: average(deals[cell]) for cell in CELLS})


def _best(values: Values) -> Move:
    return max(values, key=values.__getitem__)


def margin(values: Values) -> float:
    """How far the best move is ahead of the next."""
    second, best = sorted(values.values())[-2:]
    return best - second
