"""Basic strategy and the player's edge, computed for any rules."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from tables.engine import Malformed, Move, Rules

from .cells import ROWS, TWO_CARD_HANDS, UPCARDS, Cell, cell_of
from .draws import ANY, BLACKJACK, TWENTY_ONE
from .outlook import Outlook
from .shoe import ACE, TEN, full_shoe, without
from .splits import split_gain

BOOK_FORMAT = 1
BOOKS_KEPT = 64
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}

Values = dict[Move, float]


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
        if data["format"] > BOOK_FORMAT:
            raise Malformed(f"This book is in format {data['format']}, from a newer release.")
        cells = {Cell.parse(key): load_values(values) for key, values in data["cells"].items()}
        return _bind(data["edge"], cells)


def load_values(stored: Mapping[str, float]) -> Values:
    """Stored values, back in the usual order of moves, which a database need not keep."""
    return {move: stored[move] for move in Move if move in stored}


# An entry goes when the cache below lets go of its book.
_built: WeakValueDictionary[Rules, Book] = WeakValueDictionary()


def build_book(rules: Rules) -> Book:
    rules = _off_a_full_shoe(rules)
    return _built.setdefault(rules, _build_book(rules))


def is_built(rules: Rules) -> bool:
    """Whether `build_book` would answer from memory."""
    return _off_a_full_shoe(rules) in _built


def _off_a_full_shoe(rules: Rules) -> Rules:
    """The place of the cut card has no part in the book."""
    return replace(rules, reshuffle_at=Rules.reshuffle_at)


class _Deal(NamedTuple):
    cell: Cell
    chance: float
    values: Values  # after any peek, and empty for a blackjack
    gain: float  # with best play, before any peek


@lru_cache(maxsize=BOOKS_KEPT)
def _build_book(rules: Rules) -> Book:
    deals = [deal for upcard in UPCARDS for deal in _deals(rules, upcard)]
    chances: defaultdict[Cell, float] = defaultdict(float)
    for deal in deals:
        chances[deal.cell] += deal.chance
    cells: defaultdict[Cell, Values] = defaultdict(dict)
    for deal in deals:
        averages, share = cells[deal.cell], deal.chance / chances[deal.cell]
        for move, value in deal.values.items():
            averages[move] = averages.get(move, 0.0) + share * value
    return _bind(sum(deal.chance * deal.gain for deal in deals), cells)


def _deals(rules: Rules, upcard: int) -> Iterator[_Deal]:
    """Every two-card hand against this upcard, off a full shoe."""
    full = full_shoe(rules.decks)
    shoe = without(full, [upcard])
    outlook = Outlook(rules, (), upcard, shoe)
    for hand in TWO_CARD_HANDS:
        row = outlook.draws.rows[hand]
        endings = (outlook.chances[row] / outlook.chances[row, ANY]).tolist()
        chance = len(set(hand)) * float(outlook.chances[row, ANY]) * full[upcard - 1] / sum(full)
        if hand == (ACE, TEN):
            ties = endings[BLACKJACK] + rules.equal_totals_push * endings[TWENTY_ONE]
            yield _Deal(cell_of(hand, upcard), chance, {}, (1 - ties) * rules.blackjack_ratio)
            continue
        moves, gains = rules.moves_for(hand), outlook.gains(row)
        values = {move: gain / float(outlook.reach[row]) for move, gain in gains.items()}
        played = 1 - rules.dealer_peeks * endings[BLACKJACK]
        if Move.SPLIT in moves:
            values[Move.SPLIT] = split_gain(rules, hand[0], upcard, without(shoe, hand), 1) / played
        values = {move: values[move] for move in moves}
        gain = played * max(values.values()) - (1 - played)
        yield _Deal(cell_of(hand, upcard), chance, values, gain)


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
