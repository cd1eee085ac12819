"""Basic strategy and the player's edge, computed for any rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tables.engine import Move, Rules
from tables.engine.errors import check_format

from .cells import ROWS, UPCARDS, Cell, cell_of
from .deals import Opening, average, deals_by_cell
from .deals import Values as Values
from .shoe import ACE, TEN, full_shoe

BOOK_FORMAT = 1
BOOKS_KEPT = 64
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


@dataclass(frozen=True)
class Book:
    edge: float  # the player's, in initial bets, off a full shoe with best play
    rows: dict[str, dict[int, dict[int, Values]]]  # by section, row and upcard, in chart order

    def move(self, hand: Sequence[int], upcard: int, legal: Collection[Move]) -> Move:
        """The best of the legal moves in this hand's row."""
        if Move.DECLINE in legal:
            return Move.DECLINE
        cell = cell_of(hand, upcard)
        if not cell.is_printed:
            return Move.STAND
        values = self.rows[cell.section][cell.row][upcard]
        return _best({move: value for move, value in values.items() if move in legal})

    def chart(self) -> dict[str, Any]:
        """Each row as ten letters, against 2 to 10 and then the ace."""
        chart: dict[str, Any] = {"player_edge": self.edge}
        for section, rows in self.rows.items():
            names = {ACE: "A", TEN: "T"} if section == "pair" else {}
            chart[section] = {
                names.get(row, str(row)): "".join(LETTERS[_best(cells[up])] for up in UPCARDS)
                for row, cells in rows.items()
            }
        return chart

    def to_dict(self) -> dict[str, Any]:
        cells = {
            Cell(section, row, upcard).key: {move.value: value for move, value in values.items()}
            for section, rows in self.rows.items()
            for row, cells in rows.items()
            for upcard, values in cells.items()
        }
        return {"format": BOOK_FORMAT, "edge": self.edge, "cells": cells}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Book":
        check_format(data["format"], BOOK_FORMAT, "book")
        cells = {Cell.parse(key): load_values(values) for key, values in data["cells"].items()}
        return _bind(data["edge"], cells)


def load_values(stored: Mapping[str, float]) -> Values:
    """Stored values, back in the usual order of moves, which a database need not keep."""
    return {move: stored[move] for move in Move if move in stored}


def build_book(rules: Rules) -> Book:
    return _build_book(rules.for_odds())


@lru_cache(maxsize=BOOKS_KEPT)
def _build_book(rules: Rules) -> Book:
    shoe = full_shoe(rules.decks)
    openings = [Opening(rules, upcard, shoe, every_split=True) for upcard in UPCARDS]
    cells = {cell: average(deals) for cell, deals in deals_by_cell(openings).items()}
    return _bind(sum(opening.chance * opening.edge() for opening in openings), cells)


def _bind(edge: float, cells: Mapping[Cell, Values]) -> Book:
    return Book(
        edge,
        {
            section: {row: {up: cells[Cell(section, row, up)] for up in UPCARDS} for row in rows}
            for section, rows in ROWS.items()
        },
    )


def _best(values: Values) -> Move:
    return max(values, key=values.__getitem__)
